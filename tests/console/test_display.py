"""A moving square is where a formula puts it, in every display mode."""
import itertools

import numpy as np
import pytest

from support.console import NTSC_FRAME_CYCLES, SCRIPTS, gif_frames, vram_colors
from support.harness import actor, camera, mesh

STEP = 1 / 16  # metres a tick
START = -1.5   # metres right of the middle
DISTANCE = 3   # to the cube's front; at 90 degrees the view is then 8 by 6 metres
RED, BLUE = (248, 0, 0), (0, 0, 128)


def set_up(project, width, height, video="ntsc", extra=(), **slider):
    project.settings(display={"width": width, "height": height, "video": video})
    project.use_script(SCRIPTS / "slider.c")
    square = mesh("Square", "builtin:cube", color=RED, position=[-START, 0, 0], scale=[1, 1, 0.01])
    square["components"]["Slider"] = {"step": STEP, **slider}
    project.scene([camera((0, 0, -DISTANCE), fov=90), square, *extra], background=BLUE)


def square_in(pixels):
    """Its left, right, top and bottom, once it is seen to be one clean rectangle on blue."""
    red = (abs(pixels - RED) <= 16).all(axis=2)
    assert (red | (abs(pixels - BLUE) <= 8).all(axis=2)).all()
    rows, columns = np.nonzero(red)
    left, right, top, bottom = columns.min(), columns.max() + 1, rows.min(), rows.max() + 1
    assert red[top + 1:bottom - 1, left + 1:right - 1].all()
    return left, right, top, bottom


@pytest.mark.parametrize("width, height, video", itertools.product(
    (256, 320, 368, 512, 640), (240, 480), ("ntsc", "pal")))
def test_every_mode(project, width, height, video):
    set_up(project, width, height, video)
    # A fifth of a second on either standard.
    run = project.run("--dump", project.folder, frames=10 if video == "pal" else 12)
    assert run.json["ticks"] == 12
    assert run.json["fps"] == (49.8 if video == "pal" else 59.8)
    assert run.json["totals"]["frame"]["fields_overrun"] == 0

    assert run.pixels.shape == (height, width, 3)
    # PAL is interpolated, and so drawn one tick late.
    x = START + (11 if video == "pal" else 12) * STEP
    assert square_in(run.pixels) == pytest.approx(
        [width * (4 + x - 0.5) / 8, width * (4 + x + 0.5) / 8, height * 2.5 / 6, height * 3.5 / 6],
        abs=1.5)

    vram = vram_colors((project.folder / "vram.bin").read_bytes())
    corners = [(0, 0), (0, 240)] if height == 240 else [(0, 0), (width, 0)]
    assert any(np.array_equal(vram[top:top + height, left:left + width], run.pixels >> 3)
               for left, top in corners)


@pytest.mark.parametrize("width, vblanks", [(640, 1), (640, 2), (512, 2), (320, 2)])
def test_both_fields_keep_moving(project, width, vblanks):
    set_up(project, width, 480, every=2, stall=(vblanks - 1) * NTSC_FRAME_CYCLES * 6 // 5)
    run = project.run("--gif", project.folder / "run.gif", frames=24)
    assert run.json["worst_frame_vblanks"] == vblanks
    assert run.json["totals"]["frame"]["fields_overrun"] == 0

    # The GIF is 640 wide, and has every second video frame, woven with the field before it.
    ticks = np.array([[(square_in(picture[field::2])[0] / 80 - 3.5 - START) / STEP
                       for field in (0, 1)]
                      for picture in gif_frames(project.folder / "run.gif")[3:]])
    assert len(ticks) >= 7
    assert np.diff(ticks, axis=0) == pytest.approx(2, abs=0.5)
    assert abs(ticks[:, 0] - ticks[:, 1]).max() < vblanks + 0.5


def walls(count):
    """Each fills the screen with the background's colour, from behind the square."""
    return [mesh(f"Wall{i}", "builtin:cube", color=BLUE, position=[0, 0, 5 + i / 8],
                 scale=[32, 24, 0.1]) for i in range(count)]


def test_an_overloaded_gpu_is_counted(project):
    set_up(project, 640, 480, extra=walls(20))
    run = project.run(frames=12)
    assert run.json["stats"]["frame"]["gpu_cycles"] > NTSC_FRAME_CYCLES
    assert run.json["totals"]["frame"]["fields_overrun"] >= 3
    assert run.json["worst_frame_vblanks"] >= 2
    assert run.json["ticks"] == 12


def test_an_overloaded_cpu_is_counted(project):
    set_up(project, 320, 240, every=1000, stall=NTSC_FRAME_CYCLES * 25 // 2)
    run = project.run(frames=20)
    dropped = run.json["totals"]["frame"]["ticks_dropped"]
    assert run.json["worst_frame_vblanks"] == 13
    assert run.json["peaks"]["frame"]["ticks"] == 8
    assert (dropped, run.json["ticks"]) == (12 - 8, 20 - dropped), "12 fell due meanwhile"
    assert run.json["fps"] < 30


def test_triangles_over_the_budget_are_counted(project):
    project.settings(triangle_budget=100)
    project.scene([camera(), *(mesh(f"Ball{i}", "builtin:sphere") for i in range(8))])
    stats = project.run().json["stats"]["mesh"]
    assert 0 < stats["triangles_drawn"] <= 100
    assert stats["triangles_dropped"] > 0


def test_the_cpu_builds_a_frame_while_the_gpu_draws_the_last(project):
    set_up(project, 320, 240, extra=walls(4))
    wall_cycles = project.run().json["stats"]["frame"]["gpu_cycles"] / 4
    set_up(project, 320, 240, extra=walls(int(0.8 * NTSC_FRAME_CYCLES / wall_cycles)),
           stall=NTSC_FRAME_CYCLES // 2)
    run = project.run(frames=20)
    frame = run.json["stats"]["frame"]
    assert frame["cpu_cycles"] + frame["gpu_cycles"] > 1.1 * NTSC_FRAME_CYCLES
    assert run.json["fps"] > 55


def test_a_scene_with_no_camera_shows_its_background(project):
    project.scene([actor("Nothing")], background=BLUE)
    assert (project.run().pixels == BLUE).all()
