"""What particles, sprites and the HUD cost in a frame."""
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image

from running import play, write_one_scene

Json = dict[str, Any]

PARTICLES, PLAIN_PARTICLES = "256 particles", "the same, with no image"
SPREAD_PARTICLES = "the same, from 8 emitters"
SPRITES_3D, SPRITES_2D = "100 sprites in 3D", "100 sprites in 2D"
SKY = "a sky with a gradient and an image"
HUD, BUSY_HUD = "an unchanged HUD of 200 glyphs", "the same, set again in every tick"
COUNTING_HUD = "the same, with one line changing"
TARGETS = {PARTICLES: 45000, HUD: 3000}
CAMERA: Json = {"position": [0, 1.5, -6], "components": {"Camera": {}}}


def fountains(count: int, **look: Any) -> list[Json]:
    """They keep the pool full, and every particle is in view."""
    fountain = {"rate": 420 / count, "lifetime": 1.2, "lifetime_spread": 0.3, "speed": 5,
                "speed_spread": 0.3, "spread": 20, "gravity": [0, -8, 0], "size": 0.2,
                "growth": 0.3, "color": [255, 220, 90], "end_color": [200, 30, 0], "blend": "add"}
    return [CAMERA, *({"position": [(i - (count - 1) / 2) * 0.3, 0, 0],
                       "components": {"ParticleEmitter": {**fountain, **look}}}
                      for i in range(count))]


def sprites(root: str, step: float) -> list[Json]:
    sprite: Json = {"image": "sheet.png", "region": [0, 0, 16, 16]}
    return [CAMERA, *({"root": root, "position": [(i % 10 - 4.5) * step, (i // 10 - 3) * step, 0],
                       "components": {"Sprite": {**sprite, "frame": i % 4}}} for i in range(100))]


def hud(writer: Json | None = None) -> list[Json]:
    """A nine-slice panel, a bar, and 10 lines of 20 glyphs."""
    lines = [{"tags": ["line"], "components": {
        "Rect": {"anchor": [0, 1], "position": [8, -8 - 16 * i]},
        "Text": {"text": "0123456789abcdefghij"}}} for i in range(10)]
    bar = {"components": {"Rect": {"anchor": [0.5, 0], "position": [0, 8], "size": [160, 8]},
                          "ProgressBar": {"value": 0.5}}}
    panel = {"components": {"Rect": {"size": [176, 192]}, "Image": {
        "image": "sheet.png", "region": [0, 0, 16, 16], "borders": [7], "color": [40, 60, 160]}},
        "children": [*lines, bar]}
    return [{"components": {"Canvas": {}, **({"Writer": writer} if writer else {})},
             "children": [panel]}]


FLIPBOOK: Json = {"image": "sheet.png", "region": [0, 0, 16, 16], "frames": 4}
# The subsystem whose cycles count, and the scene.
WORKLOADS: dict[str, tuple[str, list[Json]]] = {
    PARTICLES: ("particle", fountains(1, **FLIPBOOK)),
    PLAIN_PARTICLES: ("particle", fountains(1)),
    SPREAD_PARTICLES: ("particle", fountains(8, **FLIPBOOK)),
    SPRITES_3D: ("sprite", sprites("3d", 0.5)),
    SPRITES_2D: ("sprite", sprites("2d", 18)),
    SKY: ("sky", [CAMERA, {"components": {"Sky": {"image": "sheet.png", "repeats": 8}}}]),
    HUD: ("hud", hud()),
    BUSY_HUD: ("hud", hud({"counts": False})),
    COUNTING_HUD: ("hud", hud({"counts": True})),
}


def write_sheet(path: Path) -> None:
    rows, columns = np.mgrid[:16, :64]
    glow = (1 - np.hypot(columns % 16 - 7.5, rows - 7.5) / (8 - columns // 16)).clip(0, 1)
    shade = (np.ceil(glow * 8) * 31).astype(np.uint8)
    Image.fromarray(np.dstack([shade, shade, shade, (shade > 0) * np.uint8(255)])).save(path)


def measure(name: str, greybox: Path, folder: Path) -> Json:
    """The subsystem's counters in the last of 100 frames, which ran one tick."""
    system, actors = WORKLOADS[name]
    write_one_scene(folder, "flat", {"actors": actors}, "writer.c")
    write_sheet(folder / "sheet.png")
    stats = play(greybox, folder, 100)["stats"]
    if stats["frame"]["ticks"] != 1:
        raise SystemExit(f"{name}: the last frame ran {stats['frame']['ticks']} ticks, not one")
    return dict(stats[system])


def print_table(results: dict[str, Json]) -> None:
    print(f"{'Emulated cycles a frame':36}{'Greybox':>8}{'target':>8}")
    for name, counters in results.items():
        print(f"{name:36}{counters['cycles']:>8}{TARGETS.get(name, '-'):>8}")
