#include <greybox/easing.h>
#include <greybox/event.h>
#include <greybox/sequence.h>
#include <greybox/time.h>
#include <greybox/timer.h>
#include <greybox/tween.h>
#include <string.h>

#include "tests/unit/unit.h"

#define PI 3.14159265358979323846

static int64_t now, rate = 60;

/* Stands in for the engine's, so that a test can choose the tick and the rate. */
gbx_fixed gbx_dt(void)
{
    return (gbx_fixed)((now + 1) * GBX_ONE / rate - now * GBX_ONE / rate);
}

static double bounce(double t)
{
    if (t < 1 / 2.75) return 7.5625 * t * t;
    if (t < 2 / 2.75) return 7.5625 * pow(t - 1.5 / 2.75, 2) + 0.75;
    if (t < 2.5 / 2.75) return 7.5625 * pow(t - 2.25 / 2.75, 2) + 0.9375;
    return 7.5625 * pow(t - 2.625 / 2.75, 2) + 0.984375;
}

static double back(double t)
{
    return 2.70158 * t * t * t - 1.70158 * t * t;
}

static double formula(gbx_easing easing, double t)
{
    const double u = 1 - t;
    const double values[] = {t,
                             t * t,
                             1 - u * u,
                             t < 0.5 ? 2 * t * t : 1 - 2 * u * u,
                             t * t * t,
                             1 - u * u * u,
                             t < 0.5 ? 4 * t * t * t : 1 - 4 * u * u * u,
                             1 - cos(t * PI / 2),
                             sin(t * PI / 2),
                             (1 - cos(t * PI)) / 2,
                             back(t),
                             1 - back(u),
                             t < 0.5 ? back(2 * t) / 2 : 1 - back(2 * u) / 2,
                             bounce(t),
                             1 + exp2(-10 * t) * sin((10 * t - 0.75) * 2 * PI / 3)};
    return values[easing];
}

TEST(curves_follow_their_formulas_and_end_exactly)
{
    for (gbx_easing easing = 0; easing <= GBX_EASE_OUT_ELASTIC; easing++) {
        for (gbx_fixed t = 1; t < GBX_ONE; t++)
            assert_near(gbx_ease(easing, t), GBX_ONE * formula(easing, t / 4096.0), 2.5);
        assert_int_equal(gbx_ease(easing, 0), 0);
        assert_int_equal(gbx_ease(easing, INT32_MIN), 0);
        assert_int_equal(gbx_ease(easing, GBX_ONE), GBX_ONE);
        assert_int_equal(gbx_ease(easing, INT32_MAX), GBX_ONE);
    }
}

TEST(a_timer_takes_the_same_ticks_whenever_it_starts)
{
    for (rate = 20; rate <= 60; rate += 10) {
        for (int trial = 0; trial < 3600; trial++) {
            int wanted = 1 + trial / 60, ticks = 1;
            gbx_timer timer = gbx_timer_once(GBX_FX((double)wanted / (double)rate));
            for (now = trial % 60; !gbx_timer_tick(&timer); now++) ticks++;
            assert_int_equal(ticks, wanted);
            assert_false(gbx_timer_running(&timer) || gbx_timer_tick(&timer));
            assert_int_equal(gbx_timer_left(&timer), 0);
        }
    }
    rate = 60;
}

static int firings_in_a_minute(gbx_timer timer)
{
    int firings = 0;
    for (now = 0; now < 3600; now++) firings += gbx_timer_tick(&timer);
    return firings;
}

TEST(a_repeating_timer_does_not_drift)
{
    assert_int_equal(firings_in_a_minute(gbx_timer_every(GBX_FX(0.125))), 480);
    assert_int_equal(firings_in_a_minute(gbx_timer_every(0)), 3600);
    assert_int_equal(firings_in_a_minute(gbx_timer_once(-5)), 1);
    assert_int_equal(firings_in_a_minute((gbx_timer){0}), 0);
}

TEST(a_tween_follows_its_curve_and_arrives_exactly)
{
    for (int trial = 0; trial < 300; trial++) {
        gbx_fixed from = random_within(1 << 28), to = random_within(1 << 28);
        int wanted = 20 + trial, ticks = 0;
        gbx_easing easing = (gbx_easing)(trial % (GBX_EASE_OUT_ELASTIC + 1));
        gbx_tween tween = gbx_tween_fixed(from, to, GBX_FX(wanted / 60.0), easing);
        assert_int_equal(gbx_tweened_fixed(&tween), from);
        for (now = trial; gbx_tween_tick(&tween); now++) {
            ticks++;
            assert_near((gbx_tweened_fixed(&tween) - from) / (double)(to - from),
                        formula(easing, (double)ticks / wanted), 0.012);
        }
        assert_int_equal(ticks, wanted);
        assert_int_equal(gbx_tweened_fixed(&tween), to);
    }
}

TEST(tweens_loop_and_go_back)
{
    gbx_tween loop = gbx_tween_fixed(0, 6000, GBX_ONE, GBX_EASE_LINEAR), ping_pong = loop;
    loop.repeat = GBX_TWEEN_LOOP;
    ping_pong.repeat = GBX_TWEEN_PING_PONG;
    for (now = 0; now < 6000; now++) {
        assert_true(gbx_tween_tick(&loop) && gbx_tween_tick(&ping_pong));
        assert_near(gbx_tweened_fixed(&loop), 100 * (double)(now % 60 + 1), 2);
        assert_near(gbx_tweened_fixed(&ping_pong), 6000 - 100 * fabs((double)(now % 120 - 59)), 2);
    }
}

