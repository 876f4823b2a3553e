/* Prepares a chunk for the face loops: a record of each batch, and its prebuilt packets. */
#include "runtime/render/fog.h"
#include "runtime/render/mesh/listed_faces.h"

GBX_PREFER_SMALL_CODE

static gbx_batch_record spare_records[GBX_CHUNK_MAX_FACES + 1];

static const gbx_mesh_batch *batches_of(const gbx_chunk_job *job)
{
    return gbx_at(job->object->mesh, job->chunk->batches_at);
}

/* With no packets. */
static gbx_batch_record record_of(const gbx_chunk_job *job, uint32_t number)
{
    const gbx_mesh_batch *batch = batches_of(job) + number;
    const uint32_t last_end = number ? batch[-1].faces_at + batch[-1].face_count * sizeof(uint32_t)
                                     : job->chunk->vertices_at;
    return (gbx_batch_record){
        .face_bytes = (uint16_t)(batch->face_count * sizeof(uint32_t)),
        .gap = (int16_t)(batch->faces_at - last_end),
        .painter = gbx_listing_painter,
        .flags = (uint8_t)(GBX_HAS(batch->flags, GBX_BATCH_QUADS) * RECORD_QUADS |
                           GBX_HAS(batch->flags, GBX_BATCH_DECALS) * RECORD_DECALS |
                           gbx_tolerance_is_doubled() * RECORD_DOUBLE_TOLERANCE),
        .sort_bias = batch->sort_bias,
        .shortfall = job->chunk->longest_edge - batch->longest_edge,
        .texel_size = batch->texel_size,
        .batch = (uint16_t)number,
    };
}

const gbx_batch_record *gbx_listing_records(const gbx_chunk_job *job)
{
    const uint32_t count = job->chunk->batch_count;
    for (uint32_t i = 0; i < count; i++) spare_records[i] = record_of(job, i);
    spare_records[count].face_bytes = 0;
    spare_records[count].gap = 0;
    return spare_records;
}

/* Returns what its packets are to be built from. */
static gbx_face_source plan_batch(const gbx_chunk_job *job, uint32_t number,
                                  gbx_batch_record *record)
{
    const gbx_mesh_batch *batch = batches_of(job) + number;
    gbx_face_source source = gbx_face_source_of(job->object, batch, job->colors);
    *record = record_of(job, number);
    const uint32_t gouraud = GBX_HAS(source.style, GBX_STYLE_GOURAUD), lit = job->object->lit,
                   smooth = gouraud & lit & GBX_HAS(job->chunk->flags, GBX_CHUNK_SMOOTH);
    record->painter = gbx_painters[(source.style & (GBX_BATCH_QUADS | GBX_BATCH_TEXTURED)) +
                                   4 * (gouraud + 2 * lit + smooth)];
    if (job->fogged) gbx_frame_fog.steps->adapt(job->object, batch, &source, record);
    record->painter -= 2 * GBX_HAS(source.style, GBX_BATCH_WINDOWED);
    record->style = source.style % GBX_STYLE_COUNT;
    record->packet_bytes = gbx_packet_layouts[record->style].size;
    return source;
}

static uint32_t bytes_needed(const gbx_chunk_job *job)
{
    uint32_t bytes = sizeof(uint32_t);
    for (uint32_t i = 0; i < job->chunk->batch_count; i++) {
        gbx_batch_record record;
        const uint32_t count = plan_batch(job, i, &record).face_count;
        bytes += sizeof record + count * record.packet_bytes;
    }
    return bytes;
}

void gbx_prebuild_chunk(gbx_cached_chunk *cached, const gbx_chunk_job *job, uint32_t look)
{
    /* Fog may need larger packets than the chunk had. */
    const uint32_t bytes = bytes_needed(job);
    if (bytes > cached->bytes) gbx_packet_cache_allocate(cached, bytes);
    if (job->fogged || job->chunk->flags & GBX_CHUNK_HAS_EFFECTS) look |= GBX_PACKETS_NEED_CARE;
    cached->look = cached->records ? look : GBX_PACKETS_UNBUILT;
    if (!cached->records) return;
    uint32_t *next = (uint32_t *)cached->records;
    for (uint32_t i = 0; i < job->chunk->batch_count; i++) {
        gbx_batch_record *record = (gbx_batch_record *)next;
        const gbx_face_source source = plan_batch(job, i, record);
        next = (uint32_t *)(record + 1);
        for (uint32_t face = 0; face < source.face_count; face++) {
            gbx_polygon polygon;
            gbx_read_face(&polygon, &source, face);
            *next = gbx_packet_length(record->packet_bytes);
            next = gbx_write_polygon(next, source.style, source.texture, &polygon);
        }
    }
    *next = 0;
}
