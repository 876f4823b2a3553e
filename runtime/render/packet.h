/* How a mesh's faces become GPU packets. */
#pragma once

#include "formats/bank.h"
#include "formats/mesh.h"
#include "runtime/render/frame.h"
#include "runtime/render/object.h"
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

/** In bytes. A corner's colour, where it has one, is the word before its position. */
typedef union {
    struct {
        uint8_t size, first_position, corner_size;
        uint8_t command;
    };
    uint32_t word;
} gbx_packet_layout;

extern const gbx_packet_layout gbx_packet_layouts[GBX_STYLE_COUNT];

GBX_INLINE uint32_t gbx_packet_length(uint32_t bytes)
{
    return (bytes / 4 - 1) << GP0_LENGTH_SHIFT;
}

typedef struct {
    uint32_t xy[4], color[4];
    uint32_t uv01, uv23; /* a byte for each u and v */
} gbx_polygon;

/** Writes all of a packet but its link, and returns its end. */
GBX_INLINE uint32_t *gbx_write_polygon(uint32_t *packet, uint32_t style,
                                       const gbx_texture_binding *texture,
                                       const gbx_polygon *polygon)
{
    bool textured = style & GBX_BATCH_TEXTURED, gouraud = style & GBX_STYLE_GOURAUD;
    uint32_t uv01 = 0, uv23 = 0;
    uint32_t *word = packet + 1;
    if (style & GBX_BATCH_WINDOWED) *word++ = texture->window;
    *word++ = GP0(GBX_POLYGON_COMMAND(style)) | polygon->color[0];
    *word++ = polygon->xy[0];
    if (textured) {
        uv01 = polygon->uv01 + texture->uv_offset;
        uv23 = polygon->uv23 + texture->uv_offset;
        *word++ = (uv01 & 0xFFFF) | texture->palette;
    }
    if (gouraud) *word++ = polygon->color[1];
    *word++ = polygon->xy[1];
    if (textured) *word++ = uv01 >> 16 | texture->page;
    if (gouraud) *word++ = polygon->color[2];
    *word++ = polygon->xy[2];
    if (textured) *word++ = uv23 & 0xFFFF;
    if (style & GBX_BATCH_QUADS) {
        if (gouraud) *word++ = polygon->color[3];
        *word++ = polygon->xy[3];
        if (textured) *word++ = uv23 >> 16;
    }
    if (style & GBX_BATCH_WINDOWED) *word++ = GP0(GP0_TEXTURE_WINDOW);
    return word;
}

/** Draws a polygon from the frame's own packet memory, if the triangle budget allows. */
GBX_INLINE void gbx_draw_polygon(uint32_t slot, uint32_t style, const gbx_texture_binding *texture,
                                 const gbx_polygon *polygon)
{
    int32_t triangles = style & GBX_BATCH_QUADS ? 2 : 1;
    int32_t left = gbx_frame.triangles_left - triangles;
    if (left < 0) {
        gbx_mesh_counters.triangles_dropped += (uint32_t)triangles;
        return;
    }
    gbx_frame.triangles_left = left;
    uint32_t *packet = gbx_frame.next_packet;
    uint32_t *end = gbx_write_polygon(packet, style, texture, polygon);
    gbx_frame.next_packet = end;
    gbx_link_packet(&gbx_frame.slots[slot], packet,
                    gbx_packet_length((uint32_t)(end - packet) * 4));
}

/** How many slots deeper than they lie a batch's faces are sorted. */
GBX_INLINE int32_t gbx_slot_bias(const gbx_object *object, const gbx_mesh_batch *batch)
{
    if (!batch->sort_bias) return object->slot_bias;
    return object->slot_bias +
           gbx_min(gbx_multiply_shift(batch->sort_bias, object->step, 16 + object->slot_shift),
                   GBX_DEPTH_SLOTS / 4);
}

GBX_INLINE bool gbx_batch_has(const gbx_object *object, const gbx_mesh_batch *batch,
                              const uint32_t *face)
{
    return (uintptr_t)(face - (const uint32_t *)gbx_at(object->mesh, batch->faces_at)) <
           batch->face_count;
}

/** A batch, with its chunk's colours as they are to be drawn. */
typedef struct {
    const uint32_t *faces;
    const uint32_t *colors;
    const gbx_texture_binding *texture;
    uint32_t face_count, style;
    int32_t slot_bias;
    bool decals;
    int32_t tolerance; /* half pixels by which the middle of an edge may be drawn from where it
                          belongs */
} gbx_face_source;

gbx_face_source gbx_face_source_of(const gbx_object *object, const gbx_mesh_batch *batch,
                                   const uint32_t *colors);

/* material_effects.c, for a batch that has an effect or whose object blends. */

uint32_t gbx_blend_of(const gbx_object *object, const gbx_mesh_batch *batch);

/** Gives the source a binding that lasts until the next call. */
void gbx_apply_effects(gbx_face_source *source, const gbx_object *object,
                       const gbx_mesh_batch *batch);

/** Changes the source's style, and `binding`, which becomes its own. */
void gbx_blend_source(gbx_face_source *source, gbx_texture_binding *binding, uint32_t blend);

/** Brings the batch's prebuilt packets up to this frame, and returns their layout. */
uint32_t gbx_refresh_packets(uint8_t *packets, const gbx_object *object,
                             const gbx_mesh_batch *batch);

/** Fills in all of a polygon but its positions. */
GBX_INLINE void gbx_read_face(gbx_polygon *polygon, const gbx_face_source *source, uint32_t face)
{
    uint32_t shades = source->faces[source->face_count + face];
    polygon->color[0] = polygon->color[1] = polygon->color[2] = polygon->color[3] =
        source->colors[shades & 0xFF];
    if (source->style & GBX_STYLE_GOURAUD) {
        polygon->color[1] = source->colors[shades >> 8 & 0xFF];
        polygon->color[2] = source->colors[shades >> 16 & 0xFF];
        polygon->color[3] = source->colors[shades >> 24];
    }
    polygon->uv01 = polygon->uv23 = 0;
    if (source->style & GBX_BATCH_TEXTURED) {
        const uint32_t *uvs = source->faces + 2 * (source->face_count + face);
        polygon->uv01 = uvs[0];
        polygon->uv23 = uvs[1];
    }
}

/** The size of a packet for each of the chunk's faces. */
uint32_t gbx_chunk_packet_bytes(const gbx_object *object, const gbx_mesh_chunk *chunk);

/** Writes those packets, so that a frame has only to fill in positions and links. */
void gbx_prebuild_packets(uint32_t *packets, const gbx_object *object, const gbx_mesh_chunk *chunk,
                          const uint32_t *colors);
