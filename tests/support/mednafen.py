"""A second emulator, which shows what only Beetle PSX lets pass."""
import struct

from mednafen import state_after
from support.console import DATA, vram_colors


def is_pal(cue):
    return cue.parents[2].name == "pal"


def state_field(state, name, size):
    return state.partition(name + struct.pack("<I", size))[2][:size]


def mednafen_memory(cue, home, least_ticks=10):
    """RAM and the colours of VRAM, once the game has run for some ticks."""
    running = 2
    for seconds in (4, 3, 6, 12, 24, 48):  # on a busy machine it goes on from its saved state
        state = state_after(seconds, cue, DATA / "bootrom.bin", home, is_pal(cue))
        ram = state_field(state, b"MainRAM.data8", 0x200000)
        probe = ram[0x10000:0x10020].ljust(32, b"\0")
        magic, _, game_state, _, _, _, _, ticks = struct.unpack("<4s7I", probe)
        if ticks > least_ticks:
            break
    assert (magic, game_state) == (b"GPRB", running) and ticks > least_ticks
    return ram, vram_colors(state_field(state, b"&GPURAM[0][0]", 0x100000))
