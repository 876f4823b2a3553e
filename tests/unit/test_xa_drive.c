/* The CD queue and the XA driver against a model of the drive. */
#include "runtime/audio/xa_drive.h"
#include "tests/unit/drive.h"

enum { FILE_SECTOR = 1000 };

static const gbx_stream_clip song = {.first_sector = 3, .end_sector = 78, .file = 1, .channel = 5};

/* Returns the counts so far. */
static gbx_xa_status play(bool loop)
{
    assert_int_equal(gbx_xa_get_status().state, GBX_XA_IDLE);
    drive = (__typeof__(drive)){0};
    gbx_xa_play(&song, FILE_SECTOR);
    gbx_xa_set_loop(loop);
    return gbx_xa_get_status();
}

static void stop_within(uint32_t milliseconds)
{
    gbx_xa_stop();
    pass(milliseconds);
    assert_int_equal(gbx_xa_get_status().state, GBX_XA_IDLE);
}

TEST(a_track_plays_to_its_end_and_the_drive_pauses)
{
    const gbx_xa_status before = play(false);
    pass(500);
    assert_int_equal(gbx_xa_get_status().state, GBX_XA_PLAYING);
    assert_int_equal(drive.start, FILE_SECTOR + song.first_sector);
    assert_int_equal(drive.channel, song.channel);
    pass(1000);
    assert_false(drive.reading);
    assert_in_range(drive.furthest, FILE_SECTOR + song.end_sector,
                    FILE_SECTOR + song.end_sector + 3);
    assert_int_equal(gbx_xa_get_status().errors, before.errors);
}

TEST(a_stop_at_any_moment_pauses_the_drive)
{
    for (uint32_t moment = 0; moment < 1400; moment++) {
        const gbx_xa_status before = play(true);
        pass(moment);
        stop_within(SEEK_TIME + 150);
        assert_false(drive.reading);
        assert_int_equal(gbx_xa_get_status().errors, before.errors);
    }
}

TEST(after_an_opened_lid_it_goes_on_from_where_it_was)
{
    const gbx_xa_status before = play(true);
    pass(700);
    const uint32_t place = head();
    drive.lid_open = drive.lid_was_open = true;
    drive.reading = false;
    follow_with(CD_ERROR, 0);
    pass(20000);
    assert_int_equal(gbx_xa_get_status().state, GBX_XA_RECOVERING);
    drive.lid_open = false;
    for (int waited = 0; waited < 700 && !drive.reading; waited++) pass(1);
    assert_true(drive.reading);
    assert_int_equal(drive.mode, CD_MODE_XA | CD_MODE_XA_FILTER);
    assert_in_range(drive.start, place - 3, place);
    assert_true(gbx_xa_get_status().errors > before.errors);
    stop_within(300);
}

TEST(failed_seeks_are_tried_again)
{
    const gbx_xa_status before = play(false);
    drive.seeks_to_fail = 3;
    pass(30000);
    assert_int_equal(drive.reads, 4);
    assert_true(drive.furthest >= FILE_SECTOR + song.end_sector);
    assert_int_equal(gbx_xa_get_status().errors - before.errors, 3);
}

TEST(a_dead_or_busy_drive_holds_nothing_up)
{
    for (int busy = 0; busy < 2; busy++) {
        const gbx_xa_status before = play(true);
        pass(400);
        *(busy ? &drive.busy : &drive.dead) = true;
        pass(5000);
        assert_true(gbx_xa_get_status().timeouts >= before.timeouts + 3);
        stop_within(2100);
    }
}

TEST(it_keeps_looping_when_commands_are_lost)
{
    const gbx_xa_status before = play(true);
    drive.lost_in_a_thousand = 5;
    pass(300000);
    assert_true(gbx_xa_get_status().loops - before.loops >= 100);
    assert_true(gbx_xa_get_status().timeouts - before.timeouts >= 10);
    stop_within(2100);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_track_plays_to_its_end_and_the_drive_pauses),
        cmocka_unit_test(a_stop_at_any_moment_pauses_the_drive),
        cmocka_unit_test(after_an_opened_lid_it_goes_on_from_where_it_was),
        cmocka_unit_test(failed_seeks_are_tried_again),
        cmocka_unit_test(a_dead_or_busy_drive_holds_nothing_up),
        cmocka_unit_test(it_keeps_looping_when_commands_are_lost),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
