"""<greybox/draw.h>."""
import math

import numpy as np
import pytest

from support.director import direct
from support.harness import camera, mesh
from support.pictures import assert_same_picture, blank, box_of, noise, paste, png, where

RED, GREEN, BLUE, WHITE = (248, 0, 0), (0, 248, 0), (0, 0, 248), (248, 248, 248)
FOCAL = 120 / math.tan(math.radians(30))
SHORTHAND = "#define AREA(...) ((gbx_region){__VA_ARGS__})\n#define WHOLE AREA(0)\n"


def draw(project, body, actors=(), before="", **hooks):
    direct(project, SHORTHAND + before, draw=body, **hooks)
    project.scene(list(actors), script="Director")
    return project.run()


def test_images_are_exact_at_whole_scales_across_pages_and_over_the_edge(project):
    wide, small = noise(600, 300, holes=True), noise(13, 9, seed=2)
    project.write("assets/wide.png", png(wide))
    project.write("assets/small.png", png(small))
    expected, body = blank(), ""
    for symbol, (x, y, width, height), left, top, scale in [
            ("WIDE", (200, 230, 330, 60), -5, -3, 1), ("WIDE", (240, 250, 40, 12), 4, 60, 3),
            ("SMALL", (0, 0, 13, 9), 4, 110, 2), ("SMALL", (0, 0, 13, 9), 40, 110, 4),
            ("SMALL", (0, 0, 13, 9), 250, 190, 8), ("SMALL", (2, 1, 5, 7), -7, 180, 3)]:
        source = wide if symbol == "WIDE" else small
        paste(expected, source[y:y + height, x:x + width], left, top, scale)
        body += (f"gbx_draw_image(0, AREA({left}, {top}, {width * scale}, {height * scale}), "
                 f"IMAGE_{symbol}, AREA({x}, {y}, {width}, {height}), GBX_WHITE, 0);")
    assert_same_picture(draw(project, body).pixels, expected)


def test_a_projected_point_sorts_with_meshes(project):
    run = draw(project, """
        gbx_screen_point at;
        if (t == 1 && !gbx_draw_project(GBX_VEC3(0, 0, -4), &at)) gbx_log("behind");
        gbx_draw_project(GBX_VEC3(1, 0.5, 2), &at);
        if (t == 1) gbx_log("%d %d %s", at.x, at.y, GBX_SHOW(at.scale.y));
        gbx_draw_rectangle(at.slot, AREA(0, 100, 320, 10), GBX_RGB(0, 255, 0), 0);
        gbx_draw_project(GBX_VEC3(0, 0, -1), &at);
        gbx_draw_rectangle(at.slot, AREA(0, 120, 320, 10), GBX_RGB(0, 0, 255), 0);
        gbx_draw_rectangle(GBX_SLOT_SKY, AREA(0, 0, 320, 240), GBX_WHITE, 0);
        """, [camera(), mesh("Cube", "builtin:cube", color=RED)])
    x, y, scale = map(float, run.log[1].split())
    assert run.log[0] == "behind"
    assert (x, y, scale) == pytest.approx((160 - FOCAL / 5, 120 - FOCAL / 10, FOCAL / 5), abs=0.51)
    for (column, row), color in {(160, 105): RED, (10, 105): GREEN, (160, 125): BLUE,
                                 (10, 10): WHITE}.items():
        assert run.pixels[row, column] == pytest.approx(color, abs=8)


def test_a_quad_through_the_camera_is_clipped_to_its_true_outline(project):
    corners = ", ".join(f"{{GBX_VEC3({x}, -1, {z}), GBX_RGB(255, 0, 0)}}"
                        for x, z in [(-1, -50), (1, -50), (1, 17), (-1, 17)])
    run = draw(project, f"gbx_draw_quad((gbx_draw_corner[]){{{corners}}}, (gbx_draw_style){{0}});",
               [camera()])
    rows, columns = np.mgrid[:240, :320]
    inside = np.minimum(rows - 120 - abs(columns - 160), rows - 120 - FOCAL / 20)
    drawn = run.pixels[..., 0] > 200
    assert drawn[inside > 1.5].all() and not drawn[inside < -1.5].any()


def test_a_quad_in_the_sky_shows_beyond_far_and_an_images_texels_can_be_addressed(project):
    image = noise(300, 8)
    project.write("assets/strip.png", png(image))
    corners = ", ".join(f"{{GBX_VEC3({x}, {y}, 997), GBX_RGB(0, 255, 0)}}"
                        for x, y in [(-300, -300), (300, -300), (300, 300), (-300, 300)])
    run = draw(project, f"""
        gbx_draw_quad((gbx_draw_corner[]){{{corners}}}, (gbx_draw_style){{.sky = true}});
        gbx_texel_place at;
        gbx_image_texel(IMAGE_STRIP, 270, 2, &at);
        GBX_DRAW(0, gbx_gpu_mode(at.page, 0),
                 gbx_gpu_command(GBX_GPU_RECTANGLE | GBX_GPU_TEXTURED, GBX_RGB(128, 128, 128)),
                 gbx_gpu_point(0, 0), gbx_gpu_texel(at.u, at.v, at.palette), gbx_gpu_point(20, 5));
        """, [camera(), mesh("Cube", "builtin:cube", color=RED)])
    assert_same_picture(run.pixels[:5, :20], image[2:7, 270:290])
    assert box_of(run.pixels[10:, :, 1] > 200) == pytest.approx(
        (160 - FOCAL * 0.3, 110 - FOCAL * 0.3, 160 + FOCAL * 0.3, 110 + FOCAL * 0.3), abs=1)
    assert run.pixels[120, 160] == pytest.approx(RED, abs=8)


