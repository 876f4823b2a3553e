"""The Hierarchy, the Inspector, the assets, the console and the settings."""
import json

import numpy as np

from support.harness import actor, camera, mesh
from support.level_files import level, node
from support.pictures import blank, png

DOOR = """#include <greybox/greybox.h>
#define Door_FIELDS(PROP, STATE) \\
    PROP(fixed, speed, GBX_FX(1.5), .min = 0, .max = GBX_FX(8), .tip = "<b>Fast</b>") \\
    PROP(actor, lamp, GBX_NONE, .needs = "Light") PROP(image, sign, GBX_NONE) \\
    PROP(enum, swing, 0, .choices = "in,out") PROP(array(int, 2), code, GBX_NONE)
GBX_COMPONENT(Door);
GBX_DEFINE(Door);
"""


def test_the_hierarchy_renames_copies_reparents_and_makes_prefabs(project, edit, yard):
    project.scene([*yard, actor("Group", position=[1, 0, 0])])
    name = "<b>R&D</b>"
    with edit() as editor:
        editor.click("row", "Cube")
        editor.press("F2")
        editor.type(name)
        editor.press("ctrl+d")
        assert editor.texts("row")[2:4] == [name, name + " 2"]
        editor.drag(editor.middle("row", name), editor.middle("row", "Group"))
        editor.click("row", "Floor")
        editor.click("row", name + " 2", holding="shift")
        editor.press("Delete")
        group = editor.saved()["actors"][1]
        assert [(child["name"], child["position"]) for child in group["children"]] == [
            (name, [1, 0.5, 2])]

        editor.click("row", "Group", button=3)
        editor.choose("prefab")
        editor.expect("asset", ".json")
        path = editor.saved()["actors"][1]["prefab"]
        editor.drag(editor.middle("asset", path.split("/")[1]), editor.middle("Scene view"))
        editor.add("progress")
        assert [each.get("prefab") for each in editor.saved()["actors"]] == [None, path, path, None]
    assert [each["name"] for each in project.run().json["actors"]].count(name) == 2


def test_the_inspector_follows_a_script_even_when_it_breaks(project, edit, yard):
    project.write("assets/sign.png", png(blank(8, 8, (0, 200, 0))))
    project.scene([actor("Gate"), *yard, actor("Bulb", {"Light": {}})])
    with edit() as editor:
        editor.click("row", "Gate")
        project.script("door", DOOR)
        editor.expect("asset", "door.c")

        def offers_door():
            editor.press("ctrl+shift+a")
            return "Door" in editor.texts("choice") or editor.press("Escape")

        editor.until(offers_door)
        editor.choose("door")
        assert editor.text("components.Door.speed") == "1.5"
        editor.xdotool("mousemove", *editor.middle(text="Speed"))
        editor.expect(None, "<b>Fast</b>\nFrom 0 to 8")
        editor.drag(editor.middle(text="Speed"), editor.middle(text="Speed") + [250, 0])
        editor.click("components.Door.lamp")
        assert editor.texts("choice") == ["None", "Bulb"]
        editor.choose("bulb")
        editor.pick("components.Door.sign", "sign")
        editor.pick("components.Door.swing", "out")
        editor.click("Add to Code")

        project.script("door", DOOR + "oops")
        editor.expect("Status", "does not compile")
        editor.fill("components.Door.code.0", 7)
        assert editor.saved_actors()["Gate"]["components"] == {"Door": {
            "speed": 8, "lamp": "Bulb", "sign": "assets/sign.png", "swing": "out", "code": [7]}}
        editor.click("Remove Door")
        assert not editor.saved_actors()["Gate"].get("components")

        editor.click("row", "Cube")
        editor.pick("components.Mesh.lighting", "baked")
        assert editor.saved_actors()["Cube"]["static"]
        editor.click_at(editor.reach("static"))
        assert editor.text("components.Mesh.lighting") == "realtime"


