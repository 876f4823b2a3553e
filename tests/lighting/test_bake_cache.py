"""What `greybox bake` saves, and when that goes out of date."""
import json
import os
import pty
import shutil
import subprocess

import numpy as np
import pytest

from support.harness import BUILD, greybox
from support.model_files import SQUARE, Gltf
from support.studio import from_above, ground, lamp, light, thing

SUN = light(rotation=(50, 90, 0))


def yard(name, z):
    """A floor with a box on it. Shadows fall along +X, and so stay in their own yard."""
    return [ground(size=3, name=f"{name} floor", position=(0, 0, z)),
            thing(f"{name} box", lighting="baked", position=[-z / 8, 0.5, z])]


ACTORS = [SUN, *yard("North", 3), *yard("South", -3), lamp("Lamp", (0, 1, 4), range=2)]


def bake(project, *options):
    return json.loads(greybox("bake", project.folder, "--json", *options).stdout)["scenes"][0]


def changed(name, **keys):
    return [{**each, **keys} if each["name"] == name else each for each in ACTORS]


@pytest.fixture
def studio(project):
    baked = from_above(project)
    baked.write(ACTORS)
    assert bake(project).items() >= {"file": "scenes/main.bake", "meshes": 4, "meshes_baked": 4,
                                     "triangles": 424, "lights": 2}.items()
    return baked


def test_the_saved_bake_survives_reordering_and_a_fresh_checkout(project, studio):
    saved, before = (project.folder / "scenes/main.bake").read_bytes(), studio.shoot(ACTORS).pixels
    shutil.rmtree(project.folder / "build")
    run = studio.shoot([thing("Ball", position=[0, 50, 0]), *reversed(ACTORS)])
    assert np.array_equal(run.pixels, before) and "out of date" not in run.stderr
    assert bake(project)["meshes_baked"] == 0
    assert bake(project, "--force")["meshes_baked"] == 4
    assert (project.folder / "scenes/main.bake").read_bytes() == saved


def test_only_what_a_change_touches_is_baked_again(project, studio):
    box = ACTORS[2]["components"]["Mesh"]
    cases = [
        (changed("North box", components={"Mesh": {**box, "color": [9, 9, 9]}}), {}, 0),
        (changed("North box", materials={"*": {"color": [9, 9, 9]}}), {}, 0),
        ([*ACTORS, lamp("Torch", (0, 1, 0), mode="realtime")], {"background": [9, 9, 9]}, 0),
        (changed("Sun", position=[5, 5, 5]), {}, 0),
        (changed("North box", position=[0.5, 0.5, 3]), {}, 2),
        (changed("Lamp", position=[0.2, 1, 4]), {}, 2),
        ([each for each in ACTORS if each["name"] != "South box"], {}, 1),
        (changed("Sun", rotation=[51, 90, 0]), {}, 4),
        (ACTORS, {"ambient": (1, 2, 3)}, 4),
        (ACTORS, {"lighting": {"ambient_occlusion": True}}, 4),
        (ACTORS, {"lighting": {"adaptive_triangles": 100}}, 4)]
    saved = (project.folder / "scenes/main.bake").read_bytes()
    for actors, keys, stale in cases:
        project.write("scenes/main.bake", saved)
        studio.write(actors, **keys)
        assert bake(project)["meshes_baked"] == stale, (actors, keys)


def test_actors_that_swap_names_or_share_one_keep_their_own_shadows(project, studio):
    before = studio.shoot(ACTORS).pixels
    for rename in (lambda name: name.translate(str.maketrans("NorSou", "SouNor")),
                   lambda _: "Twin"):
        renamed = [{**each, "name": rename(each["name"])} for each in ACTORS]
        assert np.array_equal(studio.shoot(renamed).pixels, before)


def test_a_build_bakes_what_is_stale_and_leaves_the_saved_file(project, studio):
    saved, before = (project.folder / "scenes/main.bake").read_bytes(), studio.shoot(ACTORS).pixels
    project.write("assets/roof.glb", Gltf().binary())
    actors = [*ACTORS, thing("Roof", "assets/roof.glb", "unlit", static=True,
                             position=[-1, 2, -2], rotation=[90, 0, 0])]
    small = studio.shoot(actors)
    assert "scenes/main.bake: it is out of date" in small.stderr
    project.write("assets/roof.glb", Gltf(SQUARE * 2).binary())
    large = studio.shoot(actors).pixels
    assert before.sum() > small.pixels.sum() > large.sum()
    assert (project.folder / "scenes/main.bake").read_bytes() == saved
    shutil.rmtree(project.folder / "build")
    (project.folder / "scenes/main.bake").unlink()
    assert np.array_equal(studio.shoot(actors).pixels, large)


def test_an_adaptive_bake_with_probes_is_read_back_whole(project):
    studio, keys = from_above(project), {"lighting": {"adaptive_triangles": 400}}
    actors = [*ACTORS,
              thing("Walker", mesh={"probes": True}, position=[0.6, 0.3, 3], scale=[0.3] * 3)]
    before = studio.shoot(actors, **keys).pixels
    bake(project)
    shutil.rmtree(project.folder / "build")
    studio.write(actors[::-1][1:] + actors[-1:], **keys)
    assert bake(project)["meshes_baked"] == 0
    assert np.array_equal(project.run(frames=6).pixels, before)
    again = bake(project)
    assert again["probes"] > 50 and not again["probes_baked"] and again["triangles_added"] > 300


def test_a_damaged_bake_is_named_and_a_newer_one_is_left_alone(project, studio):
    path, before = project.folder / "scenes/main.bake", studio.shoot(ACTORS).pixels
    saved = path.read_bytes()
    for damaged in (saved[:10], saved[:-1], saved[:100] + bytes([saved[100] ^ 1]) + saved[101:]):
        path.write_bytes(damaged)
        run = studio.shoot(ACTORS)
        assert "main.bake: it is damaged" in run.stderr and np.array_equal(run.pixels, before)
    bake(project)
    assert path.read_bytes() == saved
    newer = saved[:4] + b"\x63" + saved[5:]
    path.write_bytes(newer)
    assert "a newer Greybox wrote it" in greybox("bake", project.folder, status=1).stderr
    assert "a newer Greybox wrote it" in project.build().stderr
    assert path.read_bytes() == newer


def test_a_terminal_gets_a_progress_bar_and_a_pipe_does_not(project, studio):
    assert "%" not in greybox("bake", project.folder, "--force").stderr
    ours, theirs = pty.openpty()
    subprocess.run([BUILD / "greybox", "bake", project.folder, "--force"], stderr=theirs,
                   check=True)
    shown = os.read(ours, 1 << 16).decode()
    os.close(ours)
    os.close(theirs)
    assert shown.count("\rBaking [") > 3 and "#] 100%" in shown


def test_a_scene_with_nothing_to_bake_says_so(project):
    assert "nothing to bake" in greybox("bake", project.folder).stderr
    assert not (project.folder / "scenes/main.bake").exists()
