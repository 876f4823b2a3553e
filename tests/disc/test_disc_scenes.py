"""Scenes that come from the disc, with their textures, sounds and collision."""
import re
import shutil

import numpy as np
import pytest

from support.console import gif_frames
from support.director import direct
from support.disc import check_every_sector, sectors_of
from support.harness import Project, actor, camera, mesh, play
from support.midi import midi, note
from support.model_files import SQUARE_UVS, Gltf, image_file
from support.sound import RATE, between, level, read_wav, source, tone, wav

PITCHES = {"first": 1000, "second": 1500, "third": 2200}
NIGHT = (16, 32, 64)
SETTINGS = {
    "scenes": ["scenes/title.json", *(f"scenes/{name}.json" for name in PITCHES)],
    "audio": {"soundfont": "assets/band.json"}, "assets": {"assets/*.glb": {"bits": 15}},
    "loading_screen": {"text": "Wait", "background": NIGHT}}


def add_level(project, name, seed):
    """384 KiB of textures, 200 KiB of sound, and a ball that falls on a mesh collider."""
    actors = [camera(), source("Hum", f"assets/{name}.wav", volume=0.5),
              actor("Floor", {"Mesh": {"model": "builtin:ground"}, "Collider": {"shape": "mesh"}},
                    position=(0, -0.75 - seed / 10, 0), scale=(4, 1, 4)),
              actor("Faller", {"Character": {}}, position=(0, -0.6, 0))]
    project.write(f"assets/{name}.wav", wav(tone(PITCHES[name], 8)))
    for i in range(3):
        pixels = np.random.default_rng([seed, i]).integers(8, 256, (256, 256, 3))
        poster = Gltf(uvs=SQUARE_UVS, image=image_file(pixels))
        project.write(f"assets/{name}{i}.glb", poster.binary())
        actors.append(mesh(f"Poster {i}", f"assets/{name}{i}.glb", position=(i - 1, 0, 0)))
    project.scene(actors, name=name, script="Director")


@pytest.fixture(scope="module")
def large(tmp_path_factory):
    """It shows the title and each level for 30 ticks, and stays in the last."""
    project = Project(tmp_path_factory.mktemp("large"))
    project.settings(**SETTINGS)
    project.write("assets/sine.wav", wav(tone(440, 0.25), loop=(0, 11025)))
    project.write("assets/band.json", {"instruments": [{"sample": "sine.wav", "root": 69}]})
    project.write("assets/song.mid", midi(note(0, 120, 69)))
    project.scene([camera(), actor("Song", {"Music": {"clip": "assets/song.mid", "volume": 0.5}})],
                  name="title", script="Director")
    for seed, name in enumerate(PITCHES):
        add_level(project, name, seed)
    direct(project, tick="""
        if (gbx_scene_ticks() != 30) return;
        gbx_log("%s", gbx_scene_name());
        gbx_request_scene(gbx_scene_at(gbx_scene_index() + 1));""")
    return project


@pytest.fixture(scope="module")
def tour(large):
    return large.run("--wav", large.folder / "run.wav", "--gif", large.folder / "run.gif",
                     frames=900)


def test_the_build_links_what_fits_and_says_so(large, tour):
    on_disc, linked = re.search(r"loaded from the disc: (.*); linked: (.*)", tour.stderr).groups()
    assert len(on_disc.split(", ")) == 2, "with two linked, their sounds would not fit"
    assert linked.startswith("title, ")
    assert tour.log == ["title", *PITCHES]
    check_every_sector(sectors_of(large.output("cue")))


def test_a_loaded_scene_is_the_same_as_a_linked_one(large, tour, tmp_path):
    alone = Project(tmp_path)
    shutil.copytree(large.folder, tmp_path, dirs_exist_ok=True,
                    ignore=shutil.ignore_patterns("build"))
    runs = {}
    for load in ("linked", "disc"):
        alone.settings(**{**SETTINGS, "scenes": ["scenes/third.json"]}, load=load)
        runs[load] = alone.run(frames=20)
        assert np.array_equal(runs[load].pixels, tour.pixels)
        assert runs[load].actor("Faller")["position"][1] == pytest.approx(-0.95, abs=0.01)
    assert runs["linked"].json["state_hash"] == runs["disc"].json["state_hash"]
    linked_kib, disc_kib = (int(re.search(r"RAM +(\d+)", run.stderr)[1]) for run in runs.values())
    assert linked_kib - disc_kib > 384 + 190 - 128, "of pixels and samples, one parcel is left"


