"""The same game on both builds: tumbling bodies, and a character let loose in the courtyard."""
import json
import random
import struct

import numpy as np
import pytest

from support.harness import actor, camera, shared
from support.physics import SCRIPTS, ground, play_on_desktop, solid, walls

WEDGE = ("v 0 0 0\nv 1 0 0\nv 0 0.7 0\nv 0 0 1\nv 1 0 1\nv 0 0.7 1\n"
         "f 1 3 2\nf 4 5 6\nf 1 2 5 4\nf 1 4 6 3\nf 2 3 6 5\n")


@pytest.mark.parametrize("step_ticks", [1, 2])
def test_500_ticks_of_tumbling_bodies_hash_alike_and_replay(project, step_ticks):
    project.settings(physics={"step_ticks": step_ticks})
    dice = random.Random(1)
    kinds = [{}, {}, {"shape": "sphere", "model": "builtin:sphere"},
             {"shape": "hull", "model": "wedge.obj"},
             {"shape": "capsule"}, {}]
    bodies = [solid(f"Body{i}", (i % 3 * 1.4 - 1.4, 1.5 + i // 3 * 1.5, 0),
                    [dice.uniform(0.5, 1.1) for _ in range(3)],
                    body={"mass": 1 + i / 4, "bounce": i / 10, "material": "wood"},
                    rotation=[dice.uniform(-180, 180) for _ in range(3)], **kind)
              for i, kind in enumerate(kinds)]
    bodies[0]["components"]["Joint"] = {"type": "rope", "other_anchor": [0, 4, 0]}
    bodies[5]["components"]["Joint"] = {"type": "hinge", "other": "Body2", "anchor": [0, -0.7, 0]}
    project.write("wedge.obj", WEDGE)
    project.use_script(SCRIPTS / "stirrer.c")
    project.scene([ground(), *walls(3, "mesh"), *bodies, camera((0, 3, -8), far=6),
                   actor("Zone", {"Collider": {"trigger": True, "size": [6, 1, 6]}, "Stirrer": {}},
                         position=[0, 2, 0])])
    replay = project.folder / "run.replay"
    run = project.run("--record", replay, frames=520)
    assert run.json["ticks"] >= 500
    totals = run.json["totals"]
    assert totals["physics"]["impacts"] > 20 and totals["collision"]["trigger_pairs"] > 0
    assert totals["physics"]["contacts_refused"] == 0

    state_hash, path = play_on_desktop(project, run.json["ticks"], "Body1")
    assert state_hash == run.json["state_hash"]
    assert np.ptp(path[:, 0, 3:], axis=0).min() > 45, "it tumbles"
    again = project.run("--replay", replay, frames=1500)
    assert (again.json["state_hash"], again.json["actors"]) == (state_hash, run.json["actors"])


def rotation_of(degrees):
    """Ry Rx Rz for each row."""
    def about(angles, u, v):
        matrices = np.tile(np.eye(3), (len(angles), 1, 1))
        matrices[:, u, u] = matrices[:, v, v] = np.cos(angles)
        matrices[:, v, u], matrices[:, u, v] = np.sin(angles), -np.sin(angles)
        return matrices
    x, y, z = np.radians(degrees).T
    return about(y, 2, 0) @ about(x, 1, 2) @ about(z, 0, 1)


def clearance(feet, center, rotation, size):
    """From the line of the character's capsule to a box, at each tick."""
    line = feet[:, None] + np.linspace([0, 0.3, 0], [0, 1.5, 0], 25)
    own = (line - np.reshape(center, (-1, 1, 3))) @ rotation
    return np.linalg.norm(np.maximum(np.abs(own) - np.array(size) / 2, 0), axis=-1).min(axis=1)


def solid_boxes(glb):
    """The courtyard's static colliders, all unit cubes that turn about x, from the file itself."""
    nodes = json.loads(glb[20:20 + struct.unpack_from("<I", glb, 12)[0]])["nodes"]
    for node in nodes:
        if node.get("extras", {}).get("Collider.shape") == "mesh" and node["name"] != "Floor":
            x, _, _, w = node.get("rotation", (0, 0, 0, 1))
            pitch = np.degrees(2 * np.arctan2(x, w))
            yield node["translation"], rotation_of([[pitch, 0, 0]]), node["scale"]


def use_courtyard(project, *others):
    glb = shared("levels/courtyard.glb").read_bytes()
    project.write("courtyard.glb", glb)
    project.scene([actor("Level", source="courtyard.glb"), *others])
    return glb


def test_the_courtyards_crate_falls_and_comes_to_rest(project):
    use_courtyard(project)
    run = project.run(frames=150)
    assert run.actor("Crate")["position"] == pytest.approx([0, 0.5, 0], abs=0.01)
    assert run.actor("Crate")["rotation"] == pytest.approx([0, 0, 0], abs=0.5)
    assert run.json["totals"]["physics"]["bodies_awake"] > 0
    assert run.json["stats"]["physics"]["bodies_awake"] == 0


def test_a_character_with_random_input_is_never_inside_the_courtyard_nor_stuck(project, long):
    ticks, fence = 100_000 if long else 20_000, walls(7.5)
    project.use_script(SCRIPTS / "drifter.c")
    # Its camera sees nothing, so that the emulator spends no time on drawing.
    glb = use_courtyard(project, *fence, camera((0, 100, 0), far=1),
                        actor("Hero", {"Character": {}, "Drifter": {}}, position=[0, 0, 3]))
    run = project.run(frames=3000 if long else 600)
    assert run.json["ticks"] == (3000 if long else 600)
    assert play_on_desktop(project, run.json["ticks"])[0] == run.json["state_hash"]

    _, path = play_on_desktop(project, ticks, "Hero", "Crate")
    feet, crate = path[:, 0, :3], path[:, 1]
    assert feet[:, 1].min() > -0.002
    assert np.abs(feet[:, [0, 2]]).max() == pytest.approx(7.5 - 0.3, abs=0.003)
    for box in solid_boxes(glb):
        assert clearance(feet, *box).min() == pytest.approx(0.3,
                                                            abs=0.004), "it touches, and no more"
    # The crate moves after the character, and may sink into it a little.
    nearest = clearance(feet, crate[:, :3], rotation_of(crate[:, 3:]), (1, 1, 1)).min()
    assert 0.27 < nearest < 0.35
    assert np.ptp(crate[:, [0, 2]], axis=0).max() > 1, "it was pushed"
