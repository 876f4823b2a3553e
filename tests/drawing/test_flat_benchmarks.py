import flat
from support.harness import BUILD


def test_256_particles(tmp_path):
    counters = flat.measure(flat.PARTICLES, BUILD / "greybox", tmp_path)
    assert counters["drawn"] == 256 and counters["made"] > 0
    assert counters["cycles"] <= flat.TARGETS[flat.PARTICLES]


def test_an_unchanged_hud_of_200_glyphs(tmp_path):
    counters = flat.measure(flat.HUD, BUILD / "greybox", tmp_path)
    assert (counters["glyphs"], counters["laid_out"], counters["painted"]) == (200, 0, 0)
    assert counters["cycles"] <= flat.TARGETS[flat.HUD]
