/* What stands in the Scene view for things that have no mesh: lines and icons. */
#pragma once

#include "tools/editor/preview/stage.h"

typedef struct {
    vec3 at;
    guint8 color[4];
} gbx_line_end;

typedef struct {
    gbx_line_end ends[2];
} gbx_helper_line;

typedef enum {
    GBX_ICON_NONE,
    GBX_ICON_EMPTY,
    GBX_ICON_CAMERA,
    GBX_ICON_SUN,
    GBX_ICON_LAMP,
    GBX_ICON_SOUND,
    GBX_ICON_PARTICLES,
    GBX_ICON_MESH,
    GBX_ICON_HUD,
    GBX_ICON_PREFAB,
    GBX_ICON_SCRIPT,
    GBX_ICON_SCENE,
} gbx_icon;

/** For a list. */
gbx_icon gbx_icon_of(const gbx_scene_node *node);

/** Where its icon is in the view. False if it shows none there. */
bool gbx_icon_place(const gbx_item *item, const gbx_prop *prop, const gbx_eye *eye, vec2 pixel);

/** Appends the gbx_helper_line of its collider, and if it is selected, its light and its camera. */
void gbx_add_helper_lines(GArray *lines, const gbx_item *item, const gbx_prop *prop);

/** Lines on y = 0 that fade away from the eye's pivot. */
void gbx_add_grid_lines(GArray *lines, const gbx_eye *eye);

/** The item whose icon or lines lie under a pixel, or NULL. */
gbx_item *gbx_pick_helper(const gbx_outline *outline, const gbx_stage *stage, const gbx_eye *eye,
                          const vec2 pixel);
