/* greybox test. */
#include <stdio.h>

#include "tools/base/files.h"
#include "tools/cli/commands.h"
#include "tools/player/session.h"

static GStrv list_replays(const char *folder)
{
    g_autofree char *tests = g_build_filename(folder, "tests", NULL);
    g_auto(GStrv) names = gbx_folder_names(tests);
    g_autoptr(GStrvBuilder) paths = g_strv_builder_new();
    for (char **name = names; *name; name++) {
        g_autofree char *path = g_build_filename(tests, *name, NULL);
        if (gbx_has_extension(path, "replay")) g_strv_builder_add(paths, path);
    }
    return g_strv_builder_end(paths);
}

static bool renew(const gbx_session *session, gbx_report *report)
{
    g_autoptr(GError) error = NULL;
    return gbx_replay_file_write(session->tape->recorded, session->options.replay, &error) ||
           gbx_report_error(report, NULL, error);
}

/* Returns the verdict on a replay that passed, or NULL. */
static const char *try_replay(const char *game, const char *path, bool update, gbx_report *report)
{
    const gbx_play_options options = {.replay = path};
    g_autoptr(gbx_session) session = gbx_session_start(game, &options, report);
    if (!session || !gbx_session_finish(session, report)) return NULL;
    const gbx_tape *tape = session->tape;
    if (update && (tape->diverged || !gbx_tape_is_of_this_simulation(tape)))
        return renew(session, report) ? "updated" : NULL;
    if (!tape->diverged) return "ok";
    g_autofree char *divergence = gbx_tape_describe_divergence(tape);
    gbx_report_add(report, GBX_PROBLEM, "%s: %s", path, divergence);
    return NULL;
}

gbx_exit gbx_command_test(const gbx_command *command, GStrv *arguments)
{
    gboolean update = FALSE;
    const char *folder;
    const GOptionEntry options[] = {{"update", 0, 0, G_OPTION_ARG_NONE, &update,
                                     "Keep each replay's input, and renew its hashes", NULL},
                                    {0}};
    if (!gbx_parse_call(command, arguments, options, &folder)) return GBX_EXIT_WRONG_CALL;
    g_auto(gbx_build_result) build = {0};
    if (!gbx_build_and_tell(folder, 0, &build)) return GBX_EXIT_FAULT;
    g_autofree char *game = gbx_built_game(&build);
    g_auto(GStrv) paths = list_replays(folder);
    if (!*paths) {
        gbx_say("%s: there is no tests/*.replay; in that folder, make one with: greybox run "
                "--record tests/first.replay",
                folder);
        return GBX_EXIT_FAULT;
    }

    guint failed = 0;
    for (char **path = paths; *path; path++) {
        g_autoptr(gbx_report) report = gbx_report_new();
        const char *verdict = try_replay(game, *path, update, report);
        printf("%-8s %s\n", verdict ? verdict : "FAILED", *path);
        fflush(stdout);
        failed += gbx_conclude(report, verdict != NULL) != GBX_EXIT_SUCCESS;
    }
    printf("%u passed, %u failed\n", g_strv_length(paths) - failed, failed);
    return failed ? GBX_EXIT_FAULT : GBX_EXIT_SUCCESS;
}
