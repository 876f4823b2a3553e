"""Simplifying, T-junctions, backs, tiling and sizes."""
import json

import numpy as np
import pytest

from support.harness import camera, greybox, mesh, play
from support.model_files import (QUARTERS, SQUARE, SQUARE_INDICES, SQUARE_UVS, WHITE, Gltf,
                                 enlarged, textured_square)
from support.wall import BACKGROUND, Wall


def cooked(path):
    return json.loads(greybox("inspect", path, "--json").stdout)["cooked"]


def ball(rings):
    """1 m across, with 4 x rings^2 triangles that share no vertices, as flat shading has it."""
    def point(ring, column):
        down, around = np.pi * ring / rings, np.pi * (column % (2 * rings)) / rings
        return np.array([np.sin(down) * np.sin(around), np.cos(down),
                         np.sin(down) * np.cos(around)]) / 2
    quads = [[point(r + 1, c), point(r + 1, c + 1), point(r, c + 1), point(r, c)]
             for r in range(rings) for c in range(2 * rings)]
    positions = np.array(quads)[:, SQUARE_INDICES].reshape(-1, 3)
    return positions, np.arange(len(positions))


def test_max_triangles_keeps_the_shape_and_the_texture(project):
    positions, indices = ball(24)
    uvs = positions[:, :2] * [1, -1] + 0.5
    contents = textured_square(enlarged(QUARTERS, 16), uvs, positions=positions, indices=indices)
    wall = Wall(project, side=100)
    wall.add("whole.glb", contents)
    wall.add("reduced.glb", contents, max_triangles=200)
    wall.show()
    assets = json.loads(greybox("inspect", project.folder, "--json").stdout)["assets"]
    triangles = {asset["name"]: asset.get("triangles") for asset in assets}
    assert triangles["assets/whole.glb"] > 2000
    assert 150 < triangles["assets/reduced.glb"] <= 200
    assert "assets/reduced.glb: simplified from 2304 to" in wall.run.stderr
    wall.check("reduced.glb", QUARTERS)
    covered = [(np.abs(wall.inside(name) - BACKGROUND).max(axis=2) > 8).sum()
               for name in ("whole.glb", "reduced.glb")]
    assert covered[1] == pytest.approx(covered[0], rel=0.08)


def test_view_simplifies_a_model_that_is_over_budget(tmp_path):
    (tmp_path / "ball.glb").write_bytes(Gltf(*ball(50)).binary())
    run = play("view", tmp_path / "ball.glb", tmp_path, frames=8)
    assert "simplified from 10000 to" in run.stderr
    assert run.json["totals"]["mesh"]["triangles_dropped"] == 0
    assert run.json["stats"]["mesh"]["triangles_drawn"] > 1000
    assert sorted(path.name for path in tmp_path.iterdir()) == ["ball.glb", "screenshot.png"]


def test_t_junctions_show_no_cracks(project):
    """One face on the left meets seven on the right, along an edge that is turned many ways."""
    heights = np.linspace(-1, 1, 8)
    quads = [[[-1, -1, 0], [0, -1, 0], [0, 1, 0], [-1, 1, 0]]]
    quads += [[[0, low, 0], [1, low, 0], [1, high, 0], [0, high, 0]]
              for low, high in zip(heights, heights[1:])]
    positions = np.array(quads)[:, SQUARE_INDICES].reshape(-1, 3)
    project.write("assets/seam.glb", Gltf(positions, np.arange(len(positions))).binary())
    places = [(x, y) for x in (-1, 0, 1) for y in (-0.5, 0.5)]
    project.scene([camera((0, 0, 7.2), (0, 180, 0), fov=53.13)] + [
        mesh(f"Seam{i}", "assets/seam.glb", position=[3 * x, 3.6 * y, 0],
             rotation=[0, 0, 11 + 27 * i]) for i, (x, y) in enumerate(places)])
    pixels = project.run().pixels
    for x, y in places:
        column, row = round(160 + 100 * x), round(120 - 120 * y)
        assert pixels[row - 22:row + 22, column - 22:column + 22].min() > 240


