/* What the first block of a card says about the rest. Blocks count from 0 after it. */
#pragma once

#include <greybox/card.h>

#include "formats/card.h"

enum { GBX_NO_BLOCK = -1 };

/** Starts as zeros. */
typedef struct {
    gbx_card_listing listing;
    uint8_t first_blocks[GBX_CARD_BLOCKS]; /* of the listing's files */
    uint32_t unused, deleted, linked_to;   /* a bit for each block */
    uint32_t broken[GBX_CARD_SPARE_COUNT];
    bool damaged;
} gbx_card_directory;

/** Takes in each sector from GBX_CARD_ENTRIES_AT up to GBX_CARD_SPARES_AT. */
void gbx_directory_add(gbx_card_directory *directory, uint32_t address,
                       const gbx_card_sector *sector);

/** Each gives GBX_NO_BLOCK if there is none. A find also gives the file's length. */
int gbx_directory_find(const gbx_card_directory *directory, const char *name, uint32_t *blocks);
int gbx_directory_free_block(const gbx_card_directory *directory);

/** Where a sector of a block is kept. */
uint32_t gbx_directory_address(const gbx_card_directory *directory, int block, uint32_t sector);
