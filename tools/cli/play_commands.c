/* greybox run and greybox view. */
#include <stdio.h>
#include <string.h>

#include "tools/base/files.h"
#include "tools/build/preview/flat.h"
#include "tools/build/preview/model.h"
#include "tools/build/preview/sound.h"
#include "tools/cli/interruption.h"
#include "tools/cli/play_call.h"
#include "tools/cli/watch.h"
#include "tools/import/import.h"
#include "tools/player/window.h"

/* With no window to close, a run needs an end. */
enum { DEFAULT_HEADLESS_FRAMES = 120 };

static void say_line(const char *line)
{
    gbx_say("%s", line);
}

/* Goes on headless when there is no display, and then makes sure that there is something to see. */
static gbx_window *open_window(gbx_play_call *call, const char *fallback_screenshot)
{
    if (call->headless) return NULL;
    g_autoptr(GError) error = NULL;
    g_autofree char *absolute = g_canonicalize_filename(call->operand, NULL),
                    *name = g_path_get_basename(absolute);
    g_autofree char *title = g_strconcat(name, " - Greybox", NULL);
    gbx_window *window = gbx_window_open(title, &error);
    if (window) return window;
    if (!call->screenshot) call->screenshot = g_strdup(fallback_screenshot);
    gbx_say("Running headless, as %s. The screenshot goes to %s", error->message, call->screenshot);
    return NULL;
}

static bool interrupted_or_rebuilt(void)
{
    return gbx_interrupted() || gbx_watch_has_build();
}

static gbx_play_options options_for(const gbx_play_call *call, const gbx_build_result *build,
                                    bool has_window)
{
    bool has_end = call->frames || call->replay || has_window;
    return (gbx_play_options){
        .core = call->core,
        .bios = call->bios,
        .input = call->input,
        .card = call->card,
        .second_card = call->second_card,
        .record = call->record,
        .replay = call->replay,
        .screenshot = call->screenshot,
        .gif = call->gif,
        .wav = call->wav,
        .dump_folder = call->dump,
        .print = (const char *const *)call->print,
        .types = build ? build->types : NULL,
        .frames = has_end ? (guint)call->frames : DEFAULT_HEADLESS_FRAMES,
        .isolate_timing = call->isolate_timing,
        .few_hashes = call->few_hashes,
        .on_log = say_line,
        .interrupted = call->watch ? interrupted_or_rebuilt : gbx_interrupted,
    };
}

/* A file from another version of the simulation has done its job if its input plays. */
static bool check_replay(const gbx_session *session, gbx_report *report)
{
    if (!session->tape || !session->tape->diverged) return true;
    bool expected = !gbx_tape_is_of_this_simulation(session->tape);
    g_autofree char *divergence = gbx_tape_describe_divergence(session->tape);
    gbx_report_add(report, expected ? GBX_WARNING : GBX_PROBLEM, "%s: %s", session->options.replay,
                   divergence);
    return expected;
}

/* A game played by hand keeps its saves. Any run that may be repeated starts with empty cards. */
static void choose_own_cards(gbx_play_call *call, const char *game)
{
    if (call->card || call->second_card || call->input || call->record || call->replay ||
        call->core)
        return;
    call->card = gbx_own_card_path(game, 0);
    call->second_card = gbx_own_card_path(game, 1);
}

/* `build` and `window` may be NULL. */
static gbx_exit play(const char *path, const gbx_build_result *build, const gbx_play_call *call,
                     gbx_window *window)
{
    g_autoptr(gbx_report) report = gbx_report_new();
    const gbx_play_options options = options_for(call, build, window != NULL);
    gbx_session *session = gbx_session_start(path, &options, report);
    if (!session) return gbx_conclude(report, false);
    gbx_defer_interruption();
    if (window) gbx_window_play(window, session, say_line);
    bool finished = gbx_session_finish(session, report), matched = check_replay(session, report);
    gbx_exit status = gbx_conclude(report, finished && matched);
    if (window && !options.frames && session->state == GBX_SESSION_CRASHED)
        gbx_window_linger(window, gbx_snapshot_picture(&session->snapshot), options.interrupted);

    /* The emulator has standard output until it is gone. */
    g_autofree char *json = call->json ? gbx_session_to_json(session) : NULL;
    gbx_session_free(session);
    if (json) puts(json);
    fflush(stdout);
    return status;
}

static gbx_exit play_once(const char *path, const gbx_build_result *build, gbx_play_call *call,
                          const char *fallback_screenshot)
{
    g_autoptr(gbx_window) window = open_window(call, fallback_screenshot);
    if (window && call->is_game) choose_own_cards(call, path);
    return play(path, build, call, window);
}

static char *cached_screenshot_path(void)
{
    return g_build_filename(g_get_user_cache_dir(), "greybox", "screenshot.png", NULL);
}

static char *game_in(const gbx_build_result *build, const gbx_play_call *call)
{
    /* A console's BIOS may not start a bare executable. */
    return call->bios ? g_strconcat(build->output_stem, ".cue", NULL) : gbx_built_game(build);
}

