/** `Light`: shines along its actor's +Z. A mesh with realtime lighting shows its colour times
 *  (ambient + light colour × intensity × max(0, N·L)), from the enabled directional light with
 *  the highest priority. */
#pragma once

#include <greybox/component.h>

enum { GBX_LIGHT_DIRECTIONAL, GBX_LIGHT_POINT };
enum { GBX_LIGHT_BAKED, GBX_LIGHT_REALTIME, GBX_LIGHT_MIXED };

#define gbx_light_FIELDS(PROP, STATE)                                                      \
    PROP(enum, type, GBX_LIGHT_DIRECTIONAL, .choices = "directional,point")                \
    PROP(enum, mode, GBX_LIGHT_MIXED, .choices = "baked,realtime,mixed",                   \
         .tip = "A baked light does not reach meshes with realtime lighting")              \
    PROP(color, color, GBX_WHITE)                                                          \
    PROP(fixed, intensity, GBX_FX(1), .min = 0, .max = GBX_FX(2))                          \
    PROP(fixed, range, GBX_FX(10), .min = 0, .max = GBX_FX(128),                           \
         .tip = "How far a point light reaches, in metres")                                \
    PROP(int, priority, 0, .tip = "The highest wins; the first in the scene breaks a tie") \
    PROP(bool, enabled, true)
GBX_COMPONENT(gbx_light);

/** The light that reaches every surface. It starts as the scene's `lighting.ambient`. */
gbx_color gbx_ambient(void);
void gbx_set_ambient(gbx_color color);
