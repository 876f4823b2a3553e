"""What a new project's code weighs, and how long a rebuild takes on this computer."""
import json
import re
import shutil
import time
from pathlib import Path

from running import output_of

EXAMPLES = Path(__file__).resolve().parents[1] / "examples"
CODE, MOST_CODE_BYTES, MOST_SECONDS = "the default template", 64 * 1024, 1
WORKLOADS = (CODE, "streaming", "game")


def code_bytes(greybox: Path, folder: Path) -> int:
    output_of(greybox, "new", folder)
    output_of(greybox, "build", folder)
    [layout] = folder.glob("build/*.map")
    return int(re.findall(r"^\.text +\w+ +(\w+)", layout.read_text(), re.M)[0], 16)


def seconds_after_saving(greybox: Path, folder: Path, path: Path, texts: list[str]) -> float:
    """The median, with each text saved in turn."""
    taken = []
    for text in texts:
        path.write_text(text)
        started = time.monotonic()
        output_of(greybox, "build", folder)
        taken.append(time.monotonic() - started)
    return round(sorted(taken)[len(taken) // 2], 2)


def measure(name: str, greybox: Path, folder: Path) -> dict[str, float]:
    shutil.rmtree(folder, ignore_errors=True)
    if name == CODE:
        return {"code_bytes": code_bytes(greybox, folder)}
    shutil.copytree(EXAMPLES / name, folder, ignore=shutil.ignore_patterns("build"))
    output_of(greybox, "build", folder)
    script, scene = (max(folder.glob(files), key=lambda path: path.stat().st_size)
                     for files in ("scripts/*.c", "scenes/*.json"))
    source, contents = script.read_text(), json.loads(scene.read_text())
    return {
        "script_seconds": seconds_after_saving(greybox, folder, script, [
            f"{source}\nint edited(void) {{ return {i}; }}\n" for i in range(3)]),
        "scene_seconds": seconds_after_saving(greybox, folder, scene, [
            json.dumps({**contents, "actors": [*contents["actors"], {"position": [i, 0, 0]}]})
            for i in range(3)])}


def print_table(results: dict[str, dict[str, float]]) -> None:
    print(f"Code in {CODE}: {results[CODE]['code_bytes']} bytes, of at most {MOST_CODE_BYTES}")
    print(f"{'Seconds to rebuild, after saving':36}{'script':>8}{'scene':>8}{'target':>8}")
    for name in WORKLOADS[1:]:
        print(f"{'examples/' + name:36}{results[name]['script_seconds']:>8}"
              f"{results[name]['scene_seconds']:>8}{MOST_SECONDS:>8}")
