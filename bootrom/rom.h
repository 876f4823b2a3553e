#pragma once

#include <stdbool.h>
#include <stdint.h>

#include "formats/iso9660.h"

/* Called by reset.S, in this order. */
void rom_set_up_memory(void);
void rom_before_boot(void);
_Noreturn void rom_boot_disc(void);

_Noreturn void rom_start_game(uint32_t entry, uint32_t global_pointer, uint32_t stack);

bool rom_cd_start(void);

/** `target` is word-aligned. */
bool rom_cd_read(uint32_t first_sector, uint32_t sector_count, void *target);
