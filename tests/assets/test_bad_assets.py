"""Damaged files give a diagnostic, and files that were merely saved another way are read."""
import json
import random
import subprocess

import numpy as np
import pytest

from support.harness import BUILD, greybox
from support.model_files import (QUARTERS, SQUARE, SQUARE_UVS, Gltf, enlarged, fbx_quad, image_file,
                                 obj_square, textured_square)

PIXELS = enlarged(QUARTERS, 16)
PNG, GLB, FBX = image_file(PIXELS), textured_square(PIXELS), fbx_quad(SQUARE)
JPEG = image_file(np.random.default_rng(0).integers(0, 255, (64, 64, 3)), "JPEG")
NOISE = random.Random(0).randbytes(600)
COMPRESSED = {**json.loads(Gltf().text()), "extensionsRequired": ["KHR_mesh_quantization"]}

# File name: its contents, and what the diagnostic says.
DAMAGED = {
    **{f"empty.{kind}": (b"", "is empty") for kind in ("glb", "gltf", "obj", "fbx", "png")},
    **{f"noise.{kind}": (NOISE, "cannot be read as a model") for kind in ("glb", "gltf", "fbx")},
    "noise.obj": (NOISE, "not a text file"),
    "noise.png": (NOISE, "cannot be decoded"),
    "cut.glb": (GLB[:-60], "export it again"),
    "cut.gltf": (Gltf().text()[:200], "its JSON is damaged"),
    "cut.fbx": (FBX[:FBX.index("PolygonVertexIndex")], "export it again"),
    "cut.obj": ("v 0 0 0\nv 1 0 0\nv 1 1", "line 3"),
    "cut.png": (PNG[:-30], "cannot be decoded"),
    "cut.jpg": (JPEG[:len(JPEG) // 2], "cannot be decoded"),
    "letters.obj": (obj_square().replace("v 0.5 0.5", "v 0.5 O.5"), "line 3"),
    "no-faces.obj": ("v 0 0 0\nv 1 0 0\nv 1 1 0\nl 1 2 3\n", "no triangles"),
    "wild-index.obj": (obj_square(uvs=False).replace("3 4", "3 99"), "export it again"),
    "no-buffer.gltf": (Gltf().text("lost.bin"), "lost.bin"),
    "bad-texture.glb": (Gltf(uvs=SQUARE_UVS, image=PNG[:-30]).binary(), "cannot be decoded"),
    "not-a-number.glb": (Gltf(SQUARE * [1, np.nan, 1]).binary(), "not a number"),
    "vast.glb": (Gltf(SQUARE * 1e6).binary(), "scale it down"),
    "endless-tiles.glb": (textured_square(PIXELS, SQUARE_UVS * 1e9), "tile its textures less"),
    "a-point.glb": (Gltf(SQUARE * 0).binary(), "no triangles"),
    "pointer.glb": ("version https://git-lfs.github.com/spec/v1\noid sha256:00\nsize 9\n",
                    "git lfs pull"),
    "compressed.gltf": (json.dumps(COMPRESSED), "without compression"),
    "model.blend": (b"BLENDER-v304", "glTF, GLB, OBJ or FBX"),
}


def write(path, contents):
    path.write_bytes(contents.encode() if isinstance(contents, str) else contents)
    return path


@pytest.mark.parametrize("name", DAMAGED)
def test_a_damaged_file_is_named_with_its_fault(tmp_path, name):
    contents, cause = DAMAGED[name]
    process = greybox("inspect", write(tmp_path / name, contents), "--json", status=1)
    assert f"{name}: " in process.stderr and cause in process.stderr
    assert process.stdout == ""


@pytest.mark.parametrize("name", ["cut.glb", "no-faces.obj", "vast.glb"])
def test_view_reports_a_damaged_file(tmp_path, name):
    contents, cause = DAMAGED[name]
    message = greybox("view", write(tmp_path / name, contents), "--headless", status=1).stderr
    assert f"{name}: " in message and cause in message and len(message.splitlines()) == 1


@pytest.mark.parametrize("name, sound", [("a.glb", GLB), ("a.fbx", FBX.encode()), ("a.png", PNG),
                                         ("a.obj", obj_square().encode())],
                         ids=["glb", "fbx", "png", "obj"])
def test_changed_bytes_never_crash_the_tools(tmp_path, name, sound, long):
    chance = random.Random(1)
    for _ in range(300 if long else 10):
        damaged = bytearray(sound)
        for _ in range(3):
            damaged[chance.randrange(len(damaged))] = chance.choice(b"0123456789-e\xff\x7f")
        process = subprocess.run([BUILD / "greybox", "inspect", write(tmp_path / name, damaged)],
                                 capture_output=True, timeout=60, check=False)
        assert process.returncode == 0 or (process.returncode == 1 and process.stderr)


def test_an_empty_material_file_is_warned_of(tmp_path):
    write(tmp_path / "a.mtl", "")
    message = greybox("inspect", write(tmp_path / "a.obj", obj_square("a.mtl"))).stderr
    assert '"paint" is not in its material file' in message


SAVED_AS = {
    "windows": lambda text: b"\xef\xbb\xbf" + text.replace("\n", "\r\n").encode(),
    "old-mac": lambda text: text.replace("\n", "\r"),
    "utf-16": lambda text: text.encode("utf-16"),
    "no-last-line-end": str.rstrip,
    "zero-ended": lambda text: text + "\0\n",
    "padded": lambda text: "  " + text.replace(" ", " \t").replace("\n", "  \n\n\t"),
    "decimal-commas": lambda text: text.replace("0.", "0,"),
    "continued": lambda text: text.replace(" 3/3", " \\\n3/3"),
    "quoted": lambda text: text.replace("a.mtl", '"a.mtl"').replace("a.png", '"a.png"'),
}


@pytest.mark.parametrize("way", SAVED_AS)
def test_obj_and_mtl_are_read_however_they_were_saved(tmp_path, way):
    write(tmp_path / "a.png", PNG)
    write(tmp_path / "a.mtl", SAVED_AS[way]("newmtl paint\nKd 0.5 0.5 0.5\nmap_Kd a.png\n"))
    path = write(tmp_path / "a.obj", SAVED_AS[way](obj_square("a.mtl")))
    process = greybox("inspect", path, "--json")
    facts = json.loads(process.stdout)
    assert (facts["triangles"], facts["bounds_max"]) == (2, [0.5, 0.5, 0])
    assert [texture["name"] for texture in facts["cooked"]["textures"]] == ["a.png"]
    assert process.stderr == ""
