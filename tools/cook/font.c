#include "tools/cook/font.h"

#include "formats/font.h"
#include "tools/import/font.h"

static void copy_glyph(const gbx_font_file *font, gunichar character,
                       uint8_t rows[GBX_GLYPH_HEIGHT])
{
    gbx_glyph_picture glyph;
    if (!gbx_font_draw(font, character, false, &glyph)) return;
    for (gint i = 0; i < glyph.width * glyph.height; i++) {
        gint x = glyph.left + i % glyph.width, y = glyph.top + i / glyph.width;
        if (glyph.coverage[i] && (guint)x < GBX_GLYPH_WIDTH && (guint)y < GBX_GLYPH_HEIGHT)
            rows[y] |= (uint8_t)(0x80 >> x);
    }
    g_free(glyph.coverage);
}

GBytes *gbx_cook_default_font(GError **error)
{
    g_autoptr(gbx_font_file) file = gbx_font_open(GBX_DEFAULT_FONT, GBX_GLYPH_HEIGHT, error);
    if (!file) return NULL;
    gbx_font_data font = {0};
    for (guint i = 0; i < GBX_FONT_GLYPHS; i++) copy_glyph(file, GBX_FONT_FIRST + i, font.rows[i]);
    return g_bytes_new(&font, sizeof font);
}
