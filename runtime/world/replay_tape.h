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

/** The result of what is under way, if it reaches the simulation in this tick; otherwise zero.
 *  `result_of` gives zero until there is one, and one that has come is held back until `is_due`. A
 *  replay gives the result that was recorded, in the same tick, and waits for the device then. */
uint32_t gbx_tape_await(gbx_arrival arrival, uint32_t (*result_of)(void), bool is_due);

/** Records the ports' input, or replaces it with the replay's. Returns whether it replaced it. */
bool gbx_tape_pass(gbx_pad_state pads[GBX_PORT_COUNT]);
