"""Scenery. Each function adds one thing to a shape, standing on its origin."""
import math
import random

import palette as p
from shapes import PLAIN, WHOLE, Paint, Shape

IRON = "#484060"


def column(shape: Shape, height: float, broken: bool = False) -> None:
    shape.box((1.1, 0.35, 1.1), PLAIN, p.SANDSTONE[2])
    shape.lathe([(0.42, 0.35), (0.36, height)], 6, "fluting", tiles=(0.75, height / 4))
    if broken:
        shape.lathe([(0.36, height), (0, height + 0.15)], 6, "masonry")
        return
    with shape.at((0, height, 0)):
        shape.box((1, 0.3, 1), PLAIN, p.SANDSTONE[2], bottom=True)


def lintel(shape: Shape, length: float, material: str = "frieze", depth: float = 1) -> None:
    """A beam along X that shows the top of its texture."""
    pieces = round(length / 2)
    x, z, step = length / 2, depth / 2, length / pieces
    band = [(0, 0.8), (0.5, 0.8), (0.5, 1), (0, 1)]
    for turn in (0, 180):
        with shape.at(turn=turn):
            shape.face([(x, 0, z), (x, 0, -z), (x, 0.8, -z), (x, 0.8, z)], material, uvs=band)
            for a, b in ((i * step - x, (i + 1) * step - x) for i in range(pieces)):
                shape.face([(a, 0, z), (b, 0, z), (b, 0.8, z), (a, 0.8, z)], material, uvs=band)
                y, way = (0.8, 1) if turn else (0, -1)
                shape.face([(a, y, z), (b, y, z), (b, y, -z), (a, y, -z)][::way], material,
                           uvs=[(0, 0), (0.5, 0), (0.5, 0.25), (0, 0.25)])


def portico(shape: Shape, span: float, height: float) -> None:
    for side in (-1, 1):
        with shape.at((side * span / 2, 0, 0)):
            column(shape, height)
    with shape.at((0, height + 0.3, 0)):
        lintel(shape, span + 1.4)


def stairs(shape: Shape, width: float, top: str, side: str) -> None:
    """Up by a metre, over the two metres round the origin."""
    for step in range(4):
        y, z = (step + 1) / 4, step / 2 - 1
        for x in range(-int(width / 2), int(width / 2), 2):
            shape.face([(x + 2, y - 0.25, z), (x, y - 0.25, z), (x, y, z), (x + 2, y, z)], side,
                       "#c8b8c0")
            shape.face([(x, y, z + 0.5), (x + 2, y, z + 0.5), (x + 2, y, z), (x, y, z)], top)
        for way in (-1, 1):
            x_end = way * width / 2
            shape.face([(x_end, 0, z + 0.5), (x_end, 0, z), (x_end, y, z),
                        (x_end, y, z + 0.5)][::way], side)


def palm(shape: Shape, height: float) -> None:
    spine = [(0.045 * (i * height / 2) ** 2, i * height / 2) for i in range(3)]
    for i, ((z, y), (next_z, next_y)) in enumerate(zip(spine, spine[1:])):
        with shape.at((0, y, z), tilt=math.degrees(math.atan2(next_z - z, next_y - y))):
            length = math.hypot(next_z - z, next_y - y) + 0.05
            shape.lathe([(0.28 - 0.06 * i, 0), (0.21 - 0.06 * i, length)], 4, "bark",
                        tiles=(0.25, 1))
    for leaf in range(6):
        with shape.at((0, height, spine[-1][0]), turn=leaf * 60, tilt=leaf % 2 * 22 - 14):
            rib = [(0, 0, 0.0), (0.55, 1.3, 0.5), (-0.25, 2.7, 1)]
            for (y, z, v), (next_y, next_z, next_v) in zip(rib, rib[1:]):
                shape.face([(0.7, y - 0.15, z), (-0.7, y + 0.15, z), (-0.7, next_y + 0.15, next_z),
                            (0.7, next_y - 0.15, next_z)], "frond",
                           uvs=[(0, 1 - v), (1, 1 - v), (1, 1 - next_v), (0, 1 - next_v)])


def cypress(shape: Shape, height: float) -> None:
    shape.lathe([(0.4, 0), (0.75, 0.25 * height), (0.55, 0.62 * height), (0, height)], 5, "leaves",
                ["#90a8a8", "#c0d0c0", p.WHITE, p.WHITE], (1, 1))


def bush(shape: Shape, size: float) -> None:
    shape.lathe([(0.8 * size, 0), (size, 0.45 * size), (0.6 * size, size), (0, 1.15 * size)], 5,
                "leaves", ["#90a8a8", p.WHITE, p.WHITE, p.WHITE], (1, 0.5))


def tuft(shape: Shape, size: float) -> None:
    shape.card(0.9 * size, 0.75 * size, "tuft")


def urn(shape: Shape) -> None:
    shape.lathe([(0.2, 0), (0.42, 0.55), (0.2, 0.85), (0.3, 1), (0, 0.95)], 5,
                paint=["#a04830", "#e08048", "#187888", "#e08048", p.INK])


def boulder(shape: Shape, size: float, material: str, paint: Paint = p.WHITE) -> None:
    shape.lathe([(size, 0), (0.75 * size, 0.7 * size), (0, size)], 5, material, paint, (1, 0.4),
                smooth=False)


