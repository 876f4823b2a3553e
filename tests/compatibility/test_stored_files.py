"""What each release stored must open, whole. Nothing under stored/ may be changed."""
import json
import shutil
from pathlib import Path

import pytest

from support.harness import greybox, play


@pytest.fixture(params=sorted((Path(__file__).parent / "stored").iterdir()),
                ids=lambda path: path.name)
def stored(request, tmp_path):
    return shutil.copytree(request.param, tmp_path / "project")


def test_the_project_builds_as_it_was_meant_and_its_bake_is_used(stored):
    baked = json.loads(greybox("bake", stored, "--json").stdout)["scenes"][0]
    assert (baked["meshes"], baked["meshes_baked"]) == (3, 0)
    run = play("run", stored, stored, frames=90)
    assert "warning" not in run.stderr and "note" not in run.stderr
    assert len(run.json["actors"]) == 7 and run.pixels[0, 0].tolist() == [32, 48, 72]
    assert run.actor("Crate")["position"] == pytest.approx([0, 0.5, 2], abs=0.02)


def test_the_replay_plays_to_the_same_end(stored):
    run = play("run", stored, stored, "--replay", stored / "tests/walk.replay", frames=1000)
    assert run.json["ticks"] == 240
    assert run.actor("Walker")["position"] == pytest.approx([0, 0.5, 1], abs=0.05)


def test_the_save_loads(stored):
    (stored / "load.txt").write_text("2 p1 circle\n4 p1\n")
    run = play("run", stored, stored, "--input", stored / "load.txt", "--card",
               stored / "card.mcd", frames=200)
    assert run.log == ["loaded version 3"]
    assert run.actor("Walker")["position"] == pytest.approx([0, 0.5, 1], abs=0.05)
