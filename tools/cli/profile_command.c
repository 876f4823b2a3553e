/* greybox profile. */
#include <stdio.h>
#include <string.h>

#include "tools/base/files.h"
#include "tools/cli/commands.h"
#include "tools/cli/interruption.h"
#include "tools/profile/profile.h"
#include "tools/project/project.h"

enum { DEFAULT_FRAMES = 600, FRAMES_NOT_GIVEN = G_MININT };

/* The nearest folder above a replay that is a project, or NULL. */
static char *project_of(const char *replay)
{
    for (char *path = g_canonicalize_filename(replay, NULL);;) {
        g_autofree char *below = path;
        path = g_path_get_dirname(below);
        g_autofree char *settings = g_build_filename(path, GBX_PROJECT_FILE, NULL);
        if (g_file_test(settings, G_FILE_TEST_EXISTS)) return path;
        if (!g_str_equal(path, below)) continue;
        g_free(path);
        return NULL;
    }
}

/* NULL if the project has none. */
static char *usual_replay(const char *folder)
{
    g_autofree char *path = g_build_filename(folder, "tests", "playthrough.replay", NULL);
    return g_file_test(path, G_FILE_TEST_EXISTS) ? g_steal_pointer(&path) : NULL;
}

static gbx_exit profile_project(const char *folder, const gbx_play_options *options,
                                gbx_instrumentation instruments, const char *page_path,
                                bool as_json)
{
    g_auto(gbx_build_result) build = {0};
    if (!gbx_build_and_tell(folder, instruments, &build)) return GBX_EXIT_FAULT;
    g_autofree char *game = gbx_built_game(&build),
                    *usual_page = g_build_filename(folder, "build", "profile.html", NULL);
    g_autoptr(gbx_report) report = gbx_report_new();
    g_autoptr(gbx_profile) profile = gbx_profile_game(game, options, report);
    if (!profile) return gbx_conclude(report, false);

    g_autofree char *text = as_json ? gbx_profile_to_json(profile) : gbx_profile_to_text(profile),
                    *page = gbx_profile_to_html(profile);
    puts(text);
    fflush(stdout);
    g_autoptr(GError) error = NULL;
    if (!page_path) page_path = usual_page;
    if (!gbx_file_write(page_path, page, strlen(page), &error))
        return gbx_conclude(report, gbx_report_error(report, page_path, error));
    gbx_say("The frame graph is in %s", page_path);
    return gbx_conclude(report, true);
}

gbx_exit gbx_command_profile(const gbx_command *command, GStrv *arguments)
{
    gboolean as_json = FALSE, headless = TRUE;
    gbx_instrument_flags flags = {0};
    gint frames = FRAMES_NOT_GIVEN;
    g_autofree char *input = NULL, *replay = NULL, *page = NULL, *core = NULL;
    const char *operand;
    const GOptionEntry entries[] = {
        {"frames", 0, 0, G_OPTION_ARG_INT, &frames, "Play N video frames (600, or all of a replay)",
         "N"},
        {"input", 0, 0, G_OPTION_ARG_FILENAME, &input, "Press buttons as for greybox run", "FILE"},
        {"replay", 0, 0, G_OPTION_ARG_FILENAME, &replay, "Play this recording", "FILE"},
        GBX_DETAIL_OPTION(&flags),
        {"html", 0, 0, G_OPTION_ARG_FILENAME, &page, "Write the page here (build/profile.html)",
         "FILE"},
        {"core", 0, 0, G_OPTION_ARG_FILENAME, &core, "Use this libretro core", "FILE"},
        {"json", 0, 0, G_OPTION_ARG_NONE, &as_json, "Print the result as JSON", NULL},
        {"headless", 0, G_OPTION_FLAG_HIDDEN, G_OPTION_ARG_NONE, &headless, NULL, NULL},
        {0}};
    if (!gbx_parse_call(command, arguments, entries, &operand)) return GBX_EXIT_WRONG_CALL;
    const bool names_replay = gbx_has_extension(operand, "replay");
    if (frames <= 0 && frames != FRAMES_NOT_GIVEN)
        return gbx_wrong_call(command, "--frames must be at least 1");
    if (names_replay + (replay != NULL) + (input != NULL) > 1)
        return gbx_wrong_call(command, "only one replay or input file can drive the pads");
    g_autofree char *folder = names_replay ? project_of(operand) : g_strdup(operand);
    if (!folder)
        return gbx_wrong_call(command, "%s is in no project; name its project, and --replay it",
                              operand);
    if (names_replay) replay = g_strdup(operand);
    if (!replay && !input && frames == FRAMES_NOT_GIVEN) replay = usual_replay(folder);
    const gbx_play_options options = {.core = core,
                                      .input = input,
                                      .replay = replay,
                                      .few_hashes = true,
                                      .frames = frames > 0 ? (guint)frames
                                                           : (replay ? 0 : DEFAULT_FRAMES),
                                      .interrupted = gbx_interrupted};
    if (replay) gbx_say("Playing %s", replay);
    return profile_project(folder, &options, GBX_WITH_PROFILER | gbx_instrumentation_of(flags),
                           page, as_json);
}
