"""Models, rigs and animates the fox and his foes, and the things that move."""
import math
from collections.abc import Callable

import bpy
from mathutils import Euler

import palette as p
import stage
from shapes import PLAIN, Point, Shape

# Degrees about x, y and z for each bone; under "lift", how far the first bone moves.
Pose = dict[str, Point]
Clip = tuple[int, Callable[[float], Pose]]
Bones = dict[str, tuple[str, Point]]
SIDES = (("L", 1), ("R", -1))
SOCK = p.WOOD[0]

FOX_BONES: Bones = {
    "hips": ("", (0, 0.45, 0)), "head": ("hips", (0, 0.85, 0)),
    "tail": ("hips", (0, 0.48, -0.14)), "tip": ("tail", (0, 0.62, -0.5)),
    "scarf": ("hips", (0.08, 0.84, -0.14)),
    **{f"arm.{name}": ("hips", (0.2 * side, 0.76, 0)) for name, side in SIDES},
    **{f"leg.{name}": ("hips", (0.11 * side, 0.42, 0)) for name, side in SIDES},
}


def fox_head(fox: Shape) -> None:
    fox.bone = "head"
    with fox.at((0, 1.09, 0.02), scale=(1.15, 0.95, 1)):
        fox.ball(0.28, 10, 5, "fox")
    with fox.at((0, 1.01, 0.24), tilt=92, scale=(1.15, 1, 0.8)):
        fox.lathe([(0.12, 0), (0.05, 0.17)], 5, paint=p.CREAM)
        fox.lathe([(0.05, 0.17), (0.055, 0.2), (0, 0.25)], 5, paint=p.INK)
    for _, side in SIDES:
        with fox.at((0.17 * side, 1.26, 0), roll=-20 * side, scale=(1, 1, 0.55)):
            fox.lathe([(0.12, 0), (0.11, 0.16), (0, 0.38)], 4, paint=[p.FUR, p.FUR, SOCK])
        with fox.at((0.27 * side, 1.02, 0.04), roll=-105 * side):
            fox.lathe([(0.1, 0), (0, 0.17)], 4, paint=p.CREAM)


def fox_shape() -> Shape:
    fox = Shape()
    fox_head(fox)
    fox.bone = "hips"
    fox.lathe([(0, 0.36), (0.23, 0.38), (0.19, 0.52)], 7, paint="#187888")
    fox.lathe([(0.19, 0.52), (0.19, 0.57)], 7, paint=p.GOLD)
    fox.lathe([(0.19, 0.57), (0.16, 0.78)], 7, paint=p.TEAL)
    fox.lathe([(0.16, 0.78), (0.22, 0.82), (0.13, 0.9)], 7, paint=p.RED)
    fox.bone = "scarf"
    with fox.at((0.08, 0.84, -0.16), turn=-25, tilt=-110, scale=(1, 1, 0.3)):
        fox.lathe([(0.04, 0), (0.1, 0.3), (0, 0.4)], 4, paint=p.RED)
    fox.bone = "tail"
    with fox.at((0, 0.48, -0.14), tilt=-70):
        fox.lathe([(0.05, 0), (0.15, 0.2), (0.19, 0.42)], 6, paint=["#d85c18", p.FUR, p.FUR])
    fox.bone = "tip"
    with fox.at((0, 0.61, -0.48), tilt=-48):
        fox.lathe([(0.15, -0.04), (0.19, 0.07), (0.14, 0.22), (0, 0.44)], 6,
                  paint=[p.FUR, p.GOLD, p.CREAM, p.WHITE])
    for name, side in SIDES:
        fox.bone = f"arm.{name}"
        with fox.at((0.19 * side, 0.77, 0), roll=195 * side):
            fox.lathe([(0.055, 0), (0.05, 0.19), (0.085, 0.27), (0, 0.36)], 4,
                      paint=[p.FUR, p.FUR, p.CREAM, p.CREAM])
        fox.bone = f"leg.{name}"
        with fox.at((0.11 * side, 0, 0)):
            fox.lathe([(0.055, 0.1), (0.09, 0.4)], 5, paint=[SOCK, p.FUR])
            with fox.at((0, 0, 0.05), scale=(1, 1, 1.7)):
                fox.lathe([(0, 0), (0.095, 0.01), (0.07, 0.11), (0, 0.14)], 5, paint=p.WOOD[1])
    return fox


def wave(t: float, lag: float = 0) -> float:
    return math.sin(math.tau * (t - lag))


def arms(swing: float, spread: float) -> Pose:
    return {f"arm.{name}": (swing * side, 0, spread * side) for name, side in SIDES}


