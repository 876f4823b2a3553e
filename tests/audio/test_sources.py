"""Resident clips, on sound recorded from the emulator."""
import numpy as np
import pytest

from support.director import direct
from support.harness import BUILD, actor, camera
from support.sound import (FRAME, RATE, between, frequency, level, listen, sounding_seconds, source,
                           tone, wav)


def tones(project, *frequencies, seconds=0.1, loudness=0.1):
    for hertz in frequencies:
        project.write(f"assets/{hertz}.wav", wav(tone(hertz, seconds, level=loudness)))


@pytest.mark.parametrize("rate, video", [(48000, "ntsc"), (11025, "pal")])
def test_a_tone_keeps_its_pitch_level_and_length(project, rate, video):
    project.settings(display={"width": 320, "height": 240, "video": video})
    project.write("assets/a.wav", wav(np.stack([tone(440, 0.5, rate)] * 2, axis=1), rate))
    direct(project, tick='if (gbx_audio_is_playing(gbx_get(gbx_find("A"), gbx_audio_source)))'
                         '    gbx_log("%d", t);')
    project.scene([source("A", "assets/a.wav")], script="Director")
    run, sound = listen(project, 45)
    assert frequency(between(sound, 0, 0.5)[:, 0]) == pytest.approx(440, rel=0.001)
    assert level(between(sound, 0, 0.5), 440) == pytest.approx([0.5, 0.5], rel=0.03)
    assert sounding_seconds(sound) == pytest.approx(0.5, abs=0.01)
    assert run.log == [str(tick) for tick in range(31)]


def test_loops_do_not_click(project):
    """None is a whole number of blocks long. The last does not even meet itself."""
    with_intro = np.concatenate([tone(900, 0.05), tone(300, 0.03), np.zeros(500)])
    project.write("assets/whole.wav", wav(np.roll(tone(200, 0.05, 32000), 40), 32000))
    project.write("assets/intro.wav", wav(with_intro, loop=(2205, 2205 + 1323)))
    project.write("assets/torn.wav", wav(tone(100, 0.0525)))
    project.scene([source("A", "assets/whole.wav", loop=True)], script="Director")
    direct(project, tick="""gbx_audio_source *a = gbx_get(gbx_find("A"), gbx_audio_source);
        if (t == 30 || t == 60) {
            a->clip = t == 30 ? SOUND_INTRO : SOUND_TORN;
            gbx_audio_play(a);
        }""")
    _, sound = listen(project, 90)
    for start, hertz in ((0.1, 200), (0.6, 300), (1.1, 100)):
        part = between(sound, start, start + 0.35)[:, 0]
        assert frequency(part) == pytest.approx(hertz, rel=0.05 if hertz == 100 else 0.002)
        assert np.abs(np.diff(part, 2)).max() < 0.008, hertz


def test_volume_pitch_roles_and_stopping(project):
    tones(project, 400, 1000)
    project.settings(assets={"assets/1000.wav": {"role": "music", "rate": 22050}})
    project.scene([source("A", "assets/400.wav", loop=True, volume=0.5),
                   source("B", "assets/1000.wav", loop=True)], script="Director")
    direct(project, tick="""
        gbx_audio_source *a = gbx_get(gbx_find("A"), gbx_audio_source);
        gbx_audio_source *b = gbx_get(gbx_find("B"), gbx_audio_source);
        if (t == 12) a->pitch = GBX_FX(1.5), gbx_set_role_volume(GBX_ROLE_MUSIC, GBX_FX(0.25));
        if (t == 24) a->enabled = false, gbx_set_master_volume(GBX_FX(0.5));
        if (t == 36) gbx_set_active(gbx_find("B"), false);
        if (t == 48) gbx_set_active(gbx_find("B"), true), gbx_log("%d", gbx_audio_play(a));
        if (t == 60) b->loop = false;
        if (t == 84) a->enabled = true;""")
    run, sound = listen(project, 96)
    expected = [(0.05, 0, 0.1), (0, 0.05, 0.025), (0, 0, 0.0125), (0, 0, 0), (0, 0, 0.0125)]
    for step, levels in enumerate(expected):
        part = between(sound, (12 * step + 2) * FRAME, (12 * step + 10) * FRAME)
        assert [level(part, hertz)[0] for hertz in (400, 600, 1000)] == pytest.approx(
            levels, rel=0.04, abs=0.0003), step
    assert not between(sound, 70 * FRAME, 80 * FRAME).any()
    assert level(between(sound, 86 * FRAME, 94 * FRAME), 600)[0] == pytest.approx(0.025, rel=0.04)
    assert run.log == ["0"]


