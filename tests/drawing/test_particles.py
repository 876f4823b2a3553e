import math

import numpy as np
import pytest

from support.director import direct
from support.harness import actor, camera, mesh
from support.pictures import box_of, png

FOCAL = 120 / math.tan(math.radians(30))
ONE = {"rate": 0, "burst": 1, "spread": 0}


def emitter(name="Emitter", keys=None, **properties):
    return actor(name, {"ParticleEmitter": properties}, **(keys or {}))


def square_at(x, y, depth, size):
    middle, half = np.array([160 - FOCAL * x / depth, 120 - FOCAL * y / depth]), size / 2
    return pytest.approx([*(middle - FOCAL * half / depth), *(middle + FOCAL * half / depth)],
                         abs=1.6)


@pytest.mark.parametrize("place, far", [(0, 100), (3000, 2000)])
def test_a_particle_follows_its_parabola_and_changes_over_its_life(project, place, far):
    project.scene([camera((place, 0, -5), far=far), emitter(
        keys={"position": [place + 1, -1, 0], "rotation": [0, 90, 0]}, **ONE, lifetime=2,
        direction=[0, 4, -3], speed=5, gravity=[0, -4, 1], size=0.2, growth=5,
        color=[255, 0, 64], end_color=[0, 255, 64])])
    pixels = project.run(frames=45).pixels
    t = 45 / 60
    assert box_of(pixels.any(axis=2)) == square_at(1 - 3 * t, -1 + 4 * t - 2 * t * t,
                                                   5 + t * t / 2, 0.2 + 0.8 * t / 2)
    assert pixels.max(axis=(0, 1)) == pytest.approx((255 * (1 - t / 2), 255 * t / 2, 64), abs=9)


