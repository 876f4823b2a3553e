#include "menus.h"

#define Options_FIELDS(PROP, STATE)                   \
    PROP(actor, music, GBX_NONE, .needs = "Button")   \
    PROP(actor, effects, GBX_NONE, .needs = "Button") \
    PROP(actor, rumble, GBX_NONE, .needs = "Button")  \
    PROP(actor, camera, GBX_NONE, .needs = "Button")  \
    PROP(actor, back, GBX_NONE, .needs = "Button")
GBX_COMPONENT(Options);

static gbx_actor window(void)
{
    GBX_EACH (Options, menu) return gbx_owner(menu);
    return GBX_NO_ACTOR;
}

void options_open(void)
{
    gbx_set_active(window(), true);
}

bool options_are_open(void)
{
    return gbx_is_active(window());
}

/* -1 for left and 1 for right, if the row has the focus. */
static int32_t nudge(gbx_actor row)
{
    if (!gbx_same_actor(gbx_focused_button(), row)) return 0;
    const int32_t way =
        !!gbx_pressed(GBX_PAD_1, GBX_DPAD_RIGHT) - !!gbx_pressed(GBX_PAD_1, GBX_DPAD_LEFT);
    if (way) gbx_play_sound(SOUND_SOUNDS_MOVE, NULL);
    return way;
}

static void slider(gbx_actor row, uint8_t *volume)
{
    *volume = gbx_clamp(*volume + nudge(row), 0, LOUDEST);
    gbx_get(gbx_first_child(row), gbx_progress_bar)->value = gbx_from_int(*volume) / LOUDEST;
}

static void toggle(gbx_actor row, bool *flag, const char *off, const char *on)
{
    if (nudge(row) || gbx_clicked(row)) *flag = !*flag;
    gbx_text_set(gbx_first_child(row), "%s", *flag ? on : off);
}

static void refresh(Options *menu, gbx_actor self)
{
    slider(menu->music, &chosen.music);
    slider(menu->effects, &chosen.effects);
    toggle(menu->rumble, &chosen.rumbles, "Off", "On");
    toggle(menu->camera, &chosen.inverts_camera, "Normal", "Inverted");
    apply_options();
}

static void tick(Options *menu, gbx_actor self)
{
    refresh(menu, self);
    if (gbx_clicked(menu->back) || gbx_pressed(GBX_PAD_1, GBX_TRIANGLE))
        gbx_set_active(self, false);
}

GBX_DEFINE(Options, .begin = refresh, .tick = tick, .paused_tick = tick);
