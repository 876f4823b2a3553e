/* The flat, opaque parts of a cooked mesh, and what they are sure to hide. */
#pragma once

#include "tools/cook/store/pages.h"

/** All the faces of one mesh that lie in one plane. Separate meshes may crack where they meet, so
 *  they never make one wall. */
typedef struct {
    guint actor;
    gbx_point normal, axes[2];
    double offset, area;
    double depth; /* what is nearer behind it than this may be sorted in front of it */
    double corner[2], texel;
    int size[2];
    guint *gaps; /* a summed-area table of the texels that it may not wholly cover */
} gbx_wall;

/** An empty list of gbx_wall. */
GArray *gbx_walls_new(void);

/** Adds those that are large enough to matter. `id` is the entry number of the actor's mesh. */
void gbx_find_walls(GArray *walls, const gbx_bank *bank, const gbx_scene *scene, guint actor,
                    guint id);

/** Whether its front is turned to all of the box, from far enough for no near plane to cut it. */
bool gbx_wall_faces(const gbx_wall *wall, const gbx_world_box *eyes);

/** For a box that it faces: whether every line from there to the target passes through it. */
bool gbx_wall_hides(const gbx_wall *wall, const gbx_world_box *eyes, const gbx_world_box *target);
