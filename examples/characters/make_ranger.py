"""Makes assets/ranger.glb: 600 triangles on 20 bones, with four clips."""
import math
from dataclasses import dataclass, field
from pathlib import Path

import numpy as np
from glb_writer import Floats, Glb, Triple, quaternion
from PIL import Image, ImageDraw

SIDES = (("L", 1), ("R", -1))

# Each bone's parent, and where its joint is.
BONES: dict[str, tuple[str | None, Triple]] = {
    "hips": (None, (0, 0.8, 0)), "spine": ("hips", (0, 0.92, 0)), "chest": ("spine", (0, 1.08, 0)),
    "neck": ("chest", (0, 1.27, 0)), "head": ("neck", (0, 1.35, 0)),
    "feather": ("head", (0, 1.7, -0.1))}
for side, x in SIDES:
    BONES |= {f"shoulder.{side}": ("chest", (x * 0.1, 1.22, 0)),
              f"arm.{side}": (f"shoulder.{side}", (x * 0.24, 1.2, 0)),
              f"forearm.{side}": (f"arm.{side}", (x * 0.29, 0.98, 0)),
              f"hand.{side}": (f"forearm.{side}", (x * 0.31, 0.78, 0)),
              f"thigh.{side}": ("hips", (x * 0.1, 0.76, 0)),
              f"shin.{side}": (f"thigh.{side}", (x * 0.11, 0.44, 0.01)),
              f"foot.{side}": (f"shin.{side}", (x * 0.11, 0.12, 0))}

# A centre, its half width and half depth, its row of the texture, and its one or two bones.
Ring = tuple[Triple, float, float, int, str]


@dataclass
class Shape:
    positions: list[Floats] = field(default_factory=list)
    uvs: list[tuple[float, float]] = field(default_factory=list)
    bones: list[list[str]] = field(default_factory=list)
    triangles: list[tuple[int, int, int]] = field(default_factory=list)

    def tube(self, rings: list[Ring], sides: int, left: int, width: int) -> None:
        """From the bottom up, with its seam at the back. A ring of no size closes it."""
        first = len(self.positions)
        for center, half_width, half_depth, row, bones in rings:
            for i in range(sides + 1):
                angle = 2 * math.pi * (i % sides) / sides
                self.positions.append(np.add(center, [-half_width * math.sin(angle), 0,
                                                      -half_depth * math.cos(angle)]))
                self.uvs.append(((left + 0.5 + (width - 1) * i / sides) / 128, (row + 0.5) / 128))
                self.bones.append(bones.split())
        for band in range(len(rings) - 1):
            for i in range(sides):
                a = first + band * (sides + 1) + i
                c = a + sides + 1
                self.triangles += [(a, a + 1, c + 1)] if rings[band][1] else []
                self.triangles += [(a, c + 1, c)] if rings[band + 1][1] else []

    def normals(self) -> Floats:
        points = np.array(self.positions)
        _, places = np.unique(points.round(5), axis=0, return_inverse=True)
        sums = np.zeros_like(points)
        for a, b, c in self.triangles:
            sums[places[[a, b, c]]] += np.cross(points[b] - points[a], points[c] - points[a])
        normals: Floats = sums[places] / np.linalg.norm(sums[places], axis=1, keepdims=True)
        return normals


