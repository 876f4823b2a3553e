#include "tools/player/session.h"

#include <string.h>

#include "tools/base/files.h"
#include "tools/base/installation.h"
#include "tools/player/input_file.h"
#include "tools/player/session_files.h"

static bool power_on(gbx_session *session, const char *path, GError **error)
{
    const gbx_play_options *options = &session->options;
    g_autofree char *core =
        options->core ? g_strdup(options->core) : gbx_require(&gbx_emulator_core, error);
    session->system_folder = core ? gbx_scratch_new(error) : NULL;
    if (!session->system_folder ||
        !gbx_content_prepare(&session->content, path, session->system_folder, error) ||
        !gbx_cards_read(&session->cards, session->system_folder, session->content.path, error) ||
        !gbx_install_rom(options->bios, session->system_folder, error))
        return false;
    if (!session->content.has_probe && (options->record || options->replay))
        return gbx_set_error(error, "%s: only a Greybox game can be recorded or replayed", path);
    session->emulator =
        gbx_emulator_start(core, session->system_folder, session->content.path, error);
    session->snapshot.emulator = session->emulator;
    return session->emulator && gbx_cards_insert(&session->cards, session->emulator, error);
}

static bool attach_tape_and_printer(gbx_session *session, GError **error)
{
    const gbx_play_options *options = &session->options;
    session->printer = gbx_printer_new(options->print, options->types, error);
    if (!session->printer) return false;
    if (!options->record && !options->replay) return true;
    session->tape = gbx_tape_new(options->replay, error);
    if (session->tape)
        session->tape->few_hashes = options->few_hashes && options->replay && !options->record;
    return session->tape != NULL;
}

gbx_session *gbx_session_start(const char *path, const gbx_play_options *options,
                               gbx_report *report)
{
    g_autoptr(gbx_session) session = g_new(gbx_session, 1);
    *session = (gbx_session){
        .options = *options,
        .cards.paths = {options->card, options->second_card},
        .log = g_ptr_array_new_with_free_func(g_free),
        .live_pads = {GBX_NOTHING_HELD, GBX_NOTHING_HELD},
        .scripted_pads = {GBX_NOTHING_HELD, GBX_NOTHING_HELD},
        .input_changes = options->input ? gbx_input_file_read(options->input, report)
                                        : g_array_new(FALSE, FALSE, sizeof(gbx_input_change)),
        .samples = g_array_new(FALSE, FALSE, sizeof(gint16)),
        .gif = gbx_gif_new(),
        .stop_after = options->frames,
    };
    g_autoptr(GError) error = NULL;
    if (!session->input_changes) return NULL;
    if (attach_tape_and_printer(session, &error) && power_on(session, path, &error))
        return g_steal_pointer(&session);
    gbx_report_error(report, NULL, error);
    return NULL;
}

void gbx_session_free(gbx_session *session)
{
    g_clear_pointer(&session->emulator, gbx_emulator_stop);
    g_clear_pointer(&session->system_folder, gbx_scratch_free);
    g_clear_pointer(&session->input_changes, g_array_unref);
    g_clear_pointer(&session->tape, gbx_tape_free);
    g_clear_pointer(&session->printer, gbx_printer_free);
    gbx_snapshot_clear(&session->snapshot);
    gbx_cards_clear(&session->cards);
    gbx_content_clear(&session->content);
    gbx_gif_free(session->gif);
    g_ptr_array_unref(session->log);
    g_array_unref(session->samples);
    g_free(session);
}

double gbx_session_frame_seconds(const gbx_session *session)
{
    return session->probe.pal ? 1 / 49.76 : 1 / 59.82;
}

