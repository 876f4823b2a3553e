"""How many textured Gouraud triangles a frame holds: W1's tori, at W1's size, over and over."""
import json
import re
import shutil
from dataclasses import replace
from pathlib import Path

import mednafen
from running import output_of
from workloads import prop, workloads, write_project

VIDEO_FRAME_CYCLES = 566_000
SIXTY, THIRTY = "24 tori", "49 tori"
TARGETS = {SIXTY: {"triangles": 1950, "fps": 60}, THIRTY: {"triangles": 4000, "fps": 30}}
MOST_CPU_PERCENT = 25
IN_MEDNAFEN = ", in Mednafen"
WORKLOADS = (*TARGETS, *(name + IN_MEDNAFEN for name in TARGETS if mednafen.PROGRAM))
PACED = re.compile(rb"paced (\d+) (\d+) (\d+) (\d+) (\d+)\.")


def write_crowd(count: int, folder: Path) -> None:
    """Each further dozen stands a little beside the last."""
    poses = [prop(number % 12) for number in range(count)]
    write_project(replace(workloads()["W1"], instances=[
        (position + [number // 12 * 0.3 - 0.3, 0, 0], turn)
        for number, (position, turn) in enumerate(poses)]), folder)
    shutil.copy(Path(__file__).with_name("pacer.c"), folder / "scripts")
    scene = json.loads((folder / "scenes/main.json").read_text())
    scene["actors"][0]["components"]["Pacer"] = {}
    (folder / "scenes/main.json").write_text(json.dumps(scene))
    project = json.loads((folder / "greybox.json").read_text())
    project.update(triangle_budget=4500, packet_cache_kib=448)
    (folder / "greybox.json").write_text(json.dumps(project))


def log_in_mednafen(greybox: Path, folder: Path) -> bytes:
    output_of(greybox, "build", folder)
    (folder / "mednafen").mkdir()
    for seconds in (4, 4, 8, 16):
        state = mednafen.state_after(seconds, folder / "build/bench.cue",
                                     greybox.parent / "share/greybox/bootrom.bin",
                                     folder / "mednafen")
        if PACED.search(state):
            return state
    raise SystemExit("Mednafen did not get through the benchmark's frames")


def measure(name: str, greybox: Path, folder: Path) -> dict[str, float]:
    """The means of 30 frames, with interrupts on and the GPU busy, as in a game."""
    shutil.rmtree(folder, ignore_errors=True)
    (folder / "scripts").mkdir(parents=True)
    write_crowd(int(name.split()[0]), folder)
    log = log_in_mednafen(greybox, folder) if name.endswith(IN_MEDNAFEN) else output_of(
        greybox, "run", folder, "--headless", "--frames", 130, "--json",
        "--screenshot", folder / "screenshot.png").encode()
    frames, ticks, triangles, cpu, gpu = map(int, PACED.findall(log)[0])
    return {"triangles": triangles, "fps": round(60 * frames / ticks, 1), "cycles": cpu,
            "gpu_cycles": gpu,
            "cpu_percent": round(100 * cpu * frames / ticks / VIDEO_FRAME_CYCLES, 1)}


def print_table(results: dict[str, dict[str, float]]) -> None:
    columns = {"triangles": "drawn", "fps": "fps", "cpu_percent": "CPU %", "gpu_cycles": "GPU"}
    print(f"{'Textured Gouraud triangles a frame':36}"
          + "".join(f"{title:>8}" for title in columns.values()))
    for name, result in results.items():
        print(f"{name:36}" + "".join(f"{result[key]:>8}" for key in columns))
        if name in TARGETS:
            print(f"{'its target':36}"
                  + "".join(f"{value:>8}" for value in (*TARGETS[name].values(), MOST_CPU_PERCENT)))
