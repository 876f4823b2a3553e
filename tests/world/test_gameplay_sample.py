"""examples/gameplay, played from its title through a race to its ghost and its attract mode."""
import re
import shutil

import pytest

from support.harness import ROOT, greybox, play

START = "5 p1 start\n8 p1\n"
# What is held, and for how many frames, to collect each coin, pause once, and reach the gate.
ROUTE = [("right", 47), ("up", 20), ("start", 2), ("", 20), ("start", 2), ("left", 62), ("up", 48),
         ("left", 22), ("up", 21), ("right", 92), ("left", 55), ("up", 35), ("", 60)]
RACE_BEGINS = 60
BACK_AT_THE_TITLE = 640


def race_input():
    lines, frame = START, RACE_BEGINS
    for held, frames in ROUTE:
        lines += f"{frame} p1 {held}\n"
        frame += frames
    return lines


@pytest.fixture
def sample(tmp_path):
    return shutil.copytree(ROOT / "examples/gameplay", tmp_path / "gameplay",
                           ignore=shutil.ignore_patterns("build"))


def press(sample, lines, frames):
    (sample / "input.txt").write_text(lines)
    return play("run", sample, sample, "--input", sample / "input.txt", frames=frames)


def test_the_attract_mode_repeats_the_race_and_wins_nothing(sample):
    run = press(sample, race_input(), 1500)
    ticks = re.fullmatch(r"finished in (\d+) ticks", run.log[1])[1]
    assert run.log[2:] == ["races won: 1; press Start", f"replayed in {ticks} ticks",
                           "races won: 1; press Start"]
    assert run.json["totals"]["mesh"]["triangles_dropped"] == 0


def test_a_ghost_runs_the_last_race_while_the_hero_stands(sample):
    again = f"{BACK_AT_THE_TITLE} p1 cross\n{BACK_AT_THE_TITLE + 3} p1\n"
    run = press(sample, race_input() + again, BACK_AT_THE_TITLE + 110)
    assert run.actor("Hero")["position"] == [0, 0, 4.5]
    assert run.actor("Ghost")["position"][0] == pytest.approx(47 * 5 / 60, abs=0.1)


def test_its_own_replay_passes(sample):
    assert "race.replay" in greybox("test", sample).stdout
