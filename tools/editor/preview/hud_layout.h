/* Where the HUD's boxes lie as a scene starts, by the rules of <greybox/hud.h>. */
#pragma once

#include <greybox/hud.h>

#include "tools/editor/preview/stage.h"
#include "tools/import/font.h"

typedef struct {
    int x, y, width, height; /* the console's pixels, from the top left */
} gbx_screen_box;

typedef struct {
    gbx_item *item;
    gbx_screen_box box, clip;
    const gbx_source_font *font; /* of its Text, or NULL */
} gbx_hud_place;

/** For gbx_lay_out_hud to keep the fonts that it has read in. */
GHashTable *gbx_font_store_new(void);

/** A gbx_hud_place for each Rect, in the order of drawing. What is selected shows even if it is
 *  inactive. */
GArray *gbx_lay_out_hud(const gbx_workspace *work, gbx_stage *stage, GHashTable *fonts);

/** Its lines, in a box that is `width` wide or, with zero, as wide as they are. */
GStrv gbx_text_lines(const gbx_source_font *font, const gbx_text *text, int width);
int gbx_line_width(const gbx_source_font *font, const char *line);
int gbx_lines_height(const gbx_source_font *font, const gbx_text *text, GStrv lines);
