import math

import numpy as np
import pytest

from support.director import direct
from support.harness import actor, camera, mesh
from support.pictures import assert_same_picture, blank, box_of, noise, paste, png

SHEET = noise(48, 32, holes=True)
RED, GREEN, BLUE, WHITE = (248, 0, 0), (0, 248, 0), (0, 0, 248), (248, 248, 248)
FOCAL = 120 / math.tan(math.radians(30))


@pytest.fixture
def project(project):
    quarters = np.array([[RED, GREEN], [BLUE, WHITE]]).repeat(32, 0).repeat(32, 1)
    project.write("assets/sheet.png", png(SHEET))
    project.write("assets/quarters.png", png(quarters))
    project.write("assets/wide.png", png(quarters.repeat(8, 1)[:, 60:452]))
    return project


def flat(x, y, keys=None, **properties):
    return actor("Flat", {"Sprite": {"image": "assets/sheet.png", **properties}}, root="2d",
                 position=[x, y, 0], **(keys or {}))


def billboard(keys=None, **properties):
    return actor("Billboard", {"Sprite": {"image": "assets/quarters.png", **properties}},
                 **(keys or {}))


@pytest.mark.parametrize("zoom", [1, 2, 3])
def test_2d_sprites_are_pixel_exact(project, zoom):
    actors = [actor("View", {"Camera2D": {"zoom": zoom}}, root="2d", position=[10.3, -4, 0])]
    expected = blank()

    def add(x, y, pixels, left, top, scale=1, keys=None, **properties):
        actors.append(flat(x, y, keys, **properties))
        paste(expected, pixels, 160 + (left - 10) * zoom, 120 - (top + 4) * zoom, scale * zoom)

    first = {"region": [0, 0, 16, 16], "pivot": [0, 0]}
    add(-20.2, 10, SHEET, -44, 26)
    add(10, 10, SHEET[:16, 32:], 10, 26, frame=2, **first)
    add(28, 10, SHEET[16:, 16:32], 28, 26, frame=4, **first)
    add(-20, -25, SHEET[:16, 15::-1], -36, -9, flip_x=True, **first)
    add(-15, -10, SHEET[15::-1, :16], -15, -10, flip_y=True, **first)
    add(20, -10, SHEET[15::-1, 15::-1], 4, -10, keys={"rotation": [0, 0, 180]}, **first)
    add(30, -10, SHEET[3:8, 7:0:-1], 23, -5, keys={"scale": [-1, 1, 1]}, region=[1, 3, 7, 5],
        pivot=[0, 0])
    add(48, 10, SHEET[:16, :16], 48, 26, **first)
    add(25, -40, SHEET[:16, :16], 25, -24, parallax=1, **first)
    add(-50, -40, SHEET[:16, :16], -40, -28, parallax=0, **first)
    if zoom < 3:
        add(44, -40, SHEET[:16, :16], 44, -8, 2, keys={"scale": [2, 2, 1]}, **first)
    project.scene(actors)
    assert_same_picture(project.run().pixels, expected)


def test_a_flipped_sprite_is_exact_across_pages(project):
    large = noise(300, 270, seed=5)
    project.write("assets/large.png", png(large))
    project.scene([flat(0, 0, image="assets/large.png", region=[0, 40, 300, 230], flip_x=True,
                        flip_y=True)])
    expected = blank()
    paste(expected, large[:39:-1, ::-1], 10, 5)
    assert_same_picture(project.run().pixels, expected)


def test_layers_lie_round_the_world_and_later_sprites_cover_earlier(project):
    def bar(y, color, layer):
        return flat(0, y, image=None, size=[300, 10], color=color, layer=layer)

    project.scene([camera(), mesh("Cube", "builtin:cube", color=RED),
                   bar(30, GREEN, -1), bar(30, BLUE, -2), bar(0, GREEN, 15), bar(0, BLUE, 0),
                   bar(-30, BLUE, 3), bar(-30, GREEN, 3)])
    pixels = project.run().pixels
    for (x, y), color in {(160, 90): RED, (20, 90): GREEN, (160, 120): GREEN,
                          (160, 150): GREEN}.items():
        assert pixels[y, x] == pytest.approx(color, abs=8)


def test_a_2d_sprite_turns_anticlockwise(project):
    project.scene([flat(0, 0, {"rotation": [0, 0, 90]}, image="assets/quarters.png")])
    pixels = project.run().pixels
    assert box_of(pixels.any(axis=2)) == (128, 88, 192, 152)
    assert pixels[100, 140] == pytest.approx(GREEN, abs=8)
    assert pixels[140, 140] == pytest.approx(RED, abs=8)


