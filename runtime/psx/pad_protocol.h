/* What to say to the device in a pad port, and what its answers mean. One command a video frame:
 * a new pad is first asked to switch its sticks and motors on, and then read for good. */
#pragma once

#include "formats/replay.h"
#include "runtime/world/input_driver.h"

enum {
    GBX_PAD_MOST_BYTES = 3 + 2 * 16,
    GBX_PAD_PATIENCE = 8500, /* cycles: 250 microseconds, where Sony's kernel allows 100 */
};

typedef enum {
    GBX_PAD_SEARCH,
    GBX_PAD_ENTER_CONFIGURATION,
    GBX_PAD_SET_ANALOG,
    GBX_PAD_MAP_MOTORS,
    GBX_PAD_LEAVE_CONFIGURATION,
    GBX_PAD_FIRST_READ,
    GBX_PAD_READ,
} gbx_pad_step;

/** Zeros are an empty port. */
typedef struct {
    gbx_pad_state state;
    gbx_pad_step step;
    uint8_t id;
    bool configured, missed;
} gbx_pad_link;

/** Returns the most bytes to exchange. */
uint16_t gbx_pad_write_command(const gbx_pad_link *link, gbx_motors motors,
                               uint8_t bytes[GBX_PAD_MOST_BYTES]);

/** Updates `state` from the `count` bytes that came back. */
void gbx_pad_read_reply(gbx_pad_link *link, const uint8_t *bytes, uint32_t count);
