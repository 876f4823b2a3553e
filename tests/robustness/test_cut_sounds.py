"""Recordings that end early are refused, and whole ones with careless headers are not."""
import struct
import subprocess

import numpy as np
import pytest

from support.limits import capped
from support.sound import wav

NOISE = wav(np.random.default_rng(1).uniform(-0.5, 0.5, 100_000))
ID3_V1 = b"TAG" + bytes(125)


def encoded(*options):
    """As FFmpeg writes it to a pipe, where it cannot go back to fill in lengths."""
    return subprocess.run(["ffmpeg", "-v", "error", "-i", "-", *options, "-"], input=NOISE,
                          stdout=subprocess.PIPE, check=True).stdout


def saved(project, name, *options):
    path = project.folder / name
    subprocess.run(["ffmpeg", "-v", "error", "-i", project.write("noise.wav", NOISE), *options,
                    path], check=True)
    assert is_whole(project, name, path.read_bytes())
    return path.read_bytes()


def is_whole(project, name, contents):
    result = capped("inspect", project.write(name, contents))
    assert result.status == 0 or (result.status == 1 and f"{name}: it is cut short" in result.said)
    return result.status == 0


@pytest.mark.parametrize("name", ["a.wav", "a.aiff", "a.flac", "a.ogg", "a.opus", "a.mp3"])
def test_a_sound_that_is_cut_among_its_samples_is_refused(project, name):
    whole = saved(project, name)
    for missing in (2, 44, 900):
        assert not is_whole(project, name, whole[:-missing])


def test_an_ogg_that_is_cut_between_pages_is_refused(project):
    whole = saved(project, "a.ogg")
    assert not is_whole(project, "a.ogg", whole[:whole.rindex(b"OggS")])
    assert is_whole(project, "a.ogg", whole + ID3_V1)


@pytest.mark.parametrize("name", ["a.flac", "a.ogg"])
def test_a_changed_byte_is_noticed_where_there_are_checksums(project, name):
    damaged = bytearray(saved(project, name))
    damaged[len(damaged) // 2] ^= 0x55
    assert not is_whole(project, name, bytes(damaged))


@pytest.mark.parametrize("rate, channels", [(48000, 2), (48000, 1), (24000, 2), (12000, 1)])
def test_an_mp3_that_lacks_its_last_frame_is_refused(project, rate, channels):
    whole = saved(project, "a.mp3", "-ar", str(rate), "-ac", str(channels), "-b:a", "64k")
    frame_bytes = (1152 if rate > 24000 else 576) * 8000 // rate
    assert whole[-frame_bytes] == 0xff
    assert not is_whole(project, "a.mp3", whole[:-frame_bytes])
    assert is_whole(project, "a.mp3", whole + ID3_V1)


def test_an_mp3_with_no_count_is_refused_if_it_ends_within_a_frame(project):
    whole = saved(project, "a.mp3", "-write_xing", "0", "-q:a", "4")
    assert not is_whole(project, "a.mp3", whole[:-30])


@pytest.mark.parametrize("kind", ["wav", "flac", "ogg", "mp3"])
def test_a_sound_that_was_written_to_a_pipe_is_whole(project, kind):
    assert is_whole(project, f"a.{kind}", encoded("-f", kind))


def test_a_wav_that_gives_its_own_size_for_its_samples_is_whole(project):
    assert is_whole(project, "a.wav", NOISE[:40] + struct.pack("<I", len(NOISE)) + NOISE[44:])
