"""What a script can ask about actors, time and light, and the small calls that change it."""
import numpy as np
import pytest

from support.director import direct
from support.harness import actor, camera, mesh


def test_an_actor_tells_its_root_anchor_and_bearing(project):
    direct(project, begin="""
        gbx_actor arm = gbx_find("Arm"), hand = gbx_find("Hand"), rock = gbx_find("Rock");
        gbx_log("%s %d", gbx_name(gbx_attached_to(hand)), gbx_alive(gbx_attached_to(arm)));
        gbx_log("%d %d", gbx_root_of(gbx_find("Hud")) == GBX_ROOT_UI,
                gbx_root_of(arm) == GBX_ROOT_3D);
        gbx_log("%d %d", gbx_is_static(rock), gbx_is_static(arm));
        gbx_log("%d %d", gbx_rotation(arm).y / GBX_ONE, gbx_rotation(hand).y);
        gbx_log("%d %d", gbx_right(hand).x, gbx_right(hand).z);""")
    project.scene([actor("Arm", rotation=[0, 90, 0], children=[actor("Hand")]),
                   actor("Rock", static=True), actor("Hud", root="ui")], script="Director")
    assert project.run().log == ["Arm 0", "1 1", "1 0", "90 0", "0 4096"]


def test_scene_seconds_follow_the_tick_rate(project):
    project.settings(time={"tick_rate": 20})
    direct(project, tick='if (t == 10) gbx_log("%u %d", gbx_tick_rate(), gbx_scene_seconds());')
    project.scene([], script="Director")
    assert project.run(frames=40).log == ["20 2048"]


@pytest.mark.parametrize("call, glides", [("gbx_set_position", True), ("gbx_teleport", False)])
def test_a_teleport_is_never_drawn_on_its_way(project, call, glides):
    project.settings(time={"tick_rate": 20, "interpolate": True})
    direct(project, tick=f'if (t == 2) {call}(gbx_find("Hero"), GBX_VEC3(9, 0, 0));',
           draw='gbx_log("%s", GBX_SHOW(gbx_world_position(gbx_find("Hero")).x));')
    project.scene([actor("Hero")], script="Director")
    drawn = [float(x) for x in project.run(frames=18).log]
    assert (drawn[0], drawn[-1]) == (0, 9)
    assert any(0 < x < 9 for x in drawn) == glides


def test_a_script_reads_and_changes_the_ambient_light(project):
    direct(project, begin='gbx_log("%d", gbx_ambient().r); gbx_set_ambient(GBX_RGB(0, 160, 0));')
    project.scene([camera(), mesh("Cube", "builtin:cube", "realtime")], script="Director",
                  lighting={"ambient": [200, 0, 0]})
    run = project.run()
    assert run.log == ["200"]
    assert np.abs(run.pixels[120, 160] - (0, 160, 0)).max() <= 8
