#include <greybox/camera.h>

#include "runtime/core/system.h"
#include "runtime/psx/gp0.h"
#include "runtime/psx/gte.h"
#include "runtime/render/frame.h"
#include "runtime/render/mesh/warp.h"
#include "runtime/render/view.h"
#include "runtime/world/components.h"

GBX_PREFER_SMALL_CODE

GBX_DEFINE(gbx_camera, .roots = GBX_ON_3D);

static const gbx_camera *active_camera(void)
{
    const gbx_camera *best = NULL;
    GBX_EACH (gbx_camera, camera)
        if (camera->enabled && gbx_component_is_active(camera) &&
            (!best || camera->priority > best->priority))
            best = camera;
    return best;
}

gbx_actor gbx_active_camera(void)
{
    const gbx_camera *camera = active_camera();
    return camera ? gbx_owner(camera) : GBX_NO_ACTOR;
}

/* The screen's edge lies `across` to the side for each `ahead` forward, and is `half_pixels` from
 * its middle. */
static void describe_axis(gbx_view_axis *axis, const gbx_view *view, int32_t across, int32_t ahead,
                          int32_t half_pixels)
{
    /* Rounding moves a vertex by up to two pixels, so what lies that near the edge is not culled.
     */
    enum { MARGIN_PIXELS = 2 };
    uint32_t distance = (uint32_t)view->screen_distance;
    uint32_t slope = ((uint32_t)half_pixels << 16) / distance;
    axis->stretch = (int32_t)(slope * (uint32_t)ahead / (uint32_t)across);
    axis->row_bits = gbx_max(-4, 32 - GBX_STRETCH_BITS - gte_leading_zeros(axis->stretch));
    axis->row_factor = (int32_t)((uint32_t)axis->stretch << 4 >> (axis->row_bits + 4));
    axis->focal_length = axis->stretch * view->screen_distance;
    axis->depth_scale = gbx_multiply_shift(view->depth_scale, axis->stretch, GBX_STRETCH_BITS);
    axis->edge_slope = (int32_t)(((uint32_t)(half_pixels + MARGIN_PIXELS) << 16) / distance << 15);

    across += across * MARGIN_PIXELS / half_pixels;
    int32_t length =
        (int32_t)gbx_sqrt32((uint32_t)across * (uint32_t)across + (uint32_t)(ahead * ahead));
    axis->half_angle =
        (gbx_sine_cosine){(across << GBX_SINE_BITS) / length, (ahead << GBX_SINE_BITS) / length};
    axis->reach = (axis->stretch << 7) / axis->half_angle.cosine * 257 + 256;
}

GBX_INLINE void set_row(int16_t row[3], gbx_vec3 parts)
{
    row[0] = (int16_t)parts.x, row[1] = (int16_t)parts.y, row[2] = (int16_t)parts.z;
}

/* A row of the view is a column of the camera's rotation. */
static void look_from(gbx_view *view, const gbx_transform *eye)
{
    gbx_basis straight;
    const gbx_basis *rotation = &eye->basis;
    if (eye->flags & GBX_TRANSFORM_STRETCHED)
        gbx_transform_rotation(&straight, eye), rotation = &straight;
    /* An actor's +X is to its left and its +Y up; the screen's are the other way. */
    const int32_t factors[] = {view->x.row_factor, view->y.row_factor, 1 << (GBX_STRETCH_BITS - 1)};
#pragma GCC unroll 1
    for (int row = 0; row < 3; row++) {
        gbx_vec3 axis = gbx_basis_axis(rotation, row);
        if (row < 2) axis = gbx_vec3_subtract((gbx_vec3){0}, axis);
        gte_set_accumulators(axis);
        GTE_SET(GTE_IR0, factors[row] >> 1);
        GTE_RUN(GTE_SCALE_EXACT);
        set_row(view->from_world.m[row], axis);
        axis = gte_result();
        set_row(view->stretched.m[row], (gbx_vec3){gbx_round_shift(axis.x, GBX_STRETCH_BITS),
                                                   gbx_round_shift(axis.y, GBX_STRETCH_BITS),
                                                   gbx_round_shift(axis.z, GBX_STRETCH_BITS)});
    }
    view->position = gbx_vec3_add(eye->position, gbx_view_offset);
}

