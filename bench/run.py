"""./dev bench: measures the engine, in emulated CPU cycles."""
import argparse
import json
import os
from pathlib import Path
from types import ModuleType
from typing import Any

import actors
import builds
import character
import crowds
import flat
import kits
import light_costs
import lines
import meshes
import models
import physics
import recorded
import songs

BUILD = Path(os.environ.get("GREYBOX_BUILD", Path(__file__).resolve().parents[1] / "build"))

# Each has WORKLOADS, measure and print_table.
SUITES = {suite.__name__: suite for suite in (meshes, models, kits, crowds, light_costs, actors,
                                              character, flat, lines, physics, songs, builds)}


def measure_suite(suite: ModuleType) -> dict[str, Any]:
    return {name: suite.measure(name, BUILD / "greybox", BUILD / "bench" / f"{suite.__name__}-{i}")
            for i, name in enumerate(suite.WORKLOADS)}


def main() -> None:
    parser = argparse.ArgumentParser(prog="./dev bench", description=__doc__)
    parser.add_argument("suites", nargs="*", metavar="SUITE", help=f"only some of: {[*SUITES]}")
    parser.add_argument("--json", action="store_true", help="print every counter, as JSON")
    parser.add_argument("--record", action="store_true", help="keep the counts for CI")
    call = parser.parse_args()
    if unknown := set(call.suites) - set(SUITES):
        parser.error(f"there is no suite {unknown.pop()}")
    results = {}
    for name in call.suites or SUITES:
        results[name] = measure_suite(SUITES[name])
        if not call.json:
            SUITES[name].print_table(results[name])
            print(flush=True)
    if call.record:
        recorded.write(results)
    if call.json:
        print(json.dumps({**results.pop("meshes", {}), **results}))
    else:
        print(f"The projects and their pictures are in {BUILD / 'bench'}")


if __name__ == "__main__":
    main()
