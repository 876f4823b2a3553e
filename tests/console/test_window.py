"""The player's window, on a virtual display and with a sound card that writes to a file."""
import json
import os
import signal
import subprocess
import time
from contextlib import contextmanager

import numpy as np
import pytest
from PIL import ImageGrab

from support.console import SCRIPTS, buttons_in, pitch_of, pixels_of, start_greybox
from support.harness import actor, camera, mesh

KEYS = {"z": "cross", "x": "circle", "a": "square", "s": "triangle", "q": "l1", "w": "r1",
        "1": "l2", "2": "r2", "3": "l3", "4": "r3", "Return": "start", "BackSpace": "select",
        "Up": "up", "Down": "down", "Left": "left", "Right": "right"}


@pytest.fixture(scope="module")
def display():
    with subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", "960x720x24", "-nolisten", "tcp",
             "-noreset"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        yield f":{server.stdout.readline().strip()}"
        server.terminate()


def eventually(condition):
    deadline = time.monotonic() + 30
    while not condition():
        assert time.monotonic() < deadline
        time.sleep(0.05)


class Window:
    def __init__(self, process, display, folder):
        self.process, self.display, self.folder = process, display, folder

    def xdotool(self, *arguments):
        return subprocess.run(["xdotool", *arguments], env={**os.environ, "DISPLAY": self.display},
                              capture_output=True, text=True, timeout=20, check=False).stdout

    def press(self, *keys):
        self.xdotool("key", *keys)

    def wait_for_line(self, part):
        line = next((line for line in self.process.stderr if part in line), None)
        assert line, f'it ended without saying "{part}"'
        return line

    def screenshot(self):
        self.press("F12")
        return pixels_of(self.folder / self.wait_for_line("Saved").split()[1])

    def on_screen(self):
        """At a third of the window's size, which is the console's."""
        return np.asarray(ImageGrab.grab(xdisplay=self.display).convert("RGB"))[1::3, 1::3]


@contextmanager
def open_window(project, display, *options):
    with start_greybox("run", ".", "--json", *options, cwd=project.folder, DISPLAY=display,
                       SDL_RENDER_DRIVER="software", SDL_FRAMEBUFFER_ACCELERATION="0",
                       SDL_AUDIODRIVER="disk", SDL_DISKAUDIOFILE="sound.raw") as process:
        watchdog = signal.signal(signal.SIGALRM, lambda *_: process.kill())
        signal.alarm(60)
        try:
            window = Window(process, display, project.folder)
            window.wait_for_line("Esc: quit")
            yield window
        finally:
            signal.alarm(0)
            signal.signal(signal.SIGALRM, watchdog)
            process.kill()


def left_edge(pixels):
    return np.nonzero(pixels[120, :, 0] > 128)[0].min()


def test_keys_sound_pause_step_screenshot_and_quit(project, display):
    project.use_script(SCRIPTS / "ports.c")
    project.script("hopper", """#include <greybox/greybox.h>
        #define Hopper_FIELDS(PROP, STATE) STATE(int unused)
        GBX_COMPONENT(Hopper);
        static void tick(Hopper *hopper, gbx_actor self)
        {
            gbx_set_position(self, (gbx_vec3){.x = -(int)(gbx_ticks() % 16) * GBX_FX(0.1)});
        }
        GBX_DEFINE(Hopper, .tick = tick);""")
    square = mesh("Square", "builtin:cube", scale=[1, 1, 0.01])
    square["components"]["Hopper"] = {}
    project.scene([camera(fov=90), square, actor("Ports", {"Ports": {"analog": True}})])

    with open_window(project, display) as window:
        window.wait_for_line(" p2 ")
        assert window.xdotool("search", "--name", "project - Greybox")
        for key, button in KEYS.items():
            window.press(key)
            assert buttons_in(window.wait_for_line(" p1 ")) == {button}
            assert buttons_in(window.wait_for_line(" p1 ")) == set()
        window.xdotool("keydown", "j", "keydown", "k")
        window.wait_for_line(" p1 0000 0 255 ")
        window.xdotool("keyup", "j", "keyup", "k")

        window.press("p")
        paused = window.screenshot()
        assert paused.shape == (240, 320, 3)
        assert np.array_equal(window.screenshot(), paused)
        assert np.array_equal(window.on_screen(), paused)
        window.press("n", "n", "n")
        moved = left_edge(window.screenshot()) - left_edge(paused)
        assert moved % 64 == pytest.approx(3 * 4, abs=1), "four pixels a tick"
        window.press("p")
        stepped = window.screenshot()
        eventually(lambda: not np.array_equal(window.screenshot(), stepped))

        window.press("Escape")
        assert "state_hash" in json.loads(window.process.stdout.read())
        assert window.process.wait() == 0

    left, right = np.fromfile(project.folder / "sound.raw", "<i2").reshape(-1, 2).T
    assert pitch_of(left[left != 0][:8192]) == pytest.approx(44100 / 28, rel=0.02)
    assert not right.any()


def test_the_crash_screen_stays_until_it_is_closed(project, display):
    project.use_script(SCRIPTS / "fault.c")
    project.scene([actor("Bob", {"Fault": {"kind": "plain"}})])
    with open_window(project, display) as window:
        window.wait_for_line("assertion failed")
        eventually(lambda: tuple(window.on_screen()[4, 4]) == (128, 24, 24))
        window.press("Escape")
        assert window.process.wait() == 1


def test_a_watched_game_restarts_in_its_window_even_after_a_crash(project, display):
    project.use_script(SCRIPTS / "fault.c")
    project.scene([actor("Bob", {"Fault": {"kind": "plain"}})])
    with open_window(project, display, "--watch") as window:
        window.wait_for_line("assertion failed")
        first = window.xdotool("search", "--name", "Greybox")
        for color in ([0, 0, 128], [0, 128, 0]):
            project.scene([camera()], background=color)
            eventually(lambda expected=color: list(window.on_screen()[4, 4]) == expected)
        assert window.xdotool("search", "--name", "Greybox") == first
        window.press("Escape")
        assert window.process.wait() == 0


def test_only_play_by_hand_keeps_cards_unasked(project, display):
    project.use_script(SCRIPTS / "ports.c")
    project.scene([camera(), actor("Ports", {"Ports": {"card": True}})])
    cards = project.folder / ".data" / "greybox" / "cards"
    for options, runs in (([], 1), (["--headless"], 1), (["--record", "a.replay"], 1), ([], 2)):
        with start_greybox("run", ".", "--frames", 3, *options, cwd=project.folder, DISPLAY=display,
                           SDL_RENDER_DRIVER="software", SDL_FRAMEBUFFER_ACCELERATION="0",
                           SDL_AUDIODRIVER="dummy") as process:
            errors = process.communicate(timeout=60)[1]
        assert process.returncode == 0, errors
        assert (cards / "game-1.mcd").read_bytes()[100 * 128] == runs
    assert (cards / "game-2.mcd").stat().st_size == 128 * 1024
