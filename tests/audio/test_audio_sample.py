"""examples/audio: the music is stopped, the hum turned down, the chime rung, the song begun."""
import shutil

import pytest

from support.harness import ROOT, play
from support.sound import FRAME, between, frequency, read_wav


def test_the_desk_works_every_sound(tmp_path):
    sample = shutil.copytree(ROOT / "examples/audio", tmp_path / "audio",
                             ignore=shutil.ignore_patterns("build"))
    (tmp_path / "input").write_text("60 p1 down\n62 p1\n64 p1 down\n66 p1 left\n130 p1\n"
                                    "240 p1 triangle\n242 p1\n330 p1 cross\n332 p1\n"
                                    "360 p1 circle\n")
    run = play("run", sample, tmp_path, "--input", tmp_path / "input", "--wav", tmp_path / "a.wav",
               frames=540)
    sound = read_wav(tmp_path / "a.wav")
    with_music, without = (between(sound, at * FRAME, (at + 20) * FRAME) for at in (215, 305))
    assert with_music.std() > 0.02 > 10 * without.std()
    chime = between(sound, 335 * FRAME, 355 * FRAME)
    assert frequency(chime[:, 0]) == pytest.approx(880, rel=0.005)
    assert sound[-20000:].std() > 0.02 and run.json["stats"]["songs"]["active"] == 1
    totals = run.json["totals"]
    assert totals["audio"]["voices_started"] > 6 and totals["xa"]["errors"] == 0
    assert run.json["fps"] > 59 and abs(sound).max() < 1
