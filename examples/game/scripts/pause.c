/* Start pauses the game, and so does losing the pad. */
#include "card_dialog.h"
#include "hero.h"
#include "menus.h"

#define Pause_FIELDS(PROP, STATE)                     \
    PROP(actor, window, GBX_NONE, .needs = "Canvas")  \
    PROP(actor, resume, GBX_NONE, .needs = "Button")  \
    PROP(actor, save, GBX_NONE, .needs = "Button")    \
    PROP(actor, options, GBX_NONE, .needs = "Button") \
    PROP(actor, quit, GBX_NONE, .needs = "Button")
GBX_COMPONENT(Pause);

static void set_paused(const Pause *pause, bool paused)
{
    gbx_set_paused(paused);
    gbx_set_active(pause->window, paused);
    gbx_log(paused ? "paused" : "resumed");
}

static void tick(Pause *pause, gbx_actor self)
{
    if (the_hero()->has_won || gbx_fade_level() != 0) return;
    if (gbx_pressed(GBX_PAD_1, GBX_START) || pad_is_missing()) set_paused(pause, true);
}

static void paused_tick(Pause *pause, gbx_actor self)
{
    const bool listens = !menu_is_covered() && !gbx_fading();
    gbx_set_active(pause->window, listens);
    if (!listens) return;
    if (gbx_clicked(pause->resume) || gbx_pressed(GBX_PAD_1, GBX_START)) set_paused(pause, false);
    if (gbx_clicked(pause->save)) card_dialog_offer_save();
    if (gbx_clicked(pause->options)) options_open();
    if (gbx_clicked(pause->quit)) gbx_fade_to_scene(SCENE_TITLE, GBX_FX(0.4));
}

GBX_DEFINE(Pause, .tick = tick, .paused_tick = paused_tick);
