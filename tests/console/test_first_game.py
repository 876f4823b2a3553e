"""The template plays, and what a game logs reaches the terminal."""
import re

import pytest

from support.harness import actor, greybox, play


def test_the_template_spins_its_cube(tmp_path):
    game = tmp_path / "g"
    greybox("new", game)
    run = play("run", game, tmp_path, frames=30)
    assert (run.json["frames"], run.json["ticks"], run.json["fps"]) == (30, 30, 59.8)
    assert run.json["worst_frame_vblanks"] == 1
    assert run.json["totals"]["mesh"]["triangles_dropped"] == 0
    assert run.actor("Cube")["rotation"] == pytest.approx([0, 45, 0], abs=0.1)
    assert run.actor("Cube")["position"] == [0, 0.5, 0]

    assert run.pixels.shape == (240, 320, 3)
    assert run.pixels[5, 160] == pytest.approx([20, 24, 40], abs=7), "the sky"
    red, green, blue = run.pixels[125, 150]
    assert red > 1.8 * green > 1.8 * blue, "the cube"
    assert run.pixels[220, 160].ptp() < 32 < run.pixels[220, 160].min(), "the grey ground"

    again, sooner = (play("run", game, tmp_path, frames=frames) for frames in (30, 15))
    assert again.json == run.json and (again.pixels == run.pixels).all()
    assert sooner.json["state_hash"] != run.json["state_hash"]
    assert (sooner.pixels != run.pixels).any()


def run_ticking(project, body, frames):
    project.script("talker", """#include <greybox/greybox.h>
        #define Talker_FIELDS(PROP, STATE) STATE(int count)
        GBX_COMPONENT(Talker);
        static void tick(Talker *talker, gbx_actor self) { BODY }
        GBX_DEFINE(Talker, .tick = tick);""".replace("BODY", body))
    project.scene([actor("Talker", {"Talker": {}})])
    return project.run(frames=frames)


def test_log_formats(project):
    run = run_ticking(project, r"""
        gbx_log("%d %i %u", -2147483647 - 1, 7, 4294967295U);
        gbx_log("[%5d] [%-5d] [%05d] %x %08X %c 100%%", 42, 42, -42, 0xbeef, 0xbeef, 'z');
        gbx_log("%s é \"%s\"\n", gbx_name(self), GBX_SHOW(GBX_FX(-1.5)));
        gbx_log("%300d", 1);
        gbx_log("\xff!");""", frames=1)
    assert run.log == ["-2147483648 7 4294967295", "[   42] [42   ] [-0042] beef 0000BEEF z 100%",
                       'Talker é "-1.500"', "", "\ufffd!"]
    assert "\n".join(run.log) in run.stderr


def test_the_log_goes_round_its_ring_without_loss(project):
    run = run_ticking(project, 'for (int i = 0; i < 9; i++) gbx_log("%0100d", talker->count++);',
                      frames=30)
    assert run.log == [f"{i:0100}" for i in range(270)]


def test_a_flood_of_log_says_what_was_lost(project):
    run = run_ticking(project, """
        static char line[200];
        for (int i = 0; i < 199; i++) line[i] = 'x';
        for (int i = 0; i < 200; i++) gbx_log("%s", line);""", frames=1)
    notes = [re.match(r"\((\d+) bytes of log were lost", line) for line in run.log]
    kept = [line for line, note in zip(run.log, notes) if not note]
    lost = sum(int(note[1]) for note in notes if note)
    assert set(kept) == {"x" * 199}
    assert lost > 0 and lost + 200 * len(kept) == 200 * 200
