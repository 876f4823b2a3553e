#!/usr/bin/python3
"""Records the playthrough and the attract mode again, by letting autopilot.c play the game."""
import os
import re
import shutil
import struct
import subprocess
import sys
from itertools import groupby
from pathlib import Path

HERE = Path(__file__).resolve().parent
GAME = HERE.parents[1] / "examples/game"
GREYBOX = Path(os.environ.get("GREYBOX_BUILD", GAME.parents[1] / "build")) / "greybox"
MOST_VIDEO_FRAMES, ENDING_TICKS, DEMO_TICKS_AFTER_BEACON = 12000, 120, 50
HEADER, EVENT_BYTES, RUN = struct.Struct("<4s7I"), 8, struct.Struct("<H16s")  # formats/replay.h
SIMULATION_VERSION = int(re.findall(r"GBX_SIMULATION_VERSION = (\d+)",
                                    (HERE.parents[1] / "formats/replay.h").read_text())[0])


def read_ticks(replay: bytes) -> tuple[list[bytes], list[bytes]]:
    """Each tick's input, and the cards' answers."""
    *_, ticks, event_count, _, _ = HEADER.unpack_from(replay)
    events_at = HEADER.size + 4 * ticks
    runs_at = events_at + EVENT_BYTES * event_count
    return ([pads for count, pads in RUN.iter_unpack(replay[runs_at:]) for _ in range(count)],
            [replay[at:at + EVENT_BYTES] for at in range(events_at, runs_at, EVENT_BYTES)])


def runs_of(inputs: list[bytes]) -> list[tuple[int, bytes]]:
    return [(len(list(same)), pads) for pads, same in groupby(inputs)]


def replay_of(inputs: list[bytes], events: list[bytes], hashes: bytes = b"") -> bytes:
    """Hashes that are left out are blank, for `greybox test --update` to fill."""
    runs = runs_of(inputs)
    body = b"".join([hashes.ljust(4 * len(inputs), b"\0"), *events,
                     *(RUN.pack(*run) for run in runs)])
    checksum = 0x811C9DC5
    for byte in body:
        checksum = (checksum ^ byte) * 0x01000193 & 0xFFFFFFFF
        checksum ^= checksum >> 15
    return HEADER.pack(b"GRPL", 1, SIMULATION_VERSION, 1, len(inputs), len(events), len(runs),
                       checksum) + body


def write_demo(inputs: list[bytes]) -> None:
    holds = ["HOLD({}, 0x{:04X}, {}, {})".format(count, *struct.unpack_from("<Hbb", pads))
             for count, pads in runs_of(inputs)]
    lines = [" ".join(holds[at:at + 3]) for at in range(0, len(holds), 3)]
    (GAME / "scripts/demo_input.inc").write_text(
        "\n".join(["/* Written by tests/game/record.py: ticks, buttons, stick. */", *lines, ""]))


def main() -> None:
    copy = GAME / "build/piloted"
    for folder in ("scripts", "scenes", "prefabs"):
        shutil.rmtree(copy / folder, ignore_errors=True)
    shutil.copytree(GAME, copy, ignore=shutil.ignore_patterns("build", "art"), dirs_exist_ok=True)
    shutil.copy(HERE / "autopilot.c", copy / "scripts")
    flight = subprocess.run(  # it ends in an assertion, even if all goes well
        [GREYBOX, "run", copy, "--headless", "--frames", str(MOST_VIDEO_FRAMES),
         "--record", copy / "flown.replay", *sys.argv[1:]],
        capture_output=True, text=True, check=False)
    marks = {words[1]: int(words[2]) for words in map(str.split, flight.stderr.splitlines())
             if words[:1] == ["autopilot:"]}
    if "ending" not in marks:
        sys.exit(f"{flight.stderr}The autopilot did not reach the ending.")

    inputs, events = read_ticks((copy / "flown.replay").read_bytes())
    write_demo(inputs[marks["ruins"]:marks["ruins-beacon"] + DEMO_TICKS_AFTER_BEACON])
    (GAME / "tests/playthrough.replay").write_bytes(
        replay_of(inputs[:marks["ending"] + ENDING_TICKS], events))
    subprocess.run([GREYBOX, "test", GAME, "--update"], check=True)


if __name__ == "__main__":
    main()
