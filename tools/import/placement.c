#include "tools/import/placement.h"

#include <cglm/cglm.h>
#include <string.h>

/* Below this, Q12 would round a scale by more than a part in 250. */
#define SMALLEST_SCALE (1 / 32.0F)

static bool is_light_or_camera(const gbx_source_model *model, guint32 node)
{
    for (guint i = 0; i < model->lights->len; i++)
        if (g_array_index(model->lights, gbx_model_light, i).node == node) return true;
    for (guint i = 0; i < model->cameras->len; i++)
        if (g_array_index(model->cameras, gbx_model_camera, i).node == node) return true;
    return false;
}

/* Keeps the direction of Z. A mirror becomes a negative scale along X. */
static bool decompose(mat4 matrix, mat4 rotation, vec3 scale)
{
    glm_mat4_identity(rotation);
    glm_vec3_divs(matrix[2], glm_vec3_norm(matrix[2]), rotation[2]);
    glm_vec3_cross(matrix[1], rotation[2], rotation[0]);
    glm_vec3_divs(rotation[0], glm_vec3_norm(rotation[0]), rotation[0]);
    glm_vec3_cross(rotation[2], rotation[0], rotation[1]);
    for (int axis = 0; axis < 3; axis++) scale[axis] = glm_vec3_dot(matrix[axis], rotation[axis]);
    return isnormal(scale[0] * scale[1] * scale[2]) && glm_vec3_isvalid(matrix[3]);
}

void gbx_rotation_degrees(float rotation[4][4], double precision, double degrees[3])
{
    const float *x = rotation[0], *y = rotation[1], *z = rotation[2];
    const double level = hypot(z[0], z[2]);
    const double turn = level < precision ? atan2(-x[2], x[0]) : atan2(z[0], z[2]);
    degrees[0] = atan2(-z[1], level);
    degrees[1] = turn;
    /* Roll is what remains once the turn is undone, so an error in one is made up by the other. */
    degrees[2] = level < precision ? 0
                                   : atan2(sin(turn) * y[2] - cos(turn) * y[0],
                                           cos(turn) * x[0] - sin(turn) * x[2]);
    for (int axis = 0; axis < 3; axis++) degrees[axis] *= 180 / G_PI;
}

/* Rounding must not keep two nodes from sharing a mesh. */
static void tidy(mat4 matrix)
{
    glm_vec3_zero(matrix[3]);
    matrix[3][3] = 1;
    for (int column = 0; column < 3; column++) {
        float step = exp2f(ceilf(log2f(glm_vec3_norm(matrix[column]) * 1.1F)) - 14);
        for (int row = 0; row < 3; row++)
            matrix[column][row] = roundf(matrix[column][row] / step) * step + 0.0F;
    }
}

static gbx_placement place(const gbx_model_node *node, const gbx_placement *parent, bool unscaled)
{
    mat4 given, wanted, actor = GLM_MAT4_IDENTITY_INIT, rest, world;
    vec3 scale = GLM_VEC3_ONE_INIT;
    memcpy(given, node->local, sizeof given);
    if (parent) {
        memcpy(rest, parent->mesh_to_actor, sizeof rest);
        glm_mat4_mul(rest, given, given);
    }
    memcpy(wanted, node->upright, sizeof wanted);
    glm_mat4_mul(given, wanted, wanted);
    if ((parent && parent->collapsed) || (!node->made_up && !decompose(wanted, actor, scale)))
        return (gbx_placement){.collapsed = true};
    if (unscaled || MAX(fabsf(scale[0]), MAX(scale[1], scale[2])) < SMALLEST_SCALE)
        glm_vec3_one(scale);

    gbx_placement placement = {.scale = {scale[0], scale[1], scale[2]}};
    gbx_rotation_degrees(actor, 1e-4, placement.rotation);
    for (int axis = 0; axis < 3 && !node->made_up; axis++)
        placement.position[axis] = actor[3][axis] = given[3][axis];
    glm_scale(actor, scale);
    glm_mat4_inv(actor, actor);
    glm_mat4_mul(actor, given, rest);
    if (!node->made_up) tidy(rest);
    memcpy(placement.mesh_to_actor, rest, sizeof rest);

    memcpy(world, node->world, sizeof world);
    glm_mat4_inv(world, world);
    glm_mat4_mul(rest, world, rest);
    memcpy(placement.skin_to_actor, rest, sizeof rest);
    return placement;
}

GArray *gbx_place_nodes(const gbx_source_model *model)
{
    GArray *placements = g_array_new(FALSE, FALSE, sizeof(gbx_placement));
    for (guint32 i = 0; i < model->nodes->len; i++) {
        const gbx_model_node *node = &g_array_index(model->nodes, gbx_model_node, i);
        gbx_placement placement = place(
            node, node->parent < 0 ? NULL : &g_array_index(placements, gbx_placement, node->parent),
            is_light_or_camera(model, i));
        g_array_append_val(placements, placement);
    }
    return placements;
}
