#include "tools/player/capture.h"

#include <gif_lib.h>
#include <libimagequant.h>
#include <math.h>
#include <stb_image_write.h>

#include "tools/base/files.h"

static bool write_file(const char *path, const GByteArray *bytes, GError **error)
{
    return gbx_file_write(path, bytes->data, bytes->len, error) || gbx_blame_file(error, path);
}

/* Red, green, blue and, with four channels, opaque alpha; scaled if the size is another. */
static guint8 *to_channels(gbx_picture picture, guint width, guint height, guint channels)
{
    guint8 *bytes = g_malloc((gsize)width * height * channels), *next = bytes;
    for (guint y = 0; y < height; y++) {
        for (guint x = 0; x < width; x++) {
            guint32 pixel = picture.pixels[y * picture.height / height * picture.stride +
                                           x * picture.width / width];
            for (guint i = 0; i < channels; i++)
                *next++ = i < 3 ? (guint8)(pixel >> (16 - 8 * i)) : 255;
        }
    }
    return bytes;
}

static void append(void *array, void *data, int size)
{
    g_byte_array_append(array, data, (guint)size);
}

bool gbx_write_png(const char *path, gbx_picture picture, GError **error)
{
    if (!picture.width || !picture.height)
        return gbx_set_error(error, "%s: the game showed no picture", path);
    g_autofree guint8 *rgb = to_channels(picture, picture.width, picture.height, 3);
    g_autoptr(GByteArray) file = g_byte_array_new();
    stbi_write_png_to_func(append, file, (int)picture.width, (int)picture.height, 3, rgb, 0);
    return write_file(path, file, error);
}

bool gbx_write_wav(const char *path, const GArray *samples, GError **error)
{
    enum { PCM = 1, CHANNELS = 2, FRAME_BYTES = CHANNELS * sizeof(gint16) };
    guint32 size = samples->len * (guint32)sizeof(gint16);
    const struct {
        char riff[4];
        guint32 riff_size;
        char wave_format[8];
        guint32 format_size;
        guint16 encoding, channels;
        guint32 rate, bytes_per_second;
        guint16 frame_bytes, bits;
        char data[4];
        guint32 data_size;
    } header = {"RIFF",          size + sizeof header - 8,      "WAVEfmt ",  16, PCM,    CHANNELS,
                GBX_SAMPLE_RATE, GBX_SAMPLE_RATE * FRAME_BYTES, FRAME_BYTES, 16, "data", size};
    g_autoptr(GByteArray) file = g_byte_array_new();
    g_byte_array_append(file, (const guint8 *)&header, sizeof header);
    g_byte_array_append(file, (const guint8 *)samples->data, size);
    return write_file(path, file, error);
}

struct gbx_gif {
    GifFileType *encoder;
    GByteArray *file;
    guint width, height;
    guint frames_seen;
    double seconds;
};

static int append_gif(GifFileType *encoder, const GifByteType *data, int size)
{
    g_byte_array_append(encoder->UserData, data, (guint)size);
    return size;
}

gbx_gif *gbx_gif_new(void)
{
    gbx_gif *gif = g_new0(gbx_gif, 1);
    gif->file = g_byte_array_new();
    return gif;
}

/* A GIF's pixels are square, so it takes the display's 4:3 shape. */
static void start_gif(gbx_gif *gif, gbx_picture picture)
{
    static const guint8 loop_forever[] = {1, 0, 0};
    gif->height = picture.height;
    gif->width = picture.height * 4 / 3;
    gif->encoder = EGifOpen(gif->file, append_gif, NULL);
    EGifSetGifVersion(gif->encoder, true);
    EGifPutScreenDesc(gif->encoder, (int)gif->width, (int)gif->height, 8, 0, NULL);
    EGifPutExtensionLeader(gif->encoder, APPLICATION_EXT_FUNC_CODE);
    EGifPutExtensionBlock(gif->encoder, 11, "NETSCAPE2.0");
    EGifPutExtensionBlock(gif->encoder, sizeof loop_forever, loop_forever);
    EGifPutExtensionTrailer(gif->encoder);
}

static void encode_frame(gbx_gif *gif, gbx_picture picture, int hundredths)
{
    gsize count = (gsize)gif->width * gif->height;
    g_autofree guint8 *rgba = to_channels(picture, gif->width, gif->height, 4),
                      *indices = g_malloc(count);
    liq_attr *options = liq_attr_create();
    liq_set_speed(options, 8);
    liq_image *image = liq_image_create_rgba(options, rgba, (int)gif->width, (int)gif->height, 0);
    liq_result *result = NULL;
    if (liq_image_quantize(image, options, &result) != LIQ_OK)
        g_error("out of memory while choosing a palette");
    liq_set_dithering_level(result, 0);
    liq_write_remapped_image(result, image, indices, count);
    const liq_palette *palette = liq_get_palette(result);
    GifColorType colors[256] = {0};
    for (guint i = 0; i < palette->count; i++)
        colors[i] =
            (GifColorType){palette->entries[i].r, palette->entries[i].g, palette->entries[i].b};
    liq_result_destroy(result);
    liq_image_destroy(image);
    liq_attr_destroy(options);

    GifByteType control[4];
    EGifGCBToExtension(
        &(GraphicsControlBlock){.DelayTime = hundredths, .TransparentColor = NO_TRANSPARENT_COLOR},
        control);
    EGifPutExtension(gif->encoder, GRAPHICS_EXT_FUNC_CODE, sizeof control, control);
    EGifPutImageDesc(gif->encoder, 0, 0, (int)gif->width, (int)gif->height, false,
                     &(ColorMapObject){.ColorCount = 256, .BitsPerPixel = 8, .Colors = colors});
    EGifPutLine(gif->encoder, indices, (int)count);
}

void gbx_gif_add(gbx_gif *gif, gbx_picture picture, double seconds_shown)
{
    if (!picture.width || !picture.height || gif->frames_seen++ % 2) return;
    if (!gif->encoder) start_gif(gif, picture);
    double end = gif->seconds + 2 * seconds_shown;
    encode_frame(gif, picture, (int)(lround(end * 100) - lround(gif->seconds * 100)));
    gif->seconds = end;
}

bool gbx_gif_write(gbx_gif *gif, const char *path, GError **error)
{
    if (!gif->encoder) return gbx_set_error(error, "%s: the game showed no picture", path);
    EGifCloseFile(g_steal_pointer(&gif->encoder), NULL);
    return write_file(path, gif->file, error);
}

void gbx_gif_free(gbx_gif *gif)
{
    if (gif->encoder) EGifCloseFile(gif->encoder, NULL);
    g_byte_array_unref(gif->file);
    g_free(gif);
}
