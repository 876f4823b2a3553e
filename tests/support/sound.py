"""Makes sound files, and measures what the emulator plays."""
import io
import struct
import wave

import numpy as np

from support.harness import actor

RATE = 44100
FULL_SCALE = 0.75 * 32768  # the emulator leaves itself headroom
FRAME = 1 / 59.826  # seconds, on NTSC


def tone(hertz, seconds, rate=RATE, level=0.5):
    return level * np.sin(2 * np.pi * hertz * np.arange(round(seconds * rate)) / rate)


def wav(samples, rate=RATE, loop=None):
    """`samples` is [frame] or [frame, channel], within ±1. A loop's end lies after it."""
    data = io.BytesIO()
    with wave.open(data, "wb") as file:
        file.setparams((1 if samples.ndim == 1 else samples.shape[1], 2, rate, 0, "NONE", ""))
        file.writeframes(np.round(samples * 32767).astype("<i2").tobytes())
    body = data.getvalue()[8:]
    if loop:
        body += b"smpl" + struct.pack("<16I", 60, 0, 0, 0, 60, 0, 0, 0, 1, 0,
                                      0, 0, loop[0], loop[1] - 1, 0, 0)
    return b"RIFF" + struct.pack("<I", len(body)) + body


def read_wav(path):
    """[frame, channel]"""
    with wave.open(str(path)) as file:
        assert file.getframerate() == RATE
        samples = np.frombuffer(file.readframes(file.getnframes()), "<i2").reshape(-1, 2)
    return samples / FULL_SCALE


def source(name, clip, position=(0, 0, 0), **properties):
    return actor(name, {"AudioSource": {"clip": clip, **properties}}, position=position)


def listen(project, frames, *options):
    """The run, and what it played from its first sound on."""
    run = project.run("--wav", project.folder / "run.wav", *options, frames=frames)
    return run, from_first_sound(read_wav(project.folder / "run.wav"))


def from_first_sound(sound):
    return sound[np.argmax(np.abs(sound).max(axis=1) > 0.002):]


def between(sound, start, end):
    return sound[round(start * RATE):round(end * RATE)]


def sounding_seconds(sound):
    """From the first sound to the last."""
    return np.ptp(np.flatnonzero(np.abs(sound).max(axis=1) > 0.002)) / RATE


def frequency(channel):
    """Of the strongest partial."""
    padded = 1 << 20
    return np.abs(np.fft.rfft(channel * np.hanning(len(channel)), padded)).argmax() * RATE / padded


def level(sound, hertz):
    """The amplitude of one partial in each channel."""
    window = np.hanning(len(sound))
    turn = np.exp(-2j * np.pi * hertz * np.arange(len(sound)) / RATE)
    return 2 * np.abs((window * turn) @ sound) / window.sum()
