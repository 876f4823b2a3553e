#pragma once

#include <greybox/greybox.h>

#define Crate_FIELDS(PROP, STATE) PROP(int, health, 4, .min = 1, .tip = "Shots that break it")
GBX_COMPONENT(Crate);

/** `way` is the shot's direction, one metre long. */
void crate_take_shot(Crate *crate, const gbx_hit *hit, gbx_vec3 way);
