/** `Sky`: a gradient, and a band of image round the horizon, behind everything else. It turns with
 *  its actor and never comes nearer. Of several, later ones are drawn over earlier ones: turn
 *  `gradient` off for those, and spin one for drifting clouds. */
#pragma once

#include <greybox/blend.h>
#include <greybox/component.h>

#define gbx_sky_FIELDS(PROP, STATE)                                                          \
    PROP(bool, gradient, true, .tip = "Whether the three colours are drawn")                 \
    PROP(color, top, GBX_RGB(48, 96, 200), .tip = "Straight up")                             \
    PROP(color, horizon, GBX_RGB(184, 216, 240), .tip = "Straight ahead")                    \
    PROP(color, bottom, GBX_RGB(96, 104, 112), .tip = "Straight down")                       \
    PROP(fixed, spread, GBX_FX(30), .min = GBX_FX(1), .max = GBX_FX(70),                     \
         .tip = "Degrees from the horizon at which the top and bottom colours are reached")  \
    PROP(image, image, GBX_NONE, .tip = "Wrapped round the horizon, with square texels")     \
    PROP(int, repeats, 4, .min = 1, .max = 16, .tip = "How many times the image goes round") \
    PROP(fixed, elevation, 0, .min = GBX_FX(-70), .max = GBX_FX(70),                         \
         .tip = "Of the image's lower edge, in degrees")                                     \
    PROP(color, color, GBX_WHITE, .tip = "Multiplies the image")                             \
    PROP(enum, blend, GBX_BLEND_OPAQUE, .choices = GBX_BLEND_CHOICES,                        \
         .tip = "How its image mixes with the gradient")                                     \
    PROP(bool, enabled, true)
GBX_COMPONENT(gbx_sky);
