#include "tools/cook/images/typeface.h"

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
    if (font->source) gbx_source_font_free(font->source);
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

/* As UTF-8, in rising order, and each once. */
static char *characters_for(const gbx_asset_settings *settings, const char *more)
{
    enum { FIRST_LATIN = 0xA0, LAST_LATIN_EXTENDED_A = 0x17F };
    g_autoptr(GArray) characters = g_array_new(FALSE, FALSE, sizeof(gunichar));
    add_range(characters, GBX_FIRST_ASCII, GBX_FIRST_ASCII + GBX_ASCII_GLYPHS - 1);
    if (!settings->characters) add_range(characters, FIRST_LATIN, LAST_LATIN_EXTENDED_A);
    add_text(characters, settings->characters ? settings->characters : "");
    add_text(characters, more);
    g_array_sort(characters, rising);
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < characters->len; i++)
        if (i == 0 || rising(&g_array_index(characters, gunichar, i - 1),
                             &g_array_index(characters, gunichar, i)))
            g_string_append_unichar(text, g_array_index(characters, gunichar, i));
    return g_string_free(text, FALSE);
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

static gbx_cooked_image *cook_atlas(const GArray *pixels)
{
    g_autoptr(gbx_source_model) model = gbx_model_new();
    const gbx_model_image image = {0, GBX_PAGE_TEXELS, pixels->len / 4 / GBX_PAGE_TEXELS, 0};
    g_array_append_val(model->images, image);
    g_array_append_vals(model->pixels, pixels->data, pixels->len);
    g_autoptr(gbx_report) silent = gbx_report_new();
    return gbx_cook_image(
        model, &(gbx_asset_settings){.bits = 4, .max_size = MOST_TILES * GBX_PAGE_TEXELS}, silent);
}

static bool add_glyphs(gbx_cooked_font *font, atlas *sheet, const char *characters, bool outline)
{
    const gbx_source_font *source = font->source;
    const gbx_glyph_picture blank = {.advance = CLAMP(source->line_height / 3, 1, INT8_MAX)};
    for (const char *at = characters; *at; at = g_utf8_next_char(at)) {
        const gunichar character = g_utf8_get_char(at);
        const gbx_glyph_picture *picture = gbx_glyph_of(source, character);
        if (!picture && character > '~') continue;
        if ((picture && !fits_a_glyph(picture)) || sheet->y >= (MOST_TILES - 1) * GBX_PAGE_TEXELS)
            return false;
        gbx_glyph glyph = add_glyph(sheet, picture ? picture : &blank,
                                    picture || character == ' ' ? character : 0, outline,
                                    outline && source->scalable);
        g_array_append_val(font->glyphs, glyph);
    }
    fill_gaps((gbx_glyph *)(void *)font->glyphs->data);
    return true;
}

gbx_cooked_font *gbx_cook_font(const char *path, const gbx_asset_settings *settings,
                               const char *more, GError **error)
{
    g_autofree char *characters = characters_for(settings, more);
    const gbx_font_request request = {settings->font_size, settings->outline, characters};
    g_autoptr(gbx_cooked_font) font = g_new(gbx_cooked_font, 1);
    *font = (gbx_cooked_font){g_array_new(FALSE, FALSE, sizeof(gbx_glyph)),
                              gbx_import_font(path, &request, error), NULL};
    if (!font->source) return NULL;
    g_autoptr(GArray) pixels = g_array_new(FALSE, TRUE, 1);
    atlas sheet = {.pixels = pixels};
    make_room(&sheet, 1, 1);
    if (!add_glyphs(font, &sheet, characters, settings->outline)) {
        gbx_set_error(error, "its glyphs are too large or too many; lower \"size\", or list "
                             "fewer \"characters\", under \"assets\" in " GBX_PROJECT_FILE);
        return NULL;
    }
    font->atlas = cook_atlas(pixels);
    return g_steal_pointer(&font);
}

static guint16 add_font(gbx_bank *bank, const char *asset, GError **error)
{
    const gbx_asset_settings settings = gbx_project_asset_settings(bank->project, asset);
    g_autofree char *path = g_str_has_prefix(asset, GBX_BUILTIN_PREFIX)
                                ? g_strdup(asset)
                                : g_canonicalize_filename(asset, bank->project->folder);
    g_autofree char *wording = gbx_all_wording(bank->project, bank->inventory);
    g_autoptr(gbx_cooked_font) font = gbx_cook_font(path, &settings, wording, error);
    if (!font) return 0;
    const gbx_typeface_header header = {
        gbx_bank_add_image(bank, asset, font->atlas), (uint16_t)font->glyphs->len,
        (uint16_t)CLAMP(font->source->line_height, 1, 1024), g_str_equal(asset, GBX_DEFAULT_FONT)};
    GByteArray *blob = g_byte_array_new();
    gbx_blob_add(blob, NULL, sizeof header);
    gbx_blob_add_array(blob, font->glyphs);
    g_autoptr(GBytes) bytes = gbx_blob_finish(blob, &header, sizeof header);
    return gbx_bank_add(bank, GBX_ENTRY_TYPEFACE, asset, bytes);
}

guint16 gbx_bank_font(gbx_bank *bank, const char *asset, gbx_report *report)
{
    gpointer id;
    if (!g_hash_table_lookup_extended(bank->asset_ids, asset, NULL, &id)) {
        g_autoptr(GError) error = NULL;
        id = GUINT_TO_POINTER(add_font(bank, asset, &error));
        if (error) gbx_report_error(report, asset, error);
        g_hash_table_insert(bank->asset_ids, g_strdup(asset), id);
    }
    return (guint16)GPOINTER_TO_UINT(id);
}
