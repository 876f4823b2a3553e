"""Shows many flat models side by side, so that one run of the emulator checks them all."""
import math

import numpy as np

from support.harness import camera, mesh

BACKGROUND = (64, 96, 128)
DISTANCE, GAP = 6, 4


class Wall:
    """Each model's square metre around its origin, facing +Z, fills `side` x `side` pixels."""

    def __init__(self, project, side=40, display=(320, 240)):
        self.project, self.side, self.display = project, side, display
        self.actors, self.corners, self.settings = [], {}, {}
        self.run = None

    def add(self, name, contents, metres=1, **settings):
        """`name` is the file's, and `metres` the model's size."""
        self.project.write(f"assets/{name}", contents)
        self.settings[f"assets/{name}"] = {"keep_textures": True, **settings}
        step = self.side + GAP
        row, column = divmod(len(self.actors), (320 - GAP) // step)
        left, top = self.corners[name] = GAP + column * step, GAP + row * step
        assert top + self.side <= 240, "the wall is full"
        pixel = DISTANCE / 240
        position = [(left + self.side / 2 - 160) * pixel, (120 - top - self.side / 2) * pixel, 0]
        self.actors.append(mesh(name.replace("/", " "), f"assets/{name}", position=position,
                                scale=[self.side * pixel / metres] * 3))

    def write(self):
        width, height = self.display
        self.project.settings(assets=self.settings, display={"width": width, "height": height})
        eye = camera((0, 0, DISTANCE), (0, 180, 0), fov=2 * math.degrees(math.atan(0.5)))
        self.project.scene([eye, *self.actors], background=BACKGROUND)

    def show(self, *options):
        self.write()
        self.run = self.project.run(*options, frames=6)
        assert self.run.json["totals"]["mesh"]["triangles_dropped"] == 0
        return self

    def samples(self, name, columns, rows):
        """The colours in the middles of a grid's cells over the model."""
        left, top = self.corners[name]
        x = (left + (np.arange(columns) + 0.5) * self.side / columns) * self.display[0] / 320
        y = (top + (np.arange(rows) + 0.5) * self.side / rows) * self.display[1] / 240
        return self.run.pixels[np.ix_(y.astype(int), x.astype(int))]

    def inside(self, name):
        """All of its pixels but a border of one."""
        return self.samples(name, self.side, self.side)[1:-1, 1:-1]

    def check(self, name, expected, tolerance=8):
        """`expected` is a colour, or rows of them. The tolerance is one step of 15-bit colour."""
        expected = np.asarray(expected)
        if expected.ndim == 1:
            expected = np.tile(expected, (8, 8, 1))
        seen = self.samples(name, expected.shape[1], expected.shape[0])
        wrong = np.argwhere(np.abs(seen - expected).max(axis=2) > tolerance)
        assert len(wrong) == 0, (f"{name}: {len(wrong)} wrong, and {wrong[0]} is "
                                 f"{seen[tuple(wrong[0])]}, not {expected[tuple(wrong[0])]}")
