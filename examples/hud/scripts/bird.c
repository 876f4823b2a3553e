/* A 2D sprite that crosses the screen, again and again. */
#include <greybox/greybox.h>

#define Bird_FIELDS(PROP, STATE) PROP(fixed, speed, GBX_FX(14), .tip = "Pixels a second")
GBX_COMPONENT(Bird);

static void bird_tick(Bird *bird, gbx_actor self)
{
    gbx_move(self, (gbx_vec3){gbx_mul(bird->speed, gbx_dt()), 0, 0});
    gbx_vec3 place = gbx_position(self);
    if (place.x > GBX_FX(200)) gbx_teleport(self, (gbx_vec3){-place.x, place.y, 0});
}

GBX_DEFINE(Bird, .tick = bird_tick, .roots = GBX_ON_2D);
