"""What a step of a character and of rigid bodies costs, with their colliders and actors."""
import math
import random
from dataclasses import dataclass
from pathlib import Path
from typing import Any

from running import play, write_one_scene

CHARACTER = "a character, 10,000 triangles"
HEAP, ASLEEP = "12 boxes in a heap", "64 sleeping bodies"
TARGETS = {CHARACTER: 20_000, HEAP: 450_000, ASLEEP: 8_000}
# No target: every contact is found afresh in every step.
TUMBLING = "12 boxes, tumbling"
WORKLOADS = (*TARGETS, TUMBLING)

Actor = dict[str, Any]
GROUND: Actor = {"name": "Ground", "scale": [40, 1, 40],
                 "components": {"Collider": {"shape": "mesh", "model": "builtin:ground"}}}


def hill_height(x: float, z: float) -> float:
    return 0.8 * math.sin(x / 3.1) * math.cos(z / 2.3) + 0.15 * math.sin(1.7 * x + z)


def level_obj() -> str:
    """Hills of 66 x 66 metre squares, and 108 blocks to step onto or slide along: 10,008 in all."""
    side, dice = 67, random.Random(1)
    points = [(x - 33.0, hill_height(x - 33, z - 33), z - 33.0) for x in range(side)
              for z in range(side)]
    quads = [(a, a + 1, a + side + 1, a + side)
             for a in (x * side + z for x in range(side - 1) for z in range(side - 1))]
    for _ in range(108):
        x, z, first = dice.uniform(-20, 24), dice.uniform(-22, 22), len(points)
        top = hill_height(x, z) + dice.choice((0.25, 2.5))
        points += [(x + dx, y, z + dz) for dx in (-0.7, 0.7) for y in (-2, top)
                   for dz in (-0.7, 0.7)]
        quads += [(first + a, first + b, first + c, first + d) for a, b, c, d in (
            (0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3))]
    return "".join([f"v {x:.4f} {y:.4f} {z:.4f}\n" for x, y, z in points]
                   + ["f " + " ".join(str(i + 1) for i in quad) + "\n" for quad in quads])


def box(x: float, y: float, z: float, **body: Any) -> Actor:
    return {"name": "Box", "position": [x, y, z], "components": {"Collider": {}, "Body": body}}


def heap(spacing: float, spin: float) -> list[Actor]:
    """Layers of six, four and two, each box across two of those below."""
    dice = random.Random(2)
    return [box((column - (2 - layer) / 2) * spacing, (0.5 + layer) * spacing, row * spacing,
                start_spin=[dice.uniform(-spin, spin) for _ in range(3)])
            for layer in range(3) for column in range(3 - layer) for row in range(2)]


@dataclass
class Workload:
    actors: list[Actor]
    frames: int
    only_last: bool = False  # is measured, when the bodies have fallen asleep
    sleeping: bool = True


def workload(name: str) -> Workload:
    if name == CHARACTER:
        return Workload([{"components": {"Collider": {"shape": "mesh", "model": "level.obj"}}},
                         {"name": "Hero", "position": [0, 1, 0], "script": "Walker",
                          "components": {"Character": {}}}], 600)
    if name == ASLEEP:
        return Workload([GROUND, *(box(i % 8 * 1.5, 0.5, i // 8 * 1.5) for i in range(64))], 80,
                        only_last=True)
    if name == HEAP:
        return Workload([GROUND, *heap(1.0, 0)], 120, sleeping=False)
    return Workload([GROUND, *heap(1.8, 300)], 90, sleeping=False)


def write_project(name: str, folder: Path) -> Workload:
    load = workload(name)
    # One tick a frame however long it takes, so that a frame's counters are a step's.
    write_one_scene(folder, "physics", {"actors": load.actors},
                    "walker.c" if name == CHARACTER else None, triangle_budget=1000,
                    time={"catch_up": "cap", "max_ticks": 1}, physics={"sleeping": load.sleeping})
    if name == CHARACTER:
        (folder / "level.obj").write_text(level_obj())
    return load


def measure_run(name: str, greybox: Path, folder: Path) -> tuple[dict[str, int], dict[str, Any]]:
    """The mean and the dearest of whole ticks, with world matrices; and the run's results."""
    load = write_project(name, folder)
    result = play(greybox, folder, load.frames, isolated=False)
    frame = result["stats"]["frame"]
    if load.only_last:
        mean = worst = frame["tick_cycles"] + frame["placing_cycles"]
    else:
        totals, peaks = result["totals"]["frame"], result["peaks"]["frame"]
        mean = (totals["tick_cycles"] + totals["placing_cycles"]) // result["ticks"]
        worst = peaks["tick_cycles"] + peaks["placing_cycles"]
    return {"mean": mean, "worst": worst}, result


def measure(name: str, greybox: Path, folder: Path) -> dict[str, int]:
    return measure_run(name, greybox, folder)[0]


def print_table(results: dict[str, dict[str, int]]) -> None:
    print(f"{'Emulated cycles a step':36}{'mean':>8}{'worst':>8}{'target':>8}")
    for name, result in results.items():
        print(f"{name:36}{result['mean']:>8}{result['worst']:>8}{TARGETS.get(name, '-'):>8}")
