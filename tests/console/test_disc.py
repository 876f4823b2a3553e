"""The template's disc, checked against ECMA-130, by libcdio, and in two emulators."""
import json
import shutil
import struct
import subprocess

import numpy as np
import pytest

from support.console import edc_remainders
from support.disc import RAW, check_every_sector, ecc_syndromes, read_with_libcdio, sectors_of
from support.harness import ROOT, greybox, play
from support.mednafen import is_pal, mednafen_memory


def build_template(folder, video):
    greybox("new", folder)
    settings = folder / "greybox.json"
    settings.write_text(settings.read_text().replace('"ntsc"', json.dumps(video)))
    greybox("build", folder)
    return folder / "build" / "game.cue"


@pytest.fixture(scope="module", params=["ntsc", "pal"])
def cue(request, tmp_path_factory):
    return build_template(tmp_path_factory.mktemp("disc") / request.param / "game", request.param)


def test_every_sector_is_right(cue):
    sectors = sectors_of(cue)
    check_every_sector(sectors)
    assert (sectors[:, 18] & 0x2E == 0x08).all(), "data, in Form 1"
    assert not sectors[-150:, 24:2072].any(), "padding"
    assert struct.unpack_from("<I", sectors[16].tobytes(), 24 + 80) == (len(sectors),)


def test_the_checks_notice_one_wrong_bit(cue):
    sectors = sectors_of(cue)[16:19]
    sectors[0, 1000] ^= 4
    sectors[1, RAW - 1] ^= 1
    assert edc_remainders(sectors[:, 16:2076]).astype(bool).tolist() == [True, False, False]
    assert ecc_syndromes(sectors).any(axis=(1, 2)).tolist() == [True, True, False]


def test_libcdio_reads_it(cue, tmp_path):
    listing = subprocess.run(["cd-info", "--no-device-info", "--iso9660", "--cue-file", cue],
                             capture_output=True, text=True, check=True).stdout
    assert "PLAYSTATION" in listing
    image = tmp_path / "game.iso"
    sectors_of(cue)[:, 24:2072].tofile(image)
    configuration = read_with_libcdio(image, "SYSTEM.CNF;1")
    boot_file = configuration.decode().split()[2].removeprefix("cdrom:\\")
    assert boot_file.startswith("SLES_" if is_pal(cue) else "SLUS_")
    assert boot_file.removesuffix(";1").lower() in listing.lower()
    assert read_with_libcdio(image, boot_file) == cue.with_suffix(".exe").read_bytes()


def test_another_folder_gives_the_same_bytes(cue, tmp_path):
    other = tmp_path / "élse where"
    shutil.copytree(cue.parents[1], other, ignore=shutil.ignore_patterns("build"))
    greybox("build", other, env={"XDG_CACHE_HOME": str(tmp_path / "cache"), "TZ": "Asia/Tokyo"})
    assert np.array_equal(sectors_of(other / "build" / "game.cue"), sectors_of(cue))


def test_it_plays_as_the_executable_does(cue, tmp_path):
    disc, executable = (play("run", path, tmp_path, frames=10)
                        for path in (cue, cue.with_suffix(".exe")))
    assert disc.json["ticks"] == (12 if is_pal(cue) else 10)
    assert disc.json["state_hash"] == executable.json["state_hash"]
    assert np.array_equal(disc.pixels, executable.pixels)


@pytest.mark.parametrize("name", ["lighting", "characters", "hud", "physics", "vector"])
def test_mednafen_boots_a_sample(name, tmp_path, long):
    if not long:
        pytest.skip("Mednafen runs by the clock, so the samples boot only under --long")
    sample = shutil.copytree(ROOT / "examples" / name, tmp_path / name,
                             ignore=shutil.ignore_patterns("build"))
    expected = play("run", sample, tmp_path, frames=60).pixels >> 3
    _, vram = mednafen_memory(next(sample.glob("build/*.cue")), tmp_path)

    # Things have moved by an unknown amount, so only the picture's overall colour is compared.
    colors = [vram[top:top + 240, :320].mean(axis=(0, 1)) for top in (0, 240)]
    assert any(color == pytest.approx(expected.mean(axis=(0, 1)), rel=0.2) for color in colors)


def test_mednafen_boots_it(cue, tmp_path):
    # The cube has turned by an unknown angle; the rest is as in Beetle.
    _, vram = mednafen_memory(cue, tmp_path)
    expected = play("run", cue.with_suffix(".exe"), tmp_path).pixels >> 3
    assert max((abs(vram[top:top + 240, :320] - expected) <= 1).all(axis=2).mean()
               for top in (0, 240)) > 0.93
