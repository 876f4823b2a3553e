"""Wireframes and occluders, against a ray caster."""
import shutil

import numpy as np
import pytest

from support.animated_files import open_animated
from support.harness import ROOT, actor, camera, mesh, play
from support.lines import CUBE, Ball, Box, mismatch, seen_pixels, widened
from support.model_files import Gltf
from support.rigs import animate

EYE = (0, 0, -6)


def wire(name, model="builtin:cube", occluder=None, wireframe=None, mesh_keys=None, **keys):
    components = {"Mesh": {"model": str(model), "lighting": "unlit", **(mesh_keys or {})},
                  "Wireframe": wireframe or {}}
    return actor(name, components | ({} if occluder is None else {"Occluder": occluder}), **keys)


def lit(run):
    return run.pixels.max(axis=2) > 100


def draw(project, *actors, view=None):
    project.scene([view or camera(position=EYE), *actors], background=[0, 0, 0])
    return project.run()


def test_a_cube_shows_nine_edges_however_finely_its_faces_are_cut(project):
    box = Box((0, 0, -2), (25, 35, 0), (2, 1.5, 1))
    run = draw(project, wire("Cube", wireframe={"brightness": 0.5},
                             mesh_keys={"color": [255, 128, 0]}, **box.keys))
    assert run.json["stats"]["vector"]["lines_drawn"] == 9
    assert run.json["stats"]["vector"]["occluders"] == 1
    assert run.pixels[lit(run)].mean(axis=0) == pytest.approx([128, 64, 0], abs=8)
    wanted = seen_pixels(box.edges, [box], EYE)
    assert max(mismatch(lit(run), wanted)) == 0
    fine = draw(project, wire("Cube", mesh_keys={"subdivisions": 3}, **box.keys))
    assert max(mismatch(lit(fine), wanted)) == 0
    every = draw(project, wire("Cube", wireframe={"hide": "none"}, **box.keys))
    assert max(mismatch(lit(every), seen_pixels(box.edges, [], EYE))) == 0
    grid = draw(project, wire("Cube", wireframe={"crease": 0}, mesh_keys={"subdivisions": 1},
                              **box.keys))
    assert grid.json["stats"]["vector"]["lines_drawn"] == 30


def test_random_boxes_cut_each_other_in_any_order(project, long):
    """They pass through each other, and some are mirrored or reach behind the camera."""
    for seed in range(40 if long else 3):
        dice = np.random.default_rng(seed)
        boxes = [Box(dice.uniform(-3, 3, 3), dice.uniform(-90, 90, 3),
                     dice.uniform(0.5, 2.5, 3) * [dice.choice([-1, 1]), 1, 1]) for _ in range(7)]
        boxes.append(Box((1.5, -1, -4), (0, 10, 0), (1, 0.5, 7)))
        actors = [wire(f"Box {i}", occluder=[None, {}, {"shape": "box"}][i % 3], **box.keys)
                  for i, box in enumerate(boxes)]
        run = draw(project, *actors)
        wanted = seen_pixels(np.concatenate([box.edges for box in boxes]), boxes, EYE)
        assert max(mismatch(lit(run), wanted, 2)) < 0.02, seed
        assert run.json["stats"]["vector"]["lines_cut"] > 3
        assert run.json["stats"]["vector"]["occluders_missing"] == 0
    assert np.array_equal(draw(project, *actors[::-1]).pixels, run.pixels)


