"""The Scene view: what it shows, and what the mouse does in it."""
import json

import numpy as np
import pytest

from support.harness import actor, camera, mesh
from support.pictures import blank, box_of, png, where


def test_the_preview_is_lit_and_laid_out_as_the_game_is(project, edit):
    project.write("assets/teal.png", png(blank(8, 8, (40, 200, 160))))
    project.settings(display={"width": 320, "height": 240, "dither": False})
    textured = {"materials": {"*": {"texture": "assets/teal.png"}}}
    bar = {"Rect": {"anchor": [0, 1], "position": [10, -20], "size": [100, 12]},
           "ProgressBar": {"value": 0.5, "color": [255, 0, 255]}}
    text = {"Rect": {"anchor": [1, 0]}, "Text": {"text": "Hello", "color": [255, 255, 0]}}
    project.scene([
        camera((0, 0, -6)),
        actor("Sun", {"Light": {"color": [255, 200, 120]}}, rotation=[20, 40, 0],
              position=[0, 9, 0]),
        actor("Lamp", {"Light": {"type": "point", "color": [0, 0, 255], "range": 9}},
              position=[0, 2, -3]),
        mesh("Live", "builtin:cube", "realtime", (200, 150, 250), position=[2, 0, 0]),
        mesh("Baked", "builtin:cube", "baked", (200, 150, 250), position=[0, 0, 0]),
        mesh("Textured", "builtin:cube", "baked", position=[-2, 0, 0], **textured),
        actor("HUD", {"Canvas": {"margin": 8}}, root="ui",
              children=[actor("Bar", bar, root="ui"), actor("Label", text, root="ui")])])
    with edit() as editor:
        editor.press("0")
        places = [editor.middle("actor", name) + 6 for name in ("Live", "Baked", "Textured")]
        direct = [editor.color_at(place) for place in places]
        editor.press("ctrl+l")
        editor.until(lambda: not editor.texts("Stale"))
        baked = [editor.color_at(place) for place in places]
        game = project.run().pixels
        x, y, width, height = editor.box("Scene view")
        for place, before, after in zip(places, direct, baked):
            column, row = (place - [x + width / 2, y + height / 2]) * 240 / height + [160, 120]
            assert after == pytest.approx(game[round(row), round(column)], abs=12)
            assert before == pytest.approx(after, abs=4), "nothing casts a shadow on them"

        editor.press("h")
        unit = height // 3
        corner = np.array([width / 2 - 2 * unit, (height - 3 * unit) / 2] * 2)
        for color in ((255, 0, 255), (255, 255, 0)):
            shown = np.array(box_of(where(editor.picture("Scene view"), color)))
            assert (shown - corner) * 80 / unit == pytest.approx(box_of(where(game, color)), abs=1)
        label = np.array([x, y]) + (shown[:2] + shown[2:]) / 2
        editor.click_at(label)
        editor.drag(label, label - [20 * unit / 80, 0])
        assert editor.text("components.Rect.position.0") == "-20"


def test_looking_selecting_and_the_three_gizmos(project, edit, yard):
    project.scene([*yard, mesh("Other", "builtin:cube", position=[-2, 0.5, 0]),
                   actor("Lamp", {"Light": {"type": "point"}}, position=[0, 2, 3]),
                   actor("Zone", {"Collider": {"trigger": True, "size": [2, 2, 2]}},
                         position=[3, 1, -2])])
    with edit() as editor:
        middle = editor.middle("Scene view")
        for name in ("Lamp", "Camera", "Cube"):
            editor.click("actor", name)
            assert editor.text("name") == name
        blue = np.argwhere(editor.picture("Scene view") @ [-1, 0, 1] > 70)
        near = blue[np.abs(blue[:, ::-1] + editor.box("Scene view")[:2]
                           - editor.middle("actor", "Zone")).sum(axis=1).argmin()]
        editor.click_at(near[::-1] + np.array(editor.box("Scene view")[:2]))
        assert editor.text("name") == "Zone"

        editor.click("actor", "Cube")
        editor.click("actor", "Other", holding="shift")
        handle = editor.middle("handle", "y")
        editor.drag(handle, handle - [0, 40])
        editor.drag(handle - [0, 40], handle - [0, 90], releases=False)
        editor.xdotool("key", "Escape", "mouseup", 1)
        actors = editor.saved_actors()
        assert actors["Cube"]["position"][1] == actors["Other"]["position"][1]
        assert 1 < actors["Cube"]["position"][1] < 2, "the second drag was cancelled"

        editor.press("alt+a")
        cube = editor.middle("actor", "Cube")
        editor.drag(cube - 14, cube + 14)
        editor.press("f", "shift+s", "e")
        assert editor.middle("actor", "Cube") == pytest.approx(middle, abs=2)
        handle = editor.middle("handle", "y")
        editor.drag(handle, handle + [60, 0])
        editor.press("r")
        handle = editor.middle("handle", "y")
        editor.drag(handle, handle - [0, 90])
        turned = editor.saved_actors()["Cube"]
        assert turned["rotation"][1] % 15 == 0 != turned["rotation"][1]
        assert turned["scale"] == pytest.approx([1, 2, 1], abs=0.21)

        editor.click_at(middle, button=5, times=10)
        other = editor.middle("actor", "Other")
        editor.drag(middle, middle + [60, 0], button=2)
        assert editor.middle("actor", "Cube") == pytest.approx(middle, abs=2)
        assert editor.middle("actor", "Other") != pytest.approx(other, abs=10)
        editor.drag(middle, middle + [60, 30], button=2, holding="shift")
        assert editor.middle("actor", "Cube") == pytest.approx(middle + [60, 30], abs=2)
        editor.xdotool("mousedown", 3, "keydown", "d")
        editor.until(lambda: editor.middle("actor", "Cube")[0] < middle[0])
        editor.xdotool("keyup", "d", "mouseup", 3)


