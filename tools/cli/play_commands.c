/* greybox run and greybox view. */
#include <stdio.h>

#include "tools/base/files.h"
#include "tools/build/preview.h"
#include "tools/cli/commands.h"
#include "tools/cli/interruption.h"
#include "tools/import/import.h"
#include "tools/player/window.h"

/* With no window to close, a run needs an end. */
enum { DEFAULT_HEADLESS_FRAMES = 120, FRAMES_NOT_GIVEN = G_MININT };

typedef struct {
    const char *operand;
    gboolean headless, json, isolate_timing;
    gint frames;
    char *input, *screenshot, *gif, *wav, *card, *core, *bios, *dump;
} play_call;

static void play_call_clear(play_call *call)
{
    char *owned[] = {call->input, call->screenshot, call->gif,  call->wav,
                     call->card,  call->core,       call->bios, call->dump};
    for (size_t i = 0; i < G_N_ELEMENTS(owned); i++) g_free(owned[i]);
}
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(play_call, play_call_clear)

static bool parse(const gbx_command *command, GStrv *arguments, play_call *call)
{
    const GOptionEntry options[] = {
        {"headless", 0, 0, G_OPTION_ARG_NONE, &call->headless,
         "Run with no window, as fast as possible", NULL},
        {"frames", 0, 0, G_OPTION_ARG_INT, &call->frames,
         "Stop after N video frames (headless: 120)", "N"},
        {"input", 0, 0, G_OPTION_ARG_FILENAME, &call->input,
         "Press buttons from lines like: 30 p1 up cross lx=200", "FILE"},
        {"screenshot", 0, 0, G_OPTION_ARG_FILENAME, &call->screenshot, "Save the last frame",
         "FILE.png"},
        {"gif", 0, 0, G_OPTION_ARG_FILENAME, &call->gif, "Save the run as an animation", "FILE"},
        {"wav", 0, 0, G_OPTION_ARG_FILENAME, &call->wav, "Save the sound", "FILE"},
        {"card", 0, 0, G_OPTION_ARG_FILENAME, &call->card,
         "Keep the first memory card in this file", "FILE"},
        {"core", 0, 0, G_OPTION_ARG_FILENAME, &call->core, "Use this libretro core", "FILE"},
        {"bios", 0, 0, G_OPTION_ARG_FILENAME, &call->bios, "Use this ROM instead of Greybox's own",
         "FILE"},
        {"dump", 0, 0, G_OPTION_ARG_FILENAME, &call->dump, "Save ram.bin and vram.bin at the end",
         "FOLDER"},
        {"isolate-timing", 0, 0, G_OPTION_ARG_NONE, &call->isolate_timing,
         "Draw with interrupts off and the GPU idle", NULL},
        {"json", 0, 0, G_OPTION_ARG_NONE, &call->json, "Print the result as JSON", NULL},
        {0},
    };
    call->frames = FRAMES_NOT_GIVEN;
    if (!gbx_parse_call(command, arguments, options, &call->operand)) return false;
    return call->frames > 0 || call->frames == FRAMES_NOT_GIVEN ||
           !gbx_wrong_call(command, "--frames must be at least 1");
}

static void say_line(const char *line)
{
    gbx_say("%s", line);
}

/* Goes on headless when there is no display, and then makes sure that there is something to see. */
static gbx_window *open_window(play_call *call, const char *fallback_screenshot)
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

static gbx_exit play(const char *path, play_call *call, const char *fallback_screenshot)
{
    g_autoptr(gbx_report) report = gbx_report_new();
    g_autoptr(gbx_window) window = open_window(call, fallback_screenshot);
    const gbx_play_options options = {
        .core = call->core,
        .bios = call->bios,
        .input = call->input,
        .card = call->card,
        .screenshot = call->screenshot,
        .gif = call->gif,
        .wav = call->wav,
        .dump_folder = call->dump,
        .frames = call->frames > 0 ? (guint)call->frames
                  : window         ? 0
                                   : DEFAULT_HEADLESS_FRAMES,
        .isolate_timing = call->isolate_timing,
        .on_log = say_line,
        .interrupted = gbx_interrupted,
    };
    gbx_session *session = gbx_session_start(path, &options, report);
    if (!session) return gbx_conclude(report, false);
    gbx_defer_interruption();
    if (window) gbx_window_play(window, session, say_line);
    gbx_exit status = gbx_conclude(report, gbx_session_finish(session, report));
    if (window && !options.frames && session->state == GBX_SESSION_CRASHED)
        gbx_window_linger(window, session);

    /* The emulator has standard output until it is gone. */
    g_autofree char *json = call->json ? gbx_session_to_json(session) : NULL;
    gbx_session_free(session);
    if (json) puts(json);
    return status;
}

static char *cached_screenshot_path(void)
{
    return g_build_filename(g_get_user_cache_dir(), "greybox", "screenshot.png", NULL);
}

gbx_exit gbx_command_run(const gbx_command *command, GStrv *arguments)
{
    g_auto(play_call) call = {0};
    if (!parse(command, arguments, &call)) return GBX_EXIT_WRONG_CALL;
    if (gbx_file_kind_of(call.operand) == GBX_FILE_MODEL &&
        !g_file_test(call.operand, G_FILE_TEST_IS_DIR))
        return gbx_wrong_call(command, "%s is a model; show it with: greybox view", call.operand);
    bool is_game = gbx_has_extension(call.operand, "exe") || gbx_has_extension(call.operand, "cue");
    if (!g_file_test(call.operand, G_FILE_TEST_IS_DIR) &&
        (is_game || g_file_test(call.operand, G_FILE_TEST_EXISTS))) {
        g_autofree char *screenshot = cached_screenshot_path();
        return play(call.operand, &call, screenshot);
    }
    g_autofree char *stem = gbx_build_and_tell(call.operand);
    if (!stem) return GBX_EXIT_FAULT;
    /* A console's BIOS may not start a bare executable. */
    g_autofree char *game = g_strconcat(stem, call.bios ? ".cue" : ".exe", NULL),
                    *screenshot = g_strconcat(stem, ".png", NULL);
    return play(game, &call, screenshot);
}

gbx_exit gbx_command_view(const gbx_command *command, GStrv *arguments)
{
    g_auto(play_call) call = {0};
    if (!parse(command, arguments, &call)) return GBX_EXIT_WRONG_CALL;
    g_autoptr(gbx_report) report = gbx_report_new();
    g_autoptr(GError) error = NULL;
    g_autoptr(gbx_scratch) folder = gbx_scratch_new(&error);
    if (!folder) return gbx_conclude(report, gbx_report_error(report, NULL, error));
    if (gbx_file_kind_of(call.operand) != GBX_FILE_MODEL) {
        gbx_say("%s: view shows models in " GBX_MODEL_FORMATS " format, and this is not one",
                call.operand);
        return GBX_EXIT_FAULT;
    }
    g_auto(gbx_build_result) result = {0};
    if (gbx_conclude(report, gbx_build_preview(call.operand, folder, &result, report)) !=
        GBX_EXIT_SUCCESS)
        return GBX_EXIT_FAULT;
    g_autofree char *game = g_strconcat(result.output_stem, ".exe", NULL),
                    *screenshot = cached_screenshot_path();
    return play(game, &call, screenshot);
}
