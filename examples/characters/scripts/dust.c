#include <greybox/greybox.h>

#define Dust_FIELDS(PROP, STATE) PROP(fixed, shrink, GBX_FX(0.25), .tip = "Metres a second")
GBX_COMPONENT(Dust);

static void tick(Dust *dust, gbx_actor self)
{
    gbx_fixed size = gbx_scale(self).x - gbx_mul(dust->shrink, gbx_dt());
    gbx_set_scale(self, (gbx_vec3){size, size, size});
    gbx_move(self, (gbx_vec3){0, gbx_dt() / 4, 0});
    if (size <= 0) gbx_destroy(self);
}

GBX_DEFINE(Dust, .tick = tick);
