/* Moves right by `step` each tick, and wastes `stall` cycles in every `every`th. */
#include <greybox/greybox.h>

#include "runtime/psx/system.h"

#define Slider_FIELDS(PROP, STATE) \
    PROP(fixed, step, 0)           \
    PROP(int, stall, 0)            \
    PROP(int, every, 1)
GBX_COMPONENT(Slider);

static void slider_tick(Slider *slider, gbx_actor self)
{
    gbx_move(self, (gbx_vec3){.x = -slider->step});
    if (gbx_ticks() % (uint32_t)slider->every) return;
    for (uint32_t start = gbx_cycles(); gbx_cycles() - start < (uint32_t)slider->stall;) continue;
}

GBX_DEFINE(Slider, .tick = slider_tick);
