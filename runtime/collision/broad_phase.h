/* Which colliders may be near a box. The ground is cut into strips along x and along z, which
 * repeat across the world, and each strip has a bit for every collider in it. So a search costs
 * little whatever their number, and gives them in an order that does not depend on how they came
 * there. */
#pragma once

#include "runtime/collision/bit_set.h"
#include "runtime/collision/geometry.h"
#include "runtime/core/arena.h"

enum { GBX_STRIP_COUNT = 64 };

/** The strips that a box covers. Zero is none. */
typedef union {
    struct {
        uint8_t first, count;
    } axes[2];
    uint32_t word;
} gbx_strips;

void gbx_broad_phase_start(gbx_arena *arena, uint32_t capacity);

/** Moves a collider from the strips that it was in to those of a box, or of none for NULL. */
void gbx_broad_phase_move(uint32_t number, gbx_strips *strips, const gbx_box *box);

typedef struct {
    gbx_strips strips;
    uint32_t word, bits;
} gbx_broad_search;

void gbx_broad_search_start(gbx_broad_search *search, const gbx_box *box);

/** The next collider's number, or -1. */
int32_t gbx_broad_search_next(gbx_broad_search *search);
