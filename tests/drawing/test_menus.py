from support.director import direct
from support.hud import box, canvas, lettering
from support.pictures import assert_same_picture, blank, noise, paste, png

FOCUS = (248, 0, 0)
REPORT = """
    if (!gbx_same_actor(last, gbx_focused_button()))
        gbx_log("%s", gbx_name(last = gbx_focused_button()));
    if (gbx_alive(gbx_clicked_button())) gbx_log("%s!", gbx_name(gbx_clicked_button()));
"""


def button(name, properties=None, **rect):
    return box(name, Button={"focus_color": [255, 0, 0], **(properties or {})},
               Text={"text": name}, **rect)


def play(project, actors, presses, rules="", extra_frames=8):
    """Each press lasts two frames, and they are four apart. `*` holds on, and `-` is no press."""
    direct(project, "static gbx_actor last;", tick=REPORT + rules, paused_tick=REPORT + rules)
    project.scene(actors, script="Director")
    lines = []
    for i, press in enumerate(presses.split()):
        port, _, name = press.rpartition(":")
        lines += [f"{4 + 4 * i} {port or 'p1'} {name.strip('*-')}"]
        lines += [] if "*" in name else [f"{6 + 4 * i} {port or 'p1'}"]
    return project.run("--input", project.write("input.txt", "\n".join(lines)),
                       frames=4 * len(presses.split()) + extra_frames)


def test_the_focus_moves_by_place_and_goes_round(project):
    grid = [button(name, {"enabled": name != "e", "first": name == "b",
                          **({"down": "g"} if name == "c" else {})},
                   position=[i % 3 * 40, -(i // 3) * 30]) for i, name in enumerate("abcdefghi")]
    run = play(project, [canvas(*grid)], "down right down down ly=0 left left up up left cross "
                                         "p2:left right up right down")
    assert run.log == "b h i c g d f d a g i i! g d f i".split()


def test_a_pause_menu_with_a_submenu(project):
    rules = """
        gbx_actor menu = gbx_find("Menu"), options = gbx_find("Options");
        if (gbx_pressed(GBX_PAD_1, GBX_START)) gbx_set_paused(true), gbx_set_active(menu, true);
        if (gbx_clicked(gbx_find("More"))) gbx_set_active(options, true);
        if (gbx_clicked(gbx_find("Back"))) gbx_set_active(options, false);
        if (gbx_clicked(gbx_find("Resume"))) gbx_set_paused(false), gbx_set_active(menu, false);
        if (gbx_pressed(GBX_PAD_1, GBX_L1)) gbx_set_focus(gbx_find("Quit"));"""
    items = [button("Resume"), button("More"), button("Save", {"enabled": False}), button("Quit")]
    menus = [canvas(button("Back"), name="Options", order=1, active=False),
             canvas(box(children=items, size=[100, 100], List={"spacing": 4}), name="Menu",
                    active=False, wraps=False)]
    run = play(project, menus,
               "cross start up down cross down cross down down up up cross start l1", rules)
    assert run.log == ["Resume", "More", "More!", "Back", "Back!", "More", "Quit", "More", "Resume",
                       "Resume!", "", "Resume", "Quit"]
    expected = blank()
    for i, (name, color) in enumerate([("Resume", (255,) * 3), ("More", (255,) * 3),
                                       ("Save", (120,) * 3), ("Quit", FOCUS)]):
        paste(expected, lettering(name, color), 160 - 4 * len(name), 70 + 20 * i)
    assert_same_picture(run.pixels, expected)


def test_a_list_scrolls_to_the_focus_while_a_direction_is_held(project):
    items = [button(f"n{i}", anchor=[0, 1]) for i in range(12)]
    scrolling = box("List", items, anchor=[0, 1], position=[10, -10], size=[40, 40], List={})
    rules = 'if (t == 1) gbx_log("%s", GBX_SHOW(gbx_list_end(gbx_find("List"))));'
    run = play(project, [canvas(scrolling, button("Below", anchor=[0, 1], position=[10, -52]))],
               "down* " * 12 + "-", rules, extra_frames=20)
    assert run.log == ["n0", "152.000", "n1", "n2", "n3", "n4", "n5"]
    expected = blank()
    paste(expected, lettering("n3")[8:], 10, 10)
    paste(expected, lettering("n4"), 10, 18)
    paste(expected, lettering("n5", FOCUS), 10, 34)
    paste(expected, lettering("Below"), 10, 52)
    expected[10 + 56 * 32 // 152:][:8, 48:50] = 255
    assert_same_picture(run.pixels, expected)


def test_a_buttons_image_and_labels_show_the_focus(project):
    def tile(name, x, children=(), **properties):
        return box(name, children, anchor=[0, 1], position=[x, 0], size=[16, 16],
                   Image={"color": [0, 0, 255]}, Button={"focus_color": [255, 0, 0], **properties})

    def row(*presses):
        label = box(Text={"text": "x"}, anchor=[0, 1])
        return play(project, [canvas(tile("Plain", 0), tile("Label", 16, [label]),
                                     tile("Shy", 32, image_needs_focus=True), pad="second")],
                    " ".join(presses)).pixels[:16, :48]

    for presses, colors, label_color in [
            (["right"], [FOCUS, (0, 0, 255), 0], (255,) * 3),
            (["p2:right"], [(0, 0, 255), (0, 0, 255), 0], FOCUS),
            (["p2:right"] * 2, [(0, 0, 255), (0, 0, 255), FOCUS], (255,) * 3)]:
        expected = blank(48, 16)
        for i, color in enumerate(colors):
            expected[:, 16 * i:16 * i + 16] = color
        paste(expected, lettering("x", label_color), 16, 0)
        assert_same_picture(row(*presses), expected)


def test_a_level_list_of_icons_changes_the_focused_ones_frame(project):
    icons = noise(32, 16)
    project.write("assets/icons.png", png(icons))
    items = [box(name, Image={"image": "assets/icons.png", "region": [0, 0, 16, 16]},
                 Button={"focus_frame": 1, "focus_color": [255, 255, 255]}) for name in "abcd"]
    row = box("Row", items, anchor=[0, 1], size=[40, 16],
              List={"direction": "right", "spacing": 2, "scrollbar": False})
    run = play(project, [canvas(row)], "left", extra_frames=20)
    assert run.log == ["a", "d"]
    expected = blank()
    paste(expected, icons[:, 12:16], 0, 0)
    paste(expected, icons[:, :16], 6, 0)
    paste(expected, icons[:, 16:], 24, 0)
    assert_same_picture(run.pixels, expected)
