/* A mesh that clips move: its bones, and the one of them that each vertex follows. */
#pragma once

#include "tools/cook/animation/skeleton.h"
#include "tools/cook/mesh/chunks.h"

typedef struct gbx_rig {
    gbx_skeleton_draft skeleton;
    mat4 to_actor;    /* from the model's space */
    gint32 *carriers; /* for each node, the bone that moves it, or -1 */
    mat4 *frames;     /* by moment, then by moving bone: from its space to the actor's */
    /* A corner's `bone` is zero if nothing moves it, and otherwise one more than the bone's number.
     */
    GArray *triangles;
    float radius; /* in any pose, about the skeleton's centre */
    float error;  /* the farthest that one bone a vertex strays from the file's blend; metres */
} gbx_rig;

/** Of the whole model, or of one of a level's meshes. It reports how far using one bone a vertex
 *  strays from the file. */
gbx_rig *gbx_rig_new(const gbx_source_model *model, const gbx_level_mesh *level_mesh,
                     const gbx_clip_choice *choice, gbx_report *report, GError **error);
void gbx_rig_free(gbx_rig *rig);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gbx_rig, gbx_rig_free)

static inline vec4 *gbx_rig_frame(const gbx_rig *rig, guint moment, guint bone)
{
    return rig->frames[(gsize)moment * rig->skeleton.moving_count + bone];
}

/** From the resting mesh to a moving bone's space. */
void gbx_rig_undo_rest(const gbx_rig *rig, guint bone, mat4 to_bone);

/** Returns the written `mesh` with its skin, and with bounds that hold every pose. */
GBytes *gbx_add_skin(GBytes *mesh, const gbx_packed_mesh *packed, const gbx_rig *rig,
                     GError **error);

/* The parts of gbx_rig_new. */

/** The node of a level's mesh, and those above it, move with its actor and so count as still. */
typedef struct {
    bool *moves;   /* for each node */
    bool *carries; /* whether some vertex follows it */
} gbx_node_roles;

/** Fills in the skeleton's bones and keys, `carriers` and `frames`. */
void gbx_rig_make_bones(gbx_rig *rig, const gbx_node_roles *roles);
