/** `Character`: an upright capsule that walks. It slides along walls, climbs steps and slopes,
 * keeps to the ground on the way down, rides what it stands on and pushes bodies. Other things meet
 * it as they would a Collider, which it does not need. Its actor's rotation and scale do not affect
 * it.
 *
 *      gbx_character *hero = gbx_get(self, gbx_character);
 *      hero->walk = gbx_vec3_scale(gbx_forward(self), GBX_FX(4));
 *      if (pressed) gbx_character_jump(self);
 *
 *  Code may change any field at any time, and put the actor anywhere that is free. */
#pragma once

#include <greybox/component.h>

#define gbx_character_FIELDS(PROP, STATE)                                                        \
    PROP(fixed, radius, GBX_FX(0.3), .min = GBX_FX(0.05), .max = GBX_FX(4),                      \
         .tip = "Of its capsule, in metres")                                                     \
    PROP(fixed, height, GBX_FX(1.8), .min = GBX_FX(0.1), .max = GBX_FX(16), .tip = "Metres")     \
    PROP(fixed, feet, 0, .tip = "How far above its actor its feet are; -0.5 suits builtin:cube") \
    PROP(fixed, step_height, GBX_FX(0.3), .min = 0, .max = GBX_FX(8),                            \
         .tip = "Up to half its height")                                                         \
    PROP(fixed, max_slope, GBX_FX(50), .min = 0, .max = GBX_FX(80), .tip = "Degrees")            \
    PROP(fixed, jump_height, GBX_FX(1), .min = 0, .max = GBX_FX(100), .tip = "Metres")           \
    PROP(fixed, gravity_scale, GBX_FX(1), .min = 0, .max = GBX_FX(8),                            \
         .tip = "Multiplies the scene's gravity")                                                \
    PROP(fixed, acceleration, 0, .min = 0, .max = GBX_FX(1000),                                  \
         .tip = "Metres a second, each second; 0 is at once")                                    \
    PROP(fixed, turn_speed, 0, .min = 0, .max = GBX_FX(7200),                                    \
         .tip = "Degrees a second at which it comes to face where it walks")                     \
    PROP(fixed, push_force, GBX_FX(300), .min = 0, .max = GBX_FX(100000), .tip = "Newtons")      \
    PROP(int, layer, 0, .min = 0, .max = 31, .tip = "The bit that masks know it by")             \
    PROP(int, mask, -1, .tip = "A bit for each layer that it meets; -1 is all")                  \
    PROP(bool, enabled, true, .tip = "Otherwise it neither moves nor is met")                    \
    PROP(vec3, walk, GBX_NONE, .min = GBX_FX(-100), .max = GBX_FX(100),                          \
         .tip = "The velocity that it keeps trying for, in the world; y is ignored")             \
    STATE(gbx_vec3 velocity)      /* metres a second; a positive y takes it off the ground */    \
    STATE(gbx_vec3 ground_normal) /* these three are as of its last move */                      \
    STATE(gbx_actor ground)                                                                      \
    STATE(bool grounded)
GBX_COMPONENT(gbx_character);

/** Leaps to its `jump_height`. Returns false, and does nothing, unless it is on the ground. */
bool gbx_character_jump(gbx_actor actor);
