#include "tools/project/project.h"

#include <greybox/clock.h>
#include <stdlib.h>
#include <string.h>

#include "formats/scene.h"
#include "tools/base/files.h"
#include "tools/base/text.h"
#include "tools/project/animators.h"
#include "tools/project/physics.h"
#include "tools/project/reader.h"
#include "tools/project/region.h"

enum { NEWEST_FORMAT = 1 };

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

static bool read_listed_number(const gbx_reader *reader, const gbx_json *json,
                               const char *const *choices, gint32 *number)
{
    int index;
    if (!gbx_read_choice(reader, json, choices, &index)) return false;
    *number = (gint32)strtol(choices[index], NULL, 10);
    return true;
}

static gbx_video_mode read_display(const gbx_reader *reader, const gbx_json *json)
{
    gint32 width = 640, height = 480;
    int pal = 0;
    bool dither = true;
    if (gbx_read_object(reader, json, GBX_NAMES("width", "height", "video", "dither"))) {
        gbx_reader inner = *reader;
        inner.owner = "display";
        read_listed_number(&inner, gbx_json_member(json, "width"),
                           GBX_NAMES("256", "320", "368", "512", "640"), &width);
        read_listed_number(&inner, gbx_json_member(json, "height"), GBX_NAMES("240", "480"),
                           &height);
        gbx_read_choice(&inner, gbx_json_member(json, "video"), GBX_NAMES("ntsc", "pal"), &pal);
        gbx_read_boolean(&inner, gbx_json_member(json, "dither"), &dither);
    }
    return (gbx_video_mode){(uint16_t)width, (uint16_t)height, pal, !dither, 0};
}

static void read_time(const gbx_reader *outer, const gbx_json *json, gbx_settings *settings)
{
    const gbx_reader reader = {outer->report, outer->file, NULL, "time"};
    gint32 rate = GBX_COUNTS_A_SECOND, frame_rate = GBX_COUNTS_A_SECOND, max_ticks = 8;
    int catch_up = GBX_CATCH_UP_CAP;
    bool interpolate = settings->video.pal;
    gbx_read_object(outer, json,
                    GBX_NAMES("tick_rate", "catch_up", "max_ticks", "interpolate", "frame_rate"));
    read_listed_number(&reader, gbx_json_member(json, "frame_rate"),
                       GBX_NAMES("60", "30", "20", "15"), &frame_rate);
    read_listed_number(&reader, gbx_json_member(json, "tick_rate"),
                       GBX_NAMES("60", "30", "20", "15", "12", "10", "6", "5", "4", "3", "2", "1"),
                       &rate);
    gbx_read_choice(&reader, gbx_json_member(json, "catch_up"),
                    GBX_NAMES("unbounded", "interleave", "cap"), &catch_up);
    gbx_read_integer(&reader, gbx_json_member(json, "max_ticks"), 1, UINT8_MAX, &max_ticks);
    gbx_read_boolean(&reader, gbx_json_member(json, "interpolate"), &interpolate);
    settings->tick_period = (uint8_t)(GBX_COUNTS_A_SECOND / rate);
    settings->frame_vblanks = (uint32_t)(GBX_COUNTS_A_SECOND / frame_rate);
    settings->catch_up = (uint8_t)catch_up;
    settings->max_ticks = (uint8_t)max_ticks;
    settings->interpolate = interpolate;
}

static void read_hud_budget(const gbx_reader *outer, const gbx_json *json, gbx_hud_budget *budget)
{
    const gbx_reader reader = {outer->report, outer->file, NULL, "hud"};
    gint32 layouts = 96, rectangles = 256, texts = 48, glyphs = 768;
    gbx_read_object(outer, json, GBX_NAMES("layouts", "rectangles", "texts", "glyphs"));
    gbx_read_integer(&reader, gbx_json_member(json, "layouts"), 1, 2048, &layouts);
    gbx_read_integer(&reader, gbx_json_member(json, "rectangles"), 0, 4096, &rectangles);
    gbx_read_integer(&reader, gbx_json_member(json, "texts"), 0, 1024, &texts);
    gbx_read_integer(&reader, gbx_json_member(json, "glyphs"), 0, 8192, &glyphs);
    *budget = (gbx_hud_budget){(uint16_t)layouts, (uint16_t)rectangles, (uint16_t)texts,
                               (uint16_t)glyphs};
}

