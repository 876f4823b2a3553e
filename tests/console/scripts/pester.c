/* Interrupts the game every `period` cycles, and logs how often it has. */
#include <greybox/greybox.h>

#include "runtime/psx/registers.h"
#include "runtime/psx/system.h"

#define Pester_FIELDS(PROP, STATE) PROP(int, period, 0)
GBX_COMPONENT(Pester);

static volatile uint32_t interrupts;

/* Spoils every register that a C function may. */
static void on_alarm(void)
{
    interrupts++;
    __asm__ volatile(".irp n, 2,3,4,5,6,7,8,9,10,11,12,13,14,15,24,25\n li $\\n, -77\n .endr\n"
                     "mult $2, $3"
                     :
                     :
                     : "$2", "$3", "$4", "$5", "$6", "$7", "$8", "$9", "$10", "$11", "$12", "$13",
                       "$14", "$15", "$24", "$25", "hi", "lo");
}

static void pester_begin(Pester *pester, gbx_actor self)
{
    (void)self;
    if (!pester->period) return;
    gbx_irq_listen(GBX_IRQ_ALARM, on_alarm);
    ROOT_COUNTER(COUNTER_ALARM)->target = (uint32_t)pester->period;
    ROOT_COUNTER(COUNTER_ALARM)->mode =
        COUNTER_RESET_AT_TARGET | COUNTER_IRQ_AT_TARGET | COUNTER_IRQ_REPEATS;
}

static void pester_tick(Pester *pester, gbx_actor self)
{
    (void)pester;
    (void)self;
    gbx_log("%u", (unsigned)interrupts);
}

GBX_DEFINE(Pester, .begin = pester_begin, .tick = pester_tick);
