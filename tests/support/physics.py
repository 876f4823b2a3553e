"""Scenes of bodies, and the desktop build of the engine."""
import re
import subprocess

import numpy as np

from support.harness import BUILD, ROOT, actor

SCRIPTS = ROOT / "tests" / "physics" / "scripts"


def solid(name, position, scale=(1, 1, 1), model="builtin:cube", body=None, rotation=(0, 0, 0),
          **collider):
    components = {"Mesh": {"model": model, "lighting": "unlit"}, "Collider": collider}
    if body is not None:
        components["Body"] = body
    return actor(name, components, position=position, scale=scale, rotation=rotation)


def ground(size=20):
    return {**solid("Ground", (0, 0, 0), (size, 1, size), "builtin:ground", shape="mesh"),
            "static": True}


def walls(reach, shape="box"):
    return [actor("Wall", {"Collider": {"shape": shape, "model": "builtin:cube"}},
                  position=[x * (reach + 0.1), 10, z * (reach + 0.1)],
                  scale=[0.2 if x else 2 * reach + 1, 24, 0.2 if z else 2 * reach + 1])
            for x, z in ((1, 0), (-1, 0), (0, 1), (0, -1))]


def play_on_desktop(project, ticks, *names):
    """The state hash, and [tick, actor, x y z and three angles] of those actors."""
    address = re.search(r"0x0*([0-9a-f]{8})\s+gbx_the_game\b", project.output("map").read_text())[1]
    process = subprocess.run([BUILD / "unit" / "play_on_desktop", project.output("elf"), address,
                              str(ticks), *names],
                             capture_output=True, text=True, timeout=600, check=False)
    assert process.returncode == 0, process.stderr
    *numbers, state_hash = process.stdout.split()
    return state_hash, np.array(numbers, dtype=float).reshape(ticks, len(names), 6) / 4096
