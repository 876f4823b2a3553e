"""<greybox/input.h> on the emulated console."""
from pathlib import Path

import pytest

from support.console import NTSC_FRAME_CYCLES, PAD_BITS
from support.harness import actor, camera
from support.input import input_for_ticks

SCRIPTS = Path(__file__).parent / "scripts"
BIT = {name: 1 << bit for bit, name in enumerate(PAD_BITS)}
NONE, DIGITAL, ANALOG, DUALSHOCK = range(4)


def read(project, lines, frames, **properties):
    """A line's number is the tick that should see it."""
    project.use_script(SCRIPTS / "reader.c")
    project.scene([camera(), actor("Reader", {"Reader": properties})])
    return project.run("--input", project.write("input", input_for_ticks(lines)), frames=frames)


def events(run, kind):
    return [tuple(map(int, line.split()[1:])) for line in run.log if line.startswith(kind)]


def test_every_button_is_pressed_and_released_on_its_tick(project):
    lines = [f"{2 + i} p1 {name}" for i, name in enumerate(PAD_BITS)]
    run = read(project, [*lines, "18 p1", "5 p2 cross l1", "9 p2 cross", "12 p2"], 20)
    assert events(run, "kind") == [(0, 1, DUALSHOCK), (0, 2, DUALSHOCK)]
    assert sorted(events(run, "pressed")) == sorted(
        [(2 + i, 1, 1 << i) for i in range(16)] + [(5, 2, BIT["cross"] | BIT["l1"])])
    assert sorted(events(run, "released")) == sorted(
        [(3 + i, 1, 1 << i) for i in range(16)] + [(9, 2, BIT["l1"]), (12, 2, BIT["cross"])])


def test_sticks_have_a_dead_zone_and_reach_their_ends(project):
    run = read(project, ["2 p1 lx=160 ly=96", "3 p1 lx=255 ly=0 rx=0 ry=255", "4 p1 rx=200",
                         "5 p1 left down lx=255", "6 p1"], 8)
    assert events(run, "sticks") == [
        (3, 1, 4096, 4096, -4096, -4096), (4, 1, 0, 0, 40 * 4096 // 95, 0),
        (5, 1, -4096, -4096, 0, 0), (6, 1, 0, 0, 0, 0)]


@pytest.mark.parametrize("video", ["ntsc", "pal"])
def test_taps_in_a_long_frame_are_neither_lost_nor_doubled(project, video):
    project.settings(display={"width": 320, "height": 240, "video": video})
    taps = [line for frame in (8, 10, 20, 25) for line in (f"{frame} p1 cross", f"{frame + 1} p1")]
    run = read(project, taps, 50, stall_at=5)
    assert run.json["totals"]["frame"]["ticks_dropped"] > 10
    assert [event[1:] for event in events(run, "pressed")] == [(1, BIT["cross"])] * 4
    assert [event[1:] for event in events(run, "released")] == [(1, BIT["cross"])] * 4


def test_a_swapped_pad_releases_its_buttons_and_is_recognised(project):
    run = read(project, ["0 p1 cross", "5 p1 pad=digital", "20 p1 circle lx=0",
                         "25 p1 pad=analog lx=0", "40 p1 pad=dualshock r1"], 55)
    assert [kind for _, pad, kind in events(run, "kind") if pad == 1] == [
        DUALSHOCK, NONE, DIGITAL, NONE, ANALOG, NONE, DUALSHOCK]
    assert [event[2] for event in events(run, "pressed")] == [
        BIT["cross"], BIT["circle"], BIT["r1"]]
    assert [event[2] for event in events(run, "released")] == [BIT["cross"], BIT["circle"]]
    assert [event[2] for event in events(run, "sticks")] == [-4096, 0]
    assert run.json["rumble"][0]["small"]


def test_rumble_reaches_its_port_and_stops_by_itself(project):
    still = {"large": 0, "small": False}
    assert read(project, ["2 p2 r1"], 8).json["rumble"] == [still, {"large": 127, "small": True}]
    assert read(project, ["2 p2 r1"], 20).json["rumble"] == [still, still]


def test_pads_share_the_bus_with_a_card_and_the_alarm_with_a_sequencer(project):
    taps = [line for frame in range(4, 50, 4) for line in (f"{frame} p1 up", f"{frame + 2} p1")]
    run = read(project, taps, 62, share=True)
    (sectors, failures, rings, latest), = events(run, "shared")
    assert len(events(run, "pressed")) == len(taps) // 2
    assert sectors > 60 and failures == 0
    assert rings == pytest.approx(60 * NTSC_FRAME_CYCLES / 33869, abs=2)
    assert latest < 3400, "a tenth of a millisecond"


def test_polling_leaves_the_frame_to_the_game(project):
    def laps(call):
        project.script("spin", """#include <greybox/greybox.h>
            #include "runtime/psx/system.h"
            #define Spin_FIELDS(PROP, STATE) STATE(int unused)
            GBX_COMPONENT(Spin);
            static void begin(Spin *spin, gbx_actor self)
            {
                uint32_t start = gbx_cycles();
                __asm__ volatile("li $8, 1500000\\n 1: addiu $8, -1\\n bnez $8, 1b" ::: "$8");
                gbx_log("%u", (unsigned)(gbx_cycles() - start));
                CALL;
            }
            GBX_DEFINE(Spin, .begin = begin);""".replace("CALL", call))
        project.scene([actor("Spin", {"Spin": {}})])
        return int(project.run().log[0]), project.output("map").read_text()

    without, unused_map = laps("")
    polling, used_map = laps("gbx_held(GBX_PAD_1, GBX_CROSS)")
    print(f"polling takes {1 - without / polling:.1%} of the time")
    assert without < polling < without * 1.05
    for symbol in ("gbx_input_system", "gbx_bus_submit", "gbx_alarm_set_in"):
        assert symbol in used_map and symbol not in unused_map
    assert "gbx_replay_system" not in used_map
