/* greybox disc. */
#include "tools/base/files.h"
#include "tools/base/text.h"
#include "tools/base/user_settings.h"
#include "tools/cli/commands.h"
#include "tools/disc/game_disc.h"
#include "tools/disc/release.h"

#define LICENSE_SETTINGS "licenses"

typedef struct {
    const char *folder, *out;
    const char *license; /* newly given, or NULL */
    bool iso, forget_license;
} disc_call;

/* Leaves `*license` NULL if the region has none. A file is remembered only once it has been read.
 */
static bool find_license(const disc_call *call, const char *region, GBytes **license,
                         GError **error)
{
    if (call->forget_license) return gbx_user_setting_set(LICENSE_SETTINGS, region, NULL, error);
    g_autofree char *path = call->license ? g_canonicalize_filename(call->license, NULL) : NULL;
    if (!path && !gbx_user_setting_get(LICENSE_SETTINGS, region, &path, error)) return false;
    if (!path) return true;
    *license = gbx_license_read(path, error);
    if (*license)
        return !call->license || gbx_user_setting_set(LICENSE_SETTINGS, region, path, error);
    if (call->license)
        gbx_blame_file(error, path);
    else
        g_prefix_error(error, "%s, remembered for %s (see --license and --forget-license): ", path,
                       region);
    return false;
}

static bool put(const char *stem, const char *extension, GBytes *bytes, GError **error)
{
    g_autofree char *path = g_strconcat(stem, extension, NULL);
    return gbx_file_write_bytes(path, bytes, error) || gbx_blame_file(error, path);
}

static bool write_disc(const disc_call *call, gbx_build_result *build, GError **error)
{
    if (call->iso && build->xa_file)
        return gbx_set_error(error, "an ISO cannot hold this game's XA streams; leave out --iso");
    const char *region = gbx_region_names[build->region];
    g_autoptr(GBytes) license = NULL;
    if (!find_license(call, region, &license, error)) return false;
    if (license) build->disc = gbx_disc_add_license(build->disc, license);

    g_autofree char *game = g_path_get_basename(build->output_stem),
                    *name = g_strdup_printf("%s-%s", game, region),
                    *bin_name = g_strconcat(name, ".bin", NULL);
    g_autofree char *stem = call->out ? g_build_filename(call->out, name, NULL)
                                      : g_build_filename(call->folder, "build", "disc", name, NULL);
    g_autoptr(GBytes) file = call->iso ? gbx_disc_to_iso(build->disc) : gbx_cue_sheet(bin_name);
    const char *extension = call->iso ? ".iso" : ".cue";
    if ((!call->iso && !put(stem, ".bin", build->disc, error)) ||
        !put(stem, extension, file, error))
        return false;
    gbx_say("Wrote %s%s, with %s licence", stem, extension, license ? "your" : "no");
    return true;
}

static gbx_exit make_disc(const disc_call *call, gbx_disc_region region)
{
    g_autoptr(gbx_report) report = gbx_report_new();
    g_autoptr(GError) error = NULL;
    g_auto(gbx_build_result) build = {0};
    bool built = gbx_build_disc(call->folder, region, &build, report);
    if (gbx_conclude(report, built) != GBX_EXIT_SUCCESS) {
        if (region != GBX_REGION_OF_PROJECT)
            gbx_say("There is no new disc for %s", gbx_region_names[region]);
        return GBX_EXIT_FAULT;
    }
    return gbx_conclude(report,
                        write_disc(call, &build, &error) || gbx_report_error(report, NULL, error));
}

gbx_exit gbx_command_disc(const gbx_command *command, GStrv *arguments)
{
    g_autofree char *chosen = NULL, *out = NULL, *license = NULL;
    gboolean iso = FALSE, forget = FALSE;
    const GOptionEntry options[] = {
        {"region", 0, 0, G_OPTION_ARG_FILENAME, &chosen,
         "america, europe, japan or all (the project's own)", "NAME"},
        {"iso", 0, 0, G_OPTION_ARG_NONE, &iso, "Write an ISO instead of BIN and CUE", NULL},
        {"out", 0, 0, G_OPTION_ARG_FILENAME, &out, "Write here (the project's build/disc)",
         "FOLDER"},
        {"license", 0, 0, G_OPTION_ARG_FILENAME, &license,
         "Use this licence file, and remember it for the region", "FILE"},
        {"forget-license", 0, 0, G_OPTION_ARG_NONE, &forget,
         "Use no licence file, and forget the region's", NULL},
        {0}};
    const char *folder;
    if (!gbx_parse_call(command, arguments, options, &folder)) return GBX_EXIT_WRONG_CALL;
    if (license && forget) return gbx_wrong_call(command, "give --license or --forget-license");
    const disc_call call = {folder, out, license, iso, forget};
    if (!chosen) return make_disc(&call, GBX_REGION_OF_PROJECT);

    const char *choices[GBX_REGION_COUNT + 2] = {[GBX_REGION_COUNT] = "all"};
    for (gbx_disc_region region = 0; region < GBX_REGION_COUNT; region++) {
        choices[region] = gbx_region_names[region];
        if (gbx_same_name(chosen, choices[region])) return make_disc(&call, region);
    }
    if (!gbx_same_name(chosen, "all")) {
        g_autofree char *advice = gbx_advice(chosen, choices);
        return gbx_wrong_call(command, "there is no region \"%s\"; %s", chosen, advice);
    }
    if (license)
        return gbx_wrong_call(command, "a licence file is for one region; name it with --region");
    gbx_exit status = GBX_EXIT_SUCCESS;
    for (gbx_disc_region region = 0; region < GBX_REGION_COUNT && status == GBX_EXIT_SUCCESS;
         region++)
        status = make_disc(&call, region);
    return status;
}
