/* Card jobs against a model of a card, written from psx-spx, that can misbehave. */
#include <string.h>

#include "runtime/storage/card_job.h"
#include "tests/unit/unit.h"

enum { NEVER = -1, OLD = 1, NEW = 2, OURS = 2 * 64, FIRST_DATA = OURS + 5 };

static struct card {
    uint8_t sectors[1024][128];
    bool written_to;
    int writes_left;    /* until the power goes */
    bool tears;         /* the last write stops halfway */
    int exchange_in;    /* transfers until `other` takes its place */
    int slowness, busy; /* transfers that it ignores after a write */
    int noise;          /* one transfer in this many has a bit wrong */
    int stuck_sector;
} card, other, before;
static gbx_card_job job;
static gbx_card_payload payload;

static void set_entry(int sector, uint8_t state, uint8_t blocks, uint8_t next, const char *name)
{
    uint8_t *entry = memset(card.sectors[sector], 0, 128);
    entry[0] = state;
    entry[5] = (uint8_t)(blocks * 0x20);
    entry[8] = next;
    entry[9] = next == 0xFF ? 0xFF : 0;
    memcpy(&entry[10], name, strlen(name) + 1);
    entry[127] = gbx_card_xor(entry, 127);
}

/* Another game's file takes the first block and the third. */
static void insert_card(void)
{
    card = (struct card){.writes_left = NEVER, .exchange_in = NEVER, .stuck_sector = NEVER};
    memcpy(card.sectors[0], "MC", 2);
    for (int i = 1; i < 16; i++) set_entry(i, 0xA0, 0, 0xFF, "");
    set_entry(1, 0x51, 2, 2, "THEIRS");
    set_entry(3, 0x53, 0, 0xFF, "");
    for (int i = 64; i < 1024; i++) memset(card.sectors[i], i, 128);
}

static uint32_t exchange(uint8_t *bytes, uint32_t length)
{
    if (card.exchange_in > 0 && --card.exchange_in == 0) card = other;
    if (card.writes_left == 0 || (card.busy && card.busy--)) return 1;
    bool write = bytes[1] == 'W', noisy = card.noise && random_bits() % (unsigned)card.noise == 0;
    int address = bytes[4] << 8 | bytes[5];
    assert_true(bytes[0] == 0x81 && address < 1024 && length == (write ? 138U : 140U));
    bytes[1] = card.written_to ? 0 : 8;
    bytes[2] = 0x5A;
    bytes[length - 1] = write && noisy ? 'N' : 'G';
    if (!write) {
        memcpy(&bytes[8], &bytes[4], 2);
        memcpy(&bytes[10], card.sectors[address], 128);
        bytes[138] = gbx_card_xor(&bytes[8], 130);
        bytes[10 + random_bits() % 128] ^= noisy;
    } else if (!noisy && address != card.stuck_sector) {
        assert_int_equal(gbx_card_xor(&bytes[4], 131), 0);
        if (card.writes_left > 0) card.writes_left--;
        memcpy(card.sectors[address], &bytes[6], card.tears && !card.writes_left ? 8 : 128);
        card.written_to = true;
        card.busy = card.slowness;
    }
    return length;
}

static gbx_card_result run(gbx_card_job_kind kind, const char *name)
{
    gbx_card_job_begin(&job, kind, name, &payload);
    while (job.result == GBX_CARD_BUSY)
        gbx_card_job_step(&job, exchange(job.link.bytes, job.link.length));
    return job.result;
}

static uint32_t size_of(uint32_t version)
{
    return version == NEW ? GBX_SAVE_BYTES : 300 * version;
}

static gbx_card_result save(uint32_t version)
{
    gbx_card_label_make(&payload.label, &(gbx_save_file){.name = "OURS"});
    payload.version = version;
    payload.size = size_of(version);
    for (uint32_t i = 0; i < payload.size; i++) payload.data[i] = (uint8_t)(i / 3 + version);
    return run(GBX_JOB_WRITE, "OURS");
}

static uint32_t load(void)
{
    memset(&payload, 0, sizeof payload);
    assert_int_equal(run(GBX_JOB_READ, "OURS"), GBX_CARD_OK);
    assert_int_equal(payload.size, size_of(payload.version));
    for (uint32_t i = 0; i < payload.size; i++)
        assert_int_equal(payload.data[i], (uint8_t)(i / 3 + payload.version));
    return payload.version;
}

static void assert_only_ours_changed(void)
{
    for (int i = 0; i < 1024; i++)
        if (i != 2 && i != 63 && i / 64 != OURS / 64)
            assert_memory_equal(card.sectors[i], before.sectors[i], 128);
}