static void hold_pads(gbx_session *session)
{
    /* By the time that the probe says a game is running, its first frame has begun. */
    guint coming = session->frame + (session->probe.state == GBX_GAME_RUNNING);
    for (; session->next_change < session->input_changes->len; session->next_change++) {
        const gbx_input_change *change =
            &g_array_index(session->input_changes, gbx_input_change, session->next_change);
        if (change->frame > coming) break;
        gbx_held_pad *pad = &session->scripted_pads[change->port];
        gbx_pad_model model = change->swaps_pad ? change->held.model : pad->model;
        *pad = change->held;
        pad->model = model;
    }
    for (int port = 0; port < GBX_PORT_COUNT; port++) {
        gbx_held_pad held = session->scripted_pads[port];
        held.buttons |= session->live_pads[port].buttons;
        for (int axis = 0; axis < 4; axis++)
            if (held.sticks[axis] == GBX_STICK_CENTER)
                held.sticks[axis] = session->live_pads[port].sticks[axis];
        session->emulator->pads[port] = held;
    }
}

static void add_log_line(gbx_session *session, char *line)
{
    g_ptr_array_add(session->log, line);
    if (session->options.on_log) session->options.on_log(line);
}

static void read_log(gbx_session *session)
{
    /* The game may be part of the way through writing over the oldest line. */
    enum { LONGEST_LINE = 256, SAFE_BYTES = GBX_LOG_BYTES - LONGEST_LINE };
    guint32 written = session->probe.log_written;
    char ring[GBX_LOG_BYTES];
    gbx_snapshot_read(&session->snapshot, session->probe.log, ring, sizeof ring);
    if (written - session->log_read > SAFE_BYTES) {
        guint32 resume = written - SAFE_BYTES;
        while (resume != written && ring[resume++ % GBX_LOG_BYTES]) {
        }
        add_log_line(session, g_strdup_printf("(%u bytes of log were lost; log less in one frame)",
                                              resume - session->log_read));
        session->log_read = resume;
    }
    g_autoptr(GString) line = g_string_new(NULL);
    for (; session->log_read != written; session->log_read++) {
        char character = ring[session->log_read % GBX_LOG_BYTES];
        if (character) {
            g_string_append_c(line, character);
            continue;
        }
        add_log_line(session, g_strchomp(g_utf8_make_valid(line->str, -1)));
        g_string_truncate(line, 0);
    }
}

static void write_requests(gbx_session *session)
{
    const gbx_play_options *options = &session->options;
    gbx_probe *probe = &session->probe;
    const gbx_probe before = *probe;
    probe->stop_after = session->stop_after;
    probe->options = (options->isolate_timing ? GBX_PROBE_ISOLATE_TIMING : 0U) |
                     (options->sample ? GBX_PROBE_SAMPLE : 0U) |
                     (session->tape ? GBX_PROBE_RECORD : 0U) |
                     (options->replay ? GBX_PROBE_REPLAY : 0U);
    if (session->tape && session->tape->few_hashes) probe->options |= GBX_PROBE_FEW_HASHES;
    if (session->tape) gbx_tape_exchange(session->tape, &session->snapshot, &probe->tape);
    if (options->replay && !session->tape->diverged) probe->options |= GBX_PROBE_REPLAY_ARRIVALS;
    gbx_printer_exchange(session->printer, &session->snapshot, probe, options->on_log);
    if (memcmp(probe, &before, sizeof before) == 0) return;
    gbx_snapshot_write(&session->snapshot, GBX_PROBE_OFFSET, probe, sizeof *probe);
    gbx_snapshot_write_back(&session->snapshot);
}

static bool has_hung(const gbx_session *session)
{
    /* The video frames that each of these may take. */
    enum { BOOT_THROUGH_A_BIOS = 2400, SLOWEST_FRAME = 600, CRASH_REPORT = 30 };
    const guint waited = session->frames_without_progress;
    if (session->probe.state == GBX_GAME_LOADED) return waited > BOOT_THROUGH_A_BIOS;
    return waited > SLOWEST_FRAME ||
           (waited > CRASH_REPORT && gbx_snapshot_cpu(&session->snapshot).faulted);
}

