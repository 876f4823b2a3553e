/* Embers and hearts. */
#include "effects.h"
#include "hero.h"

enum { EMBER, HEART };

#define Pickup_FIELDS(PROP, STATE) PROP(enum, kind, EMBER, .choices = "ember,heart")
GBX_COMPONENT(Pickup);

static void take(Pickup *pickup, gbx_actor self, gbx_actor taker)
{
    Hero *hero = gbx_get(taker, Hero);
    if (pickup->kind == EMBER)
        hero->embers++;
    else
        hero->hearts = gbx_min(hero->hearts + 1, MOST_HEARTS);
    gbx_play_sound(pickup->kind == EMBER ? SOUND_SOUNDS_EMBER : SOUND_SOUNDS_HEART, NULL);
    sparkle(gbx_position(self), 4, GBX_FX(3), EMBER_GOLD);
    gbx_destroy(self);
}

GBX_DEFINE(Pickup, .needs = "Collider", .trigger_enter = take);
