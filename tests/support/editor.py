"""Drives the editor's real window on a virtual display, with the mouse and the keys."""
import json
import os
import subprocess
import time
from contextlib import contextmanager

import numpy as np
from PIL import ImageGrab

from support.console import start_greybox

PATIENCE = 60


@contextmanager
def virtual_display():
    with subprocess.Popen(
            ["Xvfb", "-displayfd", "1", "-screen", "0", "1360x840x24", "-nolisten", "tcp",
             "-noreset"], stdout=subprocess.PIPE, stderr=subprocess.DEVNULL, text=True) as server:
        try:
            yield f":{server.stdout.readline().strip()}"
        finally:
            server.terminate()


def environment(display, home):
    """Everything that it keeps goes under `home`. Cairo spares a display with no GPU."""
    return {"DISPLAY": display, "HOME": str(home), "GSK_RENDERER": "cairo", "GTK_A11Y": "none",
            "GSETTINGS_BACKEND": "memory", "DBUS_SESSION_BUS_ADDRESS": "disabled:",
            "GIO_USE_VFS": "local", "G_DEBUG": "fatal-criticals", "SDL_AUDIODRIVER": "dummy",
            "LP_NUM_THREADS": "0",
            **{f"XDG_{kind.upper()}_HOME": str(home / kind) for kind in ("config", "state")},
            "XDG_DATA_HOME": str(home / "data")}


class Editor:
    """The editor keeps a map of its widgets: a name, a text and a box for each."""

    def __init__(self, process, display, folder, map_path):
        self.process, self.display, self.folder, self.map_path = process, display, folder, map_path

    def until(self, condition):
        deadline = time.monotonic() + PATIENCE
        while not (result := condition()):
            assert self.process.poll() is None, self.process.stderr.read()
            assert time.monotonic() < deadline, self.texts()
            time.sleep(0.03)
        return result

    def map(self):
        try:
            return json.loads(self.map_path.read_text(errors="replace"))
        except FileNotFoundError:
            return {"number": 0, "places": []}

    def catch_up(self):
        """The map is written only when no event waits."""
        before = self.map()["number"]
        self.until(lambda: self.map()["number"] >= before + 2)

    def settle(self):
        self.catch_up()
        self.until(lambda: self.map().get("settled"))

    def texts(self, name=None):
        return [place[1] for place in self.map()["places"] if name in (None, place[0])]

    def text(self, name):
        return self.until(lambda: self.texts(name))[0]

    def expect(self, name, text):
        self.until(lambda: any(text in found for found in self.texts(name)))

    def box(self, name=None, text=None):
        return self.until(lambda: [
            place[2:] for place in self.map()["places"]
            if name in (None, place[0]) and text in (None, place[1])])[-1]

    def middle(self, name=None, text=None):
        x, y, width, height = self.box(name, text)
        return np.array([x + width / 2, y + height / 2])

    def xdotool(self, *arguments, waits=True):
        words = [str(round(word) if isinstance(word, float) else word) for word in arguments]
        subprocess.run(["xdotool", *words], env={**os.environ, "DISPLAY": self.display},
                       timeout=PATIENCE, check=True)
        if waits:
            self.catch_up()

    def press(self, *keys):
        for key in keys:
            self.xdotool("key", key)

    def type(self, text):
        self.xdotool("type", "--delay", 1, "--", text + "\r")

    def click_at(self, point, *, button=1, times=1, holding=None):
        self.xdotool("mousemove", *point, *(["keydown", holding] if holding else []),
                     "click", "--repeat", times, "--delay", 20, button,
                     *(["keyup", holding] if holding else []))

    def click(self, name=None, text=None, **how):
        self.click_at(self.middle(name, text), **how)

    def drag(self, start, end, *, button=1, holding=None, releases=True):
        self.xdotool("mousemove", *start, *(["keydown", holding] if holding else []),
                     "mousedown", button)
        self.xdotool("mousemove", *((start + end) / 2), "mousemove", *end)
        if releases:
            self.xdotool("mouseup", button, *(["keyup", holding] if holding else []))

    def choose(self, typed):
        """In the picker that is open."""
        self.box("Search")
        self.type(typed)
        self.until(lambda: not self.texts("Search"))

    def add(self, preset, at=None):
        self.xdotool("mousemove", *(self.middle("Scene view") if at is None else at), "key",
                     "shift+a")
        self.choose(preset)

    def reach(self, name=None, text=None):
        """Scrolls the right-hand panel to a widget."""
        self.xdotool("mousemove", self.box(text="Inspector")[0] - 12, 400)
        while not 70 < (y := self.middle(name, text)[1]) < 790:
            self.xdotool("click", "--repeat", 3, "--delay", 1, 5 if y > 400 else 4)
        return self.middle(name, text)

    def fill(self, name, text):
        self.click_at(self.reach(name))
        self.type(str(text))

    def pick(self, name, typed):
        self.click_at(self.reach(name))
        self.choose(typed)

    def picture(self, name=None):
        screen = np.asarray(ImageGrab.grab(xdisplay=self.display).convert("RGB")).astype(int)
        x, y, width, height = map(round, self.box(name)) if name else (0, 0, 9999, 9999)
        return screen[y:y + height, x:x + width]

    def color_at(self, point):
        return self.picture()[round(point[1]), round(point[0])]

    def saved(self, path="scenes/main.json"):
        self.press("ctrl+s")
        self.expect("Status", "Saved")
        return json.loads((self.folder / path).read_text())

    def saved_actors(self):
        return {actor["name"]: actor for actor in self.saved()["actors"]}


@contextmanager
def open_editor(folder, display, home, *, operand=".", cwd=None, **env):
    map_path = home / "map.json"
    map_path.unlink(missing_ok=True)
    with start_greybox("edit", *filter(None, [operand]), cwd=cwd or folder,
                       **{**environment(display, home), "GREYBOX_EDITOR_MAP": str(map_path), **env}
                       ) as process:
        try:
            editor = Editor(process, display, folder, map_path)
            editor.xdotool("mousemove", 200, 100)
            if operand:
                editor.settle()
            yield editor
        except AssertionError:
            ImageGrab.grab(xdisplay=display).save(home / "failure.png")
            raise
        finally:
            process.kill()