def test_a_level_is_dragged_in_overridden_and_exported_again(project, edit):
    def export(*more):
        project.write("assets/level.glb", level(
            node("Wall", mesh=0, extras={"tags": "wall"}), *more).binary())

    export()
    project.write("assets/green.png", png(blank(8, 8, (0, 200, 0))))
    project.scene([camera()])
    with edit() as editor:
        thumbnail = editor.middle("asset", "green.png") - [0, 40]
        editor.until(lambda: list(editor.color_at(thumbnail)) == [0, 200, 0])
        editor.drag(editor.middle("asset", "level.glb"), editor.middle("Scene view"))
        editor.click("row", "Wall")
        editor.fill("position.1", 3)
        export(node("Tower", mesh=0))
        editor.expect("row", "Tower")
        editor.drag(thumbnail, editor.middle("actor", "Tower"))
        assert editor.saved_actors()["Level"]["overrides"] == {
            "Wall": {"position": [0, 3, 0]},
            "Tower": {"materials": {"*": {"texture": "assets/green.png"}}}}


def test_the_console_selects_culprits_and_settings_are_saved(project, edit, yard):
    project.scene([*yard, mesh("Lost", "assets/lost.glb")])
    with edit() as editor:
        editor.click(text="1 problem")
        editor.click("line")
        assert editor.text("name") == "Lost"
        editor.press("Delete", "ctrl+5")
        editor.pick("display.width", "512")
        editor.fill("triangle_budget", 2000)
        editor.click_at(editor.reach("streaming.visibility"))
        editor.press("ctrl+n")
        editor.click(text="Create")
        editor.xdotool("mousemove", 600, 400)
        editor.pick("first_scene", "level")
        settings = editor.saved("greybox.json")
        assert (settings["display"]["width"], settings["triangle_budget"]) == (512, 2000)
        assert settings["streaming"] == {"visibility": True}
        assert settings["scenes"] == ["scenes/level.json", "scenes/main.json"]
        editor.press("ctrl+o", "Down", "Return")
        editor.expect("row", "Floor")
        editor.press("ctrl+b")
        editor.expect("Status", "Built")
        assert all("KiB" in editor.text(name) for name in ("RAM", "VRAM", "Sound RAM"))


def test_no_work_is_lost(project, edit, yard):
    text = "// Mine.\n" + json.dumps({"actors": yard}, indent=1)
    path = project.write("scenes/main.json", text)
    with edit() as editor:
        path.write_text(text := text.replace("Floor", "Lawn"))
        editor.expect("row", "Lawn")
        editor.click("row", "Cube")
        editor.fill("position.0", 4)
        editor.until(lambda: list(project.folder.parent.glob("state/greybox/unsaved/" + "?" * 40)))
    with edit() as editor:
        editor.expect(None, "have been recovered")
        editor.press("ctrl+q")
        editor.click(text="Cancel")
        path.write_text(text.replace("Lawn", "Mud"))
        editor.expect(None, "has changed outside")
        editor.xdotool("mousemove", 600, 400, "key", "ctrl+s")
        editor.expect("Status", "Not saved")
        editor.click(text="Keep My Edits")
        editor.press("ctrl+q")
        editor.xdotool("mousemove", *editor.middle(text="Save"), "click", 1, waits=False)
        assert editor.process.wait(60) == 0
    changed = np.array(path.read_text().splitlines()) != np.array(text.splitlines())
    assert [line.strip() for line in np.array(path.read_text().splitlines())[changed]] == ["4,"]


def test_edits_are_dropped_only_when_that_is_asked_for(project, edit, yard):
    project.scene(yard)
    with edit() as editor:
        editor.add("ramp")
        project.scene(yard[:2])
        written = (project.folder / "scenes/main.json").read_bytes()
        editor.click(text="Load the File")
        assert editor.texts("row") == ["Camera", "Floor"]
        editor.press("ctrl+z")
        assert editor.texts("row") == ["Camera", "Floor", "Cube", "Ramp"]
        editor.press("ctrl+q")
        editor.xdotool("mousemove", *editor.middle(text="Discard"), "click", 1, waits=False)
        assert editor.process.wait(60) == 0
    assert (project.folder / "scenes/main.json").read_bytes() == written
    assert not list(project.folder.parent.glob("state/greybox/unsaved/*"))
