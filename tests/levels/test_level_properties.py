"""Custom properties and overrides."""
import numpy as np

from support.harness import actor, camera
from support.level_files import LEVELS, census, level, node, use_level
from support.model_files import (BLUE, GREEN, QUARTERS, RED, SQUARE_UVS, WHITE, Gltf, enlarged,
                                 image_file)

DEFAULT_DOOR = {"speed": 1.5, "lamp": "/", "tint": [255, 255, 255], "slide": 0, "wreck": 0}


def test_custom_properties_add_components_and_set_them(project):
    use_level(project, level(
        node("Plain", extras={"Door": 1, "height": 3, "note": "ignored"}),
        node("Fast", extras={"Door.speed": 2, "door.Slide": [1, 2, -3], "Door.tint": "#102030"}),
        node("Old", extras={"Door.rate": "0.5", "Door.slide": "[0, 0, 4]"}),
        node("Nested", extras={"Door": {"speed": 3, "lamp": "Outside"}}),
        node("Pointing", extras={"Door.lamp": {"name": "Fast", "type": "Object"}}),
        node("Wrecked", extras={"Door.wreck": "builtin:cube"}),
        node("Off", extras={"Door": 0, "Door.speed": 2})), actor("Outside"))
    run = project.run()
    found = census(run)
    assert found.pop("Wrecked.Door")["wreck"] > 0
    assert found == {
        "Plain.Door": DEFAULT_DOOR,
        "Fast.Door": {**DEFAULT_DOOR, "speed": 2, "slide": -3, "tint": [16, 32, 48]},
        "Old.Door": {**DEFAULT_DOOR, "speed": 0.5, "slide": 4},
        "Nested.Door": {**DEFAULT_DOOR, "speed": 3, "lamp": "/Outside"},
        "Pointing.Door": {**DEFAULT_DOOR, "lamp": "Level/Fast"}}
    assert "warning" not in run.stderr


def test_each_copy_of_a_level_refers_to_its_own_nodes(project):
    use_level(project, level(node("Gate", extras={"Door.lamp": "Lamp"}), node("Lamp")),
              actor("Copy", source="assets/level.glb", overrides={"Gate": {"name": "Other"}}))
    found = census(project.run())
    assert (found["Gate.Door"]["lamp"], found["Other.Door"]["lamp"]) == ("Level/Lamp", "Copy/Lamp")


def test_a_near_miss_is_a_warning_and_a_wrong_value_an_error(project):
    slips = {"Dor": 1, "Doro.speed": 1, "Door_speed": 1, "Door.sped": 1, "Light": "bright"}
    use_level(project, level(node("Gate", extras=slips)))
    warnings = project.build().stderr
    for text in ('"Dor" is ignored; did you mean "Door"?',
                 '"Doro.speed" is ignored; did you mean "Door.speed"?',
                 '"Door_speed" is ignored; did you mean "Door.speed"?',
                 '"Door.sped" is ignored, because Door has no property "sped"; did you mean',
                 '"Light" is ignored; set it to 1'):
        assert f'warning: assets/level.glb: node "Gate": {text}' in warnings
    use_level(project, level(node("Gate", extras={"Door.speed": "fast", "Door.lamp": "Gat"})))
    errors = project.build(status=1).stderr
    assert 'assets/level.glb: node "Gate": Door.speed must be a number, not "fast"\n' in errors
    assert 'actor "Level/Gate": Door.lamp: there is no actor "Gat"; did you mean "Gate"?' in errors


def test_overrides_change_only_what_they_name(project):
    door = {"Door.speed": 2, "Door.tint": [1, 2, 3]}
    use_level(project, level(
        node("House", node("Gate", extras=door), node("Step.1"), node("Step.2")),
        node("Shed", node("Gate", extras=door)), node("Lamp", light={"type": "point"}),
        node("Stand-in", mesh=0)), actor("Ball", {"Mesh": {"model": "builtin:sphere"}}), overrides={
            "House/Gate": {"name": "Front", "position": [1, 2, 3],
                           "components": {"Door": {"rate": 4}}, "children": [actor("Bell")]},
            "step.*": {"components": {"Door": {}}},
            "Lamp": {"components": {"Light": None}},
            "Stand-in": {"components": {"Mesh": {"model": "builtin:sphere", "lighting": "unlit"}}},
            "Shde": {"active": False}})
    run = project.run()
    found = census(run)
    assert found.pop("Stand-in.Mesh")["model"] == found.pop("Ball.Mesh")["model"]
    assert found == {"Front.Door": {**DEFAULT_DOOR, "speed": 4, "tint": [1, 2, 3]},
                     "Gate.Door": {**DEFAULT_DOOR, "speed": 2, "tint": [1, 2, 3]},
                     "Step.1.Door": DEFAULT_DOOR, "Step.2.Door": DEFAULT_DOOR}
    assert run.actor("Bell")["position"] == [1, 2, 3]
    assert 'override "Shde": assets/level.glb has no such node; did you mean "Shed"?' in run.stderr


def test_wrong_overrides_are_all_reported(project):
    use_level(project, level(node("A", node("Gate")), node("B", node("Gate"), mesh=0)), overrides={
        "Gate": {}, "A": {"postion": 1, "components": {"Door": {"speed": 9}, "Dor": None}},
        "A/Gate": 3, "B/Gate": {"components": []},
        "B": {"materials": {"Stone": {"colour": 1, "texture": "no.png"}, "Stoen": {}}}})
    errors = project.build(status=1).stderr
    for text in ('could be "A/Gate" or "B/Gate"', 'did you mean "position"? (line',
                 "Door.speed must be a number from", 'no component "Dor"',
                 '"A/Gate" must be an object', '"components" must be an object',
                 'did you mean "color"?', 'the texture "no.png" does not exist',
                 'no material "Stoen" to override; did you mean "Stone"?'):
        assert text in errors


def test_a_material_override_shows_on_its_nodes_and_follows_its_texture(project):
    squares = level(*(node(name, mesh=0, translation=[x, 0, 0])
                      for name, x in (("Left", -1.2), ("Middle", 0), ("Right", 1.2))),
                    gltf=Gltf(uvs=SQUARE_UVS, color=(0, 0, 1), material={"name": "Paint"}))
    use_level(project, squares, camera((0, 0, 3), (0, 180, 0)),
              scene_keys={"lighting": {"ambient": [255, 255, 255]}},
              overrides={"Left": {"materials": {"paint": {"color": "#00ff00"}}},
                         "Right": {"materials": {"*": {"texture": "assets/paint.png"}}}})
    for image, top_left in ((enlarged(QUARTERS, 8), RED), (np.full((8, 8, 3), WHITE), WHITE)):
        project.write("assets/paint.png", image_file(image))
        shown = project.run().pixels[103, [77, 160, 226]]
        assert np.abs(shown - [GREEN, BLUE, top_left]).max() <= 16


def test_a_prefab_with_a_source_can_be_placed_spawned_and_moved(project):
    project.write("assets/cart.glb", level(
        node("Box", mesh=0), node("Tail", extras={"Route.stops": '["Tail", "Box"]'})).binary())
    project.write("prefabs/cart.json", actor("Cart", source="assets/cart.glb"))
    project.use_script(LEVELS / "scripts/route.c")
    project.scene([camera(), actor("First", prefab="prefabs/cart.json"),
                   actor("Depot", {"Depot": {"cart": "prefabs/cart.json"}})])
    run = project.run()
    assert run.log == ["First/Tail Box", "Cart/Tail Box"]
    assert run.json["stats"]["mesh"]["objects_visible"] == 2
    assert run.actor("Cart")["position"][2] > 0
