"""The counts that CI compares with. Emulated cycles are the same on every computer."""
import json
from pathlib import Path

FILE = Path(__file__).with_name("recorded.json")
MOST_GROWTH = 0.02
COUNTED = ("cycles", "gpu_cycles", "mean", "worst", "code_bytes", "percent", "longest_milliseconds")

Counts = dict[str, float]


def counts_in(result: object) -> Counts:
    """A benchmark gives one count, or an object with counts among its facts."""
    facts = result if isinstance(result, dict) else {"cycles": result}
    return {key: facts[key] for key in COUNTED if key in facts}


def read() -> dict[str, dict[str, Counts]]:
    return dict(json.loads(FILE.read_text()))


def write(results: dict[str, dict[str, object]]) -> None:
    """Those that were not run, for want of the corpus, stay as they are."""
    suites = read()
    for suite, workloads in results.items():
        suites.setdefault(suite, {}).update(
            {name: counts_in(result) for name, result in workloads.items()
             if counts_in(result) and "Mednafen" not in name})
    FILE.write_text(json.dumps({name: suite for name, suite in suites.items() if suite}, indent=1)
                    + "\n")


def grown(before: Counts, now: Counts) -> list[str]:
    return [f"{key}: {before[key]} became {now[key]}" for key in before
            if now[key] > before[key] * (1 + MOST_GROWTH)]
