"""The benchmarks reach their targets, with the pictures that an exact renderer gives."""
import numpy as np
import pytest
from PIL import Image

import crowds
import workloads
from meshes import TARGETS, measure
from reference import cast
from support.harness import BUILD, shared


def exact_picture(workload):
    mesh = workload.mesh
    halves = [[quad[k] for k in half] for quad in mesh.quads for half in ((0, 1, 2), (0, 2, 3))]
    vertices = np.array([[vertex for vertex, _ in half] for half in halves])
    texels = np.array([[texel for _, texel in half] for half in halves]) + 0.5
    triangles, shades = [], []
    for position, turn in workload.instances:
        triangles.append((np.array(mesh.positions) @ turn.T + position)[vertices])
        shade = np.array(mesh.colors)
        if workload.lit:
            facing = np.maximum(0, np.array(mesh.normals) @ turn.T @ workloads.TOWARDS_LIGHT)
            shade = np.repeat((workloads.AMBIENT + workloads.LIGHT * facing)[:, None], 3, 1)
        shades.append(shade[vertices])
    hits = cast(workload.camera, np.concatenate(triangles))
    u, v = hits.interpolate(np.tile(texels, (len(triangles), 1, 1))).astype(int).transpose(2, 0, 1)
    # The console keeps five bits of a texel, and rounds what it draws down to five bits too.
    texture = np.asarray(workload.texture.convert("RGB")) & 0xF8
    colors = texture[v % 64, u % 64] * hits.interpolate(np.concatenate(shades)) - 3.5
    return hits.face >= 0, np.where(hits.face[..., None] >= 0, colors, workloads.BACKGROUND)


def blurred(picture):
    """Texels are noise, so pictures are compared in blocks."""
    return picture.reshape(30, 8, 40, 8, 3).mean((1, 3))


def eroded(mask):
    padded = np.pad(mask, 1, mode="edge")
    return np.all([padded[y:y + 240, x:x + 320] for y in range(3) for x in range(3)], 0)


@pytest.mark.parametrize("name", TARGETS)
def test_workload(name, tmp_path):
    workload = workloads.workloads()[name]
    result = measure(name, BUILD / "greybox", tmp_path)
    assert result["cycles"] <= TARGETS[name] * workload.triangles
    assert result["triangles_in"] == workload.triangles
    assert result["triangles_dropped"] == result["splits_refused"] == 0

    picture = np.asarray(Image.open(tmp_path / "screenshot.png")).astype(float)
    covered, exact = exact_picture(workload)
    background = (picture == workloads.BACKGROUND).all(-1)
    assert not (background & eroded(covered)).any(), "a hole"
    assert background[eroded(~covered)].all()
    assert np.abs(blurred(picture) - blurred(exact)).mean() < (4 if name == "W3" else 0.7)


@pytest.mark.parametrize("name, file", [("W1", "torus_baked"), ("W2", "torus_lit"),
                                        ("W3", "terrain")])
def test_the_meshes_are_those_that_the_peers_were_measured_on(name, file):
    workload = workloads.workloads()[name]
    theirs = [line for line in shared(f"bench/{file}.obj").read_text().splitlines()
              if line[0] in "vf"]
    assert workloads.obj_lines(workload.mesh, workload.lit) == theirs
    texture = Image.open(shared("bench/" + ("ground.png" if name == "W3" else "prop.png")))
    assert texture.convert("RGB").tobytes() == workload.texture.convert("RGB").tobytes()


@pytest.mark.parametrize("name", crowds.WORKLOADS)
def test_a_frame_holds_nearly_all_that_the_gpu_can_draw(name, tmp_path, long):
    if name.endswith(crowds.IN_MEDNAFEN) and not long:
        pytest.skip("Mednafen runs by the clock, so only under --long")
    result = crowds.measure(name, BUILD / "greybox", tmp_path)
    target = crowds.TARGETS[name.removesuffix(crowds.IN_MEDNAFEN)]
    assert result["triangles"] >= target["triangles"] and result["fps"] == target["fps"]
    assert result["cpu_percent"] <= crowds.MOST_CPU_PERCENT
