#include "tools/cook/images/texture.h"

#include <libimagequant.h>
#include <stb_image_resize.h>

#include "formats/texture.h"
#include "tools/cook/blob.h"

/* The GPU leaves out texels of zero. The top bit keeps black visible, and lets a texel blend when
 * its polygon does. */
enum { HOLE = 0, VISIBLE = 0x8000, CELL_VALUES = 0x10000 };

typedef struct {
    guint8 r, g, b, a;
} pixel;

gbx_texture_plan gbx_plan_image(const gbx_source_model *model, gint32 image,
                                const gbx_asset_settings *settings)
{
    const gbx_model_image *source = &g_array_index(model->images, gbx_model_image, image);
    guint longer = MAX(source->width, source->height),
          limit = MIN(longer, (guint)settings->max_size);
    return (gbx_texture_plan){
        .image = image,
        .alpha_cutoff = 128,
        .bits = settings->bits,
        .size = {MAX(1, (source->width * limit + longer / 2) / longer),
                 MAX(1, (source->height * limit + longer / 2) / longer)},
    };
}

gbx_texture_plan gbx_plan_texture(const gbx_source_model *model, gint32 image,
                                  const gbx_asset_settings *settings)
{
    gbx_asset_settings within_page = *settings;
    within_page.max_size = MIN(settings->max_size, GBX_PAGE_TEXELS);
    return gbx_plan_image(model, image, &within_page);
}

static guint tile_size(const gbx_texture_plan *plan, int axis)
{
    return plan->size[axis] / (plan->window[axis] && plan->wrap[axis] == GBX_WRAP_MIRROR ? 2 : 1);
}

/* The source's texel for a place in the texture, where `from` texels are spread over the tile. */
static guint source_index(const gbx_texture_plan *plan, int axis, guint place, guint from)
{
    guint tile = tile_size(plan, axis);
    return (2 * (place < tile ? place : 2 * tile - 1 - place) + 1) * from / (2 * tile);
}

/* Scaling down filters; scaling up repeats texels, which keeps the palette as it was. */
static pixel *resample(const gbx_source_model *model, const gbx_texture_plan *plan,
                       gbx_report *report)
{
    const gbx_model_image *image = &g_array_index(model->images, gbx_model_image, plan->image);
    const pixel *source = (const void *)(model->pixels->data + image->first_byte);
    guint width = MIN(image->width, tile_size(plan, 0)),
          height = MIN(image->height, tile_size(plan, 1));
    g_autofree pixel *smaller = NULL;
    if (width < image->width || height < image->height) {
        smaller = g_new(pixel, (gsize)width * height);
        stbir_resize_uint8_generic(&source->r, (int)image->width, (int)image->height, 0,
                                   &smaller->r, (int)width, (int)height, 0, 4,
                                   plan->alpha_cutoff ? 3 : STBIR_ALPHA_CHANNEL_NONE, 0,
                                   STBIR_EDGE_CLAMP, STBIR_FILTER_BOX, STBIR_COLORSPACE_SRGB, NULL);
        source = smaller;
        gbx_report_add(report, GBX_NOTE, "texture \"%s\" is scaled down from %u x %u to %u x %u%s",
                       gbx_model_string(model, image->name), image->width, image->height, width,
                       height, plan->window[0] || plan->window[1] ? ", as it repeats" : "");
    }
    pixel *pixels = g_new(pixel, (gsize)plan->size[0] * plan->size[1]);
    for (guint y = 0; y < plan->size[1]; y++) {
        for (guint x = 0; x < plan->size[0]; x++) {
            pixel texel =
                source[source_index(plan, 1, y, height) * width + source_index(plan, 0, x, width)];
            pixels[y * plan->size[0] + x] =
                texel.a < plan->alpha_cutoff ? (pixel){0} : (pixel){texel.r, texel.g, texel.b, 255};
        }
    }
    return pixels;
}

static guint16 to_cell(pixel color)
{
    if (color.a < 128) return HOLE;
    return (guint16)(VISIBLE | color.r >> 3 | color.g >> 3 << 5 | color.b >> 3 << 10);
}

/* The distinct cells in rising order, so that a hole comes first. */
static GArray *palette_of(const pixel *pixels, guint count)
{
    g_autofree bool *used = g_new0(bool, CELL_VALUES);
    GArray *palette = g_array_new(FALSE, TRUE, sizeof(guint16));
    for (guint i = 0; i < count; i++) used[to_cell(pixels[i])] = true;
    for (guint cell = 0; cell < CELL_VALUES; cell++)
        if (used[cell]) g_array_append_vals(palette, &(guint16){(guint16)cell}, 1);
    return palette;
}

