/* Root counter 0, shared: any number of alarms, each rung once from its interrupt. */
#pragma once

#include <stdint.h>

/** Give it `ring`, leave the rest zero, and keep it alive while it is set. */
typedef struct gbx_alarm {
    void (*ring)(void); /* an interrupt handler; it may set alarms */
    uint32_t due;       /* in gbx_cycles */
    struct gbx_alarm *next;
} gbx_alarm;

/** Each replaces the alarm's earlier time. It rings no sooner than asked, which must be within a
 *  minute. For a period that does not drift, set it at `alarm->due + period`. */
void gbx_alarm_set_in(gbx_alarm *alarm, uint32_t cycles);
void gbx_alarm_set_at(gbx_alarm *alarm, uint32_t due);
