/* Fonts, as FreeType draws them in this process. */
#pragma once

#include "tools/import/font.h"

/* The widest advance, the line's height, whether it is scalable, and its three counts; then each
 * character with its gbx_glyph_picture. */
#define GBX_DRAWN_FONT_TYPE "(iibuuua(uiiiiiay))"

/** A floating GBX_DRAWN_FONT_TYPE, or NULL. */
GVariant *gbx_draw_font(const char *path, const gbx_font_request *request, GError **error);
