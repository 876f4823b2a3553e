#include "runtime/render/mesh/records.h"

#include "runtime/render/mesh/fog_steps.h"
#include "runtime/render/mesh/loop_offsets.h"
#include "runtime/render/mesh/packet_cache.h"
#include "runtime/render/mesh/warp.h"

GBX_PREFER_SMALL_CODE

/** By GBX_BATCH_QUADS, GBX_BATCH_TEXTURED, and then whether it is Gouraud and whether it is lit.
 *  The last four are for the lit Gouraud faces of a GBX_CHUNK_SMOOTH. */
extern const gbx_painter gbx_painters[20];

/** It lists the face instead. */
extern const uint32_t gbx_listing_painter[];

/* With no packets. */
static gbx_batch_record record_of(const gbx_object *object, uint32_t number)
{
    const gbx_mesh_chunk *chunk = object->job.chunk;
    const gbx_mesh_batch *batch = gbx_batch_at(object, number);
    const uint32_t last_end =
        number ? batch[-1].faces_at + batch[-1].face_count * sizeof(uint32_t) : chunk->vertices_at;
    return (gbx_batch_record){
        .face_bytes = (uint16_t)(batch->face_count * sizeof(uint32_t)),
        .gap = (int16_t)(batch->faces_at - last_end),
        .painter = gbx_listing_painter,
        .flags = (uint8_t)(GBX_HAS(batch->flags, GBX_BATCH_QUADS) * RECORD_QUADS |
                           GBX_HAS(batch->flags, GBX_BATCH_DECALS) * RECORD_DECALS |
                           gbx_tolerance_is_doubled() * RECORD_DOUBLE_TOLERANCE),
        .sort_bias = batch->sort_bias,
        .shortfall = chunk->longest_edge - batch->longest_edge,
        .texel_size = batch->texel_size,
        .batch = (uint16_t)number,
    };
}

static void list_every_face(const gbx_object *object, const gbx_batch_record *record)
{
    for (; record->face_bytes; record++) {
        const gbx_mesh_batch *batch = gbx_batch_at(object, record->batch);
        const uint32_t *face = gbx_at(object->mesh, batch->faces_at);
        for (const uint32_t *end = face + batch->face_count; face != end; face++)
            *gbx_next_listed++ = (gbx_listed_face){face, NULL, record};
    }
}

/* Records that list every visible face. They last until the next call. */
static __attribute__((noinline)) const gbx_batch_record *without_packets(const gbx_object *object)
{
    static gbx_batch_record records[GBX_CHUNK_MAX_FACES + 1];
    const uint32_t count = object->job.chunk->batch_count;
    for (uint32_t i = 0; i < count; i++) records[i] = record_of(object, i);
    records[count].face_bytes = 0;
    records[count].gap = 0;
    if (!(object->job.look & GBX_LOOK_OVERSIZED)) return records;
    list_every_face(object, records);
    return NULL;
}

/* Fills in its record, and what its packets are to be built from. */
static void plan_batch(gbx_batch_record *record, gbx_face_source *source, const gbx_object *object,
                       uint32_t number)
{
    const gbx_mesh_batch *batch = gbx_batch_at(object, number);
    gbx_find_face_source(source, object, batch);
    *record = record_of(object, number);
    const uint32_t gouraud = GBX_HAS(source->style, GBX_STYLE_GOURAUD), lit = object->lit,
                   smooth = gouraud & lit & GBX_HAS(object->job.chunk->flags, GBX_CHUNK_SMOOTH);
    record->painter = gbx_painters[(source->style & (GBX_BATCH_QUADS | GBX_BATCH_TEXTURED)) +
                                   4 * (gouraud + 2 * lit + smooth)];
    if (gbx_is_fogged(object)) gbx_frame_fog.steps->adapt(object, batch, source, record);
    record->painter -= 2 * GBX_HAS(source->style, GBX_BATCH_WINDOWED);
    record->style = source->style % GBX_STYLE_COUNT;
    record->packet_bytes = gbx_packet_layouts[record->style].size;
}

static uint32_t bytes_needed(const gbx_object *object)
{
    uint32_t bytes = sizeof(uint32_t);
    for (uint32_t i = 0; i < object->job.chunk->batch_count; i++) {
        gbx_batch_record record;
        gbx_face_source source;
        plan_batch(&record, &source, object, i);
        bytes += sizeof record + source.face_count * record.packet_bytes;
    }
    return bytes;
}

static void write_records(uint32_t *next, const gbx_object *object)
{
    for (uint32_t i = 0; i < object->job.chunk->batch_count; i++) {
        gbx_batch_record *record = (gbx_batch_record *)next;
        gbx_face_source source;
        plan_batch(record, &source, object, i);
        next = (uint32_t *)(record + 1);
        for (uint32_t face = 0; face < source.face_count; face++) {
            gbx_face_corners corners;
            gbx_read_face(&corners, &source, face);
            *next = gbx_packet_length(record->packet_bytes);
            next = gbx_write_packet(next, source.style, source.texture, &corners);
        }
    }
    *next = 0;
}

/* If the cache has room. */
static __attribute__((noinline, cold)) void rebuild(gbx_object *object)
{
    gbx_cached_chunk *cached = object->job.cached;
    gbx_find_chunk_colors(object);
    /* Fog may need larger packets than the chunk had. */
    const uint32_t bytes = bytes_needed(object);
    gbx_packet_cache_used -= cached->bytes;
    if (bytes > cached->bytes) gbx_packet_cache_allocate(cached, bytes);
    gbx_packet_cache_used += cached->bytes;
    cached->look = GBX_PACKETS_UNBUILT;
    if (!cached->records) return;
    const bool needs_care =
        gbx_is_fogged(object) || object->job.chunk->flags & GBX_CHUNK_HAS_EFFECTS;
    cached->look = object->job.look | (needs_care ? GBX_PACKETS_NEED_CARE : 0);
    write_records((uint32_t *)cached->records, object);
}

const gbx_batch_record *gbx_find_records(gbx_object *object)
{
    const gbx_mesh_chunk *chunk = object->job.chunk;
    const gbx_cached_chunk *cached = object->job.cached;
    const uint32_t look = object->job.look;
    const bool fogged = gbx_is_fogged(object);
    if (fogged) gbx_frame_fog.steps->measure(object);
    if (!object->cached_chunks || look & GBX_LOOK_OVERSIZED) return without_packets(object);
    if ((cached->look & ~GBX_PACKETS_NEED_CARE) != look) rebuild(object);
    /* A veil doubles a face. */
    if (!cached->records || chunk->triangle_count << fogged > gbx_frame.triangles_left)
        return without_packets(object);
    if (chunk->flags & GBX_CHUNK_HAS_EFFECTS) gbx_material_effects->scroll(cached->records, object);
    if (fogged) gbx_find_chunk_colors(object);
    return cached->records;
}
