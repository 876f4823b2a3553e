"""Faces that show one colour lose their texture, and small meshes their detail."""
import json

import numpy as np
import pytest

from support.harness import greybox
from support.model_files import SQUARE, SQUARE_INDICES, SQUARE_UVS, Gltf, enlarged, image_file
from support.rigs import animate, snake
from support.studio import Studio, light, thing

SWATCHES = np.array([[(248, 0, 0), (0, 200, 40)], [(16, 16, 248), (120, 120, 120)]])
PLACES = [(-1.5, 1.5), (1.5, 1.5), (-1.5, -1.5), (1.5, -1.5)]


def tiles(pixels, **keys):
    """A square for each quarter of an image."""
    positions = np.concatenate([np.array(SQUARE) * 2 + [x, y, 0] for x, y in PLACES])
    uvs = np.concatenate([np.array(SQUARE_UVS) / 2 + [i % 2 / 2, i // 2 / 2] for i in range(4)])
    indices = np.concatenate([np.ravel(SQUARE_INDICES) + 4 * i for i in range(4)])
    return Gltf(positions, indices, uvs, image=image_file(pixels), **keys).binary()


def shoot(project, actors, distance=8, fov=60, **settings):
    studio = Studio(project, (0, 0, distance), (0, 180, 0), fov=fov, far=200)
    studio.settings(assets={"*": settings})
    return studio.shoot([light(rotation=(30, 170, 0)), *actors], ambient=(60, 60, 60),
                        background=(0, 0, 64), frames=12)


def textures_of(project):
    assets = json.loads(greybox("inspect", project.folder, "--json").stdout)["assets"]
    return [asset for asset in assets if "texture" in asset["name"]]


@pytest.mark.parametrize("lighting", ["unlit", "realtime", "baked"])
def test_swatches_look_the_same_with_no_texture_and_draw_faster(project, lighting):
    project.write("assets/kit.glb", tiles(enlarged(SWATCHES, 8)))
    actors = [thing("Kit", "assets/kit.glb", lighting)]
    kept = shoot(project, actors, keep_textures=True)
    assert textures_of(project)
    plain = shoot(project, actors)
    assert not textures_of(project)
    assert np.abs(plain.pixels - kept.pixels).max() <= (0 if lighting == "unlit" else 8)
    assert len(np.unique(plain.pixels.reshape(-1, 3), axis=0)) == 5
    gpu = [run.json["stats"]["frame"]["gpu_cycles"] for run in (plain, kept)]
    assert gpu[1] - gpu[0] > 0.4 * (plain.pixels != plain.pixels[0, 0]).any(axis=2).sum()


def test_one_odd_texel_or_one_hole_keeps_a_face_textured(project):
    pixels = np.dstack([enlarged(SWATCHES, 8), np.full((16, 16), 255)])
    pixels[3, 3, 1], pixels[12, 12, 3] = 16, 0
    path = project.write("assets/kit.glb", tiles(pixels, material={"alphaMode": "MASK"}))
    cooked = json.loads(greybox("inspect", path, "--json").stdout)["cooked"]
    assert (cooked["triangles"], cooked["textured_triangles"]) == (8, 4)


def test_a_game_that_cycles_palettes_keeps_its_textures(project):
    project.write("assets/kit.glb", tiles(enlarged(SWATCHES, 8)))
    shoot(project, [thing("Kit", "assets/kit.glb", more={"PaletteAnimator": {}})])
    assert textures_of(project)


def ball_with_a_fin(rings=16):
    """Four metres across, with a quartered texture. The fin is 1 cm thick."""
    down, around = np.mgrid[0:np.pi:(rings + 1) * 1j, 0:2 * np.pi:(2 * rings + 1) * 1j]
    points = 2 * np.dstack([np.sin(down) * np.sin(around), np.cos(down),
                            np.sin(down) * np.cos(around)]).reshape(-1, 3)
    row = 2 * rings + 1
    faces = [np.add((0, row, row + 1, 0, row + 1, 1), r * row + c)
             for r in range(rings) for c in range(2 * rings)]
    fin = [np.array(SQUARE) * 2 + [2.5, 0, z] for z in (0.005, -0.005)]
    front = np.ravel(SQUARE_INDICES) + len(points)
    faces += [front, front[::-1] + 4]
    points = np.concatenate([points, *fin])
    return Gltf(points, np.concatenate(faces), points[:, :2] / [8, -8] + 0.5,
                image=image_file(enlarged(SWATCHES, 8))).binary()


def differing(a, b, reach):
    """The pixels of one picture whose colour is nowhere that near in the other."""
    padded = np.pad(b, ((reach, reach), (reach, reach), (0, 0)), mode="edge")
    return np.min([np.abs(padded[y:y + 240, x:x + 320] - a).max(axis=2)
                   for y in range(2 * reach + 1) for x in range(2 * reach + 1)], axis=0) > 48


def assert_alike(a, b):
    """Nothing has moved by more than the tolerance, and a pixel of rounding."""
    assert max(differing(a.pixels, b.pixels, 3).sum(), differing(b.pixels, a.pixels, 3).sum()) < 3


def drawn(run):
    return run.json["stats"]["mesh"]["triangles_drawn"]


@pytest.mark.parametrize("lighting", ["realtime", "baked"])
def test_a_mesh_is_simpler_the_smaller_it_is_and_looks_alike(project, lighting):
    project.write("assets/ball.glb", ball_with_a_fin())
    ball = [thing("Ball", "assets/ball.glb", lighting)]
    whole = shoot(project, ball, 50)
    assert "mesh_levels" not in whole.json["stats"]
    assert "mesh_levels" not in project.output("map").read_text()
    near, far, farther, zoomed = (shoot(project, ball, *lens, detail_tolerance=2)
                                  for lens in ((8,), (50,), (120,), (50, 10)))
    assert [run.json["stats"]["mesh_levels"]["meshes_simplified"]
            for run in (near, far, farther, zoomed)] == [0, 1, 1, 0]
    assert 3 * drawn(farther) < 2 * drawn(far) < drawn(whole)
    assert_alike(far, whole)


def test_instances_at_two_levels_both_take_their_pose(project):
    bend = [0, 0, np.sin(0.6), np.cos(0.6)]
    bent = animate(snake(4, sides=48), "Bend", (2, "rotation", [0, 1], [bend, bend]))
    project.write("assets/snake.glb", bent.binary())
    snakes = [thing(f"Snake {z}", "assets/snake.glb", "unlit", position=(x, -2, z),
                    more={"Animator": {}}) for x, z in ((-0.5, 4), (12, -30))]
    whole, simplified = shoot(project, snakes), shoot(project, snakes, detail_tolerance=2)
    assert simplified.json["stats"]["mesh_levels"]["meshes_simplified"] == 1
    assert drawn(simplified) < 0.95 * drawn(whole)
    assert_alike(simplified, whole)


def test_a_mesh_in_lines_stays_whole(project):
    project.write("assets/ball.glb", ball_with_a_fin(8))
    ball = [thing("Ball", "assets/ball.glb", more={"Wireframe": {}})]
    whole = shoot(project, ball, 50)
    assert (shoot(project, ball, 50, detail_tolerance=8).pixels == whole.pixels).all()


DENTER = """#include <greybox/greybox.h>
#define Denter_FIELDS(PROP, STATE) STATE(bool unused)
GBX_COMPONENT(Denter);
static void begin(Denter *denter, gbx_actor self)
{
    (void)denter;
    gbx_dent(self, GBX_VEC3(0, 0, 2), GBX_VEC3(0, 0, -0.5), GBX_FX(1.5));
}
GBX_DEFINE(Denter, .begin = begin);
"""


def test_a_dented_mesh_stays_whole_beside_a_simplified_twin(project):
    project.write("assets/ball.glb", ball_with_a_fin(8))
    project.script("denter", DENTER)
    run = shoot(project, [thing("Dented", "assets/ball.glb", more={"Denter": {}}),
                          thing("Twin", "assets/ball.glb", position=(9, 0, 0))],
                50, detail_tolerance=8)
    assert run.json["stats"]["mesh"]["objects_visible"] == 2
    assert run.json["stats"]["mesh_levels"]["meshes_simplified"] == 1