def brazier(shape: Shape) -> None:
    """Its fire belongs 1.2 m up."""
    shape.lathe([(0.32, 0), (0.12, 0.3), (0.14, 0.85), (0.45, 1.15), (0, 1.1)], 5,
                paint=[IRON, IRON, "#806070", p.FUR, p.GOLD])


def beacon(shape: Shape, stone: str) -> None:
    shape.lathe([(1.5, 0), (1.4, 0.25), (0.7, 0.25)], 8, stone, tiles=(2, 0.1), smooth=False)
    shape.lathe([(0.7, 0.25), (0.35, 0.6), (0.4, 1.1)], 8, paint=["#187888", p.TEAL, "#187888"])
    shape.lathe([(0.4, 1.1), (0.95, 1.45), (1.05, 1.75), (0, 1.6)], 8,
                paint=[p.WOOD[1], p.GOLD, p.CREAM, p.WOOD[0]])


def spike(shape: Shape, height: float) -> None:
    shape.lathe([(0.24 * height, 0), (0.1 * height, 0.45 * height), (0, height)], 5, "rock",
                tiles=(0.6, 0.7))


def crystals(shape: Shape, dice: random.Random, deep: str, bright: str) -> None:
    for shard, length in enumerate((1.7, 1.1, 0.8)):
        with shape.at(turn=shard * 140 + dice.uniform(0, 60), tilt=8 + shard * 19):
            first = len(shape.faces)
            shape.lathe([(0.1, 0), (0.16 * length, 0.72 * length), (0, length)], 4,
                        paint=[deep, bright, p.WHITE])
            for face in shape.faces[first::2]:  # they glow, so their facets are painted on
                face.colors = [p.mix(color, deep, 0.45) for color in face.colors]


def pine(shape: Shape, height: float) -> None:
    shape.lathe([(0.25, -0.6), (0.18, 0.2 * height)], 3, paint=p.WOOD[0])
    for radius, low, high in ((0.3, 0.16, 0.6), (0.23, 0.42, 0.8), (0.15, 0.66, 1)):
        for side in range(5):
            rim = [(height * radius * math.sin(a), height * low, height * radius * math.cos(a))
                   for a in (math.tau * (side + step + low) / 5 for step in (0, 1))]
            shape.face([*rim, (0, height * high, 0)], "boughs", uvs=[(0, 0), (1, 0), (0.5, 1)],
                       smooth=True)


def cabin(shape: Shape, glow: Shape) -> None:
    """Its door faces +Z, and its windows go into `glow`."""
    for turn in range(0, 360, 90):
        with shape.at(turn=turn), glow.at(turn=turn):
            shape.face([(-2, -0.6, 2), (2, -0.6, 2), (2, 2.4, 2), (-2, 2.4, 2)], "planks")
            with glow.at((0.8, 1, 2.04)):
                glow.card(0.9, 0.9, "window")
            if turn % 180:
                eave = [(-2.5, 2.2, 2.5), (2.5, 2.2, 2.5), (2.5, 4.3, 0), (-2.5, 4.3, 0)]
                shape.face(eave, "snow")
                shape.face(eave[::-1], PLAIN, p.WOOD[0])
            else:
                shape.face([(-2, 2.4, 2), (2, 2.4, 2), (0, 4.2, 2)], "planks")
    shape.face([(-1.3, 0, 2.04), (-0.3, 0, 2.04), (-0.3, 1.9, 2.04), (-1.3, 1.9, 2.04)], "emblem",
               uvs=WHOLE)


def lamp_post(shape: Shape, glow: Shape) -> None:
    """Its light belongs 2.5 m up."""
    shape.lathe([(0.13, -0.2), (0.07, 2.25)], 3, paint=p.WOOD[0])
    glow.lathe([(0.13, 2.25), (0.24, 2.7)], 4, paint=[p.CREAM, p.GOLD])
    shape.lathe([(0.36, 2.7), (0, 3)], 4, paint=[IRON, p.WHITE])


def fence(shape: Shape) -> None:
    for z in (-1.1, 1.1):
        with shape.at((0, 0, z)):
            shape.lathe([(0.1, -0.3), (0.1, 1), (0, 1.12)], 3,
                        paint=[p.WOOD[0], p.WOOD[2], p.WHITE])
    with shape.at((0, 0.7, -1.3), tilt=90):
        shape.lathe([(0.08, 0), (0.08, 2.6)], 3, paint=p.WOOD[1])


def lighthouse(shape: Shape, glow: Shape) -> None:
    """Its lamp is 9.6 m up."""
    shape.lathe([(2.3, -0.3), (2.1, 1.4), (1.8, 1.4)], 8, "bricks", tiles=(4, 0.5), smooth=False)
    for band in range(4):
        rings = [(1.8 - 0.16 * i, 1.4 + 1.7 * i) for i in (band, band + 1)]
        shape.lathe(rings, 8, "masonry", "#f05058" if band % 2 else p.WHITE, (2, 0.5))
    shape.lathe([(1.16, 8.2), (1.8, 8.6), (1.8, 9), (0, 9)], 8,
                paint=[IRON, "#187888", p.TEAL, IRON], smooth=False)
    glow.lathe([(0.95, 9), (0.95, 10.3)], 8, "window", tiles=(4, 1))
    shape.lathe([(0.95, 10.3), (1.45, 10.3), (0.3, 11.4), (0, 12.3)], 8,
                paint=[IRON, p.RED, "#f05058", p.GOLD])
