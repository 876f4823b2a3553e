#include "tools/editor/document/pose.h"

#include "tools/import/placement.h"

#include "tools/base/json_writer.h"

static void from_fixed(gbx_vec3 vector, vec3 result)
{
    glm_vec3_divs((vec3){(float)vector.x, (float)vector.y, (float)vector.z}, 4096, result);
}

gbx_pose gbx_pose_of(const gbx_scene_node *node)
{
    gbx_pose pose;
    from_fixed(node->position, pose.position);
    from_fixed(node->rotation, pose.rotation);
    from_fixed(node->scale, pose.scale);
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
        if (round(round(value * scale) / scale * 4096) == round(value * 4096)) break;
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
