"""What actors cost in a tick, with their world matrices and without drawing."""
from pathlib import Path
from typing import Any

from running import play, write_one_scene

IDLE, MOVING = "200 idle actors", "100 moving scripted actors"
TARGETS = {IDLE: 2000, MOVING: 60000}
# No target: they show what more general transforms cost.
TILTED = "the same, tilted"
PARENT_HEADINGS = {"the same, with a parent": 0, "the same, with a turned parent": 30}
WORKLOADS = (IDLE, MOVING, TILTED, *PARENT_HEADINGS)


def actors_of(name: str) -> list[dict[str, Any]]:
    count, script = (200, {}) if name == IDLE else (100, {"script": "Wanderer"})
    tilt = 20 if name == TILTED else 0
    crowd = [{"position": [i % 10, 0, i // 10], "rotation": [tilt, i * 7, 0], **script,
              "components": {"Mesh": {"model": "builtin:cube"}}} for i in range(count)]
    if name in PARENT_HEADINGS:
        return [{"rotation": [0, PARENT_HEADINGS[name], 0], "children": crowd}]
    return crowd


def measure(name: str, greybox: Path, folder: Path) -> int:
    """Cycles in the last of 20 frames, which ran one tick."""
    write_one_scene(folder, "actors", {"actors": actors_of(name)}, "wanderer.c")
    frame = play(greybox, folder, 20)["stats"]["frame"]
    if frame["ticks"] != 1:
        raise SystemExit(f"{name}: the last frame ran {frame['ticks']} ticks, not one")
    return int(frame["tick_cycles"] + frame["placing_cycles"])


def print_table(results: dict[str, int]) -> None:
    print(f"{'Emulated cycles a tick':36}{'Greybox':>8}{'target':>8}")
    for name, cycles in results.items():
        print(f"{name:36}{cycles:>8}{TARGETS.get(name, '-'):>8}")
