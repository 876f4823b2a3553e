"""greybox.json and scene files, as people write them."""
import json

import pytest

from support.harness import actor, camera, mesh


def test_one_run_reports_the_faults_of_every_file(project):
    project.settings(scenes=["scenes/main.json", "scenes/mian.json", "scenes/cut.json",
                             "scenes/new.json"],
                     display={"width": 300, "video": "secam"}, name="a/b", product_code="X",
                     triangle_bugdet=1, assets=[{}])
    project.scene([actor("A", {"Msh": {}}, id="x", postion=[0, 0, 0]),
                   mesh("B", "builtin:cube", id="x"), 7])
    project.write("scenes/cut.json", '{"actors": [\n{"name": "A"')
    project.write("scenes/new.json", {"format": 2, "novelty": 1})
    lines = project.build(status=1).stderr.splitlines()
    expected = [
        'greybox.json: there is no key "triangle_bugdet"; did you mean "triangle_budget"?',
        'greybox.json: "name" must be a file name',
        "greybox.json: display.width cannot be 300; choose from 256, 320, 368, 512, 640",
        'greybox.json: display.video cannot be "secam"; choose from ntsc, pal',
        'greybox.json: "product_code" must be four letters and five digits',
        'greybox.json: the scene "scenes/mian.json" does not exist; did you mean "scenes/main',
        'greybox.json: "assets" must be an object',
        'scenes/main.json: actor "A": there is no key "postion"; did you mean "position"?',
        'scenes/main.json: actor "A": there is no component "Msh"; did you mean "Mesh"?',
        'scenes/main.json: actor "B": another actor has the id "x" too',
        "scenes/main.json: each actor must be an object",
        "scenes/cut.json:2:13: expected a comma or }, but the file ends here",
        "scenes/new.json: it has format 2, and this Greybox reads up to 1; update Greybox",
    ]
    assert [line[:len(start)] for line, start in zip(lines, expected, strict=True)] == expected


@pytest.mark.parametrize("file", ["greybox.json", "scenes/main.json"])
@pytest.mark.parametrize("contents, message", [
    (b"", "the file ends here"),
    (b"[]", "must be an object"),
    (b"\x89PNG\0\0", "not a text file"),
    (b'{"format": 1,\n"format": 1}', "given twice, first on line 1"),
    (b'{"scenes": 1, "actors": 1}', "must be a list"),
])
def test_a_broken_file_is_named(project, file, contents, message):
    project.write(file, contents)
    stderr = project.build(status=1).stderr
    assert stderr.startswith(file) and message in stderr
    assert not project.output("exe").exists()


def test_a_file_saved_on_windows_builds_the_same_game(project):
    project.scene([camera(), mesh("Café", "builtin:cube")])
    project.build()
    expected = project.output("exe").read_bytes()
    scene = json.loads((project.folder / "scenes/main.json").read_text())
    text = "// A comment\n" + json.dumps(scene, indent="\t", ensure_ascii=False)[:-2] + ",\n}"
    project.settings(scenes=["Scenes\\Main.json"])
    for encoding in ("utf-8-sig", "utf-16", "cp1252"):
        project.write("scenes/main.json", text.replace("\n", "\r\n").encode(encoding))
        project.build()
        assert project.output("exe").read_bytes() == expected


def test_a_scene_without_a_camera_builds_with_a_warning(project):
    project.scene([mesh("Cube", "builtin:cube")])
    assert "warning: scenes/main.json: no actor has a Camera" in project.build().stderr
