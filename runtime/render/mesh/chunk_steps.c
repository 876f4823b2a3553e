/* What chunk_loop.S leaves to C. */
#include "runtime/render/fog.h"
#include "runtime/render/mesh/chunk.h"
#include "runtime/render/mesh/listed_faces.h"

GBX_PREFER_SMALL_CODE

static gbx_listed_face listed_faces[GBX_CHUNK_MAX_FACES];
gbx_listed_face *gbx_next_listed = listed_faces;

/* Prebuilt packets hold an unlit chunk's colours already, so these are found only when needed. */
static __attribute__((noinline)) const uint32_t *colors_of(const gbx_object *object,
                                                           const gbx_mesh_chunk *chunk)
{
    static uint32_t tinted[GBX_SCRATCHPAD_WORDS];
    if (object->lit) return GBX_SCRATCHPAD;
    const uint32_t *normals = gbx_at(object->mesh, chunk->shades_at),
                   *colors = normals + chunk->shade_count;
    const uint32_t own_tint = object->baked ? object->mesh->baked_tint : GBX_NO_TINT;
    if (object->baked) colors += chunk->shade_count;
    if (object->tint == own_tint) return colors - gbx_first_shade(chunk);
    gbx_tint_colors(tinted + gbx_first_shade(chunk), colors, chunk->shade_count, object->tint,
                    own_tint);
    return tinted;
}

GBX_INLINE bool is_fogged(const gbx_object *object)
{
    return object->job.look & GBX_FOG_LOOKS;
}

static __attribute__((noinline)) gbx_chunk_job job_of(const gbx_object *object)
{
    const gbx_mesh_chunk *chunk = object->job.chunk;
    gbx_vec3 origin = object->translation;
    if (chunk->flags & GBX_CHUNK_HAS_ORIGIN)
        origin =
            gbx_vec3_add(origin, gte_rotate_exact(chunk->origin_xy, (uint32_t)chunk->origin_z));
    return (gbx_chunk_job){object, chunk, origin, colors_of(object, chunk), is_fogged(object)};
}

static void list_every_face(const gbx_chunk_job *job, const gbx_batch_record *record)
{
    for (; record->face_bytes; record++) {
        const gbx_mesh_batch *batch = gbx_batch_of(job, record);
        const uint32_t *face = gbx_at(job->object->mesh, batch->faces_at);
        for (const uint32_t *end = face + batch->face_count; face != end; face++)
            *gbx_next_listed++ = (gbx_listed_face){face, NULL, record};
    }
}

static __attribute__((noinline, cold)) void rebuild(const gbx_object *object)
{
    const gbx_chunk_job job = job_of(object);
    gbx_cached_chunk *cached = object->job.cached;
    gbx_packet_cache_used -= cached->bytes;
    gbx_prebuild_chunk(cached, &job, object->job.look);
    gbx_packet_cache_used += cached->bytes;
}

static __attribute__((noinline)) const gbx_batch_record *without_packets(const gbx_object *object)
{
    const gbx_chunk_job job = {.object = object, .chunk = object->job.chunk};
    const gbx_batch_record *records = gbx_listing_records(&job);
    if (!(object->job.look & GBX_LOOK_OVERSIZED)) return records;
    list_every_face(&job, records);
    return NULL;
}

const gbx_batch_record *gbx_find_records(gbx_object *object)
{
    const gbx_mesh_chunk *chunk = object->job.chunk;
    const gbx_cached_chunk *cached = object->job.cached;
    const uint32_t look = object->job.look;
    const bool fogged = is_fogged(object);
    if (fogged) gbx_frame_fog.steps->measure(object, chunk->vertex_count);
    if (!object->cached_chunks || look & GBX_LOOK_OVERSIZED) return without_packets(object);
    if ((cached->look & ~GBX_PACKETS_NEED_CARE) != look) rebuild(object);
    /* A veil doubles a face. */
    if (!cached->records || chunk->triangle_count << fogged > gbx_frame.triangles_left)
        return without_packets(object);
    if (chunk->flags & GBX_CHUNK_HAS_EFFECTS)
        gbx_material_effects->scroll(cached->records, object, chunk);
    if (fogged) object->job.colors = colors_of(object, chunk);
    return cached->records;
}

void gbx_finish_chunk(const gbx_object *object)
{
    const gbx_chunk_job job = job_of(object);
    const gbx_listed_face *end = gbx_next_listed;
    gbx_next_listed = listed_faces;
    (job.fogged ? gbx_frame_fog.steps->draw_listed : gbx_draw_listed_faces)(&job, listed_faces,
                                                                            end);
}
