#include "tools/project/project.h"

#include <string.h>

#include "formats/scene.h"
#include "tools/base/files.h"
#include "tools/base/text.h"
#include "tools/project/asset_rules.h"
#include "tools/project/physics.h"
#include "tools/project/reader.h"
#include "tools/project/region.h"
#include "tools/project/settings.h"

char *gbx_safe_project_name(const char *name)
{
    char *safe = g_utf8_make_valid(name, -1);
    for (char *at = safe; *at; at++)
        if (g_ascii_iscntrl(*at) || strchr("/\\\"", *at)) *at = '_';
    return safe;
}

char *gbx_default_product_code(const char *name)
{
    return g_strdup_printf("SLUS-9%04u", g_str_hash(name) % 10000);
}

static void read_name(const gbx_reader *reader, gbx_project *project)
{
    const gbx_json *json = gbx_json_member(project->json, "name");
    g_autofree char *folder_name = g_path_get_basename(project->folder);
    const char *name = folder_name;
    bool stated = gbx_read_string(reader, json, &name);
    project->name = gbx_safe_project_name(name);
    if (stated && (!*name || strlen(name) > 200 || !g_str_equal(name, project->name)))
        gbx_reader_expected(reader, json,
                            "a file name with no slashes or quotes, as it names the outputs");
}

/* The boot file's letters tell an emulator which region's console to be, so they follow the video
 * standard. */
