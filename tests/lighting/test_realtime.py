"""Which lights a mesh takes, and lights made in code."""
import numpy as np

from support.director import direct
from support.film import film
from support.harness import BUILD, actor
from support.studio import Studio, formula, from_above, ground, lamp, light, thing

WHITE, FRONT = (255, 255, 255), (0, 0, -1)
RED, GREEN, BLUE = (255, 0, 0), (0, 255, 0), (0, 0, 255)


def test_a_mesh_takes_one_light_of_each_type_by_priority_and_then_strength(project):
    studio = Studio(project)
    suns = [light("Weak", intensity=0.1), light("Strong", intensity=0.3),
            light("Off", intensity=1, enabled=False, priority=9)]
    lamps = [lamp("Near", (-4, 0, -1), color=RED, range=3), lamp("Far", (-4, 0, -2), range=3),
             lamp("Bright", (0, 0, -1), color=RED, range=3),
             lamp("Preferred", (0, 0, -1.5), color=GREEN, range=3, priority=1),
             lamp("Beyond", (4, 0, -3.1), color=RED, range=3, priority=5),
             lamp("Reaching", (4, 0, -1), color=BLUE, range=3)]
    run = studio.shoot([*suns, *lamps, *(thing(f"{x}", position=[x, 0, 0]) for x in (-4, 0, 4))])
    for x, chosen in ((-4, 0), (0, 3), (4, 5)):
        studio.check((x, 0, -0.5), formula(WHITE, 0, [suns[1], lamps[chosen]], FRONT, (x, 0, 0)))
    counters = run.json["stats"]["light"]
    assert counters.items() >= {"lights_active": 8, "lights_ignored": 0, "objects_lit": 3,
                                "normal_operations": 18, "baked_vertices": 0}.items()
    assert 0 < counters["cycles"] < run.json["stats"]["mesh"]["cycles"]


def test_a_scene_may_author_32_lights(project):
    Studio(project).write([lamp(f"{i}", (i, 0, 0)) for i in range(33)])
    assert "it has 33 lights, and a scene can have 32" in project.build(status=1).stderr


def test_lights_beyond_32_are_ignored_in_actor_order_and_counted(project):
    """The oldest actor gets its light last, and still has it shine."""
    studio = Studio(project)
    direct(project, """static void shine(gbx_actor at, gbx_fixed x, gbx_color color) {
        gbx_set_position(at, (gbx_vec3){x, 0, GBX_FX(-1)});
        gbx_light *light = gbx_add(at, gbx_light);
        light->type = GBX_LIGHT_POINT, light->range = GBX_FX(2), light->color = color; }""",
           begin="""for (int i = -1; i < 2; i++)
                        shine(gbx_spawn("New", GBX_ROOT_3D, GBX_NO_ACTOR), i * GBX_FX(2.5),
                              GBX_WHITE);
                    shine(gbx_find("Old"), GBX_FX(5), GBX_RGB(255, 0, 0));""",
           tick='if (t == 10) gbx_destroy(gbx_find("0"));')
    actors = [actor("Old"), *(lamp(f"{i}", (i, 50, 0)) for i in range(30)),
              *(thing(f"Cube {x}", position=[x, 0, 0]) for x in (-2.5, 0, 2.5, 5))]
    for frames, ignored, lit in ((6, 2, (64, 0, 0, 64)), (30, 1, (64, 64, 0, 64))):
        counters = studio.shoot(actors, frames=frames, script="Director").json["stats"]["light"]
        assert (counters["lights_active"], counters["lights_ignored"]) == (32, ignored)
        for x, red in zip((-2.5, 0, 2.5, 5), lit):
            studio.check((x, 0, -0.5), (red, red * (x < 5), red * (x < 5)))


def test_what_code_makes_equals_what_is_authored(project):
    studio = Studio(project, (0, 3, -5), (30, 0, 0))
    floor = {**ground("unlit"), "static": True}
    ball = {"model": "builtin:sphere", "position": [1, 0.8, 0]}
    box = {"mesh": {"color": [200, 90, 10]}, "rotation": [0, 30, 0]}
    authored = studio.shoot([
        floor, thing("Ball", **ball, more={"BlobShadow": {"radius": 0.75}}),
        thing("Box", **box, position=[-1, 1, 0.5]),
        light(rotation=(50, 30, 0), color=(90, 120, 200), intensity=2),
        lamp("Lamp", (0, 1, -1), color=(255, 160, 70), intensity=0.8, range=128)],
        ambient=(10, 40, 20), frames=30).pixels
    direct(project, tick="""if (t != 3) return;
        gbx_remove(gbx_find("Wrong"), gbx_light);
        gbx_remove(gbx_find("Box"), gbx_blob_shadow);
        gbx_set_ambient(GBX_RGB(10, 40, 20));
        gbx_set_point_lights(!gbx_point_lights());
        gbx_add(gbx_find("Ball"), gbx_blob_shadow)->radius = GBX_FX(0.75);
        gbx_actor box = gbx_find("Box"), lamp = gbx_spawn("Lamp", GBX_ROOT_3D, GBX_NO_ACTOR);
        gbx_get(box, gbx_mesh)->lighting = GBX_LIGHTING_REALTIME;
        gbx_make_movable(box);
        gbx_set_position(box, GBX_VEC3(-1, 1, 0.5));
        gbx_light *sun = gbx_get(gbx_find("Sun"), gbx_light), *light = gbx_add(lamp, gbx_light);
        sun->color = GBX_RGB(90, 120, 200), sun->intensity = GBX_FX(7);
        gbx_set_position(lamp, GBX_VEC3(0, 1, -1));
        light->type = GBX_LIGHT_POINT, light->color = GBX_RGB(255, 160, 70);
        light->intensity = GBX_FX(0.8), light->range = GBX_FX(1000);""")
    made = studio.shoot([
        floor, thing("Ball", **ball), light("Wrong", priority=3), light(rotation=(50, 30, 0)),
        thing("Box", lighting="baked", **box, position=[-1, 0.5, 0], more={"BlobShadow": {}})],
        ambient=WHITE, lighting={"point_lights": False}, script="Director", frames=30).pixels
    assert len(np.unique(authored.reshape(-1, 3), axis=0)) > 100
    assert np.array_equal(made, authored)


