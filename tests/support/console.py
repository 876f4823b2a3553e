"""What the tests of the console and the player share."""
import os
import subprocess
from pathlib import Path

import numpy as np
from PIL import Image, ImageSequence

from support.harness import BUILD, ROOT

SCRIPTS = ROOT / "tests" / "console" / "scripts"
DATA = BUILD / "share" / "greybox"
NTSC_FRAME_CYCLES = 566_000

# The bits of a pad's reply, from the lowest, as psx-spx lists them.
PAD_BITS = ("select l3 r3 start up right down left l2 r2 l1 r1 "
            "triangle circle cross square").split()


def buttons_in(log_line):
    """The buttons in a line that scripts/ports.c logged."""
    bits = int(log_line.split()[2], 16)
    return {name for bit, name in enumerate(PAD_BITS) if bits >> bit & 1}


def pixels_of(path):
    return np.asarray(Image.open(path).convert("RGB")).astype(int)


def gif_frames(path):
    return [np.asarray(frame.convert("RGB")).astype(int)
            for frame in ImageSequence.Iterator(Image.open(path))]


def vram_colors(cells):
    """VRAM's bytes as [y, x, channel], five bits a channel."""
    cells = np.frombuffer(cells, "<u2").reshape(512, 1024).astype(int)
    return np.stack([cells >> shift & 31 for shift in (0, 5, 10)], axis=-1)


def pitch_of(samples, rate=44100):
    spectrum = np.abs(np.fft.rfft(samples - samples.mean()))
    return spectrum.argmax() * rate / len(samples)


def start_greybox(*arguments, cwd, **env):
    """Starts the command in a process group of its own, as a shell does."""
    clean = {k: v for k, v in os.environ.items() if k not in ("DISPLAY", "WAYLAND_DISPLAY")}
    return subprocess.Popen(
        [BUILD / "greybox", *map(str, arguments)], cwd=Path(cwd),
        env={**clean, "XDG_DATA_HOME": str(Path(cwd).resolve() / ".data"), **env},
        stdout=subprocess.PIPE, stderr=subprocess.PIPE, text=True, start_new_session=True)


def edc_remainders(covered):
    """Long division, bit by bit, by (x^16 + x^15 + x^2 + 1)(x^16 + x^2 + x + 1)."""
    divisor = 0
    for power in (16, 2, 1, 0):
        divisor ^= (1 << 16 | 1 << 15 | 1 << 2 | 1) << power
    remainders = np.zeros(len(covered), np.int64)
    for bits in np.unpackbits(covered, axis=1, bitorder="little").T:
        remainders = remainders << 1 | bits
        remainders ^= (remainders >> 32) * divisor
    return remainders
