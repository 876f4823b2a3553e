#include "tools/build/preview/flat.h"

#include "tools/base/files.h"
#include "tools/base/json_writer.h"
#include "tools/import/import.h"

#define SAMPLE_TEXT                                                                             \
    "ABCDEFGHIJKLMNOPQRSTUVWXYZ\nabcdefghijklmnopqrstuvwxyz\n0123456789 .,:;!?'\"()[]+-*/=\n\n" \
    "Six brave pixel knights jump over the dozy wolf queen.\n\n¿Año? Größe, déjà"

typedef struct {
    guint width, height;
    guint max_size;
} display;

static display fit_image(const gbx_model_image *image, guint *zoom)
{
    static const guint exact_zooms[] = {8, 4, 3, 2, 1};
    for (gsize i = 0; i < G_N_ELEMENTS(exact_zooms); i++) {
        *zoom = exact_zooms[i];
        if (image->width * *zoom <= 320 && image->height * *zoom <= 240)
            return (display){320, 240, GBX_MAX_IMAGE_SIZE};
    }
    guint longer = MAX(image->width, image->height);
    return (display){640, 480,
                     MIN(longer, MIN(640 * longer / image->width, 480 * longer / image->height))};
}

static bool put_image(GString *scene, const char *path, display *screen, gbx_report *report)
{
    g_autoptr(gbx_source_model) model = gbx_import(path, report);
    if (!model) return false;
    guint zoom;
    *screen = fit_image(&g_array_index(model->images, gbx_model_image, 0), &zoom);
    g_string_append_printf(scene, "\"root\": \"2d\", \"scale\": [%u, %u, 1], \"components\": {",
                           zoom, zoom);
    gbx_json_open_object(scene, "Sprite");
    gbx_json_put_string(scene, "image", path);
    return true;
}

static void put_font(GString *scene, const char *path)
{
    g_string_append(scene, "\"components\": {\"Canvas\": {\"margin\": 16}, "
                           "\"Rect\": {\"stretch\": [1, 1]}");
    gbx_json_open_object(scene, "Text");
    gbx_json_put_string(scene, "font", path);
    gbx_json_put_string(scene, "text", SAMPLE_TEXT);
}

bool gbx_build_flat_preview(const char *path, const char *folder, gbx_build_result *result,
                            gbx_report *report)
{
    g_autofree char *absolute = g_canonicalize_filename(path, NULL);
    g_autoptr(GString) scene = g_string_new("{\"background\": [56, 64, 88], \"actors\": [{");
    g_autoptr(gbx_report) own = gbx_report_new();
    g_autoptr(GError) error = NULL;
    display screen = {320, 240, GBX_MAX_IMAGE_SIZE};
    g_autoptr(GBytes) contents = gbx_file_read(path, &error);
    if (!contents) return gbx_report_error(report, path, error);
    if (gbx_file_kind_of(path) == GBX_FILE_FONT) {
        put_font(scene, absolute);
    } else if (!put_image(scene, absolute, &screen, own)) {
        gbx_report_merge(report, path, own);
        return false;
    }
    g_autofree char *settings = g_strdup_printf(
        "{\"name\": \"view\", \"scenes\": [\"main.json\"], \"assets\": {\"*\": {\"max_size\": %u}},"
        " \"display\": {\"width\": %u, \"height\": %u}}",
        screen.max_size, screen.width, screen.height);
    if (!gbx_folder_put_text(folder, GBX_PROJECT_FILE, settings, &error) ||
        !gbx_folder_put_text(folder, "main.json", g_string_append(scene, "}}}]}")->str, &error))
        return gbx_report_error(report, NULL, error);
    bool built = gbx_build(folder, result, own);
    for (guint i = 0; i < own->diagnostics->len; i++) {
        const gbx_diagnostic *diagnostic = own->diagnostics->pdata[i];
        g_autoptr(GString) text = g_string_new(diagnostic->text);
        g_string_replace(text, absolute, path, 0);
        g_string_replace(text, "main.json: actor \"Actor\": ", "", 0);
        gbx_report_add(report, diagnostic->severity, "%s", text->str);
    }
    return built;
}
