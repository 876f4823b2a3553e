"""Baked shadows and occlusion."""
import json

import numpy as np
import pytest

from support.harness import actor, greybox
from support.model_files import Gltf, textured_square
from support.studio import Studio, formula, from_above, ground, lamp, light, thing

AMBIENT, WHITE, UP = (48, 48, 64), (255, 255, 255), (0, 1, 0)
SUN = light(rotation=(45, 90, 0), intensity=0.9)  # a shadow falls as far along +X as it drops
SUNLIT = formula(WHITE, AMBIENT, [SUN], UP)


def slab(name, z, lighting="baked", mesh=None, **keys):
    """Its shadow is centred on x = 1."""
    return thing(name, lighting=lighting, mesh=mesh, position=[-1, 2, z], scale=[1.2, 0.02, 1.2],
                 **keys)


def test_only_static_opaque_meshes_that_show_cast_shadows(project):
    studio = from_above(project, 12)
    casters = [(slab("Baked", 0), True), (slab("Static", 0, "realtime", static=True), True),
               (slab("Moving", 0, "realtime"), False), (slab("Hidden", 0, active=False), False),
               (slab("Opted out", 0, mesh={"casts_shadows": False}), False),
               (slab("Glass", 0, materials={"*": {"blend": "average"}}), False)]
    for i, (caster, _) in enumerate(casters):
        caster["position"][2] = (i - 2.5) * 1.6
    studio.shoot([SUN, ground(subdivisions=2), *(caster for caster, _ in casters)], ambient=AMBIENT)
    for caster, casts in casters:
        studio.check((1, 0, caster["position"][2]), AMBIENT if casts else SUNLIT)
        studio.check((3, 0, caster["position"][2]), SUNLIT)


def test_a_point_light_casts_from_where_it_is_and_light_passes_through_holes(project):
    studio, torch = from_above(project), lamp("Torch", (0, 2, 0), range=20)
    half = np.zeros((8, 8, 4))
    half[:4] = 255
    project.write("assets/leaf.glb", textured_square(half, material={"alphaMode": "MASK"}))
    studio.shoot([torch, ground(subdivisions=2),
                  thing("Leaf", "assets/leaf.glb", "unlit", position=[1.5, 1, 0], static=True,
                        rotation=[-90, 0, 0], scale=[1, 2, 1])], ambient=AMBIENT)
    studio.check((3, 0, -1), AMBIENT)
    for point in ((3, 0, 1), (-3, 0, -1)):
        studio.check(point, formula(WHITE, AMBIENT, [torch], UP, point))


@pytest.mark.parametrize("offset", [0, 3000])
def test_there_is_no_acne_even_under_a_low_sun_far_from_the_origin(project, offset):
    studio, sun = Studio(project, (offset, 6, offset), (90, 0, 0)), light(
        rotation=(12, 40, 0), intensity=2)
    tilted = thing("Slope", lighting="baked", mesh={"subdivisions": 20}, scale=[14, 1, 14],
                   position=[offset, -0.5, offset], rotation=[0, 17, 3])
    pixels = studio.shoot([sun, tilted], ambient=AMBIENT,
                          lighting={"ambient_occlusion": True}).pixels
    assert (pixels == pixels[0, 0]).all() and pixels[0, 0, 0] > AMBIENT[0] + 40


def walls(thickness, size):
    """A closed room on the ground, of separate actors that only touch."""
    turns = ((0, 0, 0), (0, 90, 0), (0, 180, 0), (0, 270, 0), (90, 0, 0))
    places = ((0, 1.5, -1), (-1, 1.5, 0), (0, 1.5, 1), (1, 1.5, 0), (0, 3, 0))
    reach = size / 2 + thickness / 2
    return [thing(f"Wall {i}", "builtin:cube" if thickness else "assets/sheet.glb", "baked",
                  position=[x * reach, y + (thickness / 2 if i == 4 else 0), z * reach],
                  rotation=turn, scale=[size, size if i == 4 else 3, thickness or 1])
            for i, (turn, (x, y, z)) in enumerate(zip(turns, places))]


@pytest.mark.parametrize("thickness, size, adaptive", [
    (0, 4, 0), (0.1, 3.3, 0), (0.1, 2.5, 0), (0.6, 2.5, 0), (0.1, 3.3, 1500)])
def test_no_light_leaks_into_a_closed_room(project, thickness, size, adaptive):
    """Its walls stand on the ground's vertices, or between them with sunlit ones just beyond."""
    project.write("assets/sheet.glb", Gltf().binary())
    lights = [light(f"{y}", rotation=(30, y, 0)) for y in (45, 135, 225, 315)]
    studio = Studio(project, (0, 1.8, 0.3), (35, 20, 0), fov=110)
    pixels = studio.shoot([*lights, ground(), *walls(thickness, size)], ambient=AMBIENT,
                          lighting={"adaptive_triangles": adaptive}).pixels
    assert (np.abs(pixels - AMBIENT).max(axis=2) <= 8).mean() > 0.997


