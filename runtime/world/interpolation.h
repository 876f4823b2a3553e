/* Draws actors between their places at the last two ticks. Only those that moved cost anything. */
#pragma once

#include <greybox/types.h>

typedef struct {
    void (*begin_tick)(void);
    /** Puts the blend in each actor's `world`, until `restore`. */
    void (*blend)(gbx_fixed phase);
    void (*restore)(void);
} gbx_interpolator;

/** Set by gbx_interpolation_system, which the build lists if the settings ask for it; else NULL. */
extern const gbx_interpolator *gbx_interpolation;

/** How much of the last tick the frame being drawn leaves out; zero without interpolation. */
extern gbx_fixed gbx_drawn_lag;
