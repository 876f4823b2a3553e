/* Draws actors between their places at the last two ticks. Only those that moved cost anything. */
#pragma once

#include <greybox/types.h>

#include "runtime/core/arena.h"

/** Once the scene's actor table exists. */
void gbx_interpolation_start(gbx_arena *arena);

/** How much of the last tick the frame being drawn leaves out; zero without interpolation. */
extern gbx_fixed gbx_drawn_lag;

void gbx_interpolation_begin_tick(void);

/** Puts the blend in each actor's `world`, until gbx_interpolation_restore. */
void gbx_interpolation_blend(gbx_fixed phase);
void gbx_interpolation_restore(void);
