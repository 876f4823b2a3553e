/* The sine table, inline for code that takes several sines at once. */
#pragma once

#include "runtime/core/scalar.h"

enum { QUARTER_STEPS = 128, STEP_BITS = 23 /* of a 32-bit turn */ };

extern const uint16_t gbx_quarter_wave[QUARTER_STEPS + 2];

static const uint32_t QUARTER_TURN = 1U << 30;

/* A whole turn is 2^32, so that angles wrap by themselves. */
GBX_INLINE uint32_t to_turn(gbx_fixed degrees)
{
    const int32_t turn_per_step_q19 = 1527099483; /* 2^32 / (360 × 4096) */
    return (uint32_t)gbx_multiply_shift(degrees, turn_per_step_q19, 19);
}

GBX_INLINE int32_t sine_of_turn(uint32_t turn)
{
    uint32_t within = turn % QUARTER_TURN;
    if (turn & QUARTER_TURN) within = QUARTER_TURN - within;
    const uint16_t *entry = &gbx_quarter_wave[within >> STEP_BITS];
    int32_t fraction = (int32_t)(within >> (STEP_BITS - 10) & 1023);
    int32_t sine = entry[0] + gbx_round_shift(fraction * (entry[1] - entry[0]), 10);
    return turn & 2 * QUARTER_TURN ? -sine : sine;
}
