#include <greybox/greybox.h>

#define Turn_FIELDS(PROP, STATE) PROP(vec3, speed, GBX_VEC3(0, 45, 0), .tip = "Degrees a second")
GBX_COMPONENT(Turn);

static void turn_tick(Turn *turn, gbx_actor self)
{
    gbx_rotate(self, gbx_vec3_scale(turn->speed, gbx_dt()));
}

GBX_DEFINE(Turn, .tick = turn_tick);

#define Hover_FIELDS(PROP, STATE)                                         \
    PROP(fixed, height, GBX_FX(0.15), .min = 0, .tip = "Metres each way") \
    PROP(fixed, period, GBX_FX(3), .min = GBX_FX(0.1), .tip = "Seconds")  \
    STATE(gbx_vec3 home)                                                  \
    STATE(gbx_fixed angle)
GBX_COMPONENT(Hover);

static void hover_begin(Hover *hover, gbx_actor self)
{
    hover->home = gbx_position(self);
}

static void hover_tick(Hover *hover, gbx_actor self)
{
    hover->angle = gbx_wrap_degrees(hover->angle + gbx_div(360 * gbx_dt(), hover->period));
    gbx_vec3 lift = {.y = gbx_mul(hover->height, gbx_sin(hover->angle))};
    gbx_set_position(self, gbx_vec3_add(hover->home, lift));
}

GBX_DEFINE(Hover, .begin = hover_begin, .tick = hover_tick);
