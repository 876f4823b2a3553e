#include "runtime/disc/page_pool.h"

_Static_assert(sizeof(gbx_page) == GBX_BYTES_PER_PAGE, "the build's RAM check must know");

void gbx_page_pool_start(gbx_page_pool *pool, gbx_arena *arena)
{
    pool->pages = GBX_ARENA_ARRAY(arena, gbx_page, pool->page_count);
    pool->owners = GBX_ARENA_ARRAY(arena, uint16_t, pool->block_count);
    pool->memory = gbx_arena_take(arena, (size_t)pool->block_count * GBX_BLOCK_BYTES);
}

static void give_blocks(gbx_page_pool *pool, uint32_t page, uint32_t owner)
{
    for (uint32_t i = 0; i < gbx_page_blocks(&pool->stored[page]); i++)
        pool->owners[pool->pages[page].block + i] = (uint16_t)owner;
}

static void evict_from(gbx_page_pool *pool, uint32_t block)
{
    const uint32_t page = pool->owners[block];
    if (pool->pages[page].state != GBX_PAGE_PRESENT) return;
    pool->on_eviction(page);
    pool->pages[page].state = GBX_PAGE_ABSENT;
    give_blocks(pool, page, 0);
}

/* Zero for a free block. */
static uint32_t cost_of(const gbx_page_pool *pool, uint32_t block)
{
    const gbx_page *owner = &pool->pages[pool->owners[block]];
    return owner->state == GBX_PAGE_COMING ? UINT32_MAX : owner->rank;
}

bool gbx_page_pool_place(gbx_page_pool *pool, uint32_t page, uint32_t limit)
{
    const uint32_t blocks = gbx_page_blocks(&pool->stored[page]);
    uint32_t end = pool->block_count, best = UINT32_MAX;
    if (pool->stored[page].kind == GBX_PAGE_OF_TRIANGLES && end > GBX_BLOCKS_FOR_COLLISION)
        end = GBX_BLOCKS_FOR_COLLISION;
    /* Each row of blocks that is found lowers the limit to what its dearest one costs. */
    for (uint32_t start = 0, block = 0, dearest = 0; block < end && limit;) {
        const uint32_t cost = cost_of(pool, block++);
        if (cost > dearest) dearest = cost;
        if (cost >= limit) {
            start = block;
            dearest = 0;
        } else if (block - start == blocks) {
            best = start;
            limit = dearest;
            block = ++start;
            dearest = 0;
        }
    }
    if (best == UINT32_MAX) return false;
    for (uint32_t i = 0; i < blocks; i++) evict_from(pool, best + i);
    pool->pages[page].block = (uint16_t)best;
    pool->pages[page].state = GBX_PAGE_COMING;
    give_blocks(pool, page, page);
    return true;
}

void gbx_page_pool_empty(gbx_page_pool *pool)
{
    for (uint32_t block = 0; block < pool->block_count; block++) evict_from(pool, block);
}
