"""Builds that are killed, run out of disk or race each other; and names that try to be code."""
import os
import random
import signal
import subprocess
import time

import pytest

from support.director import direct
from support.harness import BUILD, actor, camera, greybox, mesh
from support.limits import capped
from support.model_files import QUARTERS, SQUARE_UVS, Gltf, enlarged, image_file

OUTPUTS = ("exe", "elf", "map", "bin", "cue")


def contents(folder, leaving_out="build"):
    return {path: path.read_bytes() for path in folder.rglob("*")
            if path.is_file() and leaving_out not in path.parts}


def outputs(project):
    return [project.output(extension).read_bytes() for extension in OUTPUTS]


def start_build(project, *options, **env):
    return subprocess.Popen([BUILD / "greybox", "build", project.folder, *options],
                            stderr=subprocess.DEVNULL, start_new_session=True,
                            env={**os.environ, **env})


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


def test_a_killed_build_leaves_whole_files_and_the_next_is_right(project, versions, tmp_path, long):
    (temporary := tmp_path / "tmp").mkdir()
    chance = random.Random(1)
    started = time.monotonic()
    project.build()
    usual = time.monotonic() - started
    for attempt in range(1, 100 if long else 8):
        make_version(project, attempt % 2)
        sources = contents(project.folder)
        process = start_build(project, TMPDIR=str(temporary))
        time.sleep(chance.uniform(0.2, 1.3) * usual)
        os.killpg(process.pid, signal.SIGKILL)
        process.wait()
        assert contents(project.folder) == sources
        assert all(found in both for found, both in zip(outputs(project), zip(*versions)))
    project.build()
    assert outputs(project) == versions[1]
    assert not (project.folder / "build/.staging").exists()
    deadline = time.monotonic() + 30
    while list(temporary.iterdir()):
        assert time.monotonic() < deadline
        time.sleep(0.05)


def test_a_script_saved_while_it_compiles_is_compiled_again(project, versions, tmp_path):
    project.script("version", "int version(void) { return 2; } const int unused = 1;")
    slow = tmp_path / "mipsel-none-elf-gcc"
    slow.write_text('#!/bin/sh\nmipsel-linux-gnu-gcc "$@" || exit\ncase "$*" in *version.c\\ *)\n'
                    "sleep 0.02; printf 'int version(void) { return 0; }' > scripts/version.c;;"
                    "\nesac\n")
    slow.chmod(0o755)
    greybox("build", project.folder, env={"PATH": f"{tmp_path}:{os.environ['PATH']}"})
    assert (project.folder / "scripts/version.c").read_text().endswith("0; }")
    project.build()
    assert outputs(project) == versions[0]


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


def test_a_full_disk_leaves_no_half_project_in_the_way(tmp_path):
    assert capped("new", tmp_path / "game", largest_file=400).status == 1
    assert not contents(tmp_path)
    greybox("new", tmp_path / "game")


def test_a_lack_of_temporary_room_is_not_blamed_on_a_file(project, tmp_path):
    image = project.write("a.png", image_file(enlarged(QUARTERS, 16)))
    said = capped("inspect", image, largest_file=1000).said
    assert "cannot be written" in said and "damaged" not in said
    assert "TMPDIR" in greybox("inspect", image, env={"TMPDIR": str(tmp_path / "gone")},
                               status=1).stderr


def test_a_result_that_cannot_be_written_is_a_fault(project):
    with open("/dev/full", "w", encoding="utf-8") as full:
        process = subprocess.run([BUILD / "greybox", "run", project.folder, "--headless",
                                  "--frames", "1", "--json"],
                                 stdout=full, stderr=subprocess.PIPE, text=True, check=False)
    assert process.returncode == 1 and "standard output cannot be written" in process.stderr


@pytest.mark.parametrize("call, status", [
    (["new"], 1), (["export", "project", "--out"], 1), (["view", "a.png", "--keep"], 2)])
def test_a_detour_in_a_path_overwrites_nothing(project, tmp_path, call, status):
    (tmp_path / "a.png").write_bytes(image_file(QUARTERS))
    before = contents(tmp_path)
    greybox(*call, "missing/../project", cwd=tmp_path, status=status)
    assert contents(tmp_path) == before


def test_a_card_keeps_its_link_and_its_permissions(project, tmp_path):
    card, link = tmp_path / "real.mcd", tmp_path / "link.mcd"
    project.run("--card", card)
    blank = card.read_bytes()
    card.chmod(0o600)
    link.symlink_to(card)
    direct(project, tick="""static const int data = 7;
        if (t == 1) gbx_card_write(GBX_CARD_1, &(gbx_save_file){"A"}, &data, sizeof data);""")
    project.scene([], script="Director")
    project.run("--card", link, frames=200)
    assert link.is_symlink() and card.read_bytes() != blank
    assert card.stat().st_mode & 0o777 == 0o600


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


def test_a_name_cannot_steer_the_terminal(project):
    project.scene([actor("\x1b[2J", {"Mesh": {"model": "assets\box.glb"}})])
    assert r'actor "\u001b[2J": Mesh.model: the file "assets\box.glb"' in project.build(1).stderr


def test_a_name_that_make_would_misread_is_not_exported(project, tmp_path):
    project.script("a\nb", "int b;")
    said = greybox("export", project.folder, "--out", tmp_path / "export", status=1).stderr
    assert "Make cannot take" in said and not contents(tmp_path / "export")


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
