"""The installed program, its package, and what it gives shells and text editors."""
import json
import os
import pty
import re
import shutil
import subprocess

import jsonschema
import pytest

from support.harness import BUILD, ROOT, actor, greybox, play


def output(*command, **options):
    return subprocess.check_output(command, text=True, **options)


def use_from(prefix, folder, monkeypatch):
    monkeypatch.setattr("support.harness.BUILD", prefix / "bin")
    assert f"{prefix}/share/greybox" in greybox("doctor").stdout
    greybox("new", folder / "game")
    assert play("run", folder / "game", folder).json["stats"]["mesh"]["triangles_drawn"] > 50
    model = shutil.copy(ROOT / "tests/compatibility/stored/0.1/assets/tile.png", folder)
    assert play("view", model, folder).pixels.any()
    for path in prefix.rglob("*"):
        if path.is_file():
            assert bytes(ROOT) not in path.read_bytes(), path
            assert bytes(BUILD) not in path.read_bytes(), path


def test_an_installation_needs_no_checkout_and_can_be_moved(tmp_path, monkeypatch):
    output("cmake", "--install", BUILD, "--strip", "--prefix", tmp_path / "first")
    prefix = (tmp_path / "first").rename(tmp_path / "Moved é")
    use_from(prefix, tmp_path, monkeypatch)
    output("xvfb-run", "-a", prefix / "bin/greybox", "edit", tmp_path / "game", "--screenshot",
           tmp_path / "editor.png")
    assert (tmp_path / "editor.png").stat().st_size > 10_000
    page = (prefix / "share/man/man1/greybox.1").read_text().replace("\\-", "-")
    assert ".SS greybox profile" in page and ".B --screenshot=FILE.png" in page
    assert "Exec=greybox edit" in (prefix / "share/applications/greybox.desktop").read_text()


def test_the_package_names_all_that_it_needs(tmp_path, monkeypatch, long):
    if not long:
        pytest.skip("the package is made only with --long")
    output("cpack", "-B", tmp_path, cwd=BUILD)
    [package] = tmp_path.glob("*.deb")
    needs = output("dpkg-deb", "--field", package, "Depends")
    for name in ("gcc-mipsel-linux-gnu", "libretro-beetle-psx", "fonts-spleen", "csound-soundfont",
                 "libassimp", "libembree", "libgtk-4", "libsdl2", "libsndfile"):
        assert name in needs
    output("dpkg-deb", "--extract", package, tmp_path / "root")
    use_from(tmp_path / "root/usr", tmp_path, monkeypatch)


def test_the_command_line_needs_no_gtk():
    assert "gtk" not in output("ldd", BUILD / "greybox")


def test_every_command_has_help_with_an_example():
    assert re.fullmatch(r"greybox \d+\.\d+\.\d+\n", greybox("--version").stdout)
    commands = re.findall(r"^  greybox (\w+)", greybox("--help").stdout, re.M)
    assert {"new", "run", "edit", "doctor"} <= set(commands)
    for command in commands:
        assert "Examples:\n  greybox " in greybox(command, "--help").stdout


@pytest.mark.parametrize("words, offered", [
    (["pro"], ["profile"]), (["run", "--scr"], ["--screenshot"]),
    (["disc", "--he"], ["--help"]), (["run", "my"], []),
    (["new", "a", "--template", ""], ["default", "third-person", "2d"]),
    (["disc", "--region", "a"], ["america", "all"])])
def test_bash_completes_commands_and_options(words, offered):
    script = ('source "$1"; shift; COMP_WORDS=("$@"); COMP_CWORD=$(($# - 1)); _greybox "$1"; '
              'echo "${COMPREPLY[@]}"')
    assert output("bash", "-c", script, "bash", ROOT / "packaging/greybox.bash",
                  BUILD / "greybox", *words).split() == offered


def on_a_terminal(*arguments, **env):
    reader, writer = pty.openpty()
    subprocess.run([BUILD / "greybox", *arguments], stderr=writer, check=False,
                   env={**os.environ, "TERM": "xterm", "NO_COLOR": "", **env})
    said = os.read(reader, 4096)
    os.close(reader)
    os.close(writer)
    return said


def test_only_a_terminal_that_wants_it_gets_colour(project):
    project.scene([actor("A", {"Mish": {}})])
    assert on_a_terminal("build", project.folder).startswith(b"\x1b[1;31mscenes/main.json\x1b[0m: ")
    for said in (on_a_terminal("build", project.folder, NO_COLOR="1"),
                 on_a_terminal("build", project.folder, TERM="dumb"),
                 project.build(status=1).stderr.encode()):
        assert said.startswith(b"scenes/main.json: ")


def test_what_is_kept_goes_to_the_xdg_folders(tmp_path):
    env = {"HOME": str(tmp_path / "home"), "XDG_CACHE_HOME": str(tmp_path / "cache")}
    greybox("view", ROOT / "tests/compatibility/stored/0.1/assets/tile.png", "--frames", 2, env=env)
    assert (tmp_path / "cache/greybox/screenshot.png").exists()
    assert not (tmp_path / "home").exists()


def check_with_clang(commands):
    [entry] = json.loads(commands.read_text())
    said = output(*entry["arguments"], "-fsyntax-only", "-Wno-unused-command-line-argument",
                  cwd=entry["directory"], stderr=subprocess.STDOUT)
    assert said == ""


def test_clang_reads_a_new_projects_scripts_also_after_a_move(tmp_path):
    greybox("new", tmp_path / "game")
    script = tmp_path / "game/scripts/spinner.c"
    script.write_text("#include <assets.h>\n" + script.read_text())
    check_with_clang(tmp_path / "game/compile_commands.json")
    moved = (tmp_path / "game").rename(tmp_path / "moved")
    greybox("build", moved)
    check_with_clang(moved / "compile_commands.json")
    assert {"build/", "compile_commands.json"} <= set((moved / ".gitignore").read_text().split())
    (moved / "compile_commands.json").write_text("[]")
    greybox("build", moved)
    assert (moved / "compile_commands.json").read_text() == "[]"


def test_the_json_schema_knows_the_projects_components(tmp_path):
    greybox("new", tmp_path / "game")
    scene = json.loads((tmp_path / "game/scenes/main.json").read_text())
    schema = json.loads((tmp_path / "game/scenes" / scene["$schema"]).read_text())
    jsonschema.validate(scene, schema)
    components = schema["definitions"]["components"]["properties"]
    assert components["Camera"]["properties"]["fov"]["default"] == 60
    assert components["Spinner"]["properties"]["speed"]["type"] == "number"
    for wrong in ({"Spinner": {"sped": 1}}, {"Camera": {"fov": 500}}, {"Light": {"type": "neon"}}):
        with pytest.raises(jsonschema.ValidationError):
            jsonschema.validate({"actors": [{"children": [actor("A", wrong)]}]}, schema)
    # The examples' own components are unknown to this project.
    schema["definitions"]["components"]["additionalProperties"] = True
    for path in ROOT.glob("examples/*/scenes/*.json"):
        jsonschema.validate(json.loads(re.sub(r"^\s*//.*", "", path.read_text(), flags=re.M)),
                            schema)
