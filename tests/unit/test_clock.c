#include <greybox/clock.h>

#include "tests/unit/unit.h"

static uint32_t run_frame(gbx_clock *clock, uint32_t now)
{
    uint32_t ticks = 0;
    while (gbx_clock_due(clock, now)) ticks++;
    gbx_clock_end_frame(clock);
    return ticks;
}

TEST(interleaving_spreads_a_stall_wherever_the_count_starts)
{
    const uint32_t starts[] = {0, INT32_MAX - 10, UINT32_MAX - 10};
    for (int i = 0; i < 3; i++) {
        uint32_t start = starts[i];
        gbx_clock clock =
            gbx_clock_make((gbx_clock_config){GBX_PERIOD_20_HZ, GBX_CATCH_UP_INTERLEAVE, 4}, start);
        assert_int_equal(run_frame(&clock, start), 1);
        assert_int_equal(gbx_clock_phase(&clock, start), 0);
        assert_int_equal(gbx_clock_phase(&clock, start + 2), 2730);
        assert_int_equal(run_frame(&clock, start + 3), 1);
        assert_int_equal(run_frame(&clock, start + 30), 4);
        assert_int_equal(gbx_clock_phase(&clock, start + 30), GBX_ONE);
        assert_int_equal(run_frame(&clock, start + 30), 4);
        assert_int_equal(run_frame(&clock, start + 31), 1);
        const gbx_clock_stats expected = {
            .frames = 5, .ticks = 11, .most_ticks_in_a_frame = 4, .histogram = {[1] = 3, [4] = 2}};
        assert_memory_equal(&clock.stats, &expected, sizeof expected);
    }
}

TEST(every_policy_accounts_for_all_the_time)
{
    for (int trial = 0; trial < 300; trial++) {
        gbx_clock_config config = {1 + trial % 7, (gbx_catch_up)(trial % 3), 1 + trial % 5};
        uint32_t start = UINT32_MAX - 200, elapsed = 0, ran = 0, dropped = 0;
        gbx_clock clock = gbx_clock_make(config, start);
        for (int frame = 0; frame < 100; frame++) {
            elapsed += (uint32_t)(random_bits() % (frame % 10 ? 3 : 60));
            uint32_t owed = elapsed / config.period + 1 - ran - dropped, expected = owed;
            if (config.catch_up != GBX_CATCH_UP_UNBOUNDED && owed > config.limit)
                expected = config.limit;
            if (config.catch_up == GBX_CATCH_UP_CAP) dropped += owed - expected;
            ran += expected;
            assert_int_equal(run_frame(&clock, start + elapsed), expected);
            assert_int_equal(clock.stats.dropped_ticks, dropped);
        }
    }
}

TEST(realigning_forgets_time_without_dropping_it)
{
    gbx_clock clock = gbx_clock_make((gbx_clock_config){0}, 0);
    assert_int_equal(run_frame(&clock, 99), 100);
    assert_int_equal(clock.stats.histogram[GBX_CLOCK_HISTOGRAM_SIZE - 1], 1);
    gbx_clock_realign(&clock, 500);
    assert_int_equal(run_frame(&clock, 500), 1);
    assert_int_equal(clock.stats.dropped_ticks, 0);
}

TEST(a_scheduler_can_ignore_the_policy)
{
    gbx_clock clock = gbx_clock_make((gbx_clock_config){.catch_up = GBX_CATCH_UP_CAP}, 0);
    while (gbx_clock_is_due(&clock, 4)) gbx_clock_consume(&clock);
    assert_int_equal(clock.stats.ticks, 5);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(interleaving_spreads_a_stall_wherever_the_count_starts),
        cmocka_unit_test(every_policy_accounts_for_all_the_time),
        cmocka_unit_test(realigning_forgets_time_without_dropping_it),
        cmocka_unit_test(a_scheduler_can_ignore_the_policy),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