static gbx_session_state follow_probe(gbx_session *session)
{
    gbx_probe probe;
    gbx_snapshot_read(&session->snapshot, GBX_PROBE_OFFSET, &probe, sizeof probe);
    bool alive = probe.magic == GBX_PROBE_MAGIC && probe.version == GBX_PROBE_VERSION &&
                 probe.state != GBX_GAME_LOADED;
    bool progressed = alive && (probe.state != session->probe.state ||
                                probe.drawn_frames != session->probe.drawn_frames ||
                                probe.sectors_read != session->probe.sectors_read);
    session->frames_without_progress = progressed ? 0 : session->frames_without_progress + 1;
    if (alive) {
        session->probe = probe;
        read_log(session);
        write_requests(session);
    }
    if (session->probe.state == GBX_GAME_STOPPED) return GBX_SESSION_FINISHED;
    if (session->probe.state == GBX_GAME_CRASHED) return GBX_SESSION_CRASHED;
    if (has_hung(session)) return GBX_SESSION_HUNG;
    return session->probe.state == GBX_GAME_RUNNING ? GBX_SESSION_PLAYING : GBX_SESSION_BOOTING;
}

/* A Greybox game's first sound begins in the video frame in which it is first seen to run. */
static void record_sound(gbx_session *session, bool was_playing)
{
    const GArray *sound = session->emulator->sound;
    bool playing = session->content.has_probe ? session->state == GBX_SESSION_PLAYING : was_playing;
    guint frame = session->frame - !session->content.has_probe;
    if (session->options.wav && playing && (!session->stop_after || frame < session->stop_after))
        g_array_append_vals(session->samples, sound->data, sound->len);
}

static void record(gbx_session *session)
{
    /* A Greybox game's first picture reaches the screen two video frames after it was begun. */
    if (session->options.gif && session->frame >= 2)
        gbx_gif_add(session->gif, gbx_snapshot_picture(&session->snapshot),
                    gbx_session_frame_seconds(session));
}

void gbx_session_step(gbx_session *session)
{
    hold_pads(session);
    gbx_emulator_run_frame(session->emulator);
    gbx_snapshot_take(&session->snapshot);
    if (!gbx_session_is_running(session)) return;
    if (gbx_session_is_interrupted(session)) gbx_session_request_stop(session);
    const bool was_playing = session->state == GBX_SESSION_PLAYING;
    if (was_playing) {
        if (!session->stop_after || session->frame < session->stop_after) record(session);
        session->frame++;
    }
    /* With no probe to ask, the game's frames are simply the emulator's. */
    if (session->content.has_probe && session->snapshot.ram)
        session->state = follow_probe(session);
    else
        session->state = session->stop_after && session->frame >= session->stop_after
                             ? GBX_SESSION_FINISHED
                             : GBX_SESSION_PLAYING;
    record_sound(session, was_playing);
}

void gbx_session_request_stop(gbx_session *session)
{
    /* The game reads the request at the start of a frame, and may have begun the next. */
    guint soonest = session->frame + 3;
    if (!session->stop_after || session->stop_after > soonest) session->stop_after = soonest;
}

bool gbx_session_finish(gbx_session *session, gbx_report *report)
{
    enum { CRASH_SCREEN_FRAMES = 4 };
    while (gbx_session_is_running(session)) gbx_session_step(session);
    for (int i = 0; session->state == GBX_SESSION_CRASHED && i < CRASH_SCREEN_FRAMES; i++)
        gbx_session_step(session);
    bool finished = session->state == GBX_SESSION_FINISHED;
    if (!finished) {
        g_autofree char *fault = gbx_session_describe_fault(session);
        gbx_report_add(report, GBX_PROBLEM, "%s", fault);
        if (session->tape)
            gbx_tape_add_unfinished_tick(session->tape, &session->snapshot, &session->probe.tape);
    }
    if (finished && session->tape) gbx_tape_check_end(session->tape, session->probe.state_hash);
    if (finished) gbx_printer_report_missing(session->printer, report);
    return gbx_session_write_files(session, report) && finished;
}
