/* A node becomes a bone if it moves. Those between are folded into the bones below them. */
#include <string.h>

#include "tools/cook/animation/rig.h"

typedef struct {
    gbx_rig *rig;
    const gbx_source_model *model;
    bool *is_bone, *is_needed;
    guint *family_sizes;
    gint32 *numbers; /* each node's bone, or -1 */
} building;

static const gbx_model_node *node_at(const building *job, gint32 node)
{
    return &g_array_index(job->model->nodes, gbx_model_node, node);
}

/* An uneven scale or a mirror cannot be folded past a rotation. */
static bool is_uneven(const gbx_model_key *key)
{
    const float *scale = key->scale;
    return scale[0] < 0 ||
           fabsf(scale[1] - scale[0]) + fabsf(scale[2] - scale[0]) > scale[0] / 2000;
}

static gbx_model_key key_of(const building *job, gint32 node, gbx_moment moment)
{
    if (node > 0) return gbx_node_key(job->model, (guint32)node, moment);
    mat4 local;
    gbx_node_matrix(job->model, 0, moment, local);
    glm_mat4_mul(job->rig->to_actor, local, local);
    return gbx_clip_track(job->model, moment.clip, 0) ? gbx_node_key(job->model, 0, moment)
                                                      : gbx_key_of_matrix(local);
}

static gint32 bone_above(const building *job, gint32 node)
{
    do node = node_at(job, node)->parent;
    while (node >= 0 && !job->is_bone[node]);
    return node;
}

static void find_bones(building *job, const gbx_node_roles *roles)
{
    guint count = job->model->nodes->len;
    g_autofree bool *moves_below = g_new0(bool, count);
    for (gint32 node = (gint32)count - 1; node >= 0; node--) {
        gbx_model_key rest = key_of(job, node, GBX_AT_REST);
        job->is_bone[node] = roles->moves[node] || (moves_below[node] && is_uneven(&rest));
        job->is_needed[node] |= roles->carries[node];
        job->family_sizes[node]++;
        gint32 parent = node_at(job, node)->parent;
        if (parent < 0) continue;
        moves_below[parent] |= job->is_bone[node] || moves_below[node];
        job->is_needed[parent] |= job->is_needed[node];
        job->family_sizes[parent] += job->family_sizes[node];
    }
}

static void add_bone(building *job, gint32 node)
{
    GArray *bones = job->rig->skeleton.bones;
    gint32 above = bone_above(job, node);
    job->numbers[node] = (gint32)bones->len;
    g_array_append_vals(bones,
                        &(gbx_draft_bone){(guint32)node, above < 0 ? -1 : job->numbers[above]}, 1);
}

static int smallest_family_first(gconstpointer a, gconstpointer b, gpointer sizes)
{
    return (int)((guint *)sizes)[*(const gint32 *)a] - (int)((guint *)sizes)[*(const gint32 *)b];
}

/* Depth first. The last child can overwrite its parent's matrix, so with the largest family last,
 * even 2,000 bones need only eleven matrices at once. */
static void add_moving_bones(building *job, gint32 parent)
{
    g_autoptr(GArray) children = g_array_new(FALSE, FALSE, sizeof(gint32));
    for (gint32 node = parent + 1; node < (gint32)job->model->nodes->len; node++)
        if (job->is_bone[node] && job->is_needed[node] && bone_above(job, node) == parent)
            g_array_append_val(children, node);
    g_array_sort_with_data(children, smallest_family_first, job->family_sizes);
    for (guint i = 0; i < children->len; i++) {
        add_bone(job, g_array_index(children, gint32, i));
        add_moving_bones(job, g_array_index(children, gint32, i));
    }
}

/* From the nearest bone above the node to the node's parent. */
static void still_nodes_above(const building *job, gint32 node, mat4 matrix)
{
    glm_mat4_identity(matrix);
    for (gint32 above = node_at(job, node)->parent; above >= 0 && !job->is_bone[above];
         above = node_at(job, above)->parent) {
        mat4 local;
        gbx_node_matrix(job->model, (guint32)above, GBX_AT_REST, local);
        glm_mat4_mul(local, matrix, matrix);
        if (above == 0) glm_mat4_mul(job->rig->to_actor, matrix, matrix);
    }
}

