"""Synthesises the effects."""
import wave
from pathlib import Path

import numpy as np
from numpy.typing import NDArray

from palette import ASSETS

Samples = NDArray[np.float64]
RATE = 16000


def clock(seconds: float, rate: int = RATE) -> Samples:
    return np.arange(round(seconds * rate)) / rate


def hertz(key: float) -> float:
    return float(440 * 2 ** ((key - 69) / 12))


def glide(seconds: float, start: float, end: float, edge: float = 0) -> Samples:
    """A tone that slides and dies away; `edge` roughens it."""
    t = clock(seconds) / seconds
    phase = 2 * np.pi * np.cumsum(start * (end / start) ** t) / RATE
    return np.asarray(np.sin(phase + edge * np.sin(2 * phase)) * (1 - t) * np.minimum(t * 30, 1))


def hiss(seconds: float, pitch: float, decay: float = 0) -> Samples:
    """Noise round a pitch, which loops if it does not decay."""
    t = clock(seconds)
    band = np.exp(-np.log((np.fft.rfftfreq(len(t), 1 / RATE) + 1) / pitch) ** 2)
    noise = np.fft.irfft(np.fft.rfft(np.random.default_rng(1).normal(size=len(t))) * band, len(t))
    return np.asarray(noise / abs(noise).max() * np.exp(-decay * t))


def bell(key: float, seconds: float) -> Samples:
    t = clock(seconds)
    phase = 2 * np.pi * hertz(key) * t
    return np.asarray(np.sin(phase + np.exp(-14 * t) * np.sin(2 * phase)) * (1 - t / seconds) ** 3)


def mixed(*parts: tuple[float, Samples]) -> Samples:
    """Each part comes with the second at which it starts."""
    placed = [np.pad(part, (round(start * RATE), 0)) for start, part in parts]
    length = max(map(len, placed))
    return np.asarray(np.sum([np.pad(part, (0, length - len(part))) for part in placed], axis=0))


def run_of(keys: list[int], gap: float, ring: float) -> Samples:
    return mixed(*((i * gap, bell(key, ring)) for i, key in enumerate(keys)))


def write_wav(path: Path, samples: Samples, rate: int, peak: float) -> None:
    with wave.open(str(path), "wb") as file:
        file.setparams((samples.ndim, 2, rate, 0, "NONE", ""))
        file.writeframes((samples / abs(samples).max() * peak * 32767).astype("<i2").tobytes())


def effects() -> dict[str, tuple[Samples, float]]:
    """Each with its loudness."""
    crackles = hiss(1.4, 2500) * (hiss(1.4, 25) > 0.62)
    return {
        "jump": (glide(0.2, 260, 760, 0.8), 0.35), "step": (hiss(0.07, 500, 55), 0.2),
        "spin": (hiss(0.38, 1300) * np.sin(np.pi * clock(0.38) / 0.19) ** 2, 0.5),
        "hit": (mixed((0, glide(0.2, 330, 60, 2)), (0, hiss(0.12, 1800, 30))), 0.7),
        "hurt": (glide(0.4, 820, 190, 1.6), 0.5), "squeak": (glide(0.13, 2200, 3300, 1), 0.3),
        "smash": (mixed(*((0.05 * i, hiss(0.25, 900 - 200 * i, 18)) for i in range(3))), 0.7),
        "splash": (mixed((0, hiss(0.7, 1500, 6)), (0, glide(0.2, 150, 500))), 0.6),
        "ember": (run_of([86, 93], 0.05, 0.28), 0.35),
        "heart": (run_of([74, 78, 81, 86], 0.07, 0.35), 0.45),
        "fanfare": (run_of([62, 66, 69, 74, 78, 81, 86], 0.1, 1), 0.65),
        "gate": (hiss(1.1, 110, 1.6) * (1 + 0.6 * np.sin(90 * clock(1.1))), 0.8),
        "move": (bell(81, 0.07), 0.3), "choose": (run_of([81, 86], 0.06, 0.18), 0.35),
        "fire": (hiss(1.4, 160) + 2 * crackles, 0.35),
    }


if __name__ == "__main__":
    for name, (sound, loudness) in effects().items():
        write_wav(ASSETS / f"sounds/{name}.wav", sound, RATE, loudness)