def test_the_song_plays_on_while_each_scene_brings_its_own_sound(large, tour):
    sound = read_wav(large.folder / "run.wav")
    windows = [between(sound, at, at + 0.1) for at in np.arange(0.1, len(sound) / RATE - 0.2, 0.1)]
    song = np.array([level(window, 440)[0] for window in windows])
    assert song.min() > 0.9 * song.max() > 0.02
    heard = [name for window in windows for name, pitch in PITCHES.items()
             if level(window, pitch)[0] > 0.1]
    assert list(dict.fromkeys(heard)) == list(PITCHES)
    assert len(heard) < len(windows) - 40, "the loads took some seconds"
    assert tour.json["totals"]["songs"]["starts"] == 1
    assert tour.json["totals"]["songs"]["clock_faults"] == 0


def test_the_loading_screen_keeps_moving(large, tour):
    screens = [frame for frame in gif_frames(large.folder / "run.gif")
               if np.abs(frame[5, 5] - NIGHT).max() < 8]
    assert len(screens) > 60
    assert len({screen[80:112].tobytes() for screen in screens}) == 8, "the ring turns"
    bars = [(screen[145, :, 0] > 160).sum() for screen in screens]
    assert min(bars) < 8 and max(bars) > 120
    letters = np.flatnonzero((screens[0][120:136, :, 0] > 160).any(axis=0))
    assert 144 <= letters.min() and 168 < letters.max() < 176
    assert tour.json["totals"]["frame"]["ticks_dropped"] == 0


def test_what_cannot_fit_is_refused_by_the_build(large, tmp_path):
    project = Project(tmp_path)
    shutil.copytree(large.folder, tmp_path, dirs_exist_ok=True)
    project.settings(**SETTINGS, load="linked")
    assert "sound RAM" in project.build(status=1).stderr
    project.settings(**SETTINGS, triangle_budget=16000)
    assert re.search(r"needs \d+ KiB of RAM.*stream large levels", project.build(status=1).stderr)
    project.settings(**{**SETTINGS, "loading_screen": {"text": "x" * 32}}, load="cd")
    problems = project.build(status=1).stderr
    assert "31 ASCII" in problems and "auto, linked, disc" in problems


@pytest.mark.parametrize("display", [{"width": 640, "height": 480},
                                     {"height": 240, "video": "pal"}])
def test_memory_is_back_where_it_began_and_a_restart_reads_nothing(project, long, display):
    switches = 200 if long else 6
    project.settings(scenes=["scenes/main.json", "scenes/other.json"], load="disc", display=display)
    project.scene([camera(), mesh("Ball", "builtin:sphere")], script="Director")
    project.scene([camera(), mesh("Cube", "builtin:cube")], name="other", script="Director")
    direct(project, before="static int count;", begin='gbx_log("%u", (unsigned)gbx_free_ram());',
           tick=f"""if (gbx_scene_ticks() == 2 && ++count <= {switches} + 3)
                        gbx_request_scene(gbx_scene_at(count <= {switches} ? count % 2 : 0));""")
    run = project.run(frames=25 * switches + 40)
    assert len(run.log) == switches + 4 and len(set(run.log)) == 2
    assert run.json["totals"]["disc"]["reads"] == switches + 1
    at_first = play("run", project.output("cue"), project.folder, frames=2)
    assert np.array_equal(run.pixels, at_first.pixels)


def test_a_game_that_loads_nothing_links_no_cd_code(project):
    project.scene([camera(), mesh("Ball", "builtin:sphere", static=True),
                   actor("Faller", {"Character": {}}),
                   actor("Song", {"Music": {"clip": "assets/song.mid"}})])
    project.write("assets/song.mid", midi(note(0, 120, 69)))
    symbols = {}
    for load in ("auto", "disc"):
        project.settings(load=load)
        project.build()
        symbols[load] = re.findall(rb"gbx_(?:cd_|store_read|loading_|pages_)\w*",
                                   project.output("elf").read_bytes())
    assert symbols["disc"] and not symbols["auto"]
