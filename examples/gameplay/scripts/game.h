/* What the scripts share. */
#pragma once

#include <assets.h>
#include <greybox/greybox.h>

#define Gate_FIELDS(PROP, STATE)                                       \
    PROP(fixed, lift, GBX_FX(2), .min = 0, .tip = "Metres")            \
    PROP(fixed, seconds, GBX_FX(1), .min = GBX_FX(0.1))                \
    PROP(enum, easing, GBX_EASE_LINEAR, .choices = GBX_EASING_CHOICES) \
    STATE(gbx_tween opening)                                           \
    STATE(bool is_open)
GBX_COMPONENT(Gate);

void gate_open(Gate *gate);

#define Race_FIELDS(PROP, STATE)                   \
    PROP(int, coins, 5, .min = 1, .max = 12)       \
    PROP(actor, gate, GBX_NONE, .needs = "Gate")   \
    PROP(actor, hero, GBX_NONE, .needs = "Runner") \
    STATE(GBX_EVENT_QUEUE(gbx_actor, 12) pickups)  \
    STATE(int32_t collected)                       \
    STATE(bool finished)
GBX_COMPONENT(Race);

extern int32_t races_won;
