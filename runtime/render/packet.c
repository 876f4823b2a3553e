#include "runtime/render/packet.h"

#include "runtime/render/screen.h"

#define CORNER_WORDS(style) \
    (1 + GBX_HAS(style, GBX_BATCH_TEXTURED) + GBX_HAS(style, GBX_STYLE_GOURAUD))

/* A link, the command with the first colour, the corners, and a window set before and reset after.
 */
#define LAYOUT(style)                                                                             \
    {                                                                                             \
        .size = 4 * (2 + (3 + GBX_HAS(style, GBX_BATCH_QUADS)) * CORNER_WORDS(style) -            \
                     GBX_HAS(style, GBX_STYLE_GOURAUD) + 2 * GBX_HAS(style, GBX_BATCH_WINDOWED)), \
        .first_position = 4 * (2 + GBX_HAS(style, GBX_BATCH_WINDOWED)),                           \
        .corner_size = 4 * CORNER_WORDS(style), .command = GBX_POLYGON_COMMAND(style)             \
    }
#define FOUR_LAYOUTS(first) \
    LAYOUT(first), LAYOUT((first) + 1), LAYOUT((first) + 2), LAYOUT((first) + 3)

const gbx_packet_layout gbx_packet_layouts[GBX_STYLE_COUNT] = {FOUR_LAYOUTS(0), FOUR_LAYOUTS(4),
                                                               FOUR_LAYOUTS(8), FOUR_LAYOUTS(12)};

GBX_INLINE gbx_face_source plain_source(const gbx_object *object, const gbx_mesh_batch *batch,
                                        const uint32_t *colors)
{
    const gbx_mesh_header *mesh = object->mesh;
    const uint16_t *texture_ids = gbx_at(mesh, mesh->textures_at);
    return (gbx_face_source){
        .faces = gbx_at(mesh, batch->faces_at),
        .colors = colors,
        .texture = gbx_texture_binding_of(
            batch->flags & GBX_BATCH_TEXTURED ? texture_ids[batch->texture] : 0),
        .face_count = batch->face_count,
        .decals = batch->flags & GBX_BATCH_DECALS,
        .tolerance = gbx_tolerance(batch->texel_size, object->size)
                     << (gbx_frame.video.width >= 512),
        .slot_bias = gbx_slot_bias(object, batch),
        .style = gbx_style_of(batch->flags, object->lit),
    };
}

static __attribute__((noinline)) gbx_face_source
source_with_effects(const gbx_object *object, const gbx_mesh_batch *batch, const uint32_t *colors)
{
    gbx_face_source source = plain_source(object, batch, colors);
    gbx_apply_effects(&source, object, batch);
    return source;
}

GBX_HOT("6_doubtful.1")
gbx_face_source gbx_face_source_of(const gbx_object *object, const gbx_mesh_batch *batch,
                                   const uint32_t *colors)
{
    if (batch->effect | object->blend) return source_with_effects(object, batch, colors);
    return plain_source(object, batch, colors);
}

uint32_t gbx_chunk_packet_bytes(const gbx_object *object, const gbx_mesh_chunk *chunk)
{
    const gbx_mesh_batch *batches = gbx_at(object->mesh, chunk->batches_at);
    uint32_t bytes = 0;
    for (uint32_t i = 0; i < chunk->batch_count; i++)
        bytes += (uint32_t)batches[i].face_count *
                 gbx_packet_layouts[gbx_face_source_of(object, &batches[i], NULL).style %
                                    GBX_STYLE_COUNT]
                     .size;
    return bytes;
}

void gbx_prebuild_packets(uint32_t *packets, const gbx_object *object, const gbx_mesh_chunk *chunk,
                          const uint32_t *colors)
{
    const gbx_mesh_batch *batches = gbx_at(object->mesh, chunk->batches_at);
    for (uint32_t i = 0; i < chunk->batch_count; i++) {
        const gbx_face_source source = gbx_face_source_of(object, &batches[i], colors);
        const gbx_texture_binding texture = *source.texture;
        for (uint32_t face = 0; face < source.face_count; face++) {
            gbx_polygon polygon = {0};
            gbx_read_face(&polygon, &source, face);
            packets = gbx_write_polygon(packets, source.style, &texture, &polygon);
        }
    }
}
