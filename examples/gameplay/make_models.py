"""Makes this sample's level and models: blender --background --python make_models.py"""
import math
from pathlib import Path
from typing import Any

import bpy

ASSETS = Path(__file__).resolve().parent / "assets"
add = bpy.ops.mesh

Triple = tuple[float, float, float]


def paint(name: str, color: Triple) -> Any:
    material = bpy.data.materials.get(name) or bpy.data.materials.new(name)
    material.diffuse_color = (*color, 1)
    material.use_backface_culling = True
    return material


def finish(name: str, material: Any = None) -> Any:
    """Names and paints the object that was added last."""
    made = bpy.context.object
    made.name = name
    if material:
        made.data.materials.append(material)
    return made


def block(name: str, material: Any, location: Triple, size: Triple) -> Any:
    add.primitive_cube_add(size=1, location=location, scale=size)
    return finish(name, material)


def lawn() -> None:
    add.primitive_grid_add(x_subdivisions=8, y_subdivisions=8, size=12)
    mesh = finish("Lawn", paint("Grass", (0.13, 0.42, 0.09))).data
    mesh.materials.append(paint("Mown grass", (0.2, 0.52, 0.12)))
    for face in mesh.polygons:
        face.material_index = (face.index + face.index // 8) % 2


def garden() -> None:
    lawn()
    stone, leaves = paint("Stone", (0.62, 0.55, 0.45)), paint("Leaves", (0.03, 0.22, 0.1))
    for side in (-1, 1):
        block("Side wall", stone, (side * 6.25, 0.25, 0.4), (0.5, 12.5, 0.8))
        block("Back wall", stone, (side * 3.75, 6.25, 0.4), (4.5, 0.5, 0.8))
        block("Post", stone, (side * 1.25, 6.25, 1.1), (0.5, 0.5, 2.2))
        for across in (2.6, 4.2, 5.8):
            add.primitive_cone_add(vertices=7, radius1=0.8, depth=3,
                                   location=(side * across, 7.4, 1.5))
            finish("Tree", leaves)
    gate = block("Gate", paint("Wood", (0.45, 0.1, 0.04)), (0, 6.25, 0.9), (2, 0.2, 1.8))
    gate["Gate.lift"], gate["Gate.easing"] = 1.6, "out_bounce"
    bpy.ops.object.light_add(type="SUN", rotation=(0.8, 0, 0.6))
    finish("Sun").data.energy = 0.8
    bpy.ops.object.camera_add(location=(0, -13, 10), rotation=(0.92, 0, 0))
    finish("Camera").data.lens = 27


def runner() -> None:
    add.primitive_uv_sphere_add(segments=8, ring_count=6, radius=0.45, location=(0, 0, 0.45))
    finish("Body", paint("Coat", (0.9, 0.9, 0.9)))
    bpy.ops.object.shade_smooth()
    add.primitive_cone_add(vertices=6, radius1=0.18, depth=0.4, location=(0, -0.6, 0.5),
                           rotation=(math.pi / 2, 0, 0))
    finish("Beak", paint("Beak", (1, 0.45, 0.05)))


def coin() -> None:
    add.primitive_cylinder_add(vertices=8, radius=0.35, depth=0.12, rotation=(math.pi / 2, 0, 0))
    finish("Coin", paint("Gold", (1, 0.7, 0.05)))


for make in (garden, runner, coin):
    bpy.ops.wm.read_factory_settings(use_empty=True)
    make()
    bpy.ops.export_scene.gltf(filepath=str(ASSETS / f"{make.__name__}.glb"), export_extras=True,
                              export_lights=True, export_cameras=True, export_texcoords=False)
