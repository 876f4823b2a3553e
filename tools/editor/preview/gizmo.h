/* The handles that move, turn and scale what is selected. */
#pragma once

#include "tools/editor/document/pose.h"
#include "tools/editor/preview/eye.h"

typedef enum { GBX_TOOL_MOVE, GBX_TOOL_ROTATE, GBX_TOOL_SCALE } gbx_tool;

/* A handle is an axis; that plus GBX_HANDLE_PLANE, for the plane square to it; or the middle. */
enum { GBX_NO_HANDLE = -1, GBX_HANDLE_PLANE = 3, GBX_HANDLE_MIDDLE = 6, GBX_HANDLE_COUNT };

typedef struct {
    gbx_tool tool;
    vec3 center;
    mat3 axes;
} gbx_gizmo;

enum { GBX_MOST_HANDLE_POINTS = 65 };

/** A handle's line on the screen. Returns how many points it has; none if it is not shown. */
int gbx_gizmo_outline(const gbx_gizmo *gizmo, const gbx_eye *eye, int handle,
                      vec2 points[GBX_MOST_HANDLE_POINTS]);
int gbx_gizmo_handle_at(const gbx_gizmo *gizmo, const gbx_eye *eye, const vec2 pixel);

/** What a drag does, in the world. */
typedef struct {
    mat4 matrix;
    vec3 factors; /* along the gizmo's axes */
    char text[48];
} gbx_gizmo_change;

/** With a `grid` of more than zero metres, it lands on that, on 15 degrees and on tenths. */
gbx_gizmo_change gbx_gizmo_drag(const gbx_gizmo *gizmo, const gbx_eye *eye, int handle,
                                const vec2 from, const vec2 to, float grid);

/** An actor's pose after a drag. `parent` is its parent's matrix. */
gbx_pose gbx_gizmo_apply(const gbx_gizmo *gizmo, gbx_gizmo_change *change, gbx_pose pose,
                         mat4 parent);
