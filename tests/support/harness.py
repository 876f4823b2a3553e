"""Makes projects, and runs the real `greybox` on them."""
import json
import os
import subprocess
from dataclasses import dataclass
from pathlib import Path

import numpy as np
import pytest
from PIL import Image

ROOT = Path(__file__).resolve().parents[2]
BUILD = Path(os.environ.get("GREYBOX_BUILD", ROOT / "build"))
SHARED = ROOT.parent / "shared"


def shared(relative):
    """A path in the reference material beside the checkout. Skips the test if it is not there."""
    if not (SHARED / relative).exists():
        pytest.skip(f"../shared/{relative} is not there")
    return SHARED / relative


def greybox(*arguments, status=0, cwd=None, env=None):
    """Runs the command with no display, and checks its exit status."""
    clean = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY")}
    process = subprocess.run(
        [BUILD / "greybox", *map(str, arguments)], cwd=cwd, env={**clean, **(env or {})},
        capture_output=True, encoding="utf-8", errors="replace", timeout=600, check=False)
    assert process.returncode == status, process.stderr
    return process


@dataclass
class Run:
    json: dict
    pixels: np.ndarray  # [y, x, channel]
    stderr: str

    @property
    def log(self):
        return self.json["log"]

    def actor(self, name):
        return next(actor for actor in self.json["actors"] if actor["name"] == name)


def play(command, target, folder, *options, frames=3, status=0):
    """`greybox run` or `view`, headless. The screenshot stays in `folder` as screenshot.png."""
    screenshot = Path(folder) / "screenshot.png"
    process = greybox(command, target, "--headless", "--frames", frames, "--json",
                      "--screenshot", screenshot, *options, status=status)
    pixels = np.asarray(Image.open(screenshot).convert("RGB")).astype(int)
    return Run(json.loads(process.stdout), pixels, process.stderr)


def actor(name, components=None, **keys):
    return {"name": name, **keys, "components": components or {}}


def camera(position=(0, 0, -3), rotation=(0, 0, 0), **properties):
    return actor("Camera", {"Camera": properties}, position=position, rotation=rotation)


def mesh(name, model, lighting="unlit", color=(255, 255, 255), **keys):
    return actor(name, {"Mesh": {"model": str(model), "lighting": lighting, "color": color}},
                 **keys)


class Project:
    """A project named "game" at 320 x 240, with one empty scene."""

    def __init__(self, folder):
        self.folder = Path(folder)
        self.settings()
        self.scene([])

    def write(self, relative, contents):
        path = self.folder / relative
        path.parent.mkdir(parents=True, exist_ok=True)
        if isinstance(contents, (dict, list)):
            contents = json.dumps(contents, indent=1)
        path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
        return path

    def settings(self, **keys):
        self.write("greybox.json", {"format": 1, "name": "game", "scenes": ["scenes/main.json"],
                                    "display": {"width": 320, "height": 240}, **keys})

    def scene(self, actors, name="main", **keys):
        self.write(f"scenes/{name}.json", {"format": 1, **keys, "actors": actors})

    def script(self, name, source):
        self.write(f"scripts/{name}.c", source)

    def use_script(self, path):
        """Copies a C file that is kept beside the tests."""
        self.write(f"scripts/{Path(path).name}", Path(path).read_bytes())

    def output(self, extension):
        return self.folder / "build" / f"game.{extension}"

    def build(self, status=0):
        return greybox("build", self.folder, status=status)

    def run(self, *options, frames=3, status=0):
        return play("run", self.folder, self.folder, *options, frames=frames, status=status)
