"""What lines and damage add to a frame's ticks and drawing. There are no targets."""
import shutil
from pathlib import Path
from typing import Any

from character import MODEL
from running import play, write_one_scene


def cubes(**components: Any) -> list[dict[str, Any]]:
    """Ten, in two rows that overlap on screen."""
    return [{"position": [i * 0.6 - 2.7, 0.5, i % 2 * 2], "rotation": [0, 20 * i, 0],
             "components": {"Mesh": {"model": "builtin:cube", "lighting": "unlit"}, **components}}
            for i in range(10)]


def ranger(hide: str) -> list[dict[str, Any]]:
    return [{"rotation": [0, 150, 0], "components": {
        "Mesh": {"model": MODEL.name, "lighting": "unlit"}, "Wireframe": {"hide": hide}}}]


WORKLOADS = {
    "10 filled cubes": cubes(),
    "the same, with 30 marks": cubes(Wrecker={"marks": 3}),
    "the same, as 60 pieces of debris": cubes(Wrecker={"pieces": 6}),
    "a first dent in a cube of 54 faces": [{"components": {
        "Mesh": {"model": "builtin:cube", "subdivisions": 2, "lighting": "unlit"},
        "Wrecker": {"dents": True}}}],
    "10 cubes in lines": cubes(Wireframe={}),
    "600 triangles in lines": ranger("covered"),
    "the same, hiding what faces away": ranger("facing_away")}


def measure(name: str, greybox: Path, folder: Path) -> int:
    """All of the CPU's work in the last of 20 frames."""
    camera = {"position": [0, 2, -6], "rotation": [12, 0, 0], "components": {"Camera": {}}}
    write_one_scene(folder, "lines", {"actors": [camera, *WORKLOADS[name]]}, "wrecker.c")
    shutil.copy(MODEL, folder)
    return int(play(greybox, folder, 20)["stats"]["frame"]["cpu_cycles"])


def print_table(results: dict[str, int]) -> None:
    print(f"{'Emulated cycles a frame':36}{'Greybox':>8}")
    for name, cycles in results.items():
        print(f"{name:36}{cycles:>8}")
