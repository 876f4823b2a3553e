#include "tools/editor/document/pose.h"

#include "tools/base/fixed.h"
#include "tools/base/json_writer.h"
#include "tools/import/placement.h"

gbx_pose gbx_pose_of(const gbx_scene_node *node)
{
    gbx_pose pose;
    gbx_vector_from_fixed(node->position, pose.position);
    gbx_vector_from_fixed(node->rotation, pose.rotation);
    gbx_vector_from_fixed(node->scale, pose.scale);
    return pose;
}

void gbx_pose_rotation(const gbx_pose *pose, mat4 rotation)
{
    vec3 radians;
    glm_vec3_scale((float *)pose->rotation, GLM_PIf / 180, radians);
    glm_euler_yxz(radians, rotation);
}

gbx_pose gbx_pose_from_matrix(mat4 matrix)
{
    const float precision = 1e-3F, hundredths = 100;
    gbx_pose pose;
    mat3 axes;
    glm_mat4_pick3(matrix, axes);
    glm_vec3_copy(matrix[3], pose.position);
    const float mirror = glm_mat3_det(axes) < 0 ? -1 : 1;
    for (int axis = 0; axis < 3; axis++) {
        pose.scale[axis] = glm_vec3_norm(axes[axis]) * (axis ? 1 : mirror);
        glm_vec3_scale_as(axes[axis], axis ? 1 : mirror, axes[axis]);
    }
    mat4 rotation = GLM_MAT4_IDENTITY_INIT;
    glm_mat4_ins3(axes, rotation);
    double degrees[3];
    gbx_rotation_degrees(rotation, precision, degrees);
    for (int axis = 0; axis < 3; axis++)
        pose.rotation[axis] = roundf((float)degrees[axis] * hundredths) / hundredths;
    return pose;
}

gbx_pose gbx_pose_within_limits(gbx_pose pose, gbx_root root)
{
    const float thinnest = 0.001F;
    glm_vec3_clamp(pose.position, -GBX_MAX_POSITION, GBX_MAX_POSITION);
    glm_vec3_clamp(pose.rotation, -GBX_MAX_POSITION, GBX_MAX_POSITION);
    glm_vec3_clamp(pose.scale, -GBX_MAX_SCALE, GBX_MAX_SCALE);
    for (int axis = 0; axis < (root == GBX_ROOT_3D ? 3 : 2); axis++)
        if (!gbx_to_fixed(pose.scale[axis])) pose.scale[axis] = thinnest;
    return pose;
}

void gbx_parent_matrix(const gbx_scene *scene, const gbx_scene_node *node, mat4 matrix)
{
    gbx_scene_node_matrix(scene, gbx_scene_node_anchor(scene, node), matrix);
}

static int decimals_for(double value)
{
    enum { MOST = 4 };
    int decimals = 1;
    for (; decimals < MOST; decimals++) {
        double scale = pow(10, decimals);
        if (round(round(value * scale) / scale * GBX_ONE) == round(value * GBX_ONE)) break;
    }
    return decimals;
}

char *gbx_numbers_to_json(const float *parts, guint count)
{
    GString *json = g_string_new(count > 1 ? "[" : "");
    for (guint i = 0; i < count; i++)
        gbx_json_put_number(json, NULL, parts[i], decimals_for(parts[i]));
    return g_string_free(g_string_append(json, count > 1 ? "]" : ""), FALSE);
}
