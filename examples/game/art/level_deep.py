"""Cinder Deep: a crystal grotto, a lake of lava, a guarded forge and the beacon's vault."""
import palette as p
import props
import stage
from level import Level
from tiles import Tile, TileMap

LEGEND = {
    ".": Tile(0.5, "flags", "rock"), "#": Tile(7, "rock", "rock"), "^": Tile(2.6, "rock", "rock"),
    "f": Tile(0.5, "flags", "bricks", wild=False), "u": Tile(1.5, "flags", "bricks", wild=False),
    "B": Tile(6.5, "bricks", "bricks", wild=False),
}
MAP = """
    #######
   ##~~~~~##
   #~~uuu~~#
   #~uuuuu~#
   #~uuuuu~#
   #~~uuu~~#
   ##~fff~##
    ##fff##
  BBBBfffBBBB
  BfffffffffB
  BfffffffffB
  Bfff~~~fffB
  BfffffffffB
  BfffffffffB
  BBBfffffBBB
 ##^~~fff~~^##
##~~~~~~~~~~~##
#~~^~~~~~~~~~~#
#~~~~~~~~~~~~~#
#^~~~~~~~~...^#
#~~~~~~~~~...##
#~~~~~~~~~...#
##~~ff~~~~~~~#
 #~~~~~~~^~~##
 #^...~~~~~##
 ##....^####
  #.....##
  #^.....##
  ##......##
   #^......#
   ##.....^#
    #.....##
    ##...##
     #...#
     #####
"""
ICE, AMETHYST = ("#104878", "#50e0f0"), ("#502878", "#e080f0")


def into_darkness(height: float) -> p.Color:
    return p.mix(p.WHITE, "#000000", (height - 3) / 4)


def lava_fall(level: Level) -> None:
    for low in (0, 2, 4):
        ring = [(side * (1 - y / 14), y, -y * y / 60)
                for side, y in ((-1, low), (1, low), (1, low + 2), (-1, low + 2))]
        level.glow.face(ring, "lavafall", [into_darkness(y + 1) for _, y, _ in ring])


def light(level: Level) -> None:
    for foot in ((2.6, 0.5, 9), (7.6, 0.5, 19.5), (-9.5, 0.5, 29.5), (4, 0.5, 40), (-4, 0.5, 40),
                 (3.4, 0.5, 49.6), (-3.4, 0.5, 49.6)):
        level.brazier(foot)
    for (x, y, z), (deep, bright) in (
            ((-3.8, 0.5, 11.5), ICE), ((8, 0.5, 16), AMETHYST), ((0.2, 0.5, 16.2), ICE),
            ((-9.6, 0.5, 26), AMETHYST), ((8, 0.5, 47), ICE), ((-8, 0.5, 47), ICE),
            ((4.2, 1.5, 62), AMETHYST), ((-4.2, 1.5, 62), ICE), ((8, 2.3, 34), ICE)):
        for _ in level.each((x, y, z)):
            props.crystals(level.glow, level.dice, deep, bright)
        level.mark("Glimmer", (x, y + 0.9, z))
        stage.add_lamp((0.9 * x, y + 1.6, z - 0.6), bright, 7, 1.7)
    for x, z in ((9, 25), (1, 23), (-6, 22.5), (9, 31), (-1, 30), (6, 35.5), (-7, 35), (0, 46),
                 (5, 57), (-5, 57), (0, 66)):
        stage.add_lamp((x, 1.2 if z == 46 else 0.8, z), "#ff6020", 9)
    level.mark("Bubbles", (3, -0.4, 31), (-3, -0.4, 23), (0, -0.4, 46))


def furnish(level: Level) -> None:
    for size in level.each((-4.5, 0.5, 7), (5, 0.5, 12.5), (-2.4, 0.5, 14), (11, -0.5, 27),
                           (-1, -0.5, 21), (4, -0.5, 33.5), (-11, -0.5, 34), (-4, 2.2, 22)):
        props.spike(level.solid, 2.8 * size)
    for size in level.each((2, 7, 13), (6, 7, 22), (-1, 7, 27), (-6, 7, 31), (4, 7, 32)):
        with level.decor.at(tilt=180):
            first = len(level.decor.faces)
            props.spike(level.decor, 3 * size)
            for face in level.decor.faces[first:]:
                face.colors = [into_darkness(point.y) for point in face.points]
    with level.at((0, 0.5, 56)):
        props.stairs(level.ground, 6, "flags", "bricks")
    for foot, turn in (((10.6, -0.5, 30.5), -110), ((-6, -0.5, 36.2), 170), ((0, -0.5, 66), 180)):
        with level.at(foot, turn):
            lava_fall(level)
    level.gate((0, 0.5, 52), "bricks", "bricks", guarded=True)
    level.beacon((0, 1.5, 61.5), "bricks")


def populate(level: Level) -> None:
    level.checkpoint((5, 0.5, 18.5), "Mind the lava!")
    level.checkpoint((0, 0.5, 39.5), "The gate opens when its guards are gone.")
    level.embers((0, 0.5, 8), (4.5, 0.5, 16), 5)
    level.embers((5.4, 0.5, 20.5), (5.2, 0.5, 24), 3, arc=1.2)
    level.embers((2.5, 0.5, 27), (-1.5, 0.5, 27), 3)
    level.embers((0, 0.5, 53), (0, 1.5, 58.5), 4)
    level.mark("Heart", (-8, 1.2, 28), (7.5, 1.2, 43))
    level.mark("Crate", (-7, 0.95, 43), (6.5, 0.95, 45.5))
    level.mark("Beetle", (0, 0.5, 49), (-2, 0.5, 48.5), (2, 0.5, 48.5), (6, 0.5, 49))
    level.mark("Roost", (-3, 3, 29))
    level.raft((5, 0.5, 26.8), (-3, 0.5, 26.8), 2.5, "bricks")
    level.raft((-6.5, 0.5, 33), (-0.5, 0.5, 35.3), 2, "bricks")


def build() -> None:
    level, ground = Level(2), TileMap(MAP, LEGEND)
    ground.build(level.ground, into_darkness, highest=5)
    ground.fill_pools(level.liquid, "lava")
    light(level)
    furnish(level)
    populate(level)
    level.export("deep")