static void reduce_colors(pixel *pixels, guint width, guint height, guint colors, bool has_holes)
{
    guint count = width * height, visible = 0;
    /* Holes are left out, so that they neither take two entries nor merge with a colour. */
    g_autofree pixel *row = g_new(pixel, count);
    g_autofree guint8 *indices = g_malloc(count);
    for (guint i = 0; i < count; i++)
        if (pixels[i].a) row[visible++] = pixels[i];

    liq_attr *options = liq_attr_create();
    liq_set_max_colors(options, (int)colors - has_holes);
    liq_set_min_posterization(options, 3);
    liq_image *image = liq_image_create_rgba(options, row, (int)(has_holes ? visible : width),
                                             (int)(has_holes ? 1 : height), 0);
    liq_result *result = NULL;
    if (liq_image_quantize(image, options, &result) != LIQ_OK)
        g_error("out of memory while choosing a palette");
    /* Texels are magnified on screen, where dithering would show as noise. */
    liq_set_dithering_level(result, 0);
    liq_write_remapped_image(result, image, indices, count);
    const liq_color *entries = liq_get_palette(result)->entries;
    for (guint i = 0, next = 0; i < count; i++) {
        if (!pixels[i].a) continue;
        liq_color color = entries[indices[next++]];
        pixels[i] = (pixel){color.r, color.g, color.b, 255};
    }
    liq_result_destroy(result);
    liq_image_destroy(image);
    liq_attr_destroy(options);
}

static guint32 add_upload(GByteArray *blob, const guint16 *cells, guint count)
{
    g_autoptr(GByteArray) padded = g_byte_array_new();
    gbx_blob_add(padded, cells, count * sizeof *cells);
    gbx_blob_pad(padded, GBX_UPLOAD_BLOCK_BYTES);
    return gbx_blob_add(blob, padded->data, padded->len);
}

/* What the GPU is given: a palette, and for each texel an index into it, or with none a cell. */
typedef struct {
    int bits;
    GArray *palette;
    guint16 *values;
} texel_set;

static guint16 nearest_entry(const pixel *entries, const GArray *palette, pixel color)
{
    guint best = 0, least = G_MAXUINT;
    for (guint i = 0; i < palette->len; i++) {
        int r = entries[i].r - color.r, g = entries[i].g - color.g, b = entries[i].b - color.b;
        bool is_hole = g_array_index(palette, guint16, i) == HOLE;
        guint distance = is_hole == (color.a != 0) ? G_MAXUINT - 1 : (guint)(r * r + g * g + b * b);
        if (distance < least) best = i;
        least = MIN(least, distance);
    }
    return (guint16)best;
}

/* False if it has no palette of its own, or one that does not fit the bits that are asked for. */
static bool keep_palette(const gbx_source_model *model, const gbx_texture_plan *plan,
                         const pixel *pixels, texel_set *set)
{
    const gbx_model_image *image = &g_array_index(model->images, gbx_model_image, plan->image);
    const gsize count = (gsize)image->width * image->height;
    const pixel *entries =
        (const pixel *)(const void *)(model->pixels->data + image->first_byte) + count;
    const guint8 *indices = &entries[image->palette_size].r;
    guint used = 0;
    for (gsize i = 0; i < count && image->palette_size; i++) used = MAX(used, indices[i] + 1U);
    set->bits = plan->bits ? plan->bits : used <= 16 ? 4 : 8;
    if (used == 0 || set->bits == 15 || used > 1U << set->bits) return false;

    set->palette = g_array_new(FALSE, TRUE, sizeof(guint16));
    for (guint i = 0; i < MIN(image->palette_size, 1U << set->bits); i++) {
        pixel entry = {entries[i].r, entries[i].g, entries[i].b,
                       entries[i].a < plan->alpha_cutoff ? 0 : 255};
        g_array_append_vals(set->palette, &(guint16){to_cell(entry)}, 1);
    }
    for (guint i = 0; i < plan->size[0] * plan->size[1]; i++) {
        guint8 index =
            indices[source_index(plan, 1, i / plan->size[0], image->height) * image->width +
                    source_index(plan, 0, i % plan->size[0], image->width)];
        /* Scaling down has mixed some. */
        bool is_as_given = g_array_index(set->palette, guint16, index) == to_cell(pixels[i]);
        set->values[i] = is_as_given ? index : nearest_entry(entries, set->palette, pixels[i]);
    }
    return true;
}

