"""`greybox run --watch` and `--print`."""
import json
import os
import signal
import time

import pytest

from support.console import start_greybox
from support.harness import actor, greybox

COUNTER = """#include <greybox/greybox.h>
    #define Counter_FIELDS(PROP, STATE)                         \\
        STATE(int hidden)                                       \\
        PROP(int, count, 0)                                     \\
        PROP(fixed, speed, GBX_FX(1.5))                         \\
        PROP(bool, open, true)                                  \\
        PROP(enum, gait, 1, .choices = "slow,fast")             \\
        PROP(vec3, aim, GBX_VEC3(0, -1, 2.25))                  \\
        PROP(color, tint, GBX_RGB(255, 128, 0))                 \\
        PROP(string, label, "hi")                               \\
        PROP(array(int, 4), route, GBX_NONE)                    \\
        PROP(actor, target, GBX_NONE)
    GBX_COMPONENT(Counter);
    static void begin(Counter *counter, gbx_actor self) { gbx_log("version VERSION"); }
    static void tick(Counter *counter, gbx_actor self) { counter->count = gbx_ticks() / 3; }
    GBX_DEFINE(Counter, .begin = begin, .tick = tick);"""


def write_version(project, version):
    project.script("counter", COUNTER.replace("VERSION", version))


def test_print_shows_properties_when_they_change(project):
    write_version(project, "1")
    project.scene([actor("Other", {"Counter": {"label": "no"}}),
                   actor("Door.001", {"Counter": {"speed": 4, "route": [5, -6]}})])
    run = project.run("--print", "Door.001.counter", "--print", "Nobody.Counter", frames=8)
    lines = [line.split(" ", 3) for line in run.stderr.splitlines() if line.startswith("tick")]
    assert [(line[1], json.loads(line[3])["count"]) for line in lines] == [
        ("0:", 0), ("3:", 1), ("6:", 2)]
    assert run.json["printed"] == {"Door.001.counter": {
        "count": 2, "speed": 4, "open": True, "gait": "fast", "aim": [0, -1, 2.25],
        "tint": [255, 128, 0], "label": "hi", "route": [5, -6], "target": -1}}
    assert 'no actor named "Nobody" ever had a Counter' in run.stderr
    assert 'did you mean "Counter"' in greybox(
        "run", project.folder, "--headless", "--print", "Other.Conuter", status=1).stderr


@pytest.mark.parametrize("call", [
    "run --print Cube", "run game.exe --print Cube.Mesh", "run game.exe --watch",
    "view a.glb --watch", "run --replay a --input b", "run --replay a --record ./a", "test a b"])
def test_a_call_that_cannot_work_exits_with_2(call):
    assert "--help" in greybox(*call.split(), status=2).stderr


def lines_until(process, part):
    lines = []
    for line in process.stderr:
        lines.append(line)
        if part in line:
            return "".join(lines)
    raise AssertionError(f'it ended without saying "{part}": {lines}')


def test_watch_restarts_on_a_save_and_keeps_the_last_good_build(project):
    write_version(project, '" broken')
    project.scene([actor("A", {"Counter": {}})])
    with start_greybox("run", "--watch", "--headless", "--frames", 20000, "--json", "--print",
                       "A.Counter", "--screenshot", "shots/last.png",
                       cwd=project.folder) as process:
        watchdog = signal.signal(signal.SIGALRM, lambda *_: process.kill())
        signal.alarm(120)
        try:
            assert "counter.c" in lines_until(process, "Save again")
            write_version(project, "1")
            lines_until(process, "version 1")
            good = project.output("exe").read_bytes()

            project.scene([actor("A", {"Counter": {"sped": 1}})])
            assert 'did you mean "speed"' in lines_until(process, "Save again")
            assert "version" not in lines_until(process, "A.Counter"), "it plays on"
            assert project.output("exe").read_bytes() == good

            project.scene([actor("A", {"Counter": {"speed": 7}})])
            assert "tick 0:" in lines_until(process, '"speed": 7').splitlines()[-1]
            time.sleep(1)
            os.killpg(process.pid, signal.SIGINT)
            assert "Built" not in process.stderr.read(), "its own screenshot is no save"
            results = [json.loads(line) for line in process.stdout]
        finally:
            signal.alarm(0)
            signal.signal(signal.SIGALRM, watchdog)
            process.kill()
    assert [result["printed"]["A.Counter"]["speed"] for result in results] == [1.5, 7]
