"""Real files by other people, against facts that other programs read from them."""
import json

import numpy as np
import pytest
from PIL import Image

from support.harness import SHARED, greybox, play, shared
from support.hud import lettering
from support.pictures import blank, paste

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


@pytest.mark.parametrize("name", files_of("image"))
def test_view_shows_an_image(name, tmp_path):
    path = shared(f"corpus/{name}")
    pixels = play("view", path, tmp_path, frames=4).pixels
    source = Image.open(path)
    if source.mode.startswith("I"):
        source = Image.fromarray((np.asarray(source) >> 8).astype(np.uint8))
    zoom = next((zoom for zoom in (8, 4, 3, 2, 1)
                 if source.width * zoom <= 320 and source.height * zoom <= 240), None)
    assert pixels.shape[:2] == ((240, 320) if zoom else (480, 640))
    scale = zoom or min(1, 640 / source.width, 480 / source.height)
    size = round(source.width * scale), round(source.height * scale)
    shown = np.asarray(source.convert("RGBA").resize(size, Image.BOX))
    expected = blank(*pixels.shape[1::-1], color=(56, 64, 88))
    paste(expected, shown, (pixels.shape[1] - size[0] + 1) // 2, (pixels.shape[0] - size[1]) // 2)
    # A palette of 256 and five bits a channel lose a little.
    assert abs(pixels - expected).sum() / (3 * size[0] * size[1]) < 7


@pytest.mark.parametrize("name", files_of("font"))
def test_a_fonts_facts_and_sample(name, tmp_path):
    facts = inspect(name)
    for key in ("kind", "width", "height", "glyphs", "latin1_letters", "latin_extended_a"):
        assert facts[key] == EXPECTED[name][key], key
    pixels = play("view", shared(f"corpus/{name}"), tmp_path).pixels
    assert ((pixels[16:32, 16:48, 0] > 200) == (lettering("ABCD")[..., 0] > 0)).all()