def legs(stride: float) -> Pose:
    return {f"leg.{name}": (-stride * side, 0, 0) for name, side in SIDES}


FOX_CLIPS: dict[str, Clip] = {
    "Idle": (48, lambda t: {
        "lift": (0, 0.012 * wave(2 * t), 0), "head": (-3, 14 * wave(t), 4 * wave(t, 0.2)),
        "tail": (5, 22 * wave(t), 0), "tip": (0, 25 * wave(t, 0.2), 0), "scarf": (-35, 0, 0),
        **arms(0, 8 + 4 * wave(2 * t))}),
    "Run": (14, lambda t: {
        "lift": (0, 0.09 * abs(wave(t)), 0), "hips": (14, 9 * wave(t), 0),
        "head": (-12, -7 * wave(t), 0), "tail": (-25 + 9 * wave(2 * t), 18 * wave(t, 0.1), 0),
        "tip": (-12, 22 * wave(t, 0.3), 0), "scarf": (15 + 18 * wave(2 * t), -15, 0),
        **arms(65 * wave(t), 20), **legs(58 * wave(t))}),
    "Jump": (10, lambda t: {
        "hips": (-6, 0, 0), "head": (-12, 0, 0), "tail": (-45, 0, 0), "tip": (-20, 0, 0),
        "scarf": (-30, 0, 0), **arms(0, 125 + 5 * wave(t)), **legs(42)}),
    "Fall": (10, lambda t: {
        "hips": (10, 0, 0), "head": (8, 0, 0), "tail": (20, 0, 0), "tip": (15, 9 * wave(t), 0),
        "scarf": (55, 0, 0), **arms(0, 85 + 22 * wave(t)), **legs(-20)}),
    "Spin": (12, lambda t: {
        "lift": (0, 0.16 * wave(t / 2), 0), "hips": (16, 720 * t, 0), "tail": (-36, 0, 0),
        "tip": (-25, 20, 0), **arms(0, 75), **legs(22)}),
    "Hurt": (10, lambda t: {
        "hips": (-28, 0, 0), "head": (-15, 20 * wave(t), 0), "tail": (30, 0, 0),
        **arms(30 * wave(t), 110), **legs(30 * wave(t))}),
    "Cheer": (20, lambda t: {
        "lift": (0, 0.34 * abs(wave(t / 2)), 0), "head": (-12, 0, 9 * wave(t)),
        "tail": (5, 35 * wave(t), 0), "tip": (0, 30 * wave(t, 0.2), 0),
        **arms(0, 115 + 25 * wave(t, 0.25)), **legs(22 * wave(t / 2))}),
}

BEETLE_BONES: Bones = {"body": ("", (0, 0.3, 0)), "even": ("body", (0, 0.2, 0)),
                       "odd": ("body", (0, 0.2, 0))}
BEETLE_CLIPS: dict[str, Clip] = {"Scuttle": (8, lambda t: {
    "body": (0, 0, 6 * wave(t)), "even": (0, 16 * wave(t), 0), "odd": (0, -16 * wave(t), 0)})}


def beetle_shape() -> Shape:
    beetle = Shape()
    beetle.bone = "body"
    with beetle.at((0, 0.16, -0.08), scale=(1, 1, 1.15)):
        beetle.lathe([(0.36, 0), (0.45, 0.16), (0.32, 0.43), (0, 0.55)], 6, "shell")
    with beetle.at((0, 0.32, 0.38), tilt=90):
        beetle.lathe([(0.24, 0), (0.2, 0.18), (0, 0.28)], 4, paint=p.GLOOM[1])
    with beetle.at((0, 0.48, 0.5), tilt=25):
        beetle.lathe([(0.08, 0), (0, 0.42)], 3, paint=p.CREAM)
    for _, side in SIDES:
        with beetle.at((0.13 * side, 0.4, 0.58), turn=30 * side, tilt=80):
            beetle.lathe([(0.1, 0), (0, 0.09)], 4, paint=[p.GOLD, p.RED])
        for leg in range(3):
            beetle.bone = "even" if (leg + (side > 0)) % 2 else "odd"
            with beetle.at((0.33 * side, 0.22, 0.26 - 0.3 * leg), roll=-122 * side):
                beetle.lathe([(0.07, 0), (0, 0.4)], 3, paint=p.INK)
    return beetle


BAT_BONES: Bones = {"body": ("", (0, 0, 0)), "wing.L": ("body", (0.1, 0, 0)),
                    "wing.R": ("body", (-0.1, 0, 0))}
