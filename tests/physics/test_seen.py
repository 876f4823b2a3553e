"""What shows of physics: the shadows of bodies, and the shake."""
import numpy as np
import pytest

from support.director import direct
from support.harness import actor, camera, mesh
from support.physics import ground, solid


def darkest_spot(run):
    """In metres along x of a white floor, seen from 10 m above. None if it has none."""
    darkness = np.clip(230 - run.pixels[100:140, :, 1], 0, None).sum(axis=0)
    if darkness.max() == 0:
        return None
    column = (darkness * (np.arange(320) + 0.5)).sum() / darkness.sum()
    return (160 - column) / 120 * 10 * np.tan(np.radians(30))


@pytest.mark.parametrize("light, position, expected",
                         [("directional", (0, 0, 0), 3), ("point", (2, 6, 0), -2)])
def test_a_body_in_the_air_casts_a_shadow_along_the_light(project, light, position, expected):
    lamp = actor("Lamp", {"Light": {"type": light}, "BodyShadows": {}}, position=position,
                 rotation=[45, 90, 0])
    hovering = actor("Box", {"Collider": {}, "Body": {"gravity_scale": 0}}, position=[0, 3, 0])
    resting = actor("Resting", {"Collider": {}, "Body": {}}, position=[-5, 0.5, 0])
    project.scene([camera((0, 10, 0), (90, 0, 0)), ground(), lamp, hovering, resting])
    assert darkest_spot(project.run(frames=8)) == pytest.approx(expected, abs=0.1)


def test_a_shake_shifts_the_view_and_no_actor(project):
    project.scene([camera((0, 0, -10)), mesh("Dot", "builtin:cube"), solid("Far", (0, 50, 0))],
                  script="Director")
    direct(project, tick="if (t == 0) gbx_shake(GBX_FX(3), GBX_FX(10));",
           draw='gbx_vec3 by = gbx_shake_offset(); gbx_log("%d %d %d", by.x, by.y, by.z);')
    run = project.run(frames=6)
    x, y, z = (int(part) / 4096 for part in run.log[-1].split())
    rows, columns = np.nonzero(run.pixels[..., 0] > 200)
    pixels_a_metre = 120 / np.tan(np.radians(30)) / (10 - z)
    assert abs(x) + abs(y) > 1
    assert (columns.mean(), rows.mean()) == pytest.approx(
        (160 + x * pixels_a_metre, 120 + y * pixels_a_metre), abs=2.5)
    assert run.actor("Camera")["position"] == [0, 0, -10]
