#include "runtime/disc/pages.h"

#include "runtime/core/bank.h"
#include "runtime/core/scalar.h"
#include "runtime/core/system.h"
#include "runtime/disc/loading.h"
#include "runtime/disc/store.h"
#include "runtime/psx/system.h"

/* A rank is a round, and below that a nearness in half metres. */
enum {
    NEARNESS_BITS = 8,
    NEAREST = (1 << NEARNESS_BITS) - 1,
    LAST_ROUND = 1 << (31 - NEARNESS_BITS),
    WORTH_A_SWAP = 8, /* how much nearer a page must be than one that is also wanted */
};

/* With a second read waiting, the drive need not pause between them. One more is kept for a page
 * that cannot wait. */
enum { READS_AHEAD = 2, MOST_READS = READS_AHEAD + 1 };

enum { VBLANKS_BEFORE_LOADING_SCREEN = 60 };

typedef struct {
    uint32_t page; /* or zero */
    gbx_cd_read read;
} delivery;

gbx_paging gbx_pages;

static delivery deliveries[MOST_READS];
static uint32_t this_round = 1, blocks_in_use;
static struct {
    uint32_t page;
    gbx_fixed distance;
} most_pressing;

#define EACH_DELIVERY(each) \
    for (delivery *each = deliveries; each != deliveries + MOST_READS; each++)

static void announce(uint32_t page, bool arrived)
{
    const gbx_stored_page *stored = &gbx_pages.pool.stored[page];
    const gbx_bank_header *bank = gbx_page_memory(&gbx_pages.pool, page);
    blocks_in_use += arrived ? gbx_page_blocks(stored) : -gbx_page_blocks(stored);
    if (stored->kind == GBX_PAGE_OF_TRIANGLES) {
        gbx_pages.on_triangles(page, arrived);
    } else if (arrived) {
        const char *problem = gbx_bank_problem(bank, gbx_linked_bank_header()->schema_hash);
        GBX_ASSERT(!problem, "page %u of the disc cannot be used: %s", (unsigned)page, problem);
        gbx_bank_mount_page(bank);
    } else {
        gbx_bank_unmount(bank);
    }
}

static void on_eviction(uint32_t page)
{
    gbx_pages.counters.pages_evicted++;
    announce(page, false);
}

void gbx_pages_start(gbx_arena *arena)
{
    const gbx_store_index *store = gbx_store();
    gbx_pages.pool = (gbx_page_pool){gbx_at(store, store->pages_at), store->page_count,
                                     store->pool_blocks, on_eviction};
    gbx_page_pool_start(&gbx_pages.pool, arena);
}

static void take_arrivals(void)
{
    EACH_DELIVERY (each) {
        if (!each->page || each->read.state != GBX_READ_DONE) continue;
        gbx_pages.pool.pages[each->page].state = GBX_PAGE_PRESENT;
        gbx_pages.counters.pages_read++;
        announce(each->page, true);
        each->page = 0;
    }
    gbx_pages.counters.bytes_in_pool = blocks_in_use * GBX_BLOCK_BYTES;
}

void gbx_pages_begin_round(void)
{
    take_arrivals();
    most_pressing.page = 0;
    if (++this_round < LAST_ROUND) return;
    this_round = 1;
    for (uint32_t i = 1; i < gbx_pages.pool.page_count; i++) gbx_pages.pool.pages[i].rank = 1;
}

static uint32_t rank_of(gbx_wish wish, gbx_fixed distance)
{
    return (this_round + wish) << NEARNESS_BITS |
           (uint32_t)(NEAREST - gbx_clamp(distance / (GBX_ONE / 2) + NEAREST / 2, 0, NEAREST));
}

void gbx_want_page(uint32_t page, gbx_wish wish, gbx_fixed distance)
{
    gbx_page *wanted = &gbx_pages.pool.pages[page];
    const uint32_t rank = rank_of(wish, distance);
    if (rank > wanted->rank) wanted->rank = rank;
    if (wanted->state != GBX_PAGE_ABSENT) return;
    if (most_pressing.page && most_pressing.distance <= distance) return;
    most_pressing.page = page;
    most_pressing.distance = distance;
}

/* The delivery of a page, or with zero a spare one, among the first `count`. */
static delivery *delivery_of(uint32_t page, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++)
        if (deliveries[i].page == page) return &deliveries[i];
    return NULL;
}

static bool send_for(delivery *spare, uint32_t page, uint32_t limit)
{
    const gbx_stored_page *stored = &gbx_pages.pool.stored[page];
    if (!spare || !gbx_page_pool_place(&gbx_pages.pool, page, limit)) return false;
    spare->page = page;
    gbx_store_read(
        &spare->read,
        (gbx_extent){stored->sector, stored->sector_count * (uint32_t)GBX_ISO_SECTOR_BYTES},
        gbx_page_memory(&gbx_pages.pool, page), 0);
    return true;
}

/* Pages are read in bursts, which leaves the drive to XA music in between. */
bool gbx_pages_read_ahead(bool at_once)
{
    static bool in_burst;
    in_burst = most_pressing.page &&
               gbx_pages.pool.pages[most_pressing.page].state == GBX_PAGE_ABSENT &&
               (in_burst || at_once || most_pressing.distance < gbx_store()->read_ahead / 2);
    return in_burst && send_for(delivery_of(0, READS_AHEAD), most_pressing.page,
                                rank_of(GBX_WISH_NEARBY, most_pressing.distance) - WORTH_A_SWAP);
}

void gbx_pages_send_for(uint32_t page)
{
    if (gbx_pages.pool.pages[page].state == GBX_PAGE_ABSENT)
        send_for(delivery_of(0, READS_AHEAD), page, (this_round - 1) << NEARNESS_BITS);
}

static void wait_for(const delivery *coming)
{
    const uint32_t started = gbx_cycles();
    gbx_loading_wait(&coming->read, gbx_pages.settling ? 0 : VBLANKS_BEFORE_LOADING_SCREEN);
    take_arrivals();
    gbx_disc_delay |= gbx_pages.settling ? GBX_DELAY_LOAD : GBX_DELAY_STALL;
    if (!gbx_pages.settling) gbx_pages.counters.stall_cycles += gbx_cycles() - started;
}

void gbx_pages_finish_reads(void)
{
    EACH_DELIVERY (each)
        if (each->page) wait_for(each);
}

bool gbx_require_page(uint32_t page, gbx_wish wish)
{
    take_arrivals();
    if (gbx_page_is_present(page)) return true;
    /* The simulation must go on, whatever that takes from the picture. */
    const uint32_t limit =
        wish == GBX_WISH_UNDERFOOT ? UINT32_MAX : (this_round + wish) << NEARNESS_BITS;
    if (!delivery_of(page, MOST_READS) && !send_for(&deliveries[READS_AHEAD], page, limit)) {
        gbx_pages_finish_reads();
        gbx_loading_end();
        if (!send_for(&deliveries[READS_AHEAD], page, limit)) return false;
    }
    gbx_pages.counters.stalls += !gbx_pages.settling;
    wait_for(delivery_of(page, MOST_READS));
    gbx_loading_end();
    return true;
}

uint32_t gbx_pages_sectors_missing(void)
{
    const gbx_page_pool *pool = &gbx_pages.pool;
    uint32_t sectors = 0;
    for (uint32_t page = 1; page < pool->page_count; page++)
        if (pool->pages[page].state == GBX_PAGE_ABSENT &&
            pool->pages[page].rank >> NEARNESS_BITS >= this_round)
            sectors += pool->stored[page].sector_count;
    return sectors;
}
