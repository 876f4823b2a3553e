#include "tools/editor/preview/eye.h"

#define DEGREES_PER_PIXEL 0.3F
#define NEAREST 0.02F

void gbx_eye_axes(const gbx_eye *eye, mat3 axes)
{
    const float yaw = glm_rad(eye->yaw), pitch = glm_rad(eye->pitch);
    glm_vec3_copy((vec3){sinf(yaw) * cosf(pitch), -sinf(pitch), cosf(yaw) * cosf(pitch)},
                  axes[GBX_AHEAD]);
    glm_vec3_copy((vec3){-cosf(yaw), 0, sinf(yaw)}, axes[GBX_RIGHT]);
    glm_vec3_cross(axes[GBX_RIGHT], axes[GBX_AHEAD], axes[GBX_UP]);
}

void gbx_eye_position(const gbx_eye *eye, vec3 position)
{
    mat3 axes;
    gbx_eye_axes(eye, axes);
    glm_vec3_copy((float *)eye->pivot, position);
    glm_vec3_muladds(axes[GBX_AHEAD], -eye->distance, position);
}

void gbx_eye_matrix(const gbx_eye *eye, mat4 matrix)
{
    const float near = glm_max(eye->distance / 100, NEAREST), depth_range = 50000;
    mat3 axes;
    vec3 position;
    mat4 view;
    gbx_eye_axes(eye, axes);
    gbx_eye_position(eye, position);
    glm_look(position, axes[GBX_AHEAD], axes[GBX_UP], view);
    glm_perspective(glm_rad(eye->fov), eye->width / eye->height, near, near * depth_range, matrix);
    glm_mat4_mul(matrix, view, matrix);
}

static float focal_length(const gbx_eye *eye)
{
    return eye->height / 2 / tanf(glm_rad(eye->fov) / 2);
}

gbx_ray gbx_eye_ray(const gbx_eye *eye, const vec2 pixel)
{
    gbx_ray ray;
    mat3 axes;
    gbx_eye_axes(eye, axes);
    gbx_eye_position(eye, ray.from);
    glm_mat3_mulv(axes,
                  (vec3){pixel[0] - eye->width / 2, eye->height / 2 - pixel[1], focal_length(eye)},
                  ray.way);
    glm_vec3_normalize(ray.way);
    return ray;
}

static void to_view(const gbx_eye *eye, const vec3 point, vec3 seen)
{
    mat3 axes;
    gbx_eye_axes(eye, axes);
    glm_mat3_transpose(axes);
    glm_vec3_sub((float *)point, (float *)eye->pivot, seen);
    glm_mat3_mulv(axes, seen, seen);
    seen[GBX_AHEAD] += eye->distance;
}

bool gbx_eye_project(const gbx_eye *eye, const vec3 point, vec2 pixel)
{
    vec3 seen;
    to_view(eye, point, seen);
    const float scale = focal_length(eye) / glm_max(seen[GBX_AHEAD], NEAREST);
    pixel[0] = eye->width / 2 + seen[GBX_RIGHT] * scale;
    pixel[1] = eye->height / 2 - seen[GBX_UP] * scale;
    return seen[GBX_AHEAD] > NEAREST;
}

float gbx_eye_pixel_size(const gbx_eye *eye, const vec3 point)
{
    vec3 seen;
    to_view(eye, point, seen);
    return glm_max(seen[GBX_AHEAD], NEAREST) / focal_length(eye);
}

void gbx_eye_orbit(gbx_eye *eye, float x, float y)
{
    eye->yaw -= x * DEGREES_PER_PIXEL;
    eye->pitch = glm_clamp(eye->pitch + y * DEGREES_PER_PIXEL, -90, 90);
}

static void move_to(gbx_eye *eye, vec3 position)
{
    vec3 now;
    gbx_eye_position(eye, now);
    glm_vec3_subadd(position, now, eye->pivot);
}

void gbx_eye_look(gbx_eye *eye, float x, float y)
{
    vec3 position;
    gbx_eye_position(eye, position);
    gbx_eye_orbit(eye, x / 2, y / 2);
    move_to(eye, position);
}

void gbx_eye_pan(gbx_eye *eye, float x, float y)
{
    const float size = gbx_eye_pixel_size(eye, eye->pivot);
    gbx_eye_fly(eye, (vec3){-x * size, y * size, 0});
}

void gbx_eye_fly(gbx_eye *eye, vec3 step)
{
    mat3 axes;
    gbx_eye_axes(eye, axes);
    for (int i = 0; i < 3; i++) glm_vec3_muladds(axes[i], step[i], eye->pivot);
}

void gbx_eye_zoom(gbx_eye *eye, float notches)
{
    eye->distance = glm_clamp(eye->distance * powf(1.15F, notches), 0.1F, 8000);
}

void gbx_eye_frame(gbx_eye *eye, vec3 box[2])
{
    const float margin = 1.15F, half = glm_min(eye->width, eye->height) / 2;
    glm_aabb_center(box, eye->pivot);
    eye->distance =
        margin * glm_max(glm_aabb_radius(box), 1) / sinf(atanf(half / focal_length(eye)));
}

void gbx_eye_stand_at(gbx_eye *eye, mat4 matrix)
{
    vec3 ahead;
    glm_vec3_normalize_to(matrix[2], ahead);
    eye->yaw = glm_deg(atan2f(ahead[0], ahead[2]));
    eye->pitch = glm_deg(asinf(glm_clamp(-ahead[1], -1, 1)));
    move_to(eye, matrix[3]);
}

bool gbx_ray_meets_plane(const gbx_ray *ray, const vec3 point, const vec3 normal, vec3 hit)
{
    const float grazing = 1e-3F, slope = glm_vec3_dot((float *)ray->way, (float *)normal);
    if (fabsf(slope) < grazing) return false;
    vec3 offset;
    glm_vec3_sub((float *)point, (float *)ray->from, offset);
    const float distance = glm_vec3_dot(offset, (float *)normal) / slope;
    glm_vec3_copy((float *)ray->from, hit);
    glm_vec3_muladds((float *)ray->way, distance, hit);
    return distance > 0;
}

float gbx_distance_to_segment(const vec2 point, const vec2 a, const vec2 b)
{
    vec2 along = {b[0] - a[0], b[1] - a[1]}, offset = {point[0] - a[0], point[1] - a[1]};
    const float share = glm_clamp_zo(glm_vec2_dot(offset, along) / (glm_vec2_norm2(along) + 1e-9F));
    glm_vec2_muladds(along, -share, offset);
    return glm_vec2_norm(offset);
}
