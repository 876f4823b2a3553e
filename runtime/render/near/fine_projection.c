/* Vertices that are too near or too far for the GTE to project as they are. */
#include "runtime/psx/multiplier.h"
#include "runtime/render/near/splitter.h"

#define HOT GBX_HOT("5_split.3")

/* Scaling all three leaves the projection the same. Wherever the face loops might have used a
 * vertex too, it is scaled as they had it, so that both find the same pixel. */
static GBX_HOT("5_split.8") __attribute__((noinline)) uint32_t
    project_scaled(gbx_near_vertex *vertex, uint32_t flags)
{
    int32_t x = vertex->at.x, y = vertex->at.y, z = vertex->at.z;
    const gbx_splitter *splitter = GBX_SPLITTER;
    if (z >= splitter->nearest_coarse || z >> GBX_FINE_BITS > splitter->screen_distance) {
        int shift = (gbx_abs(x) | gbx_abs(y) | z >> 1) >> GBX_FINE_BITS > INT16_MAX
                        ? GBX_FINE_BITS + 2
                        : GBX_FINE_BITS;
        x >>= shift, y >>= shift, z >>= shift;
    } else if (z <= splitter->screen_distance) {
        x *= 32, y *= 32, z *= 32;
    }
    gte_set_translation(x, y, z);
    GTE_RUN(GTE_PROJECT_ONE);
    GTE_STORE(GTE_SCREEN_XY2, vertex->xy);
    return flags | GBX_HAS_POSITION;
}

HOT uint32_t gbx_project_finely(gbx_near_vertex *vertex)
{
    const gbx_splitter *splitter = GBX_SPLITTER;
    const int32_t x = vertex->at.x, y = vertex->at.y, z = vertex->at.z;
    int64_t product = gbx_start_product(2 * z, splitter->slope_x);
    uint32_t flags = GBX_OUT_NEAR;
    if (z >= splitter->near) {
        flags = (z > splitter->far) * GBX_OUT_FAR;
        if (gbx_max(gbx_abs(x), gbx_abs(y)) <= gbx_guard(z) && z <= gbx_guard(splitter->far))
            return project_scaled(vertex, flags);
    }
    const int32_t edge_x = gbx_high_half(product);
    product = gbx_start_product(2 * z, splitter->slope_y);
    vertex->xy = 0;
    flags |= (x < -edge_x) * GBX_OUT_LEFT | (x > edge_x) * GBX_OUT_RIGHT;
    const int32_t edge_y = gbx_high_half(product);
    return flags | (y < -edge_y) * GBX_OUT_ABOVE | (y > edge_y) * GBX_OUT_BELOW;
}
