/* One mesh instance while it is being drawn. */
#pragma once

#include <greybox/mesh.h>

#include "formats/mesh.h"
#include "runtime/render/view.h"
#include "runtime/world/transform.h"

/* An object's units are depth units times 2^zoom. The zoom is as high as its farthest point and the
 * range of the GTE's matrix allow, so that what is near or small is placed more finely. */
typedef struct {
    const gbx_view *view;
    const gbx_mesh_header *mesh;
    bool lit;
    bool on_screen; /* wholly, and nearer than `far` */
    uint32_t tint;
    int32_t mirror; /* all ones when its faces run the other way round */

    gbx_vec3 translation; /* of the grid's origin; the GTE holds the matrix */
    int32_t step;         /* units in a bounds step, at most; Q16 */
    int32_t near, far;
    int32_t nearest;    /* the least depth of its bounding sphere */
    int32_t slot_shift; /* from a depth to an ordering table slot; negative for a vast mesh */
} gbx_object;

extern gbx_mesh_stats gbx_mesh_counters;

/** Culls the object, or fills in the rest of it and loads its matrix into the GTE. */
bool gbx_object_place(gbx_object *object, const gbx_transform *transform);
