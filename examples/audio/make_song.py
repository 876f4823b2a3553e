"""Writes this sample's song: a bar of drums, then eight that loop."""
import struct
from pathlib import Path

from make_recordings import CHORDS

TICKS_A_BEAT = 96
BASS, KEYS, LEAD, DRUMS = 0, 1, 2, 9
KICK, SNARE, HAT = 36, 38, 42
# A key, or zero for a rest, and its length in beats.
TUNE = [(69, 1.5), (72, 0.5), (76, 1), (74, 0.5), (72, 0.5), (76, 3), (0, 1),
        (77, 1.5), (76, 0.5), (72, 1), (69, 1), (72, 3), (0, 1),
        (67, 1.5), (72, 0.5), (76, 1), (79, 1), (76, 2), (74, 1), (72, 1),
        (74, 1.5), (71, 0.5), (67, 1), (71, 1), (74, 3), (0, 1)]

Event = tuple[float, bytes]


def note(channel: int, beat: float, beats: float, key: int, velocity: int) -> list[Event]:
    return [(beat, bytes([0x90 | channel, key, velocity])),
            (beat + 0.95 * beats, bytes([0x80 | channel, key, 0]))]


def marker(beat: float, text: bytes) -> Event:
    return beat, b"\xff\x06" + bytes([len(text)]) + text


def compose() -> list[Event]:
    events = [marker(4, b"loopStart"), marker(36, b"loopEnd")]
    for channel, program, pan in ((BASS, 33, 64), (KEYS, 4, 36), (LEAD, 73, 84)):
        events += [(0, bytes([0xC0 | channel, program])), (0, bytes([0xB0 | channel, 10, pan]))]
    events.append((0, bytes([0xB0 | LEAD, 1, 40])))
    for beat in range(36):
        events += note(DRUMS, beat, 0.4, SNARE if beat % 2 else KICK, 110)
        events += note(DRUMS, beat + 0.5, 0.4, HAT, 90)
    for bar in range(8):
        chord, start = CHORDS[bar // 2], 4 + 4 * bar
        for offset, above in ((0, 0), (1.5, 0), (2, 7), (3, 12)):
            events += note(BASS, start + offset, 0.5, chord[0] - 24 + above, 120)
        for key in chord[1:]:
            events += note(KEYS, start, 1.5, key, 90) + note(KEYS, start + 2.5, 1, key, 80)
    at = 4.0
    for key, beats in TUNE:
        if key:
            events += note(LEAD, at, beats, key, 115)
        at += beats
    return sorted(events, key=lambda event: event[0])


def midi_file(events: list[Event]) -> bytes:
    track, tick = b"", 0
    for beat, message in events:
        wait = round(beat * TICKS_A_BEAT) - tick  # under a beat, so one byte
        track += bytes([wait]) + message
        tick += wait
    track += b"\0\xff\x2f\0"
    header = struct.pack(">4sIHHH4sI", b"MThd", 6, 0, 1, TICKS_A_BEAT, b"MTrk", len(track))
    return header + track


if __name__ == "__main__":
    (Path(__file__).parent / "assets/stroll.mid").write_bytes(midi_file(compose()))
