/* Fonts become a formats/typeface.h entry and an image of their glyphs. */
#pragma once

#include "tools/cook/images/image.h"
#include "tools/import/font.h"

typedef struct {
    GArray *glyphs; /* gbx_glyph */
    gbx_source_font *source;
    gbx_cooked_image *atlas;
} gbx_cooked_font;

void gbx_cooked_font_free(gbx_cooked_font *font);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gbx_cooked_font, gbx_cooked_font_free)

/** With ASCII, the settings' characters or else the Latin ones, and those of `more`, which is
 *  UTF-8: all as far as the font has them. */
gbx_cooked_font *gbx_cook_font(const char *path, const gbx_asset_settings *settings,
                               const char *more, GError **error);

/** The font's entry number, cooking it the first time; zero if that failed. */
guint16 gbx_bank_font(gbx_bank *bank, const char *asset, gbx_report *report);
