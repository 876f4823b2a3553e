/* Reads of data against a model of the drive, and the pool that pages are read into. */
#include <glib.h>

#include "runtime/audio/xa_drive.h"
#include "runtime/disc/page_pool.h"
#include "runtime/psx/cd_read_protocol.h"
#include "tests/unit/drive.h"

enum { SECTORS = 40 };

typedef struct {
    gbx_cd_read read;
    uint32_t words[SECTORS * SECTOR_WORDS];
} order;

static order first, second;

/* Returns the retries so far. */
static uint32_t start(order *wanted, uint32_t sector, uint32_t most_failures)
{
    *wanted = (order){{sector, SECTORS, wanted->words, most_failures}};
    gbx_cd_read_submit(&wanted->read);
    return gbx_cd_count_reads().retries;
}

static void expect_whole(const order *wanted)
{
    assert_int_equal(wanted->read.state, GBX_READ_DONE);
    for (uint32_t i = 0; i < SECTORS * SECTOR_WORDS; i++)
        assert_int_equal(wanted->words[i],
                         word_on_disc(wanted->read.first + i / SECTOR_WORDS, i % SECTOR_WORDS));
}

TEST(reads_follow_each_other_at_double_speed_and_the_drive_pauses)
{
    drive = (__typeof__(drive)){0};
    const uint32_t before = start(&first, 5000, 0);
    start(&second, 300, 0);
    pass(2 * (SEEK_TIME + SECTORS * SECTOR_TIME) + 30);
    expect_whole(&first);
    expect_whole(&second);
    assert_true(drive.mode & CD_MODE_DOUBLE_SPEED);
    pass(100);
    assert_false(drive.reading);
    assert_int_equal(gbx_cd_count_reads().retries, before);
}

TEST(skipped_sectors_lost_commands_and_failed_seeks_are_retried_and_counted)
{
    const uint32_t before = gbx_cd_count_reads().retries;
    for (uint32_t round = 0; round < 20; round++) {
        drive = (__typeof__(drive)){
            .skipped_in_a_thousand = 50, .lost_in_a_thousand = 50, .seeks_to_fail = 1};
        start(&first, 1000 + 100 * round, 0);
        pass(40000);
        expect_whole(&first);
    }
    assert_true(gbx_cd_count_reads().retries - before > 2 * 20);
}

TEST(after_an_opened_lid_a_read_goes_on_from_where_it_was)
{
    drive = (__typeof__(drive)){0};
    start(&first, 2000, 0);
    pass(SEEK_TIME + SECTORS * SECTOR_TIME / 2);
    drive.lid_open = drive.lid_was_open = true;
    drive.reading = false;
    follow_with(CD_ERROR, 0);
    pass(20000);
    assert_int_equal(first.read.state, GBX_READ_PENDING);
    drive.lid_open = false;
    pass(1000);
    expect_whole(&first);
    assert_in_range(drive.start, 2000 + SECTORS / 2 - 3, 2000 + SECTORS / 2);
}

TEST(an_unreadable_sector_holds_no_other_read_up)
{
    for (uint32_t most_failures = 0; most_failures <= 3; most_failures += 3) {
        drive = (__typeof__(drive)){.bad_sector = 3010};
        const uint32_t before = start(&first, 3000, most_failures);
        start(&second, 4000, 0);
        pass(10000);
        expect_whole(&second);
        if (most_failures) {
            assert_int_equal(first.read.state, GBX_READ_FAILED);
            assert_int_equal(gbx_cd_count_reads().retries - before, most_failures - 1);
            continue;
        }
        assert_true(gbx_cd_count_reads().retries - before > 10);
        drive.bad_sector = 0;
        pass(2000);
        expect_whole(&first);
    }
}

static const gbx_stream_clip track = {.end_sector = 7500, .file = 1, .channel = 2};

TEST(xa_goes_on_from_where_a_read_interrupted_it)
{
    gbx_cd_lend_drive = gbx_xa_lend_drive;
    for (uint32_t moment = 0; moment < 400; moment += 3) {
        drive = (__typeof__(drive)){0};
        const gbx_xa_status before = gbx_xa_get_status();
        gbx_xa_play(&track, 9000);
        pass(moment);
        const uint32_t place = drive.reading && !is_seeking() ? head() : 9000;
        start(&first, 100, 0);
        pass(1000);
        expect_whole(&first);
        assert_int_equal(gbx_xa_get_status().state, GBX_XA_PLAYING);
        assert_int_equal(drive.mode, CD_MODE_XA | CD_MODE_XA_FILTER);
        assert_in_range(drive.start, place - 3, place);
        assert_int_equal(gbx_xa_get_status().interruptions - before.interruptions, 1);
        assert_int_equal(gbx_xa_get_status().errors, before.errors);
        gbx_xa_stop();
        pass(300);
    }
}

