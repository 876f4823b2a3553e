"""What plain faces and levels of detail gain on the corpus's Kenney and KayKit models."""
import json
from pathlib import Path
from typing import Any

import models

WORKLOADS = [str(path.relative_to(models.CORPUS)) for kit in ("kenney-platformer", "kaykit")
             for path in sorted(models.CORPUS.glob(f"models/{kit}/*.glb"))]
FARTHER, TOLERANCE = 4, 2

# How many times farther than `view` puts it the camera is, and the asset's settings.
CASES: dict[str, tuple[int, dict[str, Any]]] = {
    "textured": (1, {"keep_textures": True}), "plain": (1, {}),
    "far": (FARTHER, {}), "far, with levels": (FARTHER, {"detail_tolerance": TOLERANCE})}


def measure(name: str, greybox: Path, folder: Path) -> dict[str, dict[str, int]]:
    models.write_project(name, greybox, folder)
    results = {}
    scene, project = ((folder / file).read_text() for file in ("scenes/main.json", "greybox.json"))
    for case, (farther, settings) in CASES.items():
        own_scene, own_project = json.loads(scene), json.loads(project)
        camera = next(actor for actor in own_scene["actors"] if "Camera" in actor["components"])
        camera["position"] = [part * farther for part in camera["position"]]
        camera["components"]["Camera"]["far"] *= farther
        own_project["assets"]["*"].update(settings)
        (folder / "scenes/main.json").write_text(json.dumps(own_scene))
        (folder / "greybox.json").write_text(json.dumps(own_project))
        results[case] = models.run(greybox, folder)
        (folder / "screenshot.png").rename(folder / f"{case}.png")
    return results


def print_table(results: dict[str, dict[str, dict[str, int]]]) -> None:
    print(f"{'Thousands of CPU / GPU cycles':36}" + "".join(f"{case:>18}" for case in CASES))
    for name, cases in results.items():
        cells = (f"{case['cycles'] / 1000:.0f} / {case['gpu_cycles'] / 1000:.0f}"
                 for case in cases.values())
        print(f"{Path(name).name:36}" + "".join(f"{cell:>18}" for cell in cells))
