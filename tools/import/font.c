#include "tools/import/font.h"

#include "tools/import/builtin.h"
#include "tools/import/font_drawing.h"
#include "tools/import/import.h"

const char *const gbx_builtin_fonts[] = {"builtin:5x8",   "builtin:6x12",  GBX_DEFAULT_FONT,
                                         "builtin:12x24", "builtin:16x32", NULL};

static GVariant *draw_in_importer(const char *path, const gbx_font_request *request, GError **error)
{
    g_autoptr(GVariant) asked = g_variant_ref_sink(
        g_variant_new(GBX_FONT_REQUEST_TYPE, request->size, request->smooth, request->characters));
    g_autoptr(GBytes) bytes = gbx_run_importer(path, asked, error);
    if (!bytes) return NULL;
    g_autoptr(GVariant) boxed =
        g_variant_ref_sink(g_variant_new_from_bytes(G_VARIANT_TYPE_VARIANT, bytes, FALSE));
    g_autoptr(GVariant) result = g_variant_get_variant(boxed);
    if (g_variant_is_of_type(result, G_VARIANT_TYPE(GBX_DRAWN_FONT_TYPE)))
        return g_steal_pointer(&result);
    gbx_set_error(error, "%s", g_variant_get_string(result, NULL));
    return NULL;
}

static void free_picture(gpointer picture)
{
    g_free(((gbx_glyph_picture *)picture)->coverage);
    g_free(picture);
}

gbx_source_font *gbx_import_font(const char *path, const gbx_font_request *request, GError **error)
{
    g_autoptr(GVariant) drawn = g_str_has_prefix(path, GBX_BUILTIN_PREFIX)
                                    ? gbx_draw_font(path, request, error)
                                    : draw_in_importer(path, request, error);
    if (!drawn) return NULL;
    gbx_source_font *font = g_new(gbx_source_font, 1);
    g_autoptr(GVariantIter) glyphs = NULL;
    g_variant_get(g_variant_take_ref(drawn), GBX_DRAWN_FONT_TYPE, &font->widest_advance,
                  &font->line_height, &font->scalable, &font->character_count,
                  &font->latin1_letters, &font->latin_extended_a, &glyphs);
    font->pictures = g_hash_table_new_full(NULL, NULL, NULL, free_picture);
    gunichar character;
    gbx_glyph_picture glyph;
    for (GVariant *coverage;
         g_variant_iter_loop(glyphs, "(uiiiii@ay)", &character, &glyph.width, &glyph.height,
                             &glyph.left, &glyph.top, &glyph.advance, &coverage);) {
        glyph.coverage = g_memdup2(g_variant_get_data(coverage), g_variant_get_size(coverage));
        g_hash_table_insert(font->pictures, GUINT_TO_POINTER(character),
                            g_memdup2(&glyph, sizeof glyph));
    }
    return font;
}

void gbx_source_font_free(gbx_source_font *font)
{
    g_hash_table_unref(font->pictures);
    g_free(font);
}

const gbx_glyph_picture *gbx_glyph_of(const gbx_source_font *font, gunichar character)
{
    return g_hash_table_lookup(font->pictures, GUINT_TO_POINTER(character));
}
