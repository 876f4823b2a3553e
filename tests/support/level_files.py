"""Writes glTF levels, and reads back what the engine made of them."""
import json
from pathlib import Path

import numpy as np

from support.harness import actor
from support.model_files import Gltf

LEVELS = Path(__file__).resolve().parents[1] / "levels"
CUBE = np.array([[x, y, z] for x in (-0.5, 0.5) for y in (-0.5, 0.5) for z in (-0.5, 0.5)])
CUBE_INDICES = [[(a, b, c), (a, c, d)] for a, b, c, d in (
    (0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3))]


def node(name, *children, extras=None, **keys):
    return {"name": name, "children": children, **({"extras": extras} if extras else {}), **keys}


def level(*roots, gltf=None):
    """Mesh 0 is `gltf`'s, or a cube. A node's `light` and `camera` are their glTF objects."""
    gltf = gltf or Gltf(CUBE, CUBE_INDICES, material={"name": "Stone", "doubleSided": True})
    nodes, lights, cameras = [], [], []

    def add(given):
        flat = {key: value for key, value in given.items() if key not in ("children", "light")}
        if given["children"]:
            flat["children"] = [add(child) for child in given["children"]]
        if "light" in given:
            flat["extensions"] = {"KHR_lights_punctual": {"light": len(lights)}}
            lights.append(given["light"])
        if "camera" in given:
            flat["camera"] = len(cameras)
            cameras.append(given["camera"])
        nodes.append(flat)
        return len(nodes) - 1

    gltf.json.update(scenes=[{"nodes": [add(root) for root in roots]}], nodes=nodes,
                     cameras=cameras, extensions={"KHR_lights_punctual": {"lights": lights}},
                     extensionsUsed=["KHR_lights_punctual"])
    return gltf


def use_level(project, gltf, *others, scene_keys=None, **keys):
    """`gltf` is a Gltf, or the name of one of Blender's exports."""
    exported = isinstance(gltf, str)
    path = f"assets/{gltf}" if exported else "assets/level.glb"
    project.write(path, (LEVELS / "exports" / gltf).read_bytes() if exported else gltf.binary())
    project.use_script(LEVELS / "scripts/door.c")
    project.scene([actor("Level", source=path, **keys), *others, actor("Census", {"Census": {}})],
                  **(scene_keys or {}))


def census(run):
    """Properties by "Actor.Component"."""
    return dict(json.loads(line) for line in run.log)
