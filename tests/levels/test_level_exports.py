"""Lights and cameras, and files that Blender wrote."""
import math

import numpy as np
import pytest

from support.harness import camera, play
from support.level_files import LEVELS, census, level, node, use_level


@pytest.mark.parametrize("name", ["yard.glb", "yard.fbx"])
def test_both_of_blenders_formats_give_what_yard_py_made(project, name):
    use_level(project, name)
    run = project.run()
    found = census(run)
    for actor, position, rotation in (
            ("Post", [0, 0.5, -3], [0, math.degrees(0.5), 0]), ("Knob", [1, 2.5, -2], None),
            ("Sun", [0, 0, 0], [90 - math.degrees(0.7), math.degrees(0.5) - 180, 0]),
            ("Eye", [0, 3, 8], [90 - math.degrees(1.3), 180, 0])):
        assert run.actor(actor)["position"] == pytest.approx(position, abs=0.002)
        turn = np.subtract(run.actor(actor)["rotation"], rotation) if rotation else np.zeros(3)
        assert np.abs((turn + 180) % 360 - 180).max() < 0.3
    assert found["Gate.Door"].items() >= {
        "speed": 2, "lamp": "Level/Lamp", "tint": [255, 128, 0]}.items()
    assert found["Sun.Light"] == {"type": 0, "intensity": 1, "range": 10, "color": [255, 255, 128]}
    assert found["Lamp.Light"] == {"type": 1, "intensity": 1, "range": 10, "color": [255, 128, 0]}
    # A 50 mm lens on a sensor 36 mm wide, at 16:9.
    assert found["Eye.Camera"] == pytest.approx(
        {"fov": math.degrees(2 * math.atan(18 * 9 / 16 / 50)), "near": 0.1, "far": 100,
         "active": 1}, abs=0.01)
    meshes = [found[f"{actor}.Mesh"] for actor in ("Gate", "Lift", "Post")]
    assert [(each["baked"], each["height"]) for each in meshes] == [(0, 2), (0, 2), (1, 2)]
    assert meshes[0]["model"] == meshes[1]["model"] != meshes[2]["model"]
    red, green, _ = run.pixels[100, 160]
    assert red > 120 and green < 20
    assert "warning" not in run.stderr


@pytest.mark.parametrize("lumens", [683, 1])
def test_lights_keep_their_proportions_with_or_without_photometric_units(project, lumens):
    def lamp(watts, **keys):
        return {"type": "point", "intensity": watts * lumens / (4 * math.pi), **keys}

    use_level(project, level(
        node("Dim", light={"type": "directional", "intensity": 0.25 * lumens}),
        node("Blinding", light={"type": "directional", "intensity": 9 * lumens}),
        node("Candle", light=lamp(4)), node("Flood", light=lamp(1e6)),
        node("Capped", light=lamp(100, range=3)),
        node("Told", light=lamp(100), extras={"Light.range": 7})))
    found = census(project.run())
    assert found["Dim.Light"]["intensity"] == pytest.approx(0.25 ** (1 / 2.2), abs=0.002)
    assert found["Blinding.Light"]["intensity"] == 2
    assert [found[f"{name}.Light"]["range"] for name in ("Candle", "Flood", "Capped", "Told")] == [
        2, 128, 3, 7]


def test_a_camera_in_the_scene_file_wins(project):
    use_level(project, "yard.glb", camera())
    found = census(project.run())
    assert (found["Eye.Camera"]["active"], found["Camera.Camera"]["active"]) == (0, 1)


def where_the_courtyards_camera_sees(x, y, z):
    pitch, focal = math.radians(14), 120 / math.tan(0.69396 / 2)
    up = (y - 3) * math.cos(pitch) + (8 - z) * math.sin(pitch)
    depth = (8 - z) * math.cos(pitch) - (y - 3) * math.sin(pitch)
    return round(120 - focal * up / depth), round(160 + focal * x / depth)


def middle_of_the_white_box(run):
    """The left statue stands between this point and the sun, and shades none of the corners."""
    return run.pixels[where_the_courtyards_camera_sees(-2, 0.5, -4.5)]


def check_courtyard(run, ambient):
    """Flat faces show their material under the sun, which stands 45 degrees high."""
    front, top = math.cos(math.radians(45)) * math.cos(math.radians(35)), math.sin(math.radians(45))
    ramp = top * math.cos(math.radians(20)) + front * math.sin(math.radians(20))
    stone, wood = (196, 188, 173), (188, 137, 80)
    for point, color, sun in (((0, 3, 0.5), wood, front), ((-4, 2.5, -6.75), stone, front),
                              ((-4, 0.7, -3), stone, ramp)):
        expected = np.minimum(np.multiply(color, np.divide(ambient, 255) + sun), 255)
        shown = run.pixels[where_the_courtyards_camera_sees(*point)]
        assert shown == pytest.approx(expected, abs=14)
    left, right = (run.pixels[52:80, 98:148], run.pixels[52:80, 172:222])
    bronze = [(half[..., 0] > 1.6 * half[..., 2]).sum() for half in (left, right)]
    assert min(bronze) > 400
    assert run.json["totals"]["mesh"]["triangles_dropped"] == 0
    assert "warning" not in run.stderr


def test_the_courtyard_runs_as_a_level(project):
    use_level(project, "courtyard.glb")
    run = project.run(frames=6)
    check_courtyard(run, (32, 32, 40))
    assert middle_of_the_white_box(run) == pytest.approx((180, 180, 188), abs=14)
    found = census(run)
    assert found["Statue.Mesh"]["height"] == found["Statue mirrored.Mesh"]["height"]
    assert (found["Wall.Mesh"]["baked"], found["Crate.Mesh"]["baked"]) == (1, 0)
    assert run.actor("Spawn")["position"] == [0, 0, 3]


def test_view_looks_through_a_levels_camera_at_its_own_light(tmp_path):
    run = play("view", LEVELS / "exports/courtyard.glb", tmp_path, frames=6)
    check_courtyard(run, (64, 64, 76))
    shadow = middle_of_the_white_box(run)  # which the view's adaptive bake finds
    assert (shadow > 32).all() and (shadow <= (64, 64, 76)).all()


def test_view_frames_a_level_that_has_lights_and_no_camera(tmp_path):
    sun = {"type": "directional", "intensity": 683, "color": [0, 1, 0]}
    (tmp_path / "lit.glb").write_bytes(level(node("Box", mesh=0), node("Sun", light=sun)).binary())
    red, green, _ = play("view", tmp_path / "lit.glb", tmp_path).pixels[120, 165]
    assert green > 200 and red < 80
