#include "tools/project/asset_rules.h"

#include <string.h>

#include "tools/base/text.h"
#include "tools/project/animators.h"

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
    gbx_read_listed_number(&reader, gbx_json_member(rule, "bits"), GBX_NAMES("4", "8", "15"),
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
    return g_strdelimit(gbx_name_key(g_str_has_prefix(path, "./") ? path + 2 : path), "\\", '/');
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

void gbx_check_asset_rules(const gbx_reader *reader, const gbx_project *project)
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
