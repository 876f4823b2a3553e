/* A level's nodes are actors, and its clips move each of them through a skeleton of one bone. */
#include <string.h>

#include "tools/base/fixed.h"
#include "tools/cook/animation/skeleton.h"

static const gbx_placement *placement_of(const gbx_level *level, gint32 node)
{
    return &g_array_index(level->placements, gbx_placement, node);
}

/* From its parent's actor to its own, whose axes may differ from the node's. */
static gbx_model_key actor_key(const gbx_level *level, gint32 node, gbx_model_key local)
{
    gint32 parent = g_array_index(level->model->nodes, gbx_model_node, node).parent;
    mat4 matrix, other = GLM_MAT4_IDENTITY_INIT;
    /* At a scale of zero the rotation would be lost. */
    for (int axis = 0; axis < 3; axis++)
        local.scale[axis] = copysignf(fmaxf(fabsf(local.scale[axis]), 1e-7F), local.scale[axis]);
    gbx_key_to_matrix(&local, matrix);
    if (parent >= 0) memcpy(other, placement_of(level, parent)->mesh_to_actor, sizeof other);
    glm_mat4_mul(other, matrix, matrix);
    memcpy(other, placement_of(level, node)->mesh_to_actor, sizeof other);
    glm_mat4_inv(other, other);
    glm_mat4_mul(matrix, other, matrix);
    return gbx_key_of_matrix(matrix);
}

static void add_node(gbx_skeleton_draft *draft, const gbx_level *level, gint32 node)
{
    g_array_append_vals(draft->bones, &(gbx_draft_bone){(guint32)node, -1}, 1);
    draft->keys = g_new(gbx_model_key, draft->moments->len);
    float largest = 1;
    for (guint i = 0; i < draft->moments->len; i++) {
        draft->keys[i] = actor_key(
            level, node, gbx_node_key(level->model, (guint32)node, gbx_draft_moment(draft, i)));
        for (int axis = 0; axis < 3; axis++)
            largest = fmaxf(largest, fabsf(draft->keys[i].scale[axis]));
    }
    draft->size = exp2f(fmaxf(ceilf(log2f(largest)) - 2, 0));
    for (guint i = 0; i < draft->moments->len; i++)
        glm_vec3_divs(draft->keys[i].scale, draft->size, draft->keys[i].scale);
    for (int axis = 0; axis < 3; axis++)
        draft->center[axis] = gbx_to_fixed(draft->keys[0].position[axis]);
    gbx_choose_level_default(draft, 1);
}

GBytes *gbx_cook_node_motion(const gbx_level *level, gint32 node, const gbx_clip_choice *choice,
                             gbx_report *report)
{
    g_auto(gbx_skeleton_draft) draft = gbx_skeleton_draft_make(level->model, choice);
    g_autoptr(GError) error = NULL;
    if (node >= 0) add_node(&draft, level, node);
    GBytes *bytes = gbx_choose_skeleton_grid(&draft, 0, &error)
                        ? gbx_write_skeleton(&draft, report, &error)
                        : NULL;
    if (!bytes) gbx_report_error(report, NULL, error);
    return bytes;
}
