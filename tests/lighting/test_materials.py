"""Blending, sorting, overrides, scrolling and palette cycling."""
import io

import numpy as np
import pytest
from PIL import Image

from support.director import direct
from support.harness import actor
from support.model_files import (MIRROR, REPEAT, SQUARE_UVS, Gltf, enlarged, image_file,
                                 obj_square, textured_square)
from support.studio import Studio, ground, light, thing

BACK, FRONT = np.array([96, 160, 48]), np.array([128, 64, 224])
EQUATIONS = {"opaque": FRONT, "average": (BACK + FRONT) // 2, "add": np.minimum(BACK + FRONT, 255),
             "subtract": np.maximum(BACK - FRONT, 0), "add_quarter": BACK + FRONT // 4}
RED, GREEN, BLUE = (248, 0, 0), (0, 248, 0), (0, 0, 248)


def facing(project, distance=8, **lens):
    """It looks at the squares' fronts, with +X to the right."""
    project.write("assets/plain.glb", Gltf().binary())
    return Studio(project, (0, 0, distance), (0, 180, 0), **lens)


def square(name, position=(0, 0, 0), model="assets/plain.glb", lighting="unlit", **keys):
    return thing(name, model, lighting, position=position, **keys)


def exactly(studio, point, color):
    assert tuple(studio.at(*point)) == tuple(np.asarray(color) // 8 * 8), point


@pytest.mark.parametrize("cache", [384, 0])
def test_each_blend_modes_equation(project, cache):
    """Plain and textured; by material and by Mesh.blend; unlit, baked and realtime."""
    studio = facing(project)
    studio.settings(packet_cache_kib=cache)
    project.write("assets/front.png", image_file(np.tile(FRONT, (8, 8, 1))))
    project.write("assets/front.glb", textured_square(np.tile(FRONT, (8, 8, 1)), SQUARE_UVS * 3))
    color, actors = [int(part) + 1 for part in FRONT], []
    for column, mode in enumerate(EQUATIONS):
        kinds = [{"materials": {"*": {"blend": mode, "color": color}}},
                 {"mesh": {"blend": mode, "color": color}, "lighting": "realtime"},
                 {"materials": {"*": {"blend": mode, "texture": "assets/front.png"}},
                  "lighting": "baked"},
                 {"mesh": {"blend": mode}, "model": "assets/front.glb"}]
        actors += [square(f"{mode} {row}", (1.5 * column - 3, 1.5 * row - 2, 0), **kind)
                   for row, kind in enumerate(kinds)]
    studio.shoot(actors, background=BACK.tolist(), ambient=(255, 255, 255))
    for each in actors:
        exactly(studio, each["position"], EQUATIONS[each["name"].split()[0]])


def test_blended_faces_that_are_split_near_the_camera_blend_once(project):
    studio = Studio(project, (0, 0.5, 0), (30, 0, 0))
    pixels = studio.shoot([ground("unlit", 40, blend="add", color=(64, 32, 0))],
                          background=(16, 16, 16)).pixels[60:]
    assert studio.run.json["stats"]["mesh"]["polygons_split"] > 0
    assert (pixels == (80, 48, 16)).all(axis=2).mean() > 0.97 and pixels[..., 0].min() >= 80


def test_a_files_partial_alpha_becomes_a_half(project):
    studio = facing(project)
    alphas = enlarged(np.array([[[*FRONT, alpha] for alpha in (0, 100, 160, 255)]]), 8)
    edge = enlarged(np.array([[[*FRONT, alpha] for alpha in (0, 100, 255, 255)]]), 8)
    glass = Gltf(color=(1, 1, 1), material={"alphaMode": "BLEND"})
    glass.json["materials"][0]["pbrMetallicRoughness"]["baseColorFactor"][3] = 0.4
    files = {"veil.glb": textured_square(alphas, material={"alphaMode": "BLEND"}),
             "leaf.glb": textured_square(edge, material={"alphaMode": "BLEND"}),
             "glass.glb": glass.binary(), "glass.obj": obj_square("glass.mtl")}
    project.write("assets/glass.mtl", "newmtl paint\nKd 1 1 1\nd 0.5\n")
    for name, contents in files.items():
        project.write(f"assets/{name}", contents)
    studio.shoot([square(name, (2 * i - 3, 0, 0), f"assets/{name}")
                  for i, name in enumerate(files)], background=BACK.tolist())
    for x, color in ((-3.375, BACK), (-3.125, EQUATIONS["average"]), (-1.125, BACK),
                     (-0.75, FRONT), (1, (BACK + 248) // 2), (3, (BACK + 248) // 2)):
        exactly(studio, (x, 0, 0), color)


def test_a_sort_bias_reorders_faces_both_ways_at_any_distance(project):
    studio = facing(project, far=20)
    biases = [({}, RED), ({"mesh": {"sort_bias": -1}}, GREEN),
              ({"mesh": {"sort_bias": -100}}, GREEN), ({"mesh": {"sort_bias": -0.2}}, RED),
              ({"materials": {"*": {"sort_bias": -1}}}, GREEN)]
    actors = []
    for i, (keys, _) in enumerate(biases):
        keys = {**keys, "mesh": {"color": GREEN, **keys.get("mesh", {})}}
        actors += [square(f"Near {i}", (2 * i - 4, 1, 0), mesh={"color": RED}),
                   square(f"Far {i}", (2 * i - 4, 1, -0.5), **keys)]
    studio.shoot([*actors, square("Pushed", (0, -1, 0), mesh={"color": RED, "sort_bias": 100}),
                  square("Behind", (0, -1, -2), mesh={"color": BLUE})])
    for i, (_, color) in enumerate(biases):
        exactly(studio, (2 * i - 4, 1, -0.25), color)
    exactly(studio, (0, -1, -2), BLUE)
    exactly(studio, (0, -1.4, 0), RED)


def test_a_scene_a_parent_and_an_actor_change_materials_in_that_order(project):
    studio = facing(project)
    project.write("assets/sign.obj", obj_square("sign.mtl"))
    project.write("assets/sign.mtl", "newmtl paint\nKd 0 0 1\n")
    project.write("assets/holes.png",
                  image_file(enlarged(np.array([[[*RED, 255], [*GREEN, 100]]]), 8)))

    def sign(name, x, y=0, paint=None, **keys):
        return square(name, (x, y, 0), "assets/sign.obj", materials={"Paint": paint or {}}, **keys)

    holes = {"texture": "assets/holes.png"}
    run = studio.shoot([
        sign("Scene's", -3), square("Other", (-1, 0, 0), materials={"pant": {}}),
        actor("Group", materials={"paint": {"color": GREEN}},
              children=[sign("Parent's", 1), sign("Own", 3, paint={"color": (248, 248, 0)})]),
        sign("Back", -3, 2, rotation=[0, 180, 0]),
        sign("Both", -1, 2, {"double_sided": True}, rotation=[0, 180, 0]),
        sign("Cut", -3, -2, holes), sign("Whole", -1, -2, {**holes, "cutout": False}),
        sign("Low", 1, -2, {**holes, "cutout": 0.2}),
        sign("Tiled", 3, -2, {**holes, "tiling": [2, 1]})],
        materials={"paint": {"color": RED}})
    black = (0, 0, 0)
    for x, y, color in ((-3, 0, RED), (-1, 0, (248,) * 3), (1, 0, GREEN), (3, 0, (248, 248, 0)),
                        (-3, 2, black), (-1, 2, RED), (-3.25, -2, RED), (-2.75, -2, black),
                        (-0.75, -2, GREEN), (1.25, -2, GREEN), (2.87, -2, black), (3.12, -2, RED)):
        exactly(studio, (x, y, 0), color)
    assert 'no mesh here has a material "pant" to change; did you mean "paint"?' in run.stderr


def test_wrong_materials_and_lighting_are_all_reported(project):
    facing(project).write([square("A", materials={"*": {
        "blend": "ad", "scroll": 1, "tiling": [1, "x"], "cutout": 2, "sort_bias": 99, "glow": 1}})],
        lighting={"adaptive_triangles": -1, "probe_spacing": 0, "oclusion_distance": 1})
    errors = project.build(status=1).stderr
    for text in ("blend", '"scroll" must be two numbers', "tiling", '"cutout" must be true',
                 '"sort_bias" must be a number', "glow", "adaptive_triangles", "probe_spacing",
                 'did you mean "occlusion_distance"?'):
        assert text in errors


@pytest.mark.parametrize("size, cache, wrap",
                         [(16, 384, REPEAT), (128, 384, REPEAT), (16, 0, MIRROR)])
def test_a_texture_scrolls_with_no_seam(project, size, cache, wrap):
    """Red rises with u and green with v, over two and a half tiles that start off a tile's edge."""
    studio = facing(project, 5)
    studio.settings(packet_cache_kib=cache)
    ramp = np.arange(size) * 16 // size * 16
    pixels = np.stack([*np.meshgrid(ramp, ramp), np.full((size, size), 64)], axis=2)
    project.write("assets/river.glb",
                  textured_square(pixels, SQUARE_UVS * 2.5 - 0.7, wrap=(wrap,) * 2))
    river = square("River", model="assets/river.glb", scale=[5, 5, 5],
                   materials={"*": {"scroll": [1.25, -0.5]}})
    for frames in (12, 45):
        seconds = studio.shoot([river], frames=frames).json["ticks"] / 60
        places = np.linspace(-2.4, 2.4, 41)
        uvs = np.array([[(x / 2 + 0.55 + 1.25 * seconds, 0.55 - y / 2 - 0.5 * seconds)
                         for x in places] for y in places])
        within = 1 - np.abs(uvs % 2 - 1) if wrap == MIRROR else uvs % 1
        seen = np.array([[studio.at(x, y, 0) for x in places] for y in places])
        assert (seen[..., 2] == 64).all()
        assert np.abs((seen[..., :2] + 8 - within * 256 + 128) % 256 - 128).max() < 30


def indexed_png(indices, palette, **options):
    image, file = Image.fromarray(np.uint8(indices)), io.BytesIO()
    image.putpalette(np.ravel(palette).tolist())
    image.save(file, "PNG", **options)
    return file.getvalue()


@pytest.mark.parametrize("count", [6, 20])
def test_a_palette_cycles_in_its_files_order_around_its_hole(project, count):
    """The colours are in no sorted order, two are equal, and entry 2 is the hole."""
    studio = facing(project, 3)
    palette = np.random.default_rng(3).integers(1, 32, (count, 3)) * 8
    palette[3] = palette[0]
    image = indexed_png(enlarged(np.arange(count)[None], 4), palette, transparency=2)
    project.write("assets/lava.png", image)
    project.write("assets/lava.glb", Gltf(uvs=SQUARE_UVS, image=image,
                                          material={"alphaMode": "MASK"}).binary())
    moving = [1, 3, 4]
    for animator, frames, steps in (({"speed": 0}, 6, 0), ({"speed": 6}, 15, 1),
                                    ({"speed": -6, "image": "assets/lava.png"}, 15, -1),
                                    ({"speed": 6, "enabled": False}, 15, 0)):
        cycle = {"PaletteAnimator": {"first": 1, "last": 4, **animator}}
        named = "image" in animator
        studio.shoot([square("Lava", model="assets/lava.glb", scale=[4, 1, 1],
                             more={} if named else cycle), actor("Other", cycle if named else {})],
                     frames=frames, background=(8, 8, 8))
        expected = palette.copy()
        expected[moving], expected[2] = np.roll(palette[moving], steps, axis=0), (8, 8, 8)
        for i, color in enumerate(expected):
            exactly(studio, ((i + 0.5) * 4 / count - 2, 0, 0), color)


def test_code_can_change_how_a_mesh_blends(project):
    studio = facing(project)
    direct(project,
           tick='if (t == 8) gbx_get(gbx_find("A"), gbx_mesh)->blend = GBX_BLEND_SUBTRACT;')
    studio.shoot([square("A", lighting="realtime"), light(rotation=(0, 180, 0), intensity=0.26)],
                 script="Director", background=BACK.tolist(), frames=16)
    exactly(studio, (0, 0, 0), np.maximum(BACK - 64, 0))
