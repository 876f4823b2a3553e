/* What the frame loop tells the player, through the probe. */
#pragma once

#include "runtime/core/system.h"

void gbx_counters_start(gbx_arena *arena, const gbx_system *const *systems, uint32_t system_count);

/** Moves every system's counters into the record of whole frames, and zeroes them. */
void gbx_counters_end_frame(void);

/** Describes every actor, and hashes the world. */
void gbx_report_world(gbx_arena *arena);
