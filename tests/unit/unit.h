/* cmocka, seeded random numbers, and comparison with floating point. */
#pragma once

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>

#include <cmocka.h>

#define TEST(name) static void name(__attribute__((unused)) void **state)

#define assert_near(actual, expected, tolerance)                                               \
    do {                                                                                       \
        double actual_ = (actual), expected_ = (expected);                                     \
        if (!(fabs(actual_ - expected_) <= (tolerance)))                                       \
            fail_msg("%s is %.3f, not within %g of %.3f", #actual, actual_, 1.0 * (tolerance), \
                     expected_);                                                               \
    } while (0)

enum { TRIALS = 20000 };

static inline uint64_t random_bits(void)
{
    static uint64_t bits = 0x9E3779B97F4A7C15;
    bits ^= bits << 13;
    bits ^= bits >> 7;
    bits ^= bits << 17;
    return bits;
}

/** From -limit to limit. */
static inline int32_t random_within(int32_t limit)
{
    return (int32_t)((int64_t)(random_bits() % (2 * (uint64_t)limit + 1)) - limit);
}

/** Within ±2^bits, with small magnitudes as likely as large ones. */
static inline int32_t random_of_any_size(int bits)
{
    return random_within((int32_t)((2U << random_bits() % (unsigned)bits) - 1));
}
