#include "runtime/render/mesh/chunk.h"

#include "formats/mesh_reading.h"
#include "runtime/psx/multiplier.h"
#include "runtime/render/fog.h"
#include "runtime/render/mesh/face_loops.h"
#include "runtime/render/mesh/object_hooks.h"
#include "runtime/render/screen.h"

#define HOT GBX_HOT("4_culling")
#define NOT_INLINED __attribute__((noinline))

/* A chunk that is to be drawn. */
typedef struct {
    uint16_t index;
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
        *seen++ = (sighting){(uint16_t)i,
                             outside_x >= -reach_x || outside_y >= -reach_y || z + radius >= far,
                             z - radius, z + radius};
    }
    return seen;
}

/* Tells the loops which batches to check, of chunks between those depths. */
static GBX_HOT("2_chunks") NOT_INLINED
    void set_checks(gbx_object *object, int32_t nearest, int32_t farthest, bool at_edge,
                    int32_t longest_edge)
{
    enum { EVERY_BATCH = -1 };
    gbx_draw_job *job = &object->job;
    const int32_t shift = object->slot_shift & 31, bias = object->slot_bias,
                  room = LAST_SLOT - bias - (farthest >> shift), step = job->split_steps[0];
    job->bias_room = (uint32_t)room;
    if (at_edge || object->mirror || nearest < job->least_split_depth ||
        (room | ((nearest >> shift) + bias)) < 0)
        job->safe_edge = EVERY_BATCH;
    else if (nearest > gbx_multiply_high(longest_edge << 16, step))
        job->safe_edge = 0;
    else
        job->safe_edge = ((nearest << 12) / ((step >> 4) + 1) - 1) | 1; /* never zero */
}

/* Whether it is too long for the loops. */
GBX_INLINE bool is_oversized(const gbx_object *object, int32_t edge)
{
    return object->slot_shift < 0 ||
           gbx_multiply_high(edge << 16, object->step) >= GBX_FAR_DEPTH / 2;
}

static GBX_HOT("2_chunks") NOT_INLINED void draw_chunk_by_chunk(gbx_object *object)
{
    static gbx_cached_chunk uncached = {.look = GBX_PACKETS_UNBUILT};
    const uint32_t count = object->mesh->chunk_count, look = object->job.look;
    const int32_t fog_start =
        gbx_frame_fog.steps ? gbx_object_depth(object, gbx_frame_fog.start) : INT32_MAX;
    for (uint32_t first = 0; first < count; first += SIGHTINGS_AT_ONCE) {
        sighting sightings[SIGHTINGS_AT_ONCE], *end = sightings;
        const uint32_t last = (uint32_t)gbx_min((int32_t)count, (int32_t)first + SIGHTINGS_AT_ONCE);
        /* A lone chunk's bounds are the object's. */
        if (count == 1)
            *end++ = (sighting){0, !object->on_screen, object->nearest,
                                gbx_object_depth(object, object->farthest)};
        else
            end = cull(object, gbx_chunk_at(object->mesh, 0), first, last, end);
        gbx_mesh_counters.chunks_tested += last - first - (uint32_t)(end - sightings);
        for (const sighting *next = sightings; next != end; next++) {
            const sighting seen = *next;
            gbx_draw_job *job = &object->job;
            const gbx_mesh_chunk *chunk = job->chunk = gbx_chunk_at(object->mesh, seen.index);
            const int32_t edge = chunk->longest_edge;
            job->cached = object->cached_chunks ? &object->cached_chunks[seen.index] : &uncached;
            job->chunks_left = 1;
            job->look = look | (seen.farthest > fog_start ? gbx_frame_fog.look : 0) |
                        (is_oversized(object, edge) ? GBX_LOOK_OVERSIZED : 0);
            set_checks(object, seen.nearest, seen.farthest, seen.at_edge, edge);
            object = gbx_run_job(object);
        }
    }
}

/* With nothing to cull or to tell apart, the object's bounds serve for all of its chunks. */
static GBX_HOT("2_chunks") NOT_INLINED bool check_as_a_whole(gbx_object *object)
{
    gbx_object_find_limits(object);
    object->job.slots += object->slot_bias;
    const int32_t edge = object->mesh->longest_edge;
    if (!object->on_screen || !object->cached_chunks || gbx_frame_fog.steps ||
        is_oversized(object, edge))
        return false;
    set_checks(object, object->nearest, gbx_object_depth(object, object->farthest), false, edge);
    return true;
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
            if (!check_as_a_whole(object)) {
                draw_chunk_by_chunk(object);
                continue;
            }
        } else if (checks) {
            allow_for_layers(object);
        }
        object = gbx_run_job(object);
    }
}
