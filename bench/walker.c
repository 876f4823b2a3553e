/* Walks a wide, wavering circle, and jumps now and then. */
#include <greybox/greybox.h>

#define Walker_FIELDS(PROP, STATE) STATE(gbx_fixed heading)
GBX_COMPONENT(Walker);

static void walker_tick(Walker *walker, gbx_actor self)
{
    walker->heading += GBX_FX(0.5) + gbx_sin((gbx_fixed)gbx_ticks() * GBX_FX(3));
    gbx_get(self, gbx_character)->walk =
        (gbx_vec3){4 * gbx_sin(walker->heading), 0, 4 * gbx_cos(walker->heading)};
    if (gbx_ticks() % 200 == 199) gbx_character_jump(self);
}

GBX_DEFINE(Walker, .tick = walker_tick);