def test_raw_primitives_set_their_own_blend_mode(project):
    project.settings(display={"width": 320, "height": 240, "dither": False})
    run = draw(project, """
        gbx_draw_rectangle(9, AREA(0, 0, 320, 240), GBX_RGB(128, 128, 128), 0);
        for (uint8_t blend = 1; blend <= 4; blend++)
            GBX_DRAW(blend, gbx_gpu_mode(0, blend),
                     gbx_gpu_command(GBX_GPU_POLYGON | GBX_GPU_BLENDED, GBX_RGB(64, 64, 64)),
                     gbx_gpu_point(blend * 40, 0), gbx_gpu_point(blend * 40 + 30, 0),
                     gbx_gpu_point(blend * 40, 30));""")
    assert [run.pixels[2, x, 0] >> 3 for x in (42, 82, 122, 162)] == [12, 24, 8, 18]


def test_debug_lines_and_text(project):
    run = draw(project, """
        gbx_draw_line(GBX_VEC3(0, -1, -30), GBX_VEC3(0, -1, 7), GBX_RGB(255, 0, 0));
        gbx_draw_box(GBX_VEC3(-1, 0, 1), GBX_VEC3(1, 1, 2), GBX_RGB(0, 255, 0));
        gbx_draw_text(8, 8, GBX_WHITE, "%dH\\nH", 7);""", [camera()])
    red, green = run.pixels[..., 0] > 200, run.pixels[..., 1] > 200
    assert box_of(red & ~green) == pytest.approx((160, 120 + FOCAL / 10, 161, 240), abs=1)
    assert box_of(green & ~red) == pytest.approx(
        (160 - FOCAL / 4, 120 - FOCAL / 4, 161 + FOCAL / 4, 121), abs=1)
    text = where(run.pixels, WHITE)
    assert text[8:24, 16:24].sum() > 20 and (text[8:24, 16:24] == text[24:40, 8:16]).all()
    assert text[8:24, 8:16].any() and not text[24:40, 16:].any()


@pytest.mark.parametrize("hook", ["begin", "draw"])
def test_reserved_vram_holds_what_is_uploaded_and_spares_the_textures(project, hook):
    image = noise(200, 100)
    project.write("assets/kept.png", png(image))
    upload = """
        for (int i = 0; i < 33 * 35; i++)
            cells[i] = gbx_vram_color(GBX_RGB((i % 33 & 31) * 8, (i / 33 & 31) * 8, 80));
        gbx_vram_upload(area, cells);"""
    run = draw(project, (upload if hook == "draw" else "") + """
        gbx_texel_place place = gbx_vram_texel(area, 15, area);
        GBX_DRAW(0, gbx_gpu_mode(place.page, 0),
                 gbx_gpu_command(GBX_GPU_RECTANGLE | GBX_GPU_TEXTURED | GBX_GPU_UNSHADED,
                                 GBX_WHITE),
                 gbx_gpu_point(0, 0), gbx_gpu_texel(place.u, place.v, 0), gbx_gpu_point(33, 35));
        gbx_draw_image(0, AREA(100, 100), IMAGE_KEPT, WHOLE, GBX_WHITE, 0);""",
               before="static gbx_vram_rect area; static uint16_t cells[64 * 256];",
               begin="gbx_vram_reserve(33, 35, &area);" + (upload if hook == "begin" else "") + """
        int count = 0;
        for (gbx_vram_rect more; gbx_vram_reserve(64, 256, &more); count++)
            gbx_vram_upload(more, cells);
        gbx_log("%d", count);""")
    expected = blank()
    rows, columns = np.mgrid[:35, :33]
    expected[:35, :33] = np.dstack([columns % 32 * 8, rows % 32 * 8, np.full_like(rows, 80)])
    paste(expected, image, 100, 100)
    assert_same_picture(run.pixels, expected)
    # Of 22 pages beside the framebuffers, four hold the image, its palette, the font and `area`.
    assert run.log == ["18"]


def test_what_exceeds_the_budget_is_counted(project):
    project.settings(triangle_budget=10)
    run = draw(project, "for (int i = 0; i < 8; i++) "
                        "gbx_draw_rectangle(0, AREA(i * 10, 0, 10, 10), GBX_WHITE, 0);")
    assert run.json["stats"]["draw"] == {"calls": 8, "dropped": 3}
    assert box_of(where(run.pixels, WHITE)) == (0, 0, 50, 10)


def test_drawing_in_a_tick_names_the_remedy(project):
    direct(project, tick='gbx_draw_text(0, 0, GBX_WHITE, "no");')
    project.scene([], script="Director")
    assert "do this in a draw hook" in project.run(status=1).stderr
