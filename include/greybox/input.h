/** The pads. Their state is latched as each tick starts, paused or not, and stays the same until
 *  the next. However slow the frame, a tap is pressed in exactly one tick and released in a later
 *  one. An unplugged pad releases everything.
 *
 *      if (gbx_pressed(GBX_PAD_1, GBX_CROSS)) jump(self);
 */
#pragma once

#include <greybox/types.h>

#include "formats/replay.h"

typedef enum {
    GBX_PAD_1, /* what the game plays by: the ports, or the recording that gbx_replay_play plays */
    GBX_PAD_2,
    GBX_PAD_LIVE_1, /* the ports, even then: read these to end an attract mode */
    GBX_PAD_LIVE_2,
    GBX_PAD_GHOST, /* driven by gbx_replay_play_ghost */
    GBX_PAD_COUNT,
} gbx_pad;

/** Combine them with `|` to mean any of them. */
typedef enum {
    GBX_SELECT = 1 << 0,
    GBX_L3 = 1 << 1,
    GBX_R3 = 1 << 2,
    GBX_START = 1 << 3,
    GBX_DPAD_UP = 1 << 4,
    GBX_DPAD_RIGHT = 1 << 5,
    GBX_DPAD_DOWN = 1 << 6,
    GBX_DPAD_LEFT = 1 << 7,
    GBX_L2 = 1 << 8,
    GBX_R2 = 1 << 9,
    GBX_L1 = 1 << 10,
    GBX_R1 = 1 << 11,
    GBX_TRIANGLE = 1 << 12,
    GBX_CIRCLE = 1 << 13,
    GBX_CROSS = 1 << 14,
    GBX_SQUARE = 1 << 15,
    GBX_ANY_BUTTON = 0xFFFF,
} gbx_pad_button;

/** Each returns those of `buttons` that are down, that went down this tick, or that came up. */
uint32_t gbx_held(gbx_pad pad, uint32_t buttons);
uint32_t gbx_pressed(gbx_pad pad, uint32_t buttons);
uint32_t gbx_released(gbx_pad pad, uint32_t buttons);

/** Each axis runs from -GBX_ONE to GBX_ONE; right and up are positive. */
typedef struct {
    gbx_fixed x, y;
} gbx_stick;

/** An axis is zero for the first quarter of its travel, and on a pad with no sticks. */
gbx_stick gbx_left_stick(gbx_pad pad);
gbx_stick gbx_right_stick(gbx_pad pad);

/** The D-pad while any of it is held, and otherwise the left stick: steering for every pad. */
gbx_stick gbx_direction(gbx_pad pad);

/** GBX_NO_PAD, GBX_DIGITAL_PAD, GBX_ANALOG_PAD, GBX_DUALSHOCK or GBX_OTHER_DEVICE. */
gbx_pad_kind gbx_pad_kind_of(gbx_pad pad);

/** Runs the motors for `seconds`, in place of any earlier rumble. `large` is the heavy motor's
 *  speed, from 0 to GBX_ONE; it starts turning at about a third. `small` is on or off. A pad that a
 *  recording drives stays still, as does one with no motors. */
void gbx_rumble(gbx_pad pad, gbx_fixed large, bool small, gbx_fixed seconds);
