/* Waiting for the disc, behind the loading screen. It may be done in a tick or in a draw hook. */
#pragma once

#include "runtime/psx/cd_read_protocol.h"

/** The bar starts again, and is full after that many more sectors. */
void gbx_loading_expect(uint32_t sectors);

/** Returns when the read has ended. The screen comes up once `patience` video frames have passed,
 *  and then stays up. */
void gbx_loading_wait(const gbx_cd_read *read, uint32_t patience);

/** Gives the display back to the game. If the screen was up, the GPU is left idle. */
void gbx_loading_end(void);
