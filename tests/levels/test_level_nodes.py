"""A source's node tree and meshes."""
import json

import numpy as np
import pytest

from support.harness import actor, camera, greybox, mesh
from support.level_files import CUBE, CUBE_INDICES, census, level, node, use_level
from support.limits import capped
from support.model_files import Gltf

LENS = {"type": "perspective", "perspective": {"yfov": 1, "znear": 0.1}}
DAYLIGHT = {"lighting": {"ambient": [255, 255, 255]}}


def matrix_of(given):
    x, y, z, w = given["rotation"]
    cross = np.array([[0, -z, y], [z, 0, -x], [-y, x, 0]])
    matrix = np.eye(4)
    matrix[:3, :3] = (np.eye(3) + 2 * w * cross + 2 * cross @ cross) * given["scale"]
    matrix[:3, 3] = given["translation"]
    return matrix


def random_tree(random, name, parent, depth, worlds):
    rotation = random.normal(size=4)
    keys = {"translation": list(random.uniform(-1.5, 1.5, 3)),
            "rotation": list(rotation / np.linalg.norm(rotation)),
            "scale": list(random.uniform(0.5, 1.3, 3) * random.choice([1, 1, -1], 3))}
    worlds[name] = parent @ matrix_of(keys)
    keys.update([{}, {"camera": LENS}, {"light": {"type": "point"}}][random.integers(3)])
    return node(name, *(random_tree(random, f"{name}{i}", worlds[name], depth - 1, worlds)
                        for i in range(2 if depth else 0)), mesh=0, **keys)


def silhouette(run):
    return run.pixels.any(axis=2)


def costs(project):
    assets = json.loads(greybox("inspect", project.folder, "--json").stdout)["assets"]
    return {each["name"].split('"')[1]: each["triangles"] for each in assets if "quads" in each}


def test_nodes_stand_where_the_file_puts_them_under_any_turn_mirror_and_scale(project):
    worlds = {}
    tree = random_tree(np.random.default_rng(3), "n", np.eye(4), 3, worlds)
    use_level(project, level(tree), camera((0, 0, -8)), scene_keys=DAYLIGHT)
    as_nodes = project.run()
    for name, world in worlds.items():
        assert as_nodes.actor(name)["position"] == pytest.approx(world[:3, 3], abs=0.01)
    project.scene([camera((0, 0, -8)), mesh("Whole", "assets/level.glb")])
    as_one_mesh = silhouette(project.run())
    assert as_one_mesh.sum() > 3000
    assert (silhouette(as_nodes) != as_one_mesh).sum() < as_one_mesh.sum() / 50


def test_a_mesh_is_cooked_once_and_split_at_its_real_size(project):
    use_level(project, level(
        node("Crate", mesh=0), node("Pebble", mesh=0, scale=[0.1, 0.2, 0.1]),
        node("Mirrored", mesh=0, scale=[-1, 1, 1]),
        node("Group", node("Wall", mesh=0, scale=[7, 1.5, 0.25]), scale=[2, 2, 2]),
        node("Room", mesh=0, scale=[3, 3, 3], extras={"Door": 1})))
    # The wall's four long sides are cut in four. The crate's mesh is a room too, so it has backs.
    assert costs(project) == {"Crate": 24, "Wall": 2 * (4 * 4 + 2)}
    found = census(project.run())
    assert len({found[f"{name}.Mesh"]["model"] for name in ("Crate", "Pebble", "Mirrored")}) == 1
    assert found["Wall.Mesh"]["height"] == 1.5


def test_a_tiny_scale_loses_no_precision(project):
    in_millimetres = Gltf(CUBE * 3000, CUBE_INDICES)
    use_level(project, level(node("Big", node("Corner", translation=[1500, 0, 0]), mesh=0,
                                  scale=[0.001] * 3), gltf=in_millimetres))
    assert project.run().actor("Corner")["position"] == [1.5, 0, 0]


