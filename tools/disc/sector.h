/* Raw CD-ROM XA sectors. The disc writer needs nothing but the C library. */
#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "formats/iso9660.h"

enum { GBX_RAW_SECTOR_BYTES = 2352 };

/** Makes a Mode 2 Form 1 sector of 2,048 bytes of data, with its address and error correction. */
void gbx_encode_data_sector(uint8_t raw[GBX_RAW_SECTOR_BYTES], uint32_t number, uint8_t submode,
                            const uint8_t *data);

/** Makes a Mode 2 Form 2 sector, which has no error correction. */
void gbx_encode_form_2_sector(uint8_t raw[GBX_RAW_SECTOR_BYTES], uint32_t number,
                              const uint8_t contents[GBX_FORM_2_BYTES]);

/** False for a Mode 2 Form 1 sector that fails its error detection code. */
bool gbx_sector_is_intact(const uint8_t raw[GBX_RAW_SECTOR_BYTES]);
