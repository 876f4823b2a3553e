/* Puts finished ordering tables on the screen. The GPU draws one while the CPU builds the next. */
#pragma once

#include <greybox/types.h>

#include <stdbool.h>
#include <stdint.h>

#include "formats/video.h"

#define GBX_DISPLAY_COUNTERS(COUNTER)                                    \
    COUNTER(gpu_cycles)     /* to draw the last list that it finished */ \
    COUNTER(fields_overrun) /* with one framebuffer: fields shown before they were drawn */

typedef struct {
    GBX_DISPLAY_COUNTERS(GBX_COUNTER_MEMBER_)
} gbx_display_stats;

enum { GBX_NTSC_FRAME_CYCLES = 566200, GBX_PAL_FRAME_CYCLES = 680700 };

/** Each frame stays on screen for at least `frame_vblanks`. */
void gbx_display_start(gbx_video_mode mode, uint32_t frame_vblanks);
uint32_t gbx_display_vblanks(void);

/** One interrupt handler more for each VBlank. */
void gbx_display_call_at_vblank(void (*handler)(void));

/** Waits until the count is no longer `seen`, and returns it. */
uint32_t gbx_display_next_vblank(uint32_t seen);

/** Waits until the GPU has taken the last table submitted, and so is done with the one before. */
void gbx_display_wait_until_taken(void);

/** Waits until, besides, the GPU is drawing nothing. */
void gbx_display_wait_until_idle(void);

/** Waits likewise, and keeps the GPU idle, with its picture on screen, until the next table. */
void gbx_display_hold(void);

/** Waits until, besides, the last table is wholly on screen. */
void gbx_display_wait_until_shown(void);

/** Queues a table, to be drawn from its last slot to its first over the background colour. Its
 *  first slot must be empty, and the table before it taken. */
void gbx_display_submit(uint32_t *slots, uint32_t count, uint32_t background);

/** What has been counted since the last call. */
gbx_display_stats gbx_display_take_stats(void);
