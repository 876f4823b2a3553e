"""A project, saved or typed in the ways that people do, builds the same game."""
import json
import re
import shutil
import subprocess
import unicodedata

import pytest

from support.harness import ROOT, Project, camera, greybox, mesh
from support.model_files import QUARTERS, enlarged, image_file, obj_square

FILES = {
    "greybox.json": {"format": 1, "name": "game", "scenes": ["scenes/Café.json"], "seed": 5,
                     "display": {"width": 320, "height": 240, "video": "ntsc"},
                     "assets": {"assets/été.obj": {"max_size": 8}}},
    "scenes/Café.json": {"format": 1, "background": [20, 24, 40], "actors": [
        {"name": "Camera", "position": [0, 0.25, 2.5], "rotation": [0, 180, 0],
         "components": {"Camera": {"fov": 52.5}}},
        {"name": "Été", "prefab": "prefabs/sign.json", "scale": [1.5, 1.5, 1.5]}]},
    "prefabs/sign.json": {"components": {"Mesh": {"model": "assets/été.obj", "lighting": "unlit"}}},
    "assets/été.obj": obj_square("pâte.mtl"),
    "assets/pâte.mtl": "newmtl paint\nKd 0.5 0.75 1.0\nmap_Kd art/crème.png\n",
    "input.txt": "2 p1 up cross lx=200\n",
}
PATH = re.compile(r"[\w/]+\.(json|obj|mtl|png)")
NAME = re.compile(r'"\w+":|"(unlit|ntsc)"|\bp1 up cross lx')


def in_json(change):
    return lambda text: change(text) if text.startswith("{") else text


SAVED_AS = {
    "byte-order mark": lambda text: text.encode("utf-8-sig"),
    "utf-16": lambda text: text.encode("utf-16"),
    "utf-16 big-endian": lambda text: ("\ufeff" + text).encode("utf-16-be"),
    "crlf": lambda text: text.replace("\n", "\r\n"),
    "comments": in_json(lambda text: "/* a\n*/" + text.replace(",\n", ", // b\n")),
    "trailing commas": in_json(lambda text: re.sub(r"\n( *[]}])", r",\n\1", text)),
    "numbers in quotes": in_json(lambda text: re.sub(r"(?<= )[\d.]+(?=[,\n])", r'"\g<0>"', text)),
    "names in capitals": lambda text: NAME.sub(lambda name: name[0].upper(), text),
    "paths in capitals": lambda text: PATH.sub(lambda path: path[0].upper(), text),
    "backslashes": lambda text: PATH.sub(
        lambda path: path[0].replace("/", "\\\\" if text.startswith("{") else "\\"), text),
    "OBJ keywords in capitals": lambda text: re.sub(r"(?m)^(v|vt|f|\w*mtl\w*|Kd|map_Kd) ",
                                                    lambda word: word[0].upper(), text),
    "input with punctuation": lambda text: text.replace("up cross lx=200",
                                                        'up, cross, lx = "200" // go'),
    "accents apart": lambda text: unicodedata.normalize("NFD", text),
}


def write(folder, save=str, name=str):
    project = Project(folder)
    project.write(name("assets/art/crème.png"), image_file(enlarged(QUARTERS, 8)))
    for path, contents in FILES.items():
        text = contents if isinstance(contents, str) else json.dumps(contents, indent=1,
                                                                     ensure_ascii=False)
        project.write(name(path), save(text))
    return project


def outcome(project, **env):
    said = greybox("run", project.folder, "--headless", "--frames", 5, "--json", "--input",
                   project.folder / "input.txt", "--record", project.folder / "input.replay",
                   env=env)
    assert "warning" not in said.stderr
    return (json.loads(said.stdout), project.output("exe").read_bytes(),
            (project.folder / "input.replay").read_bytes())


@pytest.fixture(scope="module")
def clean(tmp_path_factory):
    return outcome(write(tmp_path_factory.mktemp("clean")))


@pytest.mark.parametrize("way", SAVED_AS)
def test_files_saved_another_way_give_the_same_game(tmp_path, clean, way):
    assert outcome(write(tmp_path, SAVED_AS[way])) == clean


def test_file_names_from_a_mac_give_the_same_game(tmp_path, clean):
    assert outcome(write(tmp_path, name=SAVED_AS["accents apart"])) == clean


def test_a_material_is_found_whichever_way_its_accent_is_written(tmp_path, clean):
    def accented(text):
        return text.replace("newmtl paint", "newmtl pa\u0302te").replace("mtl paint", "mtl pâte")

    assert outcome(write(tmp_path, accented)) == clean


