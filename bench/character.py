"""What one lit character of 600 triangles on 20 bones costs: its whole tick, posing and drawing."""
import json
import shutil
from pathlib import Path
from typing import Any

from running import play

MODEL = Path(__file__).resolve().parents[1] / "examples/characters/assets/ranger.glb"
WALKING, FADING, STILL = "a walking character", "the same, in a crossfade", "the same, paused"
WORKLOADS = (WALKING, FADING, STILL)
TARGETS = {WALKING: 65000}

FADE = """#include <greybox/greybox.h>
#define Fade_FIELDS(PROP, STATE) PROP(fixed, seconds, GBX_ONE)
GBX_COMPONENT(Fade);
static void begin(Fade *fade, gbx_actor self)
{
    gbx_animator_crossfade(gbx_get(self, gbx_animator), "Run", fade->seconds);
}
GBX_DEFINE(Fade, .begin = begin);
"""


def measure(name: str, greybox: Path, folder: Path) -> dict[str, int]:
    """The last of 21 frames, which falls between two samples of the clip."""
    (folder / "scripts").mkdir(parents=True, exist_ok=True)
    shutil.copy(MODEL, folder)
    components: dict[str, Any] = {"Mesh": {"model": MODEL.name},
                                  "Animator": {"clip": "Walk", "autoplay": name != STILL}}
    if name == FADING:
        components["Fade"] = {}
        (folder / "scripts/fade.c").write_text(FADE)
    (folder / "main.json").write_text(json.dumps({"lighting": {"ambient": [96] * 3}, "actors": [
        {"position": [0, 1.2, 3.5], "rotation": [4, 180, 0], "components": {"Camera": {}}},
        {"rotation": [40, 150, 0], "components": {"Light": {}}},
        {"rotation": [0, 30, 0], "components": components}]}))
    (folder / "greybox.json").write_text(json.dumps(
        {"name": "character", "scenes": ["main.json"], "display": {"width": 320, "height": 240}}))
    stats = play(greybox, folder, 21)["stats"]
    return {"cycles": stats["mesh"]["cycles"] + stats["frame"]["tick_cycles"],
            "triangles": stats["mesh"]["triangles_in"],
            "bones": stats["animation"]["bones_posed"]}


def print_table(results: dict[str, dict[str, int]]) -> None:
    print(f"{'Emulated cycles a frame':36}{'Greybox':>8}{'target':>8}")
    for name, result in results.items():
        print(f"{name:36}{result['cycles']:>8}{TARGETS.get(name, '-'):>8}")
