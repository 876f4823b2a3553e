"""`greybox run` without a window: its files, its input and its errors."""
import json
import os
import shutil
import signal
import subprocess
import time
import wave

import numpy as np
import pytest
from PIL import Image

from support.console import (DATA, PAD_BITS, SCRIPTS, buttons_in, pitch_of, pixels_of,
                             start_greybox)
from support.film import core_path
from support.harness import BUILD, Project, actor, camera, greybox, mesh, play


@pytest.fixture(scope="module")
def game(tmp_path_factory):
    project = Project(tmp_path_factory.mktemp("player"))
    project.use_script(SCRIPTS / "ports.c")
    project.scene([camera(), mesh("Cube", "builtin:cube"),
                   actor("Ports", {"Ports": {"analog": True, "card": True}})])
    project.build()
    return project.output("exe")


def refusal(*arguments):
    process = greybox("run", *arguments, "--headless", "--json", status=1)
    assert process.stdout == ""
    return process.stderr


def test_every_button_reaches_its_port_on_its_frame(game, tmp_path):
    lines = [f"{10 + i} p1 {name}" for i, name in enumerate(PAD_BITS)]
    lines += ["12 P2 Up CROSS  # out of order", "", "28 p1 lx=0 ly=255 rx=200 ry=40", "30 p1"]
    (tmp_path / "input").write_text("\ufeff" + "\r\n".join(lines))
    log = play("run", game, tmp_path, "--input", tmp_path / "input", frames=32).log
    first, second = ([line for line in log if port in line][1:] for port in ("p1", "p2"))
    assert [(int(line.split()[0]), buttons_in(line)) for line in first[:16]] == [
        (10 + i, {name}) for i, name in enumerate(PAD_BITS)]
    assert first[-2:] == ["28 p1 0000 0 255 200 40", "30 p1 0000 128 128 128 128"]
    assert [(line.split()[0], buttons_in(line)) for line in second] == [("12", {"up", "cross"})]


def test_every_mistake_in_an_input_file_is_named(game, tmp_path):
    path = tmp_path / "input"
    path.write_text("1 p1 crss\nsoon p1\n3 p3 up\n4\n5 p1 lx=256\n6 p1 lz=1\n-7 p1\n8 p1 up\n")
    causes = ['did you mean "cross"', "frame number", "p1 or p2", "p1 or p2", "0 to 255",
              'no stick axis "lz"', "frame number"]
    lines = refusal(game, "--input", path).splitlines()
    assert len(lines) == len(causes)
    for number, (line, cause) in enumerate(zip(lines, causes), 1):
        assert line.startswith(f"{path}:{number}: ") and cause in line
    assert "absent: cannot be read" in refusal(game, "--input", tmp_path / "absent")


def test_recordings_last_as_long_as_the_run(game, tmp_path):
    run = play("run", game, tmp_path, "--wav", tmp_path / "a.wav", "--gif", tmp_path / "a.gif",
               frames=30)
    with wave.open(str(tmp_path / "a.wav")) as sound:
        assert sound.getparams()[:3] == (2, 2, 44100)
        left, right = np.frombuffer(sound.readframes(10**6), "<i2").reshape(-1, 2).T
    assert len(left) == pytest.approx(44100 * 30 / 59.82, rel=0.005)
    assert pitch_of(left) == pytest.approx(44100 / 28, abs=4)
    assert not right.any()

    with Image.open(tmp_path / "a.gif") as gif:
        milliseconds = sum(gif.seek(i) or gif.info["duration"] for i in range(gif.n_frames))
        assert milliseconds == pytest.approx(500, abs=40)
        assert abs(np.asarray(gif.convert("RGB")) - run.pixels).max() <= 8


def test_a_card_keeps_what_the_game_wrote(game, tmp_path):
    card = tmp_path / "saves" / "card.mcd"
    for count in (1, 2):
        play("run", game, tmp_path, "--card", card)
        contents = card.read_bytes()
        assert (len(contents), contents[:2], contents[100 * 128]) == (128 * 1024, b"MC", count)


def test_a_file_that_is_no_card_is_left_alone(game, tmp_path):
    (tmp_path / "notes").write_text("mine")
    assert "notes: this is not a raw memory card" in refusal(game, "--card", tmp_path / "notes")
    assert (tmp_path / "notes").read_text() == "mine"


def test_a_file_that_cannot_be_written_does_not_cost_the_others(game, tmp_path):
    process = greybox("run", game, "--headless", "--frames", 3, "--screenshot", tmp_path,
                      "--wav", tmp_path / "a.wav", status=1)
    assert f"{tmp_path}: cannot be written" in process.stderr
    assert (tmp_path / "a.wav").exists()


def test_a_bad_core_or_rom_is_named(game, tmp_path):
    for path in (tmp_path / "absent", game, BUILD / "greybox"):
        assert f"{path}: this is not a libretro core" in refusal(game, "--core", path)
    assert "absent: cannot be read" in refusal(game, "--bios", tmp_path / "absent")
    assert "exactly 512 KiB" in refusal(game, "--bios", game)


