/* Pads are polled every video frame, but a slow frame runs its ticks together. This hands each
 * tick the poll that belongs to it, and every change of buttons to a tick of its own. */
#pragma once

#include "formats/replay.h"

enum { GBX_INPUT_QUEUE_LENGTH = 32 };

typedef struct {
    uint32_t poll;
    gbx_pad_state pads[GBX_PORT_COUNT];
} gbx_pad_change;

/** Zeros are an empty queue. */
typedef struct {
    gbx_pad_change changes[GBX_INPUT_QUEUE_LENGTH];
    uint32_t added, taken;
    uint32_t polls, polls_reached;
    uint32_t polls_before_frame; /* zero until the frame's first tick */
} gbx_input_queue;

void gbx_input_queue_add(gbx_input_queue *queue, const gbx_pad_state pads[GBX_PORT_COUNT]);

/** Brings `pads` from the last tick's input to the next one's. */
void gbx_input_queue_take(gbx_input_queue *queue, gbx_pad_state pads[GBX_PORT_COUNT]);

/** Polls that got no tick, as after a load, are caught up with instead of becoming lag. */
void gbx_input_queue_end_frame(gbx_input_queue *queue);
