"""Carries out docs/tutorial.md, and plays what it makes."""
import os
import re
import shutil
import subprocess
from pathlib import Path

import numpy as np

from support.harness import BUILD, ROOT, play
from support.sound import read_wav, tone, wav

# What the tutorial's script made in Blender, which only --long runs.
LEVEL = Path(__file__).with_name("level.glb")


def follow(folder, with_blender):
    """A block of shell is run, and any other is saved under the name that comes just before it."""
    env = {key: value for key, value in os.environ.items() if "DISPLAY" not in key}
    env.update(PATH=f"{BUILD}:{env['PATH']}", XDG_CACHE_HOME=str(folder))
    text = (ROOT / "docs/tutorial.md").read_text()
    for name, language, block in re.findall(r"(?:`(\S+)`:\n\n)?```(\w+)\n(.*?)```", text, re.S):
        if language == "c":
            (folder / "assets/coin.wav").write_bytes(wav(tone(880, 0.2)))
        if language != "sh":
            (folder / name).write_text(block)
        for line in block.splitlines() if language == "sh" else []:
            if line.startswith("cd "):
                folder /= line[3:]
            elif line.startswith("blender") and not with_blender:
                shutil.copy(LEVEL, folder / "assets")
            else:
                done = subprocess.run(line.split(), cwd=folder, env={**env, "PWD": str(folder)},
                                      capture_output=True, text=True, check=False)
                assert done.returncode == 0, done.stderr
                assert line.startswith("blender") or "warning" not in done.stderr
    return folder


def test_the_tutorial_makes_a_disc_that_plays_and_saves(tmp_path, long):
    game = follow(tmp_path, with_blender=long)
    (game / "walk.txt").write_text("10 p1 up\n80 p1\n")
    disc, card = game / "build/disc/coins-america.cue", ["--card", tmp_path / "card.mcd"]
    before = play("run", disc, tmp_path, *card, frames=90)
    run = play("run", disc, tmp_path, *card, "--input", game / "walk.txt", "--wav",
               tmp_path / "heard.wav", frames=330)
    assert sum(actor["name"].startswith("Coin") for actor in run.json["actors"]) == 1
    assert run.json["worst_frame_vblanks"] <= 2
    assert np.abs(read_wav(tmp_path / "heard.wav")).max() > 0.1
    # The next run differs from the first in one character: the best score.
    after = play("run", disc, tmp_path, *card, frames=90)
    rows, columns = np.nonzero((before.pixels != after.pixels).any(axis=2))
    assert rows.max() < 30 and 0 < np.ptp(columns) < 8
