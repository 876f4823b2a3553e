/* Where a model's clips put its nodes. */
#pragma once

#include <cglm/cglm.h>

#include "tools/import/model.h"

enum { GBX_SAMPLES_A_SECOND = 30 };

/** A sample of a clip, or with no clip the resting pose. */
typedef struct {
    const gbx_model_clip *clip;
    guint sample;
} gbx_moment;

#define GBX_AT_REST ((gbx_moment){NULL, 0})

void gbx_key_to_matrix(const gbx_model_key *key, mat4 matrix);

/** Drops any shear. A mirror becomes a negative scale along X. */
gbx_model_key gbx_key_of_matrix(const float matrix[4][4]);

/** NULL unless the clip takes the node from its rest. */
const gbx_model_track *gbx_clip_track(const gbx_source_model *model, const gbx_model_clip *clip,
                                      guint32 node);

/** The node in its parent's space. */
gbx_model_key gbx_node_key(const gbx_source_model *model, guint32 node, gbx_moment moment);
void gbx_node_matrix(const gbx_source_model *model, guint32 node, gbx_moment moment, mat4 local);

/** Adds every instance's triangles, in the model's space, with all of a skin's weights. */
void gbx_add_posed_triangles(GArray *triangles, const gbx_source_model *model, gbx_moment moment);

/** What scenes and scripts call it: one with no name is "clip" and its number, from 1. */
char *gbx_clip_name(const gbx_source_model *model, guint clip);

/** For each clip, whether it plays when nothing says which should: the first, and each that moves
 *  no node that an earlier such clip does. Blender writes one for every object that moves. */
bool *gbx_clips_that_play_together(const gbx_source_model *model);
