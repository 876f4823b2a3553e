"""No benchmark's count grows by more than 2% over bench/recorded.json."""
import re

import pytest

import builds
import recorded
from run import SUITES
from support.harness import BUILD

RECORDED = recorded.read()
# Long runs, of what the other benchmarks cover in brief.
ONLY_WHEN_LONG = re.compile(r"\.(mid|glb|gltf|obj|fbx)$", re.I)


@pytest.mark.parametrize("suite, name", [(suite, name) for suite, workloads in RECORDED.items()
                                         for name in workloads])
def test_a_count_has_not_grown(tmp_path, suite, name, long):
    if ONLY_WHEN_LONG.search(name) and not (long and name in SUITES[suite].WORKLOADS):
        pytest.skip("the corpus is measured only with --long, where it is there")
    now = recorded.counts_in(SUITES[suite].measure(name, BUILD / "greybox", tmp_path))
    assert recorded.grown(RECORDED[suite][name], now) == [], "if it must: ./dev bench --record"


def test_growth_is_noticed_from_2_percent():
    assert recorded.grown({"cycles": 1000}, {"cycles": 1020}) == []
    assert recorded.grown({"cycles": 1000}, {"cycles": 1021}) == ["cycles: 1000 became 1021"]
    assert set(RECORDED["meshes"]) == {"W1", "W2", "W3"}


def test_a_new_project_has_little_code_and_none_that_it_does_not_use(tmp_path):
    assert builds.code_bytes(BUILD / "greybox", tmp_path / "game") <= builds.MOST_CODE_BYTES
    layout = (tmp_path / "game/build/game.map").read_text()
    linked = set(re.findall(r"libgreybox\.a\(runtime-([\w-]+)\.", layout))
    assert "render-mesh-mesh" in linked
    assert not re.findall("particle|physics|collision|cd|disc|card", " ".join(linked))
