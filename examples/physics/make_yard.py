"""Writes assets/: the yard, a crate, a barrel and a robot, with their textures."""
import math
import random
from collections.abc import Callable
from pathlib import Path

from PIL import Image

ASSETS = Path(__file__).parent / "assets"
Point = tuple[float, float, float]
Color = tuple[int, int, int]


def paint(name: str, texel: Callable[[int, int], tuple[Color, float]]) -> None:
    """`texel` gives a colour and its brightness at each place of a 32 x 32 image."""
    dice, image = random.Random(name), Image.new("RGB", (32, 32))
    for y in range(32):
        for x in range(32):
            color, light = texel(x, y)
            light *= dice.choice((0.94, 1, 1, 1.05))
            image.putpixel((x, y), tuple(min(255, round(part * light)) for part in color))
    image.quantize(16).convert("RGB").save(ASSETS / f"{name}.png")


def wood(x: int, y: int) -> tuple[Color, float]:
    rim, off_brace = min(x, y, 31 - x, 31 - y), abs(x - y)
    if x in (2, 29) and y in (2, 29):
        return (70, 60, 60), 1
    if rim < 4 or (rim > 4 and off_brace < 3):
        return (232, 178, 104), 0.7 if rim == 0 else 1
    return (196, 136, 70), 0.55 if rim == 4 or off_brace == 3 or y % 6 == 4 else 1


def steel(x: int, y: int) -> tuple[Color, float]:
    if y in (0, 1, 9, 22, 30, 31):
        return (120, 36, 32), 1
    stripe = (240, 200, 60) if (x + y) % 8 < 4 else (50, 44, 44)
    return stripe if 12 < y < 19 else (214, 62, 48), 1


