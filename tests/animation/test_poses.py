"""Vertices as the console poses them, against a floating-point evaluation of the file."""
import json
import math
import re
import struct
from pathlib import Path

import numpy as np
import pytest

from support.animated_files import open_animated, turn_about
from support.harness import ROOT, actor, camera, shared
from support.model_files import QUARTERS, SQUARE, SQUARE_UVS, Gltf, enlarged, image_file
from support.rigs import animate, snake

SCRIPTS = Path(__file__).parent / "scripts"
STILL = (0, 0, 0, 1)


def animated(model, name="Model", mesh=None, **animator):
    return actor(name, {"Mesh": {"model": str(model), **(mesh or {})}, "Animator": animator})


def capture(project, path, poses, size):
    """Returns the vertices at rest and in each pose, and the error that the cooker reported."""
    project.settings(triangle_budget=16, packet_cache_kib=0,
                     assets={"*": {"max_edge": 1000, "max_size": 8}})
    project.use_script(SCRIPTS / "capture.c")
    rows = ", ".join(f"{{{json.dumps(clip)}, {round(time * 4096)}}}" for clip, time in poses)
    project.script("poses", f"const struct {{ const char *clip; int time; }} poses[] = {{{rows}}};"
                            f"const unsigned pose_count = {len(poses)};")
    model = {**animated(path), "script": "Capture", "scale": [1 / size] * 3}
    project.scene([camera(position=(0, 0, -20)), model])
    run = project.run("--dump", project.folder / "dump", frames=6 * len(poses) + 10)
    ram = (project.folder / "dump/ram.bin").read_bytes()
    at = ram.rindex(struct.pack("<I", 0x50534F50 + len(poses)))
    *center, bits, count = struct.unpack_from("<4iI", ram, at + 4)
    steps = np.frombuffer(ram, "<i2", count, at + 24).reshape(len(poses) + 1, -1, 3)
    reported = re.search(r"up to (\S+) m", run.stderr)
    return np.divide(center, 4096) + steps / 2.0**bits, float(reported[1]) if reported else 0


def check_poses(project, path, clips=None, fractions=(0.2, 0.55, 1), between=False, rounding=0.002):
    """At samples of each clip, or halfway between two."""
    file = open_animated(path)
    poses = []
    for clip in clips or file.clips:
        intervals = max(1, math.ceil(file.clips[clip] * 30 - 0.05))
        poses += [(clip, (max(1,
                              round(part * intervals)) - between / 2) / intervals * file.clips[clip]
                   + 0.0002) for part in fractions]
    wanted = np.array([file.vertices(None, 0), *(file.vertices(*pose) for pose in poses)])
    size = np.ptp(wanted.reshape(-1, 3), axis=0).max()
    got, reported = capture(project, path, poses, size)

    # What only fills a trio is never posed, and repeats its chunk's first vertex.
    first = np.unique(got[0], axis=0, return_index=True)[1]
    moved = np.flatnonzero((got != got[0]).any(axis=(0, 2)))
    errors = []
    for vertex in np.union1d(first, moved):
        twins = np.abs(wanted[0] - got[0, vertex]).max(axis=1) < size / 3000
        if twins.any():
            misses = np.linalg.norm(wanted[:, twins] - got[:, vertex, None], axis=2)
            errors.append(misses.max(axis=0).min())
    assert len(errors) > 0.9 * len(first)
    assert np.linalg.norm(wanted - wanted[0], axis=2).max() > 2 * (reported + rounding * size)
    assert max(errors) <= reported + rounding * size
    return max(errors), reported


@pytest.mark.parametrize("name, clips", [
    ("khronos/BoxAnimated.glb", None), ("khronos/Fox.glb", None), ("khronos/CesiumMan.glb", None),
    ("khronos/RiggedFigure.glb", None), ("khronos/InterpolationTest.glb", None),
    ("kenney-platformer/character.glb", None),
    ("kaykit/Knight.glb", ["1H_Melee_Attack_Slice_Horizontal", "Death_A"]),
    ("fbx/blender_279_sausage_7400_binary.fbx", None),
    ("fbx/maya_game_sausage_7500_binary_combined.fbx", None)])
