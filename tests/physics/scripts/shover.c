/* Walks a Character by the first pad. Circle is a blast with a hit-stop and a shake. */
#include <greybox/greybox.h>

#define Shover_FIELDS(PROP, STATE) STATE(bool has_heard)
GBX_COMPONENT(Shover);

static void shover_tick(Shover *shover, gbx_actor self)
{
    (void)shover;
    gbx_stick stick = gbx_direction(GBX_PAD_1);
    gbx_get(self, gbx_character)->walk = (gbx_vec3){stick.x, 0, stick.y};
    if (gbx_pressed(GBX_PAD_1, GBX_CROSS)) gbx_character_jump(self);
    if (!gbx_pressed(GBX_PAD_1, GBX_CIRCLE)) return;
    gbx_blast(gbx_position(self), GBX_FX(6), GBX_FX(3), GBX_ALL_LAYERS);
    gbx_hit_stop(2);
    gbx_shake(GBX_FX(0.05), GBX_FX(0.2));
}

static void shover_impact(Shover *shover, gbx_actor self, const gbx_impact *impact)
{
    (void)self;
    if (!shover->has_heard) gbx_log("struck by %s", gbx_name(impact->other));
    shover->has_heard = true;
}

GBX_DEFINE(Shover, .needs = "Character", .tick = shover_tick, .impact = shover_impact);
