"""Which parts of some edges a camera sees, by casting rays, against a picture drawn in lines."""
import itertools

import numpy as np
from reference import rotation_matrix

FOCAL = 120 / np.tan(np.radians(30))
CUBE = np.array(list(itertools.product((-0.5, 0.5), repeat=3)))
CUBE_EDGES = np.array([(a, b) for a in CUBE for b in CUBE if np.abs(a - b).sum() == 1
                       and sum(b - a) > 0])


class Box:
    def __init__(self, position, rotation=(0, 0, 0), scale=(1, 1, 1)):
        self.keys = {"position": list(position), "rotation": list(rotation), "scale": list(scale)}
        self.matrix, self.position = rotation_matrix(rotation) * scale, np.array(position)
        self.edges = CUBE_EDGES @ self.matrix.T + self.position

    def hides(self, eye, points):
        inverse = np.linalg.inv(self.matrix)
        start, way = inverse @ (eye - self.position), (points - eye) @ inverse.T + 1e-12
        crossings = np.sort([(-0.5 - start) / way, (0.5 - start) / way], axis=0)
        enters, leaves = crossings[0].max(axis=1), crossings[1].min(axis=1)
        return (0 < enters) & (enters < leaves - 1e-6) & (enters < 0.995)


class Ball:
    def __init__(self, position, radius):
        self.position, self.radius = np.array(position), radius

    def hides(self, eye, points):
        way = points - eye
        along = np.clip(way @ (self.position - eye) / (way * way).sum(axis=1), 0, 1)
        return np.linalg.norm(eye + along[:, None] * way - self.position, axis=1) < self.radius


def seen_pixels(edges, solids, eye, rotation=(0, 0, 0), near=0.1):
    """A mask of the screen."""
    edges, eye = np.array(edges, float), np.array(eye, float)
    points = np.linspace(edges[:, 0], edges[:, 1], 600).reshape(-1, 3)
    for solid in solids:
        points = points[~solid.hides(eye, points)]
    seen = (points - eye) @ rotation_matrix(rotation)
    seen = seen[seen[:, 2] > near]
    x, y = np.round([160, 120] - FOCAL * seen[:, :2] / seen[:, 2:]).astype(int).T
    mask = np.zeros((240, 320), bool)
    inside = (x >= 0) & (x < 320) & (y >= 0) & (y < 240)
    mask[y[inside], x[inside]] = True
    return mask


def widened(mask, pixels):
    padded = np.pad(mask, pixels)
    return np.any([padded[y:y + 240, x:x + 320]
                   for y, x in itertools.product(range(2 * pixels + 1), repeat=2)], axis=0)


def mismatch(drawn, wanted, slack=1):
    """The share of the lines' pixels that are missing, and that are surplus."""
    assert wanted.sum() > 20
    return ((wanted & ~widened(drawn, slack)).sum() / wanted.sum(),
            (drawn & ~widened(wanted, slack)).sum() / wanted.sum())