TEST(power_cut_after_or_within_any_sector_leaves_the_old_save_or_the_new)
{
    for (int trial = 0; trial < 7; trial++) {
        int earlier_saves = (trial + 1) / 2, cut = 1;
        for (bool finished = false; !finished; cut++) {
            insert_card();
            before = card;
            for (int i = earlier_saves; i > 0; i--) save((uint32_t)(2 * i - 1));
            card.writes_left = cut;
            card.tears = earlier_saves && trial % 2;
            gbx_card_result result = save(NEW);
            finished = result == GBX_CARD_OK;
            assert_true(finished || result == GBX_CARD_REMOVED);
            card.writes_left = NEVER;
            if (earlier_saves || finished || run(GBX_JOB_READ, "OURS") != GBX_CARD_NO_SAVE)
                assert_in_range(load(), earlier_saves && !finished ? OLD : NEW, NEW);
            assert_int_equal(save(4), GBX_CARD_OK);
            assert_int_equal(load(), 4);
            assert_only_ours_changed();
        }
        assert_true(cut > 30);
    }
}

TEST(slow_and_noisy_cards_work)
{
    insert_card();
    card.slowness = 6;
    card.noise = 30;
    for (uint32_t version = 0; version < 9; version++) {
        assert_int_equal(save(version), GBX_CARD_OK);
        assert_int_equal(load(), version);
    }
}

TEST(a_card_put_in_midway_is_not_written_to)
{
    for (int transfers = 4; transfers < 100; transfers++) {
        insert_card();
        other = card;
        other.busy = 2; /* the slot is empty for a moment */
        card.exchange_in = transfers;
        assert_int_equal(save(NEW), GBX_CARD_REMOVED);
        assert_memory_equal(card.sectors, other.sectors, sizeof card.sectors);
    }
}

TEST(damage_falls_back_and_the_whole_record_is_never_replaced)
{
    insert_card();
    save(OLD);
    save(NEW);
    assert_true(load() == NEW && !job.recovered);
    card.sectors[FIRST_DATA + 30][7] ^= 1;
    assert_true(load() == OLD && job.recovered);
    card.writes_left = 2;
    assert_int_equal(save(3), GBX_CARD_REMOVED);
    card.writes_left = NEVER;
    assert_int_equal(load(), OLD);
    card.sectors[FIRST_DATA][7] ^= 1;
    assert_int_equal(run(GBX_JOB_READ, "OURS"), GBX_CARD_CORRUPT);
    assert_true(save(3) == GBX_CARD_OK && load() == 3);
}

TEST(a_deleted_save_does_not_come_back_in_its_block)
{
    insert_card();
    for (int i = 4; i < 16; i++) set_entry(i, 0x51, 1, 0xFF, "MORE");
    save(3);
    save(4);
    assert_int_equal(run(GBX_JOB_DELETE, "OURS"), GBX_CARD_OK);
    assert_int_equal(run(GBX_JOB_READ, "OURS"), GBX_CARD_NO_SAVE);
    assert_true(save(OLD) == GBX_CARD_OK && load() == OLD);
}

static void assert_refused(gbx_card_job_kind kind, const char *name, gbx_card_result result)
{
    card.written_to = true;
    before = card;
    assert_int_equal(run(kind, name), result);
    assert_memory_equal(card.sectors, before.sectors, sizeof card.sectors);
}

TEST(each_refusal_has_its_result_and_changes_nothing)
{
    insert_card();
    for (int i = 4; i < 16; i++) set_entry(i, 0x51, 1, 0xFF, "MORE");
    assert_refused(GBX_JOB_WRITE, "THEIRS", GBX_CARD_FOREIGN);
    assert_refused(GBX_JOB_DELETE, "MORE", GBX_CARD_FOREIGN);
    set_entry(2, 0x51, 1, 0xFF, "LAST");
    set_entry(3, 0xA0, 0, 0xFF, ""); /* but THEIRS still links to it */
    assert_refused(GBX_JOB_WRITE, "OURS", GBX_CARD_FULL);
    card.sectors[5][0] = 0xA0;
    assert_refused(GBX_JOB_WRITE, "OURS", GBX_CARD_CORRUPT);
    assert_refused(GBX_JOB_LIST, "", GBX_CARD_CORRUPT);
    card.sectors[0][0] = 0;
    assert_refused(GBX_JOB_WRITE, "OURS", GBX_CARD_UNFORMATTED);
    card.writes_left = 0;
    assert_refused(GBX_JOB_PROBE, "", GBX_CARD_MISSING);
}

TEST(a_stuck_sector_is_noticed_unless_a_spare_stands_in)
{
    insert_card();
    card.stuck_sector = FIRST_DATA;
    assert_int_equal(save(OLD), GBX_CARD_CORRUPT);
    card.sectors[17][0] = card.sectors[17][127] = FIRST_DATA;
    assert_true(save(OLD) == GBX_CARD_OK && load() == OLD);
    assert_memory_equal(card.sectors[37], payload.data, 128);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(power_cut_after_or_within_any_sector_leaves_the_old_save_or_the_new),
        cmocka_unit_test(slow_and_noisy_cards_work),
        cmocka_unit_test(a_card_put_in_midway_is_not_written_to),
        cmocka_unit_test(damage_falls_back_and_the_whole_record_is_never_replaced),
        cmocka_unit_test(a_deleted_save_does_not_come_back_in_its_block),
        cmocka_unit_test(each_refusal_has_its_result_and_changes_nothing),
        cmocka_unit_test(a_stuck_sector_is_noticed_unless_a_spare_stands_in),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