def test_a_shape_becomes_a_mesh_whose_faces_are_edited(project, edit):
    project.scene([camera((0, 6, 0), (90, 0, 0)),
                   actor("Block", {"Mesh": {"model": {"shape": "box"}, "lighting": "unlit"}})])
    with edit() as editor:
        editor.click("row", "Block")
        editor.fill("components.Mesh.model.size.0", 2)
        editor.click_at(editor.reach(text="Make Editable Mesh"))
        editor.press("7")
        editor.click_at(editor.middle("Scene view") + 20)
        editor.press("ctrl+e", "ctrl+r")
        assert editor.text("Selected") == "4 of 13"
        editor.fill("faces.group", "Roof")
        editor.fill("faces.material", "Tiles")
        editor.fill("materials.Tiles.color", "#ff0000")
        editor.press("alt+a")
        editor.click_at(editor.middle("Scene view") + 20, times=2)
        assert editor.text("Selected") == "4 of 13", "the whole group"
        editor.press("1")
        handle = editor.middle("handle", "y")
        editor.drag(handle, handle - [0, 70], holding="ctrl")
        model = editor.saved_actors()["Block"]["components"]["Mesh"]["model"]
    vertices = np.array(json.loads((project.folder / model).read_text())["vertices"])
    assert set(vertices[:, 1]) == {0, 1, 2} and vertices[:, 0].max() == 1
    left, top, right, bottom = box_of(where(project.run().pixels, (255, 0, 0)))
    focal = 120 / np.tan(np.radians(30))
    assert (right - left, bottom - top) == pytest.approx((2 * focal / 4, focal / 4), abs=2)


def test_a_thousand_actors_stay_responsive(project, edit):
    """The limits are on the main thread's own time, and several times what it takes."""
    project.scene([camera(), actor("Sun", {"Light": {}}, rotation=[50, 30, 0]), *(
        mesh(f"Crate {i}", "builtin:cube", "baked" if i % 2 else "realtime",
             position=[i % 40 * 2, 0.5, i // 40 * 2]) for i in range(998))])
    with edit() as editor:
        assert len(editor.texts("row")) < 40
        figures = {}
        editor.click("row", "Crate 3")
        for moved in ("one", "all"):
            handle = editor.middle("handle", "y")
            editor.drag(handle, handle - [0, 30])
            figures[moved] = {key: ms for key, ms in editor.map().items() if key.endswith("_ms")}
            editor.press("ctrl+a")
        heights = [actor["position"][1] for actor in editor.saved()["actors"][2:]]
    print(figures)
    assert min(heights) > 0.5 and heights.count(max(heights)) == 1
    assert sum(figures["one"].values()) < 250 and sum(figures["all"].values()) < 500


def test_a_flat_scene_shows_its_sprites_by_layer_and_moves_them(project, edit):
    def sprite(name, color, x, layer):
        project.write(f"{name}.png", png(blank(32, 32, color)))
        return actor(name, {"Sprite": {"image": f"{name}.png", "layer": layer}}, root="2d",
                     position=[x, 0, 0])

    project.scene([sprite("Front", (255, 0, 255), 16, 1), sprite("Back", (255, 255, 0), 0, 0)])
    with edit() as editor:
        picture = editor.picture("Scene view")
        front, back = (box_of(where(picture, color)) for color in ((255, 0, 255), (255, 255, 0)))
        assert back[0] < front[0] == pytest.approx(back[2], abs=2)
        assert front[2] - front[0] == pytest.approx(2 * (back[2] - back[0]), rel=0.1)
        editor.click_at(editor.middle("actor", "Front") + 20)
        start = editor.middle("handle", "x")
        editor.drag(start, start + [(front[2] - front[0]) / 4, 0])
        assert editor.saved_actors()["Front"]["position"] == pytest.approx([24, 0, 0], abs=1)
