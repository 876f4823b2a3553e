"""XA streams: on the disc, and on sound recorded from the emulator."""
import json
import subprocess

import numpy as np
import pytest

from support.console import edc_remainders
from support.director import direct
from support.harness import BUILD, greybox
from support.sound import (FRAME, RATE, between, frequency, level, listen, sounding_seconds, source,
                           tone, wav)

STREAMED = {"assets/*": {"stream": True}}


def stereo(left, right, seconds):
    return np.stack([tone(left, seconds), tone(right, seconds)], axis=1)


def audio_sectors(project):
    sectors = np.fromfile(project.output("bin"), np.uint8).reshape(-1, 2352)
    return sectors[sectors[:, 18] == 0x64]


@pytest.mark.parametrize("video, settings, right", [
    ("ntsc", {}, 660), ("pal", {"rate": 18900}, 660), ("ntsc", {"mono": True}, 440),
    ("ntsc", {"mono": True, "rate": 18900}, 440)])
def test_each_format_plays_whole_and_in_tune(project, video, settings, right):
    project.settings(display={"width": 320, "height": 240, "video": video},
                     assets={"assets/*": {"stream": True, **settings}})
    project.write("assets/a.wav", wav(stereo(440, right, 0.8)))
    project.scene([source("A", "assets/a.wav", volume=0.5, pitch=2)])
    run, sound = listen(project, 95, "--bios", BUILD / "console" / "junk.rom")
    part = between(sound, 0, 0.8)
    assert [frequency(channel) for channel in part.T] == pytest.approx([440, right], rel=0.001)
    assert level(part, 440) == pytest.approx([0.25, 0.25 * (right == 440)], rel=0.1, abs=0.001)
    assert sounding_seconds(sound) == pytest.approx(0.8, abs=0.01)
    assert (run.json["stats"]["xa"]["state"], run.json["totals"]["xa"]["errors"]) == (0, 0)


def test_tracks_are_interleaved_and_ffmpeg_decodes_them(project, tmp_path):
    shapes = [(2, 37800, 3), (2, 37800, 2), (2, 37800, 1), (1, 37800, 3), (2, 18900, 3),
              (1, 18900, 3), (1, 18900, 3), (1, 37800, 2.9)]
    originals = [np.stack([tone(300 + 100 * i + 30 * channel, seconds, rate)
                           for channel in range(channels)], axis=1)
                 for i, (channels, rate, seconds) in enumerate(shapes)]
    paths = [project.write(f"assets/{i}.wav", wav(original, shapes[i][1]))
             for i, original in enumerate(originals)]
    project.settings(assets=STREAMED)
    project.scene([source(f"S{i}", f"assets/{i}.wav", autoplay=False) for i in range(len(shapes))])
    project.build()
    sectors = audio_sectors(project)
    assert (sectors[:, 17] != 31).mean() > 0.6, "most of it is sound"
    assert (sectors[:, 16:20] == sectors[:, 20:24]).all()
    assert not edc_remainders(sectors[::9, 16:]).any()
    for i, (channels, rate, _) in enumerate(shapes):
        places = np.flatnonzero(sectors[:, 17] == i)
        assert set(np.diff(places)) == {8 * 37800 // rate // channels}
        sectors[places].tofile(tmp_path / "track.xa")
        decoded = np.frombuffer(subprocess.run(
            ["ffmpeg", "-v", "error", "-f", "psxstr", "-i", tmp_path / "track.xa", "-f", "f32le",
             "-"], capture_output=True, check=False).stdout, "<f4").reshape(-1, channels)
        error = decoded[:len(originals[i])] - originals[i]
        decibels = 10 * np.log10((originals[i] ** 2).sum() / (error ** 2).sum())
        facts = json.loads(greybox("inspect", paths[i], "--json").stdout)["cooked"]["stream"]
        assert decibels > 38
        assert facts["signal_to_noise_db"] == pytest.approx(decibels, abs=0.5)
    listing = subprocess.run(["cd-info", "--iso9660", "--cue-file", project.output("cue")],
                             capture_output=True, text=True, check=True).stdout
    assert "streams.xa" in listing.lower()


def test_one_plays_at_a_time_by_priority(project):
    project.settings(assets=STREAMED)
    for hertz in (400, 600, 800):
        project.write(f"assets/{hertz}.wav", wav(tone(hertz, 3)))
    project.scene([source("A", "assets/400.wav"),
                   source("Low", "assets/600.wav", autoplay=False, priority=127),
                   source("Equal", "assets/800.wav", autoplay=False)], script="Director")
    direct(project, before='#define S(name) gbx_get(gbx_find(name), gbx_audio_source)', tick="""
        if (t == 30) gbx_log("%d", gbx_audio_play(S("Low")));
        if (t == 60) gbx_log("%d", gbx_audio_play(S("Equal")));
        if (t == 61) gbx_log("%d %d", gbx_audio_is_playing(S("A")),
                             gbx_audio_is_playing(S("Equal")));
        if (t == 120) gbx_audio_stop(S("Equal"));""")
    run, sound = listen(project, 150)
    assert run.log == ["0", "1", "0 1"]
    end = sounding_seconds(sound)
    assert end < 120 * FRAME
    assert [frequency(between(sound, *times)[:, 0]) for times in ((0, 0.5), (end - 0.4, end))] \
        == pytest.approx([400, 800], rel=0.002)
    assert level(sound, 600)[0] < 0.001
    totals = run.json["totals"]["xa"]
    assert [totals[name] for name in ("starts", "replaced", "refused", "errors")] == [2, 1, 1, 0]


def test_it_loops_without_a_hang(project, long):
    loops = 100 if long else 10
    project.settings(assets=STREAMED)
    project.write("assets/a.wav", wav(stereo(440, 440, 0.1)))
    project.scene([source("A", "assets/a.wav", loop=True)])
    run, sound = listen(project, 30 + 24 * loops)
    totals = run.json["totals"]["xa"]
    loud = np.flatnonzero(np.abs(sound[:, 0]) > 0.1)
    assert totals["loops"] >= loops and totals["errors"] == 0
    assert 1 + (np.diff(loud) > RATE // 100).sum() == pytest.approx(totals["loops"], abs=1)


def test_scenes_switch_at_any_moment_of_a_stream(project):
    project.settings(assets=STREAMED)
    project.write("assets/a.wav", wav(tone(440, 2)))
    project.scene([source("A", "assets/a.wav", loop=True)], script="Director")
    direct(project, before="static unsigned switches;", tick="""
        if (switches < 10 && gbx_scene_ticks() == 3 * switches) {
            switches++;
            gbx_request_scene(SCENE_MAIN);
        }""")
    run, sound = listen(project, 330)
    totals = run.json["totals"]["xa"]
    assert (totals["starts"], totals["errors"], run.json["stats"]["xa"]["state"]) == (11, 0, 2)
    assert frequency(sound[-RATE // 4:, 0]) == pytest.approx(440, rel=0.002)


@pytest.mark.parametrize("video", ["ntsc", "pal"])
def test_a_bare_executable_asks_for_its_disc(project, video):
    project.settings(assets=STREAMED, display={"width": 320, "height": 240, "video": video})
    project.write("assets/a.wav", wav(tone(440, 0.2)))
    project.scene([source("A", "assets/a.wav")])
    project.build()
    process = greybox("run", project.output("exe"), "--headless", "--frames", 5, status=1)
    assert "needs its disc; run its .cue file" in process.stderr
