"""What the sequencer costs, on a dense song of our own and on the corpus's, if it is there."""
import json
import shutil
import struct
from pathlib import Path

from running import play

CPU_HERTZ, FRAME_HERTZ = 33_868_800, 59.826
CORPUS = Path(__file__).resolve().parents[2] / "shared/corpus/music"
DENSE = "16 notes at once, eight times a second"
SECONDS = {DENSE: 8, "overture-2021.mid": 182, "frantic-boss-battle.mid": 74}
WORKLOADS = [name for name in SECONDS if name == DENSE or (CORPUS / name).exists()]
MOST_PERCENT, LONGEST_MILLISECONDS = 3, 0.5


def dense_song() -> bytes:
    """Four instruments strike four notes each, with the wheel up on one."""
    events = b"\0\xb0\x01\x7f" + b"".join(bytes([0, 0xC0 | i, 16 * i]) for i in range(4))
    for chord in range(8 * SECONDS[DENSE]):
        keys = [(i % 4, 48 + 2 * i + chord % 5) for i in range(16)]
        events += b"".join(bytes([0, 0x90 | channel, key, 90]) for channel, key in keys)
        events += b"".join(bytes([24 * (i == 0), 0x80 | channel, key, 0])
                           for i, (channel, key) in enumerate(keys))
    return struct.pack(">4sIHHH4sI", b"MThd", 6, 0, 1, 96, b"MTrk", len(events)) + events


def measure(name: str, greybox: Path, folder: Path) -> dict[str, float]:
    """A loop that only counts shows what the song takes from a game, interrupts and all."""
    (folder / "scripts").mkdir(parents=True, exist_ok=True)
    shutil.copy(Path(__file__).with_name("idler.c"), folder / "scripts")
    song = dense_song() if name == DENSE else (CORPUS / name).read_bytes()
    (folder / "song.mid").write_bytes(song)
    (folder / "greybox.json").write_text(json.dumps({"name": "song", "scenes": ["main.json"]}))
    (folder / "main.json").write_text(json.dumps({"actors": [{"components": {
        "Camera": {}, "Idler": {"seconds": SECONDS[name]},
        "AudioSource": {"clip": "song.mid", "autoplay": False}}}]}))
    frames = round((1.05 * SECONDS[name] + 3) * FRAME_HERTZ)
    run = play(greybox, folder, frames, isolated=False)
    silent, *playing = map(int, run["log"])
    longest = run["peaks"]["songs"]["longest_service_cycles"]
    return {"percent": round(100 - 100 * sum(playing) / len(playing) / silent, 2),
            "worst_second": round(100 - 100 * min(playing) / silent, 2),
            "longest_milliseconds": round(1000 * longest / CPU_HERTZ, 3)}


def print_table(results: dict[str, dict[str, float]]) -> None:
    print(f"{'Songs':40}{'% of CPU':>10}{'in the worst second':>21}{'longest call, ms':>18}")
    for name, result in results.items():
        print(f"{name:40}{result['percent']:>10}{result['worst_second']:>21}"
              f"{result['longest_milliseconds']:>18}")
