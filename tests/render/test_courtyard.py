"""A walk through a real level, beside an exact renderer."""
import json
import struct

import numpy as np
import pytest
from PIL import Image

from reference import cast
from support.harness import mesh, shared
from support.tour import HOLE, tour

TEXTURE_SIZE = 64
NEAR_FLOOR_METRES = 6


class Glb:
    """Just enough of glTF for a level with no parents and no interleaving."""

    def __init__(self, path):
        data = path.read_bytes()
        size, = struct.unpack_from("<I", data, 12)
        self.json, self.buffer = json.loads(data[20:20 + size]), data[28 + size:]

    def array(self, index):
        accessor = self.json["accessors"][index]
        width = {"SCALAR": 1, "VEC2": 2, "VEC3": 3}[accessor["type"]]
        kind = {5123: "<u2", 5125: "<u4", 5126: "<f4"}[accessor["componentType"]]
        start = self.json["bufferViews"][accessor["bufferView"]]["byteOffset"]
        return np.frombuffer(self.buffer, kind, accessor["count"] * width, start).reshape(-1, width)

    def objects(self):
        """Each mesh node's name, triangles in the world, and UVs."""
        for node in self.json["nodes"]:
            if "mesh" not in node:
                continue
            part, = self.json["meshes"][node["mesh"]]["primitives"]
            scale, (*axis, w) = np.array(node.get("scale", [1.0] * 3)), node.get("rotation",
                                                                                 [0, 0, 0, 1])
            corners = self.array(part["indices"]).reshape(-1, 3)[:, ::int(np.sign(scale.prod()))]
            points = self.array(part["attributes"]["POSITION"]) * scale
            points += 2 * np.cross(axis, np.cross(axis, points) + w * points)
            yield (node["name"], (points + node.get("translation", 0))[corners],
                   self.array(part["attributes"]["TEXCOORD_0"])[corners])


@pytest.fixture(scope="module")
def level():
    return list(Glb(shared("levels/courtyard.glb")).objects())


def walk(level, count, seed):
    """Strides between seeded places among the props, looking about, and keeping out of them."""
    rng = np.random.default_rng(seed)
    boxes = [(t.min((0, 1)) - 0.4, t.max((0, 1)) + 0.4) for name, t, _ in level if name != "Floor"]
    poses, position, goal = [], np.array([0, 1.6, 6.0]), np.array([0, 1.6, 6.0])
    while len(poses) < count:
        if np.linalg.norm(goal - position) < 1:
            goal = rng.uniform((-8, 0.9, -9), (8, 2.2, 4))
        ahead = (goal - position) / np.linalg.norm(goal - position)
        position = position + 0.9 * ahead
        turn = np.degrees(np.arctan2(ahead[0], ahead[2])) + rng.uniform(-50, 50)
        if not any((position > low).all() and (position < high).all() for low, high in boxes):
            poses.append((position, (rng.uniform(-5, 35), turn, 0)))
    return poses


def test_faces_are_sorted_as_a_z_buffer_would(project, level, long):
    """Each flat face has a colour of its own, down to the smallest on the statues."""
    triangles = np.concatenate([t for _, t, _ in level])
    normals = np.cross(triangles[:, 1] - triangles[:, 0], triangles[:, 2] - triangles[:, 0])
    normals /= np.linalg.norm(normals, axis=1, keepdims=True)
    owners = np.concatenate([np.full(len(t), i) for i, (_, t, _) in enumerate(level)])
    planes = np.column_stack([owners, np.round(normals * 50),
                              np.round((normals * triangles[:, 0]).sum(1) * 50)])
    numbers = np.unique(planes, axis=0, return_inverse=True)[1]
    colors = np.column_stack([numbers % 30, numbers // 30 % 30, numbers // 900]) * 8 + 8

    lines = ["v %.6f %.6f %.6f" % tuple(corner) + " %.5f %.5f %.5f" % tuple(color / 255)
             for face, color in zip(triangles, colors) for corner in face]
    lines += ["vn 0 1 0"] + [f"f {i + 1}//1 {i + 2}//1 {i + 3}//1"
                             for i in range(0, 3 * len(triangles), 3)]
    project.write("assets/level.obj", "\n".join(lines))
    shots = tour(project, [mesh("Level", "assets/level.obj")], walk(level, 300 if long else 40, 1))

    wrong = []
    for camera, picture in shots:
        face = cast(camera, triangles).face
        expected = np.where(face[..., None] < 0, HOLE, colors[face])
        wrong.append((picture != expected).any(-1).mean())
    print(f"wrong face: mean {np.mean(wrong):.2%}, worst frame {max(wrong):.2%}")
    assert np.mean(wrong) <= 0.02


def test_the_near_floor_is_nearly_perspective_correct(project, level, long):
    """Each texel's colour gives its place in the texture."""
    _, triangles, uvs = next(each for each in level if each[0] == "Floor")
    u, v = np.meshgrid(np.arange(TEXTURE_SIZE), np.arange(TEXTURE_SIZE))
    # Dithering moves a channel by one step of eight at most, so each counts in twos.
    code = np.stack([u % 16, v % 16, u // 16 + v // 16 * 4], -1) * 16 + 8
    project.write("assets/floor.mtl", "newmtl floor\nmap_Kd floor.png\n")
    Image.fromarray(code.astype(np.uint8)).save(project.folder / "assets/floor.png")
    project.write("assets/floor.obj", "\n".join([
        "mtllib floor.mtl", "usemtl floor",
        *("v %f %f %f" % tuple(corner) for corner in triangles.reshape(-1, 3)),
        *(f"vt {s} {1 - t}" for s, t in uvs.reshape(-1, 2)), "f 1/1 2/2 3/3", "f 4/4 5/5 6/6"]))
    project.settings(assets={"assets/*": {"bits": 15}})
    shots = tour(project, [mesh("Floor", "assets/floor.obj")], walk(level, 300 if long else 30, 2))

    to_world = np.linalg.lstsq(np.column_stack([uvs.reshape(-1, 2) * TEXTURE_SIZE, np.ones(6)]),
                               triangles.reshape(-1, 3), rcond=None)[0]
    worst = []
    for camera, picture in shots:
        hits = cast(camera, triangles)
        near = (hits.face >= 0) & (hits.depth < NEAR_FLOOR_METRES)
        right = hits.interpolate(uvs * TEXTURE_SIZE)[near]
        r, g, b = (picture[near].astype(int) // 16).T
        offset = (np.column_stack([r + b % 4 * 16, g + b // 4 * 16]) - right + 32) % 64 - 32
        # From the pixel to the nearest point of the texel that it shows.
        shown = right + np.clip(0, offset, offset + 1)
        belongs = camera.to_pixels(np.column_stack([shown, np.ones(len(shown))]) @ to_world)
        pixels = np.argwhere(near)[:, ::-1] + 0.5
        worst.append(np.linalg.norm(belongs - pixels, axis=1).max(initial=0))
    print(f"worst texel: {max(worst):.2f} pixels")
    assert 0 < max(worst) <= 4
