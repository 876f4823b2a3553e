#include "runtime/render/chunk.h"

#include "runtime/psx/stopwatch.h"
#include "runtime/render/doubtful_faces.h"
#include "runtime/render/fog.h"
#include "runtime/render/lighting.h"
#include "runtime/render/screen.h"

#define HOT GBX_HOT("2_chunks")
#define COLD __attribute__((noinline))

/* A chunk that is to be drawn. */
typedef struct {
    uint16_t index;
    bool at_edge; /* of the screen, or at `far` */
    int32_t nearest;
} sighting;

enum { SIGHTINGS_AT_ONCE = 64 };

static const uint32_t *doubtful_faces[GBX_CHUNK_MAX_FACES];

/* The planes of one pair of the screen's edges. */
typedef struct {
    int32_t translation, slope, reach;
} edge_pair;

/* How far outside them a point lies, measured along their axis. */
GBX_INLINE int32_t beyond(edge_pair edges, int32_t across, int32_t ahead)
{
    return gbx_abs(across * (1 << GBX_CHUNK_BOUNDS_SHIFT) + edges.translation) -
           gbx_multiply_high(2 * ahead, edges.slope);
}

/* Tests the bounding spheres of the chunks from `first` to `end`, and returns the end of the list.
 */
static COLD sighting *cull(const gbx_object *object, const gbx_mesh_chunk *chunks, uint32_t first,
                           uint32_t end, sighting *seen)
{
    const gbx_view *view = object->view;
    const edge_pair sides = {object->translation.x, view->x.edge_slope, view->x.reach},
                    levels = {object->translation.y, view->y.edge_slope, view->y.reach};
    const int32_t step = object->step, near = object->near, far = object->far,
                  origin_z = object->translation.z;
    for (uint32_t i = first; i < end; i++) {
        uint32_t z_and_radius = chunks[i].center_z_and_radius;
        gte_set_vector(chunks[i].center_xy, z_and_radius);
        GTE_RUN(GTE_ROTATE);
        /* The centre is only good to one bounds step in each direction. */
        int32_t radius = gbx_multiply_shift((int32_t)(z_and_radius >> 16), step, 16) +
                         (2 << GBX_CHUNK_BOUNDS_SHIFT);
        gbx_vec3 center = gte_result();
        int32_t z = center.z * (1 << GBX_CHUNK_BOUNDS_SHIFT) + origin_z;
        if (z + radius < near || z - radius > far) continue;
        int32_t outside_x = beyond(sides, center.x, z),
                reach_x = gbx_multiply_shift(radius, sides.reach, 16);
        if (outside_x > reach_x) continue;
        int32_t outside_y = beyond(levels, center.y, z),
                reach_y = gbx_multiply_shift(radius, levels.reach, 16);
        if (outside_y > reach_y) continue;
        *seen++ = (sighting){(uint16_t)i,
                             outside_x >= -reach_x || outside_y >= -reach_y || z + radius >= far,
                             z - radius};
    }
    return seen;
}

/* Prebuilt packets hold an unlit chunk's colours already, so these are found only when needed. */
static COLD const uint32_t *colors_of(const gbx_object *object, const gbx_mesh_chunk *chunk)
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

static COLD void rebuild_packets(const gbx_object *object, const gbx_mesh_chunk *chunk,
                                 gbx_cached_chunk *cached)
{
    if (!cached->packets) gbx_packet_cache_allocate(cached, gbx_chunk_packet_bytes(object, chunk));
    if (!cached->packets) return;
    gbx_prebuild_packets(cached->packets, object, chunk, colors_of(object, chunk));
    cached->tint = object->packet_tint;
}

GBX_INLINE uint8_t *prebuilt_packets(const gbx_object *object, const gbx_mesh_chunk *chunk,
                                     gbx_cached_chunk *cached)
{
    if (!cached) return NULL;
    if (cached->tint != object->packet_tint) rebuild_packets(object, chunk, cached);
    gbx_packet_cache_used += cached->bytes;
    /* Only packets made afresh are checked against the budget one by one. */
    return chunk->triangle_count <= gbx_frame.triangles_left ? (uint8_t *)cached->packets : NULL;
}

GBX_INLINE int32_t split_depth_for(const gbx_object *object, uint32_t longest_edge)
{
    return gbx_max(object->nearest_coarse + 1,
                   gbx_multiply_shift((int32_t)longest_edge, object->split_step, 12));
}

/* Tells the loops which faces are safe to draw as they are. Returns whether any might not be. */
GBX_INLINE bool set_safe_depths(gbx_face_job *job, const gbx_object *object, uint32_t longest_edge,
                                sighting seen)
{
    int32_t edge = gbx_multiply_shift((int32_t)longest_edge, object->step, 16) + 1,
            split_depth = split_depth_for(object, longest_edge);
    bool is_near = seen.nearest < split_depth;
    int32_t nearest_safe = is_near ? gbx_min(object->far, split_depth + edge) : 0;
    job->safe_range = object->far - nearest_safe;
    job->nearest_safe = nearest_safe;
    job->longest_edge = edge;
    return seen.at_edge || is_near;
}

