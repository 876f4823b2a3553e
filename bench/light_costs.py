"""What baking takes on the desktop, and what light and fog cost on the console."""
import json
import math
import resource
import shutil
from pathlib import Path
from typing import Any, Callable

from running import json_of, play
from workloads import workloads, write_project

BLOCK_METRES, TARGET_SECONDS = 16, 2
TOWNS = {"a town": (5, 4), "ten times the town": (20, 10)}
ADDITIONS: dict[str, tuple[str, dict[str, Any]]] = {
    "W2 with a point light": ("W2", {"Light": {"type": "point"}}),
    "W1 in black fog": ("W1", {"Fog": {"start": 0, "end": 20}}),
    "W1 in grey fog, veiled": ("W1", {"Fog": {"start": 0, "end": 20, "color": [128] * 3}}),
    "W3 in black fog": ("W3", {"Fog": {"start": 10, "end": 45}}),
    "W3 in grey fog, veiled": ("W3", {"Fog": {"start": 10, "end": 45, "color": [128] * 3}})}
WORKLOADS = (*TOWNS, *ADDITIONS)
Point = tuple[float, float, float]


def grid_lines(first: int, columns: int, rows: int,
               point: Callable[[float, float], Point]) -> list[str]:
    """OBJ lines whose vertices are numbered from `first`."""
    lines = ["v %.3f %.3f %.3f" % point(column / columns, row / rows)
             for row in range(rows + 1) for column in range(columns + 1)]
    corners = [first + row * (columns + 1) + column
               for row in range(rows) for column in range(columns)]
    return lines + [f"f {i} {i + 1} {i + columns + 2} {i + columns + 1}" for i in corners]


def block_surfaces(x: float, z: float) -> list[tuple[int, int, Callable[[float, float], Point]]]:
    """Rolling ground with five towers on it: 1,000 triangles."""
    def ground(u: float, v: float) -> Point:
        east, north = x + u * BLOCK_METRES, z - v * BLOCK_METRES
        return east, 0.4 * math.sin(east * 0.7) * math.cos(north * 0.5), north

    def tower(number: int) -> Callable[[float, float], Point]:
        def point(u: float, v: float) -> Point:
            radius, turn = 1.6 * math.cos(v * 1.5) + 0.1 * math.sin(v * 20), u * math.tau
            return (x + 8 + 5 * math.sin(number * 1.26) + radius * math.sin(turn),
                    v * (4 + (number + x + z) % 3) - 0.5,
                    z - 8 + 5 * math.cos(number * 1.26) + radius * math.cos(turn))
        return point

    return [(20, 10, ground), *((10, 6, tower(number)) for number in range(5))]


def write_town(folder: Path, columns: int, rows: int) -> None:
    """A level with a node for each block. Its lamps reach as much of it at any size."""
    lines, count = [], 1
    for block in range(columns * rows):
        lines.append(f"o Block{block}")
        for across, along, point in block_surfaces(block % columns * BLOCK_METRES,
                                                   -(block // columns) * BLOCK_METRES):
            lines += grid_lines(count, across, along, point)
            count += (across + 1) * (along + 1)
    width, depth = columns * BLOCK_METRES, rows * BLOCK_METRES
    lamps = [{"position": [width * (0.5 + 0.3 * math.sin(i)), 7,
                           -depth * (0.5 + 0.3 * math.cos(i))],
              "components": {"Light": {"type": "point", "range": math.sqrt(width * depth) / 2}}}
             for i in range(7)]
    shutil.rmtree(folder, ignore_errors=True)
    folder.mkdir(parents=True)
    (folder / "town.obj").write_text("\n".join(lines) + "\n")
    (folder / "greybox.json").write_text(json.dumps({"scenes": ["main.json"]}))
    (folder / "main.json").write_text(json.dumps({
        "lighting": {"ambient_occlusion": True},
        "actors": [{"rotation": [40, 30, 0], "components": {"Light": {}, "Camera": {}}}, *lamps,
                   {"name": "Town", "source": "town.obj"}]}))


def measure_bake(greybox: Path, folder: Path, columns: int, rows: int) -> dict[str, Any]:
    """The CPU time of the whole command on all cores, from importing to saving, with no cache."""
    write_town(folder, columns, rows)
    before = resource.getrusage(resource.RUSAGE_CHILDREN)
    baked = json_of(greybox, "bake", folder)["scenes"][0]
    after = resource.getrusage(resource.RUSAGE_CHILDREN)
    seconds = after.ru_utime + after.ru_stime - before.ru_utime - before.ru_stime
    return {**baked, "cpu_seconds": round(seconds, 2)}


def measure_added(greybox: Path, folder: Path, name: str,
                  components: dict[str, Any]) -> dict[str, Any]:
    """A mesh workload, with one more actor."""
    workload = workloads()[name]
    write_project(workload, folder)
    scene = json.loads((folder / "scenes/main.json").read_text())
    scene["actors"].append({"position": [0, 0, 3], "components": components})
    (folder / "scenes/main.json").write_text(json.dumps(scene))
    cycles = play(greybox, folder, 20)["stats"]["mesh"]["cycles"]
    return {"cycles": cycles, "cycles_per_triangle": round(cycles / workload.triangles, 1)}


def measure(name: str, greybox: Path, folder: Path) -> dict[str, Any]:
    if name in TOWNS:
        return measure_bake(greybox, folder, *TOWNS[name])
    return measure_added(greybox, folder, *ADDITIONS[name])


def print_table(results: dict[str, Any]) -> None:
    print(f"{'Seconds of CPU time to bake':36}{'Greybox':>8}{'target':>8}")
    for baked, target in zip(map(results.__getitem__, TOWNS), (TARGET_SECONDS, "10 x")):
        label = f"{baked['triangles']:,} triangles, {baked['lights']} lights"
        print(f"{label:36}{baked['cpu_seconds']:>8}{target:>8}")
    print(f"\n{'Emulated cycles per input triangle':36}{'Greybox':>8}")
    for name in ADDITIONS:
        print(f"{name:36}{results[name]['cycles_per_triangle']:>8}")
