/* A box reaches as far across a plane as its half sizes times the magnitudes of the plane's normal.
 * The GTE's two matrices for light are borrowed for those. */
#include "runtime/render/mesh/culling.h"

#include "formats/mesh_reading.h"
#include "runtime/psx/system.h"

#define HOT GBX_HOT("4_culling")

typedef struct {
    gbx_vec3 translation;
    int32_t near, far, slope_x, slope_y;
    uint32_t cached_step;
} limits;
_Static_assert(offsetof(limits, cached_step) == FRUSTUM_CACHED_STEP &&
                   sizeof(gbx_sighting) == SIGHTING_BYTES,
               "see the offsets in culling.h");

typedef struct {
    limits limits;
    /* Halved, to fit. The first has rows for depth, left and right; the other for top and bottom.
     */
    gbx_basis magnitudes[2];
    gbx_basis borrowed[2];
} frustum;

#define FRUSTUM ((frustum *)GBX_SCRATCHPAD)

GBX_INLINE int16_t half_magnitude(int32_t value)
{
    return (int16_t)((gbx_abs(value) >> 1) + 1);
}

GBX_INLINE void find_magnitudes(const int16_t *matrix)
{
#pragma GCC unroll 1
    for (int axis = 0; axis < 3; axis++) {
        const int32_t x = matrix[axis], y = matrix[3 + axis], z = matrix[6 + axis],
                      edge_x = gbx_multiply_high(2 * z, FRUSTUM->limits.slope_x),
                      edge_y = gbx_multiply_high(2 * z, FRUSTUM->limits.slope_y);
        FRUSTUM->magnitudes[0].m[0][axis] = half_magnitude(z);
        FRUSTUM->magnitudes[0].m[1][axis] = half_magnitude(edge_x + x);
        FRUSTUM->magnitudes[0].m[2][axis] = half_magnitude(edge_x - x);
        FRUSTUM->magnitudes[1].m[1][axis] = half_magnitude(edge_y + y);
        FRUSTUM->magnitudes[1].m[2][axis] = half_magnitude(edge_y - y);
    }
}

static HOT __attribute__((noinline)) void load_light_matrices(const gbx_basis *two)
{
    GTE_SET_MATRIX(GTE_LIGHT_DIRECTIONS, two[0].words);
    GTE_SET_MATRIX(GTE_LIGHT_COLORS, two[1].words);
}

/** In culling_loop.S. It reads a box past the end. */
gbx_sighting *gbx_test_boxes(const gbx_mesh_chunk *first, const gbx_mesh_chunk *end,
                             gbx_cached_chunk *cached, gbx_sighting *seen);

HOT gbx_sighting *gbx_cull_chunks(const gbx_object *object, uint32_t first, uint32_t end,
                                  gbx_sighting *seen)
{
    const gbx_view *view = object->view;
    const gbx_mesh_chunk *chunks = gbx_chunk_at(object->mesh, 0);
    gbx_cached_chunk *cached = object->cached_chunks;
    FRUSTUM->limits = (limits){object->translation,          object->near - CULLING_MARGIN,
                               object->far + CULLING_MARGIN, view->x.edge_slope,
                               view->y.edge_slope,           cached ? sizeof *cached : 0};
    find_magnitudes((const int16_t *)object->matrix);
    GTE_GET_MATRIX(GTE_LIGHT_DIRECTIONS, FRUSTUM->borrowed[0].words);
    GTE_GET_MATRIX(GTE_LIGHT_COLORS, FRUSTUM->borrowed[1].words);
    load_light_matrices(FRUSTUM->magnitudes);
    seen = gbx_test_boxes(chunks + first, chunks + end,
                          cached ? cached + first : &gbx_uncached_chunk, seen);
    load_light_matrices(FRUSTUM->borrowed);
    return seen;
}
