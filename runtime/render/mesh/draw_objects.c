/* Decides which of an object's chunks to draw, and which of their faces need checks. */
#include "runtime/render/mesh/draw_objects.h"

#include "formats/mesh_reading.h"
#include "runtime/render/fog.h"
#include "runtime/render/mesh/culling.h"
#include "runtime/render/mesh/loop_offsets.h"
#include "runtime/render/mesh/object_hooks.h"
#include "runtime/render/mesh/placing.h"
#include "runtime/render/mesh/warp.h"

/* The sections of "2_chunks" are more than the cache holds. Their letters order them so that what
 * runs together for a lit, a fogged or a near chunk evicts the least of itself. */
#define HOT GBX_HOT("2_chunks.a_objects")
#define BY_CHUNK GBX_HOT("2_chunks.c_sightings")
#define NOT_INLINED __attribute__((noinline))

enum { SIGHTINGS_AT_ONCE = 64, EVERY_BATCH = -1 };

/* Projects, lights and links the chunks of the object's `job`, with the matrices that the GTE
 * holds. It saves no register, so that its caller saves them once for many objects. */
GBX_INLINE gbx_object *run_job(gbx_object *object)
{
    register gbx_object *a0 __asm__("$4") = object;
    __asm__ volatile("jal gbx_draw_chunks"
                     : "+r"(a0)
                     :
                     : "$2", "$3", "$5", "$6", "$7", "$8", "$9", "$10", "$11", "$12", "$13", "$14",
                       "$15", "$16", "$17", "$18", "$19", "$20", "$21", "$22", "$23", "$24", "$25",
                       "$30", "$31", "hi", "lo", "memory");
    return a0;
}

/* Tells the loops which batches to check, of chunks between those depths. */
static BY_CHUNK NOT_INLINED void set_checks(gbx_object *object, int32_t nearest, int32_t farthest,
                                            int32_t longest_edge)
{
    gbx_draw_job *job = &object->job;
    const int32_t shift = object->slot_shift & 31, bias = object->slot_bias,
                  room = LAST_SLOT - bias - (farthest >> shift), step = job->split_steps[0];
    job->bias_room = (uint32_t)room;
    if (object->mirror || nearest < job->least_split_depth ||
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

GBX_INLINE uint32_t look_of(const gbx_object *object, const gbx_sighting *seen, int32_t fog_start)
{
    return (object->job.look & GBX_NO_TINT) |
           (seen->farthest > fog_start ? gbx_frame_fog.look : 0) |
           (is_oversized(object, seen->chunk->longest_edge) ? GBX_LOOK_OVERSIZED : 0);
}

/* Up to the first with no chunk. Unless `looks_vary`, all keep the job's look. */
static BY_CHUNK NOT_INLINED void draw_sightings(gbx_object *object, const gbx_sighting *next,
                                                bool looks_vary, int32_t fog_start)
{
    for (const gbx_mesh_chunk *chunk; (chunk = next->chunk);) {
        const gbx_sighting *seen = next++;
        gbx_draw_job *job = &object->job;
        gbx_cached_chunk *cached = seen->cached;
        const int32_t nearest = seen->nearest;
        job->cached = cached;
        job->chunk = chunk;
        job->chunks_left = 1;
        job->safe_edge = EVERY_BATCH;
        if (looks_vary) job->look = look_of(object, seen, fog_start);
        if (nearest >= 0) set_checks(object, nearest, seen->farthest, chunk->longest_edge);
        object = run_job(object);
    }
}

/* Its bounds are the object's. */
GBX_INLINE gbx_sighting lone_chunk(const gbx_object *object)
{
    gbx_cached_chunk *cached = object->cached_chunks;
    return (gbx_sighting){object->job.chunk, cached ? cached : &gbx_uncached_chunk,
                          object->on_screen ? object->nearest : -1,
                          gbx_object_depth(object, object->farthest)};
}

static GBX_HOT("4_culling") NOT_INLINED void draw_chunk_by_chunk(gbx_object *object)
{
    const uint32_t count = object->mesh->chunk_count;
    const bool in_fog = gbx_frame_fog.steps,
               looks_vary = in_fog || is_oversized(object, object->mesh->longest_edge);
    const int32_t fog_start = in_fog ? gbx_object_depth(object, gbx_frame_fog.start) : INT32_MAX;
    for (uint32_t first = 0; first < count; first += SIGHTINGS_AT_ONCE) {
        gbx_sighting sightings[SIGHTINGS_AT_ONCE + 1], *end = sightings;
        const uint32_t last = (uint32_t)gbx_min((int32_t)count, (int32_t)first + SIGHTINGS_AT_ONCE);
        if (count == 1)
            *end++ = lone_chunk(object);
        else
            end = gbx_cull_chunks(object, first, last, end);
        end->chunk = NULL;
        gbx_mesh_counters.chunks_tested += last - first - (uint32_t)(end - sightings);
        draw_sightings(object, sightings, looks_vary, fog_start);
    }
}

/* Fills in what only checks need. */
GBX_INLINE void find_limits(gbx_object *object)
{
    const gbx_view *view = object->view;
    const int zoom = gbx_zoom_of(object);
    object->near = gbx_to_units(view->near, view->depth_scale, zoom);
    object->far = zoom < 0 ? GBX_FAR_DEPTH >> -zoom : GBX_FAR_DEPTH << zoom;
    /* The GTE's division gives out at half the screen distance, and is coarse for some way above.
     */
    object->nearest_coarse = gbx_max(object->near, view->screen_distance * 3 / 4);
    const int32_t quarter =
        gbx_multiply_shift(object->step, view->max_stretch, GBX_STRETCH_BITS + 2) + 1;
    object->job.least_split_depth = object->nearest_coarse + 1;
    object->job.split_steps[0] =
        quarter * (gbx_is_coarse(object->mesh->finest_texel, object->size) ? GBX_COARSE_SPLIT_RANGE
                                                                           : GBX_FINE_SPLIT_RANGE);
    object->job.split_steps[1] = quarter * GBX_COARSE_SPLIT_RANGE;
}

/* With nothing to cull or to tell apart, the object's bounds serve for all of its chunks. */
static HOT NOT_INLINED bool check_as_a_whole(gbx_object *object)
{
    find_limits(object);
    object->job.slots += object->slot_bias;
    const int32_t edge = object->mesh->longest_edge;
    if (!object->on_screen || !object->cached_chunks || gbx_frame_fog.steps ||
        is_oversized(object, edge))
        return false;
    set_checks(object, object->nearest, gbx_object_depth(object, object->farthest), edge);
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

HOT void gbx_draw_objects(gbx_object *object, const gbx_object *end)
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
            if (check_as_a_whole(object))
                object = run_job(object);
            else
                draw_chunk_by_chunk(object);
            if (gbx_waiting_chunks) gbx_finish_waiting_chunks(object);
            continue;
        }
        if (checks) allow_for_layers(object);
        object = run_job(object);
    }
}
