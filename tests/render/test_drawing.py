"""Light, colour, culling and budgets, by their pixels and counters."""
import numpy as np
import pytest

from reference import Camera, cast, rotation_matrix
from support.harness import actor, camera, mesh

CHANGER = """
#include <greybox/greybox.h>

#define Changer_FIELDS(PROP, STATE) PROP(model, next, GBX_NONE)
GBX_COMPONENT(Changer);

static void changer_tick(Changer *changer, gbx_actor self)
{
    gbx_mesh *mesh = gbx_get(self, gbx_mesh);
    if (gbx_ticks() == 3) mesh->lighting = GBX_LIGHTING_UNLIT;
    if (gbx_ticks() == 6) mesh->model = changer->next;
    if (gbx_ticks() == 9) mesh->color = GBX_RGB(16, 200, 96);
}
GBX_DEFINE(Changer, .tick = changer_tick);
"""


def sun(rotation, **properties):
    return actor("Sun", {"Light": properties}, rotation=rotation)


def crowd(count=24):
    return [mesh(f"B{i}", "builtin:sphere", ("unlit", "realtime")[i % 2], (250, i % 6 * 40, 9),
                 position=[i % 6 * 1.2 - 3, i // 6 * 1.2 - 1.8, 3 + i % 5 / 4])
            for i in range(count)]


@pytest.mark.parametrize("scale", [(1, 1, 1), (1.4, 0.5, 0.9), (-1, 1, 1)])
def test_each_side_of_a_cube_shows_the_lighting_formula(project, scale):
    color, ambient, light = np.array([[240, 200, 120], [40, 32, 64], [255, 224, 192]])
    turn, shine = (-25, 35, 10), (40, -20, 0)
    project.scene([camera(), sun(shine, color=light.tolist(), intensity=1.2),
                   mesh("Cube", "builtin:cube", "realtime", color.tolist(), rotation=turn,
                        scale=scale)], lighting={"ambient": ambient.tolist()})
    pixels = project.run().pixels
    eye, seen = Camera(np.array([0, 0, -3.0]), np.eye(3)), 0
    for normal, size in zip(np.vstack([rotation_matrix(turn).T, -rotation_matrix(turn).T]),
                            np.abs(scale * 2)):
        center = normal * size / 2
        if normal @ (eye.position - center) < 0.3:
            continue
        facing = max(0, -normal @ rotation_matrix(shine)[:, 2])
        expected = np.minimum(255, color * (ambient + light * 1.2 * facing) / 255)
        x, y = eye.to_pixels(center).astype(int)
        assert np.abs(pixels[y, x] + 3.5 - expected).max() <= 6
        seen += 1
    assert seen >= 2


def test_code_can_change_lighting_model_and_colour(project):
    project.script("changer", CHANGER)
    cube = mesh("Thing", "builtin:cube", "realtime")
    cube["components"]["Changer"] = {"next": "builtin:sphere"}
    project.scene([camera(), sun((40, 0, 0)), cube])
    changed = project.run(frames=14).pixels
    project.scene([camera(), mesh("Thing", "builtin:sphere", "unlit", (16, 200, 96))])
    assert np.array_equal(changed, project.run().pixels)
    assert tuple(changed[120, 160]) == (16, 200, 96)


def test_what_is_out_of_view_is_culled_before_any_vertex_work(project):
    places = [(0, 0, 0), (0, 0, -6), (9, 0, 0), (0, -9, 0), (0, 0, 120)]
    project.scene([camera(), *(mesh(f"Cube {i}", "builtin:cube", position=place)
                               for i, place in enumerate(places))])
    stats = project.run().json["stats"]["mesh"]
    assert (stats["objects_tested"], stats["objects_visible"], stats["triangles_in"]) == (5, 1, 60)
    assert (stats["chunks_tested"], stats["chunks_visible"], stats["vertices"]) == (1, 1, 9)
    assert (stats["back_faces"], stats["triangles_drawn"]) == (10, 2)


@pytest.mark.parametrize("kib", [0, 16])
def test_the_picture_is_the_same_with_too_little_room_for_prebuilt_packets(project, kib):
    project.scene([camera(), sun((40, 30, 0)), *crowd()])
    roomy = project.run(frames=8)
    project.settings(packet_cache_kib=kib)
    cramped = project.run(frames=8)
    assert np.array_equal(cramped.pixels, roomy.pixels)
    assert cramped.json["stats"]["mesh"]["cycles"] > roomy.json["stats"]["mesh"]["cycles"]


def test_triangles_beyond_the_budget_are_dropped_and_counted(project):
    project.scene([camera(), *crowd()])
    wanted = project.run().json["stats"]["mesh"]["triangles_drawn"]
    project.settings(triangle_budget=500)
    stats = project.run().json["stats"]["mesh"]
    assert 499 <= stats["triangles_drawn"] <= 500
    assert stats["triangles_drawn"] + stats["triangles_dropped"] == wanted


def test_with_no_clip_reserve_faces_are_clipped_and_refusals_counted(project):
    project.settings(clip_reserve=0)
    project.scene([camera((0, 1, 0), (30, 20, 0)),
                   mesh("Floor", "builtin:cube", position=[0, -0.5, 0], scale=[40, 1, 40])])
    run = project.run()
    stats = run.json["stats"]["mesh"]
    assert stats["polygons_split"] == 0 and stats["splits_refused"] > 0
    assert stats["triangles_clipped"] == 2
    assert (run.pixels[20:] == 248).all()


def test_pieces_beyond_the_budget_are_dropped_and_counted(project):
    project.scene([camera((0, 1, 0), (30, 20, 0)),
                   mesh("Floor", "builtin:cube", position=[0, -0.5, 0], scale=[40, 1, 40])])
    wanted = project.run().json["stats"]["mesh"]["triangles_drawn"]
    project.settings(triangle_budget=64)
    stats = project.run().json["stats"]["mesh"]
    assert 63 <= stats["triangles_drawn"] <= 64 < wanted
    assert stats["triangles_drawn"] + stats["triangles_dropped"] == wanted


def test_a_mesh_with_many_chunks_and_faces_at_the_camera_is_drawn_whole(project):
    """More of them than may wait to be split together. With no packets, none waits."""
    planks = 400
    lines = [f"v {x:f} {-0.3 - i % 2 / 200} {z} {1 - i % 3 / 4} 1 {0.5 + z / 4}"
             for i, x in enumerate(np.linspace(-0.6, 0.6, planks + 1)) for z in (-1, 2)]
    lines += [f"f {i + 1} {i + 2} {i + 4} {i + 3}" for i in range(0, 2 * planks, 2)]
    project.write("assets/deck.obj", "\n".join(lines))
    project.scene([camera((0, 0, 0), (50, 0, 0)), mesh("Deck", "assets/deck.obj")])
    runs = []
    for kib in (384, 0):
        project.settings(packet_cache_kib=kib, clip_reserve=8192, triangle_budget=8192)
        runs.append(project.run(frames=40))
    waited, at_once = ({**run.json["stats"]["mesh"], "cycles": 0} for run in runs)
    assert waited == at_once and waited["triangles_clipped"] == 2 * planks
    assert (runs[0].pixels[80:, 60:260, 1] > 200).all()


def test_a_flat_chunk_is_culled_by_its_box(project):
    """The ground lies just below the view, and a sphere round any of its chunks would not."""
    project.write("assets/ground.obj", "v -20 0 -20\nv -20 0 20\nv 20 0 20\nv 20 0 -20\nf 1 2 3 4")
    project.settings(assets={"assets/*": {"max_edge": 2}})
    project.scene([camera((0, 1, 0), (-30, 0, 0)), mesh("Ground", "assets/ground.obj")])
    stats = project.run().json["stats"]["mesh"]
    assert stats["objects_visible"] == 1 and stats["chunks_tested"] > 1
    assert stats["chunks_visible"] == 0


@pytest.mark.parametrize("display", [{"width": 320, "height": 240}, {"width": 640, "height": 480},
                                     {"width": 256, "height": 480}], ids=str)
@pytest.mark.parametrize("distance, turn", [(0.12, 0), (0.3, 25), (1.5, 0)])
def test_a_wall_too_large_for_the_gpu_does_not_vanish(project, display, distance, turn):
    project.settings(display=display)
    project.scene([camera((0.3, 0.1, -distance), (turn / 2, turn, turn)),
                   mesh("Wall", "builtin:cube", position=[0, 0, 0.5], scale=[30, 30, 1])])
    assert (project.run().pixels == 248).all()


def test_the_near_plane_cuts_where_it_should(project):
    corners = np.array([[-9, 0, -9], [-9, 0, 9], [9, 0, 9], [9, 0, -9]], float)
    eye = Camera(np.array([0, 0.4, 0]), rotation_matrix((20, 10, 15)), near=1)
    project.scene([camera((0, 0.4, 0), (20, 10, 15), near=1),
                   mesh("Floor", "builtin:ground", scale=[18, 1, 18])])
    drawn = project.run().pixels[..., 0] > 0
    exact = cast(eye, corners[[[0, 1, 2], [0, 2, 3]]]).face >= 0
    assert not exact[-1].any() and exact.mean() > 0.2
    assert (drawn != exact).mean() < 0.01


def test_a_view_that_needs_most_of_the_packet_cache_takes_it_over_from_the_last(project):
    project.script("turn", """#include <greybox/greybox.h>
        #define Turn_FIELDS(PROP, STATE)
        GBX_COMPONENT(Turn);
        static void tick(Turn *turn, gbx_actor self) {
            if (gbx_ticks() == 6) gbx_set_rotation(self, GBX_VEC3(0, 180, 0));
        }
        GBX_DEFINE(Turn, .tick = tick);""")
    balls = [mesh("Ball", "builtin:sphere", position=[i % 6 - 2.5, i // 6 - 1, z])
             for z in (9, -9) for i in range(12)]
    project.scene([actor("Camera", {"Camera": {}, "Turn": {}}), *balls])
    roomy = project.run(frames=100).json["stats"]["mesh"]["cycles"]
    project.settings(packet_cache_kib=68)
    assert project.run(frames=100).json["stats"]["mesh"]["cycles"] < 1.05 * roomy
