/** Buttons and lists for the HUD. They work whether or not the game is paused.
 *
 *  Of the active Canvases that have a button, the topmost has the focus. The D-pad or the left
 *  stick moves it to the nearest button that way, and repeats when held; cross clicks. A Canvas
 *  keeps its place while another covers it, and starts afresh after being inactive.
 *
 *      if (gbx_clicked(menu->resume)) gbx_set_paused(false);
 */
#pragma once

#include <greybox/hud.h>

#define gbx_button_FIELDS(PROP, STATE)                                                            \
    PROP(color, focus_color, GBX_RGB(255, 216, 64),                                               \
         .tip = "With the focus, every Text on or below it has this; if none, its Image")         \
    PROP(int, focus_frame, 0, .min = 0, .max = UINT16_MAX,                                        \
         .tip = "Added to its Image's frame while it has the focus")                              \
    PROP(actor, up, GBX_NONE, .needs = "Button", .tip = "Where to go, instead of the nearest")    \
    PROP(actor, down, GBX_NONE, .needs = "Button", .tip = "Where to go, instead of the nearest")  \
    PROP(actor, left, GBX_NONE, .needs = "Button", .tip = "Where to go, instead of the nearest")  \
    PROP(actor, right, GBX_NONE, .needs = "Button", .tip = "Where to go, instead of the nearest") \
    PROP(bool, image_needs_focus, false, .tip = "Its Image shows only while it has the focus")    \
    PROP(bool, first, false, .tip = "The focus starts here, instead of on the first button")      \
    PROP(bool, enabled, true, .tip = "Without it, it is dimmed and passed over")                  \
    STATE(bool focused)
GBX_COMPONENT(gbx_button);

enum { GBX_LIST_DOWN, GBX_LIST_RIGHT };

/** Sets the Rects below it one after another, whatever their anchors along that axis, and hides
 *  what lies outside it. It scrolls to show the focus. */
#define gbx_list_FIELDS(PROP, STATE)                                                        \
    PROP(int, spacing, 0, .min = -512, .max = 512, .tip = "Pixels between two items")       \
    PROP(fixed, scroll, 0, .tip = "Pixels by which the items have moved back")              \
    PROP(color, scrollbar_color, GBX_WHITE, .tip = "Of the bar that shows when it scrolls") \
    PROP(enum, direction, GBX_LIST_DOWN, .choices = "down,right",                           \
         .tip = "Which way its children follow each other")                                 \
    PROP(bool, scrollbar, true, .tip = "A line inside its edge, while the items do not fit")
GBX_COMPONENT(gbx_list);

/** Whether it was clicked in this tick. */
bool gbx_clicked(gbx_actor button);

/** The button that was clicked in this tick, and the one that has the focus; or GBX_NO_ACTOR. */
gbx_actor gbx_clicked_button(void);
gbx_actor gbx_focused_button(void);

/** Gives a button the focus of its Canvas as the tick ends. False for any other actor. */
bool gbx_set_focus(gbx_actor button);

/** The `scroll` that shows a List's last item; zero if all fit. */
gbx_fixed gbx_list_end(gbx_actor list);
