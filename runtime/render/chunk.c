#include "runtime/render/chunk.h"

#include "formats/mesh_reading.h"
#include "runtime/psx/multiplier.h"
#include "runtime/render/face_loops.h"
#include "runtime/render/fog.h"
#include "runtime/render/object_hooks.h"
#include "runtime/render/screen.h"

#define HOT GBX_HOT("4_culling")
#define NOT_INLINED __attribute__((noinline))

/* A run of chunks that is to be drawn. */
typedef struct {
    uint16_t index, count;
    bool at_edge; /* of the screen, or at `far` */
    int32_t nearest, farthest;
} sighting;

enum { SIGHTINGS_AT_ONCE = 64 };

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
static HOT NOT_INLINED sighting *cull(const gbx_object *object, const gbx_mesh_chunk *chunks,
                                      uint32_t first, uint32_t end, sighting *seen)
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
        *seen++ = (sighting){(uint16_t)i, 1,
                             outside_x >= -reach_x || outside_y >= -reach_y || z + radius >= far,
                             z - radius, z + radius};
    }
    return seen;
}

/* What an object's chunks are judged by. */
typedef struct {
    int32_t fog_start;
    int32_t split_depth;    /* of its longest edge */
    int32_t oversized_edge; /* the shortest that the loops cannot draw */
    uint32_t look;
} limits;

/* Tells the loops which chunks to draw, and which of their batches to check. */
GBX_INLINE void set_job(gbx_object *object, const limits *own, const sighting *seen)
{
    enum { EVERY_BATCH = -1 };
    static gbx_cached_chunk uncached = {.look = GBX_PACKETS_UNBUILT};
    gbx_draw_job *job = &object->job;
    const uint32_t index = seen->index;
    const gbx_mesh_chunk *chunk = gbx_chunk_at(object->mesh, index);
    const int32_t nearest = seen->nearest, farthest = seen->farthest,
                  shift = object->slot_shift & 31, bias = object->slot_bias,
                  room = LAST_SLOT - bias - (farthest >> shift);
    uint32_t look = own->look;
    if (farthest > own->fog_start) look |= gbx_frame_fog.look;
    if (chunk->longest_edge >= own->oversized_edge) look |= GBX_LOOK_OVERSIZED;
    job->chunk = chunk;
    job->cached = object->cached_chunks ? &object->cached_chunks[index] : &uncached;
    job->chunks_left = seen->count;
    job->look = look;
    job->bias_room = (uint32_t)room;
    if (seen->at_edge || object->mirror || (room | ((nearest >> shift) + bias)) < 0)
        job->safe_edge = EVERY_BATCH;
    else if (nearest >= own->split_depth)
        job->safe_edge = 0;
    else if (nearest < job->least_split_depth)
        job->safe_edge = EVERY_BATCH;
    else
        job->safe_edge = ((nearest << 12) / ((job->split_steps[0] >> 4) + 1) - 1) | 1; /* never zero */
}

static GBX_HOT("2_chunks") NOT_INLINED void draw_with_checks(gbx_object *object)
{
    const gbx_mesh_header *mesh = object->mesh;
    const uint32_t count = mesh->chunk_count;
    const int32_t longest = mesh->longest_edge;
    gbx_object_find_limits(object);
    const limits own = {
        gbx_frame_fog.steps ? gbx_object_depth(object, gbx_frame_fog.start) : INT32_MAX,
        gbx_max(object->job.least_split_depth, gbx_multiply_shift(longest, object->job.split_steps[0], 16)),
        object->slot_shift < 0 ? 0 : (int32_t)((GBX_FAR_DEPTH << 15) / (uint32_t)object->step),
        object->job.look};
    object->job.slots += object->slot_bias;
    /* With nothing to cull or to tell apart, the object's bounds serve for all of its chunks. */
    const bool is_one_run = count == 1 || (object->on_screen && object->cached_chunks &&
                                           !gbx_frame_fog.steps && longest < own.oversized_edge);
    for (uint32_t first = 0, last; first < count; first = last) {
        sighting sightings[SIGHTINGS_AT_ONCE], *end = sightings;
        if (is_one_run) {
            last = count;
            *end++ = (sighting){0, (uint16_t)count, !object->on_screen, object->nearest,
                                gbx_object_depth(object, object->farthest)};
        } else {
            last = (uint32_t)gbx_min((int32_t)count, (int32_t)first + SIGHTINGS_AT_ONCE);
            end = cull(object, gbx_chunk_at(object->mesh, 0), first, last, end);
            gbx_mesh_counters.chunks_tested += last - first - (uint32_t)(end - sightings);
        }
        for (const sighting *seen = sightings; seen != end; seen++) {
            set_job(object, &own, seen);
            object = gbx_run_job(object);
        }
    }
}

/* Nothing of it needs splitting, so only decals and biases that leave the table are looked at. */
static NOT_INLINED void allow_for_layers(gbx_object *object)
{
    gbx_draw_job *job = &object->job;
    const int32_t shift = object->slot_shift, farthest = gbx_object_depth(object, object->farthest);
    object->far = GBX_DEPTH_SLOTS << shift;
    job->bias_room = (uint32_t)(LAST_SLOT - (farthest >> shift));
    job->least_split_depth = job->split_steps[0] = job->split_steps[1] = 0;
}

GBX_HOT("2_chunks") void gbx_draw_objects(gbx_object *object, const gbx_object *end)
{
    for (; object != end; object++) {
        gbx_object_needs needs = {.all = GBX_LOAD_NOW(object->needs.all)};
        if (needs.hooks) {
            if (!gbx_run_object_hooks(object)) continue;
            needs.all = GBX_LOAD_NOW(object->needs.all);
        }
        GTE_SET_MATRIX(GTE_ROTATION, object->matrix);
        if (needs.light) gbx_lighting_load(&object->light, needs.light);
        const uint32_t checks = needs.checks;
        if (checks & GBX_CHECK_PLACE) {
            draw_with_checks(object);
            continue;
        }
        if (checks) allow_for_layers(object);
        object = gbx_run_job(object);
    }
}
