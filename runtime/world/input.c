#include "runtime/world/input.h"

#include <greybox/time.h>

#include "runtime/core/system.h"
#include "runtime/world/input_driver.h"
#include "runtime/world/replay_tape.h"

static gbx_latched_pad pads[GBX_PAD_COUNT];
static gbx_pad_state ports[GBX_PORT_COUNT];
static gbx_fixed rumble_left[GBX_PORT_COUNT]; /* seconds */

gbx_latched_pad *gbx_latched(gbx_pad pad)
{
    GBX_ASSERT((uint32_t)pad < GBX_PAD_COUNT, "there is no pad %d; the first is GBX_PAD_1", pad);
    return &pads[pad];
}

static void start(gbx_arena *arena, const gbx_settings *settings)
{
    (void)arena;
    gbx_pads_start(settings->video.pal);
}

static void latch(void)
{
    gbx_pads_take(ports);
    gbx_pad_state live[GBX_PORT_COUNT] = {ports[0], ports[1]};
    bool replayed = gbx_tape_pass(live);
    for (int port = 0; port < GBX_PORT_COUNT; port++) {
        gbx_latched_pad *played = &pads[GBX_PAD_1 + port], *own = &pads[GBX_PAD_LIVE_1 + port];
        *played = (gbx_latched_pad){live[port], played->now.buttons, replayed};
        *own = (gbx_latched_pad){live[port], own->now.buttons, replayed};
        if (rumble_left[port] <= 0) continue;
        rumble_left[port] -= gbx_dt();
        if (rumble_left[port] <= 0) gbx_pads_drive_motors(port, (gbx_motors){0});
    }
}

const gbx_system gbx_input_system = {
    .name = "input",
    .stage = GBX_STAGE_RESOURCES,
    .start = start,
    .tick = {[GBX_PHASE_LATCH] = latch},
    .draw = gbx_pads_end_frame,
};

uint32_t gbx_held(gbx_pad pad, uint32_t buttons)
{
    return gbx_latched(pad)->now.buttons & buttons;
}

uint32_t gbx_pressed(gbx_pad pad, uint32_t buttons)
{
    return gbx_held(pad, buttons) & ~(uint32_t)pads[pad].held_before;
}

uint32_t gbx_released(gbx_pad pad, uint32_t buttons)
{
    return ~gbx_held(pad, buttons) & pads[pad].held_before & buttons;
}

static gbx_fixed axis_to_fixed(int32_t position)
{
    enum { TRAVEL = INT8_MAX - GBX_STICK_DEAD_ZONE };
    int32_t beyond = (position < 0 ? -position : position) - GBX_STICK_DEAD_ZONE;
    gbx_fixed amount = beyond <= 0 ? 0 : beyond >= TRAVEL ? GBX_ONE : beyond * GBX_ONE / TRAVEL;
    return position < 0 ? -amount : amount;
}

static gbx_stick stick_of(const int8_t axes[2])
{
    return (gbx_stick){axis_to_fixed(axes[0]), -axis_to_fixed(axes[1])};
}

gbx_stick gbx_left_stick(gbx_pad pad)
{
    return stick_of(&gbx_latched(pad)->now.sticks[0]);
}

gbx_stick gbx_right_stick(gbx_pad pad)
{
    return stick_of(&gbx_latched(pad)->now.sticks[2]);
}

static gbx_fixed axis_of_buttons(uint32_t held, uint32_t negative, uint32_t positive)
{
    return (held & positive ? GBX_ONE : 0) - (held & negative ? GBX_ONE : 0);
}

gbx_stick gbx_direction(gbx_pad pad)
{
    uint32_t held = gbx_held(pad, GBX_DPAD_UP | GBX_DPAD_RIGHT | GBX_DPAD_DOWN | GBX_DPAD_LEFT);
    if (!held) return gbx_left_stick(pad);
    return (gbx_stick){axis_of_buttons(held, GBX_DPAD_LEFT, GBX_DPAD_RIGHT),
                       axis_of_buttons(held, GBX_DPAD_DOWN, GBX_DPAD_UP)};
}

gbx_pad_kind gbx_pad_kind_of(gbx_pad pad)
{
    return (gbx_pad_kind)gbx_latched(pad)->now.kind;
}

void gbx_rumble(gbx_pad pad, gbx_fixed large, bool small, gbx_fixed seconds)
{
    if (gbx_latched(pad)->driven || pad == GBX_PAD_GHOST) return;
    int port = (int)pad % GBX_PORT_COUNT;
    gbx_fixed speed = large < 0 ? 0 : large > GBX_ONE ? GBX_ONE : large;
    gbx_motors motors = {(uint8_t)(speed * UINT8_MAX / GBX_ONE), small};
    rumble_left[port] = seconds;
    gbx_pads_drive_motors(port, seconds > 0 ? motors : (gbx_motors){0});
}