static gbx_damage_budget read_damage_budget(const gbx_reader *outer, const gbx_json *json)
{
    const gbx_reader reader = {outer->report, outer->file, NULL, "damage"};
    gint32 dent_kib = 64, marks = 32, debris = 96;
    gbx_read_object(outer, json, GBX_NAMES("dent_kib", "marks", "debris"));
    gbx_read_integer(&reader, gbx_json_member(json, "dent_kib"), 0, 1024, &dent_kib);
    gbx_read_integer(&reader, gbx_json_member(json, "marks"), 0, 1024, &marks);
    gbx_read_integer(&reader, gbx_json_member(json, "debris"), 0, 2048, &debris);
    return (gbx_damage_budget){(uint16_t)dent_kib, (uint16_t)marks, (uint16_t)debris};
}

static void read_settings(const gbx_reader *reader, const gbx_json *json, gbx_disc_region region,
                          gbx_settings *settings)
{
    gint32 triangle_budget = 4096, clip_reserve = 1024, packet_cache = 384;
    gbx_read_integer(reader, gbx_json_member(json, "triangle_budget"), 1, 16384, &triangle_budget);
    gbx_read_integer(reader, gbx_json_member(json, "clip_reserve"), 0, 16384, &clip_reserve);
    gbx_read_integer(reader, gbx_json_member(json, "packet_cache_kib"), 0, 1536, &packet_cache);
    settings->video = read_display(reader, gbx_json_member(json, "display"));
    if (region != GBX_REGION_OF_PROJECT) settings->video.pal = region == GBX_REGION_EUROPE;
    read_time(reader, gbx_json_member(json, "time"), settings);
    read_hud_budget(reader, gbx_json_member(json, "hud"), &settings->hud);
    settings->damage = read_damage_budget(reader, gbx_json_member(json, "damage"));
    settings->audio = gbx_read_audio(reader, gbx_json_member(json, "audio"));
    gint32 particles = 256;
    gbx_read_integer(reader, gbx_json_member(json, "particle_budget"), 0, GBX_MAX_PARTICLES,
                     &particles);
    settings->particle_budget = (uint32_t)particles;
    gint32 seed = 1;
    gbx_read_integer(reader, gbx_json_member(json, "seed"), 0, G_MAXINT32, &seed);
    settings->seed = (uint32_t)seed;
    settings->triangle_budget = (uint32_t)triangle_budget;
    settings->clip_reserve = (uint32_t)clip_reserve;
    settings->packet_cache_bytes = (uint32_t)packet_cache * 1024;
}

static void read_asset_rule(const gbx_reader *outer, const gbx_json *rule,
                            gbx_asset_settings *settings)
{
    g_autofree char *place = g_strdup_printf("asset \"%s\"", rule->key);
    const gbx_reader reader = {outer->report, outer->file, place, NULL};
    bool double_sided;
    if (!gbx_read_object(&reader, rule,
                         GBX_NAMES("bits", "max_size", "max_triangles", "max_edge", "double_sided",
                                   "keep_textures", "detail_tolerance", "clips", "markers", "size",
                                   "outline", "characters", GBX_SOUND_SETTING_NAMES)))
        return;
    gbx_read_clip_settings(&reader, rule, settings);
    gbx_read_sound_settings(&reader, rule, &settings->sound);
    read_listed_number(&reader, gbx_json_member(rule, "bits"), GBX_NAMES("4", "8", "15"),
                       &settings->bits);
    gbx_read_integer(&reader, gbx_json_member(rule, "max_size"), 1, GBX_MAX_IMAGE_SIZE,
                     &settings->max_size);
    gbx_read_integer(&reader, gbx_json_member(rule, "max_triangles"), 1, 1000000,
                     &settings->max_triangles);
    gbx_read_integer(&reader, gbx_json_member(rule, "size"), 4, 96, &settings->font_size);
    gbx_read_boolean(&reader, gbx_json_member(rule, "outline"), &settings->outline);
    gbx_read_string(&reader, gbx_json_member(rule, "characters"), &settings->characters);
    gbx_read_number(&reader, gbx_json_member(rule, "max_edge"), 0.01, 100000, &settings->max_edge);
    gbx_read_boolean(&reader, gbx_json_member(rule, "keep_textures"), &settings->keeps_textures);
    gbx_read_number(&reader, gbx_json_member(rule, "detail_tolerance"), 0, 32,
                    &settings->detail_tolerance);
    if (gbx_read_boolean(&reader, gbx_json_member(rule, "double_sided"), &double_sided))
        settings->sides = double_sided ? GBX_SIDES_BOTH : GBX_SIDES_ONE;
}

