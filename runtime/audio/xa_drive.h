/* Keeps the drive playing the track that is wanted, from interrupts. After any failure it resets
 * the drive and goes on from where it was, for as long as the track is wanted. */
#pragma once

#include <stdbool.h>

#include "formats/xa.h"

typedef enum {
    GBX_XA_IDLE,
    GBX_XA_SEEKING,
    GBX_XA_PLAYING,
    GBX_XA_RECOVERING,
    GBX_XA_STOPPING
} gbx_xa_state;

/** The counts run from the start of the game. Time-outs are among the errors. */
typedef struct {
    gbx_xa_state state;
    uint32_t loops, errors, timeouts;
    uint32_t interruptions; /* by reads of data */
} gbx_xa_status;

/** `file_sector` is where GBX_XA_FILE starts. */
void gbx_xa_play(const gbx_stream_clip *clip, uint32_t file_sector);
void gbx_xa_set_loop(bool loop);

/** Lets the track play to its end, but gives it up at a failure. */
void gbx_xa_let_finish(void);

/** It becomes idle in a bounded time, whatever the drive does. */
void gbx_xa_stop(void);

/** For gbx_cd_lend_drive. Afterwards the track goes on from where it was. */
void gbx_xa_lend_drive(bool is_lent);

gbx_xa_status gbx_xa_get_status(void);
