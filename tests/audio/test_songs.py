"""Songs, measured on what the emulator plays."""
import json
import subprocess
import sys

import numpy as np
import pytest

from support.harness import BUILD, ROOT, SHARED, actor, camera, greybox, play, shared
from support.midi import bend, control, marker, midi, note, note_starts, program, tempo
from support.sound import (RATE, between, frequency, from_first_sound, level, listen, read_wav,
                           source, tone, wav)
from support.soundfont import soundfont, timecents

sys.path.insert(0, str(ROOT / "bench"))
import songs as bench  # noqa: E402

EXPECTED = SHARED / "corpus/expected.json"
FACTS = json.loads(EXPECTED.read_text()) if EXPECTED.exists() else {}
SONGS = [name for name in FACTS if name.endswith(".mid")]
SOUNDFONT = "/usr/share/sounds/sf2/sf_GMbank.sf2"

SLOW = """
#include <greybox/greybox.h>
#include "runtime/psx/system.h"
#define Slow_FIELDS(PROP, STATE) PROP(int, cycles, 0) PROP(bool, deaf, false)
GBX_COMPONENT(Slow);
static void slow_draw(Slow *slow, gbx_actor self)
{
    if (slow->deaf && gbx_ticks() != 10) return;
    bool were_on = slow->deaf ? gbx_interrupts_off() : true;
    for (uint32_t since = gbx_cycles(); gbx_cycles() - since < (uint32_t)slow->cycles;) {}
    gbx_interrupts_restore(were_on);
}
GBX_DEFINE(Slow, .draw = slow_draw);
"""


def on_sines(project, song, *others, instrument=None, assets=None, video="ntsc", **properties):
    """Every program is a sine, which key 69 plays at 440 Hz."""
    project.write("assets/sine.wav", wav(tone(440, 0.25), loop=(0, 11025)))
    project.write("assets/band.json", json.dumps({"instruments": [
        {"sample": "sine.wav", "root": 69, "release": 0, **(instrument or {})}]}))
    project.write("assets/song.mid", song)
    project.settings(audio={"soundfont": "assets/band.json"}, assets=assets or {},
                     display={"width": 320, "height": 240, "video": video})
    project.scene([camera(), source("Song", "assets/song.mid", **properties), *others])


def onsets(sound):
    loud = np.flatnonzero(np.abs(sound).max(axis=1) > 0.01)
    return loud[np.diff(loud, prepend=-RATE) > 0.02 * RATE] / RATE


def test_controllers_are_heard(project):
    on_sines(project, midi(
        note(0, 5.5, 69) + control(0, 7, 127) + control(1, 7, 64) + control(2, 7, 127)
        + control(2, 10, 0) + control(2, 11, 90) + bend(3, 1) + control(4, 101, 0)
        + control(4, 100, 0) + control(4, 6, 12) + bend(4, -1) + control(5, 121, 0)
        + control(5, 64, 127) + control(6, 1, 127) + control(8, 64, 0) + marker(9, "end")))
    _, sound = listen(project, 280)

    def beat(number):
        return between(sound, number / 2 + 0.05, number / 2 + 0.45)
    full = level(beat(0), 440)
    assert frequency(beat(0)[:, 0]) == pytest.approx(440, rel=0.001)
    assert full[0] == pytest.approx(full[1], rel=0.02)
    assert level(beat(1), 440) / full == pytest.approx((64 / 127) ** 2, rel=0.02)
    assert level(beat(2), 440) / full == pytest.approx([2 ** 0.5 * (90 / 127) ** 2, 0], abs=0.02)
    assert [frequency(beat(number)[:, 0]) for number in (3, 4, 5)] == pytest.approx(
        [440 * 2 ** (2 / 12), 220, 440], rel=0.002)
    wavering = [frequency(between(sound, at, at + 0.03)[:, 0]) for at in np.arange(3.1, 3.3, 0.02)]
    assert (min(wavering), max(wavering)) == pytest.approx((430, 450), abs=4)
    assert np.abs(beat(7)).max() > 0.1 and np.abs(beat(8)).max() < 0.001


SLOW_FRAME = 2_400_000  # cycles: under 15 frames a second


def at_any_frame_rate(test):
    return pytest.mark.parametrize("region", ["ntsc", "pal"])(
        pytest.mark.parametrize("busy_cycles", [0, SLOW_FRAME])(test))


