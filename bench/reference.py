"""What an exact renderer shows: a ray through each pixel's centre, and the nearest face it hits."""
import math
from dataclasses import dataclass
from typing import Sequence

import numpy as np
import numpy.typing as npt

Vector = npt.NDArray[np.float64]
WIDTH, HEIGHT = 320, 240


def unit(vector: Vector) -> Vector:
    return np.asarray(vector / np.linalg.norm(vector))


def rotation_matrix(degrees: Sequence[float]) -> Vector:
    """Ry Rx Rz, as in a scene file."""
    (sx, sy, sz), (cx, cy, cz) = np.sin(np.radians(degrees)), np.cos(np.radians(degrees))
    return np.asarray(np.array([[cy, 0, sy], [0, 1, 0], [-sy, 0, cy]])
                      @ np.array([[1, 0, 0], [0, cx, -sx], [0, sx, cx]])
                      @ np.array([[cz, -sz, 0], [sz, cz, 0], [0, 0, 1]]))


def euler_of(matrix: Vector) -> list[float]:
    return [math.degrees(angle) for angle in (math.asin(-matrix[1, 2]),
                                              math.atan2(matrix[0, 2], matrix[2, 2]),
                                              math.atan2(matrix[1, 0], matrix[1, 1]))]


def look_at(direction: Vector) -> Vector:
    """The rotation, with no roll, whose +Z is that direction."""
    x, y, z = direction
    return rotation_matrix([math.degrees(math.atan2(-y, math.hypot(x, z))),
                            math.degrees(math.atan2(x, z)), 0])


@dataclass
class Camera:
    position: Vector
    rotation: Vector
    fov: float = 60
    near: float = 0.1
    far: float = 100

    @property
    def focal_length(self) -> float:
        return HEIGHT / 2 / math.tan(math.radians(self.fov) / 2)

    def to_view(self, points: Vector) -> Vector:
        """x to the right, y down and z ahead."""
        return np.asarray((points - self.position) @ self.rotation * np.array([-1.0, -1.0, 1.0]))

    def to_pixels(self, points: Vector) -> Vector:
        """The centre of the top left pixel is (0.5, 0.5)."""
        view = self.to_view(points)
        return view[..., :2] / view[..., 2:] * self.focal_length + np.array([WIDTH, HEIGHT]) / 2.0


@dataclass
class Hits:
    face: npt.NDArray[np.int64]  # -1 where there is none
    weights: Vector  # of the face's three corners
    depth: Vector

    def interpolate(self, corner_values: Vector) -> Vector:
        """From [face, corner, channel] to [y, x, channel]."""
        return np.asarray(np.einsum("yxc,yxck->yxk", self.weights, corner_values[self.face]))


def cast(camera: Camera, triangles: Vector, double_sided: bool = False) -> Hits:
    """`triangles` is [face, corner, axis], counter-clockwise from the front."""
    xs, ys = np.meshgrid(np.arange(WIDTH) + 0.5 - WIDTH / 2, np.arange(HEIGHT) + 0.5 - HEIGHT / 2)
    rays = np.stack([xs / camera.focal_length, ys / camera.focal_length, np.ones_like(xs)], -1)
    hits = Hits(np.full((HEIGHT, WIDTH), -1), np.zeros((HEIGHT, WIDTH, 3)),
                np.full((HEIGHT, WIDTH), float(camera.far)))
    views = camera.to_view(triangles)
    sides: Vector = np.cross(np.roll(views, -1, 1), np.roll(views, -2, 1))
    volumes = np.einsum("fk,fk->f", views[:, 0], sides[:, 0])
    facing = volumes != 0 if double_sided else volumes < 0
    for face in np.flatnonzero(facing & (views[:, :, 2].max(1) > camera.near)):
        area = np.s_[:, :]
        if views[face, :, 2].min() > 0:
            corners = np.clip(camera.to_pixels(triangles[face]), 0, (WIDTH, HEIGHT)).astype(int)
            (left, top), (right, bottom) = corners.min(0), corners.max(0) + 1
            area = np.s_[top:bottom, left:right]
        over_depth = rays[area] @ (sides[face].T / volumes[face])
        depth = 1 / np.maximum(over_depth.sum(-1), 1e-30)
        hit = (over_depth.min(-1) >= -1e-12) & (depth >= camera.near) & (depth < hits.depth[area])
        hits.face[area][hit] = face
        hits.depth[area][hit] = depth[hit]
        hits.weights[area][hit] = over_depth[hit] * depth[hit][:, None]
    return hits
