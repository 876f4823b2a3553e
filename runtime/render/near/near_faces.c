/* Tells the splitter about each object, chunk, batch and face. */
#include "runtime/render/near/near_faces.h"

#include "runtime/render/near/splitter.h"

#define HOT GBX_HOT("5_split.1")

static __attribute__((noinline)) void move_lit_colors(gbx_draw_job *job)
{
    static uint32_t moved[GBX_SCRATCHPAD_WORDS];
    const uint32_t first = gbx_first_shade(job->chunk);
    __builtin_memcpy(moved + first, job->colors + first, job->chunk->shade_count * sizeof *moved);
    job->colors = moved;
}

GBX_HOT("5_split.0") void gbx_start_splitting(gbx_object *object)
{
    if (object->lit) move_lit_colors(&object->job);
    /* Any deeper, and a point within the guard band could saturate the GTE's x or y. */
    enum { DEEPEST_COARSE = INT16_MAX / 5 * 4 };
    const gbx_view *view = object->view;
    gbx_splitter *splitter = GBX_SPLITTER;
    const int32_t nearest = object->nearest_coarse, far = object->far;
    /* Any less could not be scaled up to where the GTE divides. */
    const int32_t near = gbx_max(object->near, 1) << GBX_FINE_BITS;
    splitter->guard_first = view->guard_first;
    splitter->guard_last = view->guard_last;
    splitter->last_pixel = view->last_pixel;
    splitter->nearest_coarse = (nearest + 1) << GBX_FINE_BITS;
    splitter->coarse_range = gbx_max(gbx_min(far, DEEPEST_COARSE) - nearest - 1, 0)
                             << GBX_FINE_BITS;
    splitter->slot_shift = object->slot_shift + GBX_FINE_BITS;
    splitter->mirror = (int16_t)object->mirror;
    splitter->slots = gbx_frame.slots;
    splitter->screen_distance = (int16_t)view->screen_distance;
    splitter->slope_x = view->x.edge_slope;
    splitter->slope_y = view->y.edge_slope;
    splitter->near = near;
    splitter->far = far << GBX_FINE_BITS;
    /* At least two bounds steps, which are many steps of the grid. */
    splitter->shortest_side =
        gbx_max(near, gbx_multiply_shift(object->step, view->max_stretch,
                                         16 + GBX_STRETCH_BITS - GBX_FINE_BITS - 1));
}

HOT __attribute__((noinline)) void gbx_start_splitting_chunk(const gbx_object *object)
{
    enum { UNIT = 1 << GBX_FINE_BITS };
    const gbx_mesh_chunk *chunk = object->job.chunk;
    const gbx_vec3 origin = gbx_chunk_translation(object, chunk);
    GBX_SPLITTER->trios = gbx_at(object->mesh, chunk->vertices_at);
    GBX_SPLITTER->origin = (gbx_vec3){origin.x * UNIT, origin.y * UNIT, origin.z * UNIT};
}

/* From the splitter's source. */
GBX_INLINE void start_batch(void)
{
    enum { HALVES_IN_A_PIXEL = 2 };
    gbx_splitter *splitter = GBX_SPLITTER;
    const uint32_t style = splitter->source.style;
    splitter->texture = *splitter->source.texture;
    if (!(style & GBX_BATCH_WINDOWED)) splitter->texture.window = 0;
    /* Rounding and nudging put a new corner up to a pixel out already. */
    splitter->source.tolerance -= HALVES_IN_A_PIXEL;
    splitter->command = GP0(GBX_POLYGON_COMMAND(style & ~(uint32_t)GBX_BATCH_QUADS));
    splitter->corner_bytes = sizeof(uint32_t) * GBX_CORNER_WORDS(style);
}

void gbx_start_splitting_batch(const gbx_face_source *source)
{
    GBX_SPLITTER->source = *source;
    start_batch();
}

void gbx_split_face(const uint32_t *face)
{
    const gbx_listed_face alone = {face};
    gbx_cut_faces(&alone, &alone + 1);
}

HOT void gbx_split_faces(const gbx_object *object, const gbx_listed_face *face,
                         const gbx_listed_face *end)
{
    gbx_start_splitting_chunk(object);
    while (face != end) {
        gbx_find_face_source(&GBX_SPLITTER->source, object,
                             gbx_batch_at(object, face->record->batch));
        start_batch();
        face = gbx_cut_faces(face, end);
    }
}
