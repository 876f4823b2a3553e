"""Real files by other people, against facts that other programs read from them."""
import json

import numpy as np
import pytest

from support.harness import SHARED, greybox, play, shared

EXPECTED_FILE = SHARED / "corpus/expected.json"
EXPECTED = json.loads(EXPECTED_FILE.read_text("utf-8")) if EXPECTED_FILE.exists() else {}


def files_of(kind):
    return [name for name, facts in EXPECTED.items() if facts["kind"] == kind] or [f"{kind}s"]


def inspect(name):
    return json.loads(greybox("inspect", shared(f"corpus/{name}"), "--json").stdout)


@pytest.mark.parametrize("name", files_of("model"))
def test_a_models_facts(name):
    facts, expected = inspect(name), EXPECTED[name]
    for key in ("kind", "triangles", "joints"):
        assert facts[key] == expected[key], key
    size = np.subtract(expected["bounds_max"], expected["bounds_min"]).max()
    for key in ("bounds_min", "bounds_max"):
        assert facts[key] == pytest.approx(expected[key], abs=1e-4 * max(1, size)), key
    assert facts["clips"] == [
        {"name": clip["name"] or "", "seconds": pytest.approx(clip["seconds"], abs=1e-3)}
        for clip in expected["clips"]]
    assert facts["cooked"]["triangles"] > 0


@pytest.mark.parametrize("name", files_of("image"))
def test_an_images_facts(name):
    facts, expected = inspect(name), EXPECTED[name]
    for key in ("kind", "width", "height", "has_transparency", "has_partial_alpha",
                "fully_transparent_pixels"):
        assert facts[key] == expected[key], key
    assert max(facts["cooked"]["width"], facts["cooked"]["height"]) == min(
        1024, max(expected["width"], expected["height"]))


@pytest.mark.parametrize("name", files_of("model"))
def test_view_frames_and_draws_a_model(name, tmp_path):
    path = shared(f"corpus/{name}")
    beside = sorted(path.parent.iterdir())
    run = play("view", path, tmp_path, frames=8)
    assert sorted(path.parent.iterdir()) == beside
    assert run.json["stats"]["mesh"]["triangles_drawn"] > 0
    assert run.json["totals"]["mesh"]["triangles_dropped"] == 0
    rows, columns = np.nonzero((run.pixels != run.pixels[0, 0]).any(axis=2))
    assert 0 < rows.min() and rows.max() < 239 and 0 < columns.min() and columns.max() < 319
    assert max(np.ptp(rows), np.ptp(columns)) > (80 if EXPECTED[name]["clips"] else 110)