@at_any_frame_rate
def test_notes_begin_on_time_at_any_frame_rate(project, region, busy_cycles, long):
    count = 400 if long else 24
    beats = [0.2 + 0.37 * i for i in range(count)]
    on_sines(project, midi(tempo(4, 0.3), sum((note(beat, 0.15, 81) for beat in beats), [])),
             actor("Slow", {"Slow": {"cycles": busy_cycles}}), pitch=1.5, video=region)
    project.script("slow", SLOW)
    expected = [min(beat, 4) * 0.5 + max(beat - 4, 0) * 0.3 for beat in beats]
    run, sound = listen(project, round(60 * expected[-1]) + 30)
    assert onsets(sound) == pytest.approx(np.array(expected) - expected[0], abs=0.003)
    assert frequency(between(sound, 0, 0.07)[:, 0]) == pytest.approx(1320, rel=0.005)
    assert run.json["fps"] < 15 if busy_cycles else run.json["fps"] > 49


def as_clicks(project, song, seconds, region, busy_cycles):
    """Plays every note as one short click. Returns the sound, and when notes begin in it and in
    the file, both counted from the first."""
    on_sines(project, song, actor("Slow", {"Slow": {"cycles": busy_cycles}}), video=region,
             assets={"*.mid": {"voices": 24}})
    project.script("slow", SLOW)
    project.write("assets/click.wav", wav(np.pad(np.full(8, 0.4), (0, 48))))
    project.write("assets/band.json", json.dumps({"instruments": [
        {"sample": "click.wav", **keys} for key in range(128)
        for keys in ({"drum": key}, {"root": key, "lowest": key, "highest": key})]}))
    written = np.unique(note_starts(song))
    _, sound = listen(project, round(60 * (written[0] + seconds)) + 30)
    loud = np.flatnonzero(sound.sum(axis=1) > 0.001)
    return sound, loud[np.diff(loud, prepend=-RATE) > 1] / RATE, written - written[0]


def worst_error(heard, written, seconds):
    """Of the clicks from their nearest notes, and of the notes from their nearest clicks."""
    apart = np.abs(heard[:, None] - written)
    worst = max(apart[heard < seconds].min(axis=1).max(),
                apart[:, written < seconds].min(axis=0).max())
    print(f"worst onset: {1000 * worst:.2f} ms")
    return worst


CHORDS = midi(note(0.25, 0.25, 60) + sum(
    (note(1 + 0.2713 * chord, 0.2713, 30 + chord % 2 * 30 + i, 60, i % 8)
     for chord in range(16) for i in range(24)), []))


@at_any_frame_rate
def test_every_note_of_the_largest_chords_begins_on_time(project, region, busy_cycles):
    sound, heard, written = as_clicks(project, CHORDS, 3, region, busy_cycles)
    assert worst_error(heard, written, 3) < 0.003
    one_note = between(sound, 0, 0.003).sum() * (60 / 127) ** 2
    assert [between(sound, at - 0.003, at + 0.004).sum() / one_note
            for at in written[1:]] == pytest.approx([24] * 16, rel=0.03)


@at_any_frame_rate
@pytest.mark.parametrize("name", ["overture-2021.mid", "frantic-boss-battle.mid"])
def test_a_real_songs_notes_begin_on_time(project, name, region, busy_cycles, long):
    if not long and (region, busy_cycles) != ("ntsc", SLOW_FRAME):
        pytest.skip("every frame rate is played only with --long")
    song, seconds = shared(f"corpus/music/{name}").read_bytes(), 70 if long else 6
    _, heard, written = as_clicks(project, song, seconds, region, busy_cycles)
    assert worst_error(heard, written, seconds) < 0.003


def test_a_loop_goes_between_its_markers_without_drift(project):
    on_sines(project, midi(note(0.25, 0.1, 57) + marker(0.5, "loopStart") + note(0.5, 0.1, 69)
                           + bend(0.7, 1) + marker(0.75, "LOOP_END") + note(1, 1, 81)), loop=True)
    run, sound = listen(project, 200)
    assert onsets(sound)[:24] == pytest.approx(np.arange(24) / 8, abs=0.003)
    assert frequency(between(sound, 3, 3.05)[:, 0]) == pytest.approx(440, rel=0.005)
    assert run.json["totals"]["songs"]["loops"] >= 23


def with_soundfont(project, **generators):
    project.write("assets/band.sf2", soundfont(tone(440, 0.25), RATE, 69, **generators))
    project.settings(audio={"soundfont": "assets/band.sf2"})


