"""Faces that lie close over others are drawn over them from every side."""
import numpy as np
import pytest

from reference import cast, euler_of, look_at
from support.harness import actor, mesh
from support.level_files import level, node
from support.model_files import Gltf
from support.tour import HOLE, tour

RED, GREY = (248, 0, 0), (96, 96, 96)


def box(low, high):
    """Its triangles, facing outwards."""
    triangles = []
    for axis, side in np.ndindex(3, 2):
        square = np.roll([[side, 0, 0], [side, 1, 0], [side, 1, 1], [side, 0, 1]], axis, 1)
        corners = np.add(low, square[::2 * side - 1] * np.subtract(high, low))
        triangles += [corners[[0, 1, 2]], corners[[0, 2, 3]]]
    return triangles


def write_model(project, name, triangles, colors):
    lines = ["v %f %f %f" % tuple(corner) + " %f %f %f" % tuple(np.divide(color, 255))
             for face, color in zip(triangles, colors) for corner in face]
    lines += [f"f {i + 1} {i + 2} {i + 3}" for i in range(0, 3 * len(triangles), 3)]
    project.write(f"assets/{name}.obj", "\n".join(lines))
    return mesh(name, f"assets/{name}.obj")


def hidden_share(project, actors, triangles, colors, places):
    """The most, over views of the origin, of the red that should show and does not."""
    poses = [(place, euler_of(look_at(-np.array(place, float)))) for place in places]
    shares = []
    for camera, picture in tour(project, actors, poses):
        face = cast(camera, np.array(triangles)).face
        red = (np.where(face[..., None] < 0, HOLE, np.array(colors)[face]) == RED).all(-1)
        inner = np.all([np.roll(red, (y, x), (0, 1)) for y in (-1, 0, 1) for x in (-1, 0, 1)], 0)
        shares.append((picture[inner] != RED).any(-1).mean())
    return max(shares)


def flattened_node(project, triangles, colors):
    """Modelled a hundred times as thick, and scaled down in the level."""
    corners = np.reshape(triangles, (-1, 3)) * [1, 1, 100]
    linear = np.repeat(np.divide(colors, 255) ** 2.2, 3, axis=0)
    model = Gltf(corners, np.arange(len(corners)), colors=linear)
    wall = node("Wall", mesh=0, scale=[1, 1, 0.01], extras={"Mesh.lighting": "unlit"})
    project.write("assets/level.glb", level(wall, gltf=model).binary())
    return actor("Level", source="assets/level.glb")


@pytest.mark.parametrize("as_node", [False, True])
def test_a_sign_on_a_thin_wall(project, as_node):
    wall = [t for x in range(-3, 3) for t in box((x, -2, -0.1), (x + 1, 2, 0))]
    sign = box((-1.5, -0.5, 0.01), (1.5, 0.5, 0.03))
    colors = [GREY] * len(wall) + [RED] * len(sign)
    actors = [flattened_node(project, wall + sign, colors) if as_node
              else write_model(project, "wall", wall + sign, colors)]
    places = [(x, y, 5) for x in (-7, -3, 0, 3, 7) for y in (-2, 3)]
    assert hidden_share(project, actors, wall + sign, colors, places) < 0.01


def test_a_low_prop_on_another_actors_floor(project):
    prop = box((-0.8, 0, -0.8), (0.8, 0.1, 0.8))
    floor = box((-5, -1, -5), (5, 0, 5))[6:8]
    actors = [write_model(project, "prop", prop, [RED] * len(prop)),
              mesh("Floor", "builtin:ground", color=GREY, scale=[10, 1, 10])]
    places = [(5 * np.sin(turn), 2, 5 * np.cos(turn)) for turn in np.arange(10) * 0.6]
    assert hidden_share(project, actors, prop + floor, [RED] * len(prop) + [GREY] * 2,
                        places) < 0.01