def test_a_vertex_under_a_box_does_not_darken_the_sunny_side(project):
    studio = from_above(project, 5)
    studio.shoot([SUN, ground(), thing("Box", lighting="baked", position=[0.1, 0.1, 0],
                                       scale=[0.6, 0.2, 2.6])], ambient=AMBIENT)
    for z in (-0.5, 0, 0.5):
        studio.check((-0.35, 0, z), SUNLIT)


def test_occlusion_darkens_ambient_light_in_corners_and_nowhere_else(project):
    studio = from_above(project, 8)
    actors = [ground(subdivisions=1), thing("Wall", lighting="baked", position=[-0.25, 1, 0],
                                            scale=[0.5, 2, 10])]
    for occlusion, at_the_wall in ((False, 200), (True, 115)):
        studio.shoot(actors, ambient=(200,) * 3, lighting={"ambient_occlusion": occlusion})
        # Half of the sky is hidden there, less a little for distance.
        assert studio.at(0.04, 0, 0)[0] == pytest.approx(at_the_wall, abs=16)
        studio.check((2, 0, 0), (200,) * 3)


def test_a_soft_light_has_a_penumbra(project):
    studio, widths = from_above(project, 7), []
    for softness in (0, 1):
        sun = light(rotation=(45, 90, 0), intensity=0.9, softness=softness)
        studio.shoot([sun, ground(size=6, subdivisions=3), thing(
            "Roof", lighting="baked", position=[-4, 2, 0], scale=[4, 0.02, 8])], ambient=AMBIENT)
        row = np.array([studio.at(x, 0, 0)[0] for x in np.arange(-1.5, 1.5, 0.05)])
        widths.append(((row > AMBIENT[0] + 16) & (row < SUNLIT[0] - 16)).sum() * 0.05)
    assert widths[0] < 0.2 and 1 < widths[1] < 2.1


def test_subdivisions_are_cuts_each_way(project):
    studio = Studio(project)
    run = studio.shoot([thing("Cube", mesh={"subdivisions": 2}),
                        thing("Ball", "builtin:sphere", "baked", {"subdivisions": 1})])
    assert run.json["stats"]["mesh"]["triangles_in"] == 12 * 9 + 168 * 4


def test_adaptive_faces_follow_the_shadow_within_the_budget_and_without_cracks(project):
    """A post's thin shadow passes between the ground's own vertices."""
    studio, errors = from_above(project, 8), {}
    post = thing("Post", lighting="baked", position=[-3, 1.5, 0.5], scale=[0.4, 3, 0.4])
    points = [(x, 0, z) for x in np.arange(-2, 4, 0.2) for z in np.arange(-2.02, 3, 0.08)]
    exact = [AMBIENT[0] if x < 0.2 and abs(z - 0.5) < 0.2 else SUNLIT[0] for x, _, z in points]
    for name, budget, cuts in (("plain", 0, 0), ("even", 0, 1), ("adaptive", 500, 0)):
        run = studio.shoot([SUN, ground(size=14, subdivisions=cuts), post], ambient=AMBIENT,
                           background=(255, 0, 0), lighting={"adaptive_triangles": budget})
        errors[name] = np.abs([studio.at(*at)[0] for at in points] - np.array(exact)).mean()
        assert not (run.pixels == (248, 0, 0)).all(axis=2).any()
    assert 212 + 400 < run.json["stats"]["mesh"]["triangles_in"] <= 212 + 500
    assert errors["adaptive"] < 0.75 * min(errors["even"], errors["plain"])
    studio.write([SUN, ground()], lighting={"adaptive_triangles": 500})
    baked = json.loads(greybox("bake", project.folder, "--json").stdout)["scenes"][0]
    assert baked["triangles_added"] == 0


def test_a_baked_mesh_under_a_moving_parent_is_an_error(project):
    project.script("lift", "#include <greybox/greybox.h>\n#define Lift_FIELDS(PROP, STATE)\n"
                           "GBX_COMPONENT(Lift);\nGBX_DEFINE(Lift);\n")
    box = thing("Box", lighting="baked")
    fine = [actor("Group", children=[box]),
            actor("Still", {"Lift": {}}, static=True, children=[box])]
    Studio(project).write([*fine,
                           actor("Lift", {"Lift": {}}, children=[actor("Arm", children=[box])]),
                           actor("Loose", static=False, children=[box])])
    errors = project.build(status=1).stderr.splitlines()
    assert len(errors) == 2
    assert '"Lift/Arm/Box": its Mesh is baked' in errors[0] and '"Lift" has a Lift' in errors[0]
    assert 'its parent "Loose" is not static' in errors[1]
