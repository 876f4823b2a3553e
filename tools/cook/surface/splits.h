/* The splits that a bake chooses, to show more of its light. */
#pragma once

#include "tools/cook/surface/surface.h"

/** Appends a face's pieces: a long one is halved, and another quartered. It leaves the surface's
 *  faces alone, and marks the edges that it halves unless `marks` is NULL. */
void gbx_split_face(gbx_surface *surface, const gbx_face *face, const double stretch[3],
                    GHashTable *marks, GArray *pieces);

/** Splits faces as a record's `splits` says, and cuts their neighbours to leave no crack. */
void gbx_surface_apply_splits(gbx_surface *surface, GBytes *splits, const double stretch[3]);
