/* Burns a known time in two functions, and far more in one tick. */
#include <greybox/greybox.h>

#include "runtime/psx/system.h"

#define Burner_FIELDS(PROP, STATE) PROP(int, spike_tick, -1)
GBX_COMPONENT(Burner);

static volatile uint32_t sink;

static void burn_much(void)
{
    for (int i = 0; i < 9000; i++) sink++;
}

static void burn_little(void)
{
    for (int i = 0; i < 3000; i++) sink--;
}

static void burner_tick(Burner *burner, gbx_actor self)
{
    (void)self;
    const uint32_t started = gbx_cycles();
    burn_much();
    burn_little();
    if (gbx_ticks() == 5) gbx_log("%u", gbx_cycles() - started);
    while ((int32_t)gbx_ticks() == burner->spike_tick && gbx_cycles() - started < 1200000) {
    }
}
GBX_DEFINE(Burner, .tick = burner_tick);
