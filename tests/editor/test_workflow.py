"""From an empty yard to a lit scene in the emulator, with the mouse and the keys alone."""
import json
import subprocess

import numpy as np
import pytest
from PIL import Image

from support.console import SCRIPTS, buttons_in, pitch_of
from support.editor import environment
from support.harness import BUILD, actor, camera, greybox

AMBER = (255, 179, 0)


def share_of(pixels, color):
    return np.all(np.abs(pixels - color) < 12, axis=-1).mean()


def redness(pixels):
    """The share of it that only a red lamp could have lit."""
    return ((pixels[..., 0] > 90) & (pixels[..., 1] < 45) & (pixels[..., 2] < 55)).mean()


def counter(editor, name):
    return next((int(line.split()[-1]) for text in editor.texts("Counters")
                 for line in text.splitlines() if line.strip().startswith(name)), 0)


def test_build_light_and_play_a_scene(project, edit, yard):
    project.scene(yard[:2])
    with edit() as editor:
        assert share_of(editor.picture("Stale"), AMBER) > 0.5, "there is no bake yet"
        editor.add("box")
        editor.add("point")
        assert editor.texts("row") == ["Camera", "Floor", "Box", "Point Light"]
        editor.fill("components.Light.color", "#ff0000")
        editor.fill("components.Light.intensity", 7)
        assert editor.text("components.Light.intensity") == "2", "the end of its range"
        editor.until(lambda: redness(editor.picture("Scene view")) > 0.02)

        editor.click("Stale")
        editor.until(lambda: not editor.texts("Stale"))
        editor.click("row", "Box")
        start = float(editor.text("position.0"))
        handle = editor.middle("handle", "x")
        editor.drag(handle, handle + 1.5 * (handle - editor.middle("actor", "Box")), holding="ctrl")
        moved = float(editor.text("position.0"))
        assert moved > start + 1 and moved % 0.5 == 0
        assert share_of(editor.picture("Stale"), AMBER) > 0.5

        editor.press("ctrl+z")
        assert float(editor.text("position.0")) == start, "the whole drag is one step"
        editor.until(lambda: not editor.texts("Stale"))
        editor.press("ctrl+shift+z")
        editor.box("Stale")
        editor.press("ctrl+4")
        editor.expect("Bake state", "Lighting needs rebuilding")
        editor.click(text="Build Lighting")
        editor.expect("Bake state", "up to date")
        assert editor.text("Baked meshes") == "2 of 2 up to date"
        assert editor.saved_actors()["Box"]["position"][0] == moved
        baked = json.loads(greybox("bake", project.folder, "--json").stdout)["scenes"][0]
        assert baked["meshes_baked"] == 0, "saving kept the bake"
        assert editor.text("Baked triangles").startswith(f"{baked['triangles']},")

        editor.click("Play (F5)")
        editor.until(lambda: redness(editor.picture("Game picture")) > 0.02)
        assert editor.text("RAM").endswith("/ 2048 KiB")
        editor.click("Stop (F8)")

        editor.press("ctrl+3")
        editor.click("row", "Point Light")
        editor.fill("components.Light.color", "#0000ff")
        editor.box("Stale")
        assert redness(editor.picture("Scene view")) > 0.02, "the last bake stays"
        editor.press("F5")
        editor.until(lambda: (editor.picture("Game picture")[..., 2] > 120).mean() > 0.01)
        assert redness(editor.picture("Game picture")) == 0, "it plays what is not saved, too"
        editor.press("F8")
        editor.until(lambda: editor.texts("Scene view") and not editor.texts("Stale"))
        editor.until(lambda: redness(editor.picture("Scene view")) < 0.002)


def test_the_game_takes_keys_sounds_pauses_and_steps(project, edit):
    project.use_script(SCRIPTS / "ports.c")
    project.scene([camera(), actor("Ports", {"Ports": {}})])
    with edit(SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE="sound.raw") as editor:
        editor.press("ctrl+7", "F5")
        editor.expect("line", " p1 ")
        editor.press("z")
        editor.until(lambda: any(buttons_in(line) == {"cross"} for line in editor.texts("line")
                                 if " p1 " in line))
        editor.press("F6")

        def rests():
            before = counter(editor, "video frame")
            editor.catch_up()
            return before == counter(editor, "video frame") and before

        paused = editor.until(rests)
        editor.press("F7", "F7")
        editor.until(lambda: counter(editor, "video frame") >= paused + 2)
        assert editor.until(rests) in (paused + 2, paused + 3), "pausing itself ends a frame"
        editor.press("F6")
        editor.until(lambda: counter(editor, "video frame") > paused + 40)
        editor.press("Escape")
        editor.box("Scene view")
    left = np.fromfile(project.folder / "sound.raw", "<i2")[::2]
    assert pitch_of(left[left != 0][:8192]) == pytest.approx(44100 / 28, rel=0.02)


def test_a_screenshot_with_and_without_the_lighting_window(project, display, tmp_path, yard):
    project.scene(yard)
    for options, renderer in (([], "cairo"), (["--lighting"], "gl")):
        greybox("edit", project.folder, "--screenshot", tmp_path / "shot.png", *options,
                env={**environment(display, tmp_path), "GSK_RENDERER": renderer})
        pixels = np.asarray(Image.open(tmp_path / "shot.png").convert("RGB")).astype(int)
        assert share_of(pixels[:, 230:1000], (240, 120, 0)) > 0.001, "the cube"
        assert share_of(pixels[:200, 230:1000], AMBER) > 0.01
        assert (share_of(pixels[:, 1030:], AMBER) > 0) == bool(options)


def test_it_says_why_it_cannot_start(project, tmp_path):
    assert "there is no display" in greybox("edit", project.folder, status=1).stderr
    assert "there is no greybox.json" in greybox("edit", tmp_path, status=1).stderr
    greybox("edit", project.folder, "--lightning", status=2)


def test_only_the_editor_needs_gtk():
    for program, needs in (("greybox", False), ("greybox-editor", True)):
        assert ("libgtk" in subprocess.check_output(["ldd", BUILD / program], text=True)) == needs


def test_a_new_project_is_packaged_exported_and_remembered(display, tmp_path, edit):
    with edit(operand=None, cwd=tmp_path) as editor:
        editor.click("Folder")
        editor.press("ctrl+a")
        editor.type("~/my $game")
        editor.expect("row", "Cube")
        editor.xdotool("mousemove", 600, 400)
        editor.click(text="Build")
        editor.click(text="Save and Package Disc")
        editor.until(lambda: list((tmp_path / "my $game").glob("**/*.cue")))
        editor.until(lambda: "Packaging…" not in editor.texts())
        editor.click(text="Build")
        editor.click(text="Save and Export…")
        editor.expect(None, "my $game-source")
        editor.xdotool("mousemove", *editor.middle(text="Create"))
        editor.type("~/source")
        editor.until((tmp_path / "source" / "Makefile").exists)
    with edit() as editor:
        editor.press("ctrl+shift+o")
        editor.click(text="my $game")
        editor.expect("row", "Cube")
