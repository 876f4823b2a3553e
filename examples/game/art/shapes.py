"""Faces, boxes and turned solids, in the game's axes: Y is up, and things face +Z."""
import math
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass

from mathutils import Matrix, Vector, geometry

from palette import WHITE, Color, rgb

Point = Sequence[float]
Paint = str | Color
PLAIN = "plain"
WHOLE = [(0.0, 0.0), (1.0, 0.0), (1.0, 1.0), (0.0, 1.0)]
TILE_METRES = 4.0  # finer texels would have the console split far more faces near the camera


@dataclass
class Face:
    points: list[Vector]
    uvs: Sequence[Point]
    colors: list[Color]
    material: str
    smooth: bool
    bone: str


def projected(points: list[Vector]) -> list[Point]:
    """Texture coordinates from the side that the face looks to."""
    x, y, z = (abs(part) for part in geometry.normal(points))
    u, v = (0, 2) if y >= max(x, z) else (2, 1) if x > z else (0, 1)
    return [(point[u] / TILE_METRES, point[v] / TILE_METRES) for point in points]


class Shape:
    """A mesh in the making. A material is the name of a texture, or PLAIN."""

    def __init__(self) -> None:
        self.faces: list[Face] = []
        self.place = Matrix()
        self.bone = ""

    @contextmanager
    def at(self, position: Point = (0, 0, 0), turn: float = 0, tilt: float = 0, roll: float = 0,
           scale: Point = (1, 1, 1)) -> Iterator[None]:
        """Places what is added within it. A tilt of 90 lays +Y along +Z."""
        before = self.place
        self.place = before @ Matrix.Translation(position)
        for degrees, axis in ((turn, "Y"), (tilt, "X"), (roll, "Z")):
            self.place @= Matrix.Rotation(math.radians(degrees), 4, axis)
        self.place @= Matrix.Diagonal((*scale, 1))
        yield
        self.place = before

    def face(self, points: Sequence[Point], material: str, paint: Paint | list[Paint] = WHITE,
             uvs: Sequence[Point] | None = None, smooth: bool = False) -> None:
        """Its corners go anticlockwise."""
        local = [Vector(point) for point in points]
        paints = paint if isinstance(paint, list) else [paint] * len(points)
        self.faces.append(Face([self.place @ point for point in local],
                               uvs or projected(local), [rgb(each) for each in paints],
                               material, smooth, self.bone))

    def card(self, width: float, height: float, material: str) -> None:
        """One upright picture."""
        x = width / 2
        self.face([(-x, 0, 0), (x, 0, 0), (x, height, 0), (-x, height, 0)], material, uvs=WHOLE)

    def box(self, size: Point, material: str, paint: Paint = WHITE, top: str = "",
            whole: bool = False, bottom: bool = False) -> None:
        """It stands on the origin. With `whole`, each side shows its texture once."""
        x, y, z = size[0] / 2, size[1], size[2] / 2
        ring = [(-x, z), (x, z), (x, -z), (-x, -z)]
        uvs = WHOLE if whole else None
        for (ax, az), (bx, bz) in zip(ring, ring[1:] + ring[:1]):
            self.face([(ax, 0, az), (bx, 0, bz), (bx, y, bz), (ax, y, az)], material, paint, uvs)
        self.face([(a, y, b) for a, b in ring], top or material, paint, WHOLE if top else uvs)
        if bottom:
            self.face([(a, 0, b) for a, b in reversed(ring)], material, paint, uvs)

    def lathe(self, profile: Sequence[Point], sides: int, material: str = PLAIN,
              paint: Paint | list[Paint] = WHITE, tiles: Point = (1, 1),
              smooth: bool = True) -> None:
        """Turns (radius, height) pairs, from the bottom up, round Y. A list paints each ring."""
        paints = paint if isinstance(paint, list) else [paint] * len(profile)
        low, high = profile[0][1], max(height for _, height in profile)
        for ring in range(len(profile) - 1):
            for side in range(sides):
                corners = [(ring, side), (ring, side + 1), (ring + 1, side + 1), (ring + 1, side)]
                if profile[ring][0] == 0:
                    corners[:2] = [(ring, side)]
                elif profile[ring + 1][0] == 0:
                    corners.pop()
                points, uvs = [], []
                for level, step in corners:
                    (radius, height), angle = profile[level], math.tau * (step / sides - 0.5)
                    points.append((radius * math.sin(angle), height, radius * math.cos(angle)))
                    uvs.append((tiles[0] * step / sides,
                                tiles[1] * (height - low) / (high - low or 1)))
                is_level = profile[ring][1] == profile[ring + 1][1]
                self.face(points, material, [paints[level] for level, _ in corners],
                          None if is_level else uvs, smooth and not is_level)

    def ball(self, radius: float, sides: int, rings: int, material: str = PLAIN,
             paint: Paint | list[Paint] = WHITE) -> None:
        angles = [math.pi * ring / rings for ring in range(rings + 1)]
        self.lathe([(round(radius * math.sin(a), 5), -radius * math.cos(a)) for a in angles],
                   sides, material, paint)
