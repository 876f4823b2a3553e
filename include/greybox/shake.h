/** Shaking the view. It moves no actor, and draws on random numbers of its own, which start from
 * the project's `seed`. It goes on through a hit-stop or a pause, and ends with the scene. */
#pragma once

#include <greybox/types.h>

/** Jolts the view by up to `strength` metres along each axis, dying away evenly over `seconds`. A
 *  stronger shake that is still going is left alone. */
void gbx_shake(gbx_fixed strength, gbx_fixed seconds);

/** How far the view is off in this tick. */
gbx_vec3 gbx_shake_offset(void);