GBX_INLINE uint32_t plain_layout(const gbx_object *object, const gbx_mesh_batch *batch)
{
    return gbx_packet_layouts[gbx_style_of(batch->flags, object->lit)].word;
}

/* Returns the loop's counts in triangles, and moves on to the next batch's packets. */
GBX_INLINE uint32_t link_batch(gbx_face_job *job, const gbx_object *object,
                               const gbx_mesh_batch *batch, uint8_t **packets, bool checked,
                               uint32_t layout)
{
    uint32_t count = batch->face_count, quads = batch->flags & GBX_BATCH_QUADS;
    uint8_t *own = *packets;
    *packets += count * (layout & 0xFF);
    return gbx_face_loops[object->lit][checked][quads](gbx_at(object->mesh, batch->faces_at), count,
                                                       own, job, layout)
           << quads;
}

/* A bias moves the table instead of every face, and faces that it would push off either end are
 * doubtful. So are decals, which the loops would sort by the wrong corner. */
static void bias_job(gbx_face_job *job, int32_t slots, bool decals)
{
    int32_t depth = gbx_abs(slots) << job->slot_shift;
    if (slots < 0) depth = gbx_max(0, depth - job->nearest_safe);
    int32_t lost = decals ? job->safe_range : gbx_min(job->safe_range, depth);
    job->slots += slots;
    job->safe_range -= lost;
    *(slots < 0 ? &job->nearest_safe : &job->longest_edge) += lost;
}

static COLD uint32_t link_mixed_batches(gbx_face_job *job, const gbx_object *object,
                                        const gbx_mesh_chunk *chunk, uint8_t *packets,
                                        sighting seen)
{
    const gbx_mesh_batch *batch = gbx_at(object->mesh, chunk->batches_at);
    uint32_t counts = 0;
    for (const gbx_mesh_batch *end = batch + chunk->batch_count; batch != end; batch++) {
        bool checked = set_safe_depths(job, object, batch->longest_edge, seen);
        int32_t slots = gbx_slot_bias(object, batch);
        if (slots || batch->flags & GBX_BATCH_DECALS) {
            bias_job(job, slots, batch->flags & GBX_BATCH_DECALS);
            checked = true;
        }
        if (object->chunk_flags & GBX_CHUNK_FOGGED) {
            /* Faces that reach into the fog are doubtful too. */
            int32_t lost = gbx_clamp(job->nearest_safe + job->safe_range - object->fog_start, 0,
                                     job->safe_range);
            job->safe_range -= lost;
            job->longest_edge += lost;
            checked = true;
        }
        counts +=
            link_batch(job, object, batch, &packets, checked,
                       batch->effect | object->blend ? gbx_refresh_packets(packets, object, batch)
                                                     : plain_layout(object, batch));
        job->slots = gbx_frame.slots;
    }
    return counts;
}

GBX_INLINE uint32_t link_batches(gbx_face_job *job, const gbx_object *object,
                                 const gbx_mesh_chunk *chunk, uint8_t *packets, bool checked)
{
    const gbx_mesh_batch *batch = gbx_at(object->mesh, chunk->batches_at);
    uint32_t counts = 0;
    for (const gbx_mesh_batch *end = batch + chunk->batch_count; batch != end; batch++)
        counts += link_batch(job, object, batch, &packets, checked, plain_layout(object, batch));
    return counts;
}

static COLD const uint32_t **doubt_every_face(const gbx_object *object, const gbx_mesh_chunk *chunk)
{
    const gbx_mesh_batch *batches = gbx_at(object->mesh, chunk->batches_at);
    const uint32_t **next = doubtful_faces;
    for (uint32_t i = 0; i < chunk->batch_count; i++) {
        const uint32_t *face = gbx_at(object->mesh, batches[i].faces_at);
        for (const uint32_t *end = face + batches[i].face_count; face != end; face++)
            *next++ = face;
    }
    return next;
}

GBX_INLINE gbx_vec3 origin_of(const gbx_object *object, const gbx_mesh_chunk *chunk)
{
    if (!(chunk->flags & GBX_CHUNK_HAS_ORIGIN)) return object->translation;
    gbx_vec3 offset = gte_rotate_exact(chunk->origin_xy, (uint32_t)chunk->origin_z);
    return gbx_vec3_add(object->translation, offset);
}

