#include "tools/cook/typeface.h"

#include "formats/typeface.h"
#include "tools/cook/blob.h"
#include "tools/import/builtin.h"
#include "tools/project/wording.h"

enum { MOST_TILES = GBX_MAX_IMAGE_SIZE / GBX_PAGE_TEXELS * 4, SHADES = 15 };

/* Glyphs go on shelves, in tiles that lie one under another. */
typedef struct {
    GArray *pixels; /* RGBA bytes, GBX_PAGE_TEXELS to a row */
    guint x, y, shelf_height;
} atlas;

void gbx_cooked_font_free(gbx_cooked_font *font)
{
    g_array_unref(font->glyphs);
    if (font->atlas) gbx_cooked_image_free(font->atlas);
    g_free(font);
}

static void add_range(GArray *characters, gunichar first, gunichar last)
{
    for (gunichar each = first; each <= last; each++) g_array_append_val(characters, each);
}

static void add_text(GArray *characters, const char *text)
{
    for (; *text; text = g_utf8_next_char(text))
        if (g_utf8_get_char(text) > '~')
            add_range(characters, g_utf8_get_char(text), g_utf8_get_char(text));
}

static int rising(gconstpointer a, gconstpointer b)
{
    return (int)*(const gunichar *)a - (int)*(const gunichar *)b;
}

/* In rising order, and perhaps more than once. */
static GArray *characters_for(const gbx_asset_settings *settings, const char *more)
{
    enum { FIRST_LATIN = 0xA0, LAST_LATIN_EXTENDED_A = 0x17F };
    GArray *characters = g_array_new(FALSE, FALSE, sizeof(gunichar));
    add_range(characters, GBX_FIRST_ASCII, GBX_FIRST_ASCII + GBX_ASCII_GLYPHS - 1);
    if (!settings->characters) add_range(characters, FIRST_LATIN, LAST_LATIN_EXTENDED_A);
    add_text(characters, settings->characters ? settings->characters : "");
    add_text(characters, more);
    g_array_sort(characters, rising);
    return characters;
}

static guint8 coverage_at(const gbx_glyph_picture *picture, gint x, gint y)
{
    bool inside = x >= 0 && y >= 0 && x < picture->width && y < picture->height;
    return inside ? picture->coverage[y * picture->width + x] : 0;
}

static bool is_near_ink(const gbx_glyph_picture *picture, gint x, gint y, gint reach)
{
    for (gint dy = -reach; dy <= reach; dy++)
        for (gint dx = -reach; dx <= reach; dx++)
            if (coverage_at(picture, x + dx, y + dy) >= 96) return true;
    return false;
}

/* The ink is white, and shades into the black of any outline. */
static void paint(atlas *sheet, const gbx_glyph_picture *picture, const gbx_glyph *glyph,
                  gint outline)
{
    for (gint y = 0; y < glyph->height; y++) {
        for (gint x = 0; x < glyph->width; x++) {
            if (!is_near_ink(picture, x - outline, y - outline, outline)) continue;
            guint level =
                (coverage_at(picture, x - outline, y - outline) * (SHADES - 1U) + 127) / 255;
            guint8 *pixel =
                &g_array_index(sheet->pixels, guint8,
                               4 * ((sheet->y + (guint)y) * GBX_PAGE_TEXELS + sheet->x + (guint)x));
            pixel[0] = pixel[1] = pixel[2] = (guint8)(level * 255 / (SHADES - 1));
            pixel[3] = 255;
        }
    }
}

static void make_room(atlas *sheet, guint width, guint height)
{
    if (sheet->x + width > GBX_PAGE_TEXELS)
        *sheet = (atlas){sheet->pixels, 0, sheet->y + sheet->shelf_height, 0};
    if (sheet->y % GBX_PAGE_TEXELS + height > GBX_PAGE_TEXELS)
        *sheet = (atlas){sheet->pixels, 0, (sheet->y / GBX_PAGE_TEXELS + 1) * GBX_PAGE_TEXELS, 0};
    sheet->shelf_height = MAX(sheet->shelf_height, height);
    g_array_set_size(sheet->pixels,
                     MAX(sheet->pixels->len, 4 * GBX_PAGE_TEXELS * (sheet->y + height)));
}

static bool fits_a_glyph(const gbx_glyph_picture *picture)
{
    enum { MOST = INT8_MAX - 2 };
    return MAX(picture->width, picture->height) <= 2 * MOST && ABS(picture->left) <= MOST &&
           ABS(picture->top) <= MOST && picture->advance >= 0 && picture->advance <= 2 * MOST;
}

static gbx_glyph add_glyph(atlas *sheet, const gbx_glyph_picture *picture, gunichar character,
                           gint outline, gint widening)
{
    gbx_glyph glyph = {.character = character, .advance = (uint8_t)(picture->advance + widening)};
    if (picture->width == 0) return glyph;
    glyph.width = (uint8_t)(picture->width + 2 * outline);
    glyph.height = (uint8_t)(picture->height + 2 * outline);
    glyph.left = (int8_t)(picture->left - outline);
    glyph.top = (int8_t)(picture->top - outline);
    make_room(sheet, glyph.width, glyph.height);
    glyph.u = (uint8_t)sheet->x;
    glyph.v = (uint8_t)sheet->y;
    glyph.tile = (uint8_t)(sheet->y / GBX_PAGE_TEXELS);
    paint(sheet, picture, &glyph, outline);
    sheet->x += glyph.width;
    return glyph;
}