static void make_palette(const gbx_texture_plan *plan, pixel *pixels, texel_set *set)
{
    const guint width = plan->size[0], height = plan->size[1];
    set->palette = palette_of(pixels, width * height);
    set->bits = plan->bits ? plan->bits : set->palette->len <= 16 ? 4 : 8;
    if (set->bits != 15 && set->palette->len > 1U << set->bits) {
        reduce_colors(pixels, width, height, 1U << set->bits,
                      g_array_index(set->palette, guint16, 0) == HOLE);
        g_array_unref(set->palette);
        set->palette = palette_of(pixels, width * height);
    }
    g_autofree guint16 *index_of = g_new0(guint16, CELL_VALUES);
    for (guint i = 0; i < set->palette->len; i++)
        index_of[g_array_index(set->palette, guint16, i)] = (guint16)i;
    for (guint i = 0; i < width * height; i++)
        set->values[i] = set->bits == 15 ? to_cell(pixels[i]) : index_of[to_cell(pixels[i])];
}

static guint32 add_texels(GByteArray *blob, const gbx_texture_header *header, const guint16 *values,
                          guint stride)
{
    guint row_cells = (guint)gbx_texture_cells(header),
          per_cell = (guint)gbx_texels_per_cell(header->bits);
    g_autofree guint16 *cells = g_new0(guint16, (gsize)row_cells * header->height);
    for (guint y = 0; y < header->height; y++)
        for (guint x = 0; x < header->width; x++)
            cells[y * row_cells + x / per_cell] |=
                (guint16)(values[y * stride + x] << x % per_cell * header->bits);
    return add_upload(blob, cells, row_cells * header->height);
}

static GBytes *write_texture(gbx_texture_header header, const guint16 *values, guint stride,
                             const GArray *palette)
{
    GByteArray *blob = g_byte_array_new();
    gbx_blob_add(blob, NULL, sizeof header);
    header.pixels_at = add_texels(blob, &header, values, stride);
    header.palette_at = add_upload(blob, (const guint16 *)(void *)palette->data, palette->len);
    return gbx_blob_finish(blob, &header, sizeof header);
}

GPtrArray *gbx_cook_tiles(const gbx_source_model *model, const gbx_texture_plan *plan,
                          gbx_report *report)
{
    guint width = plan->size[0], height = plan->size[1];
    g_autofree pixel *pixels = resample(model, plan, report);
    g_autofree guint16 *values = g_new0(guint16, (gsize)width * height);
    texel_set set = {.values = values};
    bool indexed = keep_palette(model, plan, pixels, &set);
    if (!indexed) make_palette(plan, pixels, &set);
    g_autoptr(GArray) palette = set.palette;
    gbx_texture_header header = {
        .bits = (uint8_t)set.bits,
        .flags = (plan->window[0] ? GBX_TEXTURE_REPEAT_U : 0) |
                 (plan->window[1] ? GBX_TEXTURE_REPEAT_V : 0) | (indexed ? GBX_TEXTURE_INDEXED : 0),
        .palette_size = (uint16_t)(set.bits == 15 ? 0 : 1 << set.bits),
    };
    g_array_set_size(palette, header.palette_size);
    GPtrArray *tiles = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    for (guint y = 0; y < height; y += GBX_PAGE_TEXELS) {
        for (guint x = 0; x < width; x += GBX_PAGE_TEXELS) {
            header.width = (uint16_t)MIN(width - x, GBX_PAGE_TEXELS);
            header.height = (uint16_t)MIN(height - y, GBX_PAGE_TEXELS);
            g_ptr_array_add(tiles, write_texture(header, &values[y * width + x], width, palette));
        }
    }
    return tiles;
}

GBytes *gbx_cook_texture(const gbx_source_model *model, const gbx_texture_plan *plan,
                         gbx_report *report)
{
    g_autoptr(GPtrArray) tiles = gbx_cook_tiles(model, plan, report);
    return g_bytes_ref(tiles->pdata[0]);
}

guint gbx_texture_vram_bytes(GBytes *texture)
{
    const gbx_texture_header *header = g_bytes_get_data(texture, NULL);
    return 2U * ((guint)gbx_texture_cells(header) * header->height + header->palette_size);
}
