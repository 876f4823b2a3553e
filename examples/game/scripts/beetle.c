/* A beetle waits until the hero comes near, and then its Agent finds a way to him. */
#include "effects.h"
#include "hero.h"

#define Beetle_FIELDS(PROP, STATE)                       \
    PROP(fixed, sight, GBX_FX(9), .tip = "Metres")       \
    STATE(gbx_fixed tumbling) /* seconds, once struck */ \
    STATE(gbx_vec3 flight)
GBX_COMPONENT(Beetle);

static const gbx_fixed DRAWING_RANGE = GBX_FX(16);

static void tumble(Beetle *beetle, gbx_actor self)
{
    gbx_move(self, gbx_vec3_scale(beetle->flight, gbx_dt()));
    gbx_rotate(self, (gbx_vec3){.x = -900 * gbx_dt()});
    beetle->flight.y -= 20 * gbx_dt();
    if (count_down(&beetle->tumbling)) return;
    puff(gbx_position(self), 8, GLOOM_PURPLE);
    sound_at(SOUND_SOUNDS_SQUEAK, gbx_position(self));
    gbx_destroy(self);
}

static void tick(Beetle *beetle, gbx_actor self)
{
    const gbx_vec3 center = above(gbx_position(self), GBX_FX(0.4)), hero = hero_center();
    gbx_agent *agent = gbx_get(self, gbx_agent);
    gbx_get(self, gbx_mesh)->enabled = gbx_vec3_within(center, hero, DRAWING_RANGE);
    if (beetle->tumbling > 0) {
        tumble(beetle, self);
    } else if (hero_strikes(center)) {
        thump(center);
        agent->enabled = false;
        gbx_set_active(gbx_find_below(self, "Shade"), false);
        beetle->tumbling = GBX_FX(0.45);
        beetle->flight = above(gbx_flee(center, hero, GBX_FX(5)), GBX_FX(7));
        gbx_set_position(gbx_spawn_prefab(PREFAB_EMBER, GBX_NO_ACTOR), above(center, GBX_FX(0.3)));
    } else if (gbx_vec3_within(center, hero, GBX_FX(0.8))) {
        hero_hurt(center);
    } else if (!gbx_alive(agent->target) && gbx_vec3_within(center, hero, beetle->sight)) {
        agent->target = gbx_owner(the_hero());
        gbx_get(self, gbx_animator)->speed = GBX_ONE;
        sound_at(SOUND_SOUNDS_SQUEAK, center);
    }
}

GBX_DEFINE(Beetle, .needs = "Agent,Animator", .tick = tick);
