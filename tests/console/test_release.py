"""`greybox disc`: regions, the ISO form and licence files."""
import random
import shutil
import subprocess

import numpy as np
import pytest

from support.disc import FORM_2, check_every_sector, read_with_libcdio, sectors_of
from support.harness import camera, greybox, mesh, play
from support.sound import source, tone, wav

PREFIXES = {"america": "SLUS", "europe": "SLES", "japan": "SLPS"}


@pytest.fixture(autouse=True)
def settings(tmp_path, monkeypatch):
    monkeypatch.setenv("XDG_CONFIG_HOME", str(tmp_path / "config"))
    return tmp_path / "config" / "greybox" / "settings.ini"


def disc(project, *options, status=0):
    return greybox("disc", project.folder, *options, status=status).stderr


def cue_of(project, region="america"):
    return project.folder / "build" / "disc" / f"game-{region}.cue"


def test_each_region_has_its_boot_file_and_video_standard(project, tmp_path):
    project.settings(product_code="SLUS-91234")
    project.scene([camera(), mesh("Cube", "builtin:cube")])
    disc(project, "--region", "all")
    other = shutil.copytree(project.folder, tmp_path / "élse where",
                            ignore=shutil.ignore_patterns("build"))
    greybox("disc", other, "--region", "ALL", "--iso", "--out", tmp_path / "isos")
    for region, prefix in PREFIXES.items():
        cue, iso = cue_of(project, region), tmp_path / "isos" / f"game-{region}.iso"
        check_every_sector(sectors_of(cue))
        assert iso.read_bytes() == sectors_of(cue)[:, 24:2072].tobytes()
        assert read_with_libcdio(iso, "SYSTEM.CNF;1").startswith(
            f"BOOT = cdrom:\\{prefix}_912.34;1\r\n".encode())
        run = play("run", cue, tmp_path, frames=10)
        assert run.json["ticks"] == (12 if region == "europe" else 10)
        assert run.pixels.std(axis=(0, 1)).all(), "the cube is on the screen"


def test_the_default_is_the_projects_region_and_a_region_equals_its_settings(project):
    disc(project, "--region", "europe")
    overridden = sectors_of(cue_of(project, "europe"))
    project.settings(display={"width": 320, "height": 240, "video": "pal"})
    assert "game-europe.cue, with no licence" in disc(project)
    project.build()
    assert np.array_equal(sectors_of(project.output("cue")), overridden)
    project.settings(product_code="SLPS-00001")
    assert "game-japan.cue" in disc(project)


def test_streams_need_bin_and_cue(project):
    project.settings(assets={"assets/*": {"stream": True}})
    project.write("assets/a.wav", wav(tone(440, 0.5)))
    project.scene([source("A", "assets/a.wav")])
    assert "leave out --iso" in disc(project, "--iso", status=1)
    assert not cue_of(project).parent.exists()
    disc(project)
    sectors = sectors_of(cue_of(project))
    assert (sectors[:, 18] & FORM_2).any()
    check_every_sector(sectors)
    assert "streams.xa" in subprocess.run(
        ["cd-info", "--iso9660", "--cue-file", cue_of(project)], capture_output=True, text=True,
        check=True).stdout.lower()


def test_a_licence_is_remembered_for_its_region_outside_the_project(project, tmp_path, settings):
    contents = random.Random(1).randbytes(12 * 2336)
    file = tmp_path / "my lícence.dat"
    file.write_bytes(contents)
    greybox("disc", project.folder, "--license", file.name, cwd=tmp_path)
    licensed = sectors_of(cue_of(project))
    check_every_sector(licensed)
    assert np.array_equal(licensed[:12, 24:2072],
                          np.frombuffer(contents, np.uint8).reshape(12, -1)[:, 8:2056])
    assert play("run", cue_of(project), tmp_path).json["ticks"] == 3
    assert not any(file.name.encode() in path.read_bytes()
                   for path in project.folder.rglob("*") if path.is_file())

    short = project.write("short.dat", b"short")
    assert "28032 bytes, and this has 5" in disc(project, "--license", short, status=1)
    assert f"america={file}" in settings.read_text()
    assert disc(project, "--region", "all").count("with your licence") == 1
    assert np.array_equal(sectors_of(cue_of(project)), licensed)

    file.unlink()
    assert "remembered for america" in disc(project, status=1)
    disc(project, "--forget-license")
    plain = sectors_of(cue_of(project))
    assert not plain[:16, 24:2072].any() and np.array_equal(plain[12:], licensed[12:])
    assert "with no licence" in disc(project)

    settings.write_text("mine")
    assert "settings.ini: " in disc(project, "--forget-license", status=1)
    assert settings.read_text() == "mine"


def test_wrong_calls_say_what_to_do(project):
    assert 'did you mean "europe"' in disc(project, "--region", "europa", status=2)
    assert "for one region" in disc(project, "--region", "all", "--license", "a", status=2)
    assert "--license or" in disc(project, "--forget-license", "--license", "a", status=2)
