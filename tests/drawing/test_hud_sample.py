"""examples/hud: a gem is gathered, and the pause menu changes the language."""
import shutil

from support.harness import ROOT, play

# What is held, and for how many frames.
ROUTE = [("", 5), ("left", 46), ("up", 30), ("", 9), ("start", 2), ("down", 2), ("cross", 2),
         ("down", 2), ("", 2), ("down", 2), ("cross", 2), ("start", 2), ("", 10)]


def test_the_sample_plays_at_full_speed(tmp_path):
    sample = shutil.copytree(ROOT / "examples/hud", tmp_path / "hud",
                             ignore=shutil.ignore_patterns("build"))
    lines, frame = "", 0
    for held, frames in ROUTE:
        lines += f"{frame} p1 {held}\n"
        frame += frames
    (tmp_path / "input").write_text(lines)
    run = play("run", sample, tmp_path, "--input", tmp_path / "input", "--print", "Count.Text",
               "--print", "Hint.Text", frames=frame)
    assert "warning" not in run.stderr.lower()
    assert run.json["printed"]["Count.Text"]["text"] == "1/8"
    assert run.json["printed"]["Hint.Text"]["text"].startswith("Déjà")
    assert run.json["fps"] > 58
    for system, counters in run.json["totals"].items():
        assert not any(count for name, count in counters.items()
                       if name.endswith(("dropped", "refused", "missing"))), system
    stats = run.json["stats"]
    assert min(stats["sprite"]["drawn"], stats["particle"]["drawn"], stats["sky"]["faces"]) > 10
