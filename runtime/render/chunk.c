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
    uint16_t index, count, longest_edge;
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
        *seen++ = (sighting){(uint16_t)i, 1, chunks[i].longest_edge,
                             outside_x >= -reach_x || outside_y >= -reach_y || z + radius >= far,
                             z - radius, z + radius};
    }
    return seen;
}

/* What an object's chunks are judged by. */
typedef struct {
    int32_t split_step, fog_start;
    uint32_t look;
} limits;

/* Tells the loops which batches to check, and which faces of those are safe to draw as they are. */
static GBX_HOT("2_chunks") NOT_INLINED
    void set_job(gbx_object *object, const limits *own, const sighting *seen)
{
    enum { EVERY_BATCH = -1 };
    static gbx_cached_chunk uncached = {.look = GBX_PACKETS_UNBUILT};
    gbx_draw_job *job = &object->job;
    const gbx_mesh_chunk *chunk = gbx_chunk_at(object->mesh, seen->index);
    const int32_t longest = seen->longest_edge, nearest = seen->nearest, farthest = seen->farthest,
                  shift = object->slot_shift, bias = object->slot_bias, step = object->step,
                  coarse = object->nearest_coarse, split_step = own->split_step;
    const int32_t split_depth = gbx_max(coarse + 1, gbx_multiply_shift(longest, split_step, 12)),
                  edge = gbx_multiply_shift(longest, step, 16) + 1,
                  room = LAST_SLOT - bias - (farthest >> (shift & 31));
    const bool is_near = nearest < split_depth, at_edge = seen->at_edge;
    job->chunk = chunk;
    job->cached = object->cached_chunks ? &object->cached_chunks[seen->index] : &uncached;
    job->chunks_left = seen->count;
    job->look = own->look | (farthest > own->fog_start ? gbx_frame_fog.look : 0);
    if (shift < 0 || ((is_near || at_edge) && edge >= GBX_FAR_DEPTH / 2))
        job->look |= GBX_LOOK_OVERSIZED;
    job->bias_room = (uint32_t)room;
    job->split_depth = split_depth;
    job->least_safe = is_near ? coarse + 1 + edge : 0;
    job->safe_step = is_near ? 16 * split_step + step + 16 : 0;
    if (at_edge || object->mirror || nearest <= coarse ||
        (room | ((nearest >> (shift & 31)) + bias)) < 0)
        job->safe_edge = EVERY_BATCH;
    else
        job->safe_edge = is_near ? ((nearest << 12) / split_step - 1) | 1 : 0;
}

static GBX_HOT("2_chunks") NOT_INLINED void draw_with_checks(gbx_object *object)
{
    const uint32_t count = object->mesh->chunk_count;
    const limits own = {gbx_object_find_limits(object),
                        gbx_frame_fog.steps ? gbx_object_depth(object, gbx_frame_fog.start)
                                            : INT32_MAX,
                        object->job.look};
    object->job.slots += object->slot_bias;
    /* With nothing to cull, the object's bounds serve for all of its chunks. */
    const bool is_one_run = count == 1 || (object->on_screen && object->cached_chunks && !gbx_frame_fog.steps);
    for (uint32_t first = 0, last; first < count; first = last) {
        sighting sightings[SIGHTINGS_AT_ONCE], *end = sightings;
        if (is_one_run) {
            last = count;
            *end++ = (sighting){0, (uint16_t)count, object->mesh->longest_edge, !object->on_screen, object->nearest,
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
    job->split_depth = job->least_safe = job->safe_step = 0;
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
