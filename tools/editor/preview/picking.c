/* Where props are, and which of them a ray meets. */
#include "tools/editor/preview/stage.h"

void gbx_prop_matrix(const gbx_prop *prop, const gbx_eye *eye, mat4 matrix)
{
    glm_mat4_copy((vec4 *)prop->matrix, matrix);
    matrix[3][2] += prop->nearer;
    if (!prop->sprite || prop->sprite->facing == GBX_FACING_FIXED) return;
    gbx_eye facing = *eye;
    if (prop->sprite->facing == GBX_FACING_UPRIGHT) facing.pitch = 0;
    mat3 axes;
    gbx_eye_axes(&facing, axes);
    for (int axis = 0; axis < 3; axis++)
        glm_vec3_scale(axes[axis], glm_vec3_norm(matrix[axis]), matrix[axis]);
}

void gbx_prop_box(const gbx_prop *prop, vec3 box[2])
{
    glm_aabb_transform(prop->look ? prop->look->box : (vec3[2]){{0}}, (vec4 *)prop->matrix, box);
}

/* Its way keeps the length that it gets, so that distances along it compare between spaces. */
gbx_ray gbx_ray_in_space_of(const gbx_ray *ray, mat4 matrix)
{
    mat4 inverse;
    gbx_ray local;
    glm_mat4_inv(matrix, inverse);
    glm_mat4_mulv3(inverse, (float *)ray->from, 1, local.from);
    glm_mat4_mulv3(inverse, (float *)ray->way, 0, local.way);
    return local;
}

float gbx_ray_to_triangle(const gbx_ray *ray, const float *a, const float *b, const float *c)
{
    float distance = FLT_MAX;
    return glm_ray_triangle((float *)ray->from, (float *)ray->way, (float *)a, (float *)b,
                            (float *)c, &distance)
               ? distance
               : FLT_MAX;
}

/* The far walls of a room that is seen from outside are what shows, and so what is picked. */
static bool shows(const gbx_look *look, const gbx_triangle *triangle, const gbx_ray *ray)
{
    vec3 sides[2], normal;
    for (int i = 0; i < 2; i++)
        glm_vec3_sub((float *)triangle->corners[i + 1].position,
                     (float *)triangle->corners[0].position, sides[i]);
    glm_vec3_cross(sides[0], sides[1], normal);
    return glm_vec3_dot(normal, (float *)ray->way) < 0 ||
           g_array_index(look->model->materials, gbx_model_material, triangle->material)
               .double_sided;
}

gint32 gbx_stage_pick(const gbx_stage *stage, const gbx_eye *eye, const gbx_ray *ray, vec3 hit)
{
    gint32 found = -1;
    float nearest = FLT_MAX;
    for (guint i = 0; i < stage->count; i++) {
        const gbx_prop *prop = &stage->props[i];
        if (!prop->look || !prop->is_active) continue;
        mat4 matrix;
        gbx_prop_matrix(prop, eye, matrix);
        const gbx_ray local = gbx_ray_in_space_of(ray, matrix);
        for (guint j = 0; j < prop->look->triangles->len; j++) {
            const gbx_triangle *triangle = &g_array_index(prop->look->triangles, gbx_triangle, j);
            const gbx_model_vertex *at = triangle->corners;
            float distance =
                gbx_ray_to_triangle(&local, at[0].position, at[1].position, at[2].position);
            if (!(distance < nearest) || !shows(prop->look, triangle, &local)) continue;
            nearest = distance;
            found = (gint32)i;
        }
    }
    glm_vec3_copy((float *)ray->from, hit);
    if (found >= 0) glm_vec3_muladds((float *)ray->way, nearest, hit);
    return found;
}
