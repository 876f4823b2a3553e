"""Dents, marks, sparks and debris, as they are drawn."""
from pathlib import Path

import numpy as np
import pytest

from support.harness import ROOT, actor, camera
from support.lines import FOCAL, Box, mismatch, seen_pixels
from support.model_files import QUARTERS, SQUARE_UVS, enlarged, textured_square

EYE = (0, 0, -6)


def victim(name="Cube", mesh=None, components=None, keys=None, **vandal):
    return actor(name, {"Mesh": {"model": "builtin:cube", "lighting": "unlit", "color": [255, 0, 0],
                                 **(mesh or {})}, "Vandal": vandal, **(components or {})},
                 **{"scale": [2, 2, 2], **(keys or {})})


@pytest.fixture
def show(project):
    project.use_script(Path(__file__).parent / "scripts/vandal.c")

    def run(*actors, frames=5, view=None):
        project.scene([view or camera(position=EYE), *actors], background=[0, 0, 0])
        return project.run(frames=frames)

    return run


def green(run):
    return run.pixels[..., 1] > 128


def ring(center, across=(1, 0, 0)):
    angles = np.linspace(0, 2 * np.pi, 33)[:, None]
    points = center + 0.24 * (np.cos(angles) * across + np.sin(angles) * np.array((0, 1, 0)))
    return list(zip(points, points[1:]))


def test_a_dent_moves_one_actors_vertices_by_how_near_they_are_up_to_a_limit(show):
    lines = {"Wireframe": {"hide": "none"}, "Occluder": {"shape": "none"}}
    places = [(-2.2, 0, 0), (0.2, 0.5, 0), (2.4, 0, 0)]
    boxes = [Box(place, (0, 0, 90), (1, 2, 2)) for place in places]
    corners = [np.add(place, (1, 0.5, -1)) for place in places]
    run = show(*(victim(name, components=lines, keys=box.keys, dents=dents, radius=0.8)
                 for name, box, dents in zip("ABC", boxes, (
                     [list(corners[0] - (0.4, 0, 0))], [], [list(corners[2])] * 4))),
               view=camera(position=(-3, 3, -4), rotation=(35, 30, 0)))
    # A quarter of the cube's radius, at a scale of 2, is 0.433 m.
    for box, corner, depth in zip(boxes, corners, (0.3 * 0.75, 0, 0.433)):
        box.edges[np.abs(box.edges - corner).max(axis=2) < 1e-6] += (0, 0, depth)
    wanted = seen_pixels(np.concatenate([box.edges for box in boxes]), [], (-3, 3, -4), (35, 30, 0))
    assert max(mismatch(run.pixels[..., 0] > 128, wanted)) == 0
    assert run.log[-3:] == ["A is 1 0", "B is 0 0", "C is 1 0"]


def test_a_dent_in_a_flat_face_catches_the_light_and_opens_no_crack(show):
    def front(**vandal):
        run = show(victim(mesh={"lighting": "realtime", "subdivisions": 7}, **vandal),
                   actor("Sun", {"Light": {}}, rotation=(0, 55, 0)))
        assert run.json["stats"]["mesh"]["chunks_visible"] > 1
        return run.pixels[82:158, 122:198, 0]

    flat, dented = front(), front(dents=[[0, 0, -1]])
    assert np.ptp(flat) <= 8 and dented.min() > 0
    left, right = dented[32:44, 20:34].mean(), dented[32:44, 42:56].mean()
    assert left > flat.mean() + 25 and right < flat.mean() - 25
    assert np.array_equal(dented[:4], flat[:4])


def test_the_pool_of_copies_is_bounded_and_gets_them_back(project, show):
    project.settings(damage={"dent_kib": 1})
    corner = {"dents": [[1, 1, -1]]}
    run = show(victim("A", **corner, then="swap", other="builtin:sphere"), victim("B", **corner),
               victim("C", **corner), victim("Missed", dents=[[0, 0, -1]]), frames=5)
    assert [line for line in run.log if "dent" in line] == [
        "A dent 1", "B dent 1", "C dent 0", "Missed dent 0"]
    assert "A is 0 0" in run.log and "B is 1 0" in run.log
    assert [run.json["totals"]["damage"][key]
            for key in ("dents", "dents_refused", "dents_missed")] == [2, 1, 1]
    posed = victim("Posed", {"model": str(ROOT / "examples/characters/assets/ranger.glb")},
                   {"Animator": {}}, dents=[[0, 1, 0]])
    run = show(posed, victim("A", **corner, then="destroy"), victim("B", **corner, then="undent"),
               victim("C", **corner, wait=3), victim("D", **corner, wait=3), frames=8)
    assert [line[-1] for line in run.log if "dent" in line] == list("01111")


