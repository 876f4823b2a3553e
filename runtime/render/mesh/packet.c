#include "runtime/render/mesh/packet.h"

/* A link, the command with the first colour, the corners, and a window set before and reset after.
 */
#define LAYOUT(style)                                                                             \
    {                                                                                             \
        .size = 4 * (2 + (3 + GBX_HAS(style, GBX_BATCH_QUADS)) * GBX_CORNER_WORDS(style) -        \
                     GBX_HAS(style, GBX_STYLE_GOURAUD) + 2 * GBX_HAS(style, GBX_BATCH_WINDOWED)), \
        .first_position = 4 * (2 + GBX_HAS(style, GBX_BATCH_WINDOWED)),                           \
        .corner_size = 4 * GBX_CORNER_WORDS(style)                                                \
    }
#define FOUR_LAYOUTS(first) \
    LAYOUT(first), LAYOUT((first) + 1), LAYOUT((first) + 2), LAYOUT((first) + 3)

const gbx_packet_layout gbx_packet_layouts[GBX_STYLE_COUNT] = {FOUR_LAYOUTS(0), FOUR_LAYOUTS(4),
                                                               FOUR_LAYOUTS(8), FOUR_LAYOUTS(12)};

uint32_t *gbx_write_packet(uint32_t *packet, uint32_t style, const gbx_texture_binding *texture,
                           const gbx_face_corners *corners)
{
    bool textured = style & GBX_BATCH_TEXTURED, gouraud = style & GBX_STYLE_GOURAUD;
    uint32_t uv01 = 0, uv23 = 0;
    uint32_t *word = packet + 1;
    if (style & GBX_BATCH_WINDOWED) *word++ = texture->window;
    *word++ = GP0(GBX_POLYGON_COMMAND(style)) | corners->color[0];
    *word++ = corners->xy[0];
    if (textured) {
        uv01 = corners->uv01 + texture->uv_offset;
        uv23 = corners->uv23 + texture->uv_offset;
        *word++ = (uv01 & 0xFFFF) | texture->palette;
    }
    if (gouraud) *word++ = corners->color[1];
    *word++ = corners->xy[1];
    if (textured) *word++ = uv01 >> 16 | texture->page;
    if (gouraud) *word++ = corners->color[2];
    *word++ = corners->xy[2];
    if (textured) *word++ = uv23 & 0xFFFF;
    if (style & GBX_BATCH_QUADS) {
        if (gouraud) *word++ = corners->color[3];
        *word++ = corners->xy[3];
        if (textured) *word++ = uv23 >> 16;
    }
    if (style & GBX_BATCH_WINDOWED) *word++ = GP0(GP0_TEXTURE_WINDOW);
    return word;
}
