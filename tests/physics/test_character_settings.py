"""Each of a character's settings has the effect that it names."""
import numpy as np
import pytest

from support.director import direct
from support.harness import actor


def test_jump_height_acceleration_slope_and_push(project):
    lanes = {"High": {"jump_height": 2.5}, "Slow": {"acceleration": 2, "walk": [0, 0, 4]},
             "Climbs": {"max_slope": 40, "walk": [0, 0, 3]},
             "Slips": {"max_slope": 20, "walk": [0, 0, 3]},
             "Strong": {"push_force": 3000, "walk": [0, 0, 3]},
             "Weak": {"push_force": 20, "walk": [0, 0, 3]}}
    direct(project, tick="""if (t == 5) gbx_character_jump(gbx_find("High"));
        GBX_EACH_TAGGED("lane", each)
            gbx_log("%d %d", gbx_position(each).y, gbx_position(each).z);""")
    project.scene([
        actor("Floor", {"Collider": {"size": [60, 1, 60]}}, position=(0, -0.5, 0)),
        actor("Ramp", {"Collider": {"size": [7, 0.1, 8]}}, position=(10, 1.9, 4.5),
              rotation=(-30, 0, 0)),
        *(actor("Crate", {"Collider": {}, "Body": {"mass": 40}}, position=(x, 0.5, 1))
          for x in (16, 20)),
        *(actor(name, {"Character": settings}, position=(4 * i, 0, 0), tags=["lane"])
          for i, (name, settings) in enumerate(lanes.items()))], script="Director")
    rows = np.array([line.split() for line in project.run(frames=100).log], int) / 4096
    high, slow, climbs, slips, strong, weak = (rows[i::len(lanes)] for i in range(len(lanes)))
    assert high[:, 0].max() == pytest.approx(2.5, rel=0.03)
    assert slow[60, 1] == pytest.approx(2 / 2, rel=0.05)
    assert climbs[80, 0] > 1 and slips[80, 0] < 0.35
    assert strong[80, 1] > 2 and weak[80, 1] < 0.3
