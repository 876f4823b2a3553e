#include "tests/unit/unit.h"

/* The desktop's library leaves this out, having instructions for all of it. */
#include "runtime/core/compiler_arithmetic.c" // NOLINT(bugprone-suspicious-include)

/* Long division goes wrong at digits that are all ones, all zeros or just the top bit. */
static uint64_t awkward_number(void)
{
    uint64_t number = 0;
    for (int digit = 0; digit < 4; digit++) {
        const uint64_t digits[] = {0, 1, 0x7FFF, 0x8000, 0xFFFF, random_bits() & 0xFFFF};
        number = number << 16 | digits[random_bits() % 6];
    }
    return random_bits() % 2 ? number : number >> random_bits() % 64;
}

TEST(division_matches_the_processor)
{
    for (int i = 0; i < 20 * TRIALS; i++) {
        uint64_t a = awkward_number(), b = awkward_number();
        if (b == 0) continue;
        assert_int_equal(__udivdi3(a, b), a / b);
        assert_int_equal(__umoddi3(a, b), a % b);
        if ((int64_t)a == INT64_MIN && (int64_t)b == -1) continue;
        assert_int_equal(__divdi3((int64_t)a, (int64_t)b), (int64_t)a / (int64_t)b);
        assert_int_equal(__moddi3((int64_t)a, (int64_t)b), (int64_t)a % (int64_t)b);
    }
}

TEST(shifts_and_bit_counts_match_the_processor)
{
    for (int i = 0; i < TRIALS; i++) {
        uint64_t value = awkward_number();
        uint32_t word = (uint32_t)value;
        int bits = i % 64;
        assert_int_equal(__ashldi3(value, bits), value << bits);
        assert_int_equal(__lshrdi3(value, bits), value >> bits);
        assert_int_equal(__ashrdi3((int64_t)value, bits), (int64_t)value >> bits);
        assert_int_equal(__bswapsi2(word), __builtin_bswap32(word));
        assert_int_equal(__popcountsi2(word), __builtin_popcount(word));
        if (word == 0) continue;
        assert_int_equal(__clzsi2(word), __builtin_clz(word));
        assert_int_equal(__ctzsi2(word), __builtin_ctz(word));
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(division_matches_the_processor),
        cmocka_unit_test(shifts_and_bit_counts_match_the_processor),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
