/* A font for Text: its glyphs, and the image that holds them. */
#pragma once

#include <stdint.h>

/* These come first and in order. One that the font lacks is a question mark with no character. */
enum { GBX_FIRST_ASCII = ' ', GBX_ASCII_GLYPHS = '~' - ' ' + 1 };

typedef struct {
    uint32_t character;
    uint8_t u, v, width, height; /* within its tile */
    int8_t left, top;            /* from the pen, at the top of the line */
    uint8_t advance, tile;
} gbx_glyph;
_Static_assert(sizeof(gbx_glyph) == 12, "a new layout needs a new GBX_BANK_VERSION");

typedef struct {
    uint16_t image; /* entry number */
    uint16_t glyph_count, line_height;
    uint16_t is_default;
    gbx_glyph glyphs[]; /* by rising character */
} gbx_typeface_header;
_Static_assert(sizeof(gbx_typeface_header) == 8, "a new layout needs a new GBX_BANK_VERSION");

/** NULL if the font lacks it. */
static inline const gbx_glyph *gbx_find_glyph(const gbx_typeface_header *font, uint32_t character)
{
    if (character - GBX_FIRST_ASCII < GBX_ASCII_GLYPHS) {
        const gbx_glyph *glyph = &font->glyphs[character - GBX_FIRST_ASCII];
        return glyph->character == character ? glyph : 0;
    }
    uint32_t low = GBX_ASCII_GLYPHS, high = font->glyph_count;
    while (low < high) {
        uint32_t middle = (low + high) / 2;
        if (font->glyphs[middle].character == character) return &font->glyphs[middle];
        if (font->glyphs[middle].character < character)
            low = middle + 1;
        else
            high = middle;
    }
    return 0;
}
