"""`greybox export`: a folder that Make alone builds into the same game."""
import hashlib
import json
import subprocess

from support.console import DATA
from support.director import direct
from support.harness import camera, greybox, mesh, play
from support.sound import source, tone, wav


def make(folder, *arguments):
    process = subprocess.run(["make", "-s", "-j2", *arguments], cwd=folder, check=False,
                             env={"PATH": "/usr/bin:/bin"}, capture_output=True, text=True)
    assert (process.returncode, process.stderr) == (0, "")


def test_an_export_builds_the_same_game_anywhere(project, tmp_path):
    name = "it's $a #1"
    project.settings(name=name, display={"width": 320, "height": 240, "video": "pal"},
                     assets={"assets/*": {"stream": True}}, load="disc")
    project.write("assets/a.wav", wav(tone(440, 0.3)))
    project.scene([camera(), mesh("Cube", "builtin:cube"), source("A", "assets/a.wav")],
                  script="Director")
    project.script("sub/twö words", "#include <assets.h>\nint answer(void) { return 42; }")
    direct(project, before="int answer(void);", tick='if (t == 1) gbx_log("%d", answer());')
    greybox("export", project.folder, "--out", tmp_path / "first")
    moved = (tmp_path / "first").rename(tmp_path / "mön jeu")
    files = {str(path.relative_to(moved)): hashlib.sha256(path.read_bytes()).hexdigest()
             for path in moved.rglob("*") if path.is_file() and path.name != "manifest.json"}
    manifest = json.loads((moved / "manifest.json").read_text())
    assert (manifest["sha256"], manifest["needs_disc"]) == (files, True)
    assert {"LICENSE", "docs/shipping.md", "runtime/app/main.c"} <= set(files)

    make(moved)
    project.build()
    ours, theirs = project.folder / "build", moved / "build"
    for kind in ("exe", "bin", "cue", "elf"):
        same = (theirs / f"{name}.{kind}").read_bytes() == (ours / f"{name}.{kind}").read_bytes()
        assert same, kind
    assert ((theirs / f"{name}.map").read_text().split() ==
            (ours / f"{name}.map").read_text().replace(f"{DATA.resolve()}/", "").split())
    assert play("run", theirs / f"{name}.cue", tmp_path, frames=5).log == ["42"]

    # With no streams it needs no desktop compiler. The runtime is not compiled twice.
    plain = tmp_path / "plain"
    greybox("new", plain)
    greybox("export", plain, "--out", tmp_path / "second")
    theirs.rename(tmp_path / "second" / "build")
    make(tmp_path / "second", "CC=false", "-o", "build/work/libgreybox.a")
    greybox("build", plain)
    assert ((tmp_path / "second" / "build" / "plain.exe").read_bytes() ==
            (plain / "build" / "plain.exe").read_bytes())
    assert not (tmp_path / "second" / "build" / "plain.bin").exists()


def test_it_never_writes_over_a_folder_in_use(project):
    assert "--out" in greybox("export", project.folder, status=2).stderr
    assert "in use" in greybox("export", project.folder, "--out", project.folder, status=1).stderr
    assert not (project.folder / "Makefile").exists()
