/* The end of a level: the hero lights it, cheers, is offered a save, and travels on. */
#include "card_dialog.h"
#include "demo.h"
#include "effects.h"
#include "hero.h"
#include "hud.h"

#define Beacon_FIELDS(PROP, STATE)                                  \
    PROP(actor, flame, GBX_NONE, .tip = "Inactive until it is lit") \
    STATE(gbx_sequence ceremony)
GBX_COMPONENT(Beacon);

static void light(Beacon *beacon, gbx_actor self, gbx_actor fox)
{
    Hero *hero = gbx_get(fox, Hero);
    if (hero->has_won) return;
    hero->has_won = true;
    gbx_set_rotation(fox, GBX_VEC3(0, 195, 0));
    gbx_set_active(beacon->flame, true);
    sparkle(gbx_world_position(beacon->flame), 24, GBX_FX(8), EMBER_GOLD);
    gbx_play_sound(SOUND_SOUNDS_FANFARE, NULL);
    hud_announce("Beacon lit!");
    gbx_log("the beacon of %s is lit, with %d embers", gbx_scene_name(), hero->embers);
    if (!demo_is_playing()) gbx_sequence_start(&beacon->ceremony);
}

static void bank_progress(Hero *hero)
{
    journey.level++;
    journey.embers += hero->embers;
    journey.seconds += gbx_to_int(gbx_scene_seconds());
    hero->embers = 0;
}

static void tick(Beacon *beacon, gbx_actor self)
{
    gbx_sequence *steps = &beacon->ceremony;
    if (!gbx_sequence_tick(steps)) return;
    gbx_sequence_wait(steps, GBX_FX(2.4));
    if (gbx_sequence_once(steps)) {
        bank_progress(the_hero());
        if (journey.level < LEVEL_COUNT) card_dialog_offer_save();
    }
    gbx_sequence_until(steps, !card_dialog_is_open());
    if (gbx_sequence_end(steps)) travel_on();
}

GBX_DEFINE(Beacon, .needs = "Collider", .tick = tick, .trigger_enter = light);
