#include "hero.h"

#define Gem_FIELDS(PROP, STATE) PROP(sound, sound, GBX_NONE, .tip = "Played when it is taken")
GBX_COMPONENT(Gem);

static void gem_tick(Gem *gem, gbx_actor self)
{
    (void)gem;
    gbx_rotate(self, GBX_VEC3(0, 2, 0));
}

static void gem_touched(Gem *gem, gbx_actor self, gbx_actor other)
{
    Hero *hero = gbx_get(other, Hero);
    if (!hero) return;
    hero->gems++;
    gbx_play_sound(gem->sound, NULL);
    gbx_destroy(self);
}

GBX_DEFINE(Gem, .tick = gem_tick, .trigger_enter = gem_touched);
