#include "runtime/render/near/lattice.h"

GBX_PREFER_SMALL_CODE

typedef gbx_near_vertex vertex;

/* A face's corners, in the GPU's order. */
GBX_INLINE void load_corners(const gbx_vertex_trio *trios, const gbx_face_source *source,
                             const uint32_t *face, int count)
{
    const uint32_t *colors = source->colors, *shade_word = face + source->face_count;
    const uint16_t *uvs =
        (const uint16_t *)(shade_word + source->face_count + (face - source->faces));
    uint32_t indices = *face >> GBX_CORNER_SHIFT, shades = *shade_word;
    const int shade_shift = source->style & GBX_STYLE_GOURAUD ? 8 : 0;
    for (vertex *corner = GBX_NEAR_CORNERS; corner != GBX_NEAR_CORNERS + count; corner++) {
        uint32_t index = indices % (1 << GBX_CORNER_BITS), trio = index * 171 >> 9 /* a third */,
                 within = index - 3 * trio;
        uint32_t xy = trios[trio].xy[within], color = colors[shades & 0xFF],
                 uv = *uvs++; /* junk on a plain face, and unused */
        corner->grid_z = ((const int16_t *)&trios[trio].z01)[within];
        corner->grid_xy = xy ^ GBX_BOTH_SIGNS;
        corner->color = color & GBX_COLOR_FIELDS;
        corner->uv = (uv & 0xFF) << 7 | (uv & 0xFF00) << 15;
        indices >>= GBX_CORNER_BITS;
        shades >>= shade_shift;
    }
}

static GBX_HOT("5_split.2_faces")
    __attribute__((noinline)) void split_face(const gbx_vertex_trio *trios,
                                              const gbx_face_source *source, const uint32_t *face)
{
    const int count = source->style & GBX_BATCH_QUADS ? 4 : 3;
    vertex *corners = GBX_NEAR_CORNERS;
    load_corners(trios, source, face, count);
    gbx_project_near_vertices(corners, corners + count);
    gbx_piece *whole = &GBX_SPLITTER->whole;
    *whole = (gbx_piece){&corners[0], &corners[1], &corners[count - 1], &corners[2]};
    if (!gbx_finish_piece(whole)) gbx_halve_face(whole);
}

GBX_INLINE void start_splitter(const gbx_chunk_job *job)
{
    const gbx_object *object = job->object;
    gbx_splitter *splitter = GBX_SPLITTER;
    splitter->origin = job->origin;
    splitter->screen_distance = object->view->screen_distance;
    splitter->slope_x = object->view->x.edge_slope;
    splitter->slope_y = object->view->y.edge_slope;
    splitter->last_pixel = object->view->last_pixel;
    splitter->guard_first = object->view->guard_first;
    splitter->guard_last = object->view->guard_last;
    splitter->nearest_coarse = object->nearest_coarse;
    /* A lattice does not check its slots, so it leaves room for rounding and a sort bias. */
    splitter->farthest_coarse =
        object->slot_shift < 0 ? 0 : gbx_min(object->far / 8 * 5, GBX_FAR_DEPTH);
    /* Any less could not be scaled up to where the GTE divides. */
    splitter->near = gbx_max(object->near, 1) << GBX_FINE_BITS;
    splitter->far = object->far << GBX_FINE_BITS;
    /* A piece is at least one bounds step long, which is several steps of the grid. */
    splitter->shortest_split =
        gbx_max(splitter->near / 2, gbx_multiply_shift(object->step, object->view->max_stretch,
                                                       16 + GBX_STRETCH_BITS - GBX_FINE_BITS));
    splitter->slot_shift = object->slot_shift;
    splitter->mirror = object->mirror;
}

GBX_INLINE void start_batch(const gbx_face_source *source)
{
    gbx_splitter *splitter = GBX_SPLITTER;
    splitter->style = source->style & ~(uint32_t)GBX_BATCH_QUADS;
    splitter->quad_command = GP0(GBX_POLYGON_COMMAND(source->style | GBX_BATCH_QUADS));
    splitter->texture = *source->texture;
    if (!(source->style & GBX_BATCH_WINDOWED)) splitter->texture.window = 0;
    splitter->slot_bias = source->slot_bias;
    splitter->decals = source->decals;
    splitter->tolerance = source->tolerance;
    splitter->slots = gbx_frame.slots + source->slot_bias;
}

const uint32_t *gbx_start_splitting(const gbx_chunk_job *job)
{
    static uint32_t lit_colors[GBX_SCRATCHPAD_WORDS];
    const gbx_object *object = job->object;
    const uint32_t *colors = job->colors;
    if (object->lit) {
        uint32_t first = gbx_first_shade(job->chunk);
        __builtin_memcpy(lit_colors + first, colors + first,
                         job->chunk->shade_count * sizeof *colors);
        colors = lit_colors;
    }
    start_splitter(job);
    return colors;
}

void gbx_split_lone_face(const gbx_chunk_job *job, const gbx_face_source *source,
                         const uint32_t *face, bool is_new_source)
{
    if (is_new_source) start_batch(source);
    split_face(gbx_at(job->object->mesh, job->chunk->vertices_at), source, face);
}

void gbx_split_faces(const gbx_chunk_job *job, const gbx_listed_face *face,
                     const gbx_listed_face *end)
{
    const gbx_object *object = job->object;
    const uint32_t *colors = gbx_start_splitting(job);
    const gbx_vertex_trio *trios = gbx_at(object->mesh, job->chunk->vertices_at);
    while (face != end) {
        const gbx_batch_record *record = face->record;
        const gbx_face_source source =
            gbx_face_source_of(object, gbx_batch_of(job, record), colors);
        start_batch(&source);
        for (; face != end && face->record == record; face++)
            split_face(trios, &source, face->word);
    }
}
