from pathlib import Path

import numpy as np
import pytest

import actors
from support.director import direct
from support.harness import BUILD, ROOT, actor, camera, mesh
from support.model_files import textured_square

SCRIPTS = Path(__file__).parent / "scripts"
CUBE = {"Mesh": {"model": "builtin:cube"}}


def test_hooks_come_in_order_and_wait_for_the_dispatch(project):
    project.use_script(SCRIPTS / "voice.c")
    direct(project, "#define B_FIELDS(PROP, STATE)\nGBX_COMPONENT(B);", tick="""
        if (t == 0) gbx_add(gbx_spawn("New", GBX_ROOT_NONE, gbx_find("One")), B);
        if (t == 0) gbx_add(gbx_find("Two"), B);
        if (t == 1) gbx_set_active(gbx_find("One"), false), gbx_remove(gbx_find("Two"), B);
        if (t == 2) gbx_destroy(gbx_find("One")), gbx_set_paused(true);
        gbx_log("scene %d", (int)gbx_actor_count());""")
    project.scene([actor("One", {"A": {}, "B": {}}, script="A"), actor("Two", script={"A": {}})],
                  script="Director")
    assert ", ".join(project.run(frames=4).log) == (
        "One.B begin, One.A begin, One.B enable, One.A enable, Two.A begin, Two.A enable, "
        "One.B tick, One.A tick, Two.A tick, scene 4, "
        "New.B begin, New.B enable, Two.B begin, Two.B enable, "
        "One.B tick, One.A tick, Two.B tick, Two.A tick, New.B tick, scene 4, "
        "One.B disable, One.A disable, New.B disable, Two.B disable, Two.B end, "
        "Two.A tick, scene 4, New.B end, One.B end, One.A end, Two.A paused_tick")


def test_prefabs_keep_their_references_and_take_overrides(project):
    project.use_script(SCRIPTS / "carrier.c")
    project.settings(scenes=["scenes/main.json", "scenes/cave.json"])
    project.scene([], "cave")
    project.write("prefabs/box.json", actor(
        "Box", {**CUBE, "Carrier": {"friends": ["Box", "lid"], "next": "cave"}}, tags=["loot"],
        position=[0, 1, 0], children=[actor("Lid", id="lid")]))
    project.scene([
        camera(), actor("Other", id="lid"), {"prefab": "prefabs/box.json", "name": "First"},
        actor("Second", {"Carrier": {"numbers": [1, 2, 3], "route": [[0, 7, 0]], "next": None,
                                     "drops": "prefabs/box.json"}},
              prefab="prefabs/box.json", position=[0, 5, 0])])
    run = project.run()
    assert run.log == ["First 9 2.000 First/Lid 1 1", "Second 6 7.000 Second/Lid 0 1",
                       "Box 9 2.000 Box/Lid 1 1"]
    assert [run.actor(name)["position"][1] for name in ("First", "Second", "Box")] == [1, 5, 6]


def test_one_run_reports_every_wrong_actor(project):
    project.use_script(SCRIPTS / "carrier.c")
    project.write("prefabs/loop.json", {"children": [{"prefab": "prefabs/loop.json"}]})
    project.scene([
        actor("Flat", CUBE, root="2d"), actor("Bare", {"Carrier": {"numbers": [1, 10]}}),
        actor("Long", {**CUBE, "Carrier": {"numbers": [1] * 4, "next": "nowhere"}}),
        actor("Nowhere", root="none", position=[1, 0, 0], script=3, tags="a"),
        {"prefab": "prefabs/lop.json"}, {"prefab": "prefabs/loop.json"}])
    errors = project.build(status=1).stderr
    for text in ('Mesh cannot sit on a "2d" root', "Carrier needs a Mesh", "Carrier.numbers[1]",
                 "a list of at most 3", 'Carrier.next must be one of the "scenes"',
                 "has no position", '"script" must be one component', '"tags" must be a list',
                 'did you mean "prefabs/loop.json"?', "would contain itself"):
        assert text in errors


