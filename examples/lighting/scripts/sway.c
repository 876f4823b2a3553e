#include <greybox/greybox.h>

#define Sway_FIELDS(PROP, STATE)                                 \
    PROP(fixed, degrees, GBX_FX(20), .tip = "Each way, about Y") \
    PROP(fixed, period, GBX_FX(24), .min = GBX_FX(1), .tip = "Seconds")
GBX_COMPONENT(Sway);

static void sway_tick(Sway *sway, gbx_actor self)
{
    gbx_fixed phase = 360 * gbx_div(gbx_scene_seconds() % sway->period, sway->period);
    gbx_set_rotation(self, (gbx_vec3){.y = gbx_mul(sway->degrees, gbx_sin(phase))});
}

GBX_DEFINE(Sway, .tick = sway_tick);