def test_a_mesh_is_baked_unless_something_can_move_it(project):
    gltf = level(node("Still", mesh=0), node("Crate", mesh=0, extras={"Body.mass": 2}),
                 node("Hinge", node("Leaf", mesh=0), extras={"Door": 1}), node("Told", mesh=0),
                 node("Chosen", mesh=0, extras={"Mesh.lighting": "realtime"}))
    use_level(project, gltf, overrides={"Told": {"static": False}})
    assert [name for name, found in census(project.run()).items() if found.get("baked")] == [
        "Still.Mesh"]
    use_level(project, gltf, components={"Door": {}})
    assert not any(found.get("baked") for found in census(project.run()).values())


def test_every_skipped_node_is_named_with_the_reason(project):
    gltf = level(node("Kept", mesh=0),
                 node("Wire", mesh=1), node("Spot", light={"type": "spot", "spot": {}}),
                 node("Plan", camera={"type": "orthographic", "orthographic": {
                     "xmag": 1, "ymag": 1, "znear": 1, "zfar": 9}}))
    gltf.json["meshes"].append(
        {"primitives": [{**gltf.json["meshes"][0]["primitives"][0], "mode": 1}]})
    gltf.json["nodes"].append({"name": "Elsewhere"})
    use_level(project, gltf)
    run = project.run()
    for name, reason in {"Wire": "lines", "Spot": "becomes a point light", "Plan": "orthographic",
                         "Elsewhere": "main scene"}.items():
        assert any(f'assets/level.glb: node "{name}"' in line and reason in line
                   for line in run.stderr.splitlines()), name
    assert {each["name"] for each in run.json["actors"]} == {
        "Level", "Kept", "Wire", "Spot", "Plan", "Census"}


def test_a_node_of_no_size_stops_the_build_and_only_it_is_named(project):
    use_level(project, level(node("Flat", node("Inside", mesh=0), scale=[1, 0, 1])))
    result = capped("build", project.folder)
    assert result.status == 1 and "Inside" not in result.said
    assert 'assets/level.glb: node "Flat": its scale is zero' in result.said


def test_a_skin_shows_in_place_and_its_bare_bones_are_left_out(project):
    gltf = level(node("Rig", node("Skin", mesh=0, skin=0, translation=[9, 9, 9]),
                      node("Arm", node("Sword"), translation=[1, 0, 0]), node("Tail")))
    joints = gltf.accessor(np.zeros((8, 4), np.uint16))
    gltf.json["accessors"][joints]["normalized"] = False
    gltf.json["meshes"][0]["primitives"][0]["attributes"].update(
        JOINTS_0=joints, WEIGHTS_0=gltf.accessor(np.array([[1, 0, 0, 0]] * 8)))
    poses = gltf.accessor(np.array([np.eye(4).ravel()] * 2))
    gltf.json["accessors"][poses]["type"] = "MAT4"
    gltf.json["skins"] = [{"joints": [2, 3], "inverseBindMatrices": poses}]
    use_level(project, gltf, camera((1, 0, -4)), scene_keys=DAYLIGHT)
    run = project.run()
    assert 'bones that carry nothing: "Tail"\n' in run.stderr
    assert run.actor("Sword")["position"] == [1, 0, 0]
    assert np.argwhere(silhouette(run)).mean(axis=0) == pytest.approx([120, 160], abs=1.5)


def test_a_source_that_cannot_be_used_is_an_error(project):
    project.write("assets/level.glb", b"glTF broken")
    project.write("assets/level.blend", b"BLENDER")
    project.scene([actor(name, source=f"assets/{name}")
                   for name in ("levle.glb", "level.glb", "level.blend")]
                  + [actor("None", overrides={"Wall": {}})])
    errors = project.build(status=1).stderr
    assert 'does not exist; did you mean "assets/level.glb"?' in errors
    assert "assets/level.glb: cannot be read as a model" in errors
    assert '"source" must be a file exported as glTF' in errors
    assert 'actor "None": "overrides"' in errors