def test_the_point_light_switch_and_ambient_leave_what_is_baked(project):
    studio, torch = Studio(project), lamp("Torch", (0, 0, -6), range=20)
    direct(project, begin="gbx_set_point_lights(false); gbx_set_ambient(GBX_RGB(0, 0, 200));")
    run = studio.shoot([torch, thing("Baked", lighting="baked", position=[-0.6, 0, 0]),
                        thing("Realtime", position=[0.6, 0, 0])], script="Director")
    studio.check((-0.6, 0, -0.5), formula(WHITE, 0, [torch], FRONT, (-0.6, 0, -0.5)))
    studio.check((0.6, 0, -0.5), (0, 0, 200))
    assert run.json["stats"]["light"]["baked_vertices"] == 9


def test_code_can_recolour_a_baked_mesh(project):
    studio = Studio(project)
    direct(project, begin='gbx_get(gbx_find("Box"), gbx_mesh)->color = GBX_RGB(40, 250, 120);')
    studio.shoot([light(intensity=0.8),
                  thing("Box", lighting="baked", mesh={"color": (255, 0, 60)})], script="Director")
    studio.check((0, 0, -0.5), np.multiply((40, 250, 120), 0.8))


def test_a_mesh_between_two_lamps_neither_flickers_nor_pops(project):
    """It trembles half way between them, and then walks on. A corner shows which tick it is."""
    studio = Studio(project, fov=20)
    direct(project, tick="""
        gbx_fixed x = t < 40 ? (t % 2 ? GBX_FX(0.05) : GBX_FX(-0.05)) : (t - 40) * GBX_FX(0.02);
        gbx_set_position(gbx_find("Cube"), (gbx_vec3){t ? x : GBX_FX(-0.05), 0, 0});
        gbx_get(gbx_find("Clock"), gbx_mesh)->color = GBX_RGB(t % 2 * 255, 255, 0);""")
    studio.write([lamp("Red", (-2, 0, -3), color=RED, intensity=2),
                  lamp("Blue", (2, 0, -3), color=BLUE, intensity=2),
                  thing("Cube", position=[-0.05, 0, 0], scale=[5, 1, 1]),
                  thing("Clock", lighting="unlit", position=[0, 1.5, 0])], script="Director")
    project.build()
    pictures = film(project.output("exe"), BUILD / "share/greybox/bootrom.bin", 110)
    seen = pictures[:, 120, 160].astype(int)
    assert (seen[:45, 0] > 150).all() and (seen[:45, 2] == 0).all()
    assert seen[-1, 0] == 0 and seen[-1, 2] > 150
    assert np.abs(np.diff(seen, axis=0)).max() <= 32


def test_a_mesh_that_opts_in_darkens_in_a_baked_shadow(project):
    studio, sun = from_above(project), light(rotation=(60, 90, 0), intensity=0.8)
    roof = thing("Roof", lighting="baked", position=[-1.9, 3, 2.5], scale=[3, 0.2, 5])
    cubes = [thing(f"{i}", mesh={"probes": probes}, position=at, scale=[0.4] * 3)
             for i, (probes, at) in enumerate((
                 (True, (0, 0.5, 2)), (False, (0, 0.5, 3)), (True, (0, 0.5, -3)),
                 (True, (0, 0.5, 0)), (True, (4, 0.5, -3))))]
    glow = lamp("Glow", (4, 1.5, -3), mode="baked", color=BLUE, range=3)
    studio.shoot([ground(), roof, sun, glow, *cubes], ambient=(40, 40, 40))
    sunlit = formula(WHITE, 40, [sun], (0, 1, 0))
    studio.check((0, 0.7, 2), (40, 40, 40))
    studio.check((0, 0.7, 3), sunlit)
    studio.check((0, 0.7, -3), sunlit)
    assert 80 < studio.at(0, 0.7, 0)[0] < sunlit[0] - 40
    assert studio.at(4, 0.7, -3)[2] > studio.at(4, 0.7, -3)[0] + 20
