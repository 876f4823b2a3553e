"""Blob shadows."""
import math

import numpy as np
import pytest

from support.director import direct
from support.harness import actor
from support.studio import Studio, from_above, ground, thing

FLOOR = {**ground("unlit", color=(200, 200, 200)), "static": True}


def blob(name, position, **properties):
    return actor(name, {"BlobShadow": {"radius": 1, **properties}}, position=position)


def darkness(studio, *point):
    return 200 - studio.at(*point)[0]


def test_it_is_a_soft_octagon_that_subtracts_and_fades_with_height(project):
    studio = from_above(project)
    run = studio.shoot([FLOOR, blob("Standing", (-3, 0, 0)), blob("Jumping", (0, 2, 0)),
                        blob("Flying", (3, 4.1, 0)), blob("Off", (0, 0, 3), enabled=False),
                        blob("Strong", (-3, 1, 3), strength=1, max_distance=2, radius=0.5)])
    for turn in np.radians(np.arange(0, 360, 45)):
        for share in (0, 0.5, 1.1):
            point = (-3 + share * math.cos(turn), 0, share * math.sin(turn))
            assert darkness(studio, *point) == pytest.approx(max(0, 128 * (1 - share)), abs=14)
    for point, expected in (((0, 0, 0), 64), ((3, 0, 0), 0), ((0, 0, 3), 0), ((-3, 0, 3), 122),
                            ((-2.4, 0, 3), 0)):
        assert darkness(studio, *point) == pytest.approx(expected, abs=12)
    assert run.json["stats"]["light"]["blob_triangles"] == 3 * 8


def test_it_lies_on_the_highest_floor_below_and_stops_at_its_edge(project):
    studio = Studio(project, (0, 5, -5), (40, 0, 0))
    table = thing("Table", lighting="baked", position=[-1, 1.45, 0], scale=[2, 0.1, 4])
    studio.shoot([FLOOR, table, blob("On top", (-0.3, 1.5, 0)), blob("Beneath", (-1, 0, -2))],
                 ambient=(200,) * 3)
    assert darkness(studio, -0.3, 1.5, 0) > 110 and darkness(studio, -0.8, 1.5, 0) > 50
    assert darkness(studio, -0.12, 1.5, 0) > 90
    assert darkness(studio, 0.1, 1.5, 0) == 0
    assert darkness(studio, -1, 0, -2) > 110


def test_it_lies_in_the_plane_of_a_slope(project):
    studio = Studio(project, (0, 4, -5), (38, 0, 0))
    slope = {**ground(), "rotation": [0, 0, 30]}
    studio.shoot([slope, blob("Climber", (0, 0.05, 0), strength=0.7)], ambient=(200,) * 3)
    rise = math.tan(math.radians(30))
    for x in (-1.1, -0.75, -0.4, 0, 0.4, 0.75, 1.1):
        assert darkness(studio, x, x * rise, 0) == pytest.approx(
            max(0, 176 * (1 - abs(x))), abs=14)
    assert darkness(studio, 0, 0, -0.5) == pytest.approx(88, abs=14)


def test_it_is_drawn_over_a_finely_cut_floor_and_under_its_caster(project):
    studio = Studio(project, (0, 2.5, -4), (30, 0, 0))
    floor = thing("Floor", lighting="baked", mesh={"subdivisions": 11}, position=[0, -0.1, 0],
                  scale=[4, 0.2, 4])
    crate = thing("Crate", lighting="unlit", mesh={"color": (200, 0, 0)}, position=[0, 0.4, 0],
                  scale=[0.8] * 3, more={"BlobShadow": {"radius": 1.2, "max_distance": 100}})
    studio.shoot([floor, crate], ambient=(200,) * 3)
    for x, z in ((0, -0.6), (0.6, 0), (-0.6, 0)):
        assert darkness(studio, x, 0, z) == pytest.approx(64, abs=14)
    for point in ((0, 0.1, -0.4), (0.3, 0.1, -0.4), (0, 0.7, -0.4), (0, 0.8, 0)):
        assert tuple(studio.at(*point)) == (200, 0, 0)


def test_32_are_drawn_and_those_out_of_view_do_not_count(project):
    studio = from_above(project)
    blobs = [blob(f"{i}", (i % 6 - 2.5, 0, i // 6 - 2.5), radius=0.4) for i in range(35)]
    run = studio.shoot([{**FLOOR, "scale": [40, 1, 40]}, blob("Aside", (15, 0, 0)), *blobs])
    assert run.json["stats"]["light"].items() >= {"blob_triangles": 256, "blobs_dropped": 3}.items()
    assert [darkness(studio, *each["position"]) > 80 for each in blobs] == [True] * 32 + [False] * 3


def test_it_leaves_the_blend_mode_as_it_found_it(project):
    """A blended rectangle that sets no mode of its own is drawn after it."""
    studio = from_above(project)
    direct(project, draw="GBX_DRAW(GBX_SLOT_FRONT, gbx_gpu_command(GBX_GPU_RECTANGLE | "
                         "GBX_GPU_BLENDED, GBX_RGB(40, 40, 40)), gbx_gpu_point(100, 50), "
                         "gbx_gpu_point(20, 20));")
    run = studio.shoot([FLOOR, blob("Blob", (0, 0, 0))], script="Director")
    assert darkness(studio, 0, 0, 0) > 110
    assert tuple(run.pixels[60, 110]) == (120, 120, 120)