TEST(a_stopped_tween_keeps_its_value)
{
    gbx_tween tween = gbx_tween_fixed(0, 6000, GBX_ONE, GBX_EASE_LINEAR);
    tween.repeat = GBX_TWEEN_PING_PONG;
    for (now = 0; now < 80; now++) gbx_tween_tick(&tween);
    gbx_tween_stop(&tween);
    for (; now < 100; now++) assert_false(gbx_tween_tick(&tween) || gbx_tween_running(&tween));
    assert_near(gbx_tweened_fixed(&tween), 4000, 2);
}

TEST(odd_tweens_are_harmless)
{
    gbx_tween zeroed = {0}, instant = gbx_tween_fixed(3, 9, 0, GBX_EASE_IN_BACK);
    assert_false(gbx_tween_tick(&zeroed));
    assert_int_equal(gbx_tweened_fixed(&zeroed), 0);
    assert_true(gbx_tween_tick(&instant));
    assert_int_equal(gbx_tweened_fixed(&instant), 9);
    assert_false(gbx_tween_tick(&instant));

    gbx_tween flash =
        gbx_tween_color(GBX_RGB(0, 255, 0), GBX_RGB(255, 0, 100), GBX_ONE, GBX_EASE_OUT_BACK);
    for (now = 0; now < 35; now++) gbx_tween_tick(&flash);
    gbx_color overshot = gbx_tweened_color(&flash);
    assert_true(overshot.r == 255 && overshot.g == 0 && overshot.b == 110);
}

TEST(a_sequence_runs_its_steps_in_turn)
{
    gbx_sequence steps = {0};
    int64_t first = -1, second = -1, end = -1, moves = 0;
    for (now = 0; now < 300; now++) {
        if (now == 7) gbx_sequence_start(&steps);
        gbx_sequence_tick(&steps);
        if (gbx_sequence_once(&steps)) first += now + 1;
        gbx_sequence_wait(&steps, GBX_FX(0.1));
        if (gbx_sequence_once(&steps)) second += now + 1;
        if (gbx_sequence_during(&steps, GBX_ONE)) {
            assert_near(gbx_sequence_progress(&steps), GBX_ONE * (double)moves / 60,
                        moves == 60 ? 0 : 2);
            moves++;
        }
        gbx_sequence_until(&steps, now == 50 || now == 100);
        gbx_sequence_wait(&steps, GBX_FX(0.5));
        if (gbx_sequence_end(&steps)) end += now + 1;
    }
    assert_true(first == 7 && second == 13 && moves == 61 && end == 130);
    assert_false(gbx_sequence_running(&steps));
}

TEST(a_looping_sequence_does_not_drift)
{
    gbx_sequence steps;
    gbx_sequence_start(&steps);
    int laps = 0;
    for (now = 0; now <= 3600; now++) {
        gbx_sequence_tick(&steps);
        gbx_sequence_wait(&steps, GBX_FX(0.125));
        gbx_sequence_wait(&steps, GBX_FX(0.0625));
        laps += gbx_sequence_once(&steps);
        gbx_sequence_loop(&steps);
    }
    assert_int_equal(laps, 320);
}

typedef struct {
    uint8_t kind;
    int32_t number;
} padded;

TEST(a_queue_agrees_with_a_list)
{
    GBX_EVENT_QUEUE(padded, 5) queue = {0};
    int32_t accepted[TRIALS] = {0};
    int pushed = 0, popped = 0, refused = 0;
    for (int32_t trial = 0; trial < TRIALS; trial++) {
        padded event;
        memset(&event, 0xAA, sizeof event);
        event.number = trial;
        if (random_bits() % 2) {
            bool fits = pushed - popped < 5;
            assert_int_equal(gbx_event_push(&queue, event), fits);
            if (fits) accepted[pushed++] = trial;
            refused += !fits;
        } else {
            assert_int_equal(gbx_event_pop(&queue, &event), popped < pushed);
            assert_int_equal(event.number, popped < pushed ? accepted[popped++] : trial);
        }
        assert_int_equal(gbx_event_count(&queue), pushed - popped);
    }
    assert_true(refused > 0);
    assert_int_equal(gbx_event_dropped(&queue), refused);
    assert_int_equal(((const uint8_t *)queue.events)[1], 0);
    gbx_event_push(&queue, (padded){1, 2});
    gbx_event_clear(&queue);
    assert_int_equal(gbx_event_count(&queue), 0);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(curves_follow_their_formulas_and_end_exactly),
        cmocka_unit_test(a_timer_takes_the_same_ticks_whenever_it_starts),
        cmocka_unit_test(a_repeating_timer_does_not_drift),
        cmocka_unit_test(a_tween_follows_its_curve_and_arrives_exactly),
        cmocka_unit_test(tweens_loop_and_go_back),
        cmocka_unit_test(a_stopped_tween_keeps_its_value),
        cmocka_unit_test(odd_tweens_are_harmless),
        cmocka_unit_test(a_sequence_runs_its_steps_in_turn),
        cmocka_unit_test(a_looping_sequence_does_not_drift),
        cmocka_unit_test(a_queue_agrees_with_a_list),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
