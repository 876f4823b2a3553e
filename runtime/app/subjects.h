/* The game's end of --print. */
#pragma once

#include "runtime/core/arena.h"

/** Once the player has written its requests. It takes memory only if there are any. */
void gbx_subjects_start(gbx_arena *arena);

/** After a frame's ticks: copies each component asked for, so that it is read between ticks. */
void gbx_subjects_publish(void);
