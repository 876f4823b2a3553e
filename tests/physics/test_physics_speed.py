import sys

import pytest

from support.harness import BUILD, ROOT

sys.path.insert(0, str(ROOT / "bench"))
import physics  # noqa: E402


@pytest.mark.parametrize("name", physics.TARGETS)
def test_a_step_meets_its_target(name, tmp_path):
    cycles, run = physics.measure_run(name, BUILD / "greybox", tmp_path)
    assert 2000 < cycles["mean"] <= physics.TARGETS[name]
    if name == physics.CHARACTER:
        assert physics.level_obj().count("f ") * 2 >= 10_000
        assert run["totals"]["collision"]["triangles_tested"] > 3 * run["ticks"]
    else:
        assert run["stats"]["physics"]["bodies_awake"] == (12 if name == physics.HEAP else 0)
        start = [actor["position"] for actor in physics.workload(name).actors[1:]]
        for actor, position in zip(run["actors"][1:], start, strict=True):
            assert actor["position"] == pytest.approx(position, abs=0.01)