def test_a_flipbook_shows_its_frames_in_turn(project):
    colors = np.array([[(255, 0, 0), (0, 255, 0)], [(0, 0, 255), (255, 255, 0)]])
    project.write("assets/book.png", png(colors.repeat(8, 0).repeat(8, 1)))
    project.scene([camera(), emitter(
        keys={"position": [1.5, 0, 0]}, rate=4, burst=1, spread=0, direction=[-1, 0, 0], speed=3,
        size=0.3, image="assets/book.png", region=[0, 0, 8, 8], frames=4)])
    row = project.run(frames=52).pixels[120] > 128
    starts = [x for x in range(1, 320) if row[x].any() and not row[x - 1].any()]
    assert (row[np.add(starts, 5)] == colors.reshape(4, 3) // 255).all()


def test_local_particles_go_with_their_actor_and_world_ones_stay(project):
    direct(project, tick="""if (t == 5) GBX_EACH(gbx_particle_emitter, each) {
        gbx_move(gbx_owner(each), GBX_VEC3(1, 0, 0));
        gbx_set_rotation(gbx_owner(each), GBX_VEC3(0, 0, 180));
        gbx_set_scale(gbx_owner(each), GBX_VEC3(2, 2, 2));
        each->color.b = each->end_color.b = 100; }""")
    still = {**ONE, "speed": 1, "size": 0.3}
    project.scene([camera((0, 0, -5)),
                   emitter("World", color=[255, 0, 0], end_color=[255, 0, 0], **still),
                   emitter("Local", color=[0, 255, 0], end_color=[0, 255, 0], space="local",
                           **still)], script="Director")
    pixels = project.run(frames=30).pixels
    assert box_of(pixels[..., 0] > 200) == square_at(0, 0.5, 5, 0.3)
    assert box_of(pixels[..., 1] > 200) == square_at(1, -1, 5, 0.6)
    assert pixels[..., 2].max() >> 3 == 100 >> 3


def test_spread_is_even_within_its_cone_and_follows_the_seed(project):
    def spray(seed, game_seed=1):
        project.settings(particle_budget=1000, seed=game_seed)
        project.scene([camera((0, 0, -40), fov=8), emitter(
            rate=0, burst=1000, direction=[0, 0, 1], spread=30, speed=4, lifetime=2, size=0.001,
            seed=seed)])
        return project.run(frames=60).pixels.any(axis=2)

    dots = spray(7)
    rows, columns = np.nonzero(dots)
    pixels_a_metre = 120 / math.tan(math.radians(4)) / 43.7
    angles = np.degrees(np.arcsin(np.hypot(rows - 120, columns - 160) / pixels_a_metre / 4))
    assert 28 < angles.max() < 32
    assert (angles < 15).mean() == pytest.approx(0.254, abs=0.05)
    assert (rows.mean(), columns.mean()) == pytest.approx((120, 160), abs=4)
    assert (spray(7, game_seed=2) == dots).all() and (spray(8) != dots).any()


def test_speeds_lie_evenly_within_their_spread(project):
    project.scene([camera((0, 0, -10)), emitter(
        rate=0, burst=200, spread=0, direction=[-1, 0, 0], speed=6, speed_spread=0.75, lifetime=2,
        size=0.001)])
    speeds = (np.nonzero(project.run(frames=60).pixels.any(axis=(0, 2)))[0] - 160) * 10 / FOCAL
    assert (speeds.min(), np.median(speeds), speeds.max()) == pytest.approx((1.5, 3.75, 6), abs=0.3)


def test_they_start_throughout_the_area(project):
    project.scene([camera((0, 0, -5)), emitter(keys={"rotation": [0, 0, 90]}, rate=0, burst=256,
                                               speed=0, area=[1, 4, 0], size=0.001)])
    assert box_of(project.run().pixels.any(axis=2)) == pytest.approx(
        (160 - FOCAL * 2 / 5, 120 - FOCAL / 10, 160 + FOCAL * 2 / 5, 120 + FOCAL / 10), abs=3)


def test_rates_lifetimes_bursts_and_the_pools_limit(project):
    direct(project, paused_tick="if (t == 160) gbx_set_paused(false);", tick="""
        gbx_actor steady = gbx_find("Steady"), brief = gbx_find("Brief");
        gbx_particle_emitter sparks = gbx_particle_defaults();
        sparks.lifetime = GBX_FX(0.1);
        if (t == 90) gbx_log("%d %d", gbx_particles_alive(steady), gbx_particles_alive(brief));
        if (t == 91) gbx_log("%d", gbx_particles_burst_at(&sparks, GBX_VEC3(0, 0, 0), 300));
        if (t == 96 || t == 97) gbx_log("%d", gbx_particles_alive(GBX_NO_ACTOR) > 200);
        if (t == 98) gbx_particles_clear(steady), gbx_destroy(steady);
        if (t == 99) gbx_get(brief, gbx_particle_emitter)->emitting = true;
        if (t == 100) gbx_log("%d", gbx_particles_burst(brief, 2)), gbx_set_paused(true);
        if (t == 161) gbx_log("%d", gbx_particles_alive(GBX_NO_ACTOR));""")
    project.scene([camera(), emitter("Steady", rate=30, lifetime=1),
                   emitter("Brief", rate=60, burst=5, duration=0.5, lifetime=10)],
                  script="Director")
    run = project.run(frames=165)
    assert run.log == ["30 35", "192", "1", "0", "2", "44"]
    assert run.json["totals"]["particle"]["refused"] >= 300 - 192
    assert run.json["peaks"]["particle"]["alive"] == 256


def test_a_trail_far_longer_than_sixteen_bits_stays_in_place(project):
    direct(project, tick='gbx_move(gbx_find("Emitter"), GBX_VEC3(5, 0, 0));')
    project.scene([camera((150, 0, -250), far=400),
                   emitter(rate=6, speed=0, lifetime=5, size=5)], script="Director")
    row = project.run(frames=60).pixels[120].any(axis=1)
    middles = [x + 2 for x in range(1, 320) if row[x] and not row[x - 1]]
    assert middles == pytest.approx([160 - FOCAL * x / 250 for x in range(150, -150, -50)], abs=2)


def test_a_full_frame_sheds_particles_before_scenery(project):
    project.settings(triangle_budget=42)
    project.scene([emitter(rate=0, burst=100, speed=0.1), camera(), mesh("Cube", "builtin:cube")])
    stats = project.run().json["stats"]
    assert (stats["mesh"]["triangles_drawn"], stats["mesh"]["triangles_dropped"]) == (2, 0)
    assert (stats["particle"]["drawn"], stats["particle"]["dropped"]) == (20, 80)


def test_particles_sort_with_meshes_blend_and_leave_by_every_edge(project):
    def dot(x, y, z, **properties):
        return emitter(keys={"position": [x, y, z]}, **ONE, speed=0, size=0.3, color=[0, 128, 0],
                       end_color=[0, 128, 0], blend="add", **properties)

    edge_x, edge_y = 160 * 3 / FOCAL, 120 * 3 / FOCAL
    project.scene([camera(), mesh("Cube", "builtin:cube", color=(255, 0, 0)),
                   dot(0.3, 0, 1), dot(-0.3, 0, 1, sort_bias=2), dot(0, 0.2, -1),
                   dot(edge_x, edge_y, 0), dot(-edge_x, -edge_y, 0), dot(0, 0, -4),
                   dot(edge_x + 0.2, 0, 0), dot(0, -edge_y - 0.2, 0), dot(0, 0, 99)])
    run = project.run()
    for (x, y), color in {(144, 120): (255, 0, 0), (176, 120): (255, 128, 0),
                          (160, 99): (255, 128, 0), (0, 0): (0, 128, 0),
                          (319, 239): (0, 128, 0)}.items():
        assert run.pixels[y, x] == pytest.approx(color, abs=9)
    assert run.json["stats"]["particle"]["drawn"] == 5


def test_particles_are_drawn_between_slow_ticks(project):
    project.settings(time={"tick_rate": 10, "interpolate": True})
    project.scene([camera(), emitter(keys={"position": [2, 0, 0]}, **ONE, direction=[-1, 0, 0],
                                     speed=3)])
    lefts = [box_of(project.run(frames=frames).pixels.any(axis=2))[0] for frames in (21, 23, 26)]
    assert np.diff(lefts) == pytest.approx(np.multiply([2, 3], FOCAL / 60), abs=1.5)


def test_lit_particles_take_the_light_where_they_are_made(project):
    still = {**ONE, "speed": 0, "size": 0.5}
    lamp = actor("Lamp", {"Light": {"type": "point", "color": [255, 0, 0], "range": 2}},
                 position=(2, 0, -0.2))
    project.scene([camera((0, 0, -5)), lamp, emitter("Unlit", {"position": [-2, 0, 0]}, **still),
                   emitter("Far", **still, lit=True),
                   emitter("Near", {"position": [2, 0, 0]}, **still, lit=True)],
                  lighting={"ambient": [0, 64, 128]})
    row = project.run(frames=6).pixels[120]
    unlit, far, near = (row[round(160 - FOCAL * x / 5)] for x in (-2, 0, 2))
    assert unlit == pytest.approx((255, 255, 255), abs=9)
    assert far == pytest.approx((0, 64, 128), abs=9)
    assert near[0] > 90 and near[1:] == pytest.approx((64, 128), abs=9)
