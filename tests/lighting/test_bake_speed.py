"""The bake's benchmark, and the lighting sample."""
import shutil

import light_costs

from support.harness import BUILD, ROOT, play


def test_a_level_bakes_in_two_seconds_and_ten_times_that_in_proportion(tmp_path, long):
    """Other tests share the cores and their caches, so it has three tries."""
    small = min((light_costs.measure_bake(BUILD / "greybox", tmp_path, 5, 4) for _ in range(3)),
                key=lambda baked: baked["cpu_seconds"])
    assert (small["triangles"], small["lights"]) == (20000, 8)
    assert small["cpu_seconds"] < light_costs.TARGET_SECONDS
    if long:
        large = light_costs.measure_bake(BUILD / "greybox", tmp_path, 20, 10)
        assert large["triangles"] == 200000 and large["cpu_seconds"] < 15 * small["cpu_seconds"]


def test_the_sample_holds_thirty_frames_a_second_with_nothing_dropped(tmp_path):
    folder = shutil.copytree(ROOT / "examples/lighting", tmp_path / "lighting",
                             ignore=shutil.ignore_patterns("build"))
    run = play("run", folder, tmp_path, frames=300)
    assert run.json["fps"] > 29.5 and "warning" not in run.stderr
    assert run.json["totals"]["mesh"]["triangles_dropped"] == 0
    assert run.json["stats"]["light"]["blob_triangles"] == 8
