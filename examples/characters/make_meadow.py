"""Makes assets/meadow.glb, a level with two moving nodes, and assets/sword.glb."""
import math
from pathlib import Path

import numpy as np
from glb_writer import Glb, Triple, quaternion

ASSETS = Path(__file__).resolve().parent / "assets"
Face = tuple[list[Triple], Triple]
WOOD, CLOTH, LEAF = (0.25, 0.11, 0.04), (0.9, 0.85, 0.7), (0.04, 0.25, 0.08)


def lathe(profile: list[tuple[float, float]], color: Triple, sides: int, depth: float = 1,
          center: Triple = (0, 0, 0)) -> list[Face]:
    """`profile` is radii and heights, from the bottom."""
    def at(ring: int, side: int) -> Triple:
        (radius, height), angle = profile[ring], 2 * math.pi * (side % sides + 0.5) / sides
        return (center[0] + radius * math.sin(angle), center[1] + height,
                center[2] + depth * radius * math.cos(angle))

    return [(list(dict.fromkeys([at(ring, i), at(ring, i + 1), at(ring + 1, i + 1),
                                 at(ring + 1, i)])), color)
            for ring in range(len(profile) - 1) for i in range(sides)]


def add_mesh(file: Glb, faces: list[Face]) -> int:
    triangles = [([corners[0], *corners[i - 1:i + 1]], color)
                 for corners, color in faces for i in range(2, len(corners))]
    return file.mesh(range(3 * len(triangles)), None,
                     POSITION=[corner for corners, _ in triangles for corner in corners],
                     COLOR_0=[color for _, color in triangles for _ in range(3)])


def meadow() -> None:
    file = Glb()
    lawn: list[Face] = [
        ([(x, 0, z), (x, 0, z + 2), (x + 2, 0, z + 2), (x + 2, 0, z)],
         (0.2, 0.46, 0.1) if (x + z) % 4 else (0.16, 0.4, 0.09))
        for x in range(-12, 12, 2) for z in range(-8, 6, 2)]
    file.node("Lawn", mesh=add_mesh(file, lawn))
    tree = add_mesh(file, lathe([(0.2, 0), (0.2, 0.7)], WOOD, 4)
                    + lathe([(0.2, 0.7), (1.1, 0.7), (0.45, 2), (0.8, 2), (0, 3.6)], LEAF, 6))
    for i, (x, z) in enumerate(((-8, -7), (-5.5, -6.5), (-6.5, -3.5), (-1, -7.3), (7.5, -6),
                                (7, -3))):
        file.node(f"Tree {i + 1}", mesh=tree, translation=[x, 0, z])
    mill = file.node("Mill", translation=[3.4, 0, -6], mesh=add_mesh(
        file, lathe([(1.3, 0), (0.85, 3)], (0.7, 0.62, 0.5), 8)
        + lathe([(0.85, 3), (1.1, 3), (0, 4.2)], (0.5, 0.1, 0.05), 8)))
    blades: list[Face] = []
    for c, s in ((1, 0), (0, 1), (-1, 0), (0, -1)):
        for outline, color in (([(0, -0.06), (2.1, -0.06), (2.1, 0.06), (0, 0.06)], WOOD),
                               ([(0.5, 0.06), (2.1, 0.06), (2.1, 0.65), (0.5, 0.45)], CLOTH)):
            blades.append(([(c * x - s * y, s * x + c * y, 0) for x, y in outline], color))
    sails = file.node("Sails", mill, translation=[0, 2.8, 1.5], mesh=add_mesh(file, blades))
    vane = file.node("Vane", mill, translation=[0, 4.2, 0], mesh=add_mesh(
        file, lathe([(0.04, 0), (0.04, 0.3), (0.45, 0.45), (0, 0.6)], (1, 0.7, 0.1), 4, 0.15)))
    file.clip("Turn", 6, lambda phase: {(sails, "rotation"): quaternion((0, 0, 360 * phase))})
    file.clip("Swing", 3, lambda phase: {
        (vane, "rotation"): quaternion((0, 50 * np.sin(2 * np.pi * phase), 0))})
    file.save(ASSETS / "meadow.glb")


def sword() -> None:
    file = Glb()
    file.node("Sword", mesh=add_mesh(
        file, lathe([(0, -0.14), (0.035, -0.12), (0.03, 0.08)], WOOD, 4)
        + lathe([(0, 0.07), (0.18, 0.1), (0, 0.14)], (1, 0.7, 0.1), 4, 0.3)
        + lathe([(0.06, 0.13), (0.06, 0.65), (0, 0.78)], (0.8, 0.85, 0.95), 4, 0.3)))
    file.save(ASSETS / "sword.glb")


meadow()
sword()