def courses(color: Color, width: int, height: int) -> Callable[[int, int], tuple[Color, float]]:
    def texel(x: int, y: int) -> tuple[Color, float]:
        along = (x + y // height % 2 * width // 2) % 32
        tone = random.Random(along // width * 7 + y // height).uniform(0.86, 1.08)
        return color, 0.68 if y % height == 0 or along % width == 0 else tone
    return texel


class Model:
    def __init__(self) -> None:
        self.lines, self.count = ["mtllib materials.mtl"], 0

    def face(self, material: str, corners: list[Point], uvs: list[tuple[float, float]]) -> None:
        self.lines.append(f"usemtl {material}")
        for corner, uv in zip(corners, uvs, strict=True):
            self.lines += ["v {:.4g} {:.4g} {:.4g}".format(*corner), "vt {:.4g} {:.4g}".format(*uv)]
        numbers = range(self.count + 1, self.count + len(uvs) + 1)
        self.lines.append("f " + " ".join(f"{number}/{number}" for number in numbers))
        self.count += len(uvs)

    def quad(self, material: str, origin: Point, u: Point, v: Point, tile: float) -> None:
        """It faces along u x v, and its texture repeats every `tile` metres."""
        square = [(0, 0), (1, 0), (1, 1), (0, 1)]
        self.face(material,
                  [(origin[0] + a * u[0] + b * v[0], origin[1] + a * u[1] + b * v[1], origin[2]
                    + a * u[2] + b * v[2])
                   for a, b in square],
                  [(a * math.hypot(*u) / tile, b * math.hypot(*v) / tile) for a, b in square])

    def block(self, material: str, low: Point, size: Point, tile: float = 2, top: str = "") -> None:
        """With a `top` of its own, it has no bottom."""
        (x, y, z), (wide, high, deep) = low, size
        self.quad(material, (x, y, z + deep), (wide, 0, 0), (0, high, 0), tile)
        self.quad(material, (x + wide, y, z), (-wide, 0, 0), (0, high, 0), tile)
        self.quad(material, (x + wide, y, z + deep), (0, 0, -deep), (0, high, 0), tile)
        self.quad(material, (x, y, z), (0, 0, deep), (0, high, 0), tile)
        self.quad(top or material, (x, y + high, z + deep), (wide, 0, 0), (0, 0, -deep), tile)
        if not top:
            self.quad(material, (x, y, z), (wide, 0, 0), (0, 0, deep), tile)

    def save(self, name: str) -> None:
        (ASSETS / f"{name}.obj").write_text("\n".join(self.lines) + "\n")


def yard() -> Model:
    model = Model()
    model.quad("paving", (-8, 0, 8), (16, 0, 0), (0, 0, -16), 2)
    for x, z, along_x, along_z in ((-8, -8, 16, 0), (8, -8, 0, 16), (8, 8, -16, 0),
                                   (-8, 8, 0, -16)):
        model.quad("brick", (x, 0, z), (along_x, 0, along_z), (0, 3, 0), 2)
    # A terrace in one corner, with steps at its front and a ramp at its side.
    model.block("brick", (4, 0, 4), (3.9, 1, 3.9), top="paving")
    for step in range(3):
        model.block("paving", (5.5, 0, 2.5 + step / 2), (2.4, (step + 1) / 4, 0.5), top="paving")
    model.quad("paving", (1, 0, 7), (0, 0, -2), (3, 1, 0), 2)
    model.face("brick", [(4, 0, 5), (1, 0, 5), (4, 1, 5)], [(0, 0), (1.5, 0), (0, 0.5)])
    model.face("brick", [(1, 0, 7), (4, 0, 7), (4, 1, 7)], [(0, 0), (1.5, 0), (1.5, 0.5)])
    # A gallows for the hanging crate.
    model.block("iron", (-7, 0, 3.85), (0.3, 4, 0.3), top="iron")
    model.block("iron", (-7, 4, 3.85), (3, 0.3, 0.3))
    return model


def crate() -> Model:
    model = Model()
    model.block("wood", (-0.5, -0.5, -0.5), (1, 1, 1), tile=1)
    return model


def barrel() -> Model:
    model = Model()
    ring = [(0.4 * math.sin(i * math.pi / 4), 0.4 * math.cos(i * math.pi / 4)) for i in range(8)]
    for i, ((x, z), (next_x, next_z)) in enumerate(zip(ring, ring[1:] + ring[:1])):
        u = i % 4 / 4
        model.face("steel",
                   [(x, -0.55, z), (next_x, -0.55, next_z), (next_x, 0.55, next_z), (x, 0.55, z)],
                   [(u, 0), (u + 0.25, 0), (u + 0.25, 1), (u, 1)])
    for y, order in ((0.55, ring), (-0.55, ring[::-1])):
        model.face("lid", [(x, y, z) for x, z in order], [(0, 0)] * 8)
    return model


def robot() -> Model:
    model = Model()
    for side in (-0.22, 0.06):
        model.block("iron", (side, 0, -0.1), (0.16, 0.45, 0.22))
    model.block("paint", (-0.27, 0.45, -0.17), (0.54, 0.55, 0.34))
    model.block("shell", (-0.2, 1.03, -0.18), (0.4, 0.32, 0.36))
    model.block("lid", (-0.17, 0.58, -0.29), (0.34, 0.34, 0.12))
    model.block("iron", (-0.43, 0.72, -0.1), (0.16, 0.16, 0.7))
    return model


def main() -> None:
    textures = {"wood": wood, "steel": steel, "paving": courses((176, 176, 164), 16, 16),
                "brick": courses((188, 116, 92), 16, 8)}
    plain = {"iron": "0.27 0.3 0.36", "paint": "0.2 0.55 0.85", "shell": "0.92 0.92 0.88",
             "lid": "0.7 0.22 0.17"}
    for name, texel in textures.items():
        paint(name, texel)
    (ASSETS / "materials.mtl").write_text(
        "".join(f"newmtl {name}\nKd 1 1 1\nmap_Kd {name}.png\n" for name in textures)
        + "".join(f"newmtl {name}\nKd {color}\n" for name, color in plain.items()))
    for make in (yard, crate, barrel, robot):
        make().save(make.__name__)


if __name__ == "__main__":
    main()
