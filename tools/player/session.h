/* One run of a game, from power-on until it stops. */
#pragma once

#include "tools/base/report.h"
#include "tools/player/capture.h"
#include "tools/player/cards.h"
#include "tools/player/content.h"
#include "tools/player/printer.h"
#include "tools/player/tape.h"

/** Paths are NULL when not wanted. */
typedef struct {
    const char *core, *bios;
    const char *input, *card, *second_card, *record, *replay;
    const char *screenshot, *gif, *wav, *dump_folder;
    const char *const *print; /* Actor.Component, up to a NULL */
    const GPtrArray *types;   /* for `print`: the game's gbx_component_schema, in its order */
    guint frames;             /* zero plays until it is told to stop, or the replay ends */
    bool isolate_timing, sample;
    bool few_hashes; /* check little but a replay's end, so that frames take their true time */
    void (*on_log)(const char *line);
    bool (*interrupted)(void); /* asked every frame whether to stop early */
} gbx_play_options;

typedef enum {
    GBX_SESSION_BOOTING,
    GBX_SESSION_PLAYING,
    GBX_SESSION_FINISHED,
    GBX_SESSION_CRASHED,
    GBX_SESSION_HUNG,
} gbx_session_state;

typedef struct {
    gbx_play_options options;
    gbx_session_state state;
    gbx_emulator *emulator;
    gbx_snapshot snapshot;
    gbx_content content;
    gbx_probe probe; /* as last read */
    GPtrArray *log;
    gbx_tape *tape; /* NULL unless recording or replaying */
    gbx_printer *printer;
    guint frame;                            /* the game's video frames so far */
    gbx_held_pad live_pads[GBX_PORT_COUNT]; /* set by the window */

    char *system_folder;
    gbx_cards cards;
    GArray *input_changes, *samples;
    guint next_change;
    gbx_held_pad scripted_pads[GBX_PORT_COUNT];
    gbx_gif *gif;
    guint32 log_read;
    guint frames_without_progress;
    guint stop_after;
} gbx_session;

/** NULL after reporting why not. */
gbx_session *gbx_session_start(const char *path, const gbx_play_options *options,
                               gbx_report *report);
void gbx_session_free(gbx_session *session);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gbx_session, gbx_session_free)

static inline bool gbx_session_is_running(const gbx_session *session)
{
    return session->state <= GBX_SESSION_PLAYING;
}

static inline bool gbx_session_is_interrupted(const gbx_session *session)
{
    return session->options.interrupted && session->options.interrupted();
}

/** Runs one video frame. */
void gbx_session_step(gbx_session *session);
double gbx_session_frame_seconds(const gbx_session *session);

/** Asks the game to stop after the frame that it is on. */
void gbx_session_request_stop(gbx_session *session);

/** Runs until it has stopped, and writes the files that were asked for. False after reporting a
 *  crash, a hang or a file that could not be written. A divergence is left in `tape`. */
bool gbx_session_finish(gbx_session *session, gbx_report *report);

/** What --json prints. */
char *gbx_session_to_json(const gbx_session *session);

/** The last frame's counters alone, as --json has them under "stats". */
char *gbx_session_counters_to_json(const gbx_session *session);

/** Where and why it crashed or hung, as a diagnostic. */
char *gbx_session_describe_fault(const gbx_session *session);
