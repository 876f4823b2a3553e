#include <greybox/greybox.h>

#define Dancer_FIELDS(PROP, STATE) STATE(bool told)
GBX_COMPONENT(Dancer);

static void tick(Dancer *dancer, gbx_actor self)
{
    gbx_animator *animator = gbx_get(self, gbx_animator);
    bool runs = gbx_held(GBX_PAD_1, GBX_CROSS);
    gbx_animator_crossfade(animator, runs ? "Run" : "Walk", GBX_FX(0.3));
    animator->speed = GBX_ONE + gbx_left_stick(GBX_PAD_1).x;
    if (runs && !dancer->told) gbx_log("danced %s", animator->clip);
    dancer->told |= runs;
}

GBX_DEFINE(Dancer, .tick = tick);
