/* A model's nodes as actors. An actor has only a position, a rotation and a scale, and may need
 * other axes than its node; the difference passes to the node's mesh and children. */
#pragma once

#include "tools/import/model.h"

typedef struct {
    double position[3], rotation[3], scale[3]; /* as in a scene file */
    float mesh_to_actor[4][4];
    float skin_to_actor[4][4]; /* for an instance that is posed */
    bool collapsed;            /* its scale is zero, or an ancestor's; the rest is then unset */
} gbx_placement;

/** One for each node. */
GArray *gbx_place_nodes(const gbx_source_model *model);

/** The angles of R = Ry·Rx·Rz. Within `precision` of straight up or down, y and z turn about one
 *  axis, and y takes it all. */
void gbx_rotation_degrees(float rotation[4][4], double precision, double degrees[3]);
