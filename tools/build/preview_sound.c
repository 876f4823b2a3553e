#include "tools/build/preview_sound.h"

#include "tools/base/files.h"
#include "tools/base/json_writer.h"
#include "tools/cook/sound.h"
#include "tools/cook/xa.h"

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
        gbx_report_free(own);
        own = gbx_report_new();
        gbx_report_add(own, GBX_NOTE,
                       "%s: it is too large for sound RAM, so it is streamed; in a "
                       "project, set \"stream\": true for it",
                       absolute);
        gbx_build_result_clear(result);
        built = build(folder, true, result, own);
    }
    for (guint i = 0; i < own->diagnostics->len; i++) {
        const gbx_diagnostic *diagnostic = own->diagnostics->pdata[i];
        g_autoptr(GString) text = g_string_new(diagnostic->text);
        g_string_replace(text, absolute, path, 0);
        gbx_report_add(report, diagnostic->severity, "%s", text->str);
    }
    return built;
}

static void put_stream(GString *json, const gbx_source_sound *sound)
{
    const gbx_xa_track track = gbx_encode_xa(sound, &(gbx_sound_settings){0});
    gbx_json_open_object(json, "stream");
    gbx_json_put_integer(json, "rate", track.rate);
    gbx_json_put_integer(json, "channels", track.channels);
    gbx_json_put_integer(json, "sectors", gbx_xa_sector_count(&track));
    gbx_json_put_number(json, "signal_to_noise_db", track.decibels, 1);
    gbx_json_close_object(json);
    g_bytes_unref(track.sectors);
}

char *gbx_inspect_sound(const char *path, gbx_report *report)
{
    g_autoptr(GError) error = NULL;
    g_autofree gbx_source_sound *sound = gbx_import_sound(path, &error);
    if (!sound) {
        gbx_report_error(report, path, error);
        return NULL;
    }
    const gbx_sound_facts *facts = &sound->facts;
    GString *json = g_string_new(NULL);
    gbx_json_open_object(json, NULL);
    gbx_json_put_string(json, "kind", "audio");
    gbx_json_put_integer(json, "rate", facts->rate);
    gbx_json_put_integer(json, "channels", facts->file_channels);
    gbx_json_put_integer(json, "frames", facts->frames);
    gbx_json_put_number(json, "seconds", (double)facts->frames / facts->rate, 4);

    const gbx_encoded_sample sample = gbx_cook_resident(sound, &GBX_DEFAULT_ASSET_SETTINGS);
    g_autoptr(GBytes) blocks = sample.blocks;
    const gsize size = g_bytes_get_size(blocks);
    gbx_json_open_object(json, "cooked");
    gbx_json_put_number(json, "rate", sample.rate, 0);
    gbx_json_put_integer(json, "sound_ram_bytes", (gint64)size);
    gbx_json_put_boolean(json, "fits", size <= GBX_SOUND_RAM_END - GBX_SOUND_RAM_SAMPLES);
    gbx_json_put_number(json, "signal_to_noise_db", sample.decibels, 1);
    put_stream(json, sound);
    gbx_json_close_object(json);
    gbx_json_close_object(json);
    return g_string_free(json, FALSE);
}