def body() -> Shape:
    shape = Shape()
    shape.tube([
        ((0, 0.74, 0), 0, 0, 127, "hips"), ((0, 0.68, 0), 0.25, 0.19, 122, "hips"),
        ((0, 0.86, 0), 0.19, 0.14, 104, "hips"), ((0, 0.94, 0), 0.18, 0.135, 96, "spine hips"),
        ((0, 1.08, 0), 0.21, 0.155, 82, "chest spine"), ((0, 1.23, 0), 0.22, 0.13, 68, "chest"),
        ((0, 1.29, 0), 0.11, 0.1, 60, "neck chest"), ((0, 1.32, 0.01), 0.09, 0.09, 56, "head neck"),
        ((0, 1.38, 0.02), 0.17, 0.17, 48, "head"), ((0, 1.49, 0.02), 0.2, 0.195, 34, "head"),
        ((0, 1.6, 0.01), 0.19, 0.19, 20, "head"), ((0, 1.61, 0.03), 0.26, 0.29, 16, "head"),
        ((0, 1.68, 0), 0.18, 0.19, 10, "head"), ((0, 1.78, -0.03), 0.1, 0.11, 4, "head"),
        ((0, 1.84, -0.09), 0, 0, 0, "head")], 10, 0, 96)
    for s, x in SIDES:
        shape.tube([
            ((x * 0.31, 0.63, 0), 0, 0, 63, f"hand.{s}"),
            ((x * 0.31, 0.69, 0), 0.06, 0.07, 58, f"hand.{s}"),
            ((x * 0.31, 0.78, 0), 0.045, 0.05, 48, f"hand.{s} forearm.{s}"),
            ((x * 0.305, 0.84, 0), 0.055, 0.06, 42, f"forearm.{s}"),
            ((x * 0.3, 0.92, 0), 0.065, 0.07, 34, f"forearm.{s}"),
            ((x * 0.29, 1.0, 0), 0.06, 0.06, 26, f"arm.{s} forearm.{s}"),
            ((x * 0.27, 1.14, 0), 0.075, 0.08, 12, f"arm.{s}"),
            ((x * 0.24, 1.23, 0), 0.07, 0.075, 4, f"shoulder.{s} arm.{s}"),
            ((x * 0.19, 1.27, 0), 0, 0, 0, f"shoulder.{s}")], 6, 96, 24)
        shape.tube([
            ((x * 0.11, 0, 0.05), 0, 0, 127, f"foot.{s}"),
            ((x * 0.11, 0, 0.05), 0.09, 0.16, 124, f"foot.{s}"),
            ((x * 0.11, 0.08, 0.04), 0.085, 0.14, 118, f"foot.{s}"),
            ((x * 0.11, 0.15, 0), 0.065, 0.07, 112, f"shin.{s} foot.{s}"),
            ((x * 0.11, 0.34, 0), 0.09, 0.09, 98, f"shin.{s}"),
            ((x * 0.11, 0.39, 0.01), 0.07, 0.07, 92, f"shin.{s} thigh.{s}"),
            ((x * 0.11, 0.49, 0.01), 0.08, 0.08, 82, f"thigh.{s} shin.{s}"),
            ((x * 0.1, 0.72, 0), 0.095, 0.1, 64, f"thigh.{s} hips")], 6, 96, 24)
    shape.tube([((0, 1.72, -0.12), 0, 0, 60, "head"), ((0, 1.86, -0.22), 0.04, 0.05, 40, "feather"),
                ((0, 1.95, -0.33), 0.03, 0.06, 20, "feather"),
                ((0, 1.97, -0.5), 0, 0, 0, "feather")], 4, 120, 8)
    return shape


def clothes() -> Image.Image:
    green, dark, skin, leather, gold = "#3f9a48", "#2b7038", "#f4c49a", "#7a4a28", "#f0c840"
    image = Image.new("RGB", (128, 128), green)
    draw = ImageDraw.Draw(image)
    for box, color in (
            ((0, 9, 95, 12), "#b8382c"), ((0, 17, 95, 20), dark), ((0, 21, 95, 57), skin),
            ((0, 21, 26, 46), "#8a4a1c"), ((69, 21, 95, 46), "#8a4a1c"),
            ((0, 21, 95, 25), "#8a4a1c"),
            ((37, 30, 43, 39), "white"), ((52, 30, 58, 39), "white"),
            ((40, 32, 43, 39), "#203050"), ((52, 32, 55, 39), "#203050"),
            ((44, 46, 51, 47), "#a8483c"), ((0, 58, 95, 66), "#b8382c"), ((47, 67, 48, 95), dark),
            ((0, 96, 95, 104), leather), ((43, 95, 52, 105), gold), ((46, 98, 49, 102), leather),
            ((0, 119, 95, 127), dark), ((96, 16, 119, 33), "#e8e0c8"), ((96, 34, 119, 48), leather),
            ((96, 49, 119, 63), skin), ((96, 64, 119, 92), "#d8c8a0"),
            ((96, 93, 119, 127), leather),
            ((96, 93, 119, 99), "#9a6438"), ((120, 0, 127, 63), "#f8f0e0"),
            ((120, 0, 127, 22), gold)):
        draw.rectangle(box, color)
    return image


Pose = dict[str, Triple]


