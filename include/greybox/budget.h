/** What the game is taking of the console's time and memory. These figures are not part of the
 *  simulation: show them or log them, but a game that acts on them will not replay. */
#pragma once

#include <greybox/component.h>

/** Times are in CPU cycles, of which a second has 33,868,800. */
typedef struct {
    uint32_t vblanks;      /* video frames that it took: 1 at full rate, 2 at half */
    uint32_t cpu_cycles;   /* ticks and drawing, without the waits */
    uint32_t gpu_cycles;   /* of the last picture that the GPU finished */
    uint32_t video_cycles; /* in one video frame */
    bool changed_scene;
} gbx_frame_times;

/** Of the last whole frame; zeros during the first. */
gbx_frame_times gbx_last_frame(void);

/** Shows or hides the frame rate, and the CPU's and the GPU's shares of a video frame. */
void gbx_show_overlay(bool shown);

typedef struct {
    uint32_t used, limit;
} gbx_use;

/** In bytes, for the running scene. */
gbx_use gbx_ram_use(void);
gbx_use gbx_vram_use(void); /* textures, out of what the framebuffers leave */
gbx_use gbx_sound_ram_use(void);

/** In slots, for the running scene: `gbx_pool_use(Door)`. */
gbx_use gbx_actor_use(void);
#define gbx_pool_use(Name) gbx_component_use(&Name##_type)
gbx_use gbx_component_use(const gbx_component_type *type);
