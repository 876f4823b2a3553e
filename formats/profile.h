/* What a game that is built for profiling tells the player, through two rings in its RAM. */
#pragma once

#include "formats/probe.h"

enum { GBX_PROFILE_ACCOUNTS = 48, GBX_PROFILE_FRAMES = 4, GBX_PROFILE_SAMPLES = 512 };

typedef struct {
    uint32_t video_frame, tick;
    uint32_t vblanks, cpu_cycles, gpu_cycles, changed_scene;
    uint32_t cycles[GBX_PROFILE_ACCOUNTS];
} gbx_profile_frame;

typedef struct {
    uint32_t frames_written, samples_written; /* ever */
    uint32_t video_cycles;
    gbx_address account_names[GBX_PROFILE_ACCOUNTS]; /* zero where there is none */
    gbx_profile_frame frames[GBX_PROFILE_FRAMES];
    gbx_address samples[GBX_PROFILE_SAMPLES]; /* of the program counter */
} gbx_profile_rings;

/* These take a walk over every packet of the frame, so only a detail build counts them. */
#define GBX_DETAIL_COUNTERS(COUNTER)                                                \
    COUNTER(flat_triangles) /* a quad is two */                                     \
    COUNTER(gouraud_triangles)                                                      \
    COUNTER(textured_triangles)                                                     \
    COUNTER(textured_gouraud_triangles)                                             \
    COUNTER(rectangles)                                                             \
    COUNTER(lines)                                                                  \
    COUNTER(pixels) /* their area, with the corners that are off screen moved in */ \
    COUNTER(blended_pixels)                                                         \
    COUNTER(texture_switches) /* changes of page or palette between polygons */     \
    COUNTER(packet_words)                                                           \
    COUNTER(stack_bytes) /* the deepest so far */

/* What the build knows of each scene, for <greybox/budget.h>. */
typedef struct {
    uint32_t vram_bytes, vram_limit, sound_ram_bytes, sound_ram_limit;
} gbx_scene_memory;
