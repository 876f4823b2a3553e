/** `Fog`: fades what is drawn in the world towards a colour, by each vertex's depth. The first
 *  enabled one on an active actor counts. Code may change any field at any time. */
#pragma once

#include <greybox/component.h>

#define gbx_fog_FIELDS(PROP, STATE)                                                         \
    PROP(color, color, GBX_RGB(0, 0, 0), .tip = "Give the scene the same background")       \
    PROP(fixed, start, GBX_FX(8), .min = 0, .max = GBX_FX(8000),                            \
         .tip = "Nothing nearer is fogged; in metres")                                      \
    PROP(fixed, end, GBX_FX(40), .min = 0, .max = GBX_FX(8000),                             \
         .tip = "Anything farther has the fog's colour; set the camera's far to the same")  \
    PROP(bool, veil, true,                                                                  \
         .tip = "Hides textures by drawing over them; without it they are only tinted, at " \
                "half the triangles. Black fog needs none")                                 \
    PROP(bool, enabled, true)
GBX_COMPONENT(gbx_fog);
