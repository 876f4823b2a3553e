"""What model formats and their libraries get wrong, checked in the console's picture."""
import numpy as np
import pytest

from support.harness import Project
from support.model_files import (QUARTERS, SQUARE, SQUARE_UVS, WHITE, Gltf, data_uri, enlarged,
                                 fbx_quad, image_file, obj_square, textured_square)
from support.wall import BACKGROUND, Wall

PIXELS = enlarged(QUARTERS, 16)
PNG = image_file(PIXELS)
GREY = (128, 128, 128)
AWAY = {"rotation": [0, 1, 0, 0]}
TOP_RIGHT = (SQUARE + [0.5, 0.5, 0]) / 2
ONLY_TOP_RIGHT = [[BACKGROUND, WHITE], [BACKGROUND, BACKGROUND]]
QUARTER_TURN = {"extensions": {"KHR_texture_transform": {"rotation": np.pi / 2, "offset": [0, 1]}}}
ONE_QUARTER = {"extensions": {"KHR_texture_transform": {"scale": [0.5, 0.5], "offset": [0.5, 0]}}}

# File name: its contents, and what it looks like.
CASES = {
    "centimetres.fbx": (fbx_quad(TOP_RIGHT * 100, 1), ONLY_TOP_RIGHT),
    "inches.fbx": (fbx_quad(TOP_RIGHT / 0.0254, 2.54), ONLY_TOP_RIGHT),
    "z-up.fbx": (fbx_quad(TOP_RIGHT[:, [0, 2, 1]], z_up=True), ONLY_TOP_RIGHT),
    "mirrored.glb": (textured_square(PIXELS, node={"scale": [-1, 1, 1]}), QUARTERS[:, ::-1]),
    "twice-mirrored.glb": (textured_square(PIXELS, node={"scale": [-1, -1, 1]}),
                           QUARTERS[::-1, ::-1]),
    "linear-vertices.glb": (Gltf(colors=[[0.216] * 3] * 4).binary(), GREY),
    "16-bit-vertices.glb": (Gltf(colors=np.uint16([[14156] * 3 + [65535]] * 4)).binary(), GREY),
    "linear-material.glb": (Gltf(color=[0.216] * 3).binary(), GREY),
    "srgb-vertices.fbx": (fbx_quad(SQUARE, vertex_color=[0.502] * 3), GREY),
    "srgb-vertices.obj": (obj_square(vertex_color="0.502 0.502 0.502"), GREY),
    "tinted.glb": (textured_square(PIXELS, color=[0.216] * 3), QUARTERS // 2),
    "one-sided.glb": (Gltf(node=AWAY).binary(), BACKGROUND),
    "double-sided.glb": (textured_square(PIXELS, node=AWAY, material={"doubleSided": True}),
                         QUARTERS[:, ::-1]),
    "no-material.gltf": (Gltf().text(), WHITE),
    "no-material.obj": (obj_square(), WHITE),
    "no-uvs.glb": (Gltf(image=PNG, color=[0.216] * 3).binary(), GREY),
    "no-uvs.obj": (obj_square("windows.mtl", uvs=False), WHITE),
    "embedded.glb": (textured_square(PIXELS), QUARTERS),
    "embedded.gltf": (Gltf(uvs=SQUARE_UVS, image=data_uri(PNG)).text(), QUARTERS),
    "embedded.fbx": (fbx_quad(SQUARE, texture="gone\\inside.png", embedded=PNG), QUARTERS),
    "jpeg.glb": (Gltf(uvs=SQUARE_UVS, image=image_file(PIXELS, "JPEG", quality=95)).binary(),
                 QUARTERS),
    "escaped.gltf": (Gltf(uvs=SQUARE_UVS, image="maps/Four%20Colours.png").text("a%20b.bin"),
                     QUARTERS),
    "wrong-case.gltf": (Gltf(uvs=SQUARE_UVS, image="MAPS/four colours.PNG").text(), QUARTERS),
    "backslashes.obj": (obj_square("windows.mtl"), QUARTERS),
    "library-name.obj": (obj_square("my PAINTS.mtl"), GREY),
    "other-computer.fbx": (fbx_quad(SQUARE, texture="C:\\Users\\kim\\art\\Beside.png"), QUARTERS),
    "other-computer.obj": (obj_square("elsewhere.mtl"), QUARTERS),
    "missing-texture.gltf": (Gltf(uvs=SQUARE_UVS, image="lost.png").text(), WHITE),
    "missing-library.obj": (obj_square("lost.mtl"), (153, 153, 153)),
    "turned-uvs.glb": (textured_square(PIXELS, texture_info=QUARTER_TURN), np.rot90(QUARTERS, -1)),
    "moved-uvs.glb": (textured_square(PIXELS, texture_info=ONE_QUARTER), QUARTERS[0, 1]),
    "shifted-map.obj": (obj_square("shifted.mtl"), QUARTERS[0, 1]),
}
BESIDE = {
    "maps/Four Colours.png": PNG,
    "beside.png": PNG,
    "a b.bin": Gltf(uvs=SQUARE_UVS).buffer,
    "windows.mtl": "newmtl paint\r\nKd 1 1 1\r\nmap_Kd maps\\Four Colours.png",
    "My Paints.mtl": "newmtl paint\nKd 0.502 0.502 0.502\n",
    "elsewhere.mtl": "newmtl paint\nKd 0.8 0.8 0.8\nmap_Kd /home/kim/art/beside.png\n",
    "shifted.mtl": "newmtl paint\nmap_Kd -s 0.5 0.5 1 -o 0.5 0.5 0 beside.png\n",
}


@pytest.fixture(scope="module")
def wall(tmp_path_factory):
    wall = Wall(Project(tmp_path_factory.mktemp("traps")))
    for name, contents in BESIDE.items():
        wall.project.write(f"assets/{name}", contents)
    for name, (contents, _) in CASES.items():
        wall.add(name, contents)
    return wall.show()


@pytest.mark.parametrize("name", CASES)
def test_a_model_looks_as_its_author_saw_it(wall, name):
    wall.check(name, CASES[name][1])


def test_only_what_was_lost_is_warned_of(wall):
    warned = {name for name in CASES if f"assets/{name}:" in wall.run.stderr}
    assert warned == {"no-uvs.glb", "no-uvs.obj", "missing-texture.gltf", "missing-library.obj"}
    for cause in ('"lost.png" is missing', '"lost.mtl" is missing', "no UVs"):
        assert cause in wall.run.stderr
