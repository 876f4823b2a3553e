import shutil

import numpy as np
import pytest

from support.director import direct
from support.hud import box, canvas, lettering
from support.pictures import assert_same_picture, blank, paste

ACCENTS = "¿Año? Größe, déjà"
TINY_BDF = """STARTFONT 2.1
FONT -tiny-tiny-medium-r-normal--4-40-75-75-p-30-iso10646-1
SIZE 4 75 75
FONTBOUNDINGBOX 3 4 0 -1
STARTPROPERTIES 4
CHARSET_REGISTRY "ISO10646"
CHARSET_ENCODING "1"
FONT_ASCENT 3
FONT_DESCENT 1
ENDPROPERTIES
CHARS 2
STARTCHAR i
ENCODING 105
SWIDTH 500 0
DWIDTH 2 0
BBX 1 3 0 0
BITMAP
80
80
80
ENDCHAR
STARTCHAR star
ENCODING 9733
SWIDTH 500 0
DWIDTH 4 0
BBX 3 3 0 -1
BITMAP
40
E0
A0
ENDCHAR
ENDFONT
"""


def text_at(x, y, text, size=(0, 0), name="Words", **properties):
    return box(name, anchor=[0, 1], position=[x, -y], size=size, Text={"text": text, **properties})


@pytest.mark.parametrize("width, height", [(320, 240), (640, 480)])
def test_accented_letters_are_exact(project, width, height):
    project.settings(display={"width": width, "height": height})
    direct(project, begin=f'gbx_text_set(gbx_find("Set"), "%s %d", "{ACCENTS}", 42);')
    decomposed = "¿An\u0303o? Gro\u0308ße, de\u0301ja\u0300"
    project.scene([canvas(text_at(9, 5, ACCENTS), text_at(9, 25, decomposed, color=[255, 0, 0]),
                          text_at(9, 45, "", name="Set"), box(Text={"text": ACCENTS}))],
                  script="Director")
    run = project.run(frames=5)
    expected = blank(width, height)
    paste(expected, lettering(ACCENTS), 9, 5)
    paste(expected, lettering(ACCENTS, (255, 0, 0)), 9, 25)
    paste(expected, lettering(f"{ACCENTS} 42"), 9, 45)
    paste(expected, lettering(ACCENTS), width // 2 - 68, height // 2 - 8)
    assert_same_picture(run.pixels, expected)
    assert "warning" not in run.stderr.lower()


def test_lines_break_and_align(project):
    project.scene([canvas(
        text_at(0, 0, "one two  three well-known\n\nincomprehensible", [80, 0]),
        text_at(100, 0, "a bb ccc  dddddd", [64, 80], align="right", vertical="bottom"),
        text_at(200, 0, "a\nbbb", [40, 60], align="center", vertical="middle", line_spacing=4),
        text_at(100, 100, "no wrapping here", [16, 16], wrap=False))])
    expected = blank()
    for words, x, y in [("one two", 0, 0), ("three", 0, 16), ("well-known", 0, 32),
                        ("incomprehe", 0, 64), ("nsible", 0, 80),
                        ("a bb ccc", 100, 48), ("dddddd", 116, 64),
                        ("a", 216, 12), ("bbb", 208, 32), ("no wrapping here", 100, 100)]:
        paste(expected, lettering(words), x, y)
    assert_same_picture(project.run().pixels, expected)


def test_511_bytes_fit_and_more_are_cut_between_characters(project):
    direct(project, begin=f'gbx_text_set(gbx_find("Set"), "{"é" * 300}");')
    project.scene([canvas(text_at(0, 0, "x" * 511, [320, 0], font="builtin:5x8"),
                          text_at(0, 100, "", [320, 0], name="Set"))], script="Director")
    run = project.run("--print", "Set.Text")
    assert run.json["printed"]["Set.Text"]["text"] == "é" * 255
    assert (run.json["stats"]["hud"]["glyphs"], run.json["stats"]["hud"]["glyphs_missing"]) == (
        511 + 255, 0)
    assert_same_picture(run.pixels[56:64, :315], lettering("x" * 63, size="5x8"))

    project.scene([canvas(text_at(0, 0, "x" * 512))])
    assert "Text.text must be at most 511 bytes long" in project.build(status=1).stderr


def test_a_missing_glyph_is_a_warning_and_a_question_mark(project):
    direct(project, "/* 語 is only in a comment */", begin='gbx_log("本");')
    project.scene([canvas(text_at(0, 0, "a日b"))], script="Director")
    run = project.run()
    assert 'actor "Canvas/Words": builtin:8x16 has no glyph for "日" (U+65E5)' in run.stderr
    assert 'director.c: none of the game\'s fonts has a glyph for "本" (U+672C),' in run.stderr
    assert_same_picture(run.pixels[:16, :24], lettering("a?b"))
    assert run.json["stats"]["hud"]["glyphs_missing"] == 1


def test_bdf_and_outline_fonts_are_cooked(project):
    project.write("assets/tiny.bdf", TINY_BDF)
    shutil.copy("/usr/share/fonts/opentype/spleen/spleen-16x32.otf",
                project.folder / "assets/large.otf")
    project.settings(assets={"assets/large.otf": {"size": 64}, "builtin:6x12": {"outline": True}})
    direct(project, begin='gbx_get(gbx_find("Set"), gbx_text)->font = FONT_TINY;'
                          'gbx_text_set(gbx_find("Set"), "i★ii");')
    project.scene([canvas(text_at(0, 0, "", name="Set"),
                          text_at(0, 20, "Aÿ z", font="assets/large.otf"),
                          text_at(10, 200, "Hi", font="builtin:6x12"))],
                  script="Director", background=[0, 0, 128])
    pixels = project.run().pixels
    assert ["".join(".#"[int(pixel[0] > 0)] for pixel in row) for row in pixels[:4, :10]] == [
        "#.....#.#.", "#..#..#.#.", "#.###.#.#.", "..#.#....."]
    large = lettering("Aÿ z", size="16x32")[..., 0].repeat(2, 0).repeat(2, 1) > 0
    assert ((pixels[20:84, :128, 0] > 0) != large).sum() < large.sum() / 50

    ink = np.pad(lettering("Hi", size="6x12")[..., 0] > 0, 1)
    near = np.any([np.roll(ink, (y, x), (0, 1)) for y in (-1, 0, 1) for x in (-1, 0, 1)], axis=0)
    expected = np.where(ink[..., None], 255, np.where(near[..., None], 0, [0, 0, 128]))
    assert_same_picture(pixels[199:213, 9:23], expected)


def test_a_file_that_is_no_font_is_named(project):
    project.write("assets/bad.ttf", b"\0\1\0\0 not a font")
    project.scene([canvas(text_at(0, 0, "a", font="assets/bad.ttf"),
                          text_at(0, 0, "a", name="Other", font="builtin:8x15"))])
    message = project.build(status=1).stderr
    assert "assets/bad.ttf: it cannot be read as a font" in message
    assert 'did you mean "builtin:8x16"?' in message