BAT_CLIPS: dict[str, Clip] = {"Flap": (8, lambda t: {
    "lift": (0, -0.06 * wave(t), 0),
    **{f"wing.{name}": (0, 0, 50 * side * wave(t)) for name, side in SIDES}})}


def bat_shape() -> Shape:
    bat = Shape()
    for name, side in SIDES:
        bat.bone = f"wing.{name}"
        root, wrist = (0.1 * side, 0, 0), (0.36 * side, 0.16, 0.12)
        for tip in ((0.72 * side, -0.02, 0), (0.34 * side, -0.2, -0.2)):
            bat.face([root, wrist, tip], PLAIN, [p.GLOOM[1], p.GLOOM[3], p.GLOOM[2]])
            bat.face([tip, wrist, root], PLAIN, [p.GLOOM[2], p.GLOOM[3], p.GLOOM[1]])
        bat.bone = "body"
        bat.face([(0.07 * side + x, y, 0.18) for x, y in ((-0.05, 0.07), (0, -0.03), (0.05, 0.07))],
                 PLAIN, p.GOLD)
    bat.lathe([(0, -0.2), (0.18, 0.02), (0, 0.2)], 5, paint=[p.INK, p.GLOOM[1], p.GLOOM[2]])
    return bat


def export_rigged(name: str, shape: Shape, bones: Bones, clips: dict[str, Clip]) -> None:
    stage.clear()
    rig = stage.add("Rig", bpy.data.armatures.new("Rig"))
    bpy.context.view_layer.objects.active = rig
    bpy.ops.object.mode_set(mode="EDIT")
    for bone_name, (parent, (x, y, z)) in bones.items():
        bone = rig.data.edit_bones.new(bone_name)  # upright, so that its axes are the game's
        bone.head, bone.tail = stage.in_blender((x, y, z)), stage.in_blender((x, y + 0.1, z))
        bone.parent = rig.data.edit_bones.get(parent)
    bpy.ops.object.mode_set(mode="OBJECT")
    skin = stage.add_shape(name, shape)
    skin.parent = skin.modifiers.new("Rig", "ARMATURE").object = rig
    motion = rig.animation_data_create()
    for clip, (frames, pose_at) in clips.items():
        motion.action = bpy.data.actions.new(clip)
        for frame in range(frames + 1):
            pose = pose_at(frame / frames)
            for bone in rig.pose.bones:
                angles = [math.radians(degrees) for degrees in pose.get(bone.name, (0, 0, 0))]
                bone.rotation_quaternion = Euler(angles, "ZXY").to_quaternion()
                bone.location = (0, 0, 0) if bone.parent else pose.get("lift", (0, 0, 0))
                bone.keyframe_insert("rotation_quaternion", frame=frame)
                bone.keyframe_insert("location", frame=frame)
        track = motion.nla_tracks.new()
        track.name = clip
        track.strips.new(clip, 0, motion.action)
    motion.action = None
    stage.export(f"models/{name}.glb")


def crate_shape() -> Shape:
    crate = Shape()
    with crate.at((0, -0.45, 0)):
        crate.box((0.9, 0.9, 0.9), "crate", whole=True, bottom=True)
    return crate


def whirl_shape() -> Shape:
    """Two trails of fire round the spinning fox. They add, so black is clear."""
    whirl, heat = Shape(), ["#000000", "#802000", "#e06010", p.GOLD, p.CREAM]
    for turn in (0, 180):
        for step in range(4):
            ends = [math.radians(turn + 38 * (step + end)) for end in (0, 1)]
            inner = [(0.6 * math.sin(a), -0.12, 0.6 * math.cos(a)) for a in ends]
            outer = [(1.35 * math.sin(a), 0.12, 1.35 * math.cos(a)) for a in ends]
            whirl.face([inner[0], *outer, inner[1]], PLAIN,
                       [heat[0], heat[step], heat[step + 1], heat[0]])
    return whirl


def beam_shape() -> Shape:
    beam = Shape()
    for turn in (0, 180):
        with beam.at(turn=turn, tilt=90):
            beam.lathe([(0.5, 1), (1.2, 7), (2, 14)], 6, paint=["#d0a858", "#584420", "#000000"])
    return beam


def build() -> None:
    export_rigged("fox", fox_shape(), FOX_BONES, FOX_CLIPS)
    export_rigged("beetle", beetle_shape(), BEETLE_BONES, BEETLE_CLIPS)
    export_rigged("bat", bat_shape(), BAT_BONES, BAT_CLIPS)
    for name, shape in (("crate", crate_shape()), ("whirl", whirl_shape()), ("beam", beam_shape())):
        stage.clear()
        stage.add_shape(name, shape)
        stage.export(f"models/{name}.glb")
