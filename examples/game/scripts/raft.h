/* A platform that goes there and back, and rests at each end. */
#pragma once

#include "game.h"

#define Raft_FIELDS(PROP, STATE)                                           \
    PROP(vec3, travel, GBX_NONE, .tip = "From its start to its end")       \
    PROP(fixed, seconds, GBX_FX(2), .min = GBX_FX(0.1))                    \
    PROP(fixed, rest, GBX_FX(0.5), .min = 0, .tip = "Seconds at each end") \
    STATE(gbx_vec3 start)                                                  \
    STATE(gbx_actor shade)
GBX_COMPONENT(Raft);
