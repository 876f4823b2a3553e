/* A SpriteAnimator's clips. */
#pragma once

#include <stdint.h>

typedef struct {
    int32_t counts; /* how long it shows, in Q12 sixtieths of a second */
    uint32_t frame;
    uint32_t marker_at; /* its name; zero for none */
} gbx_sprite_step;

typedef struct {
    uint32_t name_at, steps_at;
    uint16_t step_count, loops;
} gbx_sprite_clip_record;

typedef struct {
    uint32_t clip_count;
    gbx_sprite_clip_record clips[];
} gbx_sprite_clips_header;
_Static_assert(sizeof(gbx_sprite_step) == 12 && sizeof(gbx_sprite_clip_record) == 12,
               "a new layout needs a new GBX_BANK_VERSION");
