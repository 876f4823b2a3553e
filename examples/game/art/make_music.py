"""Composes three MIDI songs, and synthesises the theme that the disc streams as XA."""
import struct
import subprocess
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from make_sounds import Samples, clock, hertz, write_wav
from palette import ASSETS

LEAD, ARPEGGIO, BASS, PAD, DRUMS = 0, 1, 2, 3, 9
TICKS_AN_EIGHTH, THEME_RATE = 24, 37800
SCALE = {"c": 0, "d": 2, "e": 4, "f": 5, "g": 7, "a": 9, "b": 11}
Note = tuple[int, int, int, int, int]  # channel, start and length in eighths, key, velocity


@dataclass
class Song:
    tempo: int
    programs: tuple[int, int, int, int]  # General MIDI's, by channel
    chords: str  # one a bar
    tune: str  # a word an eighth: a note, - to hold it, or . to rest
    drums: dict[int, str]


THEME = """d5 - f#5 a5 - - f#5 a5  b5 - a5 - f#5 - d5 -  g5 - f#5 g5 b5 - a5 g5  e5 - - - a4 - c#5 -
           d5 - f#5 a5 - - f#5 a5  b5 - d6 - c#6 - b5 -  g5 - b5 - a5 - c#5 e5  d5 - - - - - . .
           b5 - - a5 g5 - d5 -  a5 - - g5 f#5 - d5 -  g5 f#5 e5 - b4 - e5 g5  a5 - - - e5 - a5 -
           b5 - - c#6 d6 - b5 -  a5 - f#5 - d5 - f#5 -  e5 - g5 - f#5 - e5 -  d5 - - - - - . ."""
CHORDS = "D Bm G A D Bm A D G D Em A G D A D"
DEEP = """d5 - f5 a5 - - . .  g5 f5 e5 - d5 - . .  f5 - - d5 bb5 - a5 g5  e5 - - - c#5 - . .
          d5 - f5 a5 - - d6 -  bb5 - a5 - g5 - d5 -  f5 - g5 - f5 - d5 -  e5 - - - . . . ."""
PASS = """b4 - d5 f#5 - - e5 d5  g5 - - - d5 - b4 -  a4 - d5 f#5 a5 - f#5 -  e5 - - - - - . .
          b4 - d5 f#5 - - a5 -  b5 - - a5 g5 - d5 -  e5 - g5 - b5 - g5 -  f#5 - - - - - . .
          b5 - - a5 g5 - d5 -  a5 - - g5 f#5 - d5 -  e5 - a5 - c#6 - a5 -  b5 - - - f#5 - . .
          g5 - b5 - d6 - b5 -  a5 - f#5 - d5 - f#5 -  e5 - - - a5 - - -  c#5 - - - . . . ."""
SONGS = {
    "ruins": Song(138, (73, 12, 32, 48), CHORDS, THEME,
                  {36: "x..xx...", 63: "..x...xx", 70: "xxxxxxxx"}),
    "deep": Song(96, (11, 45, 32, 48), "Dm Dm Bb A Dm Gm Bb A", DEEP,
                 {36: "x..x....", 63: "......x."}),
    "pass": Song(120, (11, 46, 32, 48), "Bm G D A Bm G Em F# G D A Bm G D A A", PASS,
                 {36: "x...x...", 70: "x.xxx.xx"}),
}


def semitone(name: str) -> int:
    return SCALE[name[0].lower()] + name.count("#") - name[1:].count("b")


def notes_of(song: Song) -> Iterator[Note]:
    words = song.tune.split()
    for at, word in enumerate(words):
        if word not in "-.":
            length = next(n for n, later in enumerate([*words[at + 1:], "."], 1) if later != "-")
            yield LEAD, at, length, semitone(word) + 12 * int(word[-1]) + 12, 108
    for bar, chord in enumerate(song.chords.split()):
        root, third, start = 53 + (semitone(chord) - 5) % 12, 3 if "m" in chord else 4, 8 * bar
        for at, above in enumerate((0, 7, 12, 7, 12 + third, 7, 12, third)):
            yield ARPEGGIO, start + at, 1, root + above, 82 - 14 * (at % 2)
        for at, length, above in ((0, 3, 0), (3, 1, 0), (4, 2, 7), (6, 2, 0)):
            yield BASS, start + at, length, root - 24 + above, 110
        for above in (third, 7):
            yield PAD, start, 8, root + above, 58
        for key, pattern in song.drums.items():
            yield from ((DRUMS, start + at, 1, key, 92 - 22 * (at % 2))
                        for at, mark in enumerate(pattern) if mark == "x")


