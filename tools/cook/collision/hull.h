/* Convex hulls. */
#pragma once

#include "tools/cook/collision/bare_mesh.h"

/** A gbx_hull of at most GBX_HULL_MOST_VERTICES of the corners of `triangles`, which lie around
 *  `center`, or NULL if they enclose no space. `shortfall` gets the most that any corner is left
 * outside, as a share of the model's size. */
GBytes *gbx_cook_hull(const GArray *triangles, gbx_point center, double *shortfall);
