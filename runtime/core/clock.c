#include "runtime/core/code_layout.h"
#include <greybox/clock.h>

GBX_PREFER_SMALL_CODE

gbx_clock gbx_clock_make(gbx_clock_config config, uint32_t now)
{
    if (config.period == 0) config.period = 1;
    if (config.limit == 0) config.limit = 1;
    return (gbx_clock){.config = config, .next_tick_at = now};
}

bool gbx_clock_is_due(const gbx_clock *clock, uint32_t now)
{
    return (int32_t)(now - clock->next_tick_at) >= 0;
}

void gbx_clock_consume(gbx_clock *clock)
{
    clock->next_tick_at += clock->config.period;
    clock->ticks_this_frame++;
    clock->stats.ticks++;
}

bool gbx_clock_due(gbx_clock *clock, uint32_t now)
{
    const gbx_clock_config *config = &clock->config;
    if (!gbx_clock_is_due(clock, now)) return false;
    if (config->catch_up == GBX_CATCH_UP_UNBOUNDED || clock->ticks_this_frame < config->limit) {
        gbx_clock_consume(clock);
        return true;
    }
    if (config->catch_up == GBX_CATCH_UP_CAP) {
        uint32_t owed = (now - clock->next_tick_at) / config->period + 1;
        clock->stats.dropped_ticks += owed;
        clock->next_tick_at += owed * config->period;
    }
    return false;
}

void gbx_clock_end_frame(gbx_clock *clock)
{
    gbx_clock_stats *stats = &clock->stats;
    uint32_t ticks = clock->ticks_this_frame;
    clock->ticks_this_frame = 0;
    stats->frames++;
    stats->histogram[ticks < GBX_CLOCK_HISTOGRAM_SIZE ? ticks : GBX_CLOCK_HISTOGRAM_SIZE - 1]++;
    if (ticks > stats->most_ticks_in_a_frame) stats->most_ticks_in_a_frame = ticks;
}

void gbx_clock_realign(gbx_clock *clock, uint32_t now)
{
    clock->next_tick_at = now;
}

gbx_fixed gbx_clock_phase(const gbx_clock *clock, uint32_t now)
{
    if (gbx_clock_is_due(clock, now)) return GBX_ONE;
    uint32_t period = clock->config.period, remaining = clock->next_tick_at - now;
    return remaining >= period ? 0 : (gbx_fixed)((period - remaining) * GBX_ONE / period);
}
