#include "runtime/psx/alarm.h"

#include "runtime/psx/registers.h"
#include "runtime/psx/system.h"

/* The counter has 16 bits, so a longer wait is made of several. A target that it passes while it
 * is being set up would be reached only after a wrap. */
enum { SHORTEST_WAIT = 32, LONGEST_WAIT = 0xFF00 };

static gbx_alarm *soonest;

static int32_t cycles_until(const gbx_alarm *alarm, uint32_t time)
{
    return (int32_t)(alarm->due - time);
}

static void wind_counter(uint32_t now)
{
    int32_t wait = cycles_until(soonest, now);
    wait = wait < SHORTEST_WAIT ? SHORTEST_WAIT : wait > LONGEST_WAIT ? LONGEST_WAIT : wait;
    /* Beetle interrupts at once if the mode is written while the count is not zero. On the slow
     * clock it stays zero until then. */
    volatile root_counter *counter = ROOT_COUNTER(COUNTER_ALARM);
    counter->mode = COUNTER_COUNTS_PIXELS;
    counter->target = (uint32_t)wait;
    counter->mode = COUNTER_RESET_AT_TARGET | COUNTER_IRQ_AT_TARGET;
}

/* It may come for an alarm that has since been moved, so the time decides. */
static void on_counter(void)
{
    while (soonest) {
        uint32_t now = gbx_cycles();
        if (cycles_until(soonest, now) > 0) {
            wind_counter(now);
            return;
        }
        gbx_alarm *alarm = soonest;
        soonest = alarm->next;
        alarm->ring();
    }
}

static void take_out(const gbx_alarm *alarm)
{
    gbx_alarm **link = &soonest;
    while (*link && *link != alarm) link = &(*link)->next;
    if (*link) *link = alarm->next;
}

static void put_in(gbx_alarm *alarm, uint32_t due, uint32_t now)
{
    static bool listening;
    if (!listening) gbx_irq_listen(GBX_IRQ_ALARM, on_counter);
    listening = true;

    take_out(alarm);
    gbx_alarm **link = &soonest;
    while (*link && cycles_until(*link, due) <= 0) link = &(*link)->next;
    alarm->due = due;
    alarm->next = *link;
    *link = alarm;
    if (soonest == alarm) wind_counter(now);
}

void gbx_alarm_set_in(gbx_alarm *alarm, uint32_t cycles)
{
    bool were_on = gbx_interrupts_off();
    uint32_t now = gbx_cycles();
    put_in(alarm, now + cycles, now);
    gbx_interrupts_restore(were_on);
}

void gbx_alarm_set_at(gbx_alarm *alarm, uint32_t due)
{
    bool were_on = gbx_interrupts_off();
    put_in(alarm, due, gbx_cycles());
    gbx_interrupts_restore(were_on);
}
