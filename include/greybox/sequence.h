/** Timed sequences: steps that are written from top to bottom and run over many ticks. Keep one in
 *  a component's STATE, where it starts stopped, and call gbx_sequence_start to play it.
 *
 *      gbx_sequence *steps = &trap->steps;
 *      if (!gbx_sequence_tick(steps)) return;
 *      if (gbx_sequence_once(steps)) gbx_log("click");
 *      gbx_sequence_wait(steps, GBX_FX(0.5));
 *      if (gbx_sequence_during(steps, GBX_FX(2))) trap->height = gbx_sequence_progress(steps);
 *      gbx_sequence_until(steps, trap->is_empty);
 *      gbx_sequence_end(steps);
 *
 *  Steps are told apart by their order, so make the same calls on every tick: put no step inside
 *  an `if`. A step begins on the tick when the one before it ends. */
#pragma once

#include <greybox/types.h>

typedef struct {
    gbx_fixed elapsed, progress; /* of the current step */
    uint16_t current, visited;
    uint32_t phase;
} gbx_sequence;

/** From its first step, also if it is running. Its next tick is its time zero. */
void gbx_sequence_start(gbx_sequence *sequence);
void gbx_sequence_stop(gbx_sequence *sequence);
bool gbx_sequence_running(const gbx_sequence *sequence);

/** Call it once a tick, before the steps. False if the sequence is not running. */
bool gbx_sequence_tick(gbx_sequence *sequence);

/* The steps. */

/** True once, and takes no time. */
bool gbx_sequence_once(gbx_sequence *sequence);
void gbx_sequence_wait(gbx_sequence *sequence, gbx_fixed seconds);
void gbx_sequence_until(gbx_sequence *sequence, bool condition);

/** True on each of its ticks, and at least once. */
bool gbx_sequence_during(gbx_sequence *sequence, gbx_fixed seconds);

/** After gbx_sequence_during: from 0 to exactly GBX_ONE on its last tick. */
static inline gbx_fixed gbx_sequence_progress(const gbx_sequence *sequence)
{
    return sequence->progress;
}

/** Goes back to the first step, which runs on the next tick. No time is lost. */
void gbx_sequence_loop(gbx_sequence *sequence);

/** Stops the sequence, and is true on that tick. */
bool gbx_sequence_end(gbx_sequence *sequence);
