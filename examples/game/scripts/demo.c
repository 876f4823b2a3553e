#include "demo.h"

#include "game.h"

#define HOLD(ticks, held, x, y) {.input = {ticks, {{held, {x, y}, GBX_DUALSHOCK}}}},
static gbx_replay_run runs[] = {
#include "demo_input.inc"
};
static const gbx_recording RECORDING = {.runs = runs, .run_count = sizeof runs / sizeof *runs};

static GBX_PERSISTENT bool is_playing;

#define Demo_FIELDS(PROP, STATE) PROP(actor, caption, GBX_NONE, .needs = "Text")
GBX_COMPONENT(Demo);

void demo_start(void)
{
    is_playing = true;
    gbx_replay_play(&RECORDING);
}

bool demo_is_playing(void)
{
    return is_playing;
}

static void begin(Demo *demo, gbx_actor self)
{
    /* Every visit to a level draws the same numbers, so the recording fits whatever came before. */
    gbx_random_seed(gbx_scene_index());
    gbx_set_active(self, is_playing);
}

static void tick(Demo *demo, gbx_actor self)
{
    gbx_get(demo->caption, gbx_text)->enabled = gbx_scene_seconds() % GBX_ONE < GBX_FX(0.7);
    if (gbx_replay_done() || gbx_pressed(GBX_PAD_LIVE_1, GBX_ANY_BUTTON))
        gbx_fade_to_scene(SCENE_TITLE, GBX_FX(0.4));
}

static void end(Demo *demo, gbx_actor self)
{
    is_playing = false;
    gbx_replay_stop();
}

GBX_DEFINE(Demo, .begin = begin, .tick = tick, .end = end);
