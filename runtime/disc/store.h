/* The game's store on the disc. */
#pragma once

#include "formats/store.h"
#include "runtime/psx/cd_read_protocol.h"

const gbx_store_index *gbx_store(void);

/** Starts a read of whole sectors. With `most_failures` zero, it is tried until it succeeds. */
void gbx_store_read(gbx_cd_read *read, gbx_extent extent, void *target, uint32_t most_failures);

/** Tells the player that the game, though it draws no frame, has not hung. */
void gbx_store_show_life(void);
