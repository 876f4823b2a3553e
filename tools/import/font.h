/* Reads fonts. A user's file goes to `greybox-import`, like any other asset. */
#pragma once

#include "tools/base/error.h"

#define GBX_FONT_FORMATS "TTF, OTF, BDF or PCF"
#define GBX_DEFAULT_FONT "builtin:8x16"

/** The sizes of Spleen, up to a NULL. */
extern const char *const gbx_builtin_fonts[];

typedef struct {
    gint32 size;            /* pixels to the em; a bitmap font takes the nearest that it has */
    bool smooth;            /* otherwise a pixel is covered wholly or not at all */
    const char *characters; /* UTF-8 */
} gbx_font_request;

/** Cropped to its ink. */
typedef struct {
    gint width, height;
    gint left, top; /* from the pen, at the top of the line */
    gint advance;
    guint8 *coverage; /* from 0 to 255, row by row */
} gbx_glyph_picture;

typedef struct {
    gint widest_advance, line_height;
    gboolean scalable;
    guint character_count, latin1_letters, latin_extended_a; /* in the whole file */
    GHashTable *pictures;
} gbx_source_font;

/** `path` may be a builtin: name. No error names the file. */
gbx_source_font *gbx_import_font(const char *path, const gbx_font_request *request, GError **error);
void gbx_source_font_free(gbx_source_font *font);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gbx_source_font, gbx_source_font_free)

/** NULL unless it was asked for, and the font has it. */
const gbx_glyph_picture *gbx_glyph_of(const gbx_source_font *font, gunichar character);

/* What the importer is given with a font. It writes a variant: the drawn font, or a complaint. */
#define GBX_FONT_REQUEST_TYPE "(ibs)"
