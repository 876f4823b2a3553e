/* Vertices that are too near or too far aside for the GTE to project as they are. */
#include "runtime/render/near/near_faces.h"

GBX_HOT("5_split.0_fine")
__attribute__((noinline)) gbx_vec3 gbx_near_position(const gbx_near_vertex *vertex)
{
    enum { UNIT = 1 << GBX_FINE_BITS, SHIFT = GBX_FIXED_BITS - GBX_FINE_BITS };
    gbx_vec3 turned = gte_rotate_exact(vertex->grid_xy ^ GBX_BOTH_SIGNS, (uint32_t)vertex->grid_z),
             origin = GBX_SPLITTER->origin;
    return (gbx_vec3){origin.x * UNIT + (turned.x >> SHIFT), origin.y * UNIT + (turned.y >> SHIFT),
                      origin.z * UNIT + (turned.z >> SHIFT)};
}

/* Scaling all three leaves the projection the same. Wherever the face loops might have used a
 * vertex too, it is scaled as they had it, so that both find the same pixel. */
static GBX_HOT("5_split.0_fine")
    __attribute__((noinline)) void project_scaled(gbx_near_vertex *vertex, int32_t x, int32_t y,
                                                  int32_t z)
{
    const gbx_splitter *splitter = GBX_SPLITTER;
    if (z >> GBX_FINE_BITS > gbx_min(splitter->nearest_coarse, splitter->screen_distance)) {
        int shift = (gbx_abs(x) | gbx_abs(y) | z >> 1) >> GBX_FINE_BITS > INT16_MAX
                        ? GBX_FINE_BITS + 2
                        : GBX_FINE_BITS;
        x >>= shift, y >>= shift, z >>= shift;
    } else if (z <= splitter->screen_distance) {
        x *= 32, y *= 32, z *= 32;
    }
    /* A zero vector leaves only the translation, so the object's matrix can stay loaded. */
    gte_set_vector(0, 0);
    gte_set_translation(x, y, z);
    GTE_RUN(GTE_PROJECT_ONE);
    GTE_STORE(GTE_SCREEN_XY2, vertex->xy);
    gte_set_translation(splitter->origin.x, splitter->origin.y, splitter->origin.z);
}

GBX_HOT("5_split.0_fine")
void gbx_project_finely(gbx_near_vertex *vertex, int32_t x, int32_t y, int32_t z)
{
    const gbx_splitter *splitter = GBX_SPLITTER;
    int32_t edge_x = gbx_multiply_high(2 * z, splitter->slope_x),
            edge_y = gbx_multiply_high(2 * z, splitter->slope_y);
    bool too_near = z < splitter->near;
    uint32_t outside = GBX_FINE | (x < -edge_x) * GBX_OUT_LEFT | (x > edge_x) * GBX_OUT_RIGHT |
                       (y < -edge_y) * GBX_OUT_ABOVE | (y > edge_y) * GBX_OUT_BELOW |
                       too_near * GBX_OUT_NEAR | (z > splitter->far) * GBX_OUT_FAR;
    vertex->depth = z;
    vertex->outside = outside | GBX_UNPROJECTED;
    if (too_near || gbx_max(gbx_abs(x), gbx_abs(y)) > gbx_guard(z) || z > gbx_guard(splitter->far))
        return;
    vertex->outside = outside;
    project_scaled(vertex, x, y, z);
}

GBX_HOT("5_split.0_fine")
void gbx_project_the_rest(gbx_near_vertex *vertex, const gbx_near_vertex *end)
{
    for (; vertex != end; vertex++) {
        if (vertex->outside != GBX_FINE) continue;
        gbx_vec3 at = gbx_near_position(vertex);
        gbx_project_finely(vertex, at.x, at.y, at.z);
    }
}
