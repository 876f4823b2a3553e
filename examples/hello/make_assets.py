"""Makes this sample's models and textures: /usr/bin/python3 make_assets.py"""
import math
from pathlib import Path
from typing import Callable, Sequence

import numpy as np
from PIL import Image

ASSETS = Path(__file__).parent / "assets"
SIZE = 64

Point = tuple[float, float, float]
Surface = Callable[[float, float], Point]


def write_texture(name: str, shade: Callable[[int, int], float], dark: Sequence[int],
                  light: Sequence[int]) -> None:
    """Sixteen shades between two colours, with a little grain."""
    grain = np.random.default_rng(1).uniform(-0.07, 0.07, (SIZE, SIZE))
    values = np.array([[shade(x, y) for x in range(SIZE)] for y in range(SIZE)]) + grain
    image = Image.fromarray(np.clip(np.round(values * 15), 0, 15).astype(np.uint8))
    image.putpalette([d + (b - d) * i // 15 for i in range(16) for d, b in zip(dark, light)])
    image.save(ASSETS / f"{name}.png")


def paving(x: int, y: int) -> float:
    if x % 32 == 0 or y % 32 == 0:
        return 0.05
    bevel = 0.2 if 1 in (x % 32, y % 32) else -0.2 if 31 in (x % 32, y % 32) else 0
    return (0.45, 0.75)[(x // 32 + y // 32) % 2] + bevel


def fluting(x: int, y: int) -> float:
    return 0.2 if y % 32 == 0 else 0.65 + 0.25 * math.sin(x * math.pi / 4)


def scales(x: int, y: int) -> float:
    return 0.95 - (abs(x % 16 - 8) + abs(y % 16 - 8)) / 22


def lathe(outline: Sequence[tuple[float, float]]) -> Surface:
    """Turns a line of radii and heights about Y."""
    def point(u: float, v: float) -> Point:
        radius, height = outline[round(v * (len(outline) - 1))]
        return radius * math.sin(2 * math.pi * u), height, radius * math.cos(2 * math.pi * u)
    return point


def knot(u: float, v: float) -> Point:
    """A tube round a trefoil."""
    t = 2 * math.pi * u

    def along(angle: float) -> list[float]:
        reach = 0.62 + 0.3 * math.cos(3 * angle)
        return [reach * math.cos(2 * angle), reach * math.sin(2 * angle), 0.3 * math.sin(3 * angle)]

    ahead = np.subtract(along(t + 0.01), along(t))
    side = np.array([ahead[1], -ahead[0], 0]) / math.hypot(ahead[0], ahead[1])
    up = np.array([side[1] * ahead[2], -side[0] * ahead[2],
                   side[0] * ahead[1] - side[1] * ahead[0]]) / np.linalg.norm(ahead)
    x, y, z = along(t) + 0.17 * (side * math.cos(2 * math.pi * v) + up * math.sin(2 * math.pi * v))
    return x, y, z


def write_model(name: str, texture: str, surface: Surface, cells: tuple[int, int],
                tiles: tuple[float, float]) -> None:
    columns, rows = cells
    lines = ["mtllib materials.mtl", f"usemtl {texture}"]
    for row in range(rows + 1):
        for column in range(columns + 1):
            u, v = column / columns, row / rows
            lines.append("v " + " ".join(f"{round(part, 4) + 0.0:g}" for part in surface(u, v)))
            lines.append(f"vt {u * tiles[0]:g} {v * tiles[1]:g}")
            first = row * (columns + 1) + column + 1
            if row and column:
                corners = (first - columns - 2, first - columns - 1, first, first - 1)
                lines.append("f " + " ".join(f"{corner}/{corner}" for corner in corners))
    (ASSETS / f"{name}.obj").write_text("\n".join(lines) + "\n")


def main() -> None:
    write_texture("paving", paving, (56, 52, 72), (200, 184, 168))
    write_texture("stone", fluting, (104, 88, 88), (248, 232, 208))
    write_texture("gold", scales, (144, 64, 8), (255, 224, 96))
    (ASSETS / "materials.mtl").write_text("".join(
        f"newmtl {name}\nmap_Kd {name}.png\n" for name in ("paving", "stone", "gold")))
    write_model("floor", "paving", lambda u, v: (16 * u - 8, 0, 8 - 16 * v), (8, 8), (8, 8))
    write_model("column", "stone",
                lathe([(0.5, 0), (0.5, 0.25), (0.34, 0.35), (0.32, 1.7), (0.3, 3.05), (0.48, 3.25),
                       (0.48, 3.45), (0, 3.5)]), (8, 7), (2, 3.5))
    write_model("plinth", "stone",
                lathe([(1.3, 0), (1.3, 0.2), (0.9, 0.2), (0.7, 0.6), (0, 0.6)]), (12, 4), (4, 1))
    write_model("knot", "gold", knot, (54, 7), (9, 1))


if __name__ == "__main__":
    main()