def test_a_spawn_that_does_not_fit_is_refused_whole_and_counted(project):
    project.write("prefabs/pair.json", actor("Top", CUBE, tags=["pair"], children=[actor("Low")]))
    direct(project, tick="""
        int pairs = 0;
        gbx_spawn_prefab(PREFAB_PAIR, GBX_NO_ACTOR);
        GBX_EACH_TAGGED ("pair", pair) pairs += gbx_alive(gbx_find_below(pair, "Low"));
        if (t == 2) gbx_destroy(gbx_find_tagged("pair"));
        gbx_log("%d %d %d", pairs, (int)gbx_actor_count(), (int)gbx_spawns_refused());""")
    project.scene([], script="Director", spawn_allowance=5)
    run = project.run(frames=4)
    assert run.log == ["1 3 0", "2 5 0", "2 5 1", "2 5 1"]
    assert run.json["totals"]["world"]["spawns_refused"] == 1


def test_a_model_that_only_a_script_names_is_cooked_with_its_texture(project):
    project.write("assets/green sign.glb", textured_square(np.full((8, 8, 3), (0, 248, 0))))
    project.write("assets/unused.glb", b"not a model")
    source = 'gbx_get(gbx_find("Sign"), gbx_mesh)->model = MODEL_GREEN_SIGN;'
    direct(project, begin=source)
    project.scene([camera((0, 0, 3), (0, 180, 0)), mesh("Sign", "builtin:cube")], script="Director")
    assert (np.abs(project.run().pixels - (0, 248, 0)).max(-1) < 16).sum() > 2000
    direct(project, begin=source.replace("GREEN", "GREN"))
    assert "MODEL_GREN_SIGN" in project.build(status=1).stderr


@pytest.mark.parametrize("hook, source, message", [
    ("begin", 'gbx_move(gbx_find("Top"), GBX_VEC3(1, 0, 0));', '"Rock" is static'),
    ("tick", "gbx_move(self, GBX_VEC3(1, 0, 0));", '"Scene" has no root'),
    ("tick", "gbx_add(self, gbx_mesh);", "cannot sit on"),
    ("draw", "gbx_random_bits();", "a draw hook may change only what is drawn"),
    ("draw", "gbx_set_paused(true);", "a draw hook may change only what is drawn")])
def test_a_bug_asserts(project, hook, source, message):
    direct(project, **{hook: source})
    project.scene([actor("Top", children=[actor("Rock", static=True)])], script="Director")
    assert message in project.run(status=1).stderr


def test_static_actors_change_parents_in_place_and_can_be_freed(project):
    direct(project, begin="""
        gbx_set_parent(gbx_find("Rock"), GBX_NO_ACTOR, GBX_KEEP_WORLD);
        gbx_make_movable(gbx_find("Moss"));
        gbx_move(gbx_find("Moss"), GBX_VEC3(0, 1, 0));
        gbx_destroy(gbx_find("Top"));""")
    rock = actor("Rock", static=True, children=[actor("Moss", static=True)])
    project.scene([actor("Top", position=[3, 0, 0], children=[rock])], script="Director")
    assert project.run().actor("Moss")["position"] == [3, 1, 0]


def test_the_manuals_fountain_works(project):
    manual = (ROOT / "docs" / "gameplay.md").read_text()
    project.script("fountain", manual.split("```c")[1].split("```")[0])
    project.settings(scenes=["scenes/main.json", "scenes/cave.json"])
    project.write("prefabs/coin.json", actor("Coin", CUBE))
    project.scene([camera(), actor("Well", {"Fountain": {"drops": "prefabs/coin.json"}})])
    project.scene([actor("Bat")], "cave")
    report = project.run(frames=80).json
    assert report["totals"]["world"]["spawned"] == 7
    assert [each["name"] for each in report["actors"]] == ["Bat"]


@pytest.mark.parametrize("name", actors.TARGETS)
def test_actors_cost_no_more_than_their_target(name, tmp_path):
    assert 0 < actors.measure(name, BUILD / "greybox", tmp_path) <= actors.TARGETS[name]
