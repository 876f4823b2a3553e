#include <stdlib.h>
#include <string.h>

#include "runtime/ui/text_lines.h"
#include "tests/unit/unit.h"

/* ASCII and "é", each as wide as its number says. */
static gbx_typeface_header *uneven_font(void)
{
    gbx_typeface_header *font =
        calloc(1, sizeof *font + (GBX_ASCII_GLYPHS + 1) * sizeof(gbx_glyph));
    font->glyph_count = GBX_ASCII_GLYPHS + 1;
    for (uint32_t i = 0; i <= GBX_ASCII_GLYPHS; i++) {
        uint32_t character = i < GBX_ASCII_GLYPHS ? GBX_FIRST_ASCII + i : 0xE9;
        font->glyphs[i] =
            (gbx_glyph){.character = character, .advance = (uint8_t)(1 + character % 7)};
    }
    return font;
}

static int32_t width_of(const gbx_typeface_header *font, const char *from, const char *to)
{
    int32_t width = 0;
    while (from < to) {
        uint32_t character = gbx_next_character(&from);
        const gbx_glyph *glyph = gbx_find_glyph(font, character);
        width += (glyph ? glyph : gbx_stand_in(font, character))->advance;
    }
    assert_ptr_equal(from, to);
    return width;
}

/* Exactly as long as it needs to be, so that the sanitizer sees a byte too many. */
static char *random_text(void)
{
    static const char *const pieces[] = {"a",  "W", "ill", " ",    "  ",  "-",
                                         "\n", "é", "日",  "\xC3", "\x80"};
    char text[128] = "";
    for (size_t length = 0, count = random_bits() % 30; count > 0; count--) {
        const char *piece = pieces[random_bits() % (sizeof pieces / sizeof *pieces)];
        memcpy(text + length, piece, strlen(piece) + 1);
        length += strlen(piece);
    }
    return memcpy(malloc(strlen(text) + 1), text, strlen(text) + 1);
}

TEST(lines_fit_and_lose_nothing_but_spaces)
{
    gbx_typeface_header *font = uneven_font();
    for (int trial = 0; trial < TRIALS; trial++) {
        char *text = random_text();
        const int32_t most = 7 + (int32_t)(random_bits() % 40);
        for (const char *at = text; at;) {
            const gbx_line line = gbx_break_line(font, at, most);
            const char *next = line.next ? line.next : text + strlen(text);
            assert_true(line.end >= at && next >= line.end && (!line.next || next > at));
            assert_int_equal(line.width, width_of(font, at, line.end));
            assert_true(line.width <= most || at + strspn(at, " ") >= line.end);
            assert_true(line.end + strspn(line.end, " \n") >= next);
            at = line.next;
        }
        free(text);
    }
    free(font);
}

TEST(characters_are_decoded_and_never_cut)
{
    const char *text = "aé€😀\xE2\x82", *at = text;
    const uint32_t expected[] = {'a', 0xE9, 0x20AC, 0x1F600, GBX_BROKEN_CHARACTER, 0};
    for (size_t i = 0; i < sizeof expected / sizeof *expected; i++)
        assert_int_equal(gbx_next_character(&at), expected[i]);
    const size_t whole[] = {0, 1, 1, 3, 3, 3, 6, 6, 6, 6, 10, 10, 10};
    for (size_t length = 0; length < sizeof whole / sizeof *whole; length++)
        assert_int_equal(gbx_whole_characters(text, length), whole[length]);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(lines_fit_and_lose_nothing_but_spaces),
        cmocka_unit_test(characters_are_decoded_and_never_cut),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
