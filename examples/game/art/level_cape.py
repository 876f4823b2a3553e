"""The cape with the lighthouse: behind the title at sunset, and the ending by night."""
import props
import stage
from level import Level
from level_ruins import LEGEND, wet_foot
from tiles import TileMap

MAP = """
             g###
            gg###
            gg###
             ggg









  ..
 ....

     ..,,,,
    ..,,,,,,
    ..,,,,,,
     ..,,,,
"""


def build() -> None:
    level, ground = Level(4), TileMap(MAP, LEGEND)
    ground.build(level.ground, wet_foot)
    ground.surround(level.liquid)
    with level.at((-14, 4.2, 37)):
        props.lighthouse(level.solid, level.glow)
    for size in level.each((4.7, 0.6, 5), (11, 0, 11.5), (-8.5, 2, 36)):
        props.palm(level.decor, 4.8 * size)
    for size in level.each((-10, 2, 34), (-10, 2, 39.5)):
        props.cypress(level.solid, 4 * size)
    for size in level.each((-3.8, 1, 4.5), (4, 1, 5.8)):
        props.bush(level.solid, 0.8 * size)
    for size in level.each((-8, -0.5, 14), (3, -0.5, 22), (-10, -0.5, 15.5)):
        props.boulder(level.solid, 1.4 * size, "cliff")
    with level.at((-5.2, 1, 5.5)):
        props.column(level.solid, 1.8, broken=True)
    for foot in ((-1.2, 1, 2.2), (0.2, 1, 4.6), (2.6, 1, 4.2), (-0.2, 1, 1.2)):
        with level.at(foot):
            props.tuft(level.decor, 0.6)
    level.brazier((3.2, 1, 2.8), 0)
    stage.add_lamp((2.6, 2.6, 1.2), "#ffb868", 7)
    level.export("cape")
