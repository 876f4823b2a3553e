#include "runtime/disc/store.h"

#include <greybox/types.h>

#include "runtime/core/bank.h"
#include "runtime/core/probe.h"
#include "runtime/core/system.h"
#include "runtime/psx/cd.h"

#define DISC_COUNTERS(COUNTER) \
    COUNTER(reads)             \
    COUNTER(sectors)           \
    COUNTER(retries)

static struct {
    DISC_COUNTERS(GBX_COUNTER_MEMBER_)
} counters;

static uint32_t file_sector;

const gbx_store_index *gbx_store(void)
{
    return gbx_entry(gbx_entry_count() - 1, GBX_ENTRY_STORE);
}

void gbx_store_read(gbx_cd_read *read, gbx_extent extent, void *target, uint32_t most_failures)
{
    *read = (gbx_cd_read){file_sector + extent.sector, gbx_sectors_for(extent.size), target,
                          most_failures};
    gbx_cd_read_submit(read);
}

void gbx_store_show_life(void)
{
    gbx_the_probe.sectors_read = gbx_cd_count_reads().sectors;
}

static void start(gbx_arena *arena, const gbx_settings *settings)
{
    (void)arena;
    (void)settings;
    gbx_cd_start();
    file_sector = gbx_cd_find_file(GBX_STORE_FILE ";1");
    GBX_ASSERT(file_sector, "this game loads data, and needs its disc; run its .cue file");
}

static void count(void)
{
    static gbx_cd_read_counts before;
    const gbx_cd_read_counts now = gbx_cd_count_reads();
    counters.reads = now.reads - before.reads;
    counters.sectors = now.sectors - before.sectors;
    counters.retries = now.retries - before.retries;
    before = now;
}

const gbx_system gbx_disc_system = {
    .name = "disc",
    .stage = GBX_STAGE_LATE,
    .start = start,
    .draw = count,
    .counters = &counters,
    .counter_names = DISC_COUNTERS(GBX_COUNTER_NAME),
};
