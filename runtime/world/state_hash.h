/* The state that the world itself keeps. */
#pragma once

#include "runtime/core/arena.h"

/** Keeps the persistent variables' first values. */
void gbx_persistent_start(gbx_arena *arena);

/** gbx_world_hash without the systems. */
uint32_t gbx_hash_own_state(void);
