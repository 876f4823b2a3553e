#include "tools/cook/images/font.h"

#include "formats/font.h"
#include "tools/import/font.h"

static void copy_glyph(const gbx_glyph_picture *glyph, uint8_t rows[GBX_GLYPH_HEIGHT])
{
    for (gint i = 0; glyph && i < glyph->width * glyph->height; i++) {
        gint x = glyph->left + i % glyph->width, y = glyph->top + i / glyph->width;
        if (glyph->coverage[i] && (guint)x < GBX_GLYPH_WIDTH && (guint)y < GBX_GLYPH_HEIGHT)
            rows[y] |= (uint8_t)(0x80 >> x);
    }
}

GBytes *gbx_cook_default_font(GError **error)
{
    char ascii[GBX_FONT_GLYPHS + 1] = "";
    for (int i = 0; i < GBX_FONT_GLYPHS; i++) ascii[i] = (char)(GBX_FONT_FIRST + i);
    g_autoptr(gbx_source_font) source = gbx_import_font(
        GBX_DEFAULT_FONT, &(gbx_font_request){GBX_GLYPH_HEIGHT, false, ascii}, error);
    if (!source) return NULL;
    gbx_font_data font = {0};
    for (guint i = 0; i < GBX_FONT_GLYPHS; i++)
        copy_glyph(gbx_glyph_of(source, GBX_FONT_FIRST + i), font.rows[i]);
    return g_bytes_new(&font, sizeof font);
}
