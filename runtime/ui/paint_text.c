#include <greybox/draw.h>

#include "runtime/psx/system.h"
#include "runtime/ui/hud.h"
#include "runtime/ui/text_lines.h"

typedef struct {
    gbx_stream stream;
    const gbx_typeface_header *font;
    const gbx_image_header *atlas;
    gbx_pixel_box clip;
    uint32_t command;
    uint32_t missing;
    const char *after_glyph; /* that was last looked up */

    /* Of the tile that the last glyph was in. */
    uint32_t tile, mode, texel;
} pen;

static void turn_to_tile(pen *writing, uint32_t tile)
{
    const gbx_texture_binding *texture = gbx_texture_binding_of(writing->atlas->tiles[tile]);
    writing->tile = tile;
    writing->mode = gbx_flat_mode(texture->page >> 16, GBX_BLEND_OPAQUE);
    writing->texel = texture->palette | (texture->uv_offset & 0xFFFF);
}

static __attribute__((noinline)) void add_any_glyph(pen *writing, const gbx_glyph *glyph, int32_t x,
                                                    int32_t y)
{
    const gbx_pixel_box box = gbx_pixel_box_overlap(
        (gbx_pixel_box){x, y, x + glyph->width, y + glyph->height}, writing->clip);
    if (gbx_pixel_box_is_empty(box)) return;
    if (glyph->tile != writing->tile) turn_to_tile(writing, glyph->tile);
    uint32_t *words = gbx_stream_take(&writing->stream, writing->mode, 4);
    if (!words) return;
    words[0] = writing->command;
    words[1] = gbx_gpu_point(box.left, box.top);
    words[2] =
        writing->texel + (uint32_t)(glyph->u + box.left - x + (glyph->v + box.top - y) * 256);
    words[3] = gbx_gpu_point(box.right - box.left, box.bottom - box.top);
}

/* Returns its advance. Its bytes are read as two words, as each load takes as long. */
GBX_INLINE int32_t add_glyph(pen *writing, const gbx_glyph *glyph, int32_t x, int32_t y)
{
    const uint32_t *packed = (const void *)glyph;
    const uint32_t texels = packed[1], placing = packed[2];
    const int32_t width = (uint8_t)(texels >> 16), height = (uint8_t)(texels >> 24);
    x += (int8_t)placing;
    y += (int8_t)(placing >> 8);
    const gbx_pixel_box *clip = &writing->clip;
    if (x < clip->left || y < clip->top || x + width > clip->right || y + height > clip->bottom ||
        placing >> 24 != writing->tile) {
        add_any_glyph(writing, glyph, x, y);
    } else if (width) {
        uint32_t *words = gbx_stream_take(&writing->stream, writing->mode, 4);
        if (words) {
            words[0] = writing->command;
            words[1] = gbx_gpu_point(x, y);
            words[2] = writing->texel + (texels & 0xFFFF);
            words[3] = gbx_gpu_point(width, height);
        }
    }
    return (uint8_t)(placing >> 16);
}

static __attribute__((noinline)) const gbx_glyph *look_up(pen *writing, const char *at)
{
    const uint32_t character = gbx_next_character(&at);
    const gbx_glyph *glyph = gbx_find_glyph(writing->font, character);
    writing->after_glyph = at;
    writing->missing += !glyph && character > ' ';
    return glyph ? glyph : gbx_stand_in(writing->font, character);
}

static void add_line(pen *writing, const char *at, const char *end, int32_t x, int32_t y)
{
    const gbx_glyph *ascii = writing->font->glyphs;
    while (at != end) {
        const uint32_t place = (uint8_t)*at - (uint32_t)GBX_FIRST_ASCII;
        if (place < GBX_ASCII_GLYPHS && ascii[place].character) {
            x += add_glyph(writing, &ascii[place], x, y);
            at++;
        } else {
            const gbx_glyph *glyph = look_up(writing, at);
            add_any_glyph(writing, glyph, x + glyph->left, y + glyph->top);
            x += glyph->advance;
            at = writing->after_glyph;
        }
    }
}

/* `alignment` counts halves of the room to spare. */
static int32_t aligned(int32_t from, int32_t to, int32_t length, int32_t alignment)
{
    return from + ((to - from - length) * alignment >> 1);
}

uint32_t gbx_paint_text(gbx_stream *stream, const gbx_hud_node *node, uint32_t color)
{
    const gbx_text *text = node->text;
    const gbx_typeface_header *font = gbx_font_of(text);
    if (!font) return (uint32_t)__builtin_strlen(text->text);
    /* The pen is read for every glyph, and nothing that is called from here uses the scratchpad. */
    pen *const writing = (void *)GBX_SCRATCHPAD;
    *writing = (pen){.stream = *stream,
                     .font = font,
                     .atlas = gbx_image_of((gbx_image_id){font->image}),
                     .clip = node->clip,
                     .command = GP0(GP0_RECTANGLE | GP0_TEXTURED) | gbx_texel_tint(color)};
    turn_to_tile(writing, 0);
    const gbx_pixel_box box = node->box;
    const int32_t width = box.right - box.left;
    int32_t y = box.top;
    if (text->vertical != GBX_ALIGN_TOP)
        y = aligned(box.top, box.bottom, gbx_measure_text(font, text, width).height,
                    text->vertical);
    for (const char *at = text->text; at; y += font->line_height + text->line_spacing) {
        const gbx_line line = gbx_break_line(font, at, gbx_wrap_width(text, width));
        /* No glyph strays a whole line from its own. */
        if (y + 2 * font->line_height > node->clip.top && y - font->line_height < node->clip.bottom)
            add_line(writing, at, line.end, aligned(box.left, box.right, line.width, text->align),
                     y);
        at = line.next;
    }
    *stream = writing->stream;
    return writing->missing;
}
