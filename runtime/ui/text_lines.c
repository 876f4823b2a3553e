#include "runtime/ui/text_lines.h"

static bool continues(char byte)
{
    return (byte & 0xC0) == 0x80;
}

/* Zero for a byte that starts no character. */
static int bytes_after(uint8_t first)
{
    return first >= 0xF8 ? 0 : (first >= 0xC0) + (first >= 0xE0) + (first >= 0xF0);
}

gbx_decoded gbx_decode_wide(const char *text)
{
    const uint8_t first = (uint8_t)*text++;
    int left = bytes_after(first);
    if (left == 0) return (gbx_decoded){GBX_BROKEN_CHARACTER, text};
    uint32_t character = first & 0x3FU >> left;
    for (; left > 0 && continues(*text); left--) character = character << 6 | (*text++ & 0x3F);
    return (gbx_decoded){left || character < 0x80 ? GBX_BROKEN_CHARACTER : character, text};
}

size_t gbx_whole_characters(const char *text, size_t length)
{
    size_t start = length;
    while (start > 0 && continues(text[start - 1])) start--;
    bool is_cut = start > 0 && start + (size_t)bytes_after((uint8_t)text[start - 1]) > length;
    return is_cut ? start - 1 : length;
}

const gbx_glyph *gbx_stand_in(const gbx_typeface_header *font, uint32_t character)
{
    static const gbx_glyph nothing;
    if (character == '\r') return &nothing;
    return &font->glyphs[(character == '\t' ? ' ' : '?') - GBX_FIRST_ASCII];
}

static const char *after_spaces(const char *text)
{
    while (*text == ' ') text++;
    return text;
}

gbx_line gbx_break_line(const gbx_typeface_header *font, const char *text, int32_t most_width)
{
    gbx_line fitting = {0}; /* up to the last place between words */
    int32_t width = 0;
    uint32_t previous = ' ';
    for (const char *at = text;;) {
        /* Most characters are ASCII, and within a word that fits. */
        for (uint32_t letter; previous != '-' && (letter = (uint8_t)*at) - '.' <= '~' - '.'; at++) {
            const int32_t wider = width + font->glyphs[letter - GBX_FIRST_ASCII].advance;
            if (wider > most_width) break;
            width = wider;
            previous = letter;
        }
        const char *start = at;
        const uint32_t character = gbx_next_character(&at);
        if (character == '\0' || character == '\n') {
            bool spaces_overhang = width > most_width && previous == ' ' && fitting.end;
            return (gbx_line){spaces_overhang ? fitting.end : start, character ? at : NULL,
                              spaces_overhang ? fitting.width : width};
        }
        if (character == ' ' ? previous != ' ' : previous == '-' && start - text > 1)
            fitting = (gbx_line){start, start, width};
        const gbx_glyph *glyph = gbx_find_glyph(font, character);
        const int32_t advance = (glyph ? glyph : gbx_stand_in(font, character))->advance;
        if (advance > most_width - width && character != ' ' && advance && start != text) {
            if (!fitting.end) return (gbx_line){start, start, width};
            fitting.next = after_spaces(fitting.next);
            return fitting;
        }
        width += advance;
        previous = character;
    }
}

gbx_pixel_size gbx_measure_text(const gbx_typeface_header *font, const gbx_text *text,
                                int32_t box_width)
{
    gbx_pixel_size extent = {0, -text->line_spacing};
    for (const char *at = text->text; at;) {
        gbx_line line = gbx_break_line(font, at, gbx_wrap_width(text, box_width));
        extent.width = gbx_max(extent.width, line.width);
        extent.height += font->line_height + text->line_spacing;
        at = line.next;
    }
    return extent;
}