static void fill_gaps(gbx_glyph ascii[GBX_ASCII_GLYPHS])
{
    gbx_glyph stand_in = ascii['?' - GBX_FIRST_ASCII];
    stand_in.character = 0;
    for (int i = 0; i < GBX_ASCII_GLYPHS; i++)
        if (!ascii[i].character) ascii[i] = stand_in;
}

static gbx_cooked_image *cook_atlas(const gbx_source_model *model)
{
    const gbx_model_image image = {0, GBX_PAGE_TEXELS, model->pixels->len / 4 / GBX_PAGE_TEXELS, 0};
    g_array_append_val(model->images, image);
    g_autoptr(gbx_report) silent = gbx_report_new();
    return gbx_cook_image(
        model, &(gbx_asset_settings){.bits = 4, .max_size = MOST_TILES * GBX_PAGE_TEXELS}, silent);
}

gbx_cooked_font *gbx_cook_font(const gbx_font_file *file, const gbx_asset_settings *settings,
                               const char *more, GError **error)
{
    const gbx_font_metrics metrics = gbx_font_measure(file);
    g_autoptr(gbx_cooked_font) font = g_new(gbx_cooked_font, 1);
    *font = (gbx_cooked_font){g_array_new(FALSE, FALSE, sizeof(gbx_glyph)),
                              (guint)CLAMP(metrics.line_height, 1, G_MAXUINT16), NULL};
    g_autoptr(gbx_source_model) model = gbx_model_new();
    g_autoptr(GArray) pixels = g_array_new(FALSE, TRUE, 1),
                      characters = characters_for(settings, more);
    atlas sheet = {.pixels = pixels};
    make_room(&sheet, 1, 1);
    for (guint i = 0; i < characters->len; i++) {
        const gunichar character = g_array_index(characters, gunichar, i);
        if (i > 0 && character == g_array_index(characters, gunichar, i - 1)) continue;
        gbx_glyph_picture picture = {0};
        bool found = gbx_font_draw(file, character, settings->outline, &picture);
        g_autofree guint8 *coverage = picture.coverage;
        if (!fits_a_glyph(&picture) || sheet.y >= (MOST_TILES - 1) * GBX_PAGE_TEXELS) {
            gbx_set_error(error, "its glyphs are too large or too many; lower \"size\", or list "
                                 "fewer \"characters\", under \"assets\" in " GBX_PROJECT_FILE);
            return NULL;
        }
        if (!found && character > '~') continue;
        if (!found) picture.advance = metrics.line_height / 3 % 128;
        gbx_glyph glyph = add_glyph(&sheet, &picture, found || character == ' ' ? character : 0,
                                    settings->outline, settings->outline && metrics.scalable);
        g_array_append_val(font->glyphs, glyph);
    }
    fill_gaps((gbx_glyph *)(void *)font->glyphs->data);
    g_array_append_vals(model->pixels, pixels->data, pixels->len);
    font->atlas = cook_atlas(model);
    return g_steal_pointer(&font);
}

static guint16 add_font(gbx_bank *bank, const char *asset, GError **error)
{
    const gbx_asset_settings settings = gbx_project_asset_settings(bank->project, asset);
    g_autofree char *path = g_str_has_prefix(asset, GBX_BUILTIN_PREFIX)
                                ? g_strdup(asset)
                                : g_canonicalize_filename(asset, bank->project->folder);
    g_autoptr(gbx_font_file) file = gbx_font_open(path, settings.font_size, error);
    g_autofree char *wording = gbx_all_wording(bank->project, bank->inventory);
    g_autoptr(gbx_cooked_font) font = file ? gbx_cook_font(file, &settings, wording, error) : NULL;
    if (!font) return 0;
    const gbx_typeface_header header = {gbx_bank_add_image(bank, asset, font->atlas),
                                        (uint16_t)font->glyphs->len, (uint16_t)font->line_height,
                                        g_str_equal(asset, GBX_DEFAULT_FONT)};
    GByteArray *blob = g_byte_array_new();
    gbx_blob_add(blob, NULL, sizeof header);
    gbx_blob_add_array(blob, font->glyphs);
    g_autoptr(GBytes) bytes = gbx_blob_finish(blob, &header, sizeof header);
    return gbx_bank_add(bank, GBX_ENTRY_TYPEFACE, asset, bytes);
}

guint16 gbx_bank_font(gbx_bank *bank, const char *asset, gbx_report *report)
{
    gpointer id;
    if (!g_hash_table_lookup_extended(bank->model_ids, asset, NULL, &id)) {
        g_autoptr(GError) error = NULL;
        id = GUINT_TO_POINTER(add_font(bank, asset, &error));
        if (error) gbx_report_error(report, asset, error);
        g_hash_table_insert(bank->model_ids, g_strdup(asset), id);
    }
    return (guint16)GPOINTER_TO_UINT(id);
}
