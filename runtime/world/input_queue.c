#include "runtime/world/input_queue.h"

/* Beyond this many changes, moving a stick replaces the last one, to leave room for buttons. */
enum { ROOM_FOR_STICKS = 10 };

static gbx_pad_change *change_at(gbx_input_queue *queue, uint32_t number)
{
    return &queue->changes[number % GBX_INPUT_QUEUE_LENGTH];
}

static bool same_buttons(const gbx_pad_state *a, const gbx_pad_state *b)
{
    return a[0].buttons == b[0].buttons && a[1].buttons == b[1].buttons;
}

void gbx_input_queue_add(gbx_input_queue *queue, const gbx_pad_state pads[GBX_PORT_COUNT])
{
    const gbx_pad_state *last = change_at(queue, queue->added - 1)->pads;
    uint32_t waiting = queue->added - queue->taken;
    queue->polls++;
    if (gbx_same_pad_state(&last[0], &pads[0]) && gbx_same_pad_state(&last[1], &pads[1])) return;
    if (waiting < (same_buttons(last, pads) ? ROOM_FOR_STICKS : GBX_INPUT_QUEUE_LENGTH))
        queue->added++;
    *change_at(queue, queue->added - 1) = (gbx_pad_change){queue->polls, {pads[0], pads[1]}};
}

void gbx_input_queue_take(gbx_input_queue *queue, gbx_pad_state pads[GBX_PORT_COUNT])
{
    bool first_tick = queue->polls_reached == 0;
    if (!queue->polls_before_frame) queue->polls_before_frame = queue->polls;
    if (queue->polls_reached != queue->polls) queue->polls_reached++;
    if (first_tick) queue->polls_reached = queue->polls;

    for (bool same = true; same && queue->taken != queue->added; queue->taken++) {
        const gbx_pad_change *change = change_at(queue, queue->taken);
        if (change->poll > queue->polls_reached) break;
        same = same_buttons(pads, change->pads);
        pads[0] = change->pads[0];
        pads[1] = change->pads[1];
    }
}

void gbx_input_queue_end_frame(gbx_input_queue *queue)
{
    if (queue->polls_reached < queue->polls_before_frame)
        queue->polls_reached = queue->polls_before_frame;
    queue->polls_before_frame = 0;
}
