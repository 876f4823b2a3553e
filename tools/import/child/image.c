#include <stb_image.h>
#include <string.h>

#include "tools/import/child/reading.h"

enum { MAX_PIXELS = 8192 * 8192, MAX_MODEL_BYTES = 1 << 30 };

/* stb makes up whatever is missing from the end of a BMP, TGA, GIF or PSD. So it reads through
 * these, which notice when it asks for more. */
typedef struct {
    const guint8 *next, *end;
    int buffer_size; /* of stb's first request, and of all that only read ahead */
    bool ran_out;
} source;

static int read_source(void *context, char *data, int size)
{
    source *file = context;
    const int count = (int)MIN(size, file->end - file->next);
    if (!file->buffer_size) file->buffer_size = size;
    file->ran_out |= size == file->buffer_size ? count == 0 : count < size;
    memcpy(data, file->next, (gsize)count);
    file->next += count;
    return count;
}

static void skip_source(void *context, int size)
{
    source *file = context;
    file->next += MIN(size, file->end - file->next);
}

static int is_at_end(void *context)
{
    return ((source *)context)->next == ((source *)context)->end;
}

/* stb ignores gamma and colour profiles, so the values stay as the artist saw them. */
static stbi_uc *decode(GBytes *bytes, int *width, int *height, GError **error)
{
    const guint8 *data = g_bytes_get_data(bytes, NULL);
    source file = {data, data + g_bytes_get_size(bytes)};
    stbi_uc *rgba =
        stbi_load_from_callbacks(&(stbi_io_callbacks){read_source, skip_source, is_at_end}, &file,
                                 width, height, &(int){0}, 4);
    const char *fault = !rgba                       ? stbi_failure_reason()
                        : !*width || !*height       ? "no pixels"
                        : gbx_png_is_damaged(bytes) ? "a checksum is wrong"
                                                    : NULL;
    if (rgba && !fault && !file.ran_out) return rgba;
    const bool is_cut = file.ran_out || !fault || !*fault || g_str_equal(fault, "outofdata");
    gbx_set_error(error, "it cannot be decoded (%s); save it again as PNG or JPEG",
                  is_cut ? "it is cut short" : fault);
    stbi_image_free(rgba);
    return NULL;
}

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
    stbi_uc *rgba = decode(bytes, &width, &height, error);
    if (!rgba) return -1;
    gbx_model_image image = {gbx_model_add_string(model, name), (guint32)width, (guint32)height,
                             model->pixels->len, 0};
    g_array_append_vals(model->pixels, rgba, image.width * image.height * 4);
    gbx_read_png_palette(model, &image, bytes);
    g_array_append_val(model->images, image);
    stbi_image_free(rgba);
    return (gint32)model->images->len - 1;
}
