"""--record, --replay and `greybox test`."""
import struct

import pytest

from support.harness import Project, actor, greybox, play
from support.input import input_for_ticks

WALKER = """#include <greybox/greybox.h>
    #define Walker_FIELDS(PROP, STATE) STATE(int steps)
    GBX_COMPONENT(Walker);
    static void tick(Walker *walker, gbx_actor self)
    {
        walker->steps += gbx_direction(GBX_PAD_1).x + (int)gbx_pressed(GBX_PAD_2, GBX_CROSS);
        GBX_ASSERT(!gbx_pressed(GBX_PAD_1, GBX_SELECT), "selected");
        CHANGE;
    }
    GBX_DEFINE(Walker, .tick = tick);"""
INPUT = input_for_ticks(["3 p1 right", "9 p1 lx=20", "12 p2 cross", "13 p2", "140 p1 left"])
TICKS = 150  # more than the ring between player and game holds
HEADER = struct.Struct("<4s7I")


def walker(project, change=""):
    project.script("walker", WALKER.replace("CHANGE", change))
    project.scene([actor("Walker", {"Walker": {}})])


@pytest.fixture(scope="module")
def recording(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("recorded"))
    walker(project)
    path = project.folder / "a.replay"
    run = project.run("--input", project.write("input", INPUT), "--record", path, frames=TICKS)
    return path.read_bytes(), run.json["state_hash"], project.output("exe")


def with_word(contents, index, value):
    return contents[:4 * index] + struct.pack("<I", value) + contents[4 * index + 4:]


def test_the_file_holds_a_hash_a_tick_and_runs_of_input(recording):
    contents, state_hash, _ = recording
    magic, version, _, _, ticks, _, _, _ = HEADER.unpack_from(contents)
    runs_at = HEADER.size + 4 * ticks
    runs = list(struct.iter_unpack("<HH4bHH4bH", contents[runs_at:]))
    assert (magic, version, ticks) == (b"GRPL", 1, TICKS)
    assert contents[runs_at - 4:runs_at][::-1].hex() == state_hash
    assert [(run[0], run[1], run[2], run[7]) for run in runs] == [
        (3, 0, 0, 0), (6, 0x20, 0, 0), (3, 0, -108, 0), (1, 0, -108, 0x4000), (127, 0, -108, 0),
        (10, 0x80, 0, 0)]


def test_a_replay_ends_by_itself_in_the_same_state(recording, tmp_path):
    contents, state_hash, game = recording
    (tmp_path / "a").write_bytes(contents)
    output = greybox("run", game, "--headless", "--json", "--replay", tmp_path / "a", "--record",
                     tmp_path / "b").stdout
    assert f'"state_hash": "{state_hash}"' in output
    assert (tmp_path / "b").read_bytes() == contents
    assert play("run", game, tmp_path, "--replay", tmp_path / "a", frames=20).json["ticks"] == 20


def test_a_replay_brings_its_own_seed(recording, project):
    project.settings(seed=12345)
    walker(project)
    run = project.run("--replay", project.write("a.replay", recording[0]), frames=999)
    assert run.json["state_hash"] == recording[1]


def test_a_divergence_names_its_tick_and_update_renews_it(recording, project):
    path = project.write("tests/a.replay", recording[0])
    walker(project, "walker->steps += (gbx_ticks() == 133) - (gbx_ticks() == 134)")
    run = project.run("--replay", path, frames=999, status=1)
    assert run.json["replay"]["first_bad_tick"] == 133
    assert run.json["state_hash"] == recording[1], "only the hashes on the way can tell"
    failed = greybox("test", project.folder, status=1)
    assert "tick 133 of 150" in failed.stderr and failed.stdout.endswith("0 passed, 1 failed\n")

    assert "updated" in greybox("test", project.folder, "--update").stdout
    runs_at = HEADER.size + 4 * TICKS
    assert path.read_bytes()[runs_at:] == recording[0][runs_at:]
    project.write("tests/b.replay", path.read_bytes())
    assert greybox("test", project.folder).stdout.endswith("2 passed, 0 failed\n")


def test_another_simulations_input_still_plays(recording, project):
    path = project.write("old.replay", with_word(recording[0], 2, 0))
    walker(project, "walker->steps += (gbx_ticks() == 0) - (gbx_ticks() == 1)")
    run = project.run("--replay", path, frames=999)
    assert "warning" in run.stderr and "recorded with simulation version 0" in run.stderr
    assert run.json["state_hash"] == recording[1]


def test_a_recorded_crash_comes_again_and_is_never_updated(project):
    walker(project)
    assert "--record tests/" in greybox("test", project.folder, status=1).stderr
    path = project.folder / "tests" / "crash.replay"
    project.run("--input", project.write("input", "7 p1 select"), "--record", path, frames=20,
                status=1)
    before = path.read_bytes()
    assert "assertion failed: selected" in greybox("test", project.folder, "--update",
                                                   status=1).stderr
    assert path.read_bytes() == before


def test_a_game_that_reads_no_input_is_checked_too(project):
    project.scene([actor("A")])
    project.run("--record", project.folder / "tests" / "a.replay")
    greybox("test", project.folder)
    project.scene([actor("A", position=[1, 0, 0])])
    assert "tick 0 of 3" in greybox("test", project.folder, status=1).stderr


def test_a_bad_file_is_named(recording, tmp_path):
    contents, _, game = recording
    for bad, cause in [(b"", "not a replay"), (INPUT.encode(), "--input"),
                       (contents[:-1], "cut short"), (contents[:-1] + b"\x55", "damaged"),
                       (with_word(contents, 4, 2**32 - 1), "damaged"),
                       (with_word(contents, 1, 99), "newer Greybox")]:
        (tmp_path / "bad").write_bytes(bad)
        error = greybox("run", game, "--headless", "--replay", tmp_path / "bad", status=1).stderr
        assert error.startswith(f"{tmp_path}/bad: ") and cause in error
