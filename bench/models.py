"""What the corpus's models of 300 triangles or more cost: whole, at rest and lit."""
import json
import shutil
import statistics
from pathlib import Path
from typing import Any

from running import output_of, play

CORPUS = Path(__file__).resolve().parents[2] / "shared/corpus"
FEWEST_TRIANGLES, MEDIAN_TARGET = 300, 70


def source_triangles() -> dict[str, int]:
    if not CORPUS.exists():
        return {}
    facts = json.loads((CORPUS / "expected.json").read_text())
    return {name: fact["triangles"] for name, fact in facts.items()
            if fact.get("triangles", 0) >= FEWEST_TRIANGLES}


WORKLOADS = source_triangles()


def write_project(name: str, greybox: Path, folder: Path, **asset_settings: Any) -> None:
    """The project that `view` makes, without its simplifying, its clips and the model's lamps."""
    shutil.rmtree(folder, ignore_errors=True)
    output_of(greybox, "view", CORPUS / name, "--keep", folder, "--headless", "--frames", 1)
    (folder / "scripts/tour.c").unlink(missing_ok=True)
    scene = json.loads((folder / "scenes/main.json").read_text())
    model = scene["actors"][-1]["children"][0]
    model.pop("source", None)
    model["components"] = {"Mesh": {"model": str(CORPUS / name)}}
    (folder / "scenes/main.json").write_text(json.dumps(scene))
    project = json.loads((folder / "greybox.json").read_text())
    project["assets"] = {"*": {"max_size": project["assets"]["*"]["max_size"], **asset_settings}}
    project["packet_cache_kib"] = 768
    (folder / "greybox.json").write_text(json.dumps(project))


def run(greybox: Path, folder: Path) -> dict[str, int]:
    stats = play(greybox, folder, 21)["stats"]
    return {"cycles": stats["mesh"]["cycles"], "gpu_cycles": stats["frame"]["gpu_cycles"],
            "triangles_drawn": stats["mesh"]["triangles_drawn"],
            "triangles_dropped": stats["mesh"]["triangles_dropped"]}


def measure(name: str, greybox: Path, folder: Path) -> dict[str, int]:
    write_project(name, greybox, folder)
    return {**run(greybox, folder), "source_triangles": WORKLOADS[name]}


def per_triangle(result: dict[str, int]) -> float:
    return round(result["cycles"] / result["source_triangles"], 1)


def print_table(results: dict[str, dict[str, int]]) -> None:
    if not results:
        print(f"The real models need {CORPUS}")
        return
    print(f"{'Emulated cycles per source triangle':36}{'Greybox':>8}{'target':>8}")
    for name, result in results.items():
        print(f"{Path(name).name[:35]:36}{per_triangle(result):>8}")
    median = statistics.median(map(per_triangle, results.values()))
    print(f"{'their median':36}{median:>8.1f}{MEDIAN_TARGET:>8}")