def see(point, position, pitch):
    """The pixel of a point, for a camera that looks along +Z and down by `pitch` degrees."""
    x, y, z = np.subtract(point, position)
    sine, cosine = math.sin(math.radians(pitch)), math.cos(math.radians(pitch))
    depth = z * cosine - y * sine
    return 160 - FOCAL * x / depth, 120 - FOCAL * (y * cosine + z * sine) / depth


HALF = math.sqrt(0.5)


@pytest.mark.parametrize("properties, keys, right, up", [
    ({}, {}, (-1, 0, 0), (0, HALF, HALF)),
    ({}, {"rotation": [0, 0, 90]}, (0, HALF, HALF), (1, 0, 0)),
    ({"flip_x": True, "flip_y": True}, {"scale": [1.5, 1.5, 1.5]}, (1.5, 0, 0),
     (0, -1.5 * HALF, -1.5 * HALF)),
    ({"facing": "upright", "pivot": [0.25, 0]}, {"rotation": [0, 70, 0]}, (-1, 0, 0), (0, 1, 0)),
    ({"facing": "upright", "image": "assets/wide.png"}, {"scale": [2, 1, 1]}, (-2, 0, 0),
     (0, 1, 0)),
    ({"facing": "fixed"}, {"rotation": [-90, 0, 0]}, (1, 0, 0), (0, 0, -1)),
])
def test_a_3d_sprite_faces_as_it_is_told(project, properties, keys, right, up):
    eye, at = (1000, 3, -3), np.array([1000.3, 0, 0])
    project.scene([camera(eye, (45, 0, 0)),
                   billboard({"position": at.tolist(), **keys}, size=[2, 1.5], **properties)])
    pixels = project.run().pixels
    pivot = properties.get("pivot", [0.5, 0.5])

    def pixel(across, rise):
        return see(at + np.multiply(right, 2 * (across - pivot[0])) +
                   np.multiply(up, 1.5 * (rise - pivot[1])), eye, 45)

    corners = np.array([pixel(across, rise) for across in (0, 1) for rise in (0, 1)])
    assert box_of(pixels.any(axis=2)) == pytest.approx([*corners.min(0), *corners.max(0)], abs=1.6)
    for place, color in {(.2, .8): RED, (.8, .8): GREEN, (.2, .2): BLUE, (.8, .2): WHITE}.items():
        x, y = pixel(*place)
        assert pixels[round(y), round(x)] == pytest.approx(color, abs=8)


def test_3d_sprites_are_sorted_clipped_and_counted(project):
    def plain(color, position, **properties):
        return billboard({"position": position, **properties.pop("keys", {})}, image=None,
                         color=color, **properties)

    project.scene([camera(), mesh("Cube", "builtin:cube", color=RED),
                   plain(GREEN, [0, 0.4, 1], size=[4, 0.2]),
                   plain(BLUE, [0, 0, 1], size=[4, 0.2], sort_bias=2),
                   billboard({"position": [0, -1, 0], "rotation": [-90, 0, 0]}, size=[30, 30],
                             facing="fixed", region=[32, 32, 32, 32], sort_bias=-20),
                   billboard({"position": [0, 0, -5]}), billboard({"position": [40, 0, 5]}),
                   billboard({"position": [0, 0, 101]})])
    run = project.run()
    for (x, y), color in {(160, 99): RED, (70, 99): GREEN, (160, 120): BLUE}.items():
        assert run.pixels[y, x] == pytest.approx(color, abs=8)
    assert (run.pixels[170:] > 230).all()
    assert run.json["stats"]["sprite"] == {
        "tested": 6, "drawn": 3, "clipped": 1, "dropped": 0,
        "cycles": run.json["stats"]["sprite"]["cycles"]}


