#include "tools/import/font_drawing.h"

#include <ft2build.h>
#include FT_FREETYPE_H
#include FT_BITMAP_H

#include "tools/base/files.h"
#include "tools/base/installation.h"
#include "tools/import/builtin.h"

typedef struct {
    FT_Library library;
    FT_Face face;
    GBytes *bytes;
} font_file;

static void close_font(font_file *font)
{
    FT_Done_FreeType(font->library);
    g_bytes_unref(font->bytes);
    g_free(font);
}
G_DEFINE_AUTOPTR_CLEANUP_FUNC(font_file, close_font)

/* Spleen's sizes lie side by side. */
static GBytes *read_font(const char *path, GError **error)
{
    if (!g_str_has_prefix(path, GBX_BUILTIN_PREFIX)) return gbx_file_read(path, error);
    g_autofree char *usual = gbx_require(&gbx_default_font, error);
    if (!usual) return NULL;
    g_autofree char *folder = g_path_get_dirname(usual);
    g_autofree char *file =
        g_strdup_printf("%s/spleen-%s.pcf.gz", folder, path + strlen(GBX_BUILTIN_PREFIX));
    return gbx_file_read(file, error);
}

static bool choose_size(FT_Face face, gint32 size)
{
    if (FT_IS_SCALABLE(face)) return FT_Set_Pixel_Sizes(face, 0, (FT_UInt)size) == 0;
    int nearest = 0;
    for (int i = 1; i < face->num_fixed_sizes; i++)
        if (abs(face->available_sizes[i].height - size) <
            abs(face->available_sizes[nearest].height - size))
            nearest = i;
    return FT_Select_Size(face, nearest) == 0;
}

static font_file *open_font(const char *path, gint32 size, GError **error)
{
    g_autoptr(font_file) font = g_new0(font_file, 1);
    font->bytes = read_font(path, error);
    if (!font->bytes) return NULL;
    if (FT_Init_FreeType(&font->library) != 0 ||
        FT_New_Memory_Face(font->library, g_bytes_get_data(font->bytes, NULL),
                           (FT_Long)g_bytes_get_size(font->bytes), 0, &font->face) != 0 ||
        !choose_size(font->face, size)) {
        gbx_set_error(error, "it cannot be read as a font; save it again as " GBX_FONT_FORMATS);
        return NULL;
    }
    /* A font that names no encoding is taken to be in Unicode's order. */
    if (!font->face->charmap && font->face->num_charmaps > 0)
        FT_Set_Charmap(font->face, font->face->charmaps[0]);
    return g_steal_pointer(&font);
}

static gint pixels_up(FT_Pos length)
{
    return (gint)((length + 63) >> 6);
}

static guint count_between(const font_file *font, gunichar first, gunichar last)
{
    guint count = 0;
    FT_UInt glyph;
    for (FT_ULong each = FT_Get_First_Char(font->face, &glyph); glyph;
         each = FT_Get_Next_Char(font->face, each, &glyph))
        count += each >= first && each <= last;
    return count;
}

static guint8 coverage_at(const FT_Bitmap *bitmap, gint x, gint y)
{
    return (guint8)(bitmap->buffer[(ptrdiff_t)y * bitmap->pitch + x] * 255 /
                    MAX(1, bitmap->num_grays - 1));
}

static void crop(const FT_Bitmap *bitmap, gbx_glyph_picture *picture)
{
    gint left = G_MAXINT, top = G_MAXINT, right = 0, bottom = 0;
    for (gint y = 0; y < (gint)bitmap->rows; y++) {
        for (gint x = 0; x < (gint)bitmap->width; x++) {
            if (!coverage_at(bitmap, x, y)) continue;
            left = MIN(left, x), right = MAX(right, x + 1);
            top = MIN(top, y), bottom = y + 1;
        }
    }
    if (right == 0) return;
    picture->left += left;
    picture->top += top;
    picture->width = right - left;
    picture->height = bottom - top;
    guint8 *next = picture->coverage = g_malloc((gsize)picture->width * (gsize)picture->height);
    for (gint y = top; y < bottom; y++)
        for (gint x = left; x < right; x++) *next++ = coverage_at(bitmap, x, y);
}

static bool draw_glyph(const font_file *font, gunichar character, bool smooth,
                       gbx_glyph_picture *picture)
{
    FT_Face face = font->face;
    FT_UInt index = FT_Get_Char_Index(face, character);
    FT_Bitmap bytes;
    FT_Bitmap_Init(&bytes);
    if (index == 0 ||
        FT_Load_Glyph(face, index,
                      FT_LOAD_RENDER | (smooth ? FT_LOAD_TARGET_NORMAL : FT_LOAD_TARGET_MONO)) !=
            0 ||
        FT_Bitmap_Convert(font->library, &face->glyph->bitmap, &bytes, 1) != 0)
        return false;
    *picture = (gbx_glyph_picture){.left = face->glyph->bitmap_left,
                                   .top = pixels_up(face->size->metrics.ascender) -
                                          face->glyph->bitmap_top,
                                   .advance = (gint)((face->glyph->advance.x + 32) >> 6)};
    crop(&bytes, picture);
    FT_Bitmap_Done(font->library, &bytes);
    return true;
}

GVariant *gbx_draw_font(const char *path, const gbx_font_request *request, GError **error)
{
    g_autoptr(font_file) font = open_font(path, request->size, error);
    if (!font) return NULL;
    GVariantBuilder glyphs;
    g_variant_builder_init(&glyphs, G_VARIANT_TYPE("a(uiiiiiay)"));
    for (const char *at = request->characters; *at; at = g_utf8_next_char(at)) {
        gbx_glyph_picture glyph;
        if (!draw_glyph(font, g_utf8_get_char(at), request->smooth, &glyph)) continue;
        g_variant_builder_add(&glyphs, "(uiiiii@ay)", g_utf8_get_char(at), glyph.width,
                              glyph.height, glyph.left, glyph.top, glyph.advance,
                              g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, glyph.coverage,
                                                        (gsize)glyph.width * (gsize)glyph.height,
                                                        1));
        g_free(glyph.coverage);
    }
    const FT_Size_Metrics *metrics = &font->face->size->metrics;
    return g_variant_new(
        GBX_DRAWN_FONT_TYPE, pixels_up(metrics->max_advance),
        MAX(pixels_up(metrics->height), pixels_up(metrics->ascender - metrics->descender)),
        FT_IS_SCALABLE(font->face), count_between(font, 0, G_MAXUINT32),
        count_between(font, 0xC0, 0xFF), count_between(font, 0x100, 0x17F), &glyphs);
}
