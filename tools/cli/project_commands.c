/* greybox new, build and export. */
#include "tools/base/text.h"
#include "tools/build/export.h"
#include "tools/build/sources.h"
#include "tools/cli/commands.h"
#include "tools/project/template.h"

gbx_exit gbx_command_new(const gbx_command *command, GStrv *arguments)
{
    g_autofree char *chosen = NULL;
    const char *folder;
    const GOptionEntry options[] = {{"template", 0, 0, G_OPTION_ARG_FILENAME, &chosen,
                                     "Start from default, third-person or 2d", "NAME"},
                                    {0}};
    if (!gbx_parse_call(command, arguments, options, &folder)) return GBX_EXIT_WRONG_CALL;
    g_auto(GStrv) names = gbx_template_names();
    const int found = chosen ? gbx_find_name((const char *const *)names, chosen) : 0;
    if (found < 0) {
        g_autofree char *advice = gbx_advice(chosen, (const char *const *)names);
        return gbx_wrong_call(command, "there is no template \"%s\"; %s", chosen, advice);
    }
    g_autoptr(GError) error = NULL;
    if (!gbx_new_project(folder, chosen ? names[found] : GBX_DEFAULT_TEMPLATE, &error)) {
        gbx_say("%s", error->message);
        return GBX_EXIT_FAULT;
    }
    g_autofree char *quoted = g_shell_quote(folder);
    gbx_say("Made %s. Play it with: greybox run %s", folder,
            g_regex_match_simple("^[\\w./-]+$", folder, G_REGEX_RAW, 0) ? folder : quoted);
    return GBX_EXIT_SUCCESS;
}

bool gbx_build_and_tell(const char *folder, gbx_instrumentation instruments,
                        gbx_build_result *result)
{
    g_autoptr(gbx_report) report = gbx_report_new();
    if (gbx_conclude(report, gbx_build_with(folder, instruments, result, report)) !=
        GBX_EXIT_SUCCESS)
        return false;
    g_autofree char *summary = gbx_budget_summary(result->scenes);
    gbx_say("Built %s.exe and .cue\n%s", result->output_stem, summary);
    return true;
}

gbx_exit gbx_command_build(const gbx_command *command, GStrv *arguments)
{
    const char *folder;
    gbx_instrument_flags flags = {0};
    const GOptionEntry options[] = {GBX_OVERLAY_OPTION(&flags), GBX_DETAIL_OPTION(&flags), {0}};
    if (!gbx_parse_call(command, arguments, options, &folder)) return GBX_EXIT_WRONG_CALL;
    g_auto(gbx_build_result) result = {0};
    return gbx_build_and_tell(folder, gbx_instrumentation_of(flags), &result) ? GBX_EXIT_SUCCESS
                                                                              : GBX_EXIT_FAULT;
}

gbx_exit gbx_command_export(const gbx_command *command, GStrv *arguments)
{
    g_autofree char *out = NULL;
    const char *folder;
    const GOptionEntry options[] = {
        {"out", 0, 0, G_OPTION_ARG_FILENAME, &out, "Write into this new or empty folder", "FOLDER"},
        {0}};
    if (!gbx_parse_call(command, arguments, options, &folder)) return GBX_EXIT_WRONG_CALL;
    if (!out || !*out) return gbx_wrong_call(command, "name a new folder with --out");
    g_autoptr(gbx_report) report = gbx_report_new();
    gbx_exit status = gbx_conclude(report, gbx_export(folder, out, report));
    if (status == GBX_EXIT_SUCCESS) gbx_say("Exported to %s. Build it there with: make", out);
    return status;
}
