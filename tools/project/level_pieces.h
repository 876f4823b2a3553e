/* A page holds whole meshes, so a level's large ones are divided before they are streamed.
 *
 * Each piece is placed, lit and split alone, so a point that two share may land on two pixels. A
 * hem hides the crack: one piece also draws the other's faces along their seam. A narrower overlap
 * is less than a pixel a few metres off. Blended faces get none, as it would show. */
#pragma once

#include "tools/project/level.h"

/** A GArray of gbx_model_part for each piece of a node's mesh, whose triangles are added to the
 *  level's model; or just `parts`, if it is small. `stretch` is how its actor scales each axis, and
 *  `is_opaque` whether it draws without blending. */
GPtrArray *gbx_level_divide(gbx_level *level, guint32 node, GArray *parts, const double stretch[3],
                            bool is_opaque);
