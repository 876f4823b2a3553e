#include "tools/editor/preview/gizmo.h"

#define ARM_PIXELS 90.0F
#define REACH_PIXELS 9.0F

static void point_at(const gbx_gizmo *gizmo, const gbx_eye *eye, int axis, vec3 shares, vec2 pixel)
{
    const float arm = ARM_PIXELS * gbx_eye_pixel_size(eye, gizmo->center);
    vec3 at = {gizmo->center[0], gizmo->center[1], gizmo->center[2]};
    for (int i = 0; i < 3; i++)
        glm_vec3_muladds((float *)gizmo->axes[(axis + i) % 3], arm * shares[i], at);
    gbx_eye_project(eye, at, pixel);
}

/* The cosine between an axis and the way from the eye to the gizmo. */
static float facing(const gbx_gizmo *gizmo, const gbx_eye *eye, int axis)
{
    vec3 way;
    gbx_eye_position(eye, way);
    glm_vec3_sub((float *)gizmo->center, way, way);
    glm_vec3_normalize(way);
    return glm_vec3_dot(way, (float *)gizmo->axes[axis % 3]);
}

/* Only the near half shows, unless the ring is seen from the front. */
static int ring_outline(const gbx_gizmo *gizmo, const gbx_eye *eye, int axis, vec2 *points)
{
    const float span = fabsf(facing(gizmo, eye, axis)) > 0.9F ? 2 * GLM_PIf : GLM_PIf * 1.1F,
                nearest = atan2f(-facing(gizmo, eye, axis + 2), -facing(gizmo, eye, axis + 1));
    for (int i = 0; i < GBX_MOST_HANDLE_POINTS; i++) {
        const float angle = nearest + span * ((float)i / (GBX_MOST_HANDLE_POINTS - 1) - 0.5F);
        point_at(gizmo, eye, axis, (vec3){0, cosf(angle), sinf(angle)}, points[i]);
    }
    return GBX_MOST_HANDLE_POINTS;
}

int gbx_gizmo_outline(const gbx_gizmo *gizmo, const gbx_eye *eye, int handle,
                      vec2 points[GBX_MOST_HANDLE_POINTS])
{
    if (!gbx_eye_project(eye, gizmo->center, points[0])) return 0;
    if (gizmo->tool == GBX_TOOL_ROTATE)
        return handle < GBX_HANDLE_PLANE ? ring_outline(gizmo, eye, handle, points) : 0;
    if (handle == GBX_HANDLE_MIDDLE) return 1;
    const float end_on = fabsf(facing(gizmo, eye, handle));
    if (handle < GBX_HANDLE_PLANE) {
        point_at(gizmo, eye, handle, (vec3){0.16F, 0, 0}, points[0]);
        point_at(gizmo, eye, handle, (vec3){1, 0, 0}, points[1]);
        return end_on < 0.985F ? 2 : 0;
    }
    if (gizmo->tool != GBX_TOOL_MOVE || end_on < 0.25F) return 0;
    for (int i = 0; i < 5; i++)
        point_at(gizmo, eye, handle,
                 (vec3){0, i == 1 || i == 2 ? 0.48F : 0.3F, i == 2 || i == 3 ? 0.48F : 0.3F},
                 points[i]);
    return 5;
}

int gbx_gizmo_handle_at(const gbx_gizmo *gizmo, const gbx_eye *eye, const vec2 pixel)
{
    int found = GBX_NO_HANDLE;
    float least = REACH_PIXELS;
    for (int handle = 0; handle < GBX_HANDLE_COUNT; handle++) {
        vec2 points[GBX_MOST_HANDLE_POINTS];
        const int count = gbx_gizmo_outline(gizmo, eye, handle, points);
        for (int i = 0; i < count; i++) {
            float distance = gbx_distance_to_segment(pixel, points[i], points[MAX(i - 1, 0)]);
            if (distance >= least) continue;
            least = distance;
            found = handle;
        }
    }
    return found;
}

static float snapped(float value, float step)
{
    return roundf(value / step) * step;
}

/* An axis is dragged in the plane through it that faces the eye the most. */
static void dragged_by(const gbx_gizmo *gizmo, const gbx_eye *eye, int handle, const vec2 from,
                       const vec2 to, vec3 offset)
{
    const gbx_ray first = gbx_eye_ray(eye, from), last = gbx_eye_ray(eye, to);
    float *axis = (float *)gizmo->axes[handle % 3];
    vec3 normal, start, end;
    glm_vec3_copy(handle < GBX_HANDLE_PLANE || handle == GBX_HANDLE_MIDDLE ? (float *)first.way
                                                                           : axis,
                  normal);
    if (handle < GBX_HANDLE_PLANE) glm_vec3_muladds(axis, -glm_vec3_dot(axis, normal), normal);
    glm_vec3_normalize(normal);
    glm_vec3_zero(offset);
    if (gbx_ray_meets_plane(&first, gizmo->center, normal, start) &&
        gbx_ray_meets_plane(&last, gizmo->center, normal, end))
        glm_vec3_sub(end, start, offset);
}