TEST(xa_stops_even_while_a_read_never_ends)
{
    gbx_cd_lend_drive = gbx_xa_lend_drive;
    drive = (__typeof__(drive)){.bad_sector = 101};
    start(&first, 100, 0);
    gbx_xa_play(&track, 9000);
    pass(1000);
    gbx_xa_stop();
    assert_int_equal(gbx_xa_get_status().state, GBX_XA_IDLE);
    drive.bad_sector = 0;
    pass(2000);
    assert_false(drive.reading);
}

enum { PAGES = 200, BLOCKS = GBX_BLOCKS_FOR_COLLISION + 20 };
static gbx_page_pool pool;
static uint32_t dearest_evicted;

static void on_eviction(uint32_t page)
{
    assert_int_equal(pool.pages[page].state, GBX_PAGE_PRESENT);
    dearest_evicted = MAX(dearest_evicted, pool.pages[page].rank);
}

/* By trying every place. */
static uint32_t least_cost(uint32_t page)
{
    const uint32_t blocks = gbx_page_blocks(&pool.stored[page]),
                   end = pool.stored[page].kind ? GBX_BLOCKS_FOR_COLLISION : BLOCKS;
    uint32_t least = UINT32_MAX;
    for (uint32_t from = 0; from + blocks <= end; from++) {
        uint32_t cost = 0;
        for (uint32_t other = 1; other < PAGES; other++) {
            const gbx_page *each = &pool.pages[other];
            if (each->state != GBX_PAGE_ABSENT && each->block < from + blocks &&
                each->block + gbx_page_blocks(&pool.stored[other]) > from)
                cost = MAX(cost, each->state == GBX_PAGE_COMING ? UINT32_MAX : each->rank);
        }
        least = MIN(least, cost);
    }
    return least;
}

TEST(a_page_takes_the_cheapest_place_within_its_limit)
{
    static _Alignas(8) uint8_t memory[(BLOCKS + 1) * GBX_BLOCK_BYTES];
    static gbx_stored_page stored[PAGES];
    for (uint32_t i = 1; i < PAGES; i++)
        stored[i] = (gbx_stored_page){0, (uint16_t)(i % 2 ? 3 : 1 + random_bits() % 20), i % 2};
    pool = (gbx_page_pool){stored, PAGES, BLOCKS, on_eviction};
    gbx_page_pool_start(&pool, &(gbx_arena){memory, memory + sizeof memory});
    uint32_t refused = 0;
    for (int round = 0; round < 1500; round++) {
        const uint32_t page = 1 + random_bits() % (PAGES - 1), limit = 1 + random_bits() % 1000;
        pool.pages[page].rank = 1 + random_bits() % 1000;
        if (pool.pages[page].state == GBX_PAGE_COMING) pool.pages[page].state = GBX_PAGE_PRESENT;
        if (pool.pages[page].state != GBX_PAGE_ABSENT) continue;
        const uint32_t cost = least_cost(page);
        dearest_evicted = 0;
        assert_int_equal(gbx_page_pool_place(&pool, page, limit), cost < limit);
        assert_int_equal(dearest_evicted, cost < limit ? cost : 0);
        refused += cost >= limit;
        if (cost < limit && round % 8) pool.pages[page].state = GBX_PAGE_PRESENT;
    }
    assert_in_range(refused, 20, 800);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(reads_follow_each_other_at_double_speed_and_the_drive_pauses),
        cmocka_unit_test(skipped_sectors_lost_commands_and_failed_seeks_are_retried_and_counted),
        cmocka_unit_test(after_an_opened_lid_a_read_goes_on_from_where_it_was),
        cmocka_unit_test(an_unreadable_sector_holds_no_other_read_up),
        cmocka_unit_test(xa_goes_on_from_where_a_read_interrupted_it),
        cmocka_unit_test(xa_stops_even_while_a_read_never_ends),
        cmocka_unit_test(a_page_takes_the_cheapest_place_within_its_limit),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
