"""Sunwater Ruins: a beach, an avenue, a ferry, a walled court and the beacon's terrace."""
import palette as p
import props
from level import Level
from shapes import Point
from tiles import Tile, TileMap

LEGEND = {
    ".": Tile(0, "sand", "cliff"), ",": Tile(1, "grass", "cliff", "turf"),
    "g": Tile(2, "grass", "cliff", "turf"), "#": Tile(4.5, "grass", "cliff", "turf"),
    "%": Tile(7.5, "grass", "cliff", "turf"),
    "o": Tile(0, "paving", "masonry", wild=False), "p": Tile(1, "paving", "masonry", wild=False),
    "q": Tile(2, "paving", "masonry", "frieze", False),
    "r": Tile(3, "paving", "masonry", "frieze", False),
    "W": Tile(6, "paving", "masonry", "frieze", False),
}
MAP = """
       rrrrr
      rrrrrrr
      rrrrrrr
      rrrrrrr
       rrrrr
      ggqqqgg
     gggqqqggg
    WWWWqqqWWWW
    rggqqqqqggr
    rqqqqqqqqqr
    rqqqqrrqqqr
    rqqqqqqqqqr
    rggqqqqqggr
     ggrqqqrgg
        qqq

  #
  %#              .

        qqq    gg
   #ggggqqqgg  gg
  %#ggggqqqggg
  %%#,,,ppp,,,,
  %%#,,,ppp,,,#
  %#,,,,ppp,,,##
   #,,,,ppp,,,,#
   ##,,,ppp,,,..
   ##...ooo.....
   %#...........
   ##..........
    ...........
     .........
      ......
"""


def wet_foot(height: float) -> p.Color:
    return p.mix("#88a0a8", p.WHITE, (height + 0.5) * 2)


def build_architecture(level: Level) -> None:
    foot: Point
    for foot in ((0, 0, 10), (0, 1, 20), (0, 2, 54)):
        with level.at(foot):
            props.stairs(level.ground, 6, "paving", "masonry")
    for foot, span, height in (((0, 1, 12.2), 5, 4), ((0, 2, 24), 5, 5.2), ((0, 3, 63.5), 4.5, 4)):
        with level.at(foot):
            props.portico(level.solid, span, height)
    for x, y, z, height in ((3.6, 1, 15.5, 2.4), (-3.6, 1, 16.4, 3.6), (3.6, 1, 18.5, 3.4),
                            (8, -0.6, 31, 3.5), (-6.5, -0.6, 33, 2.2), (-10, -0.6, 30, 4.4),
                            (-7, 0, 7.5, 1.4), (5.4, 3, 61.5, 3), (-5.4, 3, 61.5, 2)):
        with level.at((x, y, z)):
            props.column(level.solid, height, broken=True)
    for _ in level.each((3.7, 0, 9.8), (-3.8, 2, 48.2), (3.9, 2, 48.2)):
        props.urn(level.solid)
    for side in (-1, 1):
        level.brazier((3.4 * side, 3, 56.2), 0)
    level.gate((0, 2, 50), "masonry", "frieze", guarded=False)
    level.beacon((0, 3, 60), "masonry")


def plant(level: Level) -> None:
    for size in level.each((5.5, 0, 6.5), (-5.2, 0, 4), (-7, 1, 17.5), (8, 2, 23),
                           (-13, 2, 25), (7.5, 2, 38), (-7, 2, 38)):
        props.palm(level.decor, 4.6 * size)
    for size in level.each((-4.4, 2, 22.6), (-4.6, 2, 39.6), (5.2, 2, 23.5), (7.6, 2, 47.6),
                           (-7.6, 2, 47.8), (5.5, 2, 53), (-5.5, 2, 53)):
        props.cypress(level.solid, 4.6 * size)
    for size in level.each((13, 7, 20), (14, 7, 30), (-12, 4, 16.5)):
        props.cypress(level.decor, 4 * size)
    for size in level.each((7.6, 1, 13), (-6.5, 1, 12.4), (8.2, 1, 18.5), (7.6, 2, 40.3)):
        props.bush(level.solid, size)
    for size in level.each((8, 0, 4.5), (-9, -0.5, 2.5), (-13, -0.5, 6), (11, -0.5, 33)):
        props.boulder(level.solid, 1.2 * size, "cliff")
    for foot in ((4.2, 1, 12), (-4, 1, 12.2), (-4.6, 1, 19.6), (5, 1, 17), (-8, 1, 14),
                 (3.8, 2, 22), (-3.8, 2, 22), (6.5, 2, 40), (-6, 2, 40.2), (-6, 2, 48),
                 (-5, 1, 16)):
        with level.at(foot, level.dice.uniform(-35, 35)):
            props.tuft(level.decor, 1)


def populate(level: Level) -> None:
    level.checkpoint((0, 0, 6.5), "Press × to jump, and □ to spin.")
    level.checkpoint((0, 2, 25.5), "L1 and R1 turn the camera.")
    level.checkpoint((0, 2, 38.5), "Find the sun plate.")
    level.embers((0, 0, 5.5), (0, 0, 8.5), 3)
    level.embers((0, 1, 13), (0, 1, 18), 4)
    level.embers((0, 2, 29.5), (0, 2, 32.5), 3)
    level.embers((-8, 2, 23.5), (-12, 2, 24), 3, arc=1.2)
    level.embers((0, 2, 49), (0, 2, 52), 3)
    level.embers((0, 3, 55), (0, 3, 57), 2)
    level.mark("Heart", (-13, 2.7, 24), (-7.5, 2.7, 44))
    level.mark("Crate", (3.9, 2.45, 41.4), (-6, 2.45, 42), (-3.5, 0.45, 5))
    level.mark("Beetle", (-1, 2, 46.5), (-4, 2, 46), (2, 2, 47.5))
    level.raft((0, 2, 28.7), (0, 2, 33.3), 1.8, "masonry")
    level.plate((6.6, 2, 45))


def build() -> None:
    level, ground = Level(1), TileMap(MAP, LEGEND)
    ground.build(level.ground, wet_foot)
    ground.surround(level.liquid)
    build_architecture(level)
    plant(level)
    populate(level)
    level.export("ruins")
