from pathlib import Path

import pytest

from support.harness import actor


def test_a_component_uses_every_utility(project):
    project.use_script(Path(__file__).parent / "scripts/lift.c")
    project.scene([actor("Lift", {"Lift": {"easing": "out_elastic"}})])
    run = project.run(frames=40)
    easing, halfway, *rest = run.log
    assert easing == "easing 14"
    assert int(halfway.split()[1]) / 4096 == pytest.approx(8 * (1 + 2 ** -5 / 2), abs=0.01)
    assert rest == ["call 5", "call 11", "arrived 30, dropped 3"]
    assert run.actor("Lift")["position"] == [1, 8, 0]
