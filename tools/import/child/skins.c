/* A skin's joints and weights, and its resting pose. */
#include <cglm/cglm.h>
#include <string.h>

#include "tools/import/child/reading.h"

gint32 gbx_find_joint(const gbx_reading *reading, const char *name)
{
    gint32 found = -1;
    for (guint i = 0; i < reading->nodes->len; i++) {
        const struct aiNode *node = reading->nodes->pdata[i];
        if (!g_str_equal(node->mName.data, name)) continue;
        if (node->mNumMeshes == 0) return (gint32)i;
        found = (gint32)i;
    }
    return found;
}

static void note_joint(gbx_source_model *model, guint32 node)
{
    for (guint i = 0; i < model->joints->len; i++)
        if (g_array_index(model->joints, guint32, i) == node) return;
    g_array_append_val(model->joints, node);
}

static int by_vertex(gconstpointer a, gconstpointer b, gpointer unused)
{
    (void)unused;
    return (int)((const gbx_model_influence *)a)->vertex -
           (int)((const gbx_model_influence *)b)->vertex;
}

/* Adds the bone's weighted matrix to those of its vertices. */
static void read_bone(gbx_reading *reading, const struct aiMesh *mesh, const struct aiBone *bone,
                      guint32 first_vertex, float (*blends)[4][4])
{
    gbx_source_model *model = reading->model;
    gint32 joint = gbx_find_joint(reading, bone->mName.data);
    if (joint < 0) return;
    note_joint(model, (guint32)joint);
    mat4 world, to_joint, skin;
    memcpy(world, g_array_index(model->nodes, gbx_model_node, joint).world, sizeof world);
    memcpy(to_joint, &bone->mOffsetMatrix, sizeof to_joint);
    glm_mat4_transpose(to_joint);
    glm_mat4_mul(world, to_joint, skin);
    for (const struct aiVertexWeight *weight = bone->mWeights;
         weight != bone->mWeights + bone->mNumWeights; weight++) {
        unsigned vertex = weight->mVertexId;
        if (vertex >= mesh->mNumVertices || !(weight->mWeight > 0)) continue;
        gbx_model_influence influence = {first_vertex + vertex, (guint32)joint, weight->mWeight};
        memcpy(influence.position, &mesh->mVertices[vertex], sizeof influence.position);
        glm_mat4_mulv3(to_joint, influence.position, 1, influence.position);
        g_array_append_val(model->influences, influence);
        for (int cell = 0; cell < 16; cell++)
            blends[vertex][cell / 4][cell % 4] += weight->mWeight * skin[cell / 4][cell % 4];
    }
}

/* Weights need not add up to one. A vertex with none follows the mesh's own node. */
void gbx_read_skin(gbx_reading *reading, const struct aiMesh *mesh, guint32 first_vertex,
                   guint32 own_node)
{
    gbx_source_model *model = reading->model;
    g_autofree float(*blends)[4][4] = g_malloc0_n(mesh->mNumVertices, sizeof *blends);
    guint first = model->influences->len;
    for (unsigned i = 0; i < mesh->mNumBones; i++)
        read_bone(reading, mesh, mesh->mBones[i], first_vertex, blends);
    gbx_model_influence *influences = &g_array_index(model->influences, gbx_model_influence, first);
    guint count = model->influences->len - first;
    g_qsort_with_data(influences, (gint)count, sizeof *influences, by_vertex, NULL);
    for (guint i = 0; i < count; i++)
        influences[i].weight /= blends[influences[i].vertex - first_vertex][3][3];

    for (unsigned i = 0; i < mesh->mNumVertices; i++) {
        gbx_model_vertex *vertex =
            &g_array_index(model->vertices, gbx_model_vertex, first_vertex + i);
        mat4 skin;
        memcpy(skin,
               blends[i][3][3] > 0 ? blends[i]
                                   : g_array_index(model->nodes, gbx_model_node, own_node).world,
               sizeof skin);
        glm_mat4_scale(skin, 1 / skin[3][3]);
        glm_mat4_mulv3(skin, vertex->position, 1, vertex->position);
        glm_mat4_mulv3(skin, vertex->normal, 0, vertex->normal);
        glm_vec3_normalize(vertex->normal);
    }
}