def test_only_faces_that_can_be_seen_from_behind_get_backs(tmp_path):
    positions, indices = ball(4)
    counts = {}
    for name, size, kept, both in (("one", 1, 1, False), ("solid", 1, 1, True),
                                   ("open", 1, 0.5, True), ("room", 4, 1, True)):
        path = tmp_path / f"{name}.glb"
        path.write_bytes(Gltf(positions * size, indices[:int(len(indices) * kept)],
                              material={"doubleSided": both}).binary())
        counts[name] = cooked(path)["triangles"]
    assert counts["solid"] == counts["open"] == counts["one"] == counts["room"] / 2


def test_backs_that_are_shut_in_are_left_out(tmp_path):
    positions, _ = ball(4)
    bowl = positions[:len(positions) // 2]
    counts = {}
    for name, offset in (("buried", 0), ("beside", 2)):
        for both in (False, True):
            corners = np.concatenate([positions * 0.9, bowl * 0.5 + [offset, 0, 0]])
            path = tmp_path / f"{name}-{both}.glb"
            path.write_bytes(Gltf(corners, list(range(len(corners))),
                                  material={"doubleSided": both}).binary())
            counts[name, both] = cooked(path)["triangles"]
    assert counts["buried", True] == counts["buried", False] == counts["beside", False]
    assert counts["beside", True] == counts["beside", False] * 4 / 3


@pytest.mark.parametrize("size, repeats, kept, most_triangles", [
    (32, 6, 32, 8), (128, 8, 128, 128), (256, 8, 256, 128), (256, 100, 32, 1000)])
def test_tiling_weighs_faces_against_detail(tmp_path, size, repeats, kept, most_triangles):
    path = tmp_path / "floor.glb"
    path.write_bytes(textured_square(enlarged(QUARTERS, size // 2), SQUARE_UVS * repeats))
    floor = cooked(path)
    assert floor["textures"][0]["width"] == kept
    assert floor["triangles"] <= most_triangles


def test_models_from_a_centimetre_to_200_metres(project):
    wall = Wall(project, side=72)
    sizes = (0.01, 0.1, 1, 7.9, 33, 200)
    for metres in sizes:
        textured = textured_square(enlarged(QUARTERS, 16), positions=SQUARE * metres)
        wall.add(f"{metres}.glb", textured, metres=metres)
        wall.add(f"{metres}-plain.glb", Gltf(SQUARE * metres).binary(), metres=metres)
    wall.show()
    for metres in sizes:
        wall.check(f"{metres}.glb", enlarged(QUARTERS, 4))
        left, top = wall.corners[f"{metres}-plain.glb"]
        around = wall.run.pixels[top - 2:top + 74, left - 2:left + 74]
        assert wall.inside(f"{metres}-plain.glb").min() >= min(WHITE)
        assert (around.min(axis=2) >= min(WHITE)).sum() == pytest.approx(72 * 72, rel=0.03)


@pytest.mark.parametrize("metres, offset", [(0.01, 0), (200, 0), (1, 3000)])
def test_view_frames_any_size(tmp_path, metres, offset):
    positions, indices = ball(6)
    (tmp_path / "ball.glb").write_bytes(Gltf(positions * metres + offset, indices).binary())
    pixels = play("view", tmp_path / "ball.glb", tmp_path, frames=6).pixels
    rows, columns = np.nonzero((pixels != pixels[0, 0]).any(axis=2))
    assert 190 < np.ptp(rows) < 238 and 190 < np.ptp(columns) < 238
    assert (rows.mean(), columns.mean()) == pytest.approx((120, 160), abs=4)
    assert len(rows) > 0.72 * np.ptp(rows) * np.ptp(columns)
