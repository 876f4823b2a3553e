/* The frame being built: an ordering table, room for packets, and what is left of its budgets. */
#pragma once

#include "formats/settings.h"
#include "runtime/core/arena.h"
#include "runtime/core/scalar.h"
#include "runtime/psx/gp0.h"

/* A view's slots, counted from the world's nearest. Sprite layers lie on both sides of the world,
 * and beyond them GBX_SLOT_FRONT and GBX_SLOT_SKY. The lowest slot stays empty. */
enum {
    GBX_SPRITE_LAYERS = 16,
    GBX_SLOTS_BEFORE_WORLD = GBX_SPRITE_LAYERS + 2,
    GBX_SLOT_BACKDROP = GBX_DEPTH_SLOTS + GBX_SPRITE_LAYERS + 1,
    GBX_SLOT_OPENING,
};
_Static_assert(GBX_SLOTS_BEFORE_WORLD + GBX_SLOT_OPENING + 1 == GBX_VIEW_SLOTS,
               "the build's RAM check must know");

/* What covers every view, from the front. The first view's lowest slot holds the later views. */
enum { GBX_SCREEN_FADE, GBX_SCREEN_HUD, GBX_SCREEN_VIEWS };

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
    uint32_t draw_mode; /* the frame's first; whatever turns dithering off must put this back */
    uint32_t *screen_slots;
    uint32_t *uploads; /* a slot that comes before all drawing */
    gbx_fixed phase;   /* from the last tick but one to the last; GBX_ONE without interpolation */

    /* The view being drawn. */
    uint32_t view, view_capacity;
    gbx_vram_rect viewport;          /* its part of the screen; positions start at its corner */
    const struct gbx_camera *camera; /* or NULL for the active one */
    bool view_is_known;              /* to gbx_current_view */
} gbx_frame_state;

extern gbx_frame_state gbx_frame;

void gbx_frame_start(gbx_arena *arena, const gbx_settings *settings);

/** The display must have taken the last frame. */
void gbx_frame_begin(gbx_fixed phase);
void gbx_frame_submit(uint32_t background);

/** RAM appears at address zero too, cached alike. There a packet's address serves as a link. */
GBX_INLINE uint32_t *gbx_packet_address(void *memory)
{
    return (uint32_t *)((uintptr_t)memory & GP0_END_OF_LIST);
}

/** At such an address. */
uint32_t *gbx_take_packet_memory(gbx_arena *arena, uint32_t bytes);

/** `length` is the packet's words after the first, shifted by GP0_LENGTH_SHIFT. */
GBX_INLINE void gbx_link_packet(uint32_t *slot, uint32_t *packet, uint32_t length)
{
    uint32_t next = *slot;
    *slot = (uint32_t)(uintptr_t)packet;
    *packet = next | length;
}

/** Links a packet of up to 16 words, and returns where to write them. NULL if the triangle budget
 *  has run out. */
GBX_INLINE uint32_t *gbx_frame_packet(uint32_t *slot, uint32_t words)
{
    int32_t left = gbx_frame.triangles_left - (words < GBX_TRIANGLE_PACKET_BYTES / 4 ? 1 : 2);
    if (left < 0) return NULL;
    gbx_frame.triangles_left = left;
    uint32_t *packet = gbx_frame.next_packet;
    gbx_frame.next_packet = packet + 1 + words;
    gbx_link_packet(slot, packet, words << GP0_LENGTH_SHIFT);
    return packet + 1;
}
