"""`greybox new`, and calls that are wrong."""
import json

import pytest

from support.harness import greybox, play


@pytest.mark.parametrize("name, locale", [("my game's $1 #ゲーム 🎮", "C"), ("@Café, a=b", "C.UTF-8")])
def test_a_new_project_plays_under_any_name(tmp_path, monkeypatch, name, locale):
    monkeypatch.setenv("LC_ALL", locale)
    assert name in greybox("new", name, cwd=tmp_path).stderr
    assert json.loads((tmp_path / name / "greybox.json").read_bytes())["name"] == name
    assert f"{name}.exe" in greybox("build", cwd=tmp_path / name).stderr
    run = play("run", tmp_path / name, tmp_path, frames=20)
    assert run.actor("Cube")["rotation"][1] == pytest.approx(run.json["ticks"] * 1.5, abs=0.5)
    assert run.json["ticks"] > 10


@pytest.mark.parametrize("existing", ["game", "game/notes.txt", "game/scenes/main.json"])
def test_new_never_overwrites(tmp_path, existing):
    (tmp_path / existing).parent.mkdir(parents=True, exist_ok=True)
    (tmp_path / existing).write_text("mine")
    assert "already exists" in greybox("new", tmp_path / "game", status=1).stderr
    assert [p.read_text() for p in tmp_path.rglob("*") if p.is_file()] == ["mine"]


def test_new_fills_a_fresh_repository_and_keeps_its_ignore_list(tmp_path):
    (tmp_path / ".gitignore").write_text("mine")
    greybox("new", ".", cwd=tmp_path)
    assert (tmp_path / "scripts/spinner.c").exists()
    assert (tmp_path / ".gitignore").read_text() == "mine"


@pytest.mark.parametrize("arguments, status, message", [
    ([], 2, "greybox new FOLDER"),
    (["biuld"], 2, 'did you mean "build"?'),
    (["new"], 2, "it needs a FOLDER"),
    (["new", "a", "b"], 2, '"b" is one argument too many'),
    (["new", "a", "--template", "defualt"], 2, 'did you mean "default"?'),
    (["build", "--fast"], 2, "--fast"),
    (["build", ""], 2, "it needs a"),
    (["build", __file__], 1, "this is a file; name the project's folder"),
    (["build"], 1, "there is no greybox.json here"),
])
def test_a_wrong_call_says_why_and_writes_nothing(tmp_path, arguments, status, message):
    process = greybox(*arguments, status=status, cwd=tmp_path)
    assert message in process.stderr
    assert not process.stdout and not list(tmp_path.iterdir())


def test_a_template_is_found_in_any_letter_case(tmp_path):
    greybox("new", tmp_path, "--template", "2D")
    assert '"2d"' in (tmp_path / "scenes/main.json").read_text()


def test_help_goes_to_standard_output():
    assert "greybox build" in greybox("--help").stdout
    assert "--template" in greybox("new", "--help").stdout
    assert "--template" in greybox("help", "new").stdout
