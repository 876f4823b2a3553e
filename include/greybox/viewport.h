/** `Viewport`: shows its actor's Camera in a part of the screen, for split screen or an inset.
 *
 *  Every enabled camera that has one is drawn, from the lowest priority to the highest, over the
 *  view of the best camera that has none. At most four views are drawn. The camera's `fov` spans
 * the viewport's height. The HUD and fades cover the whole screen. */
#pragma once

#include <greybox/component.h>

#define gbx_viewport_FIELDS(PROP, STATE)                                     \
    PROP(vec2, position, GBX_VEC2(0, 0), .min = 0, .max = GBX_ONE,           \
         .tip = "Of its bottom left corner, as shares of the screen")        \
    PROP(vec2, size, GBX_VEC2(1, 1), .min = 0, .max = GBX_ONE,               \
         .tip = "As shares of the screen. One under 16 pixels is not drawn") \
    PROP(bool, enabled, true, .tip = "Without it, the camera is an ordinary one")
GBX_COMPONENT(gbx_viewport);
