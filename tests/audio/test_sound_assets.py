"""Importing and cooking sounds."""
import json
import struct
import subprocess

import numpy as np
import pytest

from support.harness import SHARED, greybox, play, shared
from support.sound import RATE, from_first_sound, read_wav, source, tone, wav

EXPECTED = SHARED / "corpus/expected.json"
FACTS = json.loads(EXPECTED.read_text()) if EXPECTED.exists() else {}
RECORDINGS = [name for name, facts in FACTS.items()
              if isinstance(facts, dict) and facts.get("kind") == "audio" and facts["frames"]]


def ffmpeg(path, *options):
    """Mono floats."""
    return np.frombuffer(subprocess.run(
        ["ffmpeg", "-v", "error", "-i", path, *options, "-ac", "1", "-f", "f32le", "-"],
        capture_output=True, check=True).stdout, "<f4")


def inspect(path):
    return json.loads(greybox("inspect", path, "--json").stdout)


def noise(seconds, seed):
    return wav(np.random.default_rng(seed).uniform(-0.3, 0.3, seconds * RATE))


@pytest.mark.parametrize("name", RECORDINGS)
def test_the_corpus_is_read_and_played(name, tmp_path):
    path, expected = shared(f"corpus/{name}"), FACTS[name]
    facts = inspect(path)
    assert [facts[key] for key in ("kind", "rate", "channels")] == [
        expected[key] for key in ("kind", "rate", "channels")]
    assert facts["seconds"] == pytest.approx(expected["seconds"], rel=0.001, abs=0.003)
    run = play("view", path, tmp_path, "--wav", tmp_path / "run.wav", frames=90)
    assert ("too large for sound RAM" in run.stderr) != facts["cooked"]["fits"]
    heard = from_first_sound(read_wav(tmp_path / "run.wav"))[:, 0]
    original = from_first_sound(ffmpeg(path, "-t", "5", "-ar", str(RATE))[:, None])[:, 0]

    def bands(sound):
        spectrum = np.abs(np.fft.rfft(sound[:RATE], RATE))[:8000] ** 2
        return np.sqrt(spectrum.reshape(80, -1).sum(axis=1))
    assert np.corrcoef(bands(heard), bands(original))[0, 1] > 0.95


@pytest.mark.parametrize("contents, message", [
    (b"", "the file is empty"), (wav(np.zeros(0)), "holds no samples"),
    (b"RIFF" + bytes(99), "cannot be decoded")])
def test_a_bad_file_is_named(project, contents, message):
    path = project.write("assets/bad.wav", contents)
    project.scene([source("A", "assets/bad.wav")])
    for stderr in (project.build(status=1).stderr, greybox("inspect", path, status=1).stderr,
                   greybox("view", path, "--headless", "--frames", 1, status=1).stderr):
        assert "bad.wav: " in stderr and message in stderr


def test_sound_ram_is_shared_and_checked(project):
    for name, seconds, seed in (("long", 12, 1), ("copy", 12, 1), ("short", 8, 2)):
        project.write(f"assets/{name}.wav", noise(seconds, seed))
    project.scene([source(name, f"assets/{name}.wav") for name in ("short", "long", "copy")])
    facts = inspect(project.folder)
    assert facts["sound_ram_bytes"] == pytest.approx(20 * RATE * 16 / 28, abs=100)
    assert facts["sound_ram_limit_bytes"] == 520192 - 16
    project.settings(audio={"reverb": "hall"})
    lines = project.build(status=1).stderr.splitlines()
    first = next(i for i, line in enumerate(lines) if "sound RAM" in line)
    assert f"there are {520176 - 0xADE0} beside the reverb" in lines[first]
    assert "long.wav" in lines[first + 1] and "short.wav" in lines[first + 2]
    project.settings(audio={"reverb": "hall"}, assets={"assets/short.wav": {"rate": 22050}})
    project.build()


def test_ffmpeg_decodes_the_adpcm(project, tmp_path):
    original = (tone(440, 0.28) + tone(3100, 0.28, level=0.2)) * np.linspace(1, 0, 12348)
    path = project.write("assets/a.wav", wav(original))
    project.scene([source("A", "assets/a.wav")])
    project.build()
    size = len(original) // 28 * 16
    game = project.output("exe").read_bytes()
    start = game.index(struct.pack("<II", 0x1010, size)) + 8
    blocks = game[start:start + size]
    assert list(blocks[1::16]) == [0] * (size // 16 - 1) + [3]
    (tmp_path / "a.vag").write_bytes(b"VAGp" + struct.pack(">4I", 0x20, 0, size, RATE) + bytes(28)
                                     + blocks)
    decoded = ffmpeg(tmp_path / "a.vag")
    error = decoded[:len(original)] - original
    decibels = 10 * np.log10((original ** 2).sum() / (error ** 2).sum())
    assert decibels > 35
    assert inspect(path)["cooked"]["signal_to_noise_db"] == pytest.approx(decibels, abs=1)