def midi_of(song: Song) -> bytes:
    events = [(0, b"\xff\x51\x03" + (60_000_000 // song.tempo).to_bytes(3, "big"))]
    for channel, (program, pan) in enumerate(zip(song.programs, (70, 36, 64, 92))):
        events += [(0, bytes([0xC0 | channel, program])), (0, bytes([0xB0 | channel, 10, pan]))]
    for channel, start, length, key, velocity in notes_of(song):
        events += [(start * TICKS_AN_EIGHTH, bytes([0x90 | channel, key, velocity])),
                   ((start + length) * TICKS_AN_EIGHTH - 2, bytes([0x80 | channel, key, 0]))]
    events.append((len(song.tune.split()) * TICKS_AN_EIGHTH, b"\xff\x2f\0"))
    track, now = b"", 0
    for tick, message in sorted(events, key=lambda event: event[0]):
        track, now = track + bytes([tick - now]) + message, tick  # every wait fits one byte
    return struct.pack(">4sIHHH4sI", b"MThd", 6, 0, 1, 2 * TICKS_AN_EIGHTH, b"MTrk",
                       len(track)) + track


def voice(channel: int, key: int, seconds: float) -> Samples:
    """An ocarina, a harp, a bass or strings."""
    t = clock(seconds + (1.2 if channel == ARPEGGIO else 0.25), THEME_RATE)
    phase = 2 * np.pi * hertz(key) * t
    held = np.clip((t[-1] - t) / 0.25, 0, 1)
    if channel == LEAD:
        phase += 0.9 * np.minimum(t * 2, 1) * np.sin(33 * t)
        tone = (np.sin(phase) + 0.2 * np.sin(2 * phase)) * np.minimum(t * 30, 1)
    elif channel == PAD:
        tone = np.minimum(t * 2, 1) * sum(np.sin(n * phase * detune) / (3 * n)
                                          for n in range(1, 7) for detune in (0.997, 1.003))
    else:
        tone = np.minimum(t * 300, 1) * sum(np.sin(n * phase) * np.exp(-2.2 * n * t) / n ** 1.4
                                            for n in range(1, 7))
    return np.asarray(tone * held)


def theme() -> Samples:
    song = Song(104, (0, 0, 0, 0), CHORDS, THEME, {})
    eighth = 30 / song.tempo
    mix = np.zeros((round((len(THEME.split()) * eighth + 2) * THEME_RATE), 2))
    for channel, start, length, key, velocity in notes_of(song):
        sound, at = voice(channel, key, length * eighth), round(start * eighth * THEME_RATE)
        right = (0.55, 0.25, 0.5, 0.75)[channel]
        mix[at:at + len(sound)] += np.outer(sound * velocity, (1 - right, right))
    for seconds, share in ((0.071, 0.25), (0.163, 0.22), (1.5 * eighth, 0.22)):
        delay = round(seconds * THEME_RATE)
        mix[delay:] += share * mix[:-delay, ::-1]
    return mix


if __name__ == "__main__":
    for name, each in SONGS.items():
        (ASSETS / f"music/{name}.mid").write_bytes(midi_of(each))
    with tempfile.TemporaryDirectory() as folder:
        write_wav(Path(folder) / "theme.wav", theme(), THEME_RATE, 0.8)
        subprocess.run(["ffmpeg", "-v", "error", "-y", "-i", f"{folder}/theme.wav", "-bitexact",
                        "-q:a", "4", ASSETS / "music/theme.ogg"], check=True)
