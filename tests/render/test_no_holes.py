"""From inside a closed room, the background never shows."""
import numpy as np
import pytest
from PIL import Image

from reference import rotation_matrix
from support.harness import actor, mesh
from support.tour import holes, tour


def write_room(project, rng, cells, texture=None):
    """A box from -1 to 1 with bumpy, textured walls that face inwards."""
    bumps = {}

    def vertex(point):
        key = tuple(np.round(point * cells).astype(int))
        place = bumps.setdefault(key, point * (1 + (cells > 1) * rng.uniform(0, 0.06)))
        return "v %.6f %.6f %.6f" % tuple(place) + " 1 %.3f 0.2" % (0.7 + point[1] / 4)

    lines = ["mtllib room.mtl", "usemtl wall", "vt 0 0", "vt 1 0", "vt 1 1", "vt 0 1"]
    for axis, sign, i, j in np.ndindex(3, 2, cells, cells):
        for di, dj in ((0, 0), (1, 0), (1, 1), (0, 1))[::1 - 2 * sign]:
            point = [2 * sign - 1, 2 * (i + di) / cells - 1, 2 * (j + dj) / cells - 1]
            lines.append(vertex(np.roll(point, axis)))
        lines.append("f -4/1 -3/2 -2/3 -1/4")
    project.write("assets/room.obj", "\n".join(lines))
    project.write("assets/room.mtl", "newmtl wall\nmap_Kd wall.png\n")
    if texture is None:
        texture = rng.integers(60, 200, (32, 32, 3), np.uint8)
    Image.fromarray(texture).save(project.folder / "assets/wall.png")


def poses_within(rng, count, center, half_size, turn=(0, 0, 0), clearance=0.25):
    """Half of them are about as near to a wall, an edge or a corner as the near plane allows."""
    poses = []
    for index in range(count):
        place = rng.uniform(-1, 1, 3)
        if index % 2:
            place = np.where(rng.random(3) < 0.6, np.sign(place), place)
        position = center + rotation_matrix(turn) @ (place * (np.abs(half_size) - clearance))
        poses.append((position, rng.uniform(-1, 1, 3) * (90, 180, 180 * (index % 3 == 0))))
    return poses


def props(rng, half_size):
    return [mesh(f"Prop {i}", f"builtin:{('cube', 'sphere')[i % 2]}", "realtime", (90, 200, 90),
                 position=list(rng.uniform(-0.7, 0.7, 3) * half_size),
                 rotation=list(rng.uniform(0, 360, 3)), scale=list(rng.uniform(0.3, 2.5, 3)))
            for i in range(5)]


def assert_no_holes(shots):
    assert {index: holes(picture) for index, (_, picture) in enumerate(shots)
            if holes(picture)} == {}


@pytest.mark.parametrize("center", [(0, 0, 0), (2000, 300, -2000)], ids=["origin", "2km"])
@pytest.mark.parametrize("cells, scale", [(8, (7, 2.5, 11)), (1, (-9, 3, 6))],
                         ids=["chunks", "mirrored-box"])
def test_a_scaled_room_with_props(project, long, center, cells, scale):
    rng = np.random.default_rng(cells + center[0])
    turn = (5, 33, -4)
    write_room(project, rng, cells)
    level = actor("Level", position=center, rotation=turn, children=[
        mesh("Room", "assets/room.obj", scale=scale), *props(rng, np.abs(scale))])
    poses = poses_within(rng, 1000 if long else 100, np.array(center), np.array(scale), turn)
    assert_no_holes(tour(project, [level], poses))


@pytest.mark.parametrize("center", [(0, 0, 0), (-2000, 0, 2000)], ids=["origin", "2km"])
def test_a_room_of_scaled_cubes(project, long, center):
    rng = np.random.default_rng(3 + center[2])
    half_size = np.array([6, 2, 9.0])
    walls = []
    for axis, sign in np.ndindex(3, 2):
        across = np.eye(3)[axis]
        walls.append(mesh(f"Wall {axis} {sign}", "builtin:cube", color=(60 + 60 * axis, 90, 0),
                          position=list(center + across * (half_size + 0.25) * (2 * sign - 1)),
                          scale=list(np.where(across, 0.5, 2 * half_size + 1))))
    # Dots before the walls keep one picture from equalling the next.
    dots = np.zeros((256, 256, 4), np.uint8)
    dots[::2, ::2] = 255
    write_room(project, rng, 1, dots)
    walls.append(mesh("Dots", "assets/room.obj", position=center, scale=list(half_size - 0.02)))
    poses = poses_within(rng, 500 if long else 50, np.array(center), half_size, clearance=0.4)
    assert_no_holes(tour(project, walls, poses))


@pytest.mark.parametrize("half_size, lens", [
    (0.5, {"near": 0.01, "far": 4}),
    (100, {"near": 0.5, "far": 500}),
    (6, {"near": 0.1, "far": 2000}),
    (6, {"fov": 20}),
    (6, {"fov": 110, "near": 0.05}),
], ids=["small", "vast", "far", "narrow", "wide"])
def test_other_sizes_and_lenses(project, long, half_size, lens):
    rng = np.random.default_rng(5)
    write_room(project, rng, 5)
    room = mesh("Room", "assets/room.obj", scale=[half_size] * 3)
    poses = poses_within(rng, 400 if long else 40, np.zeros(3), np.full(3, half_size),
                         clearance=4 * lens.get("near", 0.1))
    assert_no_holes(tour(project, [room], poses, **lens))
