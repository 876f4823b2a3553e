/* The Scene view. OpenGL draws what has depth, and Cairo what lies over it. */
#pragma once

#include "tools/editor/panels/panels.h"
#include "tools/editor/preview/gizmo.h"
#include "tools/editor/preview/hud_layout.h"

typedef enum {
    GBX_DRAG_NONE,
    GBX_DRAG_SELECT,
    GBX_DRAG_GIZMO,
    GBX_DRAG_HUD,
    GBX_DRAG_ORBIT,
    GBX_DRAG_PAN,
    GBX_DRAG_FLY,
} gbx_drag_kind;

typedef struct {
    gbx_drag_kind kind;
    vec2 from, to;
    bool moved;
    guint gesture;

    /* As they were when it began. */
    gbx_gizmo gizmo;
    GPtrArray *keys;
    GArray *poses;    /* a gbx_pose for each key */
    GArray *vertices; /* of the mesh whose faces are being edited */
    gbx_vec2 hud_position;

    char text[48];
} gbx_drag;

typedef struct gbx_scene_view {
    gbx_editor *editor;
    GtkWidget *canvas; /* takes the input */
    GtkWidget *area, *warning;
    struct gbx_renderer *renderer;
    gbx_eye eye;
    const gbx_document *framed; /* the scene that the eye was placed for */

    gbx_tool tool;
    bool snaps, is_local, shows_hud;
    float grid;

    gbx_drag drag;
    int handle; /* under the pointer, or being dragged */
    vec2 pointer;
    guint flying_keys; /* a bit for each that is held */
    gint64 flown_at;
    GHashTable *fonts;
} gbx_scene_view;

/* scene_view.c */

GtkWidget *gbx_scene_view_new(gbx_editor *editor);
void gbx_scene_view_redraw(gbx_scene_view *view);

/** Below a part of a widget, as gbx_picker_show has it, or with no widget at the pointer. */
void gbx_scene_view_offer_presets(gbx_scene_view *view, GtkWidget *beside,
                                  const GdkRectangle *part);

/** Makes an actor of a file, on what lies under a pixel; or with NULL, in the view's middle. An
 * image that lands on a mesh becomes its texture. */
void gbx_scene_view_drop(gbx_scene_view *view, const char *path, const float *pixel);

/* looking.c */

typedef enum {
    GBX_LOOK_AT_SELECTION,
    GBX_LOOK_AT_ALL,
    GBX_LOOK_FROM_CAMERA,
    GBX_LOOK_FROM_FRONT,
    GBX_LOOK_FROM_SIDE,
    GBX_LOOK_FROM_TOP,
} gbx_look_at;

void gbx_scene_view_look(gbx_scene_view *view, gbx_look_at look);

/** Where a scene that has just been opened is first seen from. */
void gbx_scene_view_look_first(gbx_scene_view *view);

/* input.c */

void gbx_scene_view_listen(gbx_scene_view *view);

/* selecting.c */

void gbx_scene_view_click(gbx_scene_view *view, const vec2 pixel, bool toggles, bool twice);
void gbx_scene_view_select_box(gbx_scene_view *view, const vec2 from, const vec2 to, bool adds);

/* moving.c */

/** False if nothing that can be moved is selected. */
bool gbx_scene_view_gizmo(const gbx_scene_view *view, gbx_gizmo *gizmo);

/** Remembers where the selection is, for the drag to move it from there. */
void gbx_begin_moving(gbx_scene_view *view);
void gbx_move_by_gizmo(gbx_scene_view *view, bool snaps);
void gbx_move_in_hud(gbx_scene_view *view);

/** The matrix of the actor whose faces are being edited. */
vec4 *gbx_edited_matrix(const gbx_editor *editor);

/* renderer.c; the OpenGL context must be current. */

typedef struct gbx_renderer gbx_renderer;

gbx_renderer *gbx_renderer_new(GError **error);
void gbx_render(gbx_renderer *renderer, const gbx_scene_view *view);

/** Frees what a look was drawn with, at the next drawing. It needs no context. */
void gbx_renderer_forget(gbx_renderer *renderer, gpointer drawn);

/* overlay.c */

void gbx_draw_overlay(gbx_scene_view *view, cairo_t *cairo);

/* hud.c */

/** When it is asked for, or a part of it is selected. */
bool gbx_hud_is_shown(const gbx_scene_view *view);
void gbx_draw_hud(gbx_scene_view *view, cairo_t *cairo);

/** How many of the view's pixels one of the console's is, each way. */
void gbx_hud_scale(const gbx_scene_view *view, vec2 scale);
gbx_item *gbx_hud_item_at(gbx_scene_view *view, const vec2 pixel);
