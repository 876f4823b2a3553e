#include <greybox/math.h>
#include <greybox/timer.h>

#include "runtime/world/timer_rule.h"

gbx_timer gbx_timer_once(gbx_fixed seconds)
{
    return (gbx_timer){.left = gbx_max(seconds, 0), .running = true};
}

gbx_timer gbx_timer_every(gbx_fixed seconds)
{
    gbx_fixed period = gbx_max(seconds, 1);
    return (gbx_timer){.left = period, .period = period, .running = true};
}

bool gbx_timer_tick(gbx_timer *timer)
{
    if (!timer->running) return false;
    timer->left -= gbx_dt();
    if (!gbx_time_is_up(timer->left)) return false;
    if (timer->period)
        timer->left = gbx_max(timer->left + timer->period, 0);
    else
        gbx_timer_stop(timer);
    return true;
}
