"""Assertions and CPU exceptions stop the game, on a crash screen and with the place named."""
import re
import shutil

import pytest

from support.console import SCRIPTS
from support.harness import actor, camera, greybox, mesh, play

SOURCE = (SCRIPTS / "fault.c").read_text().splitlines()


def place_of(kind):
    line = next(n for n, text in enumerate(SOURCE, 1) if text.endswith(f"/* {kind} */"))
    return f"scripts/fault.c:{line}: in fault_tick"


def with_fault(project, kind):
    project.use_script(SCRIPTS / "fault.c")
    project.scene([camera(), mesh("Cube", "builtin:cube"), actor("Bob", {"Fault": {"kind": kind}})])
    return project


def crash(project, kind):
    run = with_fault(project, kind).run(frames=10, status=1)
    assert run.json["crash"] in run.stderr
    assert run.log == ["about to fail"]
    return run


def assert_crash_screen(pixels):
    assert pixels.shape == (240, 320, 3)
    red, white = (pixels == (128, 24, 24)).all(axis=2), (pixels >= 248).all(axis=2)
    assert (red | white).all()
    assert white[16:32].sum() > 200, "the heading"
    assert white[48:].sum() > 800, "the cause and the place"


@pytest.mark.parametrize("kind, cause", [
    ("plain", "assertion failed: zero == 1"),
    ("message", "assertion failed: Bob has -5%"),
    ("read", "CPU exception: a read from a misaligned address"),
    ("write", "CPU exception: a write to a misaligned address"),
    ("divide", "CPU exception: division by zero"),
    ("null_call", "CPU exception: a call through a null pointer"),
])
def test_a_fault_names_its_line(project, kind, cause):
    run = crash(project, kind)
    assert run.json["crash"] == f"{place_of(kind)}: {cause}"
    assert_crash_screen(run.pixels)


def test_a_fault_in_the_engine_names_the_script_that_called_it(project):
    first, second = crash(project, "engine").json["crash"].splitlines()
    assert re.match(r"runtime/world/\w+\.c:\d+: in \w+: CPU exception: a read", first)
    assert second == f"  called from {place_of('engine')}"


def test_stack_overflow(project):
    run = crash(project, "recursion")
    assert re.match(r"scripts/fault.c:\d+: in recurse: stack overflow", run.json["crash"])
    assert_crash_screen(run.pixels)


def test_a_stack_overflow_that_destroys_the_game_is_still_named(project):
    assert "stack overflow" in crash(project, "plunge").json["crash"]


def test_an_endless_loop_names_its_line(project):
    assert crash(project, "loop").json["crash"] == (
        f"{place_of('loop')}: the game drew nothing for ten seconds; is this an endless loop?")


def test_the_crash_screen_replaces_any_display_mode(project):
    project.settings(display={"width": 640, "height": 480, "video": "pal"})
    assert_crash_screen(crash(project, "plain").pixels)


def test_a_bare_executable_and_a_disc_report_too(project, tmp_path):
    with_fault(project, "divide").build()
    for extension in ("exe", "cue"):
        run = play("run", project.output(extension), tmp_path, frames=10, status=1)
        assert run.json["crash"].startswith(place_of("divide"))
        assert_crash_screen(run.pixels)

    alone = shutil.copy(project.output("exe"), tmp_path)
    assert re.search(r"at address 800[0-9A-F]{5}: CPU exception: division by zero",
                     greybox("run", alone, "--headless", status=1).stderr)
