"""examples/physics: a shot at the crates, then one at a barrel."""
import shutil

import numpy as np

from support.harness import ROOT, play


def test_the_crates_stand_until_they_are_shot_and_then_tumble(tmp_path):
    sample = shutil.copytree(ROOT / "examples/physics", tmp_path / "physics",
                             ignore=shutil.ignore_patterns("build"))
    left_alone = play("run", sample, tmp_path, frames=60)
    assert left_alone.actor("Top")["position"][1] > 2.49
    assert left_alone.json["stats"]["physics"]["bodies_awake"] == 0

    (tmp_path / "input").write_text(
        "40 p1 square\n42 p1\n90 p1 left\n105 p1\n110 p1 square\n112 p1\n")
    run = play("run", sample, tmp_path, "--input", tmp_path / "input", frames=420)
    assert sum(actor["name"] == "Barrel" for actor in run.json["actors"]) == 1
    assert run.actor("Top")["position"][1] < 1.6
    places = np.array([actor["position"] for actor in run.json["actors"]
                       if actor["name"] in ("Crate", "Top")])
    assert places[:, 1].min() > 0.49 and np.abs(places[:, [0, 2]]).max() < 7.51
    totals = run.json["totals"]
    assert totals["physics"]["impacts"] > 5 and totals["physics"]["contacts_refused"] == 0
    assert totals["mesh"]["triangles_dropped"] == 0 and run.json["fps"] > 45
    assert totals["damage"]["dents"] == 2 and run.json["peaks"]["damage"]["debris"] >= 14
    assert totals["damage"]["marks_drawn"] > 0
