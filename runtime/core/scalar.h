/* Arithmetic with more range or precision than the public gbx_fixed. */
#pragma once

#include <greybox/math.h>

#include "runtime/core/code_layout.h"

enum { GBX_SINE_BITS = 15 };

typedef struct {
    int32_t sine, cosine; /* GBX_SINE_BITS after the point */
} gbx_sine_cosine;

gbx_sine_cosine gbx_precise_sine_cosine(gbx_fixed degrees);

/** Rounded to the nearest. */
uint32_t gbx_sqrt32(uint32_t value);
uint32_t gbx_sqrt64(uint64_t value);

/** Right even for the lowest number, which has no positive twin. */
GBX_INLINE uint32_t gbx_magnitude(int32_t value)
{
    return value < 0 ? 0U - (uint32_t)value : (uint32_t)value;
}

GBX_INLINE int32_t gbx_largest_part(gbx_vec3 vector)
{
    return gbx_max(gbx_abs(vector.x), gbx_max(gbx_abs(vector.y), gbx_abs(vector.z)));
}

static inline int32_t gbx_saturate(int64_t value)
{
    if (value > INT32_MAX) return INT32_MAX;
    return value < -INT32_MAX ? -INT32_MAX : (int32_t)value;
}

/** Rounds to the nearest; `bits` is at least one. */
GBX_INLINE int32_t gbx_round_shift(int32_t value, int bits)
{
    return (value + (1 << (bits - 1))) >> bits;
}

/** a × b >> bits, rounded down, for `bits` from 1 to 31. GCC would test for wider shifts too. */
GBX_INLINE int32_t gbx_multiply_shift(int32_t a, int32_t b, int bits)
{
    uint64_t product = (uint64_t)((int64_t)a * b);
    return (int32_t)((uint32_t)(product >> 32) << (32 - bits) | (uint32_t)product >> bits);
}

/** a × b >> 32, the cheapest wide product on the console. */
GBX_INLINE int32_t gbx_multiply_high(int32_t a, int32_t b)
{
    return (int32_t)((int64_t)a * b >> 32);
}
