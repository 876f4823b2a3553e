#include "tools/import/animation.h"

#include <string.h>

void gbx_key_to_matrix(const gbx_model_key *key, mat4 matrix)
{
    versor rotation;
    memcpy(rotation, key->rotation, sizeof rotation);
    glm_quat_mat4(rotation, matrix);
    for (int axis = 0; axis < 3; axis++) {
        glm_vec3_scale(matrix[axis], key->scale[axis], matrix[axis]);
        matrix[3][axis] = key->position[axis];
    }
}

gbx_model_key gbx_key_of_matrix(const float matrix[4][4])
{
    gbx_model_key key = {.rotation = {0, 0, 0, 1}};
    mat4 axes;
    memcpy(axes, matrix, sizeof axes);
    for (int axis = 0; axis < 3; axis++) {
        key.position[axis] = axes[3][axis];
        key.scale[axis] = glm_vec3_norm(axes[axis]);
    }
    if (!isnormal(key.scale[0] * key.scale[1] * key.scale[2])) return key;
    if (glm_mat4_det(axes) < 0) key.scale[0] = -key.scale[0];
    for (int axis = 0; axis < 3; axis++) glm_vec3_divs(axes[axis], key.scale[axis], axes[axis]);
    versor rotation;
    glm_mat4_quat(axes, rotation);
    glm_quat_normalize(rotation);
    memcpy(key.rotation, rotation, sizeof rotation);
    return key;
}

const gbx_model_track *gbx_clip_track(const gbx_source_model *model, const gbx_model_clip *clip,
                                      guint32 node)
{
    for (guint i = 0; clip && i < clip->track_count; i++) {
        const gbx_model_track *track =
            &g_array_index(model->tracks, gbx_model_track, clip->first_track + i);
        if (track->node == node) return track;
    }
    return NULL;
}

gbx_model_key gbx_node_key(const gbx_source_model *model, guint32 node, gbx_moment moment)
{
    const gbx_model_track *track = gbx_clip_track(model, moment.clip, node);
    if (!track) return g_array_index(model->nodes, gbx_model_node, node).rest;
    return g_array_index(model->keys, gbx_model_key,
                         track->first_key + (track->varies ? moment.sample : 0));
}

void gbx_node_matrix(const gbx_source_model *model, guint32 node, gbx_moment moment, mat4 local)
{
    if (gbx_clip_track(model, moment.clip, node)) {
        gbx_model_key key = gbx_node_key(model, node, moment);
        gbx_key_to_matrix(&key, local);
    } else {
        memcpy(local, g_array_index(model->nodes, gbx_model_node, node).local, sizeof(mat4));
    }
}

void gbx_add_posed_triangles(GArray *triangles, const gbx_source_model *model, gbx_moment moment)
{
    gbx_source_model posed = *model;
    g_autoptr(GArray) nodes = posed.nodes = g_array_copy(model->nodes);
    g_autoptr(GArray) vertices = posed.vertices = g_array_copy(model->vertices);
    g_autofree mat4 *worlds = g_new(mat4, nodes->len);
    for (guint32 i = 0; i < nodes->len; i++) {
        gbx_model_node *node = &g_array_index(nodes, gbx_model_node, i);
        gbx_node_matrix(model, i, moment, worlds[i]);
        if (node->parent >= 0) glm_mat4_mul(worlds[node->parent], worlds[i], worlds[i]);
        memcpy(node->world, worlds[i], sizeof node->world);
    }
    for (guint i = 0, last_vertex = G_MAXUINT; i < model->influences->len; i++) {
        gbx_model_influence influence = g_array_index(model->influences, gbx_model_influence, i);
        float *position = g_array_index(vertices, gbx_model_vertex, influence.vertex).position;
        if (influence.vertex != last_vertex) glm_vec3_zero(position);
        last_vertex = influence.vertex;
        glm_mat4_mulv3(worlds[influence.node], influence.position, 1, influence.position);
        glm_vec3_muladds(influence.position, influence.weight, position);
    }
    g_autoptr(GArray) own = gbx_model_triangles(&posed);
    g_array_append_vals(triangles, own->data, own->len);
}

char *gbx_clip_name(const gbx_source_model *model, guint clip)
{
    const char *name =
        gbx_model_string(model, g_array_index(model->clips, gbx_model_clip, clip).name);
    return *name ? g_utf8_make_valid(name, -1) : g_strdup_printf("clip%u", clip + 1);
}

bool *gbx_clips_that_play_together(const gbx_source_model *model)
{
    bool *plays = g_new0(bool, model->clips->len + 1);
    g_autofree bool *taken = g_new0(bool, model->nodes->len + 1);
    for (guint i = 0; i < model->clips->len; i++) {
        const gbx_model_clip *clip = &g_array_index(model->clips, gbx_model_clip, i);
        const gbx_model_track *tracks = (const gbx_model_track *)model->tracks->data;
        plays[i] = i == 0 || clip->track_count > 0;
        for (guint j = 0; j < clip->track_count; j++)
            plays[i] = plays[i] && !taken[tracks[clip->first_track + j].node];
        for (guint j = 0; j < clip->track_count && plays[i]; j++)
            taken[tracks[clip->first_track + j].node] = true;
    }
    return plays;
}
