/* Single faces and lines in view space, for what is no mesh: projected, clipped and sorted. */
#pragma once

#include "runtime/render/frame.h"
#include "runtime/render/textures.h"
#include "runtime/render/view.h"

/* View-space parts must be shifted down to this many bits. */
enum { GBX_POINT_BITS = 17 };

/** Its pixel is the view's middle plus (x, y) / z. */
typedef struct {
    int32_t x, y, z;
    uint32_t color;
    uint32_t uv;      /* a byte for each, in the texture's page */
    uint32_t outside; /* a bit for each plane that it is beyond */
} gbx_corner;

typedef struct {
    const gbx_texture_binding *texture; /* or NULL */
    uint32_t blend;
    bool gouraud; /* otherwise the first corner gives the colour */
    int32_t near; /* in the corners' units; at least one */
    uint32_t *slot;
} gbx_paint;

typedef enum { GBX_OUT_OF_SIGHT, GBX_DRAWN, GBX_DRAWN_CLIPPED, GBX_NO_ROOM } gbx_outcome;

/** Sets all but its colour and texel. */
void gbx_place_corner(gbx_corner *corner, const gbx_view *view, int32_t near, gbx_vec3 point);

/** The same for several points of any size, in Q12 metres. Returns the paint's `near`. */
int32_t gbx_place_corners(gbx_corner *corners, const gbx_view *view, const gbx_vec3 *points,
                          int count);

/** The corners run round it. For a triangle, the last two are one. */
gbx_outcome gbx_draw_face(const gbx_paint *paint, const gbx_corner *const corners[4]);

/** In the first corner's colour. */
gbx_outcome gbx_draw_segment(const gbx_paint *paint, gbx_corner from, gbx_corner to);
