/** `Camera`: looks along its actor's +Z. The view is that of the enabled camera with the highest
 *  priority, and is 4:3 in every display mode. With no camera, only the background is drawn. */
#pragma once

#include <greybox/component.h>

#define gbx_camera_FIELDS(PROP, STATE)                                                     \
    PROP(fixed, fov, GBX_FX(60), .min = GBX_FX(5), .max = GBX_FX(150),                     \
         .tip = "Vertical field of view, in degrees")                                      \
    PROP(fixed, near, GBX_FX(0.1), .min = GBX_FX(0.001), .max = GBX_FX(1000),              \
         .tip = "Anything nearer is cut away")                                             \
    PROP(fixed, far, GBX_FX(100), .min = GBX_FX(0.25), .max = GBX_FX(8000),                \
         .tip = "Nothing farther is drawn. Faces sort in steps of far / 2048")             \
    PROP(int, priority, 0, .tip = "The highest wins; the first in the scene breaks a tie") \
    PROP(bool, enabled, true)
GBX_COMPONENT(gbx_camera);

/** The actor whose camera gives the view, or GBX_NO_ACTOR. */
gbx_actor gbx_active_camera(void);
