/** Game time: 60 ticks a second, on NTSC and PAL alike, however long frames take. */
#pragma once

#include <greybox/types.h>

/** The length of the running tick in seconds. It is 68 or 69 steps, so that a second's ticks add
 *  up to exactly GBX_ONE. */
gbx_fixed gbx_dt(void);

/** How many ticks have finished since the game started. */
uint32_t gbx_ticks(void);
