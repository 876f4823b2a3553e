"""The cape with the lighthouse: behind the title at sunset, and the ending by night."""
import props
import stage
from level import Level
from level_ruins import DEEP_SEA, LEGEND, wet_foot
from tiles import TileMap

MAP = """
     gg##
    ggg###
    ggg###
     gg###
      ,,,
       ,,    .
  ..,,,,,
 ..,,,,,,,
 ..,,,,,,,
  ..,,,,,
"""


def build() -> None:
    level, ground = Level(4), TileMap(MAP, LEGEND)
    ground.build(level.ground, wet_foot)
    ground.flood(level.liquid, "water", 16, DEEP_SEA)
    with level.at((-2, 4.2, 15)):
        props.lighthouse(level.solid, level.glow)
    for size in level.each((7.5, 0, 5), (4.5, 2, 14)):
        props.palm(level.decor, 4.8 * size)
    for size in level.each((1.5, 2, 17), (2, 2, 13)):
        props.cypress(level.solid, 4 * size)
    for size in level.each((-3.8, 1, 4.5), (4, 1, 5.8)):
        props.bush(level.solid, 0.8 * size)
    for size in level.each((-8, -0.5, 9), (10, -0.5, 10), (-10, -0.5, 10.5)):
        props.boulder(level.solid, 1.4 * size, "cliff")
    with level.at((-2.6, 1, 6)):
        props.column(level.solid, 1.8, broken=True)
    for size in level.each((2.9, 1, 2), (-1.4, 1, 2.6), (0.4, 1, 4.6), (3.6, 1, 3.8), (-2.4, 1, 1.5)):
        for turn in (0, 90):
            with level.at((0, 0, 0), turn):
                level.decor.card(0.7 * size, 0.6 * size, "tuft")
    level.brazier((3.2, 1, 2.8), 0)
    stage.add_lamp((2.6, 2.6, 1.2), "#ffb868", 7)
    level.export("cape")
