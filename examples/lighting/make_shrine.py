"""Makes this sample's models and textures: /usr/bin/python3 make_shrine.py"""
import math
from pathlib import Path
from typing import Callable, Sequence

import numpy as np
from PIL import Image

ASSETS = Path(__file__).parent / "assets"
SIZE = 64
TILE_METRES = {"paving": 2, "blocks": 2, "marble": 2, "roof": 2, "tiles": 1, "grass": 4,
               "cypress": 2, "bronze": 1}

Point = Sequence[float]


def save_indexed(name: str, indices: Sequence[Sequence[float]], palette: Sequence[Point]) -> None:
    image = Image.fromarray(np.array(indices).astype(np.uint8))
    image.putpalette([round(part) for color in palette for part in color])
    image.save(ASSETS / f"{name}.png")


def shaded(name: str, shade: Callable[[int, int], float], dark: Point, light: Point,
           grain: float = 0.05) -> None:
    """Sixteen shades between two colours."""
    noise = np.random.default_rng(4).uniform(-grain, grain, (SIZE, SIZE))
    values = np.array([[shade(x, y) for x in range(SIZE)] for y in range(SIZE)]) + noise
    save_indexed(name, np.clip(np.round(values * 15), 0, 15).tolist(),
                 np.linspace(dark, light, 16).tolist())


