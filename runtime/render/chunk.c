#include "runtime/render/chunk.h"

#include "runtime/psx/stopwatch.h"
#include "runtime/render/fog.h"
#include "runtime/render/listed_faces.h"
#include "runtime/render/object_hooks.h"
#include "runtime/render/screen.h"

#define HOT GBX_HOT("2_chunks")
#define COLD __attribute__((noinline))

/* A chunk that is to be drawn. */
typedef struct {
    uint16_t index;
    bool at_edge; /* of the screen, or at `far` */
    int32_t nearest, farthest;
} sighting;

enum { SIGHTINGS_AT_ONCE = 64 };

static gbx_listed_face listed_faces[GBX_CHUNK_MAX_FACES];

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
                             z - radius, z + radius};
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

GBX_INLINE gbx_vec3 origin_of(const gbx_object *object, const gbx_mesh_chunk *chunk)
{
    if (!(chunk->flags & GBX_CHUNK_HAS_ORIGIN)) return object->translation;
    gbx_vec3 offset = gte_rotate_exact(chunk->origin_xy, (uint32_t)chunk->origin_z);
    return gbx_vec3_add(object->translation, offset);
}

static COLD gbx_chunk_job job_of(const gbx_object *object, const gbx_mesh_chunk *chunk, bool fogged)
{
    return (gbx_chunk_job){object, chunk, origin_of(object, chunk), colors_of(object, chunk),
                           fogged};
}

static COLD void draw_listed(const gbx_object *object, const gbx_mesh_chunk *chunk, bool fogged)
{
    const gbx_chunk_job job = job_of(object, chunk, fogged);
    (fogged ? gbx_frame_fog.steps->draw_listed : gbx_draw_listed_faces)(&job, listed_faces,
                                                                        object->job.next_listed);
}

/* For a chunk whose corners' depths may not fit the GTE's 16 bits. */
static COLD void split_every_face(gbx_object *object, const gbx_mesh_chunk *chunk, bool fogged)
{
    const gbx_chunk_job job = job_of(object, chunk, fogged);
    for (const gbx_batch_record *record = gbx_listing_records(&job); record->face_bytes; record++) {
        const gbx_mesh_batch *batch = gbx_batch_of(&job, record);
        const uint32_t *face = gbx_at(object->mesh, batch->faces_at);
        for (const uint32_t *end = face + batch->face_count; face != end; face++)
            *object->job.next_listed++ = (gbx_listed_face){face, NULL, record};
    }
    draw_listed(object, chunk, fogged);
}

/* For a chunk whose packets are not simply ready. `cached` may be NULL. */
static COLD const gbx_batch_record *find_records(gbx_object *object, const gbx_mesh_chunk *chunk,
                                                 gbx_cached_chunk *cached, bool fogged)
{
    const uint32_t look = object->packet_tint | (fogged ? gbx_frame_fog.look : 0);
    if (cached && cached->look != look) {
        const gbx_chunk_job job = job_of(object, chunk, fogged);
        gbx_prebuild_chunk(cached, &job, look);
    }
    if (cached) gbx_packet_cache_used += cached->bytes;
    /* Only packets made afresh are checked against the budget one by one. A veil doubles a face. */
    if (!cached || !cached->records || chunk->triangle_count << fogged > gbx_frame.triangles_left)
        return gbx_listing_records(&(gbx_chunk_job){.object = object, .chunk = chunk});
    if (chunk->flags & GBX_CHUNK_HAS_EFFECTS) gbx_scroll_packets(cached->records, object, chunk);
    if (fogged) object->job.colors = colors_of(object, chunk);
    return cached->records;
}

GBX_INLINE int32_t split_depth_of(const gbx_object *object, const gbx_mesh_chunk *chunk)
{
    return gbx_max(object->nearest_coarse + 1,
                   gbx_multiply_shift(chunk->longest_edge, object->split_step, 12));
}

/* Tells the loops which batches to check, and which faces of those are safe to draw as they are.
 * False if no loop can draw the chunk. */
