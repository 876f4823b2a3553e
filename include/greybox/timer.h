/** Timers. Keep one in a component's STATE, where it starts stopped, and tick it once a tick:
 *
 *      gun->reload = gbx_timer_once(GBX_FX(1.5));
 *      ...
 *      if (gbx_timer_tick(&gun->reload)) gun->shots = 6;
 */
#pragma once

#include <greybox/types.h>

typedef struct {
    gbx_fixed left, period;
    uint32_t running;
} gbx_timer;

gbx_timer gbx_timer_once(gbx_fixed seconds);

/** It does not drift when `seconds` is no whole number of ticks, and fires at most once a tick. */
gbx_timer gbx_timer_every(gbx_fixed seconds);

/** Counts gbx_dt() off. True on the tick that is nearest to when the time is up. */
bool gbx_timer_tick(gbx_timer *timer);

static inline void gbx_timer_stop(gbx_timer *timer)
{
    *timer = (gbx_timer){0};
}

static inline bool gbx_timer_running(const gbx_timer *timer)
{
    return timer->running;
}

/** Seconds until it fires; zero once it has stopped. */
static inline gbx_fixed gbx_timer_left(const gbx_timer *timer)
{
    return timer->left;
}
