/* greybox new, build and export. */
#include "formats/settings.h"
#include "tools/base/text.h"
#include "tools/build/export.h"
#include "tools/cli/commands.h"
#include "tools/project/template.h"

gbx_exit gbx_command_new(const gbx_command *command, GStrv *arguments)
{
    g_autofree char *chosen = NULL;
    const char *folder;
    const GOptionEntry options[] = {
        {"template", 0, 0, G_OPTION_ARG_FILENAME, &chosen, "Start from this template", "NAME"},
        {0}};
    if (!gbx_parse_call(command, arguments, options, &folder)) return GBX_EXIT_WRONG_CALL;
    g_auto(GStrv) names = gbx_template_names();
    if (chosen && !g_strv_contains((const char *const *)names, chosen)) {
        g_autofree char *advice = gbx_advice(chosen, (const char *const *)names);
        return gbx_wrong_call(command, "there is no template \"%s\"; %s", chosen, advice);
    }
    g_autoptr(GError) error = NULL;
    if (!gbx_project_create(folder, chosen ? chosen : GBX_DEFAULT_TEMPLATE, &error)) {
        gbx_say("%s", error->message);
        return GBX_EXIT_FAULT;
    }
    g_autofree char *quoted = g_shell_quote(folder);
    gbx_say("Made %s. Play it with: greybox run %s", folder,
            g_regex_match_simple("^[\\w./-]+$", folder, G_REGEX_RAW, 0) ? folder : quoted);
    return GBX_EXIT_SUCCESS;
}

bool gbx_build_and_tell(const char *folder, gbx_build_result *result)
{
    g_autoptr(gbx_report) report = gbx_report_new();
    if (gbx_conclude(report, gbx_build(folder, result, report)) != GBX_EXIT_SUCCESS) return false;
    gbx_say("Built %s.exe and .cue: RAM %u of %u KiB, textures %u of %u KiB", result->output_stem,
            (result->ram_bytes + 1023) / 1024, GBX_RAM_BYTES / 1024,
            (result->vram_bytes + 1023) / 1024, result->vram_free_bytes / 1024);
    return true;
}

gbx_exit gbx_command_build(const gbx_command *command, GStrv *arguments)
{
    const char *folder;
    if (!gbx_parse_call(command, arguments, NULL, &folder)) return GBX_EXIT_WRONG_CALL;
    g_auto(gbx_build_result) result = {0};
    return gbx_build_and_tell(folder, &result) ? GBX_EXIT_SUCCESS : GBX_EXIT_FAULT;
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
