#include <greybox/math.h>
#include <greybox/tween.h>

#include "runtime/world/timer_rule.h"

gbx_tween gbx_tween_vec3(gbx_vec3 from, gbx_vec3 to, gbx_fixed seconds, gbx_easing easing)
{
    return (gbx_tween){.from = from,
                       .to = to,
                       .seconds = gbx_max(seconds, 1),
                       .easing = (uint8_t)easing,
                       .running = true};
}

gbx_tween gbx_tween_fixed(gbx_fixed from, gbx_fixed to, gbx_fixed seconds, gbx_easing easing)
{
    return gbx_tween_vec3((gbx_vec3){.x = from}, (gbx_vec3){.x = to}, seconds, easing);
}

gbx_tween gbx_tween_color(gbx_color from, gbx_color to, gbx_fixed seconds, gbx_easing easing)
{
    return gbx_tween_vec3((gbx_vec3){from.r, from.g, from.b}, (gbx_vec3){to.r, to.g, to.b}, seconds,
                          easing);
}

bool gbx_tween_tick(gbx_tween *tween)
{
    if (!tween->running) return false;
    tween->elapsed += gbx_dt();
    if (tween->repeat == GBX_TWEEN_ONCE && gbx_time_is_up(tween->seconds - tween->elapsed)) {
        tween->elapsed = tween->seconds;
        tween->running = false;
    }
    while (tween->elapsed > tween->seconds) {
        tween->elapsed -= tween->seconds;
        tween->returning = tween->repeat == GBX_TWEEN_PING_PONG && !tween->returning;
    }
    return true;
}

static gbx_fixed eased(const gbx_tween *tween)
{
    gbx_fixed t = gbx_div(tween->elapsed, tween->seconds);
    return gbx_ease(tween->easing, tween->returning ? GBX_ONE - t : t);
}

gbx_fixed gbx_tweened_fixed(const gbx_tween *tween)
{
    return gbx_lerp(tween->from.x, tween->to.x, eased(tween));
}

gbx_vec3 gbx_tweened_vec3(const gbx_tween *tween)
{
    return gbx_vec3_lerp(tween->from, tween->to, eased(tween));
}

static uint8_t to_channel(int32_t value)
{
    return (uint8_t)gbx_clamp(value, 0, UINT8_MAX);
}

gbx_color gbx_tweened_color(const gbx_tween *tween)
{
    gbx_vec3 value = gbx_tweened_vec3(tween);
    return GBX_RGB(to_channel(value.x), to_channel(value.y), to_channel(value.z));
}
