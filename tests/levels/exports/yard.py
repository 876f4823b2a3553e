"""Writes yard.glb and yard.fbx in the current folder: blender --background --python yard.py"""
import bpy


def named(name):
    bpy.context.object.name = name
    return bpy.context.object


bpy.ops.wm.read_factory_settings(use_empty=True)
paint = bpy.data.materials.new("Paint")
paint.use_nodes = True
paint.node_tree.nodes["Principled BSDF"].inputs["Base Color"].default_value = (0.8, 0, 0, 1)

bpy.ops.mesh.primitive_cube_add(size=1, location=(1, 2, 0.5), rotation=(0, 0, 0.5))
door = named("Gate")
door.scale = (1, 0.2, 2)
door.data.materials.append(paint)
lift = door.copy()
lift.name = "Lift"
bpy.context.collection.objects.link(lift)
for frame, height in ((1, 0.5), (20, 2)):
    lift.location = (-1, 2, height)
    lift.keyframe_insert("location", frame=frame)
post = door.copy()
post.name, post.location = "Post", (0, 3, 0.5)
bpy.context.collection.objects.link(post)
door["Door.speed"], door["Door.lamp"], door["Door.tint"] = 2, "Lamp", [1.0, 0.216, 0.0, 1.0]

bpy.ops.object.empty_add(location=(0, 0, 1))
named("Knob").parent = door
bpy.ops.object.light_add(type="SUN", rotation=(0.7, 0, 0.5))
named("Sun").data.color = (1, 1, 0.216)
bpy.ops.object.light_add(type="POINT", location=(2, 0, 2))
lamp = named("Lamp").data
lamp.energy, lamp.color = 100, (1, 0.216, 0)
bpy.ops.object.camera_add(location=(0, -8, 3), rotation=(1.3, 0, 0))
named("Eye")

bpy.ops.export_scene.gltf(filepath="yard.glb", export_extras=True, export_lights=True,
                          export_cameras=True)
bpy.ops.export_scene.fbx(filepath="yard.fbx", use_custom_props=True)
