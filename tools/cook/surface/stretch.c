#include "tools/cook/surface/stretch.h"

#include <math.h>

static void scale_points(gbx_surface *surface, const double factors[3])
{
    if (factors[0] == 1 && factors[1] == 1 && factors[2] == 1) return;
    g_hash_table_remove_all(surface->point_numbers);
    for (guint i = 0; i < surface->points->len; i++) {
        gbx_grid_point *point = &g_array_index(surface->points, gbx_grid_point, i);
        for (int axis = 0; axis < 3; axis++)
            point->at[axis] = (gint32)lround(point->at[axis] * factors[axis]);
        g_hash_table_insert(surface->point_numbers, g_memdup2(point, sizeof *point),
                            GUINT_TO_POINTER(i));
    }
}

gbx_stretch gbx_surface_stretch(gbx_surface *surface, const double scale[3])
{
    const double widest_ratio = 1024, least = 1 / 1024.0;
    double largest = MAX(MAX(scale[0], scale[1]), MAX(scale[2], least));
    double smallest = MAX(MIN(scale[0], MIN(scale[1], scale[2])), largest / widest_ratio);
    /* The grid gets finer instead of any axis shrinking, which could not be undone. */
    gbx_stretch stretch = {.added_bits = (int)ceil(-log2(smallest))};
    for (int axis = 0; axis < 3; axis++)
        stretch.factors[axis] = ldexp(MAX(scale[axis], smallest), stretch.added_bits);
    stretch.rounding = 2 * ldexp(largest, stretch.added_bits);
    scale_points(surface, stretch.factors);
    surface->grid_bits += stretch.added_bits;
    return stretch;
}

void gbx_surface_unstretch(gbx_surface *surface, const gbx_stretch *stretch)
{
    const double *factors = stretch->factors;
    scale_points(surface, (double[]){1 / factors[0], 1 / factors[1], 1 / factors[2]});
    surface->grid_bits -= stretch->added_bits;
}
