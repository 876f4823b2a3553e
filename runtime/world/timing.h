/* The simulation's side of <greybox/time.h>. */
#pragma once

#include <greybox/time.h>

void gbx_time_start(uint32_t ticks_a_second);

/** Unpauses, and counts the scene's ticks from zero, so that gbx_dt repeats itself exactly. */
void gbx_time_restart_scene(void);

typedef enum {
    GBX_TICK_PLAYING,
    GBX_TICK_PAUSED,
    GBX_TICK_STOPPED,
    GBX_TICK_KIND_COUNT
} gbx_tick_kind;

gbx_tick_kind gbx_time_begin_tick(void);
void gbx_time_end_tick(void);