static void read_product_code(const gbx_reader *reader, gbx_disc_region region,
                              gbx_project *project)
{
    const gbx_json *json = gbx_json_member(project->json, "product_code");
    g_autofree char *fallback = gbx_default_product_code(project->name);
    const char *code = fallback;
    gbx_read_string(reader, json, &code);
    g_autoptr(GRegex) pattern = g_regex_new(
        "^(?:[A-Z]{2}([A-Z])[A-Z][-_ ]?)?([0-9]{3})\\.?([0-9]{2})$", G_REGEX_CASELESS, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    if (!g_regex_match(pattern, code, 0, &match)) {
        gbx_reader_expected(reader, json, "four letters and five digits, such as \"SLUS-91234\"");
        return;
    }
    g_autofree char *letter = g_match_info_fetch(match, 1), *high = g_match_info_fetch(match, 2),
                    *low = g_match_info_fetch(match, 3);
    if (region == GBX_REGION_OF_PROJECT)
        region = project->settings.video.pal         ? GBX_REGION_EUROPE
                 : g_ascii_toupper(letter[0]) == 'P' ? GBX_REGION_JAPAN
                                                     : GBX_REGION_AMERICA;
    project->boot_file = g_strdup_printf("%s_%s.%s", gbx_region_prefixes[region], high, low);
}

char *gbx_project_find_file(const gbx_project *project, const char *typed, char **advice)
{
    g_autofree char *found = gbx_file_find(project->folder, typed);
    g_autofree char *prefix = g_strconcat(project->folder, G_DIR_SEPARATOR_S, NULL);
    if (found) return g_strdup(found + (g_str_has_prefix(found, prefix) ? strlen(prefix) : 0));

    if (strpbrk(typed, "\b\f\n\r\t")) {
        *advice = g_strdup("a lone backslash in JSON starts an escape, so write / instead");
        return NULL;
    }
    g_auto(GStrv) files = gbx_folder_files(project->folder);
    const char *nearest = gbx_nearest_name(typed, (const char *const *)files);
    g_autofree char *typed_name = g_path_get_basename(typed);
    for (char **file = files; *file && !nearest; file++) {
        g_autofree char *name = g_path_get_basename(*file);
        if (gbx_same_name(name, typed_name)) nearest = *file;
    }
    *advice = nearest ? g_strdup_printf("did you mean \"%s\"?", nearest)
                      : g_strdup("paths start at the project's folder");
    return NULL;
}

static void warn_of_namesake(const gbx_reader *reader, const gbx_project *project, const char *path)
{
    g_autofree char *name = g_path_get_basename(path);
    for (guint i = 0; i < project->scene_paths->len; i++) {
        const char *other = project->scene_paths->pdata[i];
        g_autofree char *other_name = g_path_get_basename(other);
        if (!gbx_same_name(name, other_name)) continue;
        gbx_report_add(
            reader->report, GBX_WARNING,
            "%s: the scenes \"%s\" and \"%s\" have one name, which finds only the first; "
            "rename or remove one",
            reader->file, other, path);
        return;
    }
}

static void read_scene_list(const gbx_reader *reader, gbx_project *project)
{
    const gbx_json *list = gbx_json_member(project->json, "scenes");
    if (list && !gbx_read_list(reader, list)) return;
    if (gbx_json_length(list) == 0)
        gbx_reader_fail(reader, list ? list : project->json,
                        "it lists no scene; add \"scenes\": [\"scenes/main.json\"]");
    gbx_reader each = *reader;
    each.owner = "each scene";
    for (guint i = 0; i < gbx_json_length(list); i++) {
        const char *typed;
        g_autofree char *advice = NULL;
        if (!gbx_read_string(&each, gbx_json_at(list, i), &typed)) continue;
        char *path = gbx_project_find_file(project, typed, &advice);
        if (path) warn_of_namesake(reader, project, path);
        if (path)
            g_ptr_array_add(project->scene_paths, path);
        else
            gbx_reader_fail(reader, gbx_json_at(list, i), "the scene \"%s\" does not exist; %s",
                            typed, advice);
    }
    project->settings.scene_count = project->scene_paths->len;
}

gbx_project *gbx_project_load(const char *folder, gbx_report *report)
{
    return gbx_project_load_for(folder, GBX_REGION_OF_PROJECT, report);
}

gbx_project *gbx_project_load_for(const char *folder, gbx_disc_region region, gbx_report *report)
{
    const gbx_reader reader = {.report = report, .file = GBX_PROJECT_FILE};
    g_autoptr(gbx_project) project = g_new0(gbx_project, 1);
    project->folder = g_canonicalize_filename(folder, NULL);
    project->scene_paths = g_ptr_array_new_with_free_func(g_free);
    if (g_file_test(project->folder, G_FILE_TEST_IS_REGULAR)) {
        gbx_report_add(report, GBX_PROBLEM, "%s: this is a file; name the project's folder",
                       folder);
        return NULL;
    }
    g_autofree char *path = gbx_file_find(project->folder, GBX_PROJECT_FILE);
    if (!path) {
        gbx_report_add(report, GBX_PROBLEM,
                       "%s: there is no " GBX_PROJECT_FILE
                       " here; name a project's folder, or make one with: greybox new FOLDER",
                       folder);
        return NULL;
    }
    project->json = gbx_reader_open(&reader, path, GBX_PROJECT_FORMAT);
    if (!project->json) return NULL;

    gbx_read_object(&reader, project->json,
                    GBX_NAMES("format", "name", "product_code", "scenes", "display", "assets",
                              "triangle_budget", "clip_reserve", "packet_cache_kib", "time", "seed",
                              "spawn_allowance", "particle_budget", "damage", "hud", "physics",
                              "audio", GBX_STORAGE_KEYS));
    read_name(&reader, project);
    gbx_read_settings(&reader, project->json, region, &project->settings);
    project->songs = gbx_read_song_settings(&reader, gbx_json_member(project->json, "audio"));
    project->physics = gbx_read_physics(&reader, gbx_json_member(project->json, "physics"));
    project->storage = gbx_read_storage(&reader, project->json);
    project->spawn_allowance = 64;
    gbx_read_integer(&reader, gbx_json_member(project->json, "spawn_allowance"), 0,
                     GBX_SCENE_MAX_ACTORS, &project->spawn_allowance);
    read_product_code(&reader, region, project);
    read_scene_list(&reader, project);
    gbx_check_asset_rules(&reader, project);
    return g_steal_pointer(&project);
}

void gbx_project_free(gbx_project *project)
{
    g_free(project->folder);
    g_free(project->name);
    g_free(project->boot_file);
    g_ptr_array_unref(project->scene_paths);
    if (project->json) gbx_json_free(project->json);
    g_free(project);
}

char *gbx_project_cache_folder(const gbx_project *project)
{
    return g_build_filename(project->folder, "build", "cache", NULL);
}