static char *comparable_path(const char *path)
{
    g_autofree char *valid = g_utf8_make_valid(g_str_has_prefix(path, "./") ? path + 2 : path, -1);
    g_autofree char *lower = g_utf8_casefold(g_strdelimit(valid, "\\", '/'), -1);
    return g_utf8_normalize(lower, -1, G_NORMALIZE_NFC);
}

gbx_asset_settings gbx_project_asset_settings(const gbx_project *project, const char *path)
{
    gbx_asset_settings settings = GBX_DEFAULT_ASSET_SETTINGS;
    settings.keeps_textures = project->cycles_palettes;
    g_autoptr(gbx_report) already_reported = gbx_report_new();
    g_autofree char *subject = comparable_path(path);
    const gbx_json *rules = gbx_json_member(project->json, "assets");
    if (!rules || rules->type != GBX_JSON_OBJECT) return settings;
    for (guint i = 0; i < gbx_json_length(rules); i++) {
        g_autofree char *pattern = comparable_path(gbx_json_at(rules, i)->key);
        if (g_pattern_match_simple(pattern, subject))
            read_asset_rule(&(gbx_reader){.report = already_reported, .file = GBX_PROJECT_FILE},
                            gbx_json_at(rules, i), &settings);
    }
    return settings;
}

static void check_asset_rules(const gbx_reader *reader, const gbx_project *project)
{
    const gbx_json *rules = gbx_json_member(project->json, "assets");
    if (!gbx_read_object(reader, rules, NULL)) return;
    for (guint i = 0; i < gbx_json_length(rules); i++) {
        const gbx_json *rule = gbx_json_at(rules, i);
        read_asset_rule(reader, rule, &GBX_DEFAULT_ASSET_SETTINGS);
        g_autofree char *advice = NULL;
        g_autofree char *file =
            strpbrk(rule->key, "*?:") ? NULL : gbx_project_find_file(project, rule->key, &advice);
        if (advice)
            gbx_report_add(reader->report, GBX_WARNING,
                           "%s: the settings for \"%s\" match no file; %s (line %d)", reader->file,
                           rule->key, advice, rule->line);
    }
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
    project->json = gbx_reader_open(&reader, path, NEWEST_FORMAT);
    if (!project->json) return NULL;

    gbx_read_object(&reader, project->json,
                    GBX_NAMES("format", "name", "product_code", "scenes", "display", "assets",
                              "triangle_budget", "clip_reserve", "packet_cache_kib", "time", "seed",
                              "spawn_allowance", "particle_budget", "damage", "hud", "physics",
                              "audio", GBX_STORAGE_KEYS));
    read_name(&reader, project);
    read_settings(&reader, project->json, region, &project->settings);
    project->songs = gbx_read_song_settings(&reader, gbx_json_member(project->json, "audio"));
    project->physics = gbx_read_physics(&reader, gbx_json_member(project->json, "physics"));
    project->storage = gbx_read_storage(&reader, project->json);
    project->spawn_allowance = 64;
    gbx_read_integer(&reader, gbx_json_member(project->json, "spawn_allowance"), 0,
                     GBX_SCENE_MAX_ACTORS, &project->spawn_allowance);
    read_product_code(&reader, region, project);
    read_scene_list(&reader, project);
    check_asset_rules(&reader, project);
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
