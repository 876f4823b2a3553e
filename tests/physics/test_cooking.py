"""What the build makes of colliders, and what it says about them."""
import pytest

from support.director import direct
from support.harness import actor, camera, mesh
from support.physics import ground, solid

SHEET = "v 0 0 0\nv 1 0 0\nv 0 0 1\nf 1 3 2\n"
BLOCK = "".join(f"v {x} {y} {z}\n" for x in (0, 2) for y in (0, 3) for z in (0, 1)) + (
    "f 1 2 4 3\nf 5 7 8 6\nf 1 5 6 2\nf 3 4 8 7\nf 1 3 7 5\nf 2 6 8 4\n")
PROBE = """
static void probe(int x)
{
    gbx_hit hit;
    gbx_vec3 from = {gbx_from_int(x), GBX_FX(20), GBX_FX(0.25)};
    if (gbx_probe_ground(from, GBX_FX(30), GBX_ALL_LAYERS, &hit))
        gbx_log("%s %s", gbx_name(hit.actor), GBX_SHOW(hit.point.y));
}
"""


def heights(run):
    return {name: float(height) for name, height in map(str.split, run.log)}


def test_shapes_are_sized_from_the_mesh_unless_told(project):
    project.write("block.obj", BLOCK)
    project.write("prefabs/spawned.json",
                  solid("Spawned", (71, 0, 0), (-1, 2, 1), "block.obj", shape="hull"))
    tilted = actor("Group", position=[80, 1, 0], rotation=[0, 0, 90], scale=[2, 2, 2],
                   children=[solid("Nested", (0, 1, 0), (-1, -1, 1), "block.obj", shape="mesh")])
    project.scene([
        camera(), ground(4),
        solid("Box", (9, 0, 0), (1, 2, 1), "block.obj"),
        solid("Told", (20, 1, 0), model="block.obj", size=[1, 1, 1], center=[0, 2, 0]),
        solid("Ball", (30, 0, 0.25), (1, 4, 1), "builtin:sphere", shape="sphere"),
        solid("Hull", (40, 0, 0), model="block.obj", rotation=(0, 0, 45), shape="hull"),
        solid("Flat", (50, 1, 0), (5, 1, 5), "builtin:ground"),
        mesh("Added", "block.obj", position=[59, 0, 0]), tilted,
        actor("Capsule", {"Collider": {"shape": "capsule", "radius": 0.4, "height": 3}},
              position=[90, 0, 0.25]),
    ], script="Director")
    direct(project, PROBE, tick="""
        if (t == 0) gbx_add(gbx_find("Added"), gbx_collider);
        if (t == 0) gbx_spawn_prefab(PREFAB_SPAWNED, GBX_NO_ACTOR);
        if (t == 1) for (int x = 0; x <= 90; x += 10) probe(x);""")
    assert heights(project.run()) == pytest.approx(
        {"Ground": 0, "Box": 6, "Told": 3.5, "Ball": 2, "Hull": 2 * 2 ** 0.5, "Flat": 1, "Added": 3,
         "Spawned": 6,
         "Nested": 1, "Capsule": 1.5}, abs=0.03)


def test_a_scene_sets_gravity_and_a_switch_starts_afresh(project):
    project.settings(scenes=["scenes/main.json", "scenes/moon.json"])
    things = [ground(), solid("Box", (0, 10, 0), body={}),
              actor("Hero", {"Character": {}}, position=[3, 10, 0])]
    project.scene([camera(), *things], script="Director")
    project.scene([camera(), *things], name="moon", gravity=1.6)
    direct(project, tick="if (t == 29) gbx_request_scene(SCENE_MOON);")
    run = project.run(frames=150)
    fallen = 0.8 * ((run.json["ticks"] - 30) / 60) ** 2
    for name in ("Box", "Hero"):
        assert 10 - run.actor(name)["position"][1] == pytest.approx(fallen, rel=0.02)


def test_the_build_names_what_is_wrong_with_a_collider(project):
    project.write("sheet.obj", SHEET)
    project.settings(physics={"step_ticks": 3})
    project.scene([camera(), solid("Sheet", (0, 0, 0), model="sheet.obj", shape="hull"),
                   actor("Bare", {"Collider": {"shape": "mesh"}}), actor("Loose", {"Body": {}}),
                   solid("Rock", (0, 0, 0), body={}, shape="mesh")], gravity="down")
    said = project.build(status=1).stderr
    for part in ('"Sheet": its model is flat',
                 '"Bare": a hull or mesh Collider takes its shape from a model',
                 '"Loose": Body needs a Collider', '"Rock": its mesh Collider acts as a hull',
                 "physics.step_ticks must be", '"gravity" must be'):
        assert part in said


def test_a_mesh_collider_cannot_move(project):
    project.scene([camera(), solid("Wall", (0, 0, 0), shape="mesh")], script="Director")
    direct(project, tick='gbx_move(gbx_find("Wall"), GBX_VEC3(1, 0, 0));')
    assert '"Wall" is static' in project.run(status=1).stderr


def test_a_game_links_only_the_parts_that_it_uses(project):
    def linked(components):
        project.scene([camera(), {**ground(), "components": {"Mesh": {"model": "builtin:ground"}}},
                       actor("Thing", components)])
        project.build()
        symbols = project.output("map").read_text()
        return {name for name in ("collision", "character", "physics", "joint")
                if f"gbx_{name}_system" in symbols}
    assert linked({"BlobShadow": {}}) == set()
    assert linked({"Character": {}}) == {"collision", "character"}
    assert linked({"Collider": {}, "Body": {}}) == {"collision", "physics"}
