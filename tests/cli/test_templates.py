"""Each template can be played as soon as it is made."""
import pytest

from support.harness import greybox, play


def play_template(name, folder, buttons, frames):
    greybox("new", folder / "game", "--template", name)
    (folder / "input.txt").write_text(buttons)
    run = play("run", folder / "game", folder, "--input", folder / "input.txt", frames=frames)
    assert "warning" not in run.stderr
    assert not any(count for counters in run.json["totals"].values()
                   for key, count in counters.items() if "dropped" in key or "refused" in key)
    return run


def count(run, name):
    return sum(actor["name"] == name for actor in run.json["actors"])


def test_the_third_person_hero_runs_takes_a_gem_and_jumps(tmp_path):
    run = play_template("third-person", tmp_path, "5 p1 up\n65 p1\n80 p1 cross\n", 100)
    _, height, distance = run.actor("Hero")["position"]
    assert distance == pytest.approx(5, abs=0.3) and height > 1
    assert count(run, "Gem") == 2 and run.json["fps"] > 29


def test_the_2d_hero_takes_coins_and_jumps_onto_a_ledge(tmp_path):
    run = play_template("2d", tmp_path, "5 p1 right\n35 p1 right cross\n53 p1 cross\n", 100)
    assert run.actor("Hero")["position"][:2] == [pytest.approx(-48, abs=3), -40]
    assert count(run, "Coin") == 3 and run.json["fps"] > 58
