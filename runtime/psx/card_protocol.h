/* Reads or writes one sector of a memory card, in as many transfers as that takes. */
#pragma once

#include <stdbool.h>

#include "formats/card.h"

enum {
    GBX_CARD_TRANSFER_BYTES = 140,
    GBX_CARD_PATIENCE = 100000, /* cycles; Sony's cards take 31,000 over one byte of a read */
};

typedef enum {
    GBX_SECTOR_PENDING,
    GBX_SECTOR_DONE,
    GBX_SECTOR_NO_ANSWER,
    GBX_SECTOR_OTHER_CARD,
    GBX_SECTOR_FAULTY,
} gbx_sector_outcome;

/** Zero it for each piece of work on a card. */
typedef struct {
    gbx_card_sector sector; /* to write, or as read */
    uint16_t address;
    bool writing;
    bool written_to; /* the card says so from its first write until it is taken out */

    /* The next transfer, and whether the card needs a rest before it. */
    uint8_t bytes[GBX_CARD_TRANSFER_BYTES];
    uint16_t length;
    bool rest;

    uint8_t reads_failed, writes_failed;
} gbx_card_link;

void gbx_card_link_begin(gbx_card_link *link, uint32_t address, bool writing);

/** After each transfer. A write is done once it has been read back. */
gbx_sector_outcome gbx_card_link_step(gbx_card_link *link, uint32_t received);
