"""The renderer's optional parts are linked only when a scene or a script can need them."""
import pytest

from support.studio import Studio, lamp, light, thing

PARTS = ("lamps.c", "probes.c", "material_effects.c", "mesh_levels.c", "fog.c", "textures.c",
         "stretched_normals.c")
CHANGER = """#include <greybox/greybox.h>
#define Changer_FIELDS(PROP, STATE) STATE(bool unused)
GBX_COMPONENT(Changer);
static void begin(Changer *changer, gbx_actor self) { (void)changer; %s; }
GBX_DEFINE(Changer, .begin = begin);
"""


def shoot(project, actors):
    pixels = Studio(project).shoot(actors, background=(0, 0, 96)).pixels
    kept = project.output("map").read_text().partition("Linker script and memory map")[2]
    return tuple(pixels[120, 160]), {part for part in PARTS if f"-{part}.o" in kept}


def test_one_sun_and_solid_meshes_need_none(project):
    assert shoot(project, [light(), thing("Cube")]) == ((248, 248, 248), set())


@pytest.mark.parametrize("second", [lamp("Lamp", (0, 0, -2), range=50, intensity=2),
                                    light("Rival", priority=1)])
def test_a_second_light_brings_lamps(project, second):
    color, parts = shoot(project, [light(color=(255, 0, 0)), second, thing("Cube")])
    assert color == (248, 248, 248) and parts == {"lamps.c", "probes.c"}


def test_a_script_can_make_a_mesh_blend(project):
    project.script("changer", CHANGER % "gbx_get(self, gbx_mesh)->blend = GBX_BLEND_ADD")
    cube = thing("Cube", lighting="unlit", mesh={"color": (64, 0, 0)}, more={"Changer": {}})
    assert shoot(project, [cube]) == ((64, 0, 96), {"material_effects.c"})


def test_a_script_can_make_the_sun_a_point_light(project):
    project.script("changer", CHANGER % "gbx_get(self, gbx_light)->type = GBX_LIGHT_POINT")
    sun = light(rotation=(0, 180, 0), position=(0, 0, -2), range=50, intensity=2)
    sun["components"]["Changer"] = {}
    assert shoot(project, [sun, thing("Cube")]) == ((248, 248, 248), {"lamps.c", "probes.c"})


def test_a_script_can_stretch_a_lit_mesh(project):
    project.script("changer", CHANGER % "gbx_set_scale(self, GBX_VEC3(4, 4, 1))")
    cube = thing("Cube", more={"Changer": {}})
    color, parts = shoot(project, [light(intensity=1.1), cube])
    assert (color, parts) == ((248, 248, 248), {"stretched_normals.c"})
