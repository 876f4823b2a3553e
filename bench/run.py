"""./dev bench: measures the engine, in emulated CPU cycles."""
import argparse
import json
import os
import subprocess
from pathlib import Path
from types import ModuleType
from typing import Any

import actors
import character
import crowds
import flat
import kits
import light_costs
import lines
import models
import physics
import songs
from workloads import Workload, workloads, write_project

BUILD = Path(os.environ.get("GREYBOX_BUILD", Path(__file__).resolve().parents[1] / "build"))

# Each has WORKLOADS, measure and print_table.
SUITES = (models, kits, crowds, actors, character, flat, lines, physics, songs)

# Cycles per input triangle, on the same core and compiler. Only psxsplash handles the near plane.
TARGETS = {"W1": 33, "W2": 45, "W3": 19}
PEERS = {
    "PsyQo, torus example style": {"W1": 66, "W2": 97, "W3": 61},
    "PSn00bSDK, example style": {"W1": 98, "W2": 130, "W3": 120},
    "PSn00bSDK smdSortModel": {"W1": 121, "W2": 155, "W3": 96},
    "PsyQo, cube example style": {"W1": 127, "W2": 167, "W3": 115},
    "psxsplash": {"W1": 600, "W3": 256},
}


def measure(workload: Workload, folder: Path) -> dict[str, Any]:
    """Leaves the project in `folder`, with its picture as screenshot.png."""
    write_project(workload, folder)
    process = subprocess.run(
        [BUILD / "greybox", "run", folder, "--headless", "--frames", "20", "--isolate-timing",
         "--json", "--screenshot", folder / "screenshot.png"],
        capture_output=True, text=True, check=False)
    if process.returncode != 0:
        raise SystemExit(process.stderr)
    stats: dict[str, Any] = json.loads(process.stdout)["stats"]["mesh"]
    return {**stats, "input_triangles": workload.triangles,
            "cycles_per_triangle": round(stats["cycles"] / workload.triangles, 1)}


def print_table(results: dict[str, dict[str, Any]]) -> None:
    rows = {"Greybox": {name: result["cycles_per_triangle"] for name, result in results.items()},
            "its target": TARGETS, **PEERS}
    print(f"{'Emulated cycles per input triangle':36}" + "".join(f"{name:>8}" for name in results))
    for label, figures in rows.items():
        print(f"{label:36}" + "".join(f"{figures.get(name, '-'):>8}" for name in results))


def measure_suite(suite: ModuleType) -> dict[str, Any]:
    return {name: suite.measure(name, BUILD / "greybox", BUILD / "bench" / f"{suite.__name__}-{i}")
            for i, name in enumerate(suite.WORKLOADS)}


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("--json", action="store_true", help="print every counter, as JSON")
    as_json = parser.parse_args().json
    meshes = {name: measure(workload, BUILD / "bench" / name)
              for name, workload in workloads().items()}
    light = light_costs.measure(BUILD / "greybox", BUILD / "bench" / "light")
    others = {suite.__name__: measure_suite(suite) for suite in SUITES}
    if as_json:
        print(json.dumps({**meshes, "light": light, **others}))
        return
    print_table(meshes)
    print()
    light_costs.print_table(light)
    for suite in SUITES:
        print()
        suite.print_table(others[suite.__name__])
    print(f"\nThe projects and their pictures are in {BUILD / 'bench'}")


if __name__ == "__main__":
    main()
