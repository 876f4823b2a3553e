#include "tools/cook/surface/detail.h"

#include <math.h>

#include "tools/cook/mesh/chunks.h"

/* Errors, as shares of the model's size. Each is the last times the root of two. */
#define FINEST_ERROR (1.0 / 256)
enum { ERROR_COUNT = 11 };

enum { FEWEST_TRIANGLES = 4 };

/* A back lies on its front's points, which would keep either from being simplified. */
static void add_side(gbx_surface *coarse, const gbx_surface *whole, bool backs, double error)
{
    g_autoptr(GArray) others = gbx_surface_take_faces(coarse);
    for (guint i = 0; i < whole->faces->len; i++) {
        const gbx_face *face = &g_array_index(whole->faces, gbx_face, i);
        if (face->is_back != backs) continue;
        gbx_face triangles[2];
        const guint count = gbx_face_triangles(face, triangles);
        g_array_append_vals(coarse->faces, triangles, count);
    }
    if (coarse->faces->len) gbx_surface_coarsen(coarse, (float)error);
    gbx_surface_pair(coarse);
    g_array_append_vals(coarse->faces, others->data, others->len);
}

static void clear_coarse(gpointer data)
{
    gbx_surface_free(((gbx_coarse_surface *)data)->surface);
}

GArray *gbx_coarser_surfaces(const gbx_surface *surface)
{
    GArray *levels = g_array_new(FALSE, FALSE, sizeof(gbx_coarse_surface));
    g_array_set_clear_func(levels, clear_coarse);
    const double finest = 2.0 * gbx_surface_reach(surface) * FINEST_ERROR;
    const double worthwhile_share = 0.6;
    guint last_count = gbx_surface_triangles(surface);
    for (int i = 0; i < ERROR_COUNT; i++) {
        const double error = finest * pow(G_SQRT2, i);
        g_autoptr(gbx_surface) coarse = gbx_surface_copy(surface);
        g_array_set_size(coarse->faces, 0);
        add_side(coarse, surface, true, error);
        add_side(coarse, surface, false, error);
        gbx_surface_bisect(coarse, GBX_MAX_EDGE_STEPS);
        const guint count = gbx_surface_triangles(coarse);
        if (count < FEWEST_TRIANGLES) break;
        if (count > worthwhile_share * last_count) continue;
        last_count = count;
        g_array_append_vals(levels, &((gbx_coarse_surface){g_steal_pointer(&coarse), error}), 1);
    }
    return levels;
}
