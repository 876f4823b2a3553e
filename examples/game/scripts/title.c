#include "card_dialog.h"
#include "demo.h"
#include "menus.h"

#define Title_FIELDS(PROP, STATE)                                      \
    PROP(actor, menu, GBX_NONE, .needs = "Canvas")                     \
    PROP(actor, start, GBX_NONE, .needs = "Button")                    \
    PROP(actor, resume, GBX_NONE, .needs = "Button")                   \
    PROP(actor, options, GBX_NONE, .needs = "Button")                  \
    PROP(fixed, patience, GBX_FX(12), .tip = "Seconds until the demo") \
    STATE(gbx_fixed idle)                                              \
    STATE(bool is_leaving)
GBX_COMPONENT(Title);

static void leave(Title *title)
{
    title->is_leaving = true;
    journey = (progress){0};
    travel_on();
}

static void tick(Title *title, gbx_actor self)
{
    gbx_set_active(title->menu, !menu_is_covered() && !title->is_leaving);
    if (title->is_leaving) return;
    const bool is_used = gbx_held(GBX_PAD_1, GBX_ANY_BUTTON) || gbx_direction(GBX_PAD_1).y ||
                         options_are_open() || card_dialog_is_open();
    title->idle = is_used ? 0 : title->idle + gbx_dt();

    const gbx_actor clicked = gbx_pressed(GBX_PAD_1, GBX_START) && !menu_is_covered()
                                  ? gbx_focused_button()
                                  : gbx_clicked_button();
    if (gbx_same_actor(clicked, title->start) || title->idle > title->patience) leave(title);
    if (gbx_same_actor(clicked, title->resume)) card_dialog_load();
    if (gbx_same_actor(clicked, title->options)) options_open();
}

/* A recording started here begins exactly when the next scene does. */
static void end(Title *title, gbx_actor self)
{
    if (title->idle > title->patience) demo_start();
}

GBX_DEFINE(Title, .tick = tick, .end = end);
