"""A game's frames depend neither on the state that it finds, nor on where interrupts land."""
import wave

import numpy as np
import pytest
from PIL import Image

from support.console import SCRIPTS, gif_frames
from support.harness import BUILD, actor, camera, mesh, play

QUAD = """mtllib quad.mtl
v -1 -1 0\nv 1 -1 0\nv 1 1 0\nv -1 1 0\nvt 0 0\nvt 1 0\nvt 1 1\nvt 0 1
usemtl noise\nf 1/1 4/4 3/3 2/2\n"""


def busy_scene(project, *extra):
    """Lit, textured, clipped and moving."""
    project.use_script(SCRIPTS / "slider.c")
    project.write("assets/quad.obj", QUAD)
    project.write("assets/quad.mtl", "newmtl noise\nKd 1 1 1\nmap_Kd noise.png\n")
    noise = np.random.default_rng(1).integers(0, 4, (32, 32, 3), dtype=np.uint8) * 80
    Image.fromarray(noise).save(project.folder / "assets" / "noise.png")
    eye = camera((0, 1, -3))
    eye["components"]["Slider"] = {"step": 0.03}
    project.scene([eye, actor("Sun", {"Light": {"type": "directional"}}, rotation=[50, 30, 0]),
                   mesh("Ground", "builtin:ground", "realtime", scale=[20, 1, 20]),
                   mesh("Ball", "builtin:sphere", "realtime", position=[1, 1, 0]),
                   mesh("Sign", "assets/quad.obj", position=[-1, 1, 1]), *extra],
                  background=[20, 24, 40])


def watch(project, extension, *options):
    gif = project.folder / "run.gif"
    run = play("run", project.output(extension), project.folder, "--gif", gif, *options, frames=8)
    frames = np.array([*gif_frames(gif), run.pixels])
    assert len(np.unique(run.pixels.reshape(-1, 3)[::7], axis=0)) > 20
    assert (frames[-2] != frames[-3]).any()
    return run, frames


@pytest.mark.parametrize("width, height, extension", [(320, 240, "cue"), (640, 480, "exe")])
def test_junk_left_by_another_program_changes_nothing(project, width, height, extension):
    project.settings(display={"width": width, "height": height})
    busy_scene(project)
    project.build()
    clean, clean_frames = watch(project, extension)
    dirty, dirty_frames = watch(project, extension, "--bios", BUILD / "console" / "junk.rom",
                                "--dump", project.folder, "--wav", project.folder / "run.wav")

    for name in ("ram.bin", "vram.bin"):
        assert np.fromfile(project.folder / name, "<u4").astype(bool).mean() > 0.3, "no junk"
    assert np.array_equal(dirty.pixels, clean.pixels)
    assert np.array_equal(dirty_frames, clean_frames)
    assert dirty.json["state_hash"] == clean.json["state_hash"]
    with wave.open(str(project.folder / "run.wav")) as sound:
        assert set(sound.readframes(sound.getnframes())) == {0}


def test_a_storm_of_interrupts_changes_nothing(project):
    project.use_script(SCRIPTS / "pester.c")
    runs = []
    for period in (0, 1499, 2003):
        busy_scene(project, actor("Pester", {"Pester": {"period": period}}))
        project.build()
        runs.append(watch(project, "exe"))
    for run, frames in runs[1:]:
        assert int(run.log[-1]) > 1500
        assert np.array_equal(frames, runs[0][1])