GBX_INLINE void load_projection(const gbx_view *view)
{
    GTE_CONTROL(GTE_CENTER_X, gbx_frame.viewport.width / 2 << 16);
    GTE_CONTROL(GTE_CENTER_Y, gbx_frame.viewport.height / 2 << 16);
    GTE_CONTROL(GTE_SCREEN_DISTANCE, view->screen_distance);
}

static __attribute__((noinline, cold)) void describe_lens(gbx_view *view, const gbx_camera *camera)
{
    const gbx_video_mode video = gbx_frame.video;
    const int32_t width = gbx_frame.viewport.width, height = gbx_frame.viewport.height;
    view->far = gbx_clamp(camera->far, GBX_FX(0.25), GBX_FX(8000));
    view->near = gbx_clamp(camera->near, 1, view->far / 2);
    view->depth_scale =
        (int32_t)((1ULL << (GBX_FAR_DEPTH_BITS + GBX_DEPTH_SCALE_BITS)) / (uint32_t)view->far);

    /* The GTE saturates x and y at 32767. At this distance the screen's edge is at 2/3 of z, which
     * leaves room for depths up to one and a half times `far`. */
    view->screen_distance = gbx_max(width, height) * 3 / 4;
    view->last_pixel = gp0_point((uint32_t)width, (uint32_t)height);
    uint32_t guard = (uint32_t)view->screen_distance * 5 / 4 - 4;
    uint32_t middle = gp0_point((uint32_t)width / 2, (uint32_t)height / 2);
    view->guard_first = middle - gp0_point(guard, guard);
    view->guard_last = middle + gp0_point(guard, guard);
    gbx_sine_cosine half =
        gbx_precise_sine_cosine(gbx_clamp(camera->fov, GBX_FX(5), GBX_FX(150)) / 2);
    int32_t across = half.sine * 4 / 3, ahead = half.cosine;
    if (width != video.width || height != video.height) {
        across = across * width / video.width * video.height / height;
        for (; across > 1 << GBX_SINE_BITS; across /= 2) ahead /= 2;
    }
    describe_axis(&view->x, view, across, ahead, width / 2);
    describe_axis(&view->y, view, half.sine, half.cosine, height / 2);
    view->max_stretch = gbx_max(1 << GBX_STRETCH_BITS, gbx_max(view->x.stretch, view->y.stretch));
    view->safe_scale = GBX_MAX_SCALE / (uint32_t)((view->max_stretch >> 8) + 1) << 8;
    /* An object that needs more is never plain, as its scale is then unsafe. */
    enum { MOST_STRETCH = 9 << GBX_STRETCH_BITS };
    view->split_range = gbx_min(view->max_stretch, MOST_STRETCH) * GBX_FINE_SPLIT_RANGE << 8;
    if (view->max_stretch > MOST_STRETCH) view->safe_scale = 0;
}

/* All that a view depends on, but where its camera is. */
typedef struct {
    gbx_fixed fov, near, far;
    uint32_t size;
} lens;

static bool renew_view(gbx_view *view)
{
    static lens last;
    const gbx_camera *camera = gbx_frame.camera ? gbx_frame.camera : active_camera();
    if (!camera) return false;
    const lens now = {camera->fov, camera->near, camera->far,
                      gp0_point(gbx_frame.viewport.width, gbx_frame.viewport.height)};
    if (now.fov != last.fov || now.near != last.near || now.far != last.far ||
        now.size != last.size) {
        last = now;
        describe_lens(view, camera);
    }
    look_from(view, gbx_actor_world(gbx_component_owner(camera)));
    load_projection(view);
    return true;
}

const gbx_view *gbx_current_view(void)
{
    static gbx_view view;
    static bool exists;
    if (!gbx_frame.view_is_known) exists = renew_view(&view);
    gbx_frame.view_is_known = true;
    return exists ? &view : NULL;
}
