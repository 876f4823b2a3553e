/* A row of tiles that can be stood on, and jumped through from below. Its actor is its top left. */
#pragma once

#include <greybox/greybox.h>

#define Ground_FIELDS(PROP, STATE) PROP(int, tiles, 4, .min = 1, .max = 64, .tip = "Its length")
GBX_COMPONENT(Ground);

/** Whether feet that fell from one place to another met any. If so, `to` is put on it. */
bool land_on_ground(gbx_vec3 from, gbx_vec3 *to);