def masonry(width: int, height: int, stagger: int) -> Callable[[int, int], float]:
    def shade(x: int, y: int) -> float:
        row, x = y // height, (x + y // height * stagger) % SIZE
        if x % width == 0 or y % height == 0:
            return 0.25
        bevel = 0.1 * (1 in (x % width, y % height)) - 0.1 * (y % height == height - 1)
        return 0.72 + 0.12 * math.sin(row * 12.9 + x // width * 78.2) + bevel
    return shade


def waves(x: int, y: int) -> float:
    u, v = x * 2 * math.pi / SIZE, y * 2 * math.pi / SIZE
    ripple = math.sin(3 * u + 1.6 * math.sin(2 * v)) + math.sin(4 * v + 1.3 * math.sin(3 * u))
    return 0.3 + 0.65 * math.exp(-3 * ripple * ripple)


def write_textures() -> None:
    shaded("paving", masonry(32, 16, 16), (104, 92, 88), (232, 216, 192))
    shaded("blocks", masonry(32, 16, 16), (120, 84, 68), (240, 204, 160))
    shaded("marble", lambda x, y: 0.75 + 0.18 * math.sin(x * math.pi / 4), (140, 128, 124),
           (252, 244, 228), 0.03)
    shaded("roof", lambda x, y: 0.3 + 0.45 * abs(math.sin(x * math.pi / 8)) + y % 16 / 70,
           (88, 32, 28), (224, 112, 72))
    shaded("tiles", masonry(16, 16, 0), (16, 60, 96), (72, 168, 192))
    shaded("grass", lambda x, y: 0.55, (56, 84, 44), (136, 160, 80), 0.25)
    shaded("cypress", lambda x, y: 0.5 + 0.2 * math.sin(x * math.pi / 4 + y // 8 * 2.4),
           (20, 48, 36), (88, 128, 64), 0.25)
    shaded("bronze", lambda x, y: 0.4 if y % 16 < 2 else 0.7, (64, 40, 24), (208, 144, 72))
    shaded("water", waves, (40, 112, 176), (216, 248, 255), 0)
    # Rings that PaletteAnimator sends outwards.
    glow = [(1 + math.cos(i * math.pi / 8)) / 2 for i in range(16)]
    save_indexed("portal", [[(math.hypot(x - 31.5, (y - 31.5) * 1.3) / 1.3
                              + math.atan2(y - 31.5, x - 31.5) * 16 / math.pi) % 16
                             for x in range(SIZE)] for y in range(SIZE)],
                 [(8 + 150 * g ** 3, 64 + 190 * g, 128 + 120 * g) for g in glow])
    save_indexed("flame", [[max(0, 15 - math.hypot(x - 7.5, y - 7.5) * 2) for x in range(16)]
                           for y in range(16)], np.linspace((0, 0, 0), (255,) * 3, 16).tolist())


class Model:
    def __init__(self) -> None:
        self.lines = ["mtllib shrine.mtl"]
        self.count = 0

    def face(self, material: str, corners: Sequence[Point], normals: Sequence[Point] = (),
             uvs: Sequence[Point] = ()) -> None:
        """Counter-clockwise. Unless told, it is flat, and textured from the nearest axis."""
        points = np.array(corners, float)
        normal = np.cross(points[1] - points[0], points[2] - points[0])
        axes = ((2, 1), (0, 2), (0, 1))[int(np.abs(normal).argmax())]
        self.lines.append(f"usemtl {material}")
        for i, point in enumerate(points):
            way = np.array(normals[i], float) if normals else normal
            rows = {"v": point, "vn": way / np.linalg.norm(way),
                    "vt": uvs[i] if uvs else point[list(axes)] / TILE_METRES[material]}
            self.lines += [f"{key} " + " ".join(f"{round(part, 3) + 0.0:g}" for part in row)
                           for key, row in rows.items()]
        first, self.count = self.count + 1, self.count + len(points)
        self.lines.append("f " + " ".join(f"{i}/{i}/{i}" for i in range(first, self.count + 1)))

    def floor(self, material: str, x: Point, y: float, z: Point, step: float = 2) -> None:
        xs, zs = (np.linspace(low, high, math.ceil((high - low) / step) + 1)
                  for low, high in (x, z))
        for x0, x1 in zip(xs, xs[1:]):
            for z0, z1 in zip(zs, zs[1:]):
                self.face(material, [(x0, y, z0), (x0, y, z1), (x1, y, z1), (x1, y, z0)])

    def walls(self, material: str, x: Point, y: Point, z: Point, inwards: bool = False) -> None:
        ring = [(x[0], z[0]), (x[0], z[1]), (x[1], z[1]), (x[1], z[0])][::-1 if inwards else 1]
        for (x0, z0), (x1, z1) in zip(ring, ring[1:] + ring[:1]):
            self.face(material, [(x0, y[0], z0), (x1, y[0], z1), (x1, y[1], z1), (x0, y[1], z0)])

    def box(self, material: str, x: Point, y: Point, z: Point, underside: bool = False) -> None:
        self.walls(material, x, y, z)
        self.floor(material, x, y[1], z, 4)
        if underside:
            self.face(material, [(x[0], y[0], z[0]), (x[1], y[0], z[0]), (x[1], y[0], z[1]),
                                 (x[0], y[0], z[1])])

    def frame(self, material: str, x: Point, y: float, z: Point, width: Point) -> None:
        """A level border inside a rectangle: that wide at the sides, the front and the back."""
        side, front, back = width
        self.floor(material, x, y, (z[0], z[0] + front))
        self.floor(material, x, y, (z[1] - back, z[1]))
        for strip in ((x[0], x[0] + side), (x[1] - side, x[1])):
            self.floor(material, strip, y, (z[0] + front, z[1] - back))

    def lathe(self, material: str, foot: Point, outline: Sequence[Point], sides: int) -> None:
        for (r0, y0), (r1, y1) in zip(outline, outline[1:]):
            for side in range(sides):
                ring = [(side, r0, y0), (side + 1, r0, y0), (side + 1, r1, y1), (side, r1, y1)]
                ring = ring[:3] if r1 == 0 else ring
                ways = [(math.sin(i * math.tau / sides), math.cos(i * math.tau / sides))
                        for i, _, _ in ring]
                self.face(material,
                          [(foot[0] + r * s, foot[1] + y, foot[2] + r * c)
                           for (_, r, y), (s, c) in zip(ring, ways)],
                          [(s * (y1 - y0), r0 - r1, c * (y1 - y0)) for s, c in ways],
                          [(i / sides, y / TILE_METRES[material]) for i, _, y in ring])

    def save(self, name: str) -> None:
        (ASSETS / f"{name}.obj").write_text("\n".join(self.lines) + "\n")


def add_court(model: Model) -> None:
    model.frame("paving", (-8, 8), 0, (-10, 4), (6, 6, 4))
    model.walls("marble", (-2, 2), (0, 0.2), (-4, 0))
    model.frame("marble", (-2, 2), 0.2, (-4, 0), (0.25, 0.25, 0.25))
    model.walls("tiles", (-1.75, 1.75), (-0.3, 0.2), (-3.75, -0.25), inwards=True)
    model.floor("tiles", (-1.75, 1.75), -0.3, (-3.75, -0.25))
    for x in ((-8, -4), (4, 8)):
        model.floor("grass", x, 0, (4, 12), 4)
    for x in ((-24, -8), (8, 24)):
        model.floor("grass", x, 0, (-10, 22), 8)
    model.floor("grass", (-8, 8), 0, (12, 22), 8)


def add_column(model: Model, x: float, y: float, z: float, height: float) -> None:
    model.lathe("marble", (x, y, z), [(0.34, 0), (0.3, height / 2), (0.26, height - 0.25)], 6)
    model.walls("marble", (x - 0.38, x + 0.38), (y + height - 0.25, y + height),
                (z - 0.38, z + 0.38))


def add_temple(model: Model) -> None:
    for step in range(3):
        z, y = 4 + step * 0.5, (step * 0.25, step * 0.25 + 0.25)
        model.walls("paving", (-4, 4), y, (z, 12))
        model.floor("paving", (-4, 4), y[1], (z, z + 0.5 if step < 2 else 8))
    for x in (-3.4, -1.3, 1.3, 3.4):
        add_column(model, x, 0.75, 5.7, 3.25)
    model.walls("blocks", (-4, 4), (0.75, 4), (8, 12))
    model.box("marble", (-4, 4), (4, 4.5), (5.2, 12), underside=True)
    model.face("blocks", [(4, 4.5, 5.2), (-4, 4.5, 5.2), (0, 6, 5.2)])
    for side in (-1, 1):
        corners = [(side * 4.4, 4.45, 4.9), (0, 6.1, 4.9), (0, 6.1, 12), (side * 4.4, 4.45, 12)]
        model.face("roof", corners[::side])
        model.face("roof", corners[::-side])


def add_garden(model: Model) -> None:
    for z in (-6, -3.5, -1, 1.5):
        add_column(model, 6.5, 0, z, 3)
    model.box("marble", (6.1, 6.9), (3, 3.4), (-6.5, 2), underside=True)
    for x, z, height in ((-6.5, 7, 6), (-9.5, 3, 5), (6.5, 8, 6.5), (10.5, 6, 5), (-12, 12, 7),
                         (13, 14, 7)):
        model.lathe("cypress", (x, 0, z), [(0.45, 0), (0.95, height * 0.25), (0.7, height * 0.6),
                                           (0, height)], 6)
    for x in (-3, 3):
        model.lathe("bronze", (x, 0, 2.8), [(0.3, 0), (0.1, 0.3), (0.1, 0.8), (0.42, 1.1),
                                            (0, 1.05)], 6)


def main() -> None:
    write_textures()
    (ASSETS / "shrine.mtl").write_text("".join(
        f"newmtl {name}\nmap_Kd {name}.png\n" for name in (*TILE_METRES, "water", "portal")))
    shrine, water, portal = Model(), Model(), Model()
    for add in (add_court, add_temple, add_garden):
        add(shrine)
    square = [(0, 0), (0, 1), (1, 1), (1, 0)]
    water.face("water", [(3.5 * u - 1.75, 0, 3.5 * v - 1.75) for u, v in square],
               uvs=[(2 * u, 2 * v) for u, v in square])
    portal.face("portal", [(1.8 * u - 0.9, 2.6 * v, 0) for u, v in square], uvs=square)
    for name, model in (("shrine", shrine), ("water", water), ("portal", portal)):
        model.save(name)


if __name__ == "__main__":
    main()
