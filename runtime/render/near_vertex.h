/* The corners of faces that are being split and clipped. */
#pragma once

#include "runtime/psx/system.h"
#include "runtime/render/packet.h"

/* Where a vertex is out of view. A polygon whose corners share one of these cannot be seen. */
enum {
    GBX_OUT_LEFT = 1 << 0,
    GBX_OUT_RIGHT = 1 << 1,
    GBX_OUT_ABOVE = 1 << 2,
    GBX_OUT_BELOW = 1 << 3,
    GBX_OUT_NEAR = 1 << 4,
    GBX_OUT_FAR = 1 << 5,
    GBX_OUT_OF_VIEW = (1 << 6) - 1,
    /* It lies outside the guard volume, and so has no position on screen. */
    GBX_UNPROJECTED = 1 << 6,
};

typedef struct {
    int32_t x, y, z; /* the object's units, with GBX_FINE_BITS after the point */
    uint32_t color;
    uint32_t uv; /* two halves with eight bits after the point */
    uint32_t xy;
    uint32_t outside;
} gbx_near_vertex;

/* The guard volume is the view widened to x and y of ±5/4 z, and deepened to 5/4 of `far`. All of
 * it projects within the GPU's range, and faces that need no splitting never leave it on screen. */
GBX_INLINE int32_t gbx_guard(int32_t z)
{
    return z + (z >> 2);
}

/** What splitting needs to know about the faces at hand. Lengths are in fine units. */
typedef struct {
    const gbx_view *view;
    int32_t near, far;
    int32_t screen_distance, width, height;
    int32_t slot_shift, mirror, tolerance;
    uint32_t style;
    gbx_texture_binding texture;
} gbx_splitter;

/** Fills in `xy` and `outside`. It overwrites the GTE's translation. */
void gbx_project_near_vertex(const gbx_splitter *splitter, gbx_near_vertex *vertex);

/** Splits a polygon as far as the rule asks, clips what is left, and draws the pieces. Corners run
 *  round the polygon; a triangle has no `d`, and a quad is drawn as a-b-d and b-c-d. New vertices
 *  go at `spare`, which lies in GBX_NEAR_VERTICES. */
void gbx_split_polygon(const gbx_splitter *splitter, const gbx_near_vertex *a,
                       const gbx_near_vertex *b, const gbx_near_vertex *c, const gbx_near_vertex *d,
                       gbx_near_vertex *spare);

/** The start of the vertices' memory, in the scratchpad after the splitter. */
#define GBX_SPLITTER ((gbx_splitter *)GBX_SCRATCHPAD)
#define GBX_NEAR_VERTICES ((gbx_near_vertex *)(GBX_SPLITTER + 1))

enum { GBX_MAX_CLIPPED_CORNERS = 3 + 6 };

/** Cuts a triangle down to the guard volume. Returns the number of corners left, all projected. */
int gbx_clip_triangle(const gbx_splitter *splitter,
                      gbx_near_vertex corners[GBX_MAX_CLIPPED_CORNERS]);
