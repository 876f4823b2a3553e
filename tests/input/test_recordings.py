"""<greybox/replay.h>: attract modes and ghosts."""
from collections import namedtuple
from pathlib import Path

from support.harness import actor

Visit = namedtuple("Visit", "mode frames seed luck car ghost_car live_presses ghost_kind")
OFF, RECORDING, PLAYING = range(3)

# Cross is held from before the recording. The lap and the race against its ghost are each paused.
INPUT = """2 p1 cross
    12 p1 right
    18 p1 start
    20 p1 cross
    24 p1 start cross
    27 p1 lx=40 cross
    30 p1 lx=40
    33 p1 cross
    36 p1
    85 p1 left circle
    90 p1
    115 p1 start
    117 p1
    125 p1 start
    127 p1
    165 p1 up
    170 p1 down
    175 p1 up
    180 p1"""


def test_a_lap_repeats_as_an_attract_mode_and_as_a_ghost(project):
    project.use_script(Path(__file__).parent / "scripts" / "race.c")
    project.scene([actor("Race", {"Race": {}})])
    run = project.run("--input", project.write("input", INPUT), frames=205)
    _, lap, attract, race, _ = (Visit(*map(int, line.split()[1:]))
                                for line in run.log if line.startswith("visit"))
    assert (lap.mode, lap.frames, lap.seed) == (RECORDING, 40 + 6, 77)
    assert lap.car != 0 and (lap.ghost_car, lap.ghost_kind) == (0, 0)
    assert attract == lap._replace(mode=PLAYING, live_presses=1)
    assert "done 1" in run.log
    assert (race.mode, race.car, race.ghost_car) == (OFF, 0, lap.car)
    assert race.luck != lap.luck and race.ghost_kind != 0

    runs, kept, lost = map(int, run.log[-1].split()[1:])
    assert runs == 2 and kept + lost == 40 and 5 < kept < 30
    assert run.json["totals"]["replay"]["frames_lost"] == lost
