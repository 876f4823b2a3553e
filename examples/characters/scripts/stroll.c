#include <greybox/greybox.h>

#define Stroll_FIELDS(PROP, STATE)                        \
    PROP(fixed, speed, GBX_ONE, .tip = "Metres a second") \
    PROP(fixed, turn, 0, .tip = "Degrees a second")
GBX_COMPONENT(Stroll);

static void tick(Stroll *stroll, gbx_actor self)
{
    gbx_rotate(self, (gbx_vec3){0, gbx_mul(stroll->turn, gbx_dt()), 0});
    gbx_move(self, gbx_vec3_scale(gbx_forward(self), gbx_mul(stroll->speed, gbx_dt())));
}

GBX_DEFINE(Stroll, .tick = tick);
