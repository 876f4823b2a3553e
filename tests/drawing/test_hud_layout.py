import numpy as np
import pytest

from support.director import direct
from support.harness import camera, mesh
from support.hud import box, canvas, lettering
from support.pictures import assert_same_picture, blank, noise, paste, png

RED, GREEN, BLUE, GREY = (255, 0, 0), (0, 255, 0), (0, 0, 255), (40, 40, 48)
FRAME, WIDE = noise(12, 10, seed=3), noise(600, 20, seed=4, holes=True)


@pytest.fixture
def project(project):
    project.write("assets/frame.png", png(FRAME))
    project.write("assets/wide.png", png(WIDE))
    return project


def filled(color, name="Box", children=(), **rect):
    return box(name, children, Image={"color": color}, **rect)


@pytest.mark.parametrize("width, height", [(320, 240), (640, 480)])
def test_anchors_pivots_and_stretch_are_exact(project, width, height):
    project.settings(display={"width": width, "height": height})
    direct(project, tick="""gbx_hud_box box = gbx_hud_box_of(gbx_find("Inner"));
        if (t == 1) gbx_log("%d %d %d %d", box.x, box.y, box.width, box.height);""")
    inner = filled(GREEN, "Inner", anchor=[1, 0], pivot=[0.5, 0], position=[-4, 3], size=[20, 6])
    group = {"position": [5, 5, 5], "rotation": [0, 0, 45], "scale": [3, 3, 3], "children": [inner]}
    project.scene([camera(), mesh("Behind", "builtin:cube", color=(0, 0, 0)), canvas(
        filled(RED, anchor=[0, 1], position=[2, -3], size=[30, 10]),
        filled(BLUE, anchor=[1, 0], size=[7, 9]),
        filled(BLUE, children=[group], position=[0, 10], size=[100, 40]),
        filled(RED, anchor=[0.5, 0], position=[0, 20], stretch=[1, 0], size=[-40, 5]),
        filled(GREEN, anchor=[0, 0.25], pivot=[0, 0], stretch=[0.25, 0.125]),
        box(anchor=[0, 1], position=[-8, -30], Image={"image": "assets/wide.png"}),
        margin=8)], script="Director")
    run = project.run(frames=6)

    expected, x, y = blank(width, height), width // 2, height // 2
    expected[11:21, 10:40] = RED
    expected[-17:-8, -15:-8] = BLUE
    expected[y - 30:y + 10, x - 50:x + 50] = BLUE
    expected[y + 1:y + 7, x + 36:x + 56] = GREEN
    expected[-33:-28, 28:-28] = RED
    bottom = height - 8 - (height - 16) // 4
    expected[bottom - (height - 16) // 8:bottom, 8:8 + (width - 16) // 4] = GREEN
    paste(expected, WIDE, 0, 38)
    assert_same_picture(run.pixels, expected)
    assert run.log == [f"{x + 36} {y - 7} 20 6"]


def test_nine_slices_keep_their_corners(project):
    def panel(left, size, **image):
        return box(anchor=[0, 1], position=[left, -10], size=size,
                   Image={"image": "assets/frame.png", "borders": [4, 3, 2, 1], **image})

    project.scene([canvas(panel(10, [24, 16]), panel(50, [21, 17], tiled=True),
                          panel(100, [131, 57]), panel(250, [3, 10]))])
    pixels = project.run().pixels
    expected = blank()
    stretched = FRAME.repeat([1] * 3 + [2] * 6 + [1], 0).repeat([1] * 4 + [3] * 6 + [1] * 2, 1)
    paste(expected, stretched, 10, 10)
    rows = [0, 1, 2, *(3 + i % 6 for i in range(13)), 9]
    columns = [0, 1, 2, 3, *(4 + i % 6 for i in range(15)), 10, 11]
    paste(expected, FRAME[rows][:, columns], 50, 10)
    paste(expected, FRAME[:, [0, 1, 11]], 250, 10)
    large = pixels[10:67, 100:231].copy()
    pixels[10:67, 100:231] = 0
    assert_same_picture(pixels, expected)
    assert_same_picture(large[[0, 1, 2, -1]][:, [0, 1, 2, 3, -2, -1]],
                        FRAME[[0, 1, 2, -1]][:, [0, 1, 2, 3, -2, -1]])
    assert large.any(axis=2).all()


def test_bars_fill_each_way(project):
    def bar(left, **properties):
        return box(anchor=[0, 1], position=[left, 0], size=[20, 20],
                   ProgressBar={"value": 0.25, "color": RED, **properties})

    project.scene([canvas(
        bar(0), bar(20, direction="left"), bar(40, direction="up"), bar(60, direction="down"),
        bar(80, value=0.001), bar(100, value=0.999), bar(120, value=0),
        bar(140, padding=2, value=1),
        box(anchor=[0, 1], position=[0, -30], ProgressBar={
            "image": "assets/frame.png", "value": 0.5, "background": [0, 0, 0]}))])
    expected = blank()
    expected[:20, :140] = GREY
    for part in (np.s_[:20, :5], np.s_[:20, 35:40], np.s_[15:20, 40:60], np.s_[:5, 60:80],
                 np.s_[:20, 80:81], np.s_[:20, 100:119], np.s_[2:18, 142:158]):
        expected[part] = RED
    paste(expected, FRAME[:, :6], 0, 30)
    assert_same_picture(project.run().pixels, expected)


def test_canvases_stack_by_order_and_a_box_can_clip(project):
    words = box(anchor=[0, 1], position=[-3, 2], Text={"text": "Hello"})
    project.scene([canvas(filled(RED, size=[20, 20]), order=1),
                   canvas(filled(GREEN, size=[40, 40]), filled(BLUE, size=[30, 10]),
                          box(children=[words], anchor=[0, 1], position=[20, -20], size=[25, 9],
                              clip=True))])
    expected = blank()
    expected[100:140, 140:180] = GREEN
    expected[115:125, 145:175] = BLUE
    expected[110:130, 150:170] = RED
    paste(expected, lettering("Hello")[2:11, 3:28], 20, 20)
    assert_same_picture(project.run().pixels, expected)


CHANGES = """
    gbx_actor one = gbx_find("One"), two = gbx_find("Two"), label = gbx_find("Label");
    static gbx_image *kept;
    if (t == 0) kept = gbx_get(one, gbx_image);
    if (t == 4) kept->color = GBX_RGB(0, 255, 0);
    if (t == 8) gbx_get(one, gbx_rect)->position.x = GBX_FX(50);
    if (t == 12) gbx_set_parent(label, two, GBX_KEEP_LOCAL);
    if (t == 16) gbx_get(label, gbx_text)->text[9] = '!';
    if (t == 20) gbx_set_active(gbx_find("Hidden"), true), gbx_destroy(gbx_find("Doomed"));
    if (t == 24) {
        gbx_actor made = gbx_spawn("Made", GBX_ROOT_UI, one);
        gbx_add(made, gbx_rect);
        gbx_add(made, gbx_text);
        gbx_text_set(made, "%03d", 7);
    }
    if (t == 28) gbx_get(gbx_find("Under"), gbx_canvas)->order = 2;
    if (t >= 32 && t <= 300) gbx_text_set(gbx_find("Count"), "%d of %s", t, "many");
    gbx_hud_stats last = gbx_hud_last_frame();
    if (t == 4 || t == 5 || t == 9 || t == 17 || t == 303)
        gbx_log("%u %u", (unsigned)last.laid_out, (unsigned)last.painted);
"""


def test_every_change_shows_and_only_it_is_laid_out_again(project):
    direct(project, tick=CHANGES)
    label = box("Label", anchor=[0, 1], Text={"text": "0123456789"})
    project.scene([canvas(filled(RED, size=[4, 4], anchor=[0, 0]), name="Under"), canvas(
        filled(RED, "One", [label], size=[40, 20]), box("Two", anchor=[0, 1], size=[1, 1]),
        filled(BLUE, "Hidden", anchor=[0, 0], size=[8, 8], keys={"active": False}),
        filled(BLUE, "Doomed", anchor=[1, 0], size=[8, 8]), box("Count", anchor=[1, 1], Text={}))],
        script="Director")
    run = project.run(frames=305)
    expected = blank()
    expected[110:130, 190:230] = GREEN
    expected[-8:, :8] = BLUE
    expected[-4:, :4] = RED
    paste(expected, lettering("012345678!"), 0, 0)
    paste(expected, lettering("007"), 198, 112)
    paste(expected, lettering("300 of many"), 232, 0)
    assert_same_picture(run.pixels, expected)
    assert run.log == ["0 0", "1 1", "2 2", "1 1", "0 0"]
    assert run.json["totals"]["hud"]["glyphs_dropped"] == 0


def test_a_changing_line_never_has_the_rest_painted_again(project):
    project.settings(hud={"glyphs": 60})
    direct(project, tick="""gbx_text_set(gbx_find("Count"), "%d", t > 90 ? 90 : t);
        if (t > 3 && gbx_hud_last_frame().painted > 2) gbx_log("all at %d", t);""")
    project.scene([canvas(box("Count", anchor=[0, 1], Text={}),
                          *(box(anchor=[0, 1], position=[0, -16 * i], Text={"text": "unchanging"})
                            for i in range(1, 5)))], script="Director")
    run = project.run(frames=95)
    expected = blank()
    for row, words in enumerate(["90"] + ["unchanging"] * 4):
        paste(expected, lettering(words), 0, 16 * row)
    assert_same_picture(run.pixels, expected)
    assert run.log == []


def crowd(**keys):
    return [box(f"Item{i}", anchor=[0, 1], position=[0, -16 * i], Image={"color": BLUE},
                Text={"text": "abc"}, keys=keys) for i in range(4)]


@pytest.mark.parametrize("budget, needed", [("layouts", 5), ("rectangles", 4), ("texts", 4),
                                            ("glyphs", 12)])
def test_budgets_are_checked_when_cooking_and_counted_when_running(project, budget, needed):
    project.settings(hud={budget: needed - 1})
    project.scene([canvas(*crowd())])
    assert (f'its HUD needs {needed} {budget}, and the budget is {needed - 1}; raise "{budget}"'
            in project.build(status=1).stderr)

    direct(project, tick="if (t == 1) GBX_EACH_ACTOR(each) gbx_set_active(each, true);")
    project.scene([canvas(*crowd(active=False))], script="Director")
    run = project.run(frames=5)
    assert "if all of it shows at once" in run.stderr
    counters = run.json["stats"]["hud"]
    assert (counters[budget], counters[f"{budget}_dropped"]) == (needed - 1, 1)
    expected = blank()
    expected[:48, :24] = BLUE
    for row in range(3):
        paste(expected, lettering("abc"), 0, 16 * row)
    assert_same_picture(run.pixels[:48], expected[:48])


def test_a_rect_needs_a_canvas(project):
    project.scene([filled(RED, "Stray")])
    assert 'actor "Stray": its Rect has no Canvas above it' in project.build(status=1).stderr
