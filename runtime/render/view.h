/* What the camera sees in this frame.
 *
 * View space has x to the right, y down and z ahead. The GTE works in depth units, of which `far`
 * is GBX_FAR_DEPTH. Its x and y are stretched so that one screen distance serves every field of
 * view and pixel shape: a point lands at centre + screen_distance × (x, y) / z. */
#pragma once

#include "formats/settings.h"
#include "formats/video.h"
#include "runtime/core/basis.h"
#include "runtime/core/scalar.h"

enum {
    GBX_FAR_DEPTH_BITS = 15,
    GBX_FAR_DEPTH = 1 << GBX_FAR_DEPTH_BITS,
    GBX_DEPTH_SCALE_BITS = 20,
    GBX_STRETCH_BITS = 16,
    GBX_SCALE_BITS = 24, /* of an object's matrix */
    /* Its entries must stay below 8, with a little to spare for rounding. */
    GBX_MAX_SCALE = 63 << (GBX_SCALE_BITS - 3),
};

/** One screen axis. */
typedef struct {
    gbx_sine_cosine half_angle;
    int32_t stretch;      /* of this axis against z; GBX_STRETCH_BITS */
    int32_t row_bits;     /* the stretch is less than two to this power */
    int32_t row_factor;   /* the stretch over that */
    int32_t depth_scale;  /* depth units in a Q12 step along it; GBX_DEPTH_SCALE_BITS */
    int32_t edge_slope;   /* stretched x / z just outside the screen; 31 bits after the point */
    int32_t reach;        /* how far along x a unit sphere reaches across that edge; Q16 */
    int32_t focal_length; /* pixels from the middle for each x / z; GBX_STRETCH_BITS */
} gbx_view_axis;

typedef struct {
    /* A little inside the guard band, which is 5/4 of screen_distance each way. */
    uint32_t guard_first, guard_last;
    uint32_t last_pixel; /* packed as the GTE's screen positions are */

    gbx_basis from_world;
    gbx_basis stretched; /* its rows times their stretches, over 2^row_bits, or z's over two; Q13 */
    gbx_vec3 position;
    gbx_fixed near, far;
    gbx_view_axis x, y;
    int32_t depth_scale;
    int32_t max_stretch;
    uint32_t safe_scale; /* an object's matrix holds any smaller, once stretched */
    int32_t split_range; /* no face is split at this many of its edges away; Q26, up to 31 */
    int32_t screen_distance;
} gbx_view;

/** It leaves the view's basis in the GTE. */
GBX_INLINE gbx_vec3 gbx_to_view(const gbx_view *view, gbx_vec3 world)
{
    return gbx_basis_apply(&view->from_world, gbx_vec3_subtract(world, view->position));
}

/** How far outside one pair of the screen's edges a point lies, in metres. */
GBX_INLINE gbx_fixed gbx_beyond_edge(const gbx_view_axis *axis, gbx_fixed across, gbx_fixed ahead)
{
    return gbx_multiply_shift(gbx_abs(across), axis->half_angle.cosine, GBX_SINE_BITS) -
           gbx_multiply_shift(ahead, axis->half_angle.sine, GBX_SINE_BITS);
}

/** The slot for something that many metres ahead, or the nearest that there is. */
GBX_INLINE int32_t gbx_slot_at(const gbx_view *view, gbx_fixed depth)
{
    enum { SLOT_BITS = GBX_DEPTH_SCALE_BITS + 4 };
    _Static_assert(GBX_FAR_DEPTH >> 4 == GBX_DEPTH_SLOTS, "slots must span `far`");
    return gbx_clamp(gbx_multiply_shift(depth, view->depth_scale, SLOT_BITS), 0,
                     GBX_DEPTH_SLOTS - 1);
}

/** Whether a sphere round a point in view space may show. */
GBX_INLINE bool gbx_sphere_in_view(const gbx_view *view, gbx_vec3 center, gbx_fixed radius)
{
    return center.z + radius >= view->near && center.z - radius <= view->far &&
           gbx_beyond_edge(&view->x, center.x, center.z) <= radius &&
           gbx_beyond_edge(&view->y, center.y, center.z) <= radius;
}

/** The view being drawn, or NULL if there is no camera. The first call sets the GTE's projection.
 */
const gbx_view *gbx_current_view(void);
