"""HUD actors, and text as Spleen's console font has it: another file than the cooker reads."""
import functools
import gzip
import struct
from pathlib import Path

import numpy as np

from support.harness import actor


def canvas(*children, name="Canvas", active=True, **properties):
    return actor(name, {"Canvas": properties}, children=list(children), active=active)


def box(name="Box", children=(), keys=None, **given):
    """Keys in capitals are components, and the rest are the Rect's properties."""
    rect = {key: value for key, value in given.items() if key.islower()}
    others = {key: value for key, value in given.items() if not key.islower()}
    return actor(name, {"Rect": rect, **others}, children=list(children), **(keys or {}))


@functools.cache
def glyphs(size):
    data = gzip.decompress(Path(f"/usr/share/consolefonts/spleen-{size}.psfu.gz").read_bytes())
    width, height = map(int, size.split("x"))
    stride = (width + 7) // 8 * height
    if data[:2] == b"\x36\x04":
        start, count = 4, 512 if data[2] & 1 else 256
        names = data[start + count * stride:].decode("utf-16-le").split("\uffff")
    else:
        start, _, count = struct.unpack_from("<3I", data, 8)
        names = [name.decode(errors="ignore")
                 for name in data[start + count * stride:].split(b"\xff")]
    bits = np.unpackbits(np.frombuffer(data, np.uint8, count * stride, start))
    pictures = bits.reshape(count, height, -1)[..., :width]
    return {letter: picture for picture, name in zip(pictures, names) for letter in name}


def lettering(text, color=(255, 255, 255), size="8x16"):
    """One line, as RGBA."""
    return np.hstack([glyphs(size)[letter] for letter in text])[..., None] * [*color, 255]
