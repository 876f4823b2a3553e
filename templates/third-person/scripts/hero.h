#pragma once

#include <greybox/greybox.h>

#define Hero_FIELDS(PROP, STATE)                                                      \
    PROP(fixed, speed, GBX_FX(5), .min = 0, .tip = "Metres a second")                 \
    PROP(fixed, orbit_speed, GBX_FX(120), .tip = "The camera's, in degrees a second") \
    PROP(actor, camera, GBX_NONE, .needs = "FollowCamera")                            \
    PROP(actor, score, GBX_NONE, .needs = "Text")                                     \
    STATE(int32_t gems)
GBX_COMPONENT(Hero);
