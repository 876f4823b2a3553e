/* The window's parts. Each lasts as long as the program. */
#pragma once

#include "tools/base/text.h"
#include "tools/editor/panels/form.h"
#include "tools/editor/preview/helpers.h"

GtkWidget *gbx_hierarchy_new(gbx_editor *editor);
GtkWidget *gbx_inspector_new(gbx_editor *editor);
GtkWidget *gbx_lighting_panel_new(gbx_editor *editor);
GtkWidget *gbx_settings_panel_new(gbx_editor *editor);
GtkWidget *gbx_assets_new(gbx_editor *editor);
GtkWidget *gbx_console_new(gbx_editor *editor);
GtkWidget *gbx_game_view_new(gbx_editor *editor);
GtkWidget *gbx_status_bar_new(gbx_editor *editor);

/** Speaks of files that changed outside, and of edits that were recovered. */
GtkWidget *gbx_versions_banner_new(gbx_editor *editor);
GtkWidget *gbx_scene_notice_new(gbx_editor *editor);

/** Takes the picture, to show in the Game view. */
void gbx_game_view_show(gbx_editor *editor, cairo_surface_t *picture);

/** Everything that the Console lists, as gbx_diagnostic. */
GPtrArray *gbx_gather_diagnostics(const gbx_editor *editor);

/* thumbnails.c */

/** Gives a GtkImage a file's thumbnail, once that has been made. */
void gbx_show_thumbnail(GtkWidget *image, const char *file);
bool gbx_thumbnails_are_coming(void);

/* icons.c */

/** 16 pixels wide, around the origin. */
void gbx_draw_icon(cairo_t *cairo, gbx_icon icon);

/** 0xRRGGBB. */
void gbx_use_color(cairo_t *cairo, guint32 color, double alpha);

/* face_inspector.c */

void gbx_inspect_faces(gbx_form *form);
bool gbx_set_face_value(gbx_editor *editor, const char *const *path, const char *value,
                        guint gesture, GError **error);

/* inspector.c */

/** A material's keys. */
extern const gbx_setting gbx_material_settings[];
