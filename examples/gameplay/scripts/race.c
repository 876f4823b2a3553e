/* The garden's scene script: spawning, events, pausing, and a result that outlives the scene. */
#include "game.h"

GBX_PERSISTENT int32_t races_won;

static bool is_attract_mode(void)
{
    return gbx_replay_mode() == GBX_REPLAY_PLAYING;
}

static void race_begin(Race *race, gbx_actor self)
{
    for (int32_t i = 0; i < race->coins; i++) {
        gbx_vec3 place = {.y = GBX_FX(0.5)};
        place.x = gbx_random_between(GBX_FX(-5), GBX_FX(5));
        place.z = gbx_random_between(GBX_FX(-4), GBX_FX(3));
        gbx_set_position(gbx_spawn_prefab(PREFAB_COIN, GBX_NO_ACTOR), place);
    }
}

/** Handles the buttons that work whether or not the game is paused. */
static void race_menu(Race *race, gbx_actor self)
{
    if (is_attract_mode() && gbx_pressed(GBX_PAD_LIVE_1, GBX_ANY_BUTTON))
        gbx_fade_to_scene(SCENE_TITLE, GBX_FX(0.3));
    if (race->finished || !gbx_pressed(GBX_PAD_1, GBX_START)) return;
    bool pausing = !gbx_paused();
    gbx_set_paused(pausing);
    gbx_fade(pausing ? GBX_FX(0.3) : 0, GBX_FX(0.2));
}

static void finish(Race *race)
{
    race->finished = true;
    if (!is_attract_mode()) races_won++;
    gbx_log("%s in %u ticks", is_attract_mode() ? "replayed" : "finished", gbx_scene_ticks());
    gbx_fade_to_scene(SCENE_TITLE, GBX_FX(0.5));
}

static void race_tick(Race *race, gbx_actor self)
{
    race_menu(race, self);
    Gate *gate = gbx_get(race->gate, Gate);
    for (gbx_actor coin; gbx_event_pop(&race->pickups, &coin);) {
        gbx_rumble(GBX_PAD_1, 0, true, GBX_FX(0.1));
        if (++race->collected == race->coins) gate_open(gate);
    }
    gbx_vec3 doorway = gbx_world_position(race->gate);
    doorway.y = 0;
    bool at_gate = gbx_vec3_distance(gbx_position(race->hero), doorway) < GBX_FX(1.3);
    if (gate->is_open && at_gate && !race->finished) finish(race);
}

static void race_end(Race *race, gbx_actor self)
{
    gbx_replay_stop();
}

GBX_DEFINE(Race, .begin = race_begin, .tick = race_tick, .paused_tick = race_menu, .end = race_end);
