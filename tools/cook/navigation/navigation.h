/* A scene's NavGrid: see formats/navigation.h. */
#pragma once

#include <greybox/agent.h>

#include "tools/cook/collision/bare_mesh.h"

/** Appends a gbx_nav_header and its data, and returns where, or zero if the scene has no NavGrid.
 *  Adds what it takes while the scene runs to `ram_bytes`. */
guint32 gbx_cook_navigation(GByteArray *blob, gbx_bank *bank, const gbx_scene *scene,
                            guint *ram_bytes, gbx_report *report);

/** The gbx_bare_triangle, in the world, of the colliders in `mask` that nothing moves. A round one
 *  is the prism around it, and a hull its model. */
GArray *gbx_nav_obstacles(gbx_bank *bank, const gbx_scene *scene, guint32 mask, gbx_report *report);

/** Square columns that stand side by side. */
typedef struct {
    double x, z, size; /* the first one's low corner, and each one's width */
    gint32 width, depth;
} gbx_column_grid;

/** The height of each column's floor: of those that an agent fits on, the nearest to `wanted`. NAN
 *  where there is none. */
float *gbx_nav_floors(const GArray *triangles, gbx_column_grid grid, const gbx_nav_grid *agent,
                      double wanted);
