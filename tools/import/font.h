/* Font files, as FreeType draws them. */
#pragma once

#include "tools/base/error.h"

#define GBX_FONT_FORMATS "TTF, OTF, BDF or PCF"
#define GBX_DEFAULT_FONT "builtin:8x16"

/** The sizes of Spleen, up to a NULL. */
extern const char *const gbx_builtin_fonts[];

typedef struct gbx_font_file gbx_font_file;

/** `path` may be a builtin: name. `size` is in pixels to the em; a bitmap font takes the nearest
 *  that it has. No error names the file. */
gbx_font_file *gbx_font_open(const char *path, gint32 size, GError **error);
void gbx_font_close(gbx_font_file *font);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gbx_font_file, gbx_font_close)

typedef struct {
    gint width, line_height; /* the widest advance */
    bool scalable;
} gbx_font_metrics;

gbx_font_metrics gbx_font_measure(const gbx_font_file *font);

/** How many characters of a range it has. */
guint gbx_font_count(const gbx_font_file *font, gunichar first, gunichar last);

/** Cropped to its ink. */
typedef struct {
    gint width, height;
    gint left, top; /* from the pen, at the top of the line */
    gint advance;
    guint8 *coverage; /* from 0 to 255, row by row; the caller frees it */
} gbx_glyph_picture;

/** False if the font lacks the character. Unless `smooth`, a pixel is covered wholly or not. */
bool gbx_font_draw(const gbx_font_file *font, gunichar character, bool smooth,
                   gbx_glyph_picture *picture);
