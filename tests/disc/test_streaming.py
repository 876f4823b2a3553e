"""A level in pages plays as it does in RAM."""
import json
import re
import shutil

import numpy as np
import pytest

from support.director import direct
from support.disc import check_every_sector, sectors_of
from support.harness import ROOT, Project, actor, greybox, play
from support.level_files import level, node
from support.mednafen import mednafen_memory
from support.model_files import Gltf
from support.sound import RATE, read_wav, source, wav

TILES, SIDE, SPEED = 12, 12, 24
FRAMES = 240


def causeway():
    """Tiles in a row along +Z, with bumps that a character feels."""
    x, z = np.indices((SIDE + 1, SIDE + 1)).reshape(2, -1)
    y = np.random.default_rng(2).random(len(x)) * 0.2 * (z % SIDE > 0)
    first = (np.arange(SIDE)[:, None] * (SIDE + 1) + np.arange(SIDE)).ravel()
    tile = Gltf(np.stack([x - SIDE / 2, y, z], -1),
                first[:, None] + [0, 1, SIDE + 2, 0, SIDE + 2, SIDE + 1],
                colors=np.random.default_rng(3).random((len(x), 3)))
    return level(*(node(f"Tile {i}", mesh=0, translation=[0, 0, i * SIDE],
                        extras={"Collider.shape": "mesh"}) for i in range(TILES)), gltf=tile)


def make_game(folder, *others, tick="", **streaming):
    project = Project(folder)
    project.settings(streaming=streaming, scenes=["scenes/main.json", "scenes/again.json"],
                     packet_cache_kib=96 if streaming else 600,  # the smaller is reused many times
                     assets={"assets/*.wav": {"stream": True}})
    project.write("assets/level.glb", causeway().binary())
    actors = [
        actor("Camera", {"Camera": {"far": 16}, "FollowCamera": {"target": "Runner"}}),
        actor("Level", source="assets/level.glb"),
        *(actor("Lamp", {"Light": {"type": "point", "mode": "baked", "range": 9 + i}},
                position=(i % 3, 3, i * SIDE + 5)) for i in range(TILES)),
        actor("Runner", {"Character": {"walk": [0.3, 0, SPEED]}, "BlobShadow": {},
                         "Mesh": {"model": "builtin:sphere"}}, position=(0, 0.3, 3)),
        actor("Crate", {"Collider": {}, "Body": {}}, position=(3, 2, 70)), *others]
    for name in ("main", "again"):
        project.scene(actors, name=name, script="Director")
    direct(project, tick="""gbx_hit hit;
        if (t == 100 && gbx_raycast(GBX_VEC3(1, 3, 1), GBX_VEC3(1, 0, 140), GBX_ALL_LAYERS, &hit))
            gbx_log("ray %d", (int)hit.point.z);""" + tick)
    return project


@pytest.fixture(scope="module")
def in_ram(tmp_path_factory):
    project = make_game(tmp_path_factory.mktemp("in_ram"))
    replay = project.folder / "run.replay"
    run = project.run("--record", replay, frames=FRAMES)
    assert run.actor("Runner")["position"][2] > 80 and run.log
    assert not {"streaming", "disc", "visibility"} & set(run.json["stats"]), "off by default"
    return run, replay


@pytest.mark.parametrize("read_ahead", [False, True])
def test_every_tick_and_the_picture_are_the_same(in_ram, tmp_path, read_ahead):
    expected, replay = in_ram
    run = make_game(tmp_path, geometry=True, read_ahead=read_ahead, pool_kib=144).run(
        "--replay", replay, frames=20 * FRAMES)
    assert (run.log, run.json["state_hash"]) == (expected.log, expected.json["state_hash"])
    assert np.array_equal(run.pixels, expected.pixels)
    totals = run.json["totals"]["streaming"]
    assert totals["pages_evicted"] > 5 and totals["meshes_dropped"] == 0
    assert 0 < run.json["peaks"]["streaming"]["bytes_in_pool"] <= 144 * 1024
    if not read_ahead:
        assert totals["stalls"] > 15 and run.json["frames"] > FRAMES + 50
        assert run.json["totals"]["frame"]["ticks_dropped"] == 0, "a stall's time is not owed"


def test_the_pool_outlasts_a_scene_and_paged_meshes_do_not_dent(tmp_path):
    project = make_game(tmp_path, geometry=True, tick="""
        gbx_get(gbx_find("Runner"), gbx_character)->walk = (gbx_vec3){0};
        if (t == 5) gbx_request_scene(SCENE_AGAIN);
        if (t == 9) gbx_log("%s %d", gbx_scene_name(), gbx_dent(gbx_find("Tile 0"),
                            GBX_VEC3(0, 0, 3), GBX_VEC3(0, -1, 0), GBX_FX(3)));""")
    first = project.run(frames=3)
    assert first.json["ticks"] == 3 and first.json["stats"]["mesh"]["objects_visible"] >= 3
    later = play("run", project.output("cue"), tmp_path, frames=20)
    assert later.log == ["again 0"]
    assert later.json["totals"]["disc"] == first.json["totals"]["disc"]
    assert later.json["totals"]["streaming"]["stalls"] == 0


