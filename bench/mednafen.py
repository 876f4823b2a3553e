"""Runs a disc in Mednafen, which is stricter than Beetle about the GPU's time."""
import gzip
import os
import shutil
import signal
import subprocess
import time
from pathlib import Path

PROGRAM = shutil.which("mednafen", path=f"{os.environ['PATH']}:/usr/games")


def state_after(seconds: float, cue: Path, rom: Path, home: Path, pal: bool = False) -> bytes:
    """It stops only by the clock, saves its state in `home` as it does, and goes on from there."""
    process = subprocess.Popen(
        [str(PROGRAM), "-force_module", "psx", "-psx.bios_sanity", "0", "-psx.bios_na", rom,
         "-psx.bios_eu", rom, "-psx.bios_jp", rom, "-psx.region_default", "eu" if pal else "na",
         "-video.driver", "softfb", "-sound.driver", "dummy", "-autosave", "1", cue],
        env={**os.environ, "MEDNAFEN_HOME": str(home), "SDL_VIDEODRIVER": "dummy"},
        stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
    time.sleep(seconds)
    process.send_signal(signal.SIGINT)
    process.wait(60)
    return b"".join(gzip.decompress(path.read_bytes()) for path in home.glob("mcs/*"))
