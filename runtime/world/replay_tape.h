/* The game's end of --record and --replay. With neither, each of these does nothing. */
#pragma once

#include "formats/replay.h"

/** Before the player writes its requests. */
void gbx_tape_start(void);

/** After that, and before the first scene: records the seed, or applies the replay's. */
void gbx_tape_seed(void);

/** Whether a replay has played its last tick. */
bool gbx_tape_has_ended(void);

/** Around each tick. The first waits if the player has fallen behind. */
void gbx_tape_begin_tick(void);
void gbx_tape_end_tick(void);

/** Records the ports' input, or replaces it with the replay's. Returns whether it replaced it. */
bool gbx_tape_pass(gbx_pad_state pads[GBX_PORT_COUNT]);
