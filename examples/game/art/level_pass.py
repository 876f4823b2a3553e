"""Frostpine Pass: a road through a valley, over two rivers, to the lighthouse's village."""
import math

import numpy as np
from mathutils import Vector, noise

import props
import stage
from level import WATER_LEVEL, Level

STEP, FIRST, LAST = 2.5, -10.0, 290.0
BRIDGE, FERRY = (70.0, 80.0), (165.0, 175.0)
GATE, SQUARE = 237.5, 255.0
LAMPS = (9, 23, 37, 51, 65, 83, 96, 109, 122, 135, 149, 163, 178, 191, 205, 219, 233, 247, 261)
# Each of these is (z, value) pairs along the road.
BENDS = ((0, 0), (10, 0), (40, 13), (65, 4), (85, 4), (115, -14), (140, -4), (160, 6), (180, 6),
         (205, -8), (230, 0), (290, 0))
HEIGHTS = ((0, 2), (25, 3.2), (65, 0.6), (85, 0.6), (120, 4.5), (160, 0.6), (180, 0.6), (230, 4),
           (290, 4))
WIDTHS = ((-10, 2), (0, 9), (20, 12), (45, 8), (75, 12), (100, 8), (125, 16), (145, 9), (170, 11),
          (195, 7), (215, 11), (232, 5), (242, 5), (252, 14), (272, 14), (290, 2))


def eased(keys: tuple[tuple[float, float], ...], z: float) -> float:
    along, values = zip(*keys)
    return float(np.mean(np.interp(np.linspace(z - 5, z + 5, 9), along, values)))


def spot(z: float, aside: float = 0, above: float = 0) -> Vector:
    """On the ground, `aside` metres left of the road's middle."""
    x, width = eased(BENDS, z) + aside, eased(WIDTHS, z)
    wildness = min(max(abs(aside) - 3, 0) / 6, 1) * (0.3 if z > GATE else 1)
    drifts = wildness * (0.7 + 1.1 * noise.noise(Vector((x / 7, 0, z / 7))))
    wall = max(abs(aside) - width, 0)
    return Vector((x, eased(HEIGHTS, z) + drifts + min(wall * 1.9, 3.6 + wall * 0.45) + above, z))


def row(z: float) -> list[Vector]:
    width = eased(WIDTHS, z)
    half = [1.7, *(1.7 + (width - 1.7) * share for share in (0.25, 0.6, 1)),
            width + 2.4, width + 7]
    return [spot(z, aside) for aside in (*(-each for each in reversed(half)), 0, *half)]


def in_river(z: float, margin: float = 0) -> bool:
    return any(near - margin < z < far + margin for near, far in (BRIDGE, FERRY))


def lay_ground(level: Level) -> None:
    for z in np.arange(FIRST, LAST, STEP):
        near, far = row(z), row(z + STEP)
        for strip in range(len(near) - 1):
            corners = [far[strip], far[strip + 1], near[strip + 1], near[strip]]
            if in_river(z + STEP / 2):
                level.liquid.face([(c.x, WATER_LEVEL, c.z) for c in corners], "water", "#7880c8")
                continue
            material = "road" if strip in (5, 6) else "rock" if strip in (1, 10) else "snow"
            u, v = strip % 2 / 2, z / STEP % 2 / 2  # a quarter of the texture
            level.ground.face(corners, material, smooth=True,
                              uvs=[(u, v + 0.5), (u + 0.5, v + 0.5), (u + 0.5, v), (u, v)])
            for (a, b), beyond in ((corners[:2], z + 1.5 * STEP), (corners[2:], z - STEP / 2)):
                if in_river(beyond) or not FIRST < beyond < LAST:
                    level.ground.face([(a.x, WATER_LEVEL, a.z), (b.x, WATER_LEVEL, b.z), b, a],
                                      "rock")
    for z in (FIRST + 3, LAST - 3):
        with level.at(spot(z, 0, -1)):
            props.boulder(level.ground, 7, "rock")