def test_spheres_boxes_and_nothing_as_occluders_of_a_scripts_lines(project):
    project.script("rules", """#include <greybox/greybox.h>
        #define Rules_FIELDS(PROP, STATE) PROP(int, reach, 3000)
        GBX_COMPONENT(Rules);
        static void draw(Rules *rules, gbx_actor self)
        {
            for (int y = -12; y <= 12; y++) {
                gbx_fixed x = gbx_from_int(y ? 8 : rules->reach);
                gbx_draw_world_line((gbx_vec3){-x, y * GBX_ONE / 4, 2 * GBX_ONE},
                                    (gbx_vec3){x, y * GBX_ONE / 4, 2 * GBX_ONE}, GBX_WHITE);
            }
        }
        GBX_DEFINE(Rules, .draw = draw);""")
    run = draw(project, actor("Rules", {"Rules": {}}),
               actor("Ball", {"Occluder": {"shape": "sphere", "radius": 0.5}},
                     position=(-2, 0.5, 0),
                     scale=(2, 2, 2)),
               actor("Wall", {"Occluder": {"shape": "box", "size": [2, 1, 0.1],
                                           "center": [0, 1, 0]}},
                     position=(2, -1, 0)),
               actor("Behind", {"Occluder": {"shape": "box"}}, position=(0, 0, 3)),
               actor("Nothing", {"Occluder": {"shape": "none"}}),
               actor("Off", {"Occluder": {"shape": "box"}}, position=(0, 1, 0), active=False))
    rules = [((-6.5, y / 4, 2), (6.5, y / 4, 2)) for y in range(-12, 13)]
    solids = [Ball((-2, 0.5, 0), 1), Box((2, 0, 0), scale=(2, 1, 0.1))]
    assert max(mismatch(lit(run), seen_pixels(rules, solids, EYE), 2)) < 0.002


def boxes_as_obj(boxes):
    faces = ((0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3))
    return "\n".join(
        [f"v {x} {y} {z}" for box in boxes for x, y, z in CUBE @ box.matrix.T + box.position]
        + ["f " + " ".join(str(8 * i + corner + 1) for corner in face)
           for i in range(len(boxes)) for face in faces])


def test_a_concave_mesh_hides_its_own_edges_and_is_counted_until_it_has_an_occluder(project):
    dice = np.random.default_rng(5)
    boxes = [Box(np.add(place, dice.uniform(-0.1, 0.1, 3)), dice.uniform(-90, 90, 3), [0.8] * 3)
             for place in np.mgrid[-2:3:2, -1:2:2, -1:5:1.8].reshape(3, -1).T]
    project.write("assets/heap.obj", boxes_as_obj(boxes))
    edges = np.concatenate([box.edges for box in boxes])
    run = draw(project, wire("Heap", "assets/heap.obj"))
    assert max(mismatch(lit(run), seen_pixels(edges, boxes, EYE), 2)) < 0.01
    assert run.json["stats"]["vector"]["occluders_missing"] == 1
    quick = draw(project, wire("Heap", "assets/heap.obj", {}, {"hide": "facing_away"}))
    assert mismatch(lit(quick), seen_pixels(edges, boxes, EYE), 2)[1] > 0.1
    assert quick.json["stats"]["vector"]["occluders_missing"] == 0


def test_what_should_hide_and_cannot_is_counted(project):
    run = draw(project, wire("Flat", "builtin:ground", {}, position=(0, -1, 0)),
               actor("Round the camera", {"Occluder": {"shape": "box"}}, position=EYE),
               actor("No mesh", {"Occluder": {}}),
               wire("Out of view", "builtin:ground", {}, position=(0, 0, -20)),
               *(actor(f"Crowd {i}", {"Occluder": {"shape": "box"}}, position=(i / 9, 2, 9))
                 for i in range(66)))
    stats = run.json["stats"]["vector"]
    assert (stats["occluders"], stats["occluders_missing"]) == (64, 5)


def test_a_smooth_mesh_keeps_its_outline_and_lines_sort_among_filled_faces(project):
    run = draw(project, wire("Ball", "builtin:sphere", wireframe={"crease": 60}, scale=[3] * 3),
               mesh("Slab", "builtin:cube", color=(0, 0, 90), position=(1.5, 0, -3),
                    scale=(3, 3, 0.1)))
    rows, columns = np.nonzero(lit(run))
    radii = np.hypot(rows - 120, columns - 160)
    assert columns.min() >= 159 and len(rows) > 120 and 49 < radii.min() < radii.max() < 55


def test_a_wireframe_follows_its_pose(project):
    gltf = Gltf(CUBE, [[int(corner) - 1 for corner in np.array(line.split()[1:])[[0, i, i + 1]]]
                       for line in boxes_as_obj([Box((0, 0, 0))]).split("\n")[8:] for i in (1, 2)])
    path = project.write("assets/cube.glb", animate(gltf, "Over",
                                                    (0, "translation", [0], [(2, 1, 0)])).binary())
    moved = wire("Cube", "assets/cube.glb")
    moved["components"]["Animator"] = {}
    box = Box(open_animated(path).vertices("Over", 0).mean(axis=0))
    assert max(mismatch(lit(draw(project, moved)), seen_pixels(box.edges, [box], EYE))) == 0


