#include <greybox/greybox.h>

#define Circle_FIELDS(PROP, STATE)                                                 \
    PROP(fixed, radius, GBX_FX(3), .min = 0, .tip = "Around where it starts")      \
    PROP(fixed, speed, GBX_FX(30), .tip = "Degrees a second")                      \
    PROP(fixed, angle, 0, .tip = "Where on the circle it is")                      \
    PROP(fixed, hop, 0, .min = 0, .tip = "Metres that it rises, 12 times a round") \
    STATE(gbx_vec3 middle)
GBX_COMPONENT(Circle);

static void circle_begin(Circle *circle, gbx_actor self)
{
    circle->middle = gbx_position(self);
}

static void circle_tick(Circle *circle, gbx_actor self)
{
    circle->angle = gbx_wrap_degrees(circle->angle + gbx_mul(circle->speed, gbx_dt()));
    gbx_vec3 offset = {gbx_mul(circle->radius, gbx_sin(circle->angle)),
                       gbx_mul(circle->hop, gbx_abs(gbx_sin(6 * circle->angle))),
                       gbx_mul(circle->radius, gbx_cos(circle->angle))};
    gbx_set_position(self, gbx_vec3_add(circle->middle, offset));
}

GBX_DEFINE(Circle, .begin = circle_begin, .tick = circle_tick);
