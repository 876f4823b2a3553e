/* How a mesh's faces become GPU packets. */
#pragma once

#include "formats/mesh.h"
#include "runtime/render/frame.h"
#include "runtime/render/textures.h"

/* A packet's style is its batch's flags, with this one for whichever way its colours vary. */
enum { GBX_STYLE_GOURAUD = GBX_BATCH_COLORS_VARY, GBX_STYLE_COUNT = 2 * GBX_STYLE_GOURAUD };

/* It changes the command, and not the layout. */
enum { GBX_STYLE_BLENDED = GBX_STYLE_COUNT };

GBX_INLINE uint32_t gbx_style_of(uint32_t batch_flags, bool lit)
{
    if (lit && batch_flags & GBX_BATCH_SHADES_VARY) batch_flags |= GBX_STYLE_GOURAUD;
    return batch_flags % GBX_STYLE_COUNT;
}

#define GBX_HAS(style, flag) (((style) & (flag)) != 0)
#define GBX_POLYGON_COMMAND(style)                              \
    (GP0_POLYGON | GBX_HAS(style, GBX_BATCH_QUADS) * GP0_QUAD | \
     GBX_HAS(style, GBX_BATCH_TEXTURED) * GP0_TEXTURED |        \
     GBX_HAS(style, GBX_STYLE_GOURAUD) * GP0_GOURAUD |          \
     GBX_HAS(style, GBX_STYLE_BLENDED) * GP0_BLENDED)

#define GBX_CORNER_WORDS(style) \
    (1 + GBX_HAS(style, GBX_BATCH_TEXTURED) + GBX_HAS(style, GBX_STYLE_GOURAUD))

/** In bytes. A corner's colour, where it has one, is the word before its position. */
typedef struct {
    uint8_t size, first_position, corner_size;
} gbx_packet_layout;

extern const gbx_packet_layout gbx_packet_layouts[GBX_STYLE_COUNT];

GBX_INLINE uint32_t gbx_packet_length(uint32_t bytes)
{
    return (bytes / 4 - 1) << GP0_LENGTH_SHIFT;
}

typedef struct {
    uint32_t xy[4], color[4];
    uint32_t uv01, uv23; /* a byte for each u and v */
} gbx_face_corners;

/** Writes all of a packet but its link, and returns its end. */
uint32_t *gbx_write_packet(uint32_t *packet, uint32_t style, const gbx_texture_binding *texture,
                           const gbx_face_corners *corners);
