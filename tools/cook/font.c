#include "tools/cook/font.h"

#include <ft2build.h>
#include FT_FREETYPE_H

#include "formats/font.h"
#include "tools/base/installation.h"

static void copy_glyph(FT_Face face, guint character, uint8_t rows[GBX_GLYPH_HEIGHT])
{
    if (FT_Load_Char(face, character, FT_LOAD_RENDER | FT_LOAD_TARGET_MONO) != 0) return;
    const FT_Bitmap *bitmap = &face->glyph->bitmap;
    int top = (int)(face->size->metrics.ascender / 64) - face->glyph->bitmap_top;
    for (int y = MAX(0, -top); y < (int)bitmap->rows && top + y < GBX_GLYPH_HEIGHT && bitmap->width;
         y++)
        rows[top + y] = (uint8_t)(bitmap->buffer[(ptrdiff_t)y * bitmap->pitch] >>
                                  CLAMP(face->glyph->bitmap_left, 0, GBX_GLYPH_WIDTH));
}

GBytes *gbx_cook_default_font(GError **error)
{
    g_autofree char *path = gbx_require(&gbx_default_font, error);
    FT_Library library = NULL;
    FT_Face face;
    if (!path) return NULL;
    gbx_font_data font = {0};
    bool opened = FT_Init_FreeType(&library) == 0 && FT_New_Face(library, path, 0, &face) == 0 &&
                  FT_Select_Size(face, 0) == 0;
    for (guint i = 0; opened && i < GBX_FONT_GLYPHS; i++)
        copy_glyph(face, GBX_FONT_FIRST + i, font.rows[i]);
    FT_Done_FreeType(library);
    if (opened) return g_bytes_new(&font, sizeof font);
    gbx_set_error(error, "%s cannot be read; install it again with: sudo apt reinstall %s", path,
                  gbx_default_font.package);
    return NULL;
}
