/* The keyboard and gamepads, as the console's two pads. */
#pragma once

#include <SDL.h>

#include "tools/player/emulator.h"

typedef struct {
    SDL_GameController *gamepads[GBX_PORT_COUNT];
    guint16 tapped;    /* keys pressed since the last read, so that a short tap is not lost */
    const Uint8 *keys; /* held, by SDL_Scancode, in a window that is not SDL's; or NULL */
} gbx_controls;

#define GBX_KEYS_HELP                                                                   \
    "arrows: D-pad   Z X A S: cross circle square triangle   Q W: L1 R1   1 2: L2 R2\n" \
    "I J K L: left stick   Enter: Start   Backspace: Select\n"                          \
    "P: pause   N: next frame   F12: screenshot   F11: full screen   Esc: quit"

void gbx_controls_handle(gbx_controls *controls, const SDL_Event *event);
void gbx_controls_read(gbx_controls *controls, gbx_held_pad pads[GBX_PORT_COUNT]);
void gbx_controls_rumble(const gbx_controls *controls, const gbx_emulator *emulator);