def test_an_occluder_culls_only_what_it_wholly_hides(project):
    dice = np.random.default_rng(2)
    balls = [mesh(f"Ball {i}", "builtin:sphere", color=(255, 0, 0), position=list(place),
                  scale=[0.6] * 3)
             for i, place in enumerate(dice.uniform((-5, -3, -2), (5, 3, 8), (50, 3)))]
    wall = mesh("Wall", "builtin:cube", color=(0, 0, 255), rotation=(0, 20, 10), scale=(4, 3, 0.3))
    plain = draw(project, wall, *balls)
    wall["components"]["Occluder"] = {}
    culled = draw(project, wall, *balls)
    assert culled.json["stats"]["vector"]["objects_culled"] >= 10
    assert culled.json["stats"]["mesh"]["cycles"] < plain.json["stats"]["mesh"]["cycles"]
    on_wall = Box((0, 0, 0), (0, 20, 10), (4, 3, 0.3)).hides(
        np.array(EYE), np.array([ball["position"] for ball in balls]))
    assert culled.json["stats"]["vector"]["objects_culled"] <= on_wall.sum()
    # Only where sorting had let a ball show through the wall may the pictures differ.
    changed = (culled.pixels != plain.pixels).any(axis=2)
    assert (culled.pixels[changed, 2] > 200).all() and not (changed & widened(~lit(culled),
                                                                              1)).any()


def test_each_half_of_a_large_split_screen_has_its_own_occluders(project):
    project.settings(display={"width": 640, "height": 480})
    boxes = [Box((0, 0, -1), (10, 20, 0)), Box((0.4, 0.3, 1), (30, 0, 10))]
    eyes = [((0, 0, -6), (0, 0, 0)), ((0, 0, 6), (0, 180, 0))]
    halves = [{"position": [0, y], "size": [1, 0.5]} for y in (0.5, 0)]
    views = [actor("View", {"Camera": {}, "Viewport": half}, position=eye, rotation=turn)
             for half, (eye, turn) in zip(halves, eyes)]
    run = draw(project, views[1], *(wire(f"Box {i}", **box.keys) for i, box in enumerate(boxes)),
               view=views[0])
    edges = np.concatenate([box.edges for box in boxes])
    for half, (eye, turn) in zip(np.split(lit(run)[:, 160:480], 2), eyes):
        assert max(mismatch(half, seen_pixels(edges, boxes, eye, turn), 2)) < 0.01


def test_a_level_can_be_overridden_into_lines_that_fade_in_fog(project):
    level = {"name": "Level", "source": str(ROOT / "tests/levels/exports/courtyard.glb"),
             "overrides": {"*": {"components": {"Wireframe": {}}}}}
    project.scene([level, actor("Fog", {"Fog": {"start": 4, "end": 20}})], background=[0, 0, 0])
    run = project.run()
    stats = run.json["stats"]
    assert stats["vector"]["wireframes"] == stats["mesh"]["objects_visible"] > 4
    assert 0.005 < run.pixels.any(axis=2).mean() < 0.2 and len(np.unique(run.pixels)) > 8


def test_lines_beyond_the_budget_are_counted(project):
    project.settings(triangle_budget=5)
    stats = draw(project, wire("Cube", rotation=(25, 35, 0))).json["stats"]["vector"]
    assert (stats["lines_drawn"], stats["lines_dropped"]) == (5, 4)


def test_the_sample_breaks_a_crate(tmp_path):
    folder = shutil.copytree(ROOT / "examples/vector", tmp_path / "vector",
                             ignore=shutil.ignore_patterns("build"))
    (tmp_path / "input").write_text("5 p1 left down\n12 p1\n" + "".join(
        f"{20 + 4 * i} p1 cross\n{22 + 4 * i} p1\n" for i in range(6)))
    run = play("run", folder, tmp_path, "--input", tmp_path / "input", frames=60)
    totals = run.json["totals"]
    assert totals["damage"]["dents"] >= 4 and totals["world"]["destroyed"] >= 1
    assert totals["vector"]["occluders_missing"] == totals["vector"]["lines_dropped"] == 0
