"""The three renderer workloads, as ordinary projects. Every mesh and texture is computed here.

W1  12 tori of 12 x 7 quads, textured, with vertex colours
W2  the same, lit by one directional light
W3  a terrain of 56 x 56 quads with the camera standing in it
"""
import json
import math
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any, Sequence

import numpy as np
from PIL import Image

from reference import Camera, Vector, euler_of, look_at, rotation_matrix, unit

TEXTURE_SIZE = 64
BACKGROUND = (40, 56, 88)
TOWARDS_LIGHT = unit(np.array([-0.5, 0.7, 0.5]))
LIGHT, AMBIENT = 0.75, 0.25

Corner = tuple[int, tuple[int, int]]  # a vertex, and a texel from the top left


@dataclass
class Mesh:
    positions: list[list[float]] = field(default_factory=list)
    normals: list[list[float]] = field(default_factory=list)
    colors: list[list[float]] = field(default_factory=list)
    quads: list[list[Corner]] = field(default_factory=list)


@dataclass
class Workload:
    mesh: Mesh
    texture: Image.Image
    lit: bool
    camera: Camera
    instances: list[tuple[Vector, Vector]]  # a position and a rotation matrix

    @property
    def triangles(self) -> int:
        return 2 * len(self.mesh.quads) * len(self.instances)


