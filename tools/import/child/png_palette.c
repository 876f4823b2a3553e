/* stb gives only an indexed PNG's colours. Decoding a copy whose palette is a ramp of greys gives
 * the indices too; stb checks no checksums. */
#include <stb_image.h>
#include <string.h>

#include "tools/import/child/reading.h"

enum { SIGNATURE_BYTES = 8, COLOR_TYPE_AT = 25, INDEXED = 3 };

static guint8 *find_chunk(guint8 *file, gsize size, const char *type, gsize *length)
{
    for (gsize at = SIGNATURE_BYTES; at + 12 <= size; at += 12 + *length) {
        guint32 big_endian;
        memcpy(&big_endian, file + at, sizeof big_endian);
        *length = GUINT32_FROM_BE(big_endian);
        if (*length > size - at - 12) break;
        if (memcmp(file + at + 4, type, 4) == 0) return file + at + 8;
    }
    *length = 0;
    return NULL;
}

void gbx_read_png_palette(gbx_source_model *model, gbx_model_image *image, GBytes *bytes)
{
    gsize size, color_bytes, alpha_count;
    const guint8 *given = g_bytes_get_data(bytes, &size);
    if (size <= COLOR_TYPE_AT || memcmp(given, "\x89PNG", 4) != 0 ||
        given[COLOR_TYPE_AT] != INDEXED)
        return;
    g_autofree guint8 *file = g_memdup2(given, size);
    guint8 *colors = find_chunk(file, size, "PLTE", &color_bytes), palette[256][4];
    const guint8 *alphas = find_chunk(file, size, "tRNS", &alpha_count);
    const gsize count = MIN(color_bytes / 3, G_N_ELEMENTS(palette));
    for (gsize i = 0; i < count; i++) {
        memcpy(palette[i], colors + 3 * i, 3);
        palette[i][3] = i < alpha_count ? alphas[i] : 255;
        memset(colors + 3 * i, (int)i, 3);
    }
    int width, height, channels;
    stbi_uc *greys = stbi_load_from_memory(file, (int)size, &width, &height, &channels, 4);
    const gsize texels = (gsize)image->width * image->height;
    bool valid = greys && count;
    for (gsize i = 0; valid && i < texels; i++) {
        greys[i] = greys[4 * i];
        valid = greys[i] < count;
    }
    if (valid) {
        g_array_append_vals(model->pixels, palette, (guint)count * 4);
        g_array_append_vals(model->pixels, greys, (guint)texels);
        image->palette_size = (guint32)count;
    }
    stbi_image_free(greys);
}
