/* A trigger that the hero returns to after a fall, and that may give a hint the first time. */
#include "hero.h"
#include "hud.h"

#define Checkpoint_FIELDS(PROP, STATE) \
    PROP(text(48), hint, "")           \
    STATE(bool was_reached)
GBX_COMPONENT(Checkpoint);

static void reach(Checkpoint *checkpoint, gbx_actor self, gbx_actor hero)
{
    gbx_get(hero, Hero)->checkpoint = above(gbx_position(self), GBX_FX(0.2));
    if (checkpoint->hint[0] && !checkpoint->was_reached) hud_hint(checkpoint->hint);
    checkpoint->was_reached = true;
}

GBX_DEFINE(Checkpoint, .needs = "Collider", .trigger_enter = reach);
