/* The PS-X EXE file: this header padded to one sector, then the image. */
#pragma once

#include <stdint.h>

#define GBX_EXE_MAGIC "PS-X EXE"
/* Tells the player that the image starts with a gbx_probe. */
#define GBX_EXE_MAKER "Made with Greybox"

enum { GBX_EXE_HEADER_BYTES = 2048 };

typedef struct {
    char magic[8];
    uint32_t unused[2];
    uint32_t entry, global_pointer;
    uint32_t load_address, load_size;
    uint32_t data_address, data_size, bss_address, bss_size;
    uint32_t stack_base, stack_offset;
    uint32_t saved_registers[5];
    char region[180]; /* emulators look for the region's name here */
    char maker[32];
} gbx_exe_header;
_Static_assert(sizeof(gbx_exe_header) == 0x120, "the console fixes this layout");
