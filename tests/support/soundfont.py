"""Writes SF2 files."""
import struct

import numpy as np

GENERATORS = {"vibrato_cents": 6, "vibrato_delay": 23, "vibrato_rate": 24, "attack": 34,
              "decay": 36, "sustain": 37, "release": 38, "instrument": 41, "sample": 53,
              "loops": 54}


def timecents(seconds):
    return round(1200 * np.log2(seconds))


def chunk(name, *parts):
    return name + struct.pack("<I", sum(map(len, parts))) + b"".join(parts)


def zone(letter, **values):
    """The three chunks of a list that has one zone."""
    generators = (struct.pack("<Hh", GENERATORS[name], value) for name, value in values.items())
    return (chunk(letter + b"bag", struct.pack("<4H", 0, 0, len(values), 0))
            + chunk(letter + b"mod", bytes(10)) + chunk(letter + b"gen", *generators, bytes(4)))


def soundfont(samples, rate, root, **generators):
    """Program 0 loops all of `samples`. Generators are in the format's own units."""
    margin, end = 16, 16 + len(samples)
    padded = np.round(32767 * np.pad(samples, margin, "wrap")).astype("<i2").tobytes() + bytes(92)
    return chunk(
        b"RIFF", b"sfbk",
        chunk(b"LIST", b"INFO", chunk(b"ifil", struct.pack("<HH", 2, 1)),
              chunk(b"isng", b"EMU8000\0"), chunk(b"INAM", b"One\0")),
        chunk(b"LIST", b"sdta", chunk(b"smpl", padded)),
        chunk(b"LIST", b"pdta",
              chunk(b"phdr", struct.pack("<20s3H12x", b"One", 0, 0, 0),
                    struct.pack("<20s3H12x", b"EOP", 0, 0, 1)),
              zone(b"p", instrument=0),
              chunk(b"inst", struct.pack("<20sH20sH", b"One", 0, b"EOI", 1)),
              zone(b"i", **generators, loops=1, sample=0),
              chunk(b"shdr", struct.pack("<20s5IBbHH", b"One", 0, end + margin, margin, end, rate,
                                         root, 0, 0, 1), struct.pack("<46s", b"EOS"))))
