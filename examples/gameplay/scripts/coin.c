/* A prefab's component, which sends an event and destroys its own actor. */
#include "game.h"

#define Coin_FIELDS(PROP, STATE)                             \
    PROP(fixed, reach, GBX_FX(1), .min = 0, .tip = "Metres") \
    PROP(fixed, spin, GBX_FX(180), .tip = "Degrees a second")
GBX_COMPONENT(Coin);

static void coin_tick(Coin *coin, gbx_actor self)
{
    gbx_rotate(self, (gbx_vec3){.y = gbx_mul(coin->spin, gbx_dt())});
    Race *race = gbx_get(gbx_scene_script(), Race);
    if (!race || gbx_vec3_distance(gbx_position(self), gbx_position(race->hero)) > coin->reach)
        return;
    gbx_event_push(&race->pickups, self);
    gbx_destroy(self);
}

GBX_DEFINE(Coin, .tick = coin_tick, .roots = GBX_ON_3D, .needs = "Mesh");
