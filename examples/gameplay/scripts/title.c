/* The title's scene script: a timer, and recordings for a ghost and an attract mode. */
#include "game.h"

enum { COURSE_SEED = 7, MOST_TROPHIES = 8 };

/* Races take turns, so that one can be recorded while the one before it drives the ghost. */
static gbx_replay_run runs[2][4000];
static gbx_recording races[2] = {GBX_RECORDING(runs[0]), GBX_RECORDING(runs[1])};

#define Title_FIELDS(PROP, STATE)                                                   \
    PROP(fixed, patience, GBX_FX(5), .min = 0, .tip = "Seconds until attract mode") \
    STATE(gbx_timer idle)                                                           \
    STATE(bool wants_to_play)
GBX_COMPONENT(Title);

static void title_begin(Title *title, gbx_actor self)
{
    int32_t trophies = gbx_min(races_won, MOST_TROPHIES);
    for (int32_t i = 0; i < trophies; i++) {
        gbx_vec3 place = {(2 * i + 1 - trophies) * GBX_FX(0.3), GBX_FX(1.9), 0};
        gbx_set_position(gbx_spawn_prefab(PREFAB_COIN, GBX_NO_ACTOR), place);
    }
    if (races_won > 0) title->idle = gbx_timer_once(title->patience);
    gbx_log("races won: %d; press Start", races_won);
}

static void title_tick(Title *title, gbx_actor self)
{
    title->wants_to_play |= gbx_pressed(GBX_PAD_1, GBX_START | GBX_CROSS) != 0;
    if (gbx_timer_tick(&title->idle) || title->wants_to_play)
        gbx_fade_to_scene(SCENE_GARDEN, GBX_FX(0.3));
}

/* Starting them here makes recordings begin exactly when the garden does. */
static void title_end(Title *title, gbx_actor self)
{
    gbx_recording *next = &races[races_won % 2], *last = &races[(races_won + 1) % 2];
    gbx_replay_play_ghost(title->wants_to_play ? last : NULL);
    if (title->wants_to_play)
        gbx_replay_record(next, COURSE_SEED);
    else
        gbx_replay_play(last);
}

GBX_DEFINE(Title, .begin = title_begin, .tick = title_tick, .end = title_end);
