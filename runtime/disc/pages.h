/* Pages on their way from the disc to the pool: those that must come now, and those that may come
 * in the background. */
#pragma once

#include <greybox/types.h>

#include "runtime/disc/page_pool.h"

#define GBX_STREAMING_COUNTERS(COUNTER)                                \
    COUNTER(pages_read)                                                \
    COUNTER(pages_evicted)                                             \
    COUNTER(stalls) /* pages that a tick or a frame had to wait for */ \
    COUNTER(stall_cycles)                                              \
    COUNTER(meshes_dropped) /* in view, with no room in the pool */    \
    COUNTER(bytes_in_pool)                                             \
    COUNTER(cycles)

typedef struct {
    gbx_page_pool pool;
    bool settling; /* until a scene's first tick is over, waiting is loading, and no stall */
    struct {
        GBX_STREAMING_COUNTERS(GBX_COUNTER_MEMBER_)
    } counters;

    /* Paged collision sets these. */
    void (*on_triangles)(uint32_t page, bool arrived);
    void (*want_triangles)(bool everywhere);
} gbx_paging;

extern gbx_paging gbx_pages;

/** How many rounds a wish keeps its page from being evicted for a mesh in view, or one nearby. */
typedef enum { GBX_WISH_NEARBY = 0, GBX_WISH_IN_VIEW = 32, GBX_WISH_UNDERFOOT = 48 } gbx_wish;

void gbx_pages_start(gbx_arena *arena);

/** Takes in what has arrived. Wishes that are not made again grow weaker with each round. */
void gbx_pages_begin_round(void);

/** `distance` is how far something must move before the page is needed. */
void gbx_want_page(uint32_t page, gbx_wish wish, gbx_fixed distance);

/** Starts reading the round's most pressing page, if there is room and time. False if not. */
bool gbx_pages_read_ahead(bool at_once);

/** Starts reading a page, if that takes nothing from those that are wanted. */
void gbx_pages_send_for(uint32_t page);

/** Waits for a page that has been wished for. False if there is no room for it. */
bool gbx_require_page(uint32_t page, gbx_wish wish);

/** Waits for all that are coming. */
void gbx_pages_finish_reads(void);

/** The sectors of the absent pages that this round has wished for. */
uint32_t gbx_pages_sectors_missing(void);

static inline bool gbx_page_is_present(uint32_t page)
{
    return gbx_pages.pool.pages[page].state == GBX_PAGE_PRESENT;
}
