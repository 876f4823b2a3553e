"""Runs the commands that every benchmark needs."""
import json
import subprocess
from pathlib import Path
from typing import Any


def output_of(*command: object) -> str:
    process = subprocess.run(list(map(str, command)), capture_output=True, text=True, check=False)
    if process.returncode != 0:
        raise SystemExit(process.stderr)
    return process.stdout


def json_of(*command: object) -> dict[str, Any]:
    return dict(json.loads(output_of(*command, "--json")))


def play(greybox: Path, folder: Path, frames: int, isolated: bool = True) -> dict[str, Any]:
    """Leaves the last frame in `folder`, as screenshot.png."""
    return json_of(greybox, "run", folder, "--headless", "--frames", frames, "--screenshot",
                   folder / "screenshot.png", *["--isolate-timing"] * isolated)
