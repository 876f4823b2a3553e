"""Writes a benchmark's project, and runs commands on it."""
import json
import shutil
import subprocess
from pathlib import Path
from typing import Any


def write_one_scene(folder: Path, name: str, scene: dict[str, Any], script: str | None = None,
                    **settings: Any) -> None:
    """`script` is a file beside this one."""
    (folder / "scripts").mkdir(parents=True, exist_ok=True)
    if script:
        shutil.copy(Path(__file__).with_name(script), folder / "scripts")
    (folder / "main.json").write_text(json.dumps(scene))
    (folder / "greybox.json").write_text(json.dumps(
        {"name": name, "scenes": ["main.json"], "display": {"width": 320, "height": 240},
         **settings}))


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
