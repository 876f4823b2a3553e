/* What a player holds on one pad. */
#pragma once

#include <glib.h>

#include "formats/replay.h"

enum { GBX_STICK_CENTER = 128 };

typedef enum { GBX_MODEL_DUALSHOCK, GBX_MODEL_DIGITAL, GBX_MODEL_ANALOG } gbx_pad_model;

/* In the order of libretro's button numbers. */
// clang-format off
#define GBX_PAD_BUTTONS(BUTTON)                                                                 \
    BUTTON(cross) BUTTON(square) BUTTON(select) BUTTON(start) BUTTON(up) BUTTON(down)           \
    BUTTON(left) BUTTON(right) BUTTON(circle) BUTTON(triangle) BUTTON(l1) BUTTON(r1) BUTTON(l2) \
    BUTTON(r2) BUTTON(l3) BUTTON(r3)
// clang-format on

#define GBX_HELD_NUMBER_(name) GBX_HELD_##name,
typedef enum { GBX_PAD_BUTTONS(GBX_HELD_NUMBER_) } gbx_held_button;

typedef struct {
    guint16 buttons;  /* a bit for each gbx_held_button */
    guint8 sticks[4]; /* left x and y, right x and y; 0 is left or up */
    gbx_pad_model model;
} gbx_held_pad;

#define GBX_NOTHING_HELD \
    ((gbx_held_pad){     \
        .sticks = {GBX_STICK_CENTER, GBX_STICK_CENTER, GBX_STICK_CENTER, GBX_STICK_CENTER}})