def test_marks_move_with_their_surface_and_only_its_front_shows_them(show):
    def marked(turn):
        return green(show(victim(marks=[[0.4, 0.3, -1]], then="turn", turn=turn)))

    assert max(mismatch(marked(0), seen_pixels(ring((0.4, 0.3, -1)), [], EYE))) == 0
    turn = Box((0, 0, 0), (0, 40, 0)).matrix
    wanted = seen_pixels(ring(turn @ (0.4, 0.3, -1), turn[:, 0]), [], EYE)
    assert max(mismatch(marked(40), wanted)) == 0
    assert not marked(120).any()


def test_the_oldest_mark_is_replaced_and_occluders_cut_marks(project, show):
    project.settings(damage={"marks": 2})
    places = [[-0.6, 0.5, -1], [0, 0, -1], [0.6, -0.5, -1]]
    screen = Box((0.5, 1, -2), scale=(1, 2, 0.1))
    run = show(victim(components={"Wireframe": {}}, marks=places),
               actor("Screen", {"Occluder": {"shape": "box"}}, **screen.keys))
    assert max(mismatch(green(run), seen_pixels(ring(places[1]) + ring(places[2]), [screen],
                                                EYE))) == 0
    assert run.log == ["Cube is 0 2"] and run.json["totals"]["damage"]["marks_replaced"] == 1


def test_clearing_an_actors_marks_leaves_the_others_and_frees_their_room(project, show):
    project.settings(damage={"marks": 3})
    places = [[-1.5, 0, -1], [1.2, 0.4, -1], [1.8, -0.4, -1]]
    run = show(victim("Left", keys={"position": [-1.5, 0, 0]}, marks=places[:1]),
               victim("Right", keys={"position": [1.5, 0, 0]}, marks=places[1:], then="clear"),
               victim("Later", keys={"position": [0, 0, -20]}, marks=[[0, 0, -21]] * 2, wait=2),
               frames=7)
    assert run.log == ["Left is 0 1", "Right is 0 0", "Later is 0 2"]
    assert max(mismatch(green(run), seen_pixels(ring(places[0]), [], EYE))) == 0
    assert run.json["totals"]["damage"]["marks_replaced"] == 0


def test_a_crack_spreads_from_its_point_and_sinks_with_a_dent(show):
    def middle(**vandal):
        run = show(victim(mesh={"subdivisions": 3}, marks=[[0, 0, -1]], shape="crack", **vandal),
                   view=camera(position=(-3, 0, -4), rotation=(0, 45, 0)))
        rows, columns = np.nonzero(green(run))
        assert 12 < np.ptp(rows) < 26
        return columns.mean(), green(run)[119:122, 159:162].any()

    (before, at_its_point), (after, _) = middle(), middle(dents=[[0, 0, -1]])
    assert at_its_point and after - before == pytest.approx(FOCAL * 0.3 * 0.707 / 4.45, abs=1.5)


def test_sparks_fly_off_the_surface_fade_and_are_bounded(project, show):
    project.settings(damage={"debris": 20})
    sparks = actor("Sparks", {"Vandal": {"sparks": 30}})
    run = show(sparks, frames=11)
    columns = np.nonzero(green(run))[1]
    assert run.log[0] == "sparks 20" and run.json["totals"]["damage"]["debris_refused"] == 10
    assert len(columns) > 40 and columns.max() < 162 and columns.mean() < 150
    assert not show(sparks, frames=30).pixels.any()


@pytest.mark.parametrize("repeats", [1, 4])
def test_debris_keeps_its_texture(project, show, repeats):
    project.write("assets/square.glb", textured_square(enlarged(QUARTERS, 8), SQUARE_UVS * repeats))
    run = show(victim(mesh={"model": "assets/square.glb", "color": [255, 255, 255]}, pieces=9),
               frames=3)
    colors = {tuple(color) for color in run.pixels.reshape(-1, 3) // 128}
    assert run.log[0] == "pieces 2" and run.json["stats"]["mesh"]["triangles_drawn"] == 0
    assert colors == {(0, 0, 0), *map(tuple, QUARTERS.reshape(-1, 3) // 128)}


def test_debris_outlives_its_actor_lands_and_ends(show):
    def pixels(frames, **keys):
        ball = victim(mesh={"model": "builtin:sphere"}, pieces=40, then="destroy", **keys)
        run = show(ball, frames=frames, view=camera(position=(0, -1, -12)))
        assert run.log == ["pieces 40"]
        return np.nonzero(run.pixels[..., 0] > 128)

    assert np.ptp(pixels(3)[1]) < 50
    rows, columns = pixels(66)
    assert np.ptp(columns) > 80 and abs(np.median(rows) - 120) < 8 and rows.max() < 132
    assert len(pixels(120)[0]) == 0
    in_lines = show(victim(components={"Wireframe": {}}, pieces=40)).json["stats"]
    assert in_lines["vector"]["lines_drawn"] == 3 * in_lines["damage"]["debris"] == 36
