"""What is met off the main road: prefabs, clips, searches, dialogs, limits and newer files."""
import json
import subprocess

import pytest

from support.harness import actor, camera, mesh
from support.pictures import blank, png


def test_a_prefab_is_found_opened_changed_and_left(project, edit, yard):
    prefab = project.write("prefabs/lamp.json", actor("Lamp", children=[
        mesh("Shade", "builtin:cube")]))
    project.scene([*yard, {"prefab": "prefabs/lamp.json"}])
    folded = ["Camera", "Floor", "Cube", "Lamp"]
    with edit() as editor:
        assert editor.texts("row") == folded
        editor.click("Search actors")
        editor.press("ctrl+a")
        editor.xdotool("type", "CU")
        assert editor.texts("row") == ["Cube"]
        editor.press("Escape")
        assert editor.texts("row") == folded
        editor.click("Search actors")
        editor.type("sha")
        assert editor.texts("row") == [*folded, "Shade"] and editor.text("name") == "Shade"
        editor.press("Up", "Left")
        assert editor.texts("row") == folded

        editor.click(text="Open Prefab")
        editor.expect("Notice", "This is a prefab")
        editor.click("row", "Shade")
        editor.click_at(editor.middle("components.Mesh.color") - [105, 0])
        editor.xdotool("mousemove", *editor.middle(text="#FFFFFF"), "click", "--repeat", 3,
                       "--delay", 20, 1)
        editor.type("#ff8000")
        editor.click(text="Select")
        editor.click(text="Back to the Scene")
        assert editor.texts("row") == folded and not editor.texts("Notice")
        editor.saved()
    assert json.loads(prefab.read_text())["children"][0]["components"]["Mesh"]["color"] == [
        255, 128, 0]


def test_poses_stay_what_a_file_takes_with_commas_and_local_axes(project, edit, yard, tmp_path):
    subprocess.run(["localedef", "-i", "de_DE", "-f", "ISO-8859-1", tmp_path / "de_DE"], check=True)
    project.scene(yard)
    with edit(LOCPATH=str(tmp_path), LC_ALL="de_DE") as editor:
        editor.click("row", "Cube")
        editor.fill("rotation.1", 90)
        editor.press("l")
        handle = editor.middle("handle", "x")
        editor.drag(handle, 2 * handle - editor.middle("actor", "Cube"))
        assert editor.text("position.0") == "2" and float(editor.text("position.2")) < 1.8
        editor.fill("position.2", "1,25")
        editor.fill("position.1", 1e9)
        editor.fill("scale.0", 0)
        label = editor.middle("scale.1") - [editor.box("scale.1")[2] / 2 + 8, 0]
        editor.drag(label, label - [50, 0])
        cube = editor.saved_actors()["Cube"]
        assert (cube["position"], cube["scale"]) == ([2, 32768, 1.25], [0.001, 0.001, 1])
        assert "1 problem" not in editor.texts()


def test_clips_are_added_and_removed_but_never_replaced(project, edit):
    project.write("assets/hero.png", png(blank(32, 8, (0, 200, 0))))
    project.scene([actor("Hero", {
        "SpriteAnimator": {"clips": {"walk": {"frames": [1, 2]}, "old": {"frames": [3]}}},
        "Sprite": {"image": "assets/hero.png", "region": [0, 0, 8, 8]}}, root="2d")])
    with edit() as editor:
        editor.click("row", "Hero")
        for name in ("walk", "<b>run"):
            editor.click_at(editor.reach(text="Add Clip…"))
            editor.xdotool("mousemove", *editor.middle(text="Create"))
            editor.type(name)
            editor.until(lambda: "Create" not in editor.texts())
        editor.click_at(editor.reach('Remove Clip "old"'))
        assert editor.saved_actors()["Hero"]["components"]["SpriteAnimator"]["clips"] == {
            "walk": {"frames": [1, 2]}, "<b>run": {"frames": [0]}}


def test_newer_files_are_explained_and_left_untouched(project, edit, yard):
    project.scene(yard, format=2)
    paths = [project.folder / "scenes/main.json", project.folder / "greybox.json"]
    with edit() as editor:
        editor.expect("Notice", "it has format 2")
        project.settings(format=3)
        written = [path.read_bytes() for path in paths]
        editor.expect("Notice", "it has format 3")
        editor.add("box")
        editor.press("ctrl+5")
        editor.fill("triangle_budget", 2000)
        editor.expect("Status", "newer format")
        editor.saved()
    assert [path.read_bytes() for path in paths] == written


def test_files_from_elsewhere_are_shown_as_they_build_and_saved_as_they_were(project, edit):
    text = ('{ "Actors": [ // é\r\n { "Name": "Box", "components": { "mesh": { "model":\r\n'
            '  { "SIZE": ["2", "1", "3"], /* m */ } } } },\r\n] }')
    scene = project.write("scenes/main.json", text.encode("utf-16"))
    scene.chmod(0o600)
    project.settings(triangle_budget="2000")
    with edit() as editor:
        editor.click("row", "Box")
        assert editor.text("components.Mesh.model.size.0") == "2"
        editor.fill("components.Mesh.model.size.1", "1,5")
        editor.press("ctrl+5", "ctrl+s")
        editor.expect("Status", "Saved")
        assert editor.text("triangle_budget") == "2000"
    assert scene.read_bytes().decode("utf-16").replace('"', "") == text.replace(
        '"1"', "1.5").replace('"', "")
    assert scene.stat().st_mode & 0o777 == 0o600


def test_a_project_that_cannot_be_opened_is_explained_in_the_window(project, edit, tmp_path):
    project.settings(format=2)
    (tmp_path / "config/greybox").mkdir(parents=True)
    (tmp_path / "config/greybox/settings.ini").write_text(f"[editor]\nrecent={project.folder}\n")
    with edit(operand=None, cwd=tmp_path) as editor:
        editor.click(text="project")
        editor.expect(None, "it has format 2")


def test_a_streamed_mesh_is_listed_without_its_pieces(project, edit):
    project.settings(streaming={"geometry": True})
    project.write("assets/strip.obj", "o Strip\n" + "".join(
        f"v {x} 0 0\nv {x} 0 1\nv {x + 1} 0 0\nf -3 -2 -1\n" for x in range(600)))
    project.scene([camera(), actor("Level", source="assets/strip.obj")])
    with edit() as editor:
        editor.expect(None, "6 actors")
        assert editor.texts("row") == ["Camera", "Level", "Strip"]


def test_a_bake_is_cancelled_and_one_that_is_outdated_is_discarded(project, edit, long):
    if not long:
        pytest.skip("it needs a bake that outlasts a click")
    project.scene([camera(), actor("Bulb", {"Light": {"type": "point"}}, position=[0, 3, 0]), *(
        mesh(f"Ball {i}", "builtin:sphere", "baked", position=[i % 20, 0, i // 20])
        for i in range(200))], lighting={"ambient_occlusion": True, "adaptive_triangles": 50000})
    with edit() as editor:
        editor.press("ctrl+4", "ctrl+l")
        editor.click(text="Cancel")
        editor.expect(None, "The bake was cancelled")
        editor.press("ctrl+l")
        editor.fill("lighting.ambient", "#ff0000")
        editor.expect(None, "was discarded")
        assert editor.text("Baked meshes") == "0 of 200 up to date"
