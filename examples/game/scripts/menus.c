/* The menus' sounds, and the notice of a missing pad. */
#include "menus.h"

#include "card_dialog.h"

#define Menus_FIELDS(PROP, STATE)                    \
    PROP(actor, notice, GBX_NONE, .needs = "Canvas") \
    STATE(gbx_actor focus)
GBX_COMPONENT(Menus);

bool menu_is_covered(void)
{
    return options_are_open() || card_dialog_is_open() || pad_is_missing();
}

bool pad_is_missing(void)
{
    const bool has_had_time_to_answer = gbx_ticks() > gbx_tick_rate() / 2;
    const gbx_pad_kind kind = gbx_pad_kind_of(GBX_PAD_1);
    return has_had_time_to_answer && (kind == GBX_NO_PAD || kind == GBX_OTHER_DEVICE);
}

static void tick(Menus *menus, gbx_actor self)
{
    const gbx_actor focus = gbx_focused_button();
    if (gbx_alive(gbx_clicked_button()))
        gbx_play_sound(SOUND_SOUNDS_CHOOSE, NULL);
    else if (gbx_alive(focus) && gbx_alive(menus->focus) && !gbx_same_actor(focus, menus->focus))
        gbx_play_sound(SOUND_SOUNDS_MOVE, NULL);
    menus->focus = focus;
    gbx_set_active(menus->notice, pad_is_missing());
}

GBX_DEFINE(Menus, .tick = tick, .paused_tick = tick);
