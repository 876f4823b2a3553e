"""What every level is made of: scenery sorted by how it is lit and met, and places for actors."""
import random
from collections.abc import Iterator, Sequence
from contextlib import ExitStack, contextmanager

from mathutils import Vector

import props
import stage
from palette import WHITE, rgb
from shapes import PLAIN, Point, Shape

WATER_LEVEL = -0.5
PROPS_LAYER, HERO_LAYER = 1, 2  # the camera passes through both
TRIGGER = {"Collider.trigger": True, "Collider.mask": 1 << HERO_LAYER}


class Level:
    def __init__(self, seed: int) -> None:
        stage.clear()
        self.dice = random.Random(seed)
        self.ground = Shape()  # stops the camera too
        self.solid = Shape()
        self.decor = Shape()
        self.glow = Shape()
        self.liquid = Shape()

    @contextmanager
    def at(self, position: Point, turn: float = 0) -> Iterator[None]:
        with ExitStack() as placed:
            for shape in (self.ground, self.solid, self.decor, self.glow):
                placed.enter_context(shape.at(position, turn))
            yield

    def each(self, *positions: Point) -> Iterator[float]:
        """Goes to each place, turned at random, and gives a size near 1."""
        for position in positions:
            with self.at(position, self.dice.uniform(0, 360)):
                yield self.dice.uniform(0.85, 1.15)

    def mark(self, name: str, *positions: Point) -> None:
        """The scene file's overrides put a prefab at each."""
        for position in positions:
            stage.add(name, position=position)

    def embers(self, start: Point, end: Point, count: int, arc: float = 0) -> None:
        """A row over the floor between two points, or the arc of a jump."""
        for t in (i / (count - 1) for i in range(count)):
            lift = Vector((0, 0.7 + 4 * arc * t * (1 - t), 0))
            self.mark("Ember", Vector(start).lerp(Vector(end), t) + lift)

    def checkpoint(self, position: Point, hint: str = "") -> None:
        stage.add("Checkpoint", None, position,
                  {"Checkpoint.hint": hint, "Collider.size": [14, 6, 1.5], **TRIGGER})

    def brazier(self, position: Point, metres: float = 7.5) -> None:
        x, y, z = position
        with self.at(position):
            props.brazier(self.solid)
        self.mark("Fire", (x, y + 1.3, z))
        if metres:
            stage.add_lamp((x, y + 2, z), "#ffa858", metres)

    def beacon(self, position: Point, stone: str) -> None:
        with self.at(position):
            props.beacon(self.solid, stone)
        self.mark("Beacon", position)

    def raft(self, start: Point, end: Point, seconds: float, side: str) -> None:
        raft = Shape()
        depth = start[1] - WATER_LEVEL - 0.1
        with raft.at((0, -depth, 0)):
            raft.box((3, depth, 3), side, top="emblem")
        stage.add_shape("Raft", raft, start, {
            "Raft.travel": list(Vector(end) - Vector(start)), "Raft.seconds": seconds,
            "Collider.shape": "box", "Mesh.sort_bias": 1.2})

    def gate(self, position: Point, stone: str, beam: str, guarded: bool) -> None:
        """It fills a gap of 6 m in a wall."""
        with self.at(position):
            for side in (-1, 1):
                with self.at((2.5 * side, 0, 0)):
                    self.ground.box((1, 4, 2.4), stone)
                with self.at((4.2 * side, 1.2, -1.08), 180):
                    self.glow.card(1.1, 2.2, "banner")
            with self.at((0, 4, 0)):
                props.lintel(self.solid, 6.8, beam, 2.8)
        gate = stage.add("Gate", None, position, {"Gate.guarded": guarded})
        for side in (-1, 1):
            leaf = Shape()
            with leaf.at((-side, 0, 0)):
                leaf.box((2, 4, 0.2), PLAIN, "#187888")
            for face in leaf.faces[0:3:2]:  # each shows half of the sun
                face.material, face.colors = "emblem", [rgb(WHITE)] * 4
                face.uvs = [(abs(point.x) / 4, point.y / 4) for point in face.points]
            stage.add_shape("Leaf", leaf, (2 * side, 0, -0.9), {
                "Collider.shape": "box", "Collider.layer": PROPS_LAYER}).parent = gate

    def plate(self, position: Point) -> None:
        plate = Shape()
        plate.box((1.6, 0.16, 1.6), "planks", top="emblem")
        stage.add_shape("Plate", plate, position,
                        {"Plate.gate": "Gate", "Collider.size": [1.4, 0.6, 1.4], **TRIGGER})

    def export(self, name: str) -> None:
        unlit = {"Mesh.lighting": "unlit", "Mesh.casts_shadows": False}
        parts: Sequence[tuple[str, Shape, stage.Properties]] = (
            ("Ground", self.ground, {"Collider.shape": "mesh"}),
            ("Props", self.solid, {"Collider.shape": "mesh", "Collider.layer": PROPS_LAYER}),
            ("Decor", self.decor, {}), ("Glow", self.glow, {**unlit, "Mesh.sort_bias": -0.7}),
            ("Liquid", self.liquid, {**unlit, "Mesh.sort_bias": 6}))
        for part, shape, properties in parts:
            if shape.faces:
                stage.add_shape(part, shape, properties=properties)
        stage.export(f"levels/{name}.glb")
