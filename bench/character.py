"""What one lit character of 600 triangles on 20 bones costs: its whole tick, posing and drawing."""
import shutil
from pathlib import Path
from typing import Any

from running import play, write_one_scene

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
    components: dict[str, Any] = {"Mesh": {"model": MODEL.name},
                                  "Animator": {"clip": "Walk", "autoplay": name != STILL}}
    if name == FADING:
        components["Fade"] = {}
    write_one_scene(folder, "character", {"lighting": {"ambient": [96] * 3}, "actors": [
        {"position": [0, 1.2, 3.5], "rotation": [4, 180, 0], "components": {"Camera": {}}},
        {"rotation": [40, 150, 0], "components": {"Light": {}}},
        {"rotation": [0, 30, 0], "components": components}]})
    shutil.copy(MODEL, folder)
    if name == FADING:
        (folder / "scripts/fade.c").write_text(FADE)
    stats = play(greybox, folder, 21)["stats"]
    return {"cycles": stats["mesh"]["cycles"] + stats["frame"]["tick_cycles"],
            "triangles": stats["mesh"]["triangles_in"],
            "bones": stats["animation"]["bones_posed"]}


def print_table(results: dict[str, dict[str, int]]) -> None:
    print(f"{'Emulated cycles a frame':36}{'Greybox':>8}{'target':>8}")
    for name, result in results.items():
        print(f"{name:36}{result['cycles']:>8}{TARGETS.get(name, '-'):>8}")
