"""Blockout shapes and .mesh files, written by hand."""
import json

import numpy as np
import pytest

from support.harness import actor, camera
from support.pictures import blank, box_of, png, where

RED, BLUE = (255, 0, 0), (0, 0, 255)
WALL = {"vertices": [[-1, 0, 0], [-1, 1, 0], [1, 1, 0], [1, 0, 0]],
        "faces": [{"corners": [0, 1, 2, 3], "material": "Paint"}],
        "materials": {"Paint": {"color": RED}}}


def show(project, model, **keys):
    """The plane z = 0 is 40 pixels to the metre."""
    project.settings(display={"width": 320, "height": 240, "dither": False})
    project.scene([camera((0, 0, -3), fov=90),
                   actor("Shape", {"Mesh": {"model": model, "lighting": "unlit"}}, **keys)])


def test_a_texture_repeats_by_the_metre(project):
    project.write("assets/stripes.png", png(np.hstack([blank(8, 16, RED), blank(8, 16, BLUE)])))
    show(project, {"shape": "box", "size": [4, 1, 2], "tile": 0.5}, position=[0, 0, 1],
         materials={"*": {"texture": "assets/stripes.png"}})
    pixels = project.run().pixels
    assert box_of(pixels.any(axis=2)) == pytest.approx((80, 80, 240, 120), abs=1)
    red = pixels[100, 84:236, 0] > 128
    assert np.count_nonzero(red[1:] != red[:-1]) == 2 * 8 - 1


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16"])
def test_a_mesh_file_is_a_model(project, encoding):
    text = "// A wall.\r\n" + json.dumps(WALL, indent=1).replace("\n", "\r\n")
    project.write("assets/wall.mesh", text.encode(encoding))
    show(project, "assets/wall.mesh")
    assert box_of(where(project.run().pixels, RED)) == pytest.approx((120, 80, 200, 120), abs=1)


def test_mistakes_are_named(project):
    project.write("assets/wall.mesh", {**WALL, "faces": [{"corners": [0, 1, 4]}]})
    for model, complaint in (({"shape": "stair"}, 'did you mean "stairs"'),
                             ({"size": [1, 0, 1]}, "size must be at least 0.01"),
                             ("assets/wall.mesh", "a corner must be the number of a vertex")):
        show(project, model)
        assert complaint in project.build(status=1).stderr
