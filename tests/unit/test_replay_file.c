#include "tests/unit/unit.h"
#include "tools/base/files.h"
#include "tools/player/replay_file.h"

TEST(an_hour_of_one_input_is_split_into_runs_and_reads_back)
{
    enum { TICKS = 60 * 60 * 60 };
    const gbx_pad_state pads[GBX_PORT_COUNT] = {{0x4000, {-128, 0, 0, 127}, GBX_DUALSHOCK}};
    g_autoptr(gbx_scratch) folder = gbx_scratch_new(NULL);
    g_autofree char *path = g_build_filename(folder, "a.replay", NULL);
    g_autoptr(gbx_replay_file) written = gbx_replay_file_new();
    written->seed = 9;
    for (guint32 tick = 0; tick < TICKS; tick++) gbx_replay_file_add_tick(written, pads, ~tick);
    assert_true(gbx_replay_file_write(written, path, NULL));

    g_autoptr(gbx_replay_file) read = gbx_replay_file_read(path, NULL);
    assert_non_null(read);
    assert_int_equal(read->seed, 9);
    assert_int_equal(read->runs->len, 4);
    const gbx_input_run *last = &g_array_index(read->runs, gbx_input_run, 3);
    assert_int_equal(last->ticks, TICKS - 3 * 65535);
    assert_memory_equal(last->pads, pads, sizeof pads);
    assert_int_equal(read->hashes->len, TICKS);
    assert_memory_equal(read->hashes->data, written->hashes->data, TICKS * sizeof(guint32));
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(an_hour_of_one_input_is_split_into_runs_and_reads_back),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
