#include "runtime/world/timing.h"

#include "runtime/core/code_layout.h"
#include "runtime/core/system.h"

static struct {
    uint32_t rate;
    uint32_t ticks, scene_ticks, paused_ticks, stopped_ticks_left;
    gbx_fixed tick_length;
    bool paused;
    gbx_tick_kind kind; /* of the running tick */
} now;

static gbx_fixed to_seconds(uint32_t ticks)
{
    return (gbx_fixed)(ticks / now.rate * GBX_ONE + ticks % now.rate * GBX_ONE / now.rate);
}

static gbx_fixed length_of(uint32_t tick)
{
    uint32_t in_second = tick % now.rate;
    return (gbx_fixed)((in_second + 1) * GBX_ONE / now.rate - in_second * GBX_ONE / now.rate);
}

void gbx_time_start(uint32_t ticks_a_second)
{
    now.rate = ticks_a_second;
    now.ticks = 0;
}

void gbx_time_restart_scene(void)
{
    now.scene_ticks = now.paused_ticks = now.stopped_ticks_left = 0;
    now.paused = false;
    now.tick_length = length_of(0);
}

gbx_tick_kind gbx_time_begin_tick(void)
{
    now.kind = now.paused ? GBX_TICK_PAUSED : GBX_TICK_PLAYING;
    if (now.stopped_ticks_left && !now.paused) {
        now.stopped_ticks_left--;
        now.kind = GBX_TICK_STOPPED;
    }
    now.tick_length = length_of(now.paused ? now.paused_ticks : now.scene_ticks);
    return now.kind;
}

void gbx_time_end_tick(void)
{
    now.ticks++;
    now.scene_ticks += now.kind == GBX_TICK_PLAYING;
    now.paused_ticks += now.kind == GBX_TICK_PAUSED;
}

GBX_HOT_IN_TICKS gbx_fixed gbx_dt(void)
{
    return now.tick_length;
}

uint32_t gbx_tick_rate(void)
{
    return now.rate;
}

uint32_t gbx_ticks(void)
{
    return now.ticks;
}

uint32_t gbx_scene_ticks(void)
{
    return now.scene_ticks;
}

gbx_fixed gbx_scene_seconds(void)
{
    return to_seconds(now.scene_ticks);
}

void gbx_set_paused(bool paused)
{
    GBX_ASSERT_SIMULATING();
    now.paused = paused;
}

bool gbx_paused(void)
{
    return now.paused;
}

void gbx_hit_stop(uint32_t ticks)
{
    GBX_ASSERT_SIMULATING();
    if (ticks > now.stopped_ticks_left) now.stopped_ticks_left = ticks;
}
