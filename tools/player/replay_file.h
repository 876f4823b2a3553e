/* A .replay file in memory. formats/replay.h has its layout. */
#pragma once

#include "formats/replay.h"
#include "tools/base/error.h"

typedef struct {
    guint32 simulation_version, seed;
    GArray *runs;   /* gbx_input_run */
    GArray *hashes; /* guint32, one a tick */
    GArray *events; /* gbx_replay_event, in order */
} gbx_replay_file;

gbx_replay_file *gbx_replay_file_new(void);
void gbx_replay_file_free(gbx_replay_file *file);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gbx_replay_file, gbx_replay_file_free)

void gbx_replay_file_add_tick(gbx_replay_file *file, const gbx_pad_state pads[GBX_PORT_COUNT],
                              guint32 state_hash);

/** For the tick that was added last. */
void gbx_replay_file_add_arrivals(gbx_replay_file *file, gbx_arrivals arrivals);

/** An error's message starts with the path. */
gbx_replay_file *gbx_replay_file_read(const char *path, GError **error);
bool gbx_replay_file_write(const gbx_replay_file *file, const char *path, GError **error);
