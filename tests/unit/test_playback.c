#include "runtime/anim/playback.h"
#include "runtime/anim/sampling.h"
#include "tests/unit/unit.h"

enum { LENGTH = 3000, MARKERS = 3 };

typedef struct {
    gbx_skeleton header;
    gbx_clip clips[3];
    gbx_clip_marker markers[MARKERS];
} sample_skeleton;

#define CLIP                                             \
    {                                                    \
        .seconds = LENGTH, .marker_count = MARKERS,      \
        .markers_at = offsetof(sample_skeleton, markers) \
    }

/* A marker's name is told by its offset. */
static const sample_skeleton skeleton = {
    {.clip_count = 3, .clips_at = offsetof(sample_skeleton, clips)},
    {CLIP, CLIP, CLIP},
    {{0, 0}, {1, 1234}, {2, LENGTH}}};

static gbx_playback started(gbx_fixed speed, bool loop)
{
    gbx_playback playback = {.now = {.loop = loop}};
    gbx_playback_start(&playback, &skeleton.header, 0, speed);
    return playback;
}

TEST(a_loop_keeps_exact_time_and_passes_each_marker_once_a_lap)
{
    for (int trial = 0; trial < 300; trial++) {
        const gbx_fixed speed = random_within(16 * GBX_ONE);
        gbx_playback playback = started(speed, true);
        int64_t laps = 0, middles = 0, elapsed = 0;
        for (int tick = 0; tick < 500; tick++) {
            gbx_animation_events events = {0};
            const gbx_fixed seconds = 68 + tick % 2;
            assert_int_equal(gbx_playback_advance(&playback, &skeleton.header, seconds, &events),
                             0);
            elapsed += seconds;
            for (uint32_t i = 0; i < events.count; i++) {
                laps += events.items[i].kind == GBX_ANIMATION_LOOP;
                middles += events.items[i].name == (const char *)&skeleton + 1;
            }
        }
        const int64_t travelled = elapsed * gbx_abs(speed) / GBX_ONE, rest = travelled % LENGTH;
        assert_int_equal(laps, travelled / LENGTH);
        assert_int_equal(playback.now.time, speed < 0 ? LENGTH - rest : rest);
        assert_int_equal(middles, laps + (rest > (speed < 0 ? LENGTH - 1234 : 1234)));
    }
}

TEST(events_that_do_not_fit_are_counted)
{
    gbx_playback playback = started(3 * GBX_ONE, true);
    gbx_animation_events events = {0};
    assert_int_equal(gbx_playback_advance(&playback, &skeleton.header, LENGTH, &events), 4);
    assert_int_equal(events.count, 8);
}

TEST(a_fade_back_to_the_old_clip_does_not_jump)
{
    gbx_playback playback = started(GBX_ONE, true);
    gbx_animation_events events = {0};
    gbx_playback_fade_to(&playback, &skeleton.header, 1, 1000, GBX_ONE);
    gbx_playback_advance(&playback, &skeleton.header, 250, &events);
    gbx_playback_fade_to(&playback, &skeleton.header, 0, 2000, GBX_ONE);
    gbx_pose pose = gbx_playback_pose(&playback, &skeleton.header, 0);
    assert_true(pose.clip == 0 && pose.time == 250 && pose.old_clip == 1 && pose.old_time == 250);
    assert_near(pose.old_share, GBX_ONE / 4.0, 2);
}

TEST(a_third_clip_fades_from_whichever_showed_more)
{
    for (gbx_fixed wait = 250; wait < 1000; wait += 500) {
        gbx_playback playback = started(GBX_ONE, true);
        gbx_playback_fade_to(&playback, &skeleton.header, 1, 1000, GBX_ONE);
        gbx_playback_advance(&playback, &skeleton.header, wait, &(gbx_animation_events){0});
        gbx_playback_fade_to(&playback, &skeleton.header, 2, 1000, GBX_ONE);
        assert_int_equal(gbx_playback_pose(&playback, &skeleton.header, 0).old_clip, wait > 500);
    }
}

TEST(a_frame_between_ticks_looks_back_across_the_loop)
{
    gbx_playback playback = started(GBX_ONE, true);
    gbx_playback_advance(&playback, &skeleton.header, LENGTH - 100, &(gbx_animation_events){0});
    gbx_playback_advance(&playback, &skeleton.header, 120, &(gbx_animation_events){0});
    assert_int_equal(gbx_playback_pose(&playback, &skeleton.header, GBX_ONE / 2).time, LENGTH - 40);
}

TEST(a_short_quaternion_still_gives_its_rotation)
{
    for (int trial = 0; trial < TRIALS; trial++) {
        gbx_quat q = {random_within(9000), random_within(9000), random_within(9000),
                      random_within(9000)};
        double x = q.x, y = q.y, z = q.z, w = q.w, squared = x * x + y * y + z * z + w * w;
        if (squared < ldexp(1, 27) || squared > ldexp(1, 28)) continue;
        gbx_vec3 axes[3];
        gbx_rotation_axes(axes, q, GBX_FIXED_BITS);
        assert_near(axes[0].x, 4096 * (1 - 2 * (y * y + z * z) / squared), 6);
        assert_near(axes[0].y, 8192 * (x * y + w * z) / squared, 6);
        assert_near(axes[2].y, 8192 * (y * z - w * x) / squared, 6);
    }
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_loop_keeps_exact_time_and_passes_each_marker_once_a_lap),
        cmocka_unit_test(events_that_do_not_fit_are_counted),
        cmocka_unit_test(a_fade_back_to_the_old_clip_does_not_jump),
        cmocka_unit_test(a_third_clip_fades_from_whichever_showed_more),
        cmocka_unit_test(a_frame_between_ticks_looks_back_across_the_loop),
        cmocka_unit_test(a_short_quaternion_still_gives_its_rotation),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