def test_real_models_are_within_the_reported_error(project, name, clips):
    check_poses(project, shared(f"corpus/models/{name}"), clips)


def test_the_reported_error_is_reached(project):
    worst, reported = check_poses(project, ROOT / "examples/characters/assets/ranger.glb", ["Run"],
                                  np.arange(1, 21) / 20)
    assert 0.01 < 0.9 * reported < worst


def test_a_chain_of_80_bones_is_interpolated_between_samples(project):
    sway = [(bone, "rotation", [0, 0.2], [STILL, turn_about((bone % 3, 1, 1), 12)])
            for bone in range(1, 81)]
    path = project.write("assets/snake.glb", animate(snake(80), "Sway", *sway).binary())
    check_poses(project, path, between=True, rounding=0.007)


def test_fast_turns_scales_mirrors_steps_and_splines(project):
    gltf = snake(5)
    gltf.json["nodes"][2]["scale"] = [1, 0.5, 2]
    gltf.json["nodes"][4]["scale"] = [-1, 1, 1]
    animate(gltf, "Whirl", (3, "rotation", np.arange(7) / 30,
                            [turn_about((1, 0, 0), 100 * i) for i in range(7)]))
    animate(gltf, "Swell", (1, "scale", [0, 1], [(0, 0, 0), (3, 2, 1)]),
            (5, "rotation", [0.5, 1], [STILL, turn_about((0, 0, 1), 80)]))
    animate(gltf, "Jump", (1, "translation", [0, 0.2, 1], [(0, 0, 0), (2, 0, 0), (0, 0, 2)],
                           "STEP"))
    animate(gltf, "Glide", (1, "translation", [0, 1], [(0, 0, 0), (0, 0, 0), (6, 0, 0), (0, 0, 5),
                                                       (1, 1, 0), (0, 0, 0)], "CUBICSPLINE"))
    check_poses(project, project.write("assets/snake.glb", gltf.binary()), between=True,
                rounding=0.005)


def test_sparse_accessors_pose_like_full_ones(project):
    def make_sparse(index, rows, keeps_base):
        values = open_animated(full).read(index)
        accessor, base = gltf.json["accessors"][index], values.copy()
        base[rows] = 9
        accessor["bufferView"] = gltf.view(base.astype("<f4").tobytes())
        if not keeps_base:
            del accessor["bufferView"]
        accessor["sparse"] = {
            "count": len(rows),
            "indices": {"bufferView": gltf.view(bytes(rows)), "componentType": 5121},
            "values": {"bufferView": gltf.view(values[rows].astype("<f4").tobytes())}}

    gltf = animate(snake(3), "Hop",
                   (1, "translation", [0, 0.5, 1], [(0, 0, 0), (2, 1, 0), (0, 0, 0)]),
                   (2, "rotation", [0, 0.5, 1], [STILL, turn_about((0, 0, 1), 70), STILL]))
    full = project.write("assets/snake.glb", gltf.binary())
    moves, turns = (sampler["output"] for sampler in gltf.json["animations"][0]["samplers"])
    make_sparse(moves, [1], keeps_base=False)
    make_sparse(turns, [1, 2], keeps_base=True)
    make_sparse(gltf.json["meshes"][0]["primitives"][0]["attributes"]["POSITION"], [2, 7], True)
    poses = [("Hop", 0.25), ("Hop", 0.5), ("Hop", 1)]
    wanted, _ = capture(project, full, poses, 4)
    got, _ = capture(project, project.write("assets/snake.glb", gltf.binary()), poses, 4)
    assert np.ptp(wanted, axis=0).max() > 2
    assert np.array_equal(got, wanted)


