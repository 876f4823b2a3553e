#include "tools/build/preview/sound.h"

#include "tools/base/files.h"
#include "tools/base/json_writer.h"

static GString *scene_json(const char *path)
{
    enum { LONGEST_CAPTION = 60 };
    g_autofree char *name = g_filename_display_basename(path), *plain = g_str_to_ascii(name, "C");
    g_autofree char *caption = g_strndup(plain, LONGEST_CAPTION);
    GString *json = g_string_new("{\"background\": [56, 64, 88], \"actors\": [{\"components\": {"
                                 "\"Canvas\": {\"margin\": 16}, \"Rect\": {\"stretch\": [1, 1]}");
    gbx_json_open_object(json, "Text");
    gbx_json_put_string(json, "text", caption);
    gbx_json_close_object(json);
    gbx_json_open_object(json, "AudioSource");
    gbx_json_put_string(json, "clip", path);
    return g_string_append(json, "}}}]}");
}

static bool build(const char *folder, bool stream, gbx_build_result *result, gbx_report *report)
{
    g_autofree char *settings = g_strdup_printf(
        "{\"name\": \"view\", \"scenes\": [\"main.json\"], \"assets\": {\"*\": {\"stream\": %s}},"
        " \"display\": {\"width\": 320, \"height\": 240}}",
        stream ? "true" : "false");
    g_autoptr(GError) error = NULL;
    return gbx_folder_put_text(folder, GBX_PROJECT_FILE, settings, &error)
               ? gbx_build(folder, result, report)
               : gbx_report_error(report, NULL, error);
}

bool gbx_build_sound_preview(const char *path, const char *folder, gbx_build_result *result,
                             gbx_report *report)
{
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) contents = gbx_file_read(path, &error);
    if (!contents) return gbx_report_error(report, path, error);
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autoptr(GString) scene = scene_json(absolute);
    if (!gbx_folder_put_text(folder, "main.json", scene->str, &error))
        return gbx_report_error(report, NULL, error);
    g_autoptr(gbx_report) own = gbx_report_new();
    bool built = build(folder, false, result, own);
    if (result->sound_ram_bytes > result->sound_ram_limit_bytes) {
        gbx_report_clear(own);
        gbx_report_add(own, GBX_NOTE,
                       "%s: it is too large for sound RAM, so it is streamed; in a "
                       "project, set \"stream\": true for it",
                       absolute);
        gbx_build_result_clear(result);
        built = build(folder, true, result, own);
    }
    gbx_report_merge_as_typed(report, own, absolute, path);
    return built;
}
