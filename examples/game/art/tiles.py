"""Ground from a map in text. A letter is 2 m square, the last line is z = 0 and the middle x = 0."""
import math
import random
from collections.abc import Callable
from dataclasses import dataclass
from itertools import product

from level import WATER_LEVEL
from palette import WHITE, mix
from shapes import Paint, Point, Shape

Cell = tuple[int, int]
LIQUID = "~"


@dataclass
class Tile:
    height: float
    top: str
    side: str
    rim: str = ""  # the texture of its sides' top two metres
    wild: bool = True  # otherwise it is built, and so square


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
                           [(a - i, b - j) for a, b in ring])
            neighbours = [(i, j + 1), (i + 1, j), (i, j - 1), (i - 1, j)]
            for left, right, beside in zip(ring, ring[1:] + ring[:1], neighbours):
                if beside in self.tiles or beside in self.pools or tile.height <= highest:
                    self.wall(shape, tile, self.tiles.get(beside), (left, right), shade)

    def wall(self, shape: Shape, tile: Tile, below: Tile | None, ends: tuple[Cell, Cell],
             shade: Callable[[float], Paint]) -> None:
        foot, y = below.height if below else WATER_LEVEL, tile.height
        while y > foot and tile.top != "sand":
            low = y - 2 if y - 2 > foot + 1 else foot
            is_rim, span = y == tile.height, min(y - low, 2) / 2
            lower = [self.corner(end, low, below if low == foot else None) for end in ends]
            upper = [self.corner(end, y, tile if is_rim else None) for end in reversed(ends)]
            shape.face(lower + upper, is_rim and tile.rim or tile.side,
                       [shade(low), shade(low), shade(y), shade(y)],
                       [(0, 1 - span), (1, 1 - span), (1, 1), (0, 1)])
            y = low

    def flood(self, shape: Shape, material: str, reach: float, far: Paint = WHITE) -> None:
        """Squares of 4 m under the map's pools, and the open sea to `reach` metres from land."""
        def off_shore(x: float, z: float) -> float:
            return min(math.hypot(x - 2 * i, z - 2 * j) for i, j in self.tiles)

        for i, j in product(range(-20, 20, 2), range(-14, 50, 2)):
            cells = set(product((i, i + 1), (j, j + 1)))
            near = set(product(range(i - 1, i + 3), range(j - 1, j + 3)))
            x, z = 2 * i - 1, 2 * j - 1
            is_sea = not near <= self.tiles.keys() and off_shore(x + 2, z + 2) < reach
            if is_sea or (near if reach == 0 else cells) & self.pools:
                ring = [(x, z + 4), (x + 4, z + 4), (x + 4, z), (x, z)]
                shape.face([(a, WATER_LEVEL, b) for a, b in ring], material,
                           [mix(WHITE, far, off_shore(a, b) / 6 - 0.3) for a, b in ring], metres=4)
