/* What stb leaves out of reading a PNG. */
#include <stb_image.h>
#include <string.h>
#include <zlib.h>

#include "tools/import/child/reading.h"

enum { SIGNATURE_BYTES = 8, COLOR_TYPE_AT = 25, INDEXED = 3 };

/* A chunk is its length, its type, its data, and the checksum of those two. */
enum { TYPE_AT = 4, DATA_AT = 8, FRAME_BYTES = 12 };

static bool is_png(const guint8 *file, gsize size)
{
    return size > COLOR_TYPE_AT && memcmp(file, "\x89PNG", 4) == 0;
}

static guint32 word_at(const guint8 *place)
{
    guint32 big_endian;
    memcpy(&big_endian, place, sizeof big_endian);
    return GUINT32_FROM_BE(big_endian);
}

static bool has_chunk_at(const guint8 *file, gsize size, gsize at)
{
    return at + FRAME_BYTES <= size && word_at(file + at) <= size - at - FRAME_BYTES;
}

#define EACH_PNG_CHUNK(file, size, at)                             \
    for (gsize at = SIGNATURE_BYTES; has_chunk_at(file, size, at); \
         at += FRAME_BYTES + word_at((file) + at))

/* As other readers do, this forgives a fault in a chunk that only describes the picture. */
bool gbx_png_is_damaged(GBytes *bytes)
{
    gsize size;
    const guint8 *file = g_bytes_get_data(bytes, &size);
    if (!is_png(file, size)) return false;
    EACH_PNG_CHUNK (file, size, at) {
        const guint8 *type = file + at + TYPE_AT,
                     *checksum = file + at + DATA_AT + word_at(file + at);
        if (memcmp(type, "IEND", 4) == 0) break;
        if (g_ascii_isupper(type[0]) &&
            crc32(0, type, (uInt)(checksum - type)) != word_at(checksum))
            return true;
    }
    return false;
}

static guint8 *find_chunk(guint8 *file, gsize size, const char *type, gsize *length)
{
    EACH_PNG_CHUNK (file, size, at) {
        *length = word_at(file + at);
        if (memcmp(file + at + TYPE_AT, type, 4) == 0) return file + at + DATA_AT;
    }
    *length = 0;
    return NULL;
}

/* stb gives only an indexed PNG's colours. Decoding a copy whose palette is a ramp of greys gives
 * the indices too. */
void gbx_read_png_palette(gbx_source_model *model, gbx_model_image *image, GBytes *bytes)
{
    gsize size, color_bytes, alpha_count;
    const guint8 *given = g_bytes_get_data(bytes, &size);
    if (!is_png(given, size) || given[COLOR_TYPE_AT] != INDEXED) return;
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
