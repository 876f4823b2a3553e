import math

import numpy as np
import pytest

from support.director import direct
from support.harness import actor, camera, mesh
from support.pictures import box_of, png, where


def viewport(name, position, size, at, rotation=(0, 0, 0), **properties):
    return actor(name, {"Camera": properties, "Viewport": {"position": position, "size": size}},
                 position=at, rotation=rotation)


def is_red(pixels):
    return (pixels[..., 0] > 200) & (pixels[..., 1] < 50)


def half_side(view_height, distance):
    return view_height / 2 / math.tan(math.radians(30)) * 0.5 / (distance - 0.5)


@pytest.mark.parametrize("width, height", [(320, 240), (640, 480), (368, 480)])
def test_each_view_shows_the_same_mesh_from_its_own_camera(project, width, height):
    project.settings(display={"width": width, "height": height})
    direct(project, draw="gbx_draw_view view = gbx_draw_current_view();"
                         "gbx_draw_rectangle(0, (gbx_region){-9, -9, 13 + view.index, 13},"
                         "                   GBX_RGB(0, 255, 0), 0);")
    project.scene([viewport("Top", [0, 0.5], [1, 0.5], (0, 0, -3)),
                   viewport("Left", [0, 0], [0.5, 0.5], (0, 0, 5), (0, 180, 0)),
                   viewport("Inside", [0.5, 0], [0.5, 0.5], (0, 0, -0.7)),
                   mesh("Cube", "builtin:cube", color=(255, 0, 0))], script="Director")
    run = project.run(frames=8)
    middle_x, middle_y = width // 2, height // 2
    top, left, inside = (run.pixels[:middle_y], run.pixels[middle_y:, :middle_x],
                         run.pixels[middle_y:, middle_x:])
    for index, (part, distance) in enumerate([(top, 3), (left, 5)]):
        tall = half_side(middle_y, distance)
        wide, (y, x) = tall * width / height * 3 / 4, np.divide(part.shape[:2], 2)
        assert box_of(is_red(part)) == pytest.approx((x - wide, y - tall, x + wide, y + tall),
                                                     abs=1.1)
        assert box_of(where(part, (0, 255, 0))) == (0, 0, 4 + index, 4)
    assert is_red(inside)[4:].all()
    assert run.json["stats"]["viewport"] == {"views": 3, "views_dropped": 0}


def test_an_inset_clears_its_part_and_a_fade_covers_every_view(project):
    direct(project, begin="gbx_fade(GBX_FX(-0.25), 0);")
    project.scene([viewport("Mirror", [0.25, 0.75], [0.5, 0.25], (0, 0, -9), (0, 180, 0)),
                   camera((0, 0, -0.7)), mesh("Cube", "builtin:cube", color=(255, 0, 0))],
                  script="Director", background=[0, 0, 128])
    pixels = project.run().pixels
    assert box_of(pixels[..., 2] > 170) == (80, 0, 240, 60)
    assert (pixels[..., 1] >> 3 == 7).all()


@pytest.mark.parametrize("rotation", [(0, 0, 0), (-20, 37, 0), (10, 200, 30), (-89, 0, 0)])
def test_the_gradient_follows_the_elevation_of_every_pixel(project, rotation):
    sky = {"top": [0, 0, 255], "horizon": [255, 0, 0], "bottom": [0, 255, 0], "spread": 30}
    project.scene([camera((900, 40, 0), rotation), actor("Sky", {"Sky": sky})])
    pixels = project.run().pixels
    pitch, _, roll = np.radians(rotation)
    rows, columns = np.mgrid[:240, :320]
    left, up, ahead = 160 - columns, 120 - rows, 120 / math.tan(math.radians(30))
    up, left = left * math.sin(roll) + up * math.cos(roll), \
        left * math.cos(roll) - up * math.sin(roll)
    rise = up * math.cos(pitch) - ahead * math.sin(pitch)
    share = rise / np.hypot(left, up * math.sin(pitch) + ahead * math.cos(pitch)) / math.tan(
        math.radians(30))
    assert (pixels.sum(axis=2) > 200).all()
    assert abs(pixels[..., 2] - 255 * share.clip(0, 1)).max() < 56
    assert abs(pixels[..., 1] - 255 * (-share).clip(0, 1)).max() < 56


def test_the_image_goes_round_the_horizon_behind_the_world(project):
    band = np.zeros((32, 512, 4), np.uint8)
    band[:, :, 2:] = 255
    band[:, 300:308] = (0, 255, 0, 255)
    project.write("assets/band.png", png(band))
    project.scene([camera(rotation=(0, -304 * 360 / 1024, 0)),
                   actor("Sky", {"Sky": {"gradient": False, "image": "assets/band.png",
                                         "repeats": 2}}),
                   mesh("Far", "builtin:cube", color=(255, 0, 0), position=(-90, 0, -20),
                        scale=(8, 8, 8))])
    pixels = project.run().pixels
    texel = 120 / math.tan(math.radians(30)) * 2 * math.pi / 1024
    assert box_of(pixels[..., 1] > 200) == pytest.approx(
        (160 - 4 * texel, 120 - 32 * texel, 160 + 4 * texel, 120), abs=2)
    assert is_red(pixels[112:118]).any() and pixels[110:119].any(axis=2).all()


def test_every_view_has_its_own_fog_sprites_particles_and_2d_camera(project):
    def flat_camera(view, x):
        return actor("Flat", {"Camera2D": {"view": view}}, root="2d", position=[x, 0, 0])

    still = {"rate": 0, "burst": 1, "speed": 0, "size": 1, "color": [0, 255, 0],
             "end_color": [0, 255, 0]}
    project.write("assets/white.png", png(np.full((8, 8, 3), 255)))
    project.scene([viewport("Near", [0, 0], [0.5, 1], (0, 0, -5)),
                   viewport("Far", [0.5, 0], [0.5, 1], (0, 0, -10)),
                   flat_camera("Near", 20), flat_camera("Far", -20),
                   actor("Fog", {"Fog": {"start": 0, "end": 20}}),
                   mesh("Cube", "builtin:cube", color=(255, 0, 0), position=(0, 0, 0.5)),
                   actor("Sparks", {"ParticleEmitter": still}, position=[0, 1.2, 0]),
                   actor("Sign", {"Sprite": {"image": "assets/white.png", "color": [0, 0, 255]}},
                         position=[0, -1.2, 0]),
                   actor("Dot", {"Sprite": {"image": "assets/white.png"}}, root="2d",
                         position=[0, 110, 0])])
    pixels = project.run().pixels
    for part, left, clear in [(pixels[:, :160], 56, 0.75), (pixels[:, 160:], 96, 0.5)]:
        assert box_of(where(part, (255, 255, 255))) == (left, 6, left + 8, 14)
        assert part[20:].max(axis=(0, 1)) == pytest.approx([255 * clear] * 3, abs=10)
