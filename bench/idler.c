/* Logs how often it gets round a loop in a second: once in silence, then while its song plays. */
#include <greybox/greybox.h>

#include "runtime/psx/system.h"

#define Idler_FIELDS(PROP, STATE) \
    PROP(int, seconds, 1)         \
    STATE(bool playing)
GBX_COMPONENT(Idler);

static void count_for_a_second(void)
{
    int32_t rounds = 0;
    for (uint32_t since = gbx_cycles(); gbx_cycles() - since < 768 * GBX_SPU_RATE; rounds++)
        for (volatile int32_t i = 0; i < 100; i++) {
        }
    gbx_log("%d", (int)rounds);
}

static int32_t counted;

static void idler_tick(Idler *idler, gbx_actor self)
{
    if (counted && !idler->playing)
        idler->playing = gbx_audio_play(gbx_get(self, gbx_audio_source));
}

static void idler_draw(Idler *idler, gbx_actor self)
{
    (void)self;
    if (counted++ <= idler->seconds) count_for_a_second();
}

GBX_DEFINE(Idler, .tick = idler_tick, .draw = idler_draw);