def test_a_core_whose_ram_is_not_found_gives_the_same_run(game, tmp_path):
    hiding = tmp_path / "hiding.so"
    subprocess.run(["cc", "-shared", "-fPIC", SCRIPTS.parent / "hiding_core.c", "-o", hiding,
                    "-Wl,--no-as-needed", core_path()], check=True)
    replay = tmp_path / "a.replay"
    direct = play("run", game, tmp_path, "--record", replay, frames=20)
    recorded = replay.read_bytes()
    by_states = play("run", game, tmp_path, "--record", replay, "--core", hiding, frames=20)
    assert direct.log and by_states.json == direct.json
    assert (by_states.pixels == direct.pixels).all() and replay.read_bytes() == recorded


def test_a_rom_that_starts_nothing_is_given_up_on(game, tmp_path, long):
    if not long:
        pytest.skip("waits for 40 emulated seconds; run with --long")
    (tmp_path / "rom").write_bytes(bytes.fromhex("ffff001000000000") * 65536)
    assert "never started" in greybox("run", game, "--headless", "--bios", tmp_path / "rom",
                                      status=1).stderr


def test_a_damaged_game_is_named(game, tmp_path):
    executable, image = game.read_bytes(), bytearray(game.with_suffix(".bin").read_bytes())
    cue = shutil.copy(game.with_suffix(".cue"), tmp_path)
    assert 'its file "game.bin" is missing' in refusal(cue)
    image[30 * 2352 + 500] ^= 1
    for name, contents, cause in [
            ("game.exe", b"MZ" * 2000, "not a PlayStation executable"),
            ("game.exe", executable[:-1], "cut short"),
            ("game.bin", image[:-1], "cut short"),
            ("game.bin", image, "sector 30 of its disc image is damaged"),
            ("game.cue", b"TRACK 01", "names no BINARY file")]:
        (tmp_path / name).write_bytes(contents)
        assert cause in refusal(tmp_path / name.replace(".bin", ".cue"))
    assert "absent.exe: cannot be read" in refusal(tmp_path / "absent.exe")


@pytest.mark.parametrize("call", [
    "run --frames 0", "run --frames -1", "run --frames many", "run --frames", "run --colour",
    "run a b", "run hero.glb", "view", "doctor now"])
def test_a_wrong_call_exits_with_2(call):
    process = greybox(*call.split(), status=2)
    assert f"See: greybox {call.split()[0]} --help" in process.stderr


def test_with_no_display_it_says_where_the_screenshot_is(project):
    project.scene([camera(), mesh("Cube", "builtin:cube")])
    process = greybox("run", project.folder, "--json")
    assert json.loads(process.stdout)["frames"] == 120
    assert f"The screenshot goes to {project.output('png')}" in process.stderr
    assert pixels_of(project.output("png"))[120, 160].min() > 240


@pytest.mark.parametrize("number", [signal.SIGINT, signal.SIGTERM])
def test_an_interrupted_run_saves_its_files_and_leaves_no_others(game, tmp_path, number):
    (tmp_path / "tmp").mkdir()
    with start_greybox("run", game, "--headless", "--frames", 20000, "--card", "card", "--json",
                       cwd=tmp_path, TMPDIR=tmp_path / "tmp") as process:
        assert "p1" in process.stderr.readline()
        assert os.listdir(tmp_path / "tmp")
        os.killpg(process.pid, number)
        output, _ = process.communicate()
    assert process.returncode == -number
    assert json.loads(output)["frames"] < 20000
    assert (tmp_path / "card").read_bytes()[100 * 128] == 1
    assert os.listdir(tmp_path / "tmp") == []


@pytest.mark.parametrize("command", ["build", "inspect", "run"])
def test_an_interrupted_build_leaves_no_temporary_files(project, tmp_path, command):
    (tmp_path / "tmp").mkdir()
    with start_greybox(command, project.folder, cwd=tmp_path, TMPDIR=tmp_path / "tmp") as process:
        while process.poll() is None and not any(
                files for _, _, files in os.walk(tmp_path / "tmp")):
            time.sleep(0.002)
        os.killpg(process.pid, signal.SIGINT)
        process.communicate()
    assert process.returncode == -signal.SIGINT
    assert os.listdir(tmp_path / "tmp") == []


def test_doctor_names_what_is_missing_and_how_to_get_it(tmp_path):
    assert "MISSING" not in greybox("doctor").stdout
    output = greybox("doctor", env={"PATH": str(tmp_path)}, status=1).stdout
    assert "MISSING  the MIPS cross compiler" in output
    assert "sudo apt install gcc-mipsel-linux-gnu\n" in output


def test_doctor_notices_a_broken_installation(tmp_path, monkeypatch):
    shutil.copy(BUILD / "greybox", tmp_path)
    shutil.copytree(DATA, tmp_path / "share" / "greybox", ignore=shutil.ignore_patterns("*.bin"))
    monkeypatch.setattr("support.harness.BUILD", tmp_path)
    output = greybox("doctor", status=1).stdout
    assert f"MISSING  {tmp_path}/share/greybox/bootrom.bin" in output and "./dev build" in output
