"""Builds that are killed, run out of disk or race each other; and names that try to be code."""
import os
import random
import signal
import subprocess
import time

import pytest

from support.harness import BUILD, actor, camera, greybox, mesh
from support.limits import capped
from support.model_files import QUARTERS, SQUARE_UVS, Gltf, image_file

OUTPUTS = ("exe", "elf", "map", "bin", "cue")


def contents(folder, leaving_out="build"):
    return {path: path.read_bytes() for path in folder.rglob("*")
            if path.is_file() and leaving_out not in path.parts}


def outputs(project):
    return [project.output(extension).read_bytes() for extension in OUTPUTS]


def start_build(project, *options):
    return subprocess.Popen([BUILD / "greybox", "build", project.folder, *options],
                            stderr=subprocess.DEVNULL, start_new_session=True)


def make_version(project, number):
    project.script("version", f"int version(void) {{ return {number}; }}")
    project.scene([camera(), mesh("Ball", "builtin:sphere", "baked", position=[number, 0, 0])])


@pytest.fixture
def versions(project):
    """The outputs of two versions of a project. The first is the last that was built."""
    made = []
    for number in (1, 0):
        make_version(project, number)
        project.build()
        made.insert(0, outputs(project))
    return made


def test_a_killed_build_leaves_whole_files_and_the_next_is_right(project, versions, long):
    chance = random.Random(1)
    started = time.monotonic()
    project.build()
    usual = time.monotonic() - started
    for attempt in range(1, 100 if long else 8):
        make_version(project, attempt % 2)
        sources = contents(project.folder)
        process = start_build(project)
        time.sleep(chance.uniform(0.2, 1.3) * usual)
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        assert contents(project.folder) == sources
        assert all(found in both for found, both in zip(outputs(project), zip(*versions)))
    project.build()
    assert outputs(project) == versions[1]
    assert not (project.folder / "build/.staging").exists()


@pytest.mark.parametrize("room", [200, 50_000, "all but the disc"])
def test_a_full_disk_leaves_the_last_outputs(project, versions, room):
    make_version(project, 1)
    sources = contents(project.folder)
    if room == "all but the disc":
        room = len(versions[1][OUTPUTS.index("bin")]) - 1
    assert capped("build", project.folder, largest_file=room).status == 1
    assert outputs(project) == versions[0] and contents(project.folder) == sources
    project.build()
    assert outputs(project) == versions[1]


def test_a_full_disk_leaves_the_saved_bake(project, versions):
    greybox("bake", project.folder)
    project.scene([camera(), mesh("Floor", "builtin:ground", "baked")])
    sources = contents(project.folder)
    result = capped("bake", project.folder, largest_file=300)
    assert result.status == 1 and "main.bake" in result.said
    assert contents(project.folder) == sources


def test_builds_at_once_leave_the_outputs_of_one(project, versions, long):
    greybox("build", project.folder, "--overlay")
    with_overlay = outputs(project)
    for _ in range(20 if long else 2):
        subprocess.run(["rm", "-r", project.folder / "build"], check=True)
        builds = [start_build(project), start_build(project, "--overlay"), start_build(project)]
        assert [build.wait() for build in builds] == [0, 0, 0]
        assert outputs(project) in (versions[0], with_overlay)


def test_names_stay_text_in_every_output(project, tmp_path):
    name = "-a $(touch made) `touch made`; %s 'é' <b>&#*"
    hostile = '*/ "); \\\n#error $(shell touch made)'
    project.write("assets/$(touch made) `x` *\u2215.glb", Gltf().binary())
    project.script("a $(shell touch made);#%", "int a;")
    project.settings(name=name)
    project.scene([camera(), actor(hostile, tags=[hostile]),
                   mesh("A", "assets/$(touch made) `x` *\u2215.glb")])
    assert project.run().actor(hostile)
    greybox("run", project.folder / "build" / f"{name}.cue", "--headless", "--frames", 2)
    greybox("profile", project.folder, "--frames", 2)
    assert name not in (project.folder / "build/profile.html").read_text()
    greybox("export", project.folder, "--out", tmp_path / "export")
    # Every recipe runs, with compilers that only say what they are given.
    said = subprocess.check_output(["make", "-si", "disc", "CROSS=echo ", "CC=echo"],
                                   cwd=tmp_path / "export", text=True, stderr=subprocess.STDOUT)
    assert "-c scripts/a $(shell touch made);#%.c" in said and not list(tmp_path.rglob("made"))


def test_a_model_cannot_write_outside_the_build_folder(project, tmp_path):
    model = Gltf(uvs=SQUARE_UVS, image=image_file(QUARTERS))
    for named in (model.json[kind][0] for kind in ("images", "nodes", "meshes", "materials")):
        named["name"] = "../../../escaped"
    model.json["images"].append({"uri": str(tmp_path / "escaped.png")})
    project.write("a.glb", model.binary())
    project.scene([camera(), {"source": "a.glb"}])
    before = contents(tmp_path)
    greybox("inspect", project.folder)
    greybox("view", project.folder / "a.glb", "--headless", "--frames", 2)
    assert contents(tmp_path) == before and not list(tmp_path.parent.glob("escaped*"))
