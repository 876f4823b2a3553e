/** Easing curves: how a movement starts and stops. An `in` curve starts gently and an `out` curve
 *  ends gently. `back` and `elastic` overshoot on the way. */
#pragma once

#include <greybox/types.h>

typedef enum {
    GBX_EASE_LINEAR,
    GBX_EASE_IN_QUAD,
    GBX_EASE_OUT_QUAD,
    GBX_EASE_IN_OUT_QUAD,
    GBX_EASE_IN_CUBIC,
    GBX_EASE_OUT_CUBIC,
    GBX_EASE_IN_OUT_CUBIC,
    GBX_EASE_IN_SINE,
    GBX_EASE_OUT_SINE,
    GBX_EASE_IN_OUT_SINE,
    GBX_EASE_IN_BACK,
    GBX_EASE_OUT_BACK,
    GBX_EASE_IN_OUT_BACK,
    GBX_EASE_OUT_BOUNCE,
    GBX_EASE_OUT_ELASTIC,
} gbx_easing;

/** Lets a scene choose: `PROP(enum, easing, GBX_EASE_LINEAR, .choices = GBX_EASING_CHOICES)`. */
#define GBX_EASING_CHOICES                                                 \
    "linear,in_quad,out_quad,in_out_quad,in_cubic,out_cubic,in_out_cubic," \
    "in_sine,out_sine,in_out_sine,in_back,out_back,in_out_back,out_bounce,out_elastic"

/** The curve at `t`: exactly 0 when `t` is 0 or less, and exactly GBX_ONE from GBX_ONE on. */
gbx_fixed gbx_ease(gbx_easing easing, gbx_fixed t);
