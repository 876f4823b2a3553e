/* UTF-8 text, broken into lines. */
#pragma once

#include <greybox/hud.h>

#include "formats/typeface.h"
#include "runtime/core/scalar.h"

enum { GBX_BROKEN_CHARACTER = 0xFFFD };

typedef struct {
    uint32_t character;
    const char *next;
} gbx_decoded;

/** For a character that starts with a byte above 127. It stops at any terminator. */
gbx_decoded gbx_decode_wide(const char *text);

GBX_INLINE uint32_t gbx_next_character(const char **text)
{
    const uint8_t first = (uint8_t) * *text;
    const gbx_decoded found =
        first & 0x80 ? gbx_decode_wide(*text) : (gbx_decoded){first, *text + 1};
    *text = found.next;
    return found.character;
}

/** What stands for a character that the font lacks. */
const gbx_glyph *gbx_stand_in(const gbx_typeface_header *font, uint32_t character);

typedef struct {
    const char *end;  /* of what it shows */
    const char *next; /* line, or NULL after the last */
    int32_t width;
} gbx_line;

/** The line that starts at `text`. It has at least one character, however small `most_width`. */
gbx_line gbx_break_line(const gbx_typeface_header *font, const char *text, int32_t most_width);

typedef struct {
    int32_t width, height;
} gbx_pixel_size;

/** `box_width` is zero if it has none. */
gbx_pixel_size gbx_measure_text(const gbx_typeface_header *font, const gbx_text *text,
                                int32_t box_width);

static inline int32_t gbx_wrap_width(const gbx_text *text, int32_t box_width)
{
    return text->wrap && box_width > 0 ? box_width : INT32_MAX;
}

/** The length of `text` without a character that its end cuts in two. */
size_t gbx_whole_characters(const char *text, size_t length);
