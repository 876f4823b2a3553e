#include <stb_image.h>

#include "tools/import/child/reading.h"

enum { MAX_PIXELS = 8192 * 8192, MAX_MODEL_BYTES = 1 << 30 };

gint32 gbx_read_image(gbx_source_model *model, const char *name, GBytes *bytes, GError **error)
{
    const guint8 *data = g_bytes_get_data(bytes, NULL);
    int size = (int)MIN(g_bytes_get_size(bytes), G_MAXINT), width = 0, height = 0, channels;
    if (stbi_info_from_memory(data, size, &width, &height, &channels) &&
        ((gint64)width * height > MAX_PIXELS || model->pixels->len > MAX_MODEL_BYTES)) {
        gbx_set_error(error,
                      "at %d x %d it is too large to read; scale it down to 8192 x 8192 or less",
                      width, height);
        return -1;
    }
    gbx_allow_for((gsize)width * (gsize)height);
    /* stb ignores gamma and colour profiles, so the values stay as the artist saw them. */
    stbi_uc *rgba = stbi_load_from_memory(data, size, &width, &height, &channels, 4);
    if (!rgba || width == 0 || height == 0) {
        const char *reason = rgba ? "no pixels" : stbi_failure_reason();
        const bool is_cut = !reason || !*reason || g_str_equal(reason, "outofdata");
        gbx_set_error(error, "it cannot be decoded (%s); save it again as PNG or JPEG",
                      is_cut ? "it is cut short" : reason);
        stbi_image_free(rgba);
        return -1;
    }
    gbx_model_image image = {gbx_model_add_string(model, name), (guint32)width, (guint32)height,
                             model->pixels->len, 0};
    g_array_append_vals(model->pixels, rgba, image.width * image.height * 4);
    gbx_read_png_palette(model, &image, bytes);
    g_array_append_val(model->images, image);
    stbi_image_free(rgba);
    return (gint32)model->images->len - 1;
}
