"""Ground from a map in text. A letter is 2 m square, and the last line's middle is the origin."""
import math
import random
from collections.abc import Callable
from dataclasses import dataclass
from itertools import product

from level import WATER_LEVEL
from palette import WHITE, mix
from shapes import TILE_METRES, Paint, Point, Shape

Cell = tuple[int, int]
LIQUID = "~"


@dataclass
class Tile:
    height: float
    top: str
    side: str
    rim: str = ""  # the texture of its sides' top two metres
    wild: bool = True  # otherwise it is built, and so square


def square(x: float, z: float) -> list[Point]:
    return [(x + a * 4, WATER_LEVEL, z + b * 4) for a, b in ((0, 1), (1, 1), (1, 0), (0, 0))]


class TileMap:
    def __init__(self, text: str, legend: dict[str, Tile]) -> None:
        lines = text.strip("\n").split("\n")[::-1]
        middle = max(map(len, lines)) // 2
        letters = {(middle - column, row): letter for row, line in enumerate(lines)
                   for column, letter in enumerate(line)}
        self.tiles = {cell: legend[letter] for cell, letter in letters.items() if letter in legend}
        self.pools = {cell for cell, letter in letters.items() if letter == LIQUID}

    def corner(self, corner: Cell, y: float, tile: Tile | None = None) -> Point:
        """Wild corners stray and lean, along a line that all their faces share."""
        i, j = corner
        around = [self.tiles.get(cell) for cell in product((i - 1, i), (j - 1, j))]
        dice = random.Random(i * 1009 + j)
        stray = all(other.wild for other in around if other)
        x, z = (stray * (dice.uniform(-0.5, 0.5) + dice.uniform(-0.07, 0.07) * y) for _ in "xz")
        if tile and tile.top == "sand" and None in around:
            y = WATER_LEVEL
        elif tile and tile.wild and y >= 4:
            y += dice.uniform(-0.6, 0.6)
        return 2 * i - 1 + x, y, 2 * j - 1 + z

    def build(self, shape: Shape, shade: Callable[[float], Paint], highest: float = 99) -> None:
        """`shade` paints by height. Tops above `highest` are never seen, and left out."""
        for (i, j), tile in self.tiles.items():
            ring = [(i, j + 1), (i + 1, j + 1), (i + 1, j), (i, j)]
            if tile.height <= highest:
                paints: list[Paint] = [
                    mix(shade(tile.height), "#b0b8a0", random.Random(str(at)).uniform(0, 0.4))
                    for at in ring]
                shape.face([self.corner(at, tile.height, tile) for at in ring], tile.top, paints,
                           [((a - i + i % 2) / 2, (b - j + j % 2) / 2) for a, b in ring])
            neighbours = [(i, j + 1), (i + 1, j), (i, j - 1), (i - 1, j)]
            for left, right, beside in zip(ring, ring[1:] + ring[:1], neighbours):
                if beside in self.tiles or beside in self.pools or tile.height <= highest:
                    self.wall(shape, tile, self.tiles.get(beside), (left, right), shade)

    def wall(self, shape: Shape, tile: Tile, below: Tile | None, ends: tuple[Cell, Cell],
             shade: Callable[[float], Paint]) -> None:
        foot, y = below.height if below else WATER_LEVEL, tile.height
        while y > foot and tile.top != "sand":
            low = y - 2 if y - 2 > foot + 1 else foot
            is_rim, u, v = y == tile.height, sum(ends[0]) % 2 / 2, 1 - (y - low) / TILE_METRES
            lower = [self.corner(end, low, below if low == foot else None) for end in ends]
            upper = [self.corner(end, y, tile if is_rim else None) for end in reversed(ends)]
            shape.face(lower + upper, is_rim and tile.rim or tile.side,
                       [shade(low), shade(low), shade(y), shade(y)],
                       [(u, v), (u + 0.5, v), (u + 0.5, 1), (u, 1)])
            y = low

    def fill_pools(self, shape: Shape, material: str) -> None:
        for i, j in product(range(-10, 10, 2), range(0, 40, 2)):
            if self.pools.intersection(product(range(i - 1, i + 3), range(j - 1, j + 3))):
                shape.face(square(2 * i - 1, 2 * j - 1), material)

    def surround(self, shape: Shape) -> None:
        """With ripples that fade away from the shore. They add to the sky, which is the sea."""
        def strength(x: float, z: float) -> float:
            return 1.3 - min(math.hypot(x - 2 * i, z - 2 * j) for i, j in self.tiles) / 6

        for i, j in product(range(-20, 20, 2), range(-10, 44, 2)):
            is_covered = self.tiles.keys() >= set(product((i, i + 1), (j, j + 1)))
            ring = square(2 * i - 1, 2 * j - 1)
            strengths = [strength(x, z) for x, _, z in ring]
            if max(strengths) > 0.1 and not is_covered:
                shape.face(ring, "ripples", [mix("#000000", WHITE, each) for each in strengths])
