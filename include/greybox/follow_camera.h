/** `FollowCamera`: keeps its actor, which usually has a Camera, looking at a target from a
 * distance. It moves after everything else in the tick. To orbit, change `heading`, `pitch` and
 * `distance` from a script.
 *
 *  It looks at a focus. The focus stays put while the target, pushed ahead by `lead`, is within the
 *  dead zone, and otherwise eases after it. A wall between target and camera pulls the camera in at
 *  once, and it eases out again; characters and bodies do not count as walls. */
#pragma once

#include <greybox/component.h>

#define gbx_follow_camera_FIELDS(PROP, STATE)                                                    \
    PROP(actor, target, GBX_NONE, .tip = "The actor to look at")                                 \
    PROP(vec3, offset, GBX_VEC3(0, 1.2, 0), .tip = "From the target to what is looked at")       \
    PROP(fixed, distance, GBX_FX(5), .min = 0, .max = GBX_FX(200),                               \
         .tip = "Metres from the target")                                                        \
    PROP(fixed, heading, 0, .tip = "Degrees about Y that it looks along; 0 is +Z")               \
    PROP(fixed, pitch, GBX_FX(20), .min = GBX_FX(-89), .max = GBX_FX(89), .tip = "Degrees down") \
    PROP(fixed, swing, 0, .min = 0, .max = GBX_FX(3600),                                         \
         .tip = "Degrees a second at which it swings round behind a target that is moving")      \
    PROP(vec3, dead_zone, GBX_NONE, .min = 0, .max = GBX_FX(100),                                \
         .tip = "How far the target may stray: sideways, up or down, and ahead or back")         \
    PROP(fixed, lead, 0, .min = 0, .max = GBX_FX(4),                                             \
         .tip = "Seconds of the target's level motion")                                          \
    PROP(fixed, smoothing, GBX_FX(0.1), .min = 0, .max = GBX_FX(10),                             \
         .tip = "Seconds in which it makes up about two thirds of a lag")                        \
    PROP(fixed, radius, GBX_FX(0.2), .min = 0, .max = GBX_FX(4), .tip = "Its room from walls")   \
    PROP(int, mask, -1, .tip = "A bit for each layer that counts as a wall; 0 is none")          \
    PROP(bool, enabled, true)                                                                    \
    STATE(bool following) /* clear it to cut to the target, as after a teleport */               \
    STATE(gbx_vec3 focus)                                                                        \
    STATE(gbx_vec3 last_target)                                                                  \
    STATE(gbx_fixed pulled_in) /* as a share of the way to the target */
GBX_COMPONENT(gbx_follow_camera);

/** The level velocity that a stick means as seen from the actor's camera: up is away from it. `x`
 * is to the right and `y` up, as gbx_fixed from -1 to 1. */
gbx_vec3 gbx_follow_camera_way(gbx_actor actor, gbx_fixed x, gbx_fixed y, gbx_fixed speed);
