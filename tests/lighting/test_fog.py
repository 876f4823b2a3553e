"""Fog, against its formula."""
import json

import numpy as np
import pytest

import workloads
from support.director import direct
from support.harness import actor, play
from support.model_files import SQUARE_UVS, Gltf, image_file, textured_square
from support.studio import Studio, ground, light, thing

COLOR, MIST = np.array([200, 96, 40]), np.array([136, 176, 224])


def fog(**properties):
    return actor("Fog", {"Fog": {"color": MIST.tolist(), "start": 4, "end": 20, **properties}})


def fogged(color, depth, towards=MIST, start=4, end=20):
    return color + (towards - np.asarray(color)) * np.clip((depth - start) / (end - start), 0, 1)


def squares(model, depths, row, lighting="unlit", **keys):
    """Each fills the same part of its own place on screen."""
    return [thing(f"{row} {depth}", model, lighting, rotation=[0, 180, 0], scale=[depth / 7] * 3,
                  position=[(i - 3) * depth / 6, (row - 2) * depth / 6, depth], **keys)
            for i, depth in enumerate(depths)]


@pytest.mark.parametrize("towards", [MIST, np.zeros(3, int)])
def test_every_kind_of_surface_fades_by_its_depth(project, towards):
    studio, depths = Studio(project, (0, 0, 0)), (2, 4, 8, 12, 18, 20.5, 30)
    project.write("assets/plain.glb", Gltf().binary())
    project.write("assets/textured.glb", textured_square(np.tile(COLOR, (8, 8, 1)), SQUARE_UVS * 2))
    plain, back = {"color": COLOR.tolist(), "casts_shadows": False}, np.array([24, 24, 24])
    solid = [*squares("assets/plain.glb", depths, 0, mesh=plain),
             *squares("assets/plain.glb", depths, 1, "baked", mesh=plain),
             *squares("assets/textured.glb", depths, 2),
             *squares("assets/textured.glb", depths, 3, "realtime")]
    glows = squares("assets/textured.glb", depths, 4, mesh={"blend": "add"})
    studio.shoot([fog(color=towards.tolist()), light(), *solid, *glows], background=back.tolist())
    for each in solid:
        expected = fogged(COLOR, each["position"][2], towards)
        assert np.abs(studio.at(*each["position"]) - expected).max() <= 16, each
    for each in glows:
        studio.check(each["position"], back + fogged(COLOR, each["position"][2], 0))


@pytest.mark.parametrize("texture", [None, "assets/floor.png"])
def test_a_floor_fades_vertex_by_vertex_from_under_the_camera(project, texture):
    studio = Studio(project, (0, 1, 0), (10, 0, 0), far=16)
    project.write("assets/floor.png", image_file(np.tile(COLOR, (64, 64, 1))))
    paint = {"texture": texture, "tiling": [20, 20]} if texture else {"color": COLOR.tolist()}
    run = studio.shoot([fog(start=0, end=14), {**ground("unlit", 40), "materials": {"*": paint}}],
                       background=MIST.tolist())
    assert run.json["stats"]["mesh"]["polygons_split"] > 0
    for z in (1.5, 2, 3, 5, 7, 10, 15):
        depth = studio.camera.to_view(np.array([0.3, 0, z]))[2]
        assert np.abs(studio.at(0.3, 0, z) - fogged(COLOR, depth, start=0, end=14)).max() <= 20, z


def test_a_veil_costs_triangles_and_without_it_textures_are_tinted(project):
    studio = Studio(project, (0, 0, 0))
    project.write("assets/grey.glb", textured_square(np.full((8, 8, 3), 128)))
    for veil, triangles in ((True, 4), (False, 2)):
        run = studio.shoot([fog(veil=veil), *squares("assets/grey.glb", [12], 2)])
        assert run.json["stats"]["mesh"]["triangles_drawn"] == triangles
        assert np.abs(studio.at(-6, 0, 12) - fogged((128,) * 3, 12)).max() <= 16


def test_code_can_add_change_and_lift_the_fog(project):
    studio = Studio(project, (0, 0, 0))
    direct(project, tick="""gbx_actor eye = gbx_find("Camera");
        if (t == 8)
            *gbx_add(eye, gbx_fog) = (gbx_fog){GBX_RGB(0, 0, 200), 0, GBX_FX(19), true, true};
        if (t == 20) gbx_get(eye, gbx_fog)->enabled = false;""")
    for frames, expected in ((16, (124, 124, 224)), (30, (255, 255, 255))):
        studio.shoot([thing("Cube", lighting="unlit", position=[0, 0, 10])], script="Director",
                     frames=frames)
        studio.check((0, 0, 9.5), expected)


def test_a_quad_that_is_folded_on_screen_is_veiled_once(tmp_path):
    """Distant hills have many. Neither their grass nor this fog has more than 136 of blue."""
    workloads.write_project(workloads.workloads()["W3"], tmp_path)
    scene = json.loads((tmp_path / "scenes/main.json").read_text())
    scene["actors"].append(fog(color=[128] * 3, start=10, end=45))
    (tmp_path / "scenes/main.json").write_text(json.dumps(scene))
    assert 120 <= play("run", tmp_path, tmp_path, frames=6).pixels[..., 2].max() <= 144
