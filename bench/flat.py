"""What particles, sprites and the HUD cost in a frame."""
import json
import subprocess
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

Json = dict[str, Any]

PARTICLES, PLAIN_PARTICLES = "256 particles", "the same, with no image"
SPREAD_PARTICLES = "the same, from 8 emitters"
SPRITES_3D, SPRITES_2D = "100 sprites in 3D", "100 sprites in 2D"
TARGETS = {PARTICLES: 45000}
CAMERA: Json = {"position": [0, 1.5, -6], "components": {"Camera": {}}}


def fountains(count: int, **look: Any) -> list[Json]:
    """They keep the pool full, and every particle is in view."""
    fountain = {"rate": 360 / count, "lifetime": 1.2, "lifetime_spread": 0.3, "speed": 5,
                "speed_spread": 0.3, "spread": 20, "gravity": [0, -8, 0], "size": 0.2,
                "growth": 0.3, "color": [255, 220, 90], "end_color": [200, 30, 0], "blend": "add"}
    return [CAMERA, *({"position": [(i - (count - 1) / 2) * 0.3, 0, 0],
                       "components": {"ParticleEmitter": {**fountain, **look}}}
                      for i in range(count))]


def sprites(root: str, step: float) -> list[Json]:
    sprite = {"image": "sheet.png", "region": [0, 0, 16, 16]}
    return [CAMERA, *({"root": root, "position": [(i % 10 - 4.5) * step, (i // 10 - 3) * step, 0],
                       "components": {"Sprite": {**sprite, "frame": i % 4}}} for i in range(100))]


FLIPBOOK: Json = {"image": "sheet.png", "region": [0, 0, 16, 16], "frames": 4}
# The subsystem whose cycles count, and the scene.
WORKLOADS: dict[str, tuple[str, list[Json]]] = {
    PARTICLES: ("particle", fountains(1, **FLIPBOOK)),
    PLAIN_PARTICLES: ("particle", fountains(1)),
    SPREAD_PARTICLES: ("particle", fountains(8, **FLIPBOOK)),
    SPRITES_3D: ("sprite", sprites("3d", 0.5)),
    SPRITES_2D: ("sprite", sprites("2d", 18)),
}


def write_sheet(path: Path) -> None:
    rows, columns = np.mgrid[:16, :64]
    glow = (1 - np.hypot(columns % 16 - 7.5, rows - 7.5) / (8 - columns // 16)).clip(0, 1)
    shade = (np.ceil(glow * 8) * 31).astype(np.uint8)
    Image.fromarray(np.dstack([shade, shade, shade, (shade > 0) * np.uint8(255)])).save(path)


def measure(name: str, greybox: Path, folder: Path) -> Json:
    """The subsystem's counters in the last of 100 frames, which ran one tick."""
    system, actors = WORKLOADS[name]
    folder.mkdir(parents=True, exist_ok=True)
    write_sheet(folder / "sheet.png")
    (folder / "main.json").write_text(json.dumps({"actors": actors}))
    (folder / "greybox.json").write_text(json.dumps(
        {"name": "flat", "scenes": ["main.json"], "display": {"width": 320, "height": 240}}))
    process = subprocess.run(
        [greybox, "run", folder, "--headless", "--frames", "100", "--isolate-timing", "--json",
         "--screenshot", folder / "screenshot.png"], capture_output=True, text=True, check=False)
    if process.returncode != 0:
        raise SystemExit(process.stderr)
    stats = json.loads(process.stdout)["stats"]
    if stats["frame"]["ticks"] != 1:
        raise SystemExit(f"{name}: the last frame ran {stats['frame']['ticks']} ticks, not one")
    return dict(stats[system])


def print_table(results: dict[str, Json]) -> None:
    print(f"{'Emulated cycles a frame':36}{'Greybox':>8}{'target':>8}")
    for name, counters in results.items():
        print(f"{name:36}{counters['cycles']:>8}{TARGETS.get(name, '-'):>8}")
