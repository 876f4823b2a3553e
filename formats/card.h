/* The console's memory card, and a Greybox save in one of its blocks. */
#pragma once

#include <stdint.h>

enum {
    GBX_CARD_SECTOR_BYTES = 128,
    GBX_CARD_BLOCK_SECTORS = 64,
    GBX_CARD_BLOCK_BYTES = GBX_CARD_BLOCK_SECTORS * GBX_CARD_SECTOR_BYTES,

    /* The sectors of the first block. The header begins with "MC". */
    GBX_CARD_HEADER_AT = 0,
    GBX_CARD_ENTRIES_AT = 1,
    GBX_CARD_BROKEN_LIST_AT = 16, /* each names a sector that a spare stands in for */
    GBX_CARD_SPARES_AT = 36,
    GBX_CARD_SPARE_COUNT = 20,
    GBX_CARD_WRITE_TEST_AT = 63,

    GBX_BLOCK_FIRST = 0x51,
    GBX_BLOCK_MIDDLE = 0x52,
    GBX_BLOCK_LAST = 0x53,
    GBX_BLOCK_UNUSED = 0xA0,
    GBX_BLOCK_DELETED_FIRST = 0xA1,
    GBX_BLOCK_DELETED_LAST = 0xA3,
    GBX_NO_NEXT_BLOCK = 0xFFFF,

    /* A save's block: the title, three icon frames, and two records of a header and data. */
    GBX_SAVE_RECORDS_AT = 4,
    GBX_SAVE_RECORD_SECTORS = 30,
    GBX_SAVE_MAGIC = 0x31565347, /* "GSV1"; a new layout needs a new one */
    GBX_ICON_FRAMES_BASE = 0x10,
};

/** The last byte of the sector is the XOR of the others. */
typedef struct {
    uint32_t state, file_bytes;
    uint16_t next_block;
    char name[21];
} gbx_card_entry;

typedef struct {
    char magic[2];               /* "SC" */
    uint8_t icon_frames, blocks; /* the first counts from GBX_ICON_FRAMES_BASE */
    uint8_t shift_jis[64], reserved[28];
    uint16_t palette[16];
} gbx_card_title;

typedef struct {
    uint32_t magic;
    uint32_t sequence; /* from 1; a record that was never written has 0 */
    uint32_t version, size;
    uint32_t checksum; /* zlib's CRC-32 of the members above and then the data */
} gbx_save_header;

typedef union {
    uint8_t bytes[GBX_CARD_SECTOR_BYTES];
    gbx_card_entry entry;
    uint32_t broken_sector;
    gbx_card_title title;
    gbx_save_header header;
} gbx_card_sector;

_Static_assert(sizeof(gbx_card_sector) == 128 && sizeof(gbx_save_header) == 20, "fixed layouts");

static inline uint8_t gbx_card_xor(const uint8_t *bytes, uint32_t count)
{
    uint8_t sum = 0;
    while (count--) sum ^= *bytes++;
    return sum;
}