static void move(const gbx_gizmo *gizmo, int handle, vec3 offset, float grid,
                 gbx_gizmo_change *change)
{
    for (int i = 0; i < 3; i++) {
        if (handle != GBX_HANDLE_MIDDLE && (handle % 3 == i) != (handle < GBX_HANDLE_PLANE))
            continue;
        float *axis = (float *)gizmo->axes[i];
        /* Along the world's axes it lands on the grid, and along others it moves by its steps. */
        const bool is_square =
            glm_vec3_max((vec3){fabsf(axis[0]), fabsf(axis[1]), fabsf(axis[2])}) > 0.99999F;
        const float start = is_square ? glm_vec3_dot((float *)gizmo->center, axis) : 0;
        glm_vec3_muladds(
            axis, snapped(start + glm_vec3_dot(offset, axis), grid > 0 ? grid : 0.01F) - start,
            change->matrix[3]);
    }
    g_snprintf(change->text, sizeof change->text, "%.2f m", glm_vec3_norm(change->matrix[3]));
}

/* The pointer pulls the ring along its tangent where it took hold. */
static float turned_by(const gbx_gizmo *gizmo, const gbx_eye *eye, int axis, const vec2 from,
                       const vec2 to)
{
    vec2 points[GBX_MOST_HANDLE_POINTS], tangent, pull = {to[0] - from[0], to[1] - from[1]};
    int held = 1;
    for (int i = 1, count = ring_outline(gizmo, eye, axis, points); i < count; i++)
        if (glm_vec2_distance(points[i], (float *)from) <
            glm_vec2_distance(points[held], (float *)from))
            held = i;
    glm_vec2_sub(points[held], points[held - 1], tangent);
    glm_vec2_normalize(tangent);
    return glm_deg(glm_vec2_dot(tangent, pull) / ARM_PIXELS);
}

static void scale(const gbx_gizmo *gizmo, int handle, float factor, gbx_gizmo_change *change)
{
    mat4 basis = GLM_MAT4_IDENTITY_INIT, inverse;
    glm_mat4_ins3((vec3 *)gizmo->axes, basis);
    glm_vec3_copy((float *)gizmo->center, basis[3]);
    glm_mat4_inv(basis, inverse);
    for (int i = 0; i < 3; i++)
        if (handle == i || handle == GBX_HANDLE_MIDDLE) change->factors[i] = factor;
    glm_scale(basis, change->factors);
    glm_mat4_mul(basis, inverse, change->matrix);
    g_snprintf(change->text, sizeof change->text, "× %.2f", factor);
}

gbx_gizmo_change gbx_gizmo_drag(const gbx_gizmo *gizmo, const gbx_eye *eye, int handle,
                                const vec2 from, const vec2 to, float grid)
{
    gbx_gizmo_change change = {GLM_MAT4_IDENTITY_INIT, {1, 1, 1}};
    float *axis = (float *)gizmo->axes[handle % 3];
    vec3 offset;
    dragged_by(gizmo, eye, handle, from, to, offset);
    if (gizmo->tool == GBX_TOOL_MOVE) {
        move(gizmo, handle, offset, grid, &change);
    } else if (gizmo->tool == GBX_TOOL_ROTATE) {
        const float degrees =
            snapped(turned_by(gizmo, eye, handle, from, to), grid > 0 ? 15 : 0.5F);
        glm_rotate_atm(change.matrix, (float *)gizmo->center, glm_rad(degrees), axis);
        g_snprintf(change.text, sizeof change.text, "%.1f°", degrees);
    } else {
        const float step = grid > 0 ? 0.1F : 0.01F,
                    pixels =
                        handle == GBX_HANDLE_MIDDLE
                            ? to[0] - from[0] + from[1] - to[1]
                            : glm_vec3_dot(offset, axis) / gbx_eye_pixel_size(eye, gizmo->center);
        scale(gizmo, handle, MAX(snapped(1 + pixels / ARM_PIXELS, step), step), &change);
    }
    return change;
}

gbx_pose gbx_gizmo_apply(const gbx_gizmo *gizmo, gbx_gizmo_change *change, gbx_pose pose,
                         mat4 parent)
{
    const float thousandths = 1000;
    if (glm_mat4_det(parent) == 0) return pose;
    mat4 local, turned;
    glm_mat4_inv(parent, local);
    glm_mat4_mul(local, change->matrix, local);
    glm_mat4_mul(local, parent, local);
    vec3 moved;
    glm_mat4_mulv3(local, pose.position, 1, moved);
    for (int axis = 0; axis < 3; axis++)
        if (fabsf(moved[axis] - pose.position[axis]) > 0.5F / thousandths)
            pose.position[axis] = roundf(moved[axis] * thousandths) / thousandths;
    glm_vec3_mul(pose.scale, change->factors, pose.scale);
    if (gizmo->tool != GBX_TOOL_ROTATE) return pose;
    gbx_pose_rotation(&pose, turned);
    glm_mat4_mul(local, turned, turned);
    gbx_pose found = gbx_pose_from_matrix(turned);
    glm_vec3_copy(found.rotation, pose.rotation);
    return pose;
}