def test_a_shape_that_outgrows_the_pool_is_named_in_words(project):
    project.settings(streaming={"geometry": True, "pool_kib": 24})
    project.scene([actor("Floor", {"Mesh": {"model": {"shape": "sphere", "size": [9, 2, 9],
                                                      "sides": 48}, "lighting": "baked"}})])
    assert "the largest mesh (sphere of 9 x 2 x 9 m)" in project.build(status=1).stderr


def test_a_pool_that_is_too_small_is_refused_or_loses_meshes(tmp_path):
    project = make_game(tmp_path, geometry=True, pool_kib=24)
    assert "pool_kib must be at least" in project.build(status=1).stderr
    project = make_game(tmp_path, geometry=True, pool_kib=96,
                        tick="gbx_get(gbx_active_camera(), gbx_camera)->far = GBX_FX(200);")
    run = project.run(frames=300)
    assert run.json["totals"]["streaming"]["meshes_dropped"] > 0
    assert run.actor("Runner")["position"][1] > -0.1


def test_xa_goes_on_from_where_pages_interrupted_it(tmp_path):
    """The track's pitch rises by 400 Hz a second, and so tells where it is."""
    project = make_game(tmp_path, source("Track", "assets/rise.wav"), geometry=True,
                        read_ahead=True, read_ahead_metres=30,
                        tick='gbx_get(gbx_find("Runner"), gbx_character)->walk.z = GBX_FX(8);')
    seconds = np.arange(8 * RATE) / RATE
    rise = 0.5 * np.sin(2 * np.pi * (1000 + 200 * seconds) * seconds)
    project.write("assets/rise.wav", wav(rise))
    run = project.run("--wav", tmp_path / "run.wav", frames=450)
    sound = read_wav(tmp_path / "run.wav")[:, 0]
    windows = sound[:len(sound) // 882 * 882].reshape(-1, 882)
    loud = np.abs(windows.reshape(len(windows), 9, -1)).max(axis=2).min(axis=1) > 0.1
    places = (np.abs(np.fft.rfft(windows[loud] * np.hanning(882), 1 << 15)).argmax(axis=1)
              * RATE / (1 << 15) - 1000) / 400
    assert run.json["totals"]["xa"]["interruptions"] >= 2
    assert np.count_nonzero(np.diff(np.flatnonzero(loud)) > 5) >= 2, "there were gaps"
    assert places[-1] > 2 and np.abs(np.diff(places)).max() < 0.15


def test_a_release_disc_carries_the_pages(tmp_path):
    project = make_game(tmp_path, geometry=True)
    expected = project.run(frames=50)
    greybox("disc", tmp_path, "--region", "japan")
    cue = tmp_path / "build/disc/game-japan.cue"
    check_every_sector(sectors_of(cue))
    assert np.array_equal(play("run", cue, tmp_path, frames=50).pixels, expected.pixels)


def test_mednafen_loads_streams_and_saves(tmp_path, long):
    if not long:
        pytest.skip("Mednafen runs by the clock, so it streams only under --long")
    project = make_game(tmp_path, actor("Saver", {"Saver": {}}), geometry=True, tick="""
        if (t == 60) gbx_get(gbx_find("Runner"), gbx_character)->walk = (gbx_vec3){0};""")
    project.settings(streaming={"geometry": True}, load="disc")
    project.use_script(ROOT / "tests/saves/scripts/saver.c")
    expected = project.run(frames=400)
    assert expected.json["ticks"] > 200 and expected.json["totals"]["streaming"]["stalls"] > 0
    home = tmp_path / "mednafen"
    ram, vram = mednafen_memory(project.output("cue"), home, 200)
    assert next(line for line in expected.log if line.startswith("ray")).encode() in ram
    assert max((abs(vram[top:top + 240, :320] - (expected.pixels >> 3)) <= 1).all(axis=2).mean()
               for top in (0, 240)) > 0.93
    card = next(home.glob("sav/*.0.mcr"))
    assert "loaded 1 4 7" in project.run("--card", card, frames=300).log
    shutil.rmtree(home / "mcs")
    assert b"loaded 2 4 7" in mednafen_memory(project.output("cue"), home, 200)[0]


def test_the_sample_is_crossed_at_30_frames_a_second(tmp_path, long):
    folder = shutil.copytree(ROOT / "examples/streaming", tmp_path / "streaming",
                             ignore=shutil.ignore_patterns("build"))
    frames = 5800 if long else 900
    run = play("run", folder, tmp_path, frames=frames)
    totals = run.json["totals"]
    assert (folder / "build/streaming.bin").stat().st_size > 5 * 2 ** 21
    assert run.actor("Runner")["position"][2] > (207 if long else -140)
    assert run.json["ticks"] == frames and run.json["worst_frame_vblanks"] == 2
    assert run.json["fps"] == pytest.approx(29.9, abs=0.15)
    assert totals["streaming"]["pages_evicted"] > 0 and run.json["stats"]["songs"]["active"] == 1
    assert not {f"{system}.{name}" for system, counters in totals.items()
                for name, count in counters.items()
                if count and re.search("stall|dropped|refused|denied|fault", name)}
    assert run.json["stats"]["mesh"]["triangles_drawn"] > 500


def test_the_samples_world_is_large():
    world = ROOT / "examples/streaming/assets/world.glb"
    facts = json.loads(greybox("inspect", world, "--json").stdout)
    assert facts["triangles"] >= 150_000