def test_an_input_file_drops_nothing_in_silence(project):
    path = project.write("input.txt", "2 p1 up\n2 p2 down\n2 p1 cross\n")
    assert "input.txt:3: this lets go of line 1's buttons" in project.run("--input", path).stderr
    project.write("input.txt", "2 p1 lx=1 LX = 2\n3 p1 lx=1,5\n")
    said = greybox("run", project.folder, "--headless", "--input", path, status=1).stderr
    assert "input.txt:1: lx is given twice" in said and 'not "1,5"' in said


def test_a_script_that_is_left_out_or_unreadable_is_named(project):
    project.write("Scripts/a.c", "")
    project.write("scripts/b.C", "")
    project.write("scripts/c.c", "int c;".encode("utf-16"))
    assert project.build(status=1).stderr.splitlines() == [
        "warning: Scripts: this folder is not searched; rename it to scripts",
        "warning: scripts/b.C: it is not compiled; scripts are C, and end in .c",
        "scripts/c.c: the compiler cannot read UTF-16; save it as UTF-8"]


def test_the_examples_take_every_number_and_flag_in_quotes(tmp_path, long):
    def quoted(value):
        if isinstance(value, dict):
            return {key: quoted(part) for key, part in value.items()}
        if isinstance(value, list):
            return [quoted(part) for part in value]
        return json.dumps(value) if isinstance(value, (int, float)) else value

    for settings in (ROOT / "examples").glob(f"{'*' if long else 'characters'}/greybox.json"):
        example = settings.parent
        folder = shutil.copytree(example, tmp_path / example.name,
                                 ignore=shutil.ignore_patterns("build"))
        files = [*folder.rglob("*.json"), *folder.rglob("*.mesh")]
        greybox("build", folder)
        disc, = folder.glob("build/*.bin")
        expected = disc.read_bytes()
        for path in files:
            text = re.sub(r"(?m)^\s*//.*", "", path.read_text())
            path.write_text(json.dumps(quoted(json.loads(text))))
        greybox("build", folder)
        assert disc.read_bytes() == expected


def test_a_locale_with_decimal_commas_changes_nothing(tmp_path, clean):
    subprocess.run(["localedef", "-i", "de_DE", "-f", "ISO-8859-1", tmp_path / "de_DE"], check=True)
    german = {"LOCPATH": str(tmp_path), "LC_ALL": "de_DE"}
    assert subprocess.check_output(["printf", "%.1f", "2"], env=german) == b"2,0"
    assert outcome(write(tmp_path / "project"), **german) == clean


@pytest.mark.parametrize("typed, instead, cause", [
    ("52.5", '"52,5"', 'Camera.fov must be a number, not "52,5"'),
    ("52.5", "52,5", "expected a key in double quotes"),
    ('"fov"', '"FOV": 1, "fov"', '"fov" is given twice'),
    ('"background"', '"backdrop"', 'there is no key "backdrop"'),
    ('"seed"', '"seed": 1, "seed"', '"seed" is given twice'),
    ("prefabs/sign", "prefabs\\sign", "in a path, write /"),
    ("prefabs/sign", "prefabs\\tree", "a lone backslash"),
    ('"format": 1', '"format": 2', "it has format 2, and this Greybox reads up to 1"),
])
def test_what_is_ambiguous_is_named_and_left_untouched(tmp_path, typed, instead, cause):
    project = write(tmp_path, lambda text: text.replace(typed, instead))
    before = {path: (tmp_path / path).read_bytes() for path in FILES}
    assert cause in project.build(status=1).stderr
    assert before == {path: (tmp_path / path).read_bytes() for path in FILES}


def painted(project, materials, obj=obj_square("a.mtl")):
    """The square's colour, and what the build said."""
    project.write("a.obj", obj)
    project.write("a.mtl", materials)
    project.scene([camera((0, 0, 3), (0, 180, 0)), mesh("A", "a.obj")])
    run = project.run()
    return tuple(run.pixels[120, 160]), run.stderr


def test_a_material_is_found_in_another_letter_case_unless_that_is_ambiguous(project):
    red, green = "newmtl Paint\nKd 1 0 0\n", "newmtl PAINT\nKd 0 1 0\n"
    color, said = painted(project, red + "newmtl other\nKd 0 0 1\n")
    assert color == (248, 0, 0) and "warning" not in said
    assert '"paint" is not in its material file' in painted(project, red + green)[1]
    assert painted(project, red + green, obj_square("a.mtl").replace("paint", "PAINT"))[0] == (
        0, 248, 0)


def test_a_duplicate_material_and_an_unknown_statement_are_reported(project):
    color, said = painted(project, "newmtl paint\nKd 1 0 0\nKdd 1\nnewmtl paint\nKd 0 1 0\n",
                          obj_square("a.mtl") + "curv 0 1 1 2\n")
    assert color == (0, 248, 0)
    assert 'a.obj: a.mtl: the material "paint" is given twice' in said
    assert 'a.mtl: lines that start with "Kdd"' in said
    assert 'a.obj: lines that start with "curv"' in said
