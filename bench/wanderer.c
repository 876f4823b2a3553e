/* What a moving actor does in the benchmark: it travels and turns in every tick. */
#include <greybox/greybox.h>

#define Wanderer_FIELDS(PROP, STATE)          \
    PROP(vec3, velocity, GBX_VEC3(1, 0, 0.5)) \
    PROP(fixed, turn, GBX_FX(90))
GBX_COMPONENT(Wanderer);

static void wanderer_tick(Wanderer *wanderer, gbx_actor self)
{
    gbx_fixed dt = gbx_dt();
    gbx_move(self, gbx_vec3_scale(wanderer->velocity, dt));
    gbx_rotate(self, (gbx_vec3){0, gbx_mul(wanderer->turn, dt), 0});
}

GBX_DEFINE(Wanderer, .tick = wanderer_tick);