static void sample_bone(const building *job, const gbx_node_roles *roles, guint bone)
{
    const gbx_skeleton_draft *draft = &job->rig->skeleton;
    gint32 node = (gint32)gbx_draft_bone_at(draft, bone)->node;
    mat4 above;
    still_nodes_above(job, node, above);
    gbx_model_key folded = gbx_key_of_matrix(above);
    versor outer, inner, both;
    memcpy(outer, folded.rotation, sizeof outer);
    for (guint i = 0; i < draft->moments->len; i++) {
        gbx_model_key *key = gbx_draft_key(draft, i, bone);
        *key = key_of(job, node, roles->moves[node] ? gbx_draft_moment(draft, i) : GBX_AT_REST);
        glm_mat4_mulv3(above, key->position, 1, key->position);
        glm_vec3_mul(key->scale, folded.scale, key->scale);
        memcpy(inner, key->rotation, sizeof inner);
        glm_quat_mul(outer, inner, both);
        memcpy(key->rotation, both, sizeof both);
    }
}

/* Scales each bone's space so that its longest axis, in any pose, is one metre of the actor's. */
static void normalize(gbx_rig *rig)
{
    const gbx_skeleton_draft *draft = &rig->skeleton;
    const guint bones = draft->bones->len, moments = draft->moments->len;
    g_autofree mat4 *worlds = g_new(mat4, bones + 1);
    g_autofree float *sizes = g_new0(float, bones + 1);
    for (guint moment = 0; moment < moments; moment++) {
        for (guint bone = 0; bone < bones; bone++) {
            gint32 parent = gbx_draft_bone_at(draft, bone)->parent;
            gbx_key_to_matrix(gbx_draft_key(draft, moment, bone), worlds[bone]);
            if (parent >= 0) glm_mat4_mul(worlds[parent], worlds[bone], worlds[bone]);
            for (int axis = 0; axis < 3; axis++)
                sizes[bone] = fmaxf(sizes[bone], fmaxf(glm_vec3_norm(worlds[bone][axis]), 1e-9F));
            if (bone < draft->moving_count)
                glm_mat4_copy(worlds[bone], gbx_rig_frame(rig, moment, bone));
        }
    }
    for (guint i = 0; i < moments * bones; i++) {
        guint moment = i / bones, bone = i % bones;
        gint32 parent = gbx_draft_bone_at(draft, bone)->parent;
        float outer = parent < 0 ? 1 : sizes[parent];
        gbx_model_key *key = gbx_draft_key(draft, moment, bone);
        glm_vec3_scale(key->position, outer, key->position);
        glm_vec3_scale(key->scale, outer / sizes[bone], key->scale);
        if (bone < draft->moving_count)
            glm_scale_uni(gbx_rig_frame(rig, moment, bone), 1 / sizes[bone]);
    }
}

void gbx_rig_make_bones(gbx_rig *rig, const gbx_node_roles *roles)
{
    gbx_skeleton_draft *draft = &rig->skeleton;
    const gint32 count = (gint32)draft->model->nodes->len;
    g_autofree bool *is_bone = g_new0(bool, count), *is_needed = g_new0(bool, count);
    g_autofree guint *family_sizes = g_new0(guint, count);
    g_autofree gint32 *numbers = g_new(gint32, count);
    building job = {rig, draft->model, is_bone, is_needed, family_sizes, numbers};
    find_bones(&job, roles);
    add_moving_bones(&job, -1);
    draft->moving_count = draft->bones->len;

    /* Any other node is there for actors to be attached to. */
    rig->carriers = g_new(gint32, count);
    for (gint32 node = 0; node < count; node++) {
        gint32 carrier = is_bone[node] ? node : bone_above(&job, node);
        if (!is_bone[node] || !is_needed[node]) add_bone(&job, node);
        rig->carriers[node] = carrier >= 0 && is_needed[carrier] ? numbers[carrier] : -1;
    }
    draft->keys = g_new(gbx_model_key, (gsize)draft->moments->len * draft->bones->len);
    rig->frames = g_new(mat4, (gsize)draft->moments->len * draft->moving_count);
    for (guint bone = 0; bone < draft->bones->len; bone++) sample_bone(&job, roles, bone);
    normalize(rig);
}