/* False if the user has quit instead. */
static bool wait_for_build(gbx_window *window)
{
    enum { NAP_MICROSECONDS = 20000 };
    if (window) gbx_window_linger(window, (gbx_picture){0}, interrupted_or_rebuilt);
    while (!window && !interrupted_or_rebuilt()) g_usleep(NAP_MICROSECONDS);
    return !gbx_interrupted() && !(window && gbx_window_is_closing(window));
}

static gbx_instrumentation instruments_for(const gbx_play_call *call)
{
    return gbx_instrumentation_of(call->instruments) | (call->print ? GBX_WITH_PRINTING : 0U);
}

static gbx_exit run_watching(gbx_play_call *call)
{
    const char *const outputs[] = {call->screenshot, call->gif,    call->wav,        call->card,
                                   call->dump,       call->record, call->second_card};
    gbx_watch_start(call->operand, instruments_for(call), outputs, G_N_ELEMENTS(outputs));
    gbx_defer_interruption();
    g_autoptr(gbx_window) window = NULL;
    gbx_exit status = GBX_EXIT_FAULT;
    for (bool first = true; wait_for_build(window); first = false) {
        g_auto(gbx_build_result) build = gbx_watch_take_build();
        g_autofree char *game = game_in(&build, call),
                        *screenshot = g_strconcat(build.output_stem, ".png", NULL);
        if (first) window = open_window(call, screenshot);
        if (window) choose_own_cards(call, game);
        status = play(game, &build, call, window);
    }
    return status;
}

static const char *option_for_projects(const gbx_play_call *call)
{
    if (call->watch) return "--watch";
    if (call->print) return "--print";
    if (call->instruments.overlay) return "--overlay";
    return call->instruments.detail ? "--detail" : NULL;
}

gbx_exit gbx_command_run(const gbx_command *command, GStrv *arguments)
{
    g_auto(gbx_play_call) call = {0};
    if (!gbx_play_call_parse(command, arguments, true, &call)) return GBX_EXIT_WRONG_CALL;
    bool is_folder = g_file_test(call.operand, G_FILE_TEST_IS_DIR);
    if (!is_folder && gbx_file_kind_of(call.operand) == GBX_FILE_MODEL)
        return gbx_wrong_call(command, "%s is a model; show it with: greybox view", call.operand);
    if (!is_folder && option_for_projects(&call))
        return gbx_wrong_call(command, "%s needs a project's folder, and %s is not one",
                              option_for_projects(&call), call.operand);
    if (call.watch) return run_watching(&call);
    bool is_game = gbx_has_extension(call.operand, "exe") || gbx_has_extension(call.operand, "cue");
    if (!is_folder && (is_game || g_file_test(call.operand, G_FILE_TEST_EXISTS))) {
        g_autofree char *screenshot = cached_screenshot_path();
        return play_once(call.operand, NULL, &call, screenshot);
    }
    g_auto(gbx_build_result) build = {0};
    if (!gbx_build_and_tell(call.operand, instruments_for(&call), &build)) return GBX_EXIT_FAULT;
    g_autofree char *game = game_in(&build, &call),
                    *screenshot = g_strconcat(build.output_stem, ".png", NULL);
    return play_once(game, &build, &call, screenshot);
}

gbx_exit gbx_command_view(const gbx_command *command, GStrv *arguments)
{
    g_auto(gbx_play_call) call = {0};
    if (!gbx_play_call_parse(command, arguments, false, &call)) return GBX_EXIT_WRONG_CALL;
    g_autoptr(gbx_report) report = gbx_report_new();
    g_autoptr(GError) error = NULL;
    g_autoptr(gbx_scratch) scratch = gbx_scratch_new(&error);
    if (!scratch) return gbx_conclude(report, gbx_report_error(report, NULL, error));
    g_autofree char *kept = call.keep ? g_canonicalize_filename(call.keep, NULL) : NULL;
    if (kept && g_file_test(kept, G_FILE_TEST_EXISTS))
        return gbx_wrong_call(command, "%s exists; --keep takes a new folder", call.keep);
    const char *folder = kept ? kept : scratch;
    gbx_file_kind kind = gbx_file_kind_of(call.operand);
    if (kind == GBX_FILE_UNKNOWN) {
        gbx_say("%s: view shows models in " GBX_MODEL_FORMATS
                " format, images, fonts and sounds, and "
                "this is not one",
                call.operand);
        return GBX_EXIT_FAULT;
    }
    g_auto(gbx_build_result) result = {0};
    bool built =
        kind == GBX_FILE_MODEL ? gbx_build_preview(call.operand, call.clip, folder, &result, report)
        : kind == GBX_FILE_SOUND ? gbx_build_sound_preview(call.operand, folder, &result, report)
                                 : gbx_build_flat_preview(call.operand, folder, &result, report);
    if (gbx_conclude(report, built) != GBX_EXIT_SUCCESS) return GBX_EXIT_FAULT;
    g_autofree char *game = game_in(&result, &call), *screenshot = cached_screenshot_path();
    return play_once(game, NULL, &call, screenshot);
}