def test_tint_light_and_blending(project):
    project.settings(display={"width": 320, "height": 240, "dither": False}, triangle_budget=8)
    white = {"region": [32, 32, 32, 32], "size": [0.4, 0.4]}
    looks = [{}, {"color": [128, 64, 255]}, {"lit": True}, {"blend": "subtract", "color": [32] * 3},
             {"blend": "add", "color": [32] * 3}]
    project.scene([camera(), actor("Sun", {"Light": {"color": [128, 0, 0]}}),
                   *(billboard({"position": [1 - i / 2, 0, 0]}, **white, **look)
                     for i, look in enumerate(looks))],
                  background=[64, 64, 64], lighting={"ambient": [64, 64, 64]})
    run = project.run()
    seen = [run.pixels[120, round(160 - FOCAL * (1 - i / 2) / 3)] for i in range(5)]
    assert np.array(seen) == pytest.approx(
        np.array([[64] * 3, [128, 64, 255], [192, 64, 64], [32] * 3, [96] * 3]), abs=9)
    assert run.json["stats"]["sprite"]["dropped"] == 1


CLIPS = {"walk": {"frames": [0, 1, 2, 1], "fps": 10, "markers": {"step": [0, 2]}},
         "jump": {"frames": [4, 5], "seconds": [0.1, 0.3], "loop": False}}
WATCH = """
    gbx_actor hero = gbx_find("Flat");
    static int shown = -1;
    if (gbx_get(hero, gbx_sprite)->frame != shown)
        gbx_log("%d: %d", t, shown = gbx_get(hero, gbx_sprite)->frame);
    for (gbx_sprite_event event; gbx_sprite_next_event(hero, &event);)
        gbx_log("%d: %s %s", t, (char *[]){"marker", "looped", "finished"}[event.kind], event.name);
"""


def animated(project, tick, frames, **properties):
    direct(project, tick=tick)
    hero = flat(0, 0, region=[0, 0, 16, 16])
    hero["components"]["SpriteAnimator"] = {"clips": CLIPS, **properties}
    project.scene([hero], script="Director")
    return project.run(frames=frames)


def test_clips_keep_time_loop_finish_and_report(project):
    run = animated(project, WATCH + """
        if (t == 10) gbx_sprite_play(hero, "walk");
        if (t == 25) gbx_sprite_play(hero, "jump");
        if (t == 35) gbx_sprite_pause(hero);
        if (t == 45) gbx_sprite_resume(hero);
        if (t == 62) gbx_log("%s %d %d", gbx_sprite_clip(hero), gbx_sprite_finished(hero),
                             gbx_sprite_play(hero, "fly"));
        if (t == 63) gbx_sprite_stop(hero);""", 80)
    assert run.log == ["0: 0", "0: marker step", "5: 1", "11: 2", "11: marker step", "17: 1",
                       "23: 0", "23: looped walk", "23: marker step", "26: 4", "31: 5",
                       "59: finished jump", "jump 1 0", "64: 4"]
    expected = blank()
    paste(expected, SHEET[16:, 16:32], 152, 112)
    assert_same_picture(run.pixels, expected)


def test_the_event_queue_is_bounded(project):
    run = animated(project, """
        gbx_sprite_animator *animator = gbx_get(gbx_find("Flat"), gbx_sprite_animator);
        if (t == 23) gbx_log("%d %u", (int)gbx_event_count(&animator->events),
                             (unsigned)gbx_event_dropped(&animator->events));""", 30, speed=4)
    assert run.log == ["8 5"]


@pytest.mark.parametrize("component, properties, complaint", [
    ("Sprite", {"image": "assets/shet.png"}, 'did you mean "assets/sheet.png"?'),
    ("Sprite", {"image": "scenes/main.json"}, "Sprite.image must be an image in PNG"),
    ("Sprite", {"region": [0, 0, 16]}, "four whole numbers"),
    ("Sprite", {"region": [40, 0, 16, 16]}, "Sprite.region reaches outside its image of 48 x 32"),
    ("SpriteAnimator", {"clips": {"a": {"fps": 3}}}, "SpriteAnimator.clips.a needs a list of"),
    ("SpriteAnimator", {"clips": {"a": {"frames": [0, 1], "seconds": [1]}}}, "one for each"),
    ("SpriteAnimator", {"clips": {"a": {"frames": [0], "markers": {"m": [1]}}}}, 'marker "m"'),
    ("SpriteAnimator", {"clips": CLIPS, "clip": "wlak"}, 'did you mean "walk"?'),
    ("SpriteAnimator", {"clips": {"a": {"frames": [6]}}}, "frame 6, and its Sprite has frames 0"),
])
def test_a_mistake_is_named(project, component, properties, complaint):
    hero = flat(0, 0, region=[0, 0, 16, 16])
    hero["components"].setdefault(component, {}).update(properties)
    project.scene([hero])
    assert complaint in project.build(status=1).stderr
