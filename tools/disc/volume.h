/* An ISO 9660 volume with one directory, as a PlayStation reads it. */
#pragma once

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct {
    const char *name; /* 8.3 in capitals, with no version */
    const void *data;
    uint32_t size;
    bool interleaved; /* it is whole Form 2 sectors, of GBX_FORM_2_BYTES each */
} gbx_disc_file;

typedef struct {
    const char *label;
    const gbx_disc_file *files; /* sorted by name; a BIOS reads only a sector of them, about 30 */
    size_t file_count;
} gbx_volume;

uint32_t gbx_volume_sectors(const gbx_volume *volume);

/** Fills that many raw sectors. The same volume always gives the same bytes. */
void gbx_volume_write(const gbx_volume *volume, uint8_t *image);
