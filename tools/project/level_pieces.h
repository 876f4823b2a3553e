/* A page holds whole meshes, so a level's large ones are divided before they are streamed. */
#pragma once

#include "tools/project/level.h"

/** A GArray of gbx_model_part for each piece of a node's mesh, whose triangles are added to the
 *  level's model; or just `parts`, if it is small. `stretch` is how its actor scales each axis. */
GPtrArray *gbx_level_divide(gbx_level *level, guint32 node, GArray *parts, const double stretch[3]);