def torus(around: int = 12, across: int = 7, major: float = 0.7, minor: float = 0.3) -> Mesh:
    mesh = Mesh()
    last = TEXTURE_SIZE - 1
    for i in range(around):
        for j in range(across):
            a, b = 2 * math.pi * i / around, 2 * math.pi * j / across
            radius = major + minor * math.cos(b)
            shade = 0.8 + 0.2 * math.cos(b)
            mesh.positions.append([radius * math.cos(a), radius * math.sin(a), minor * math.sin(b)])
            mesh.normals.append([math.cos(b) * math.cos(a), math.cos(b) * math.sin(a), math.sin(b)])
            mesh.colors.append([shade * (0.7 + 0.3 * math.cos(a + k * 2 * math.pi / 3))
                                for k in range(3)])
            mesh.quads.append([
                (p % around * across + q % across, (p * last // around, q * last // across))
                for p, q in ((i, j), (i + 1, j), (i + 1, j + 1), (i, j + 1))])
    return mesh


def height(x: float, z: float) -> float:
    return (0.9 * math.sin(x * 0.17) * math.cos(z * 0.13) + 0.3 * math.sin(x * 0.41 + z * 0.33)
            + 0.0022 * (x * x + z * z))


def terrain(cells: int = 56, step: float = 2.0) -> Mesh:
    mesh = Mesh()
    sun = unit(np.array([-0.7, 0.6, 0.4]))
    for j in range(cells + 1):
        for i in range(cells + 1):
            x, z = (i - cells / 2) * step, (j - cells / 2) * step
            normal = unit(np.array([height(x - 0.5, z) - height(x + 0.5, z), 1,
                                    height(x, z - 0.5) - height(x, z + 0.5)]))
            shade = min(1.0, 0.2 + max(0.0, float(normal @ sun)))
            high = min(1.0, max(0.0, height(x, z) / 8))
            mesh.positions.append([x, height(x, z), z])
            mesh.colors.append([shade * (0.75 + 0.25 * high), shade, shade * (0.6 + 0.4 * high)])
            if i < cells and j < cells:
                u, v = i % 2 * 32, j % 2 * 32
                mesh.quads.append([((j + dj) * (cells + 1) + i + di, (u + 31 * di, v + 31 * dj))
                                   for di, dj in ((0, 0), (0, 1), (1, 1), (1, 0))])
    return mesh


def checker(dark: Sequence[int], light: Sequence[int], square: int) -> Image.Image:
    """A noisy checker of 128 colours."""
    image = Image.new("P", (TEXTURE_SIZE, TEXTURE_SIZE))
    image.putpalette([d + (b - d) * i // 127 for i in range(128) for d, b in zip(dark, light)])
    seed = 1
    for y in range(TEXTURE_SIZE):
        for x in range(TEXTURE_SIZE):
            seed = (seed * 1664525 + 1013904223) & 0xFFFFFFFF
            image.putpixel((x, y), (x // square + y // square) % 2 * 64 + (seed >> 26))
    return image


def obj_lines(mesh: Mesh, lit: bool) -> list[str]:
    def numbers(values: Sequence[float]) -> str:
        return " ".join(f"{round(value, 5) + 0.0:.5f}" for value in values)

    texels = list(dict.fromkeys(texel for quad in mesh.quads for _, texel in quad))
    lines = ["v " + numbers(p if lit else p + c) for p, c in zip(mesh.positions, mesh.colors)]
    lines += [f"vt {(u + 0.5) / TEXTURE_SIZE:.7f} {1 - (v + 0.5) / TEXTURE_SIZE:.7f}"
              for u, v in texels]
    lines += ["vn " + numbers(normal) for normal in mesh.normals if lit]
    return lines + [
        "f " + " ".join(f"{i + 1}/{texels.index(texel) + 1}" + (f"/{i + 1}" if lit else "")
                        for i, texel in quad) for quad in mesh.quads]


def prop(number: int) -> tuple[Vector, Vector]:
    position = [(number % 4 - 1.5) * 2.6, (1 - number // 4) * 2.5, (number * 5 % 3 - 1) * 0.6]
    # The workloads turn about the fixed X, then Y, then Z axes.
    turn = (rotation_matrix([0, 0, 29 * number]) @ rotation_matrix([0, 15 + 71 * number, 0])
            @ rotation_matrix([20 + 47 * number, 0, 0]))
    return np.array(position), turn


def camera(position: Sequence[float], target: Sequence[float]) -> Camera:
    return Camera(np.array(position), look_at(np.subtract(target, position)), near=0.5, far=80)


def workloads() -> dict[str, Workload]:
    props = [prop(number) for number in range(12)]
    paint = checker((120, 104, 96), (255, 255, 255), 8)
    grass = checker((56, 96, 40), (192, 216, 136), 16)
    front = camera([0.8, 1.0, 9.0], [0, 0, 0])
    eye = [0.7, height(0.7, 0.9) + 0.9, 0.9]
    standing = camera(eye, [eye[0] + 4, eye[1] - 1.2, eye[2] - 9])
    return {"W1": Workload(torus(), paint, False, front, props),
            "W2": Workload(torus(), paint, True, front, props),
            "W3": Workload(terrain(), grass, False, standing, [(np.zeros(3), np.eye(3))])}


def write_project(workload: Workload, folder: Path) -> None:
    def actor(name: str, position: Vector, turn: Vector, **components: Any) -> dict[str, Any]:
        return {"name": name, "position": list(position), "rotation": euler_of(turn),
                "components": components}

    view = workload.camera
    mesh = {"model": "assets/mesh.obj", "lighting": "realtime" if workload.lit else "unlit"}
    actors = [actor("Camera", view.position, view.rotation,
                    Camera={"fov": view.fov, "near": view.near, "far": view.far})]
    if workload.lit:
        actors.append(actor("Sun", np.zeros(3), look_at(-TOWARDS_LIGHT),
                            Light={"intensity": LIGHT}))
    actors += [actor(f"Mesh {i}", position, turn, Mesh=mesh)
               for i, (position, turn) in enumerate(workload.instances)]
    files = {
        "greybox.json": json.dumps({
            "format": 1, "name": "bench", "scenes": ["scenes/main.json"],
            "display": {"width": 320, "height": 240}, "assets": {"assets/*": {"bits": 8}}}),
        "scenes/main.json": json.dumps({
            "format": 1, "background": BACKGROUND, "actors": actors,
            "lighting": {"ambient": [round(255 * AMBIENT)] * 3}}),
        "assets/mesh.mtl": "newmtl surface\nKd 1 1 1\nmap_Kd texture.png\n",
        "assets/mesh.obj": "\n".join(["mtllib mesh.mtl", "usemtl surface",
                                      *obj_lines(workload.mesh, workload.lit), ""]),
    }
    for name, text in files.items():
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).write_text(text)
    workload.texture.save(folder / "assets/texture.png")