@pytest.mark.parametrize("scale", [1, 0.3])
def test_a_posed_mesh_is_textured_lit_fogged_and_clipped_like_one_placed_there(project, scale):
    def picture(model):
        project.scene([camera(position=(0.1, 0.1, 0.5), rotation=(0, 180, 0), near=0.3), model,
                       actor("Sun", {"Light": {}}, rotation=(20, 215, 0)),
                       actor("Fog", {"Fog": {"start": 0.2, "end": 3, "color": [90, 90, 200]}})])
        return project.run()

    gltf = Gltf(np.multiply(SQUARE, 1 / scale), uvs=SQUARE_UVS,
                image=image_file(enlarged(QUARTERS, 8)))
    animate(gltf, "Turned", (0, "rotation", [0], [turn_about((0, 1, 0), 50)]),
            (0, "scale", [0], [[scale] * 3]))
    path = project.write("assets/square.glb", gltf.binary())
    posed = picture(animated(path))
    placed = picture(actor("Model", {"Mesh": {"model": str(path)}}, rotation=(0, 50, 0),
                           scale=[scale] * 3))
    assert posed.json["stats"]["mesh"]["triangles_clipped"] > 0
    assert (placed.pixels.max(axis=2) > 150).mean() > 0.2
    assert (np.abs(posed.pixels - placed.pixels).max(axis=2) > 16).mean() < 0.02


@pytest.mark.parametrize("mirror", [1, -1])
def test_every_normal_turns_with_its_bone(project, mirror):
    gltf = snake(6, sides=20)
    gltf.json["nodes"][1]["scale"] = [mirror, 1, 1]
    animate(gltf, "Tilt", (1, "rotation", [0], [turn_about((0, 0, 1), 70)]))
    path = project.write("assets/snake.glb", gltf.binary())
    pictures = []
    for model in animated(path), actor("Model", {"Mesh": {"model": str(path)}},
                                       rotation=(0, 0, 70)):
        project.scene([camera(position=(-2.8, 1, -5)), model,
                       actor("Sun", {"Light": {}}, rotation=(60, 30, 0))], background=[0, 0, 0])
        pictures.append(project.run().pixels[..., 0])
    shown = pictures[1] > 0
    assert shown.sum() > 5000 and np.ptp(pictures[1][shown]) > 120
    assert (np.abs(pictures[0] - pictures[1])[shown] > 16).mean() < 0.04


def test_no_crack_opens_at_joints_or_between_chunks(project):
    """From inside a bending tube, the background must never show."""
    bend = [(bone, "rotation", [0, 1], [turn_about((1, 0, 1), -9), turn_about((1, 2, 0), 14)])
            for bone in range(2, 13)]
    project.write("assets/tube.glb", animate(snake(12, True, 24), "Bend", *bend).binary())
    project.scene([camera(position=(0.1, 0.3, 0), rotation=(-80, 0, 0), near=0.05, far=20),
                   animated("assets/tube.glb")], background=[255, 0, 255])
    for frames in (3, 17, 31, 46):
        run = project.run(frames=frames)
        assert run.json["stats"]["mesh"]["chunks_visible"] > 2
        assert not (run.pixels[..., 0] > run.pixels[..., 1] + 100).any()


def test_instances_share_one_mesh_and_keep_their_own_poses(project):
    slide = (0, "translation", [0, 1], [(0, 0, 0), (1, 0, 0)])
    project.write("assets/square.glb", animate(Gltf(), "Slide", slide).binary())
    unlit = {"lighting": "unlit"}
    actors = [animated("assets/square.glb", "Ahead", unlit, loop=False, speed=64),
              animated("assets/square.glb", "Stopped", unlit, autoplay=False),
              animated("assets/square.glb", "Back", unlit, loop=False, speed=64),
              actor("Plain", {"Mesh": {"model": "assets/square.glb", **unlit}})]
    project.scene([camera(position=(0, 0, 8), rotation=(0, 180, 0)),
                   *({**each, "position": [0, 3 - 2 * i, 0]} for i, each in enumerate(actors))])
    run = project.run()
    centres = [np.flatnonzero(run.pixels[row, :, 0] > 200).mean() for row in (42, 94, 146, 198)]
    assert centres == pytest.approx([185.5, 159.5, 185.5, 159.5], abs=1.5)
    assert project.output("exe").read_bytes().count(b"Slide\0") == 1