@pytest.mark.parametrize("bank", ["json", "sf2"])
def test_an_envelope_rises_falls_and_is_released(project, bank):
    on_sines(project, midi(note(0, 3, 69) + marker(5, "end")),
             instrument={"attack": 0.4, "decay": 3, "sustain": 0.25, "release": 2})
    if bank == "sf2":
        with_soundfont(project, attack=timecents(0.4), decay=timecents(3), sustain=120,
                       release=timecents(2))
    _, sound = listen(project, 130)
    levels = np.array([level(between(sound, at - 0.01, at + 0.01), 440)[0]
                       for at in (0.2, 0.6, 1.3, 1.7)])
    peak = 4 * levels[2]
    assert peak == pytest.approx(np.abs(sound).max(), rel=0.1)
    assert levels[:3] / peak == pytest.approx([0.5, 10 ** (-6.4 / 20), 0.25], rel=0.25)
    assert 0.03 < levels[3] / peak < 0.1  # 9.6 dB down, and more as the SPU rounds quiet tails


def test_a_banks_vibrato_is_heard_and_too_high_a_pitch_is_counted(project):
    on_sines(project, midi(note(0, 1.5, 69) + note(2, 0.2, 127)), instrument={"vibrato": 100},
             pitch=2)
    run, sound = listen(project, 80)
    heard = [frequency(between(sound, at, at + 0.015)[:, 0]) for at in np.arange(0.1, 0.6, 0.01)]
    assert (min(heard), max(heard)) == pytest.approx((835, 925), abs=10)
    assert run.json["totals"]["songs"]["pitch_clamps"] > 0


def test_a_soundfonts_vibrato_has_its_delay_depth_and_rate(project):
    on_sines(project, midi(note(0, 3, 81)))
    with_soundfont(project, vibrato_cents=100, vibrato_delay=timecents(0.3),
                   vibrato_rate=timecents(4 / 8.176))
    _, sound = listen(project, 100)
    heard = np.array([frequency(between(sound, at, at + 0.015)[:, 0])
                      for at in np.arange(0.05, 1.35, 0.01)])
    assert heard[:22] == pytest.approx(880, abs=3)
    assert (min(heard), max(heard)) == pytest.approx((835, 925), abs=10)
    assert np.abs(np.fft.rfft(heard[30:] - 880)).argmax() == 4


def test_limits_are_kept_and_counted(project):
    chord = midi(sum((note(i / 20, 4, 60 + i) for i in range(9)), []))
    on_sines(project, chord, *(source(f"More {i}", "assets/song.mid", priority=128 - (i > 1))
                               for i in range(4)), assets={"*.mid": {"voices": 8}})
    project.script("watcher", """
        #include <greybox/greybox.h>
        #define Watcher_FIELDS(PROP, STATE)
        GBX_COMPONENT(Watcher);
        static void watch(Watcher *watcher, gbx_actor self)
        {
            const gbx_song_stats stats = gbx_read_song_stats();
            uint32_t steals = 0, named = 0;
            for (int i = 0; i < GBX_MOST_SONGS; i++) {
                steals += stats.songs[i].steals;
                named += stats.songs[i].sound.id != 0;
            }
            if (gbx_ticks() == 30) gbx_log("%d %d %d", (int)named, (int)steals, (int)stats.steals);
        }
        GBX_DEFINE(Watcher, .tick = watch);""")
    scene = json.loads((project.folder / "scenes/main.json").read_text())["actors"]
    project.scene([*scene, actor("Watcher", {"Watcher": {}})])
    run = project.run(frames=40)
    totals, last = run.json["totals"]["songs"], run.json["stats"]["songs"]
    assert (totals["starts"], totals["capacity_errors"], last["active"]) == (4, 1, 4)
    assert last["peak_voices"] == run.json["stats"]["audio"]["voices"] == 24
    assert totals["steals"] + totals["denied_notes"] == 4 * 9 - 24 and totals["denied_notes"]
    assert run.log == [f"4 {totals['steals']} {totals['steals']}"]


def test_a_gap_too_long_to_measure_stops_the_song(project):
    on_sines(project, midi(note(0, 8, 69)), actor("Slow", {"Slow": {"cycles": 3_000_000,
                                                                    "deaf": True}}))
    project.script("slow", SLOW)
    run, sound = listen(project, 40)
    assert run.json["totals"]["songs"]["clock_faults"] == 1
    assert np.abs(between(sound, 0, 0.1)).max() > 0.05 > 50 * np.abs(sound[-4410:]).max()


