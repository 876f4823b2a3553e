#include "runtime/render/near_vertex.h"

#include "runtime/psx/gte.h"
#include "runtime/render/split_rule.h"

static uint32_t outside_guard(const gbx_splitter *splitter, int32_t x, int32_t y, int32_t z)
{
    int32_t edge_x = gbx_multiply_high(2 * z, splitter->view->x.edge_slope);
    int32_t edge_y = gbx_multiply_high(2 * z, splitter->view->y.edge_slope);
    return GBX_UNPROJECTED | (x < -edge_x ? GBX_OUT_LEFT : 0U) | (x > edge_x ? GBX_OUT_RIGHT : 0U) |
           (y < -edge_y ? GBX_OUT_ABOVE : 0U) | (y > edge_y ? GBX_OUT_BELOW : 0U) |
           (z < splitter->near ? GBX_OUT_NEAR : 0U) | (z > splitter->far ? GBX_OUT_FAR : 0U);
}

void gbx_project_near_vertex(const gbx_splitter *splitter, gbx_near_vertex *vertex)
{
    int32_t x = vertex->x, y = vertex->y, z = vertex->z;
    int32_t guard = gbx_guard(z), reach = gbx_max(gbx_abs(x), gbx_abs(y));
    if (z < splitter->near || reach > guard || z > gbx_guard(splitter->far)) {
        vertex->outside = outside_guard(splitter, x, y, z);
        return;
    }
    uint32_t outside = z > splitter->far ? GBX_OUT_FAR : 0;

    /* Scaling all three leaves the projection the same. Wherever the face loops might have used a
     * vertex too, it is scaled as they had it, so that both find the same pixel. */
    if (z >> GBX_FINE_BITS > splitter->screen_distance) {
        int shift =
            (reach | z >> 1) >> GBX_FINE_BITS > INT16_MAX ? GBX_FINE_BITS + 2 : GBX_FINE_BITS;
        x >>= shift, y >>= shift, z >>= shift;
    } else if (z <= splitter->screen_distance) {
        x *= 32, y *= 32, z *= 32;
    }
    /* A zero vector leaves only the translation, so the object's matrix can stay loaded. */
    gte_set_vector(0, 0);
    gte_set_translation(x, y, z);
    GTE_RUN(GTE_PROJECT_ONE);
    enum { MARGIN = 2 };
    int32_t right = splitter->width + MARGIN, bottom = splitter->height + MARGIN;
    uint32_t xy = (uint32_t)GTE_GET(GTE_SCREEN_XY2);

    if (gbx_screen_x(xy) < -MARGIN) outside |= GBX_OUT_LEFT;
    if (gbx_screen_x(xy) > right) outside |= GBX_OUT_RIGHT;
    if (gbx_screen_y(xy) < -MARGIN) outside |= GBX_OUT_ABOVE;
    if (gbx_screen_y(xy) > bottom) outside |= GBX_OUT_BELOW;
    vertex->xy = xy;
    vertex->outside = outside;
}
