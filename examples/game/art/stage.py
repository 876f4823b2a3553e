"""Puts shapes, lights and markers into Blender's scene, and exports it."""
from collections.abc import Mapping
from typing import Any

import bpy

from palette import ASSETS, TEXTURES, Color, rgb
from shapes import PLAIN, Point, Shape

Properties = Mapping[str, object]
CUT_OUT = {"frond", "tuft", "banner"}


def in_blender(point: Point) -> tuple[float, float, float]:
    return point[0], -point[2], point[1]


def clear() -> None:
    bpy.ops.wm.read_factory_settings(use_empty=True)
    bpy.context.scene.render.fps = 30


def material_named(name: str) -> Any:
    if name in bpy.data.materials:
        return bpy.data.materials[name]
    material = bpy.data.materials.new(name)
    material.use_nodes = True
    material.use_backface_culling = name not in CUT_OUT
    nodes, links = material.node_tree.nodes, material.node_tree.links
    inputs = nodes["Principled BSDF"].inputs
    inputs["Base Color"].default_value = (1, 1, 1, 1)
    if name != PLAIN:
        texture = nodes.new("ShaderNodeTexImage")
        texture.image = bpy.data.images.load(str(TEXTURES / f"{name}.png"))
        links.new(texture.outputs["Color"], inputs["Base Color"])
        if name in CUT_OUT:
            material.blend_method = "CLIP"
            links.new(texture.outputs["Alpha"], inputs["Alpha"])
    return material


def add(name: str, data: Any = None, position: Point = (0, 0, 0),
        properties: Properties | None = None) -> Any:
    """An object with custom properties; with no data, an empty that marks a place."""
    made = bpy.data.objects.new(name, data)
    made.location = in_blender(position)
    for key, value in (properties or {}).items():
        made[key] = value
    bpy.context.scene.collection.objects.link(made)
    return made


def add_shape(name: str, shape: Shape, position: Point = (0, 0, 0),
              properties: Properties | None = None) -> Any:
    # Colours go on vertices, as Blender 3.4 exports those of corners in the wrong order.
    welded: dict[tuple[str, Point, Color], int] = {}
    corners = [[welded.setdefault((face.bone, point.to_tuple(3), color), len(welded))
                for point, color in zip(face.points, face.colors)] for face in shape.faces]
    mesh = bpy.data.meshes.new(name)
    mesh.from_pydata([in_blender(point) for _, point, _ in welded], [], corners)
    materials = sorted({face.material for face in shape.faces})
    for material in materials:
        mesh.materials.append(material_named(material))
    for polygon, face in zip(mesh.polygons, shape.faces):
        polygon.material_index, polygon.use_smooth = materials.index(face.material), face.smooth
    mesh.uv_layers.new().data.foreach_set(
        "uv", [value for face in shape.faces for uv in face.uvs for value in uv])
    mesh.color_attributes.new("Color", "FLOAT_COLOR", "POINT").data.foreach_set(
        "color", [value ** 2.2 for _, _, color in welded for value in (*color, 1)])
    mesh.color_attributes.active_color_index = mesh.color_attributes.render_color_index = 0
    made = add(name, mesh, position, properties)
    for (bone, _, _), index in welded.items():
        if bone:
            group = made.vertex_groups.get(bone) or made.vertex_groups.new(name=bone)
            group.add([index], 1, "REPLACE")
    return made


def add_lamp(position: Point, color: str, metres: float, intensity: float = 2) -> None:
    lamp = bpy.data.lights.new("Lamp", "POINT")
    lamp.color, lamp.energy = [value ** 2.2 for value in rgb(color)], metres ** 2
    add("Lamp", lamp, position, {"Light.intensity": intensity})


def export(path: str) -> None:
    bpy.ops.export_scene.gltf(filepath=str(ASSETS / path), export_extras=True, export_lights=True)