def test_voices_are_stolen_by_priority_and_then_age(project):
    frequencies = [300 + 100 * i for i in range(27)]
    tones(project, *frequencies, loudness=0.03)
    priorities = [100] * 27
    priorities[5], priorities[26] = 50, 99
    project.scene([source(f"S{hertz}", f"assets/{hertz}.wav", loop=True, priority=priority)
                   for hertz, priority in zip(frequencies, priorities)], script="Director")
    direct(project, tick='if (t == 20) gbx_destroy(gbx_find("S1000"));')
    run, sound = listen(project, 40)

    def missing(start):
        part = between(sound, start, start + 0.2)
        return [i for i, hertz in enumerate(frequencies) if level(part, hertz)[0] < 0.02]
    assert missing(0.05) == [0, 5, 26]
    assert missing(0.4) == [5, 7, 26], "a loop takes a voice that comes free"
    totals = run.json["totals"]["audio"]
    assert (totals["voices_stolen"], totals["voices_denied"]) == (2, 1)
    assert run.json["peaks"]["audio"]["voices"] == 24


def test_sounds_with_no_actor_fill_their_table_and_end_with_the_scene(project):
    tones(project, 500, seconds=2, loudness=0.02)
    project.settings(scenes=["scenes/main.json", "scenes/quiet.json"])
    project.scene([], name="quiet")
    project.scene([], script="Director")
    direct(project, tick="""
        if (t == 0) {
            for (int i = 0; i < 26; i++) gbx_play_sound(SOUND_500, NULL);
            gbx_log("%d %d", gbx_play_sound(SOUND_500, &(gbx_sound_options){.priority = 1}),
                    gbx_to_int(gbx_sound_seconds(SOUND_500)));
        }
        if (t == 12) gbx_request_scene(SCENE_QUIET);""")
    run, sound = listen(project, 30)
    assert level(between(sound, 0, 0.15), 500)[0] == pytest.approx(24 * 0.02, rel=0.03)
    assert sounding_seconds(sound) == pytest.approx(12 * FRAME, abs=0.02)
    totals = run.json["totals"]["audio"]
    assert (run.log, totals["loose_replaced"], totals["loose_refused"]) == (["0 2"], 2, 1)


def test_distance_and_pan_follow_the_listener(project):
    """Facing +Z, +X is to the left."""
    places = {400: (2, 0, 0), 700: (-8, 0, 0), 1000: (0, 0, 4), 1300: (0, 0, 41)}
    tones(project, *places, loudness=0.2)
    project.scene([camera((0, 0, 0)), actor("Ears", position=(0, 0, 41), rotation=(0, 90, 0)),
                   *(source(f"S{hertz}", f"assets/{hertz}.wav", place, loop=True, spatial=True)
                     for hertz, place in places.items())], script="Director")
    direct(project, tick='if (t == 15) gbx_set_listener(gbx_find("Ears"));')
    run, sound = listen(project, 30)

    def gain(distance):
        return 0.2 * 2 / distance * (40 - distance) / 38
    heard = np.array([level(between(sound, 0.02, 0.22), hertz) for hertz in places])
    assert heard == pytest.approx(np.array(
        [(0.2, 0), (0, gain(8)), [gain(4) * 0.707] * 2, (0, 0)]), rel=0.03, abs=0.0005)
    assert level(between(sound, 0.3, 0.45), 1300) == pytest.approx([0.141] * 2, rel=0.03)
    assert run.json["peaks"]["audio"]["voices"] == 3, "what cannot be heard holds no voice"


@pytest.mark.parametrize("preset, wet, rings", [("room", True, 0.1), ("hall", True, 0.6),
                                                ("hall", False, 0), ("none", True, 0)])
def test_reverb_rings_on_and_junk_in_sound_ram_is_never_heard(project, preset, wet, rings):
    project.settings(audio={"reverb": preset, "reverb_depth": 0.8})
    tones(project, 700, loudness=0.5)
    project.scene([source("A", "assets/700.wav", reverb=wet, autoplay=False)],
                  script="Director")
    direct(project, tick='if (t == 10) gbx_audio_play(gbx_get(gbx_find("A"), gbx_audio_source));')
    _, clean = listen(project, 70)
    _, dirty = listen(project, 70, "--bios", BUILD / "console" / "junk.rom")
    assert dirty[:RATE * 9 // 10] == pytest.approx(clean[:RATE * 9 // 10], abs=0.02)
    tail = sounding_seconds(dirty) - 0.1
    assert tail > rings if rings else tail < 0.01


def test_impacts_sound_like_their_material(project):
    def dropped(material, x, height):
        return actor(material, {"Collider": {"shape": "sphere"},
                                "Body": {"material": material, "bounce": 0}},
                     position=(x, height, 0))
    project.scene([camera((0, 1, -4)), actor("Knocks", {"ImpactSounds": {}}),
                   actor("Floor", {"Collider": {"size": [20, 1, 20]}}, position=(0, -0.5, 0)),
                   dropped("soft", 3, 0.8), dropped("wood", 0, 1.9), dropped("metal", -3, 3.8)])
    run, sound = listen(project, 80)
    soft, wood, metal = (between(sound, start, start + 0.2) for start in (0, 0.27, 0.56))
    assert frequency(soft[:, 0]) < 150 < frequency(wood[:, 0]) < 480 < frequency(metal[:, 1])
    assert soft[:, 0].std() > 1.5 * soft[:, 1].std() and metal[:, 1].std() > 1.5 * metal[:, 0].std()
    assert run.json["totals"]["audio"]["voices_started"] == 3
