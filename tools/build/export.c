#include "tools/build/export.h"

#include "formats/store.h"
#include "formats/xa.h"
#include "tools/base/files.h"
#include "tools/base/installation.h"
#include "tools/base/json_writer.h"
#include "tools/build/build.h"
#include "tools/build/sources.h"
#include "tools/disc/game_disc.h"

/* After an error, nothing more is written. */
typedef struct {
    const char *out;
    GString *manifest;
    GError *error;
} export_job;

static void write_file(export_job *job, const char *name, GBytes *bytes)
{
    if (!job->error) gbx_folder_put(job->out, name, bytes, &job->error);
}

static void put(export_job *job, const char *name, GBytes *bytes)
{
    write_file(job, name, bytes);
    g_autofree char *digest = g_compute_checksum_for_bytes(G_CHECKSUM_SHA256, bytes);
    gbx_json_put_string(job->manifest, name, digest);
}

static void copy(export_job *job, const char *name, const char *source)
{
    if (job->error) return;
    g_autoptr(GBytes) bytes = gbx_file_read(source, &job->error);
    if (bytes)
        put(job, name, bytes);
    else
        gbx_blame_file(&job->error, source);
}

static void copy_folder(export_job *job, const char *name, const char *source)
{
    g_auto(GStrv) files = gbx_folder_files(source);
    for (char **file = files; *file; file++) {
        g_autofree char *from = g_build_filename(source, *file, NULL),
                        *to = g_build_filename(name, *file, NULL);
        copy(job, to, from);
    }
}

/* Debian keeps them with its packages. */
static void copy_notice(export_job *job, const gbx_requirement *material, gbx_report *report)
{
    g_autofree char *source = g_strdup_printf("/usr/share/doc/%s/copyright", material->package),
                    *name = g_strdup_printf("notices/%s.txt", material->package);
    if (g_file_test(source, G_FILE_TEST_EXISTS))
        copy(job, name, source);
    else
        gbx_report_add(report, GBX_WARNING,
                       "%s is missing; add the notice of %s if the game uses it", source,
                       material->name);
}

/* Quoted for the shell, and then for Make. */
static void add_word(GString *text, const char *word)
{
    g_autofree char *quoted = g_shell_quote(word);
    g_autoptr(GString) escaped = g_string_new(quoted);
    g_string_replace(escaped, "$", "$$", 0);
    g_string_replace(escaped, "#", "\\#", 0);
    g_string_append_printf(text, " %s", escaped->str);
}

static GBytes *make_variables(export_job *job, const gbx_build_result *build, const char *name,
                              const char *scripts)
{
    GString *text = g_string_new("NAME :=");
    add_word(text, name);
    g_string_append_printf(text, "\nBOOT_FILE := %s\nPAL := %d\nNEEDS_DISC :=%s\n",
                           build->boot_file, build->region == GBX_REGION_EUROPE,
                           build->needs_disc ? " yes" : "");
    g_auto(GStrv) files = gbx_folder_files(scripts);
    for (char **file = files; *file; file++) {
        if (!g_str_has_suffix(*file, ".c")) continue;
        g_autofree char *script = g_build_filename("scripts", *file, NULL),
                        *object = g_strconcat(script, ".o", NULL);
        if (!job->error && strpbrk(script, "\\\r\n"))
            gbx_set_error(&job->error,
                          "%s: Make cannot take a backslash or a line's end in a name; rename it",
                          script);
        g_string_append(text, "SCRIPTS +=");
        add_word(text, script);
        g_string_append(text, "\nSCRIPT_OBJECTS +=");
        add_word(text, object);
        g_string_append(text, "\n");
    }
    return g_string_free_to_bytes(text);
}

static void put_game(export_job *job, const char *folder, const gbx_build_result *build,
                     const char *name)
{
    g_autofree char *scripts = g_build_filename(folder, "scripts", NULL),
                    *header = g_build_filename(folder, "build", "include", "assets.h", NULL),
                    *bin_name = g_strconcat(name, ".bin", NULL);
    g_autoptr(GBytes) variables = make_variables(job, build, name, scripts),
                      configuration = gbx_system_configuration(build->boot_file),
                      cue = gbx_cue_sheet(bin_name);
    copy_folder(job, "scripts", scripts);
    put(job, "game.mk", variables);
    copy(job, "cooked/include/assets.h", header);
    put(job, "cooked/game.c", build->game_source);
    put(job, "cooked/game.bank", build->bank);
    put(job, "cooked/game.cue", cue);
    put(job, "cooked/SYSTEM.CNF", configuration);
    if (build->store) put(job, "cooked/" GBX_STORE_FILE, build->store);
    if (build->xa_file) put(job, "cooked/" GBX_XA_FILE, build->xa_file);
}

static bool is_free(const char *out)
{
    g_autoptr(GDir) folder = g_dir_open(out, 0, NULL);
    return folder ? !g_dir_read_name(folder) : !g_file_test(out, G_FILE_TEST_EXISTS);
}

static bool check_target(const char *folder, const char *out, GError **error)
{
    if (!is_free(out)) return gbx_set_error(error, "this is in use; name a new or empty folder");
    for (const char *const *name = gbx_source_folders; *name; name++) {
        g_autofree char *sources = g_build_filename(folder, *name, NULL);
        if (gbx_path_is_within(out, sources))
            return gbx_set_error(
                error, "in %s/ it would become part of the game; name another folder", *name);
    }
    return true;
}

bool gbx_export(const char *folder, const char *typed, gbx_report *report)
{
    /* As typed, missing/../game would seem not to exist, and then be written to. */
    g_autofree char *out = g_canonicalize_filename(typed, NULL);
    g_autoptr(GError) error = NULL;
    if (!check_target(folder, out, &error)) return gbx_report_error(report, typed, error);
    g_auto(gbx_build_result) build = {0};
    if (!gbx_build_disc(folder, GBX_REGION_OF_PROJECT, &build, report)) return false;
    g_autofree char *name = g_path_get_basename(build.output_stem), *kit = gbx_data_path("export");
    export_job job = {out, g_string_new(NULL)};
    gbx_json_open_object(job.manifest, NULL);
    gbx_json_put_integer(job.manifest, "format", 1);
    gbx_json_put_string(job.manifest, "greybox", GBX_VERSION);
    gbx_json_put_string(job.manifest, "name", name);
    gbx_json_put_string(job.manifest, "region", gbx_region_names[build.region]);
    gbx_json_put_boolean(job.manifest, "needs_disc", build.needs_disc);
    gbx_json_open_object(job.manifest, "sha256");
    put_game(&job, folder, &build, name);
    copy_folder(&job, "", kit);
    copy_notice(&job, &gbx_default_font, report);
    copy_notice(&job, &gbx_default_soundfont, report);
    gbx_json_close_object(job.manifest);
    gbx_json_close_object(job.manifest);
    g_autoptr(GBytes) manifest = g_string_free_to_bytes(g_string_append_c(job.manifest, '\n'));
    write_file(&job, "manifest.json", manifest);
    error = job.error;
    if (error) gbx_folder_empty(out);
    return !error || gbx_report_error(report, NULL, error);
}