static HOT COLD bool set_checks(gbx_object *object, const gbx_mesh_chunk *chunk,
                                const sighting *seen, int32_t split_depth)
{
    enum { EVERY_BATCH = 1 << 16 };
    gbx_link_job *job = &object->job;
    const int32_t longest = chunk->longest_edge, nearest = seen->nearest,
                  shift = object->slot_shift,
                  edge = gbx_multiply_shift(longest, object->step, 16) + 1;
    const bool is_near = nearest < split_depth;
    if (shift < 0 || ((is_near || seen->at_edge) && edge >= GBX_FAR_DEPTH / 2)) return false;
    const int32_t room = LAST_SLOT - object->slot_bias - (seen->farthest >> shift);
    job->bias_room = (uint32_t)room;
    job->split_depth = split_depth;
    job->longest_edge = longest;
    job->least_safe = is_near ? object->nearest_coarse + 1 + edge : 0;
    job->safe_step = is_near ? 16 * object->split_step + object->step + 16 : 0;
    if (seen->at_edge || object->mirror || nearest <= object->nearest_coarse ||
        (room | ((nearest >> shift) + object->slot_bias)) < 0)
        job->least_shortfall = EVERY_BATCH;
    else if (is_near)
        job->least_shortfall = (uint32_t)(longest - (nearest << 12) / object->split_step);
    return true;
}

static GBX_HOT("3_lit") COLD
    void light_shades(const gbx_object *object, const gbx_mesh_chunk *chunk)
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

GBX_INLINE void draw_chunk(gbx_object *object, const gbx_mesh_chunk *chunk,
                           gbx_cached_chunk *cached, const sighting *seen)
{
    const gbx_mesh_header *mesh = object->mesh;
    const uint32_t vertex_count = chunk->vertex_count, flags = chunk->flags;
    const gbx_vec3 origin = origin_of(object, chunk);
    gte_set_translation(origin.x, origin.y, origin.z);
    gbx_mesh_counters.vertices += vertex_count;
    if (object->baked) gbx_light_counters.baked_vertices += vertex_count;
    gbx_project_vertices(gbx_at(mesh, chunk->vertices_at), vertex_count);
    if (object->lit) light_shades(object, chunk);
    const bool fogged = seen->farthest > object->fog_start;
    if (fogged) gbx_frame_fog.steps->measure(object, vertex_count);

    object->job.next_listed = listed_faces;
    object->job.least_shortfall = 0;
    const int32_t split_depth = split_depth_of(object, chunk);
    if ((seen->at_edge || object->unusual || flags & GBX_CHUNK_LAYERED ||
         seen->nearest < split_depth) &&
        !set_checks(object, chunk, seen, split_depth)) {
        split_every_face(object, chunk, fogged);
        return;
    }

    const int32_t triangles = chunk->triangle_count;
    const gbx_batch_record *records;
    if (cached && cached->look == object->packet_tint && !fogged &&
        !(flags & GBX_CHUNK_HAS_EFFECTS) && triangles <= gbx_frame.triangles_left) {
        gbx_packet_cache_used += cached->bytes;
        records = cached->records;
    } else {
        records = find_records(object, chunk, cached, fogged);
    }
    const int32_t counts = gbx_link_faces(object, records, gbx_at(mesh, chunk->batches_at)),
                  back_faces = counts & ((1 << BACK_FACE_BITS) - 1);
    gbx_mesh_counters.back_faces += (uint32_t)back_faces;
    if (records->packet_bytes)
        gbx_frame.triangles_left -= triangles - back_faces - (counts >> BACK_FACE_BITS);
    if (object->job.next_listed != listed_faces) draw_listed(object, chunk, fogged);
}

GBX_INLINE void draw_chunks(gbx_object *object)
{
    const gbx_mesh_chunk *chunks = gbx_at(object->mesh, object->mesh->chunks_at);
    const uint32_t count = object->mesh->chunk_count;
    object->job.slots = gbx_frame.slots + object->slot_bias;
    GTE_SET_MATRIX(GTE_ROTATION, object->matrix);
    if (object->lit) gbx_lighting_load(&object->light);
    gbx_mesh_counters.chunks_tested += count;
    for (uint32_t first = 0; first < count; first += SIGHTINGS_AT_ONCE) {
        sighting sightings[SIGHTINGS_AT_ONCE], *end = sightings;
        /* A lone chunk's bounds are the object's. */
        if (count == 1)
            *end++ = (sighting){0, !object->on_screen, object->nearest, object->farthest};
        else
            end = cull(object, chunks, first,
                       (uint32_t)gbx_min((int32_t)count, (int32_t)first + SIGHTINGS_AT_ONCE), end);
        gbx_mesh_counters.chunks_visible += (uint32_t)(end - sightings);
        for (const sighting *seen = sightings; seen != end; seen++)
            draw_chunk(object, &chunks[seen->index],
                       object->cached_chunks ? &object->cached_chunks[seen->index] : NULL, seen);
    }
}

HOT void gbx_draw_objects(gbx_object *object, const gbx_object *end, const gbx_view *view)
{
    for (; object != end; object++) {
        object->view = view;
        if (!gbx_run_object_hooks || gbx_run_object_hooks(object)) draw_chunks(object);
    }
}
