"""Images of memory cards that other games have used."""
import random
import struct
from functools import reduce
from operator import xor

BLOCK, FIRST_BLOCK = 8192, 0x51


def sector(contents):
    return contents.ljust(127, b"\0") + bytes([reduce(xor, contents)])


def entry(state, size=0, following=0xFFFF, name=b""):
    return sector(struct.pack("<IIH", state, size, following) + name)


def card_of(entries):
    """With that directory, and noise in its 15 blocks."""
    directory = [sector(b"MC"), *entries, *[sector(b"\xff" * 4)] * 20]
    return (b"".join(directory).ljust(BLOCK - 128, b"\xff") + sector(b"MC") +
            random.Random(1).randbytes(15 * BLOCK))
