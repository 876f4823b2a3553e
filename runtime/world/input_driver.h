/* What the input system needs of the pads. runtime/psx defines it for the console. */
#pragma once

#include "formats/replay.h"

/** Of 128. psx-spx finds resting sticks anywhere from 60h to A0h. */
enum { GBX_STICK_DEAD_ZONE = 32 };

typedef struct {
    uint8_t large; /* a speed */
    bool small;
} gbx_motors;

void gbx_pads_start(bool pal);

/** Brings `pads` from the last tick's input to the next one's. */
void gbx_pads_take(gbx_pad_state pads[GBX_PORT_COUNT]);

/** After a frame's ticks. */
void gbx_pads_end_frame(void);

void gbx_pads_drive_motors(int port, gbx_motors motors);