def test_pitches_agree_with_fluidsynth(project):
    played = [(0, 48), (0, 72), (11, 65), (19, 60), (24, 52), (33, 40), (56, 67), (71, 62),
              (73, 84)]
    path = project.write("assets/song.mid", midi(sum(
        (program(2 * i, number, i) + note(2 * i, 1.2, key, 100, i) + control(2 * i + 1.9, 7, 0, i)
         for i, (number, key) in enumerate(played)), [])))
    project.scene([camera(), source("Song", "assets/song.mid")])
    _, ours = listen(project, 60 * len(played))
    subprocess.run(["fluidsynth", "-niq", "-R0", "-C0", "-g1", "-r", str(RATE), "-F",
                    project.folder / "theirs.wav", SOUNDFONT, path],
                   check=True, capture_output=True)
    theirs = from_first_sound(read_wav(project.folder / "theirs.wav"))
    for i, (_, key) in enumerate(played):
        hertz = 440 * 2 ** ((key - 69) / 12) * np.linspace(0.94, 1.06, 241)
        parts = [between(sound, i + 0.05, i + 0.55).sum(axis=1) for sound in (ours, theirs)]
        peaks = [hertz[np.interp(hertz, np.fft.rfftfreq(1 << 19, 1 / RATE), np.abs(np.fft.rfft(
            part * np.hanning(len(part)), 1 << 19))).argmax()] for part in parts]
        assert peaks[0] == pytest.approx(peaks[1], rel=0.003), played[i]
        assert 0.2 < parts[0].std() / parts[1].std() < 0.6, played[i]


def test_samples_are_shared_and_resampled_to_fit(project):
    for name, key in (("a", 60), ("b", 60)):
        project.write(f"assets/{name}.mid", midi(note(0, 1 + (name == "b"), key)))
    project.scene([camera(), source("A", "assets/a.mid")])

    def sound_ram():
        return json.loads(greybox("inspect", project.folder, "--json").stdout)["sound_ram_bytes"]
    one_song = sound_ram()
    project.scene([camera(), source("A", "assets/a.mid"), source("B", "assets/b.mid")])
    assert 2000 < sound_ram() == one_song < 60_000
    kib = one_song * 2 // 3 // 1024
    project.settings(audio={"song_kib": kib})
    assert "resampled to at most" in project.build().stderr
    assert 0.9 * kib * 1024 < sound_ram() <= kib * 1024
    project.settings(audio={"song_kib": 1})
    assert "use fewer instruments" in project.build(status=1).stderr


GOOD = midi(note(0, 1, 60))


@pytest.mark.parametrize("song, bank, contents, message", [
    (b"", "a.sf2", b"", "song.mid: the file is empty"),
    (b"RIFF" + bytes(40), "a.sf2", b"", "song.mid: it is not a Standard MIDI File"),
    (GOOD[:-5], "a.sf2", b"", "song.mid: it is cut off in track 1"),
    (midi(tempo(0, 1)), "a.sf2", b"", "song.mid: the song has no notes"),
    (midi(note(0, 4, 60) + marker(3, "loopStart") + marker(1, "loopEnd")), "a.sf2", b"",
     "move the markers"),
    (GOOD, "a.sf2", b"RIFF" + bytes(99), "a.sf2: it cannot be read as an SF2"),
    (GOOD, "a.sf3", b"RIFF", "is an .sf2 file"),
    (GOOD, "a.json", b'{"instruments": [{"sample": "gone.wav"}]}', "there is no gone.wav")])
def test_a_bad_song_or_bank_is_named(project, song, bank, contents, message):
    project.write("assets/song.mid", song)
    project.write(bank, contents)
    project.settings(assets={"*.mid": {"soundfont": bank}})
    project.scene([camera(), source("Song", "assets/song.mid")])
    assert message in project.build(status=1).stderr


@pytest.mark.parametrize("name", SONGS)
def test_the_corpus_is_read_and_played(name, tmp_path):
    path, expected = shared(f"corpus/{name}"), dict(FACTS[name])
    del expected["sha256"]
    facts = json.loads(greybox("inspect", path, "--json").stdout)
    assert {key: facts[key] for key in expected} == pytest.approx(expected, abs=0.001)
    if not expected["notes"]:
        assert "no notes" in greybox("view", path, "--headless", "--frames", 1, status=1).stderr
        return
    run = play("view", path, tmp_path, "--wav", tmp_path / "run.wav", frames=200)
    assert 0.01 < np.abs(read_wav(tmp_path / "run.wav")).max() < 1.3
    assert run.json["totals"]["songs"]["pitch_clamps"] == 0
    assert ("resampled" in run.stderr) == (expected["programs"] == 128)


@pytest.mark.parametrize("name", bench.WORKLOADS)
def test_a_song_takes_little_time(name, tmp_path, long):
    if name != bench.DENSE and not long:
        pytest.skip("whole songs are played only with --long")
    cost = bench.measure(name, BUILD / "greybox", tmp_path)
    assert 0.5 < cost["percent"] <= bench.MOST_PERCENT
    assert 0.05 < cost["longest_milliseconds"] <= bench.LONGEST_MILLISECONDS
