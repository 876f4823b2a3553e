/* Which pages lie where in the pool. Each takes blocks in a row, and gives way to one that is
 * wanted more. It reads nothing itself. */
#pragma once

#include <stdbool.h>

#include "formats/store.h"
#include "runtime/core/arena.h"

typedef enum { GBX_PAGE_ABSENT, GBX_PAGE_COMING, GBX_PAGE_PRESENT } gbx_page_state;

typedef struct {
    uint32_t rank; /* the higher, the more it is wanted */
    uint16_t block, state;
} gbx_page;

typedef struct {
    const gbx_stored_page *stored;
    uint32_t page_count, block_count;
    void (*on_eviction)(uint32_t page); /* before its memory is given away */
    gbx_page *pages;
    uint16_t *owners; /* of each block */
    uint8_t *memory;
} gbx_page_pool;

/** Set everything up to `on_eviction` first. */
void gbx_page_pool_start(gbx_page_pool *pool, gbx_arena *arena);

/** Makes an absent page a coming one, in place of the least wanted. False if it cannot without
 *  evicting one that is coming, or whose rank is `limit` or more. */
bool gbx_page_pool_place(gbx_page_pool *pool, uint32_t page, uint32_t limit);

/** Evicts all that are present. */
void gbx_page_pool_empty(gbx_page_pool *pool);

static inline void *gbx_page_memory(const gbx_page_pool *pool, uint32_t page)
{
    return pool->memory + (size_t)pool->pages[page].block * GBX_BLOCK_BYTES;
}
