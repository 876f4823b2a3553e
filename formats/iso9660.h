/* The little of ISO 9660 that both the disc writer and the boot ROM need. */
#pragma once

#include <stdint.h>

enum {
    GBX_ISO_SECTOR_BYTES = 2048,
    GBX_ISO_VOLUME_SECTOR = 16,
    GBX_ISO_ROOT_RECORD_OFFSET = 156, /* in that sector */
    GBX_ISO_IS_DIRECTORY = 1 << 1,
};

/** Every number is stored twice, the second time big-endian. The name follows. */
typedef struct __attribute__((packed)) {
    uint8_t length, attribute_length;
    uint32_t sector, sector_big;
    uint32_t size, size_big;
    uint8_t date[7];
    uint8_t flags, interleave_unit, interleave_gap;
    uint16_t volume, volume_big;
    uint8_t name_length;
} gbx_iso_record;
_Static_assert(sizeof(gbx_iso_record) == 33, "ISO 9660 fixes this layout");

/* What a CD-XA sector's subheader says that it holds. */
enum {
    GBX_SUBMODE_END_OF_RECORD = 1 << 0,
    GBX_SUBMODE_AUDIO = 1 << 2,
    GBX_SUBMODE_DATA = 1 << 3,
    GBX_SUBMODE_FORM_2 = 1 << 5,
    GBX_SUBMODE_REAL_TIME = 1 << 6,
    GBX_SUBMODE_END_OF_FILE = 1 << 7,
};

/* A Form 2 sector's subheader and data. */
enum { GBX_FORM_2_BYTES = 8 + 2324 };
