"""The three workloads that the peers were measured on."""
from pathlib import Path
from typing import Any

from running import play
from workloads import workloads, write_project

# Cycles per input triangle, on the same core and compiler. Only psxsplash handles the near plane.
TARGETS = {"W1": 33, "W2": 45, "W3": 19}
WORKLOADS = tuple(TARGETS)
PEERS = {
    "PsyQo, torus example style": {"W1": 66, "W2": 97, "W3": 61},
    "PSn00bSDK, example style": {"W1": 98, "W2": 130, "W3": 120},
    "PSn00bSDK smdSortModel": {"W1": 121, "W2": 155, "W3": 96},
    "PsyQo, cube example style": {"W1": 127, "W2": 167, "W3": 115},
    "psxsplash": {"W1": 600, "W3": 256},
}


def measure(name: str, greybox: Path, folder: Path) -> dict[str, Any]:
    """Leaves the project in `folder`, with its picture as screenshot.png."""
    workload = workloads()[name]
    write_project(workload, folder)
    stats: dict[str, Any] = play(greybox, folder, 20)["stats"]["mesh"]
    return {**stats, "input_triangles": workload.triangles,
            "cycles_per_triangle": round(stats["cycles"] / workload.triangles, 1)}


def print_table(results: dict[str, dict[str, Any]]) -> None:
    rows = {"Greybox": {name: result["cycles_per_triangle"] for name, result in results.items()},
            "its target": TARGETS, **PEERS}
    print(f"{'Emulated cycles per input triangle':36}" + "".join(f"{name:>8}" for name in results))
    for label, figures in rows.items():
        print(f"{label:36}" + "".join(f"{figures.get(name, '-'):>8}" for name in results))