def stride(phase: float, reach: float, bend: float, lean: float) -> tuple[Pose, float]:
    """The left foot lands at a quarter, and the right at three quarters."""
    turn = 2 * math.pi * phase
    swing, bob = math.sin(turn), math.cos(2 * turn)
    pose: Pose = {"hips": (0, -7 * swing, 0), "spine": (lean, 5 * swing, 0),
                  "chest": (bob, 8 * swing, 0), "neck": (-lean / 2, -3 * swing, 0),
                  "head": (-bob, -3 * swing, 0), "feather": (-lean + 10 * bob, 0, 6 * swing)}
    for side, x in SIDES:
        ahead, lifted = x * swing, max(0, x * math.cos(turn + 0.5))
        pose |= {f"thigh.{side}": (-reach * ahead - bend * lifted / 3, 0, 0),
                 f"shin.{side}": (6 + bend * lifted, 0, 0), f"foot.{side}": (-10 * ahead, 0, 0),
                 f"shoulder.{side}": (0, 5 * swing, 0), f"arm.{side}": (reach * ahead, 0, 8 * x),
                 f"forearm.{side}": (-bend * 0.7 + 12 * ahead, 0, 0),
                 f"hand.{side}": (8 * ahead, 0, 0)}
    return pose, (bob - 1) * reach / 1400


def idle(phase: float) -> tuple[Pose, float]:
    breath, glance = math.sin(4 * math.pi * phase), math.sin(2 * math.pi * phase)
    pose: Pose = {"chest": (2 * breath, 0, 0), "head": (-breath, 22 * glance, 0),
                  "feather": (5 * breath, 0, 0)}
    for side, x in SIDES:
        pose |= {f"arm.{side}": (0, 0, x * (6 + breath)), f"forearm.{side}": (-25, 0, 0)}
    return pose, 0


def wave(phase: float) -> tuple[Pose, float]:
    raised, flap = min(1, 2.5 * math.sin(math.pi * phase)), math.sin(6 * math.pi * phase)
    return idle(0)[0] | {
        "chest": (0, 0, -6 * raised), "head": (-6 * raised, 0, -6 * raised),
        "shoulder.L": (0, 0, 15 * raised), "arm.L": (0, 0, 6 + 105 * raised),
        "forearm.L": (-25 * (1 - raised), 0, (35 + 30 * flap) * raised)}, 0


def main() -> None:
    file, shape = Glb(), body()
    nodes: dict[str, int] = {}
    for name, (parent, joint) in BONES.items():
        offset = np.subtract(joint, BONES[parent][1] if parent else 0)
        nodes[name] = file.node(name, nodes.get(parent or ""), translation=offset.round(5).tolist())
    file.node("grip", nodes["hand.R"], translation=[0, -0.09, 0])
    unbind = [[1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, -x, -y, -z, 1] for _,
              (x, y, z) in BONES.values()]
    skin = file.add("skins", {"joints": list(nodes.values()),
                              "inverseBindMatrices": file.accessor(unbind)})
    file.node("Ranger", skin=skin, mesh=file.mesh(
        shape.triangles, file.material(clothes()), POSITION=shape.positions,
        NORMAL=shape.normals(), TEXCOORD_0=shape.uvs,
        JOINTS_0=[[nodes[names[0]], nodes[names[-1]] * (len(names) - 1), 0, 0]
                  for names in shape.bones],
        WEIGHTS_0=[[1.0, 0, 0, 0] if len(names) == 1 else [0.75, 0.25, 0, 0]
                   for names in shape.bones]))

    def keys(pose: Pose, rise: float) -> dict[tuple[int, str], Floats]:
        return {(nodes["hips"], "translation"): np.add(BONES["hips"][1], (0.0, rise, 0.0)),
                **{(nodes[name], "rotation"): quaternion(turn) for name, turn in pose.items()}}

    file.clip("Idle", 4, lambda phase: keys(*idle(phase)))
    file.clip("Walk", 16 / 15, lambda phase: keys(*stride(phase, 26, 45, 3)))
    file.clip("Run", 2 / 3, lambda phase: keys(*stride(phase, 44, 95, 14)))
    file.clip("Wave", 1.6, lambda phase: keys(*wave(phase)))
    file.save(Path(__file__).resolve().parent / "assets/ranger.glb")


main()
