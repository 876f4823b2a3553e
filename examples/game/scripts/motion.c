/* Scenery that moves by itself. */
#include "game.h"

#define Turn_FIELDS(PROP, STATE) PROP(fixed, speed, GBX_FX(40), .tip = "Degrees a second about Y")
GBX_COMPONENT(Turn);

#define Sway_FIELDS(PROP, STATE)                               \
    PROP(fixed, degrees, GBX_FX(5), .tip = "Each way about Y") \
    PROP(fixed, seconds, GBX_FX(14), .min = GBX_FX(0.1), .max = GBX_FX(1000))
GBX_COMPONENT(Sway);

static void turn_tick(Turn *turn, gbx_actor self)
{
    gbx_rotate(self, (gbx_vec3){.y = gbx_mul(turn->speed, gbx_dt())});
}

static void sway_tick(Sway *sway, gbx_actor self)
{
    const gbx_fixed phase = gbx_div(gbx_scene_seconds() % sway->seconds * 360, sway->seconds);
    gbx_set_rotation(self, (gbx_vec3){.y = gbx_mul(sway->degrees, gbx_sin(phase))});
}

GBX_DEFINE(Turn, .tick = turn_tick);
GBX_DEFINE(Sway, .tick = sway_tick);
