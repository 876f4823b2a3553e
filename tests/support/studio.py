"""Scenes whose pixels are compared with the lighting formula, with dithering off."""
import numpy as np
from reference import Camera, rotation_matrix, unit

from support.harness import actor, camera

STEP = 8  # of a five-bit colour


def light(name="Sun", rotation=(0, 0, 0), position=(0, 0, 0), **properties):
    return actor(name, {"Light": properties}, rotation=rotation, position=position)


def lamp(name, position, **properties):
    return light(name, position=position, type="point", **properties)


def thing(name, model="builtin:cube", lighting="realtime", mesh=None, more=None, **keys):
    return actor(name, {"Mesh": {"model": model, "lighting": lighting, **(mesh or {})},
                        **(more or {})}, **keys)


def ground(lighting="baked", size=10, name="Ground", position=(0, 0, 0), **mesh):
    return thing(name, "builtin:ground", lighting, mesh, scale=[size, 1, size], position=position)


def formula(color, ambient, lights, normal, point=(0, 0, 0)):
    """What the manual says that a surface shows. `lights` are actors."""
    total = np.divide(ambient, 255.0)
    for each in lights:
        given = each["components"]["Light"]
        way, falloff = -rotation_matrix(each["rotation"])[:, 2], 1
        if given.get("type") == "point":
            way = np.subtract(each["position"], point)
            falloff = max(0, 1 - np.linalg.norm(way) / given.get("range", 10)) ** 2
        total = total + (np.divide(given.get("color", (255,) * 3), 255) * given.get("intensity", 1)
                         * max(0, unit(np.array(normal, float)) @ unit(way)) * falloff)
    return np.minimum(np.multiply(color, total), 255)


def within_a_step(seen, expected):
    return np.abs(np.floor_divide(seen, STEP) - np.floor_divide(expected, STEP)).max() <= 1


class Studio:
    def __init__(self, project, position=(0, 0, -8), rotation=(0, 0, 0), **lens):
        self.project, self.run = project, None
        self.eye = camera(position, rotation, **lens)
        self.camera = Camera(np.array(position, float), rotation_matrix(rotation), **lens)
        self.settings()

    def settings(self, **keys):
        """Textures of one colour stand for any, so they are kept."""
        keys.setdefault("assets", {"*": {"keep_textures": True}})
        self.project.settings(display={"width": 320, "height": 240, "dither": False}, **keys)

    def write(self, actors, ambient=(0, 0, 0), lighting=None, **keys):
        self.project.scene([self.eye, *actors], lighting={"ambient": ambient, **(lighting or {})},
                           **keys)

    def shoot(self, actors, frames=6, **keys):
        self.write(actors, **keys)
        self.run = self.project.run(frames=frames)
        assert self.run.json["totals"]["mesh"]["triangles_dropped"] == 0
        return self.run

    def at(self, *point):
        x, y = self.camera.to_pixels(np.array(point, float))
        assert 0 <= x < 320 and 0 <= y < 240, f"{point} is out of view"
        return self.run.pixels[int(y), int(x)]

    def check(self, point, expected):
        assert within_a_step(self.at(*point), expected), (point, self.at(*point), expected)


def from_above(project, height=10, **lens):
    """It sees about 11 x 15 m of the ground, at the usual height and lens."""
    return Studio(project, (0, height, 0), (90, 0, 0), **lens)
