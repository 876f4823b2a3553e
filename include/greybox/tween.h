/** Tweens carry a number, a vector or a colour from one value to another. Keep one in a
 *  component's STATE, where it starts stopped, and tick it once a tick:
 *
 *      lift->ride = gbx_tween_vec3(gbx_position(self), lift->top, GBX_FX(2), GBX_EASE_OUT_SINE);
 *      ...
 *      if (gbx_tween_tick(&lift->ride)) gbx_set_position(self, gbx_tweened_vec3(&lift->ride));
 */
#pragma once

#include <greybox/easing.h>

typedef enum { GBX_TWEEN_ONCE, GBX_TWEEN_LOOP, GBX_TWEEN_PING_PONG } gbx_tween_repeat;

typedef struct {
    gbx_vec3 from, to;
    gbx_fixed seconds, elapsed;
    uint8_t easing;
    uint8_t repeat; /* a gbx_tween_repeat; set it once the tween is made */
    bool running, returning;
} gbx_tween;

gbx_tween gbx_tween_fixed(gbx_fixed from, gbx_fixed to, gbx_fixed seconds, gbx_easing easing);
gbx_tween gbx_tween_vec3(gbx_vec3 from, gbx_vec3 to, gbx_fixed seconds, gbx_easing easing);
gbx_tween gbx_tween_color(gbx_color from, gbx_color to, gbx_fixed seconds, gbx_easing easing);

/** Advances it by gbx_dt(). True if it was running, so also on the tick when it arrives: its value
 *  is then exactly `to`. */
bool gbx_tween_tick(gbx_tween *tween);

/* Its value now, by the kind that it was made with. A colour that overshoots stops at 0 or 255. */

gbx_fixed gbx_tweened_fixed(const gbx_tween *tween);
gbx_vec3 gbx_tweened_vec3(const gbx_tween *tween);
gbx_color gbx_tweened_color(const gbx_tween *tween);

static inline bool gbx_tween_running(const gbx_tween *tween)
{
    return tween->running;
}

/** It keeps its present value. */
static inline void gbx_tween_stop(gbx_tween *tween)
{
    tween->running = false;
}
