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
