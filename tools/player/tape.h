/* The player's end of --record and --replay: ticks go to and from the game through the probe. */
#pragma once

#include "tools/player/replay_file.h"
#include "tools/player/snapshot.h"

typedef struct {
    gbx_replay_file *played;   /* NULL when only recording */
    gbx_replay_file *recorded; /* every tick so far, with the hashes that it really had */
    bool few_hashes;           /* the game leaves most of them zero */
    bool diverged;
    guint first_bad_tick;

    guint next_event, next_run, ticks_into_run;
} gbx_tape;

/** `replay_path` may be NULL. */
gbx_tape *gbx_tape_new(const char *replay_path, GError **error);
void gbx_tape_free(gbx_tape *tape);

/** Takes the ticks that the game has run, and lets it run more. It changes `request` and the
 *  snapshot's RAM together, or neither. */
void gbx_tape_exchange(gbx_tape *tape, gbx_snapshot *snapshot, gbx_probe_tape *request);

/** With few hashes, compares that of the stopped game, if the replay was played to its end. */
void gbx_tape_check_end(gbx_tape *tape, guint32 state_hash);

/** Keeps the input of a tick that never ended, so that the recording repeats the fault. */
void gbx_tape_add_unfinished_tick(gbx_tape *tape, const gbx_snapshot *snapshot,
                                  const gbx_probe_tape *request);

/** Whether its hashes can be expected to hold. */
bool gbx_tape_is_of_this_simulation(const gbx_tape *tape);

/** Where it diverged, why that may be, and the remedy. */
char *gbx_tape_describe_divergence(const gbx_tape *tape);
