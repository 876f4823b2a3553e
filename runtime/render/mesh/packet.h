/* How a mesh's faces become GPU packets. */
#pragma once

#include "formats/bank.h"
#include "formats/mesh.h"
#include "runtime/render/frame.h"
#include "runtime/render/mesh/records.h"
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
} gbx_polygon;

/** Writes all of a packet but its link, and returns its end. */
uint32_t *gbx_write_polygon(uint32_t *packet, uint32_t style, const gbx_texture_binding *texture,
                            const gbx_polygon *polygon);

/** Draws a polygon from the frame's own packet memory, if the triangle budget allows. */
void gbx_draw_polygon(uint32_t *slot, uint32_t style, const gbx_texture_binding *texture,
                      const gbx_polygon *polygon);

GBX_INLINE bool gbx_tolerance_is_doubled(void)
{
    return gbx_frame.video.width >= 512;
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

/** Sets the job's `colors` for its chunk, until the next call. Prebuilt packets hold an unlit
 * chunk's colours already, so these are found only when needed. */
void gbx_find_chunk_colors(gbx_object *object);

/** In slots. */
enum { GBX_MOST_BATCH_BIAS = 512 };

/** With the job's colours. */
void gbx_find_face_source(gbx_face_source *source, const gbx_object *object,
                          const gbx_mesh_batch *batch);

/** Fills in all of a polygon but its positions. */
void gbx_read_face(gbx_polygon *polygon, const gbx_face_source *source, uint32_t face);

/* material_effects.c, for a batch that has an effect or whose object blends. */

uint32_t gbx_blend_of(const gbx_object *object, const gbx_mesh_batch *batch);

/** Changes the source's style, and `binding`, which becomes its own. */
void gbx_blend_source(gbx_face_source *source, gbx_texture_binding *binding, uint32_t blend);

/** The build links these only if a mesh or a script may need them. */
extern const struct gbx_effect_steps {
    /* Gives the source a binding that lasts until the next call. */
    void (*apply)(gbx_face_source *source, const gbx_object *object, const gbx_mesh_batch *batch);
    /* Brings the texels of the prebuilt packets of the job's chunk up to this frame. */
    void (*scroll)(gbx_batch_record *records, const gbx_object *object);
} * gbx_material_effects;