/* Those up to `end`, or if it is NULL all of the chunk's faces. */
static COLD void draw_doubtful(const gbx_object *object, const gbx_mesh_chunk *chunk,
                               const uint32_t **end, bool oversized)
{
    const gbx_chunk_job job = {object,
                               chunk,
                               origin_of(object, chunk),
                               colors_of(object, chunk),
                               split_depth_for(object, chunk->longest_edge),
                               oversized};
    if (!end) end = doubt_every_face(object, chunk);
    if (object->chunk_flags & GBX_CHUNK_FOGGED)
        gbx_frame_fog.draw_faces(&job, doubtful_faces, end);
    else
        gbx_draw_doubtful_faces(&job, doubtful_faces, end);
}

static GBX_HOT("3_lit.0") __attribute__((noinline)) void light_shades(const gbx_object *object,
                                                                      const gbx_mesh_chunk *chunk)
{
    const uint32_t started = gbx_stopwatch_start(), count = chunk->shade_count;
    const uint32_t *normals = gbx_at(object->mesh, chunk->shades_at);
    uint32_t *lit = GBX_SCRATCHPAD + gbx_first_shade(chunk);
    if (object->light.stretched)
        gbx_light_stretched(&object->light, normals, count, lit);
    else if (chunk->flags & GBX_CHUNK_ONE_COLOR)
        gbx_light_one_color(normals, count, lit);
    else
        gbx_light_many_colors(normals, count, lit);
    gbx_light_counters.normal_operations += count;
    gbx_light_counters.cycles += gbx_stopwatch_read(started);
}

GBX_INLINE void project_and_light(const gbx_object *object, const gbx_mesh_chunk *chunk)
{
    const uint32_t vertex_count = chunk->vertex_count;
    gbx_vec3 origin = origin_of(object, chunk);
    gte_set_translation(origin.x, origin.y, origin.z);
    gbx_mesh_counters.vertices += vertex_count;
    gbx_project_vertices(gbx_at(object->mesh, chunk->vertices_at), vertex_count);
    if (object->lit) light_shades(object, chunk);
}

static HOT void draw_chunk(gbx_face_job *job, const gbx_object *object, const gbx_mesh_chunk *chunk,
                           gbx_cached_chunk *cached, sighting seen)
{
    bool checked = set_safe_depths(job, object, chunk->longest_edge, seen);
    bool oversized = (checked && job->longest_edge >= GBX_FAR_DEPTH / 2) || object->slot_shift < 0;
    job->next_doubtful = doubtful_faces;

    project_and_light(object, chunk);
    const uint32_t flags = chunk->flags | object->chunk_flags;
    bool all_in_fog = flags & GBX_CHUNK_FOGGED && seen.nearest >= object->fog_start;
    uint8_t *packets = oversized || all_in_fog ? NULL : prebuilt_packets(object, chunk, cached);
    if (!packets) {
        draw_doubtful(object, chunk, NULL, oversized);
        return;
    }
    uint32_t counts = flags & (GBX_CHUNK_MIXED | GBX_CHUNK_FOGGED)
                          ? link_mixed_batches(job, object, chunk, packets, seen)
                          : link_batches(job, object, chunk, packets, checked);
    gbx_frame.triangles_left -= (int32_t)(counts & 0xFFFF);
    gbx_mesh_counters.back_faces += counts >> 16;
    if (job->next_doubtful != doubtful_faces)
        draw_doubtful(object, chunk, job->next_doubtful, false);
}

HOT void gbx_draw_chunks(const gbx_object *object)
{
    const gbx_mesh_chunk *chunks = gbx_at(object->mesh, object->mesh->chunks_at);
    const uint32_t count = object->mesh->chunk_count;
    gbx_cached_chunk *cached = object->cached_chunks;
    gbx_face_job job;
    job.slots = gbx_frame.slots;
    job.slot_shift = object->slot_shift;
    job.mirror = object->mirror;
    job.last_pixel = object->view->last_pixel;
    GTE_SET_MATRIX(GTE_ROTATION, object->matrix);
    if (object->lit) gbx_lighting_load(&object->light);
    gbx_mesh_counters.chunks_tested += count;

    /* A lone chunk's bounds are the object's. */
    if (count == 1) {
        gbx_mesh_counters.chunks_visible++;
        draw_chunk(&job, object, chunks, cached,
                   (sighting){0, !object->on_screen, object->nearest});
        return;
    }
    for (uint32_t first = 0; first < count; first += SIGHTINGS_AT_ONCE) {
        sighting sightings[SIGHTINGS_AT_ONCE];
        const sighting *end =
            cull(object, chunks, first,
                 (uint32_t)gbx_min((int32_t)count, (int32_t)first + SIGHTINGS_AT_ONCE), sightings);
        gbx_mesh_counters.chunks_visible += (uint32_t)(end - sightings);
        for (const sighting *seen = sightings; seen != end; seen++)
            draw_chunk(&job, object, &chunks[seen->index], cached ? &cached[seen->index] : NULL,
                       *seen);
    }
}
