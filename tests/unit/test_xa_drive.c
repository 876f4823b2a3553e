/* The CD queue and the XA driver against a model of the drive, written from psx-spx, which can
 * fail in ways that the emulator's does not. Time passes in milliseconds. */
#include "runtime/audio/xa_drive.h"
#include "runtime/psx/alarm.h"
#include "runtime/psx/cd_protocol.h"
#include "runtime/psx/system.h"
#include "tests/unit/unit.h"

enum { FILE_SECTOR = 1000, SEEK_TIME = 150, ALARMS = 2 };

static const gbx_stream_clip song = {.first_sector = 3, .end_sector = 78, .file = 1, .channel = 5};

static uint32_t now;
static gbx_alarm *alarms[ALARMS];

static struct {
    bool dead, busy, lid_open, lid_was_open, reading;
    int seeks_to_fail, lost_in_a_thousand;
    cd_response response, second;
    uint8_t answer[GBX_CD_ANSWER_BYTES], mode, channel;
    uint32_t second_at, target, start, reading_from, furthest, reads;
} drive;

bool gbx_interrupts_off(void)
{
    return true;
}

void gbx_interrupts_restore(bool were_on)
{
    (void)were_on;
}

void gbx_alarm_set_in(gbx_alarm *alarm, uint32_t cycles)
{
    alarm->due = now + cycles / GBX_CYCLES_A_MILLISECOND;
    for (int i = 0; i < ALARMS; i++)
        if (alarms[i] == alarm) return;
    alarms[alarms[0] != NULL] = alarm;
}

static bool is_seeking(void)
{
    return drive.reading && now < drive.reading_from;
}

static uint32_t head(void)
{
    return drive.start + (now - drive.reading_from) * CD_SECTORS_PER_SECOND / 1000;
}

static void follow_with(cd_response second, uint32_t delay)
{
    drive.second = second;
    drive.second_at = now + delay;
}

static bool obey(const gbx_cd_request *request)
{
    drive.answer[0] = (uint8_t)((drive.reading && !is_seeking() ? CD_DRIVE_READING : 0) |
                                (drive.lid_was_open ? CD_DRIVE_LID_WAS_OPEN : 0));
    if (request->command == CD_GET_STATUS) drive.lid_was_open = drive.lid_open;
    if (drive.lid_open) return request->command == CD_GET_STATUS;
    switch (request->command) {
    case CD_SET_MODE: drive.mode = request->parameters[0]; break;
    case CD_SET_FILTER: drive.channel = request->parameters[1]; break;
    case CD_SET_LOCATION: drive.target = cd_read_location(request->parameters); break;
    case CD_GET_LOCATION:
        if (!drive.reading || is_seeking()) return false;
        cd_write_location(drive.answer, head());
        break;
    case CD_READ_WITHOUT_RETRY:
        drive.reads++;
        drive.start = drive.target;
        drive.reading_from = now + SEEK_TIME;
        drive.reading = drive.seeks_to_fail-- <= 0;
        if (!drive.reading) follow_with(CD_ERROR, SEEK_TIME);
        break;
    case CD_PAUSE:
    case CD_INITIALIZE:
        if (request->command == CD_PAUSE && is_seeking()) return false;
        if (request->command == CD_INITIALIZE) drive.mode = 0;
        drive.reading = false;
        follow_with(CD_COMPLETE, 70);
        break;
    default: break;
    }
    return true;
}

bool gbx_cd_port_send(const gbx_cd_request *request)
{
    if (drive.busy || drive.response) return false;
    if (!drive.dead && (int)(random_bits() % 1000) >= drive.lost_in_a_thousand)
        drive.response = obey(request) ? CD_ACKNOWLEDGED : CD_ERROR;
    return true;
}

bool gbx_cd_port_open_sector(void)
{
    return false;
}

bool gbx_cd_port_take(uint32_t *target, uint32_t words)
{
    *target = words;
    fail_msg("a stream takes no data");
    return false;
}

static void pass(uint32_t milliseconds)
{
    for (const uint32_t end = now + milliseconds; now != end;) {
        now++;
        if (drive.reading && !is_seeking() && head() > drive.furthest) drive.furthest = head();
        cd_response *next =
            drive.response || now < drive.second_at ? &drive.response : &drive.second;
        const cd_response response = *next;
        *next = CD_NO_RESPONSE;
        if (response) gbx_cd_on_response(response, drive.answer);
        for (int i = 0; i < ALARMS; i++)
            if (alarms[i] && alarms[i]->due == now) alarms[i]->ring();
    }
}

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
