/* A skeleton on its way to a formats/skeleton.h record. */
#pragma once

#include "tools/cook/animation/clip_choice.h"
#include "tools/import/animation.h"

typedef struct {
    guint32 node;
    gint32 parent; /* among the bones, or -1 */
} gbx_draft_bone;

typedef struct {
    const gbx_source_model *model;
    const gbx_clip_choice *choice;
    GArray *moments; /* gbx_moment: the resting pose, then each chosen clip's samples */
    GArray *bones;
    gbx_model_key *keys; /* by moment, then by bone; in metres */
    guint moving_count;
    guint first_clip; /* among those chosen */
    gint32 center[3]; /* Q12; what the positions of bones with no parent are stored from */
    int grid_bits;
    float size;
} gbx_skeleton_draft;

/** It has its moments, and no bones or keys yet. */
gbx_skeleton_draft gbx_skeleton_draft_make(const gbx_source_model *model,
                                           const gbx_clip_choice *choice);
void gbx_skeleton_draft_clear(gbx_skeleton_draft *draft);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(gbx_skeleton_draft, gbx_skeleton_draft_clear)

static inline gbx_moment gbx_draft_moment(const gbx_skeleton_draft *draft, guint moment)
{
    return g_array_index(draft->moments, gbx_moment, moment);
}

static inline const gbx_draft_bone *gbx_draft_bone_at(const gbx_skeleton_draft *draft, guint bone)
{
    return &g_array_index(draft->bones, gbx_draft_bone, bone);
}

static inline gbx_model_key *gbx_draft_key(const gbx_skeleton_draft *draft, guint moment,
                                           guint bone)
{
    return &draft->keys[(gsize)moment * draft->bones->len + bone];
}

/** Sets `grid_bits` to the finest at which 16 bits hold `reach` metres, and every key. */
bool gbx_choose_skeleton_grid(gbx_skeleton_draft *draft, double reach, GError **error);

/** Sets `first_clip` to the one that moves the first `bones` when a level's clips play together. */
void gbx_choose_level_default(gbx_skeleton_draft *draft, guint bones);

GBytes *gbx_write_skeleton(const gbx_skeleton_draft *draft, gbx_report *report, GError **error);

/** How a level's clips move one node's actor. For a `node` of -1 it has the clips and no bone. */
GBytes *gbx_cook_node_motion(const gbx_level *level, gint32 node, const gbx_clip_choice *choice,
                             gbx_report *report);
