/* cmocka, seeded random numbers, and comparison with floating point. */
#pragma once

#include <math.h>
#include <setjmp.h>
#include <stdarg.h>
#include <stddef.h>
#include <stdint.h>
#include <stdlib.h>

#include <cmocka.h>

/** Its random numbers follow from its name, so no other test can shift them. */
#define TEST(name)                         \
    static void name##_body(void **state); \
    static void name(void **state)         \
    {                                      \
        seed_random(#name);                \
        name##_body(state);                \
    }                                      \
    static void name##_body(__attribute__((unused)) void **state)

#define assert_near(actual, expected, tolerance)                                               \
    do {                                                                                       \
        double actual_ = (actual), expected_ = (expected);                                     \
        if (!(fabs(actual_ - expected_) <= (tolerance)))                                       \
            fail_msg("%s is %.3f, not within %g of %.3f", #actual, actual_, 1.0 * (tolerance), \
                     expected_);                                                               \
    } while (0)

enum { TRIALS = 20000 };

static uint64_t random_state = 0x9E3779B97F4A7C15;

static inline uint64_t random_bits(void)
{
    random_state ^= random_state << 13;
    random_state ^= random_state >> 7;
    random_state ^= random_state << 17;
    return random_state;
}

/** Any text in $GREYBOX_SEED gives every test other inputs. */
static inline void seed_random(const char *name)
{
    const char *texts[] = {getenv("GREYBOX_SEED"), name};
    uint64_t hash = 0xCBF29CE484222325;
    for (int i = 0; i < 2; i++)
        for (const char *letter = texts[i]; letter && *letter; letter++)
            hash = (hash ^ (uint8_t)*letter) * 0x100000001B3;
    random_state = hash | 1;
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
