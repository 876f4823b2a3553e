/* Raw CD-ROM XA sectors. The disc writer needs nothing but the C library. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

enum { GBX_RAW_SECTOR_BYTES = 2352 };

enum {
    GBX_SUBMODE_END_OF_RECORD = 1 << 0,
    GBX_SUBMODE_DATA = 1 << 3,
    GBX_SUBMODE_END_OF_FILE = 1 << 7,
};

/** Makes a Mode 2 Form 1 sector of 2,048 bytes of data, with its address and error correction. */
void gbx_encode_data_sector(uint8_t raw[GBX_RAW_SECTOR_BYTES], uint32_t number, uint8_t submode,
                            const uint8_t *data);

/** False for a Mode 2 Form 1 sector that fails its error detection code. */
bool gbx_sector_is_intact(const uint8_t raw[GBX_RAW_SECTOR_BYTES]);
