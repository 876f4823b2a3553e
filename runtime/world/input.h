/* How a recording reads and drives the pads, after the ports have been latched. */
#pragma once

#include <greybox/input.h>

typedef struct {
    gbx_pad_state now;
    uint16_t held_before;
    bool driven; /* by a recording */
} gbx_latched_pad;

gbx_latched_pad *gbx_latched(gbx_pad pad);
