/* The frame being built: an ordering table, room for packets, and what is left of its budgets. */
#pragma once

#include "formats/settings.h"
#include "runtime/core/arena.h"
#include "runtime/core/scalar.h"
#include "runtime/psx/gp0.h"

typedef struct {
    /* GBX_DEPTH_SLOTS of them, from the camera to `far`. Later packets in a slot are drawn first.
     */
    uint32_t *slots;
    /* There is room here for `triangles_left` triangles of any kind. */
    uint32_t *next_packet;
    int32_t triangles_left;
    int32_t clip_reserve_left;
    uint32_t side; /* 0 or 1: the GPU may be reading the other side's packets */
    gbx_video_mode video;
} gbx_frame_state;

extern gbx_frame_state gbx_frame;

void gbx_frame_start(gbx_arena *arena, const gbx_settings *settings);

/** The display must have taken the last frame. */
void gbx_frame_begin(void);
void gbx_frame_submit(uint32_t background);

/** Memory for packets. Its address has a zero top byte, so that it serves as a link unmasked. */
uint32_t *gbx_take_packet_memory(gbx_arena *arena, uint32_t bytes);

/** `length` is the packet's words after the first, shifted by GP0_LENGTH_SHIFT. */
GBX_INLINE void gbx_link_packet(uint32_t *slot, uint32_t *packet, uint32_t length)
{
    uint32_t next = *slot;
    *slot = (uint32_t)(uintptr_t)packet;
    *packet = next | length;
}
