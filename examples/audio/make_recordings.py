"""Synthesises this sample's sounds. It needs NumPy and FFmpeg."""
import subprocess
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

Sound = NDArray[np.float64]
RATE = 44100
BEAT = 0.4  # seconds
CHORDS = [(57, 60, 64, 69), (53, 57, 60, 65), (48, 55, 60, 64), (55, 59, 62, 67)]
MELODY = [76, 0, 72, 74, 76, 0, 81, 79, 77, 0, 72, 0, 69, 72, 77, 0,
          76, 0, 79, 76, 72, 0, 74, 76, 74, 0, 71, 0, 67, 71, 74, 0]


def times(seconds: float) -> Sound:
    return np.linspace(0, seconds, round(seconds * RATE), endpoint=False)


def struck(key: int, seconds: float, partials: dict[float, float]) -> Sound:
    """Partials are levels by multiple of the pitch. The higher ones die sooner."""
    hertz, time = 440 * 2 ** ((key - 69) / 12), times(seconds)
    sound = np.zeros(len(time))
    for multiple, level in partials.items():
        sound += (level * np.sin(2 * np.pi * hertz * multiple * time)
                  * np.exp(-time * (2 + multiple) / seconds))
    sound *= np.minimum(time / 0.003, 1) * (1 - time / seconds)
    return sound


def music() -> Sound:
    """It ends in a rest, which hides the seek when it loops."""
    mix = np.zeros((round(35 * BEAT * RATE), 2))

    def add(beat: float, sound: Sound, pan: float) -> None:
        start = round(beat * BEAT * RATE)
        mix[start:start + len(sound)] += np.outer(sound, np.sqrt([1 - pan, pan]))

    for bar, chord in enumerate(CHORDS):
        for beat in (0, 4):
            add(8 * bar + beat, struck(chord[0] - 12, 4 * BEAT, {1: 1, 2: 0.5, 3: 0.2}), 0.5)
        for step in range(16):
            key = chord[(0, 1, 2, 3, 2, 1, 2, 1)[step % 8]]
            add(8 * bar + step / 2, struck(key, 2 * BEAT, {1: 0.35, 2: 0.2, 3: 0.12, 5: 0.05}),
                0.2 + 0.6 * (step % 2))
    for beat, key in enumerate(MELODY):
        if key:
            add(beat, struck(key, 3 * BEAT, {1: 0.8, 4: 0.2}), 0.5)
    return mix


def hum() -> Sound:
    """Whole cycles of every partial, so that it loops."""
    time = times(0.5)
    sound = np.zeros(len(time))
    for multiple in range(1, 13):
        sound += np.sin(2 * np.pi * 110 * multiple * time) / multiple
    sound *= 0.75 + 0.25 * np.sin(2 * np.pi * 14 * time)
    return sound


def save(name: str, sound: Sound) -> None:
    channels = 1 if sound.ndim == 1 else 2
    subprocess.run(["ffmpeg", "-v", "error", "-y", "-f", "f64le", "-ar", str(RATE), "-ac",
                    str(channels), "-i", "-", "-bitexact", Path(__file__).parent / "assets" / name],
                   input=(0.8 * sound / np.abs(sound).max()).tobytes(), check=True)


if __name__ == "__main__":
    save("theme.ogg", music())
    save("hum.flac", hum())
    save("chime.wav", struck(81, 0.9, {1: 1, 2.76: 0.4, 5.4: 0.2}))