def plant(level: Level, clearings: list[Vector]) -> None:
    for z in np.arange(FIRST + 4, LAST - 4, 1.55):
        width, side = eased(WIDTHS, z), level.dice.choice((-1, 1))
        on_ridge = width < 7 or level.dice.random() < 0.3 or z > GATE - 6
        foot = spot(z, side * (width + 4 if on_ridge else level.dice.uniform(4.6, width)))
        if in_river(z, 1.5) or any((foot - other).length < 4.2 for other in clearings):
            continue
        for size in level.each(foot):
            if level.dice.random() < 0.14:
                with level.at((0, -0.3, 0)):
                    props.boulder(level.solid, 1.3 * size, "road")
            else:
                props.pine(level.decor if on_ridge else level.solid, 5.6 * size ** 2)


def build_village(level: Level) -> list[Vector]:
    cabins = [(16, 7), (54, -6.5), (118, 8), (127, -8), (252, 9.5), (254, -9.5),
              (263, 10), (265, -10)]
    for z, aside in cabins:
        with level.at(spot(z, aside), -math.copysign(115, aside)):
            props.cabin(level.solid, level.glow)
    with level.at(spot(274, -3.5), 180):
        props.lighthouse(level.solid, level.glow)
    level.gate(spot(GATE), "bricks", "planks", guarded=False)
    for side in (-1, 1):
        with level.at(spot(GATE) + Vector((5.5 * side, 0, 0))):
            level.ground.box((5, 5.5, 2), "bricks", top="snow")
    level.beacon(spot(268), "bricks")
    return [spot(z, aside) for z, aside in cabins]


def furnish_road(level: Level) -> None:
    for index, z in enumerate(LAMPS):
        aside = 2.7 if index % 2 else -2.7
        with level.at(spot(z, aside)):
            props.lamp_post(level.solid, level.glow)
        level.mark("Lantern", spot(z, aside, 2.5))
        stage.add_lamp(spot(z, 0.7 * aside, 2.2), "#ffa040", 7.5, 1.8)
        if not in_river(z + 4, 2) and z < GATE - 10:
            way = spot(z + 5) - spot(z + 3)
            with level.at(spot(z + 4, -1.2 * aside), math.degrees(math.atan2(way.x, way.z))):
                props.fence(level.decor)
    for z in np.arange(BRIDGE[0], BRIDGE[1], STEP):
        with level.at(spot(z + STEP / 2, 0, -0.3)):
            if z != BRIDGE[0] + 2 * STEP:  # one span has fallen
                level.ground.box((3.4, 0.3, STEP), "planks")
                for side in (-1.6, 1.6):
                    with level.at((side, 0.2, 0)):
                        props.fence(level.decor)


def populate(level: Level) -> None:
    for z, hint in ((64, "The bridge is out. Jump!"), (122, ""), (160, ""), (182, ""), (244, "")):
        level.checkpoint(spot(z), hint)
    for z in (10, 44, 92, 142, 192):
        level.embers(spot(z), spot(z + 6), 4)
    level.embers(spot(74.3), spot(78.2), 3, arc=1.2)
    level.mark("Heart", spot(128, 3, 0.7), spot(226, -2, 0.7))
    level.embers(spot(121, 3), spot(121, 9), 3)
    level.mark("Roost", spot(106, 0, 3), spot(170, 0, 3))
    level.mark("Beetle", spot(SQUARE + 4, 3), spot(SQUARE + 5, -3), spot(SQUARE + 8))
    level.raft(spot(FERRY[0] + 1.7), spot(FERRY[1] - 1.7), 2, "planks")
    level.plate(spot(GATE - 6, 1.6))


def build() -> None:
    level = Level(3)
    lay_ground(level)
    plant(level, build_village(level))
    furnish_road(level)
    populate(level)
    level.export("pass")
