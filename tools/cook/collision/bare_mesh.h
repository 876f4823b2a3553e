/* A model's bare triangles, which is all that collision needs of it. */
#pragma once

#include "formats/collision.h"
#include "tools/cook/bank.h"
#include "tools/cook/point.h"

typedef struct {
    gbx_point corners[3];
    guint16 owner, flags; /* as in a gbx_static_triangle */
} gbx_bare_triangle;

/** Of gbx_bare_triangle, in metres and in the model's space; empty if the model cannot be read,
 *  which cooking its mesh reports. It has no more triangles than the mesh that is drawn. */
GArray *gbx_bare_mesh_of_model(gbx_bank *bank, const char *asset, const gbx_level_mesh *level_mesh,
                               guint16 id);

/** For at least one triangle. */
void gbx_bare_mesh_bounds(const GArray *triangles, gbx_point *low, gbx_point *high);

/** Moves triangles from an actor's space to the world. The floats of gbx_scene_node_matrix would
 *  miss by whole Q12 steps a few kilometres out. */
void gbx_bare_mesh_to_world(GArray *triangles, const gbx_scene *scene, gint32 actor);

/** Gives each flat, convex patch the fewest triangles that cover it. */
void gbx_bare_mesh_merge_flats(GArray *triangles);
