/* A face near the camera is cut into pieces until each draws well, and what then still crosses the
 * near plane is clipped. Cutting comes first so that new corners stay put on the model, and
 * textures do not swim as the camera moves.
 *
 * A new corner is rounded to its own pixel, off the edge that an uncut neighbour draws. Where that
 * would leave a gap it is nudged outwards, so no face needs to know about its neighbours.
 *
 * What every vertex and piece goes through is in assembly, and fits the cache with room to spare.
 */
#pragma once

/* Offsets into gbx_near_vertex. */
#define VERTEX_X 0
#define VERTEX_Y 4
#define VERTEX_Z 8
#define VERTEX_COLOR 12
#define VERTEX_UV 16
#define VERTEX_XY 20
#define VERTEX_FLAGS 24
#define VERTEX_BYTES 28

/* A vertex's flags. Those of a polygon's corners, ANDed, come to GBX_HAS_POSITION if it can be
 * drawn, to zero if it must be cut or clipped, and to more if it is out of view. */
#define GBX_HAS_POSITION 1 /* on screen, within the guard band */
#define GBX_OUT_NEAR 2
#define GBX_OUT_FAR 4
#define GBX_OUT_LEFT 0x00008000
#define GBX_OUT_RIGHT 0x00004000
#define GBX_OUT_ABOVE 0x80000000
#define GBX_OUT_BELOW 0x40000000

/* Colours and UVs keep the low bit of each field clear, so that two add up as whole words. */
#define GBX_COLOR_FIELDS 0xFEFEFE
#define GBX_UV_FIELDS 0x7FFE7FFE
#define GBX_UV_BITS 7 /* after the point */

/* Into gbx_cut. */
#define CUT_A 0
#define CUT_B 4
#define CUT_C 8
#define CUT_D 12
#define CUT_RETURN_ADDRESS 16
#define CUT_PARENT 20
#define CUT_MADE 24
#define CUT_BYTES (CUT_MADE + 5 * VERTEX_BYTES)

/* The kinds of cut, by the pieces that they add. */
#define GBX_NO_CUT 0
#define GBX_HALVE_QUAD 1 /* through a-b and c-d */
#define GBX_CUT_TRIANGLE 2
#define GBX_QUARTER_QUAD 3

/* Into gbx_splitter. */
#define SPLITTER_GUARD_FIRST 0
#define SPLITTER_GUARD_LAST 4
#define SPLITTER_LAST_PIXEL 8
#define SPLITTER_NEAREST_COARSE 12
#define SPLITTER_COARSE_RANGE 16
#define SPLITTER_SLOT_SHIFT 20
#define SPLITTER_MIRROR 24
#define SPLITTER_ORIGIN 28
#define SPLITTER_TRIOS 40
#define SPLITTER_FACES 44
#define SPLITTER_COLORS 48
#define SPLITTER_FACE_COUNT 56
#define SPLITTER_STYLE 60
#define SPLITTER_SLOT_BIAS 64
#define SPLITTER_DECALS 68
#define SPLITTER_TOLERANCE 72
#define SPLITTER_PALETTE 76
#define SPLITTER_PAGE 80
#define SPLITTER_UV_OFFSET 84
#define SPLITTER_WINDOW 88
#define SPLITTER_COMMAND 92
#define SPLITTER_CORNER_BYTES 96
#define SPLITTER_SLOTS 100
#define SPLITTER_NEXT_PACKET 104
#define SPLITTER_TRIANGLES_LEFT 108
#define SPLITTER_RESERVE_LEFT 112
#define SPLITTER_SPILLS 116
#define SPLITTER_FACE 204

/* The first cuts fill the scratchpad, and deeper ones lie in gbx_deep_cuts. */
#define QUICK_CUTS 4
#define DEEP_CUTS 18

#ifndef __ASSEMBLER__
#include "runtime/psx/system.h"
#include "runtime/render/mesh/listed_faces.h"
#include "runtime/render/screen.h"

typedef struct {
    gbx_vec3 at; /* from the camera, in fine units: the object's, with GBX_FINE_BITS more */
    uint32_t color;
    uint32_t uv; /* in two halves, and half a texel on, so that it rounds down */
    uint32_t xy;
    uint32_t flags;
} gbx_near_vertex;

/** A piece of a face. Its corners run clockwise on screen, even if the object is mirrored. A quad
 * is drawn as a-b-d and b-c-d, and a triangle's `d` is its `c`. */
typedef struct {
    const gbx_near_vertex *a, *b, *c, *d;
} gbx_piece;

/** A piece while its own pieces are drawn. */
typedef struct gbx_cut {
    gbx_piece piece;
    uint32_t return_address;
    const struct gbx_cut *parent;
    gbx_near_vertex made[5];
} gbx_cut;

typedef struct {
    /* For an object. Depths are in fine units. */
    uint32_t guard_first, guard_last, last_pixel;
    int32_t nearest_coarse, coarse_range; /* where the face loops' projection serves */
    int32_t slot_shift;
    int16_t mirror, screen_distance;

    /* For a chunk. */
    gbx_vec3 origin;
    const gbx_vertex_trio *trios;

    /* For a batch. */
    gbx_face_source source;
    gbx_texture_binding texture;    /* its window is zero if it has none */
    uint32_t command, corner_bytes; /* the former for a triangle */

    /* The frame's; the last three only within gbx_cut_faces. */
    uint32_t *slots, *next_packet;
    int32_t triangles_left, clip_reserve_left;

    uint32_t spills[17]; /* the assembly's own */

    /* For an object too, but only C reads them. */
    int32_t slope_x, slope_y, near, far, shortest_side;

    gbx_cut face; /* it has only `made`, for the corners */
    gbx_cut cuts[QUICK_CUTS];
} gbx_splitter;

_Static_assert(sizeof(gbx_near_vertex) == VERTEX_BYTES && sizeof(gbx_cut) == CUT_BYTES &&
                   offsetof(gbx_splitter, source.tolerance) == SPLITTER_TOLERANCE &&
                   offsetof(gbx_splitter, spills) == SPLITTER_SPILLS &&
                   offsetof(gbx_splitter, face) == SPLITTER_FACE,
               "see the offsets above");
_Static_assert(sizeof(gbx_splitter) <= GBX_SCRATCHPAD_WORDS * sizeof(uint32_t), "it must fit");

#define GBX_SPLITTER ((gbx_splitter *)GBX_SCRATCHPAD)

extern gbx_cut gbx_deep_cuts[DEEP_CUTS];

/* In assembly. */

/** Draws the first face, and those after it that have the same record. Returns the next. */
const gbx_listed_face *gbx_cut_faces(const gbx_listed_face *first, const gbx_listed_face *end);

/** For projected corners that face the camera, and that the GPU can span. `depth` sorts it. */
void gbx_draw_piece(const gbx_near_vertex *a, const gbx_near_vertex *b, const gbx_near_vertex *c,
                    const gbx_near_vertex *d, int32_t depth);

/* What they leave to C. */

/** For a vertex at any depth. It sets `xy`, which is zero if it has none, and returns the flags but
 *  for those that `xy` shows. */
uint32_t gbx_project_finely(gbx_near_vertex *vertex);

/** For a piece that is not wholly projected, or that is far from drawing well. It may turn the
 *  piece's corners round, or finish with it and return GBX_NO_CUT. */
int gbx_choose_cut(gbx_cut *cut);

/** For an edge that was cut, and that may be in view, when any of the three is not projected. */
void gbx_seal_edge(const gbx_near_vertex *from, const gbx_near_vertex *middle,
                   const gbx_near_vertex *to);

/** Draws what lies within the guard volume. `depth` sorts it. */
void gbx_clip_triangle(const gbx_near_vertex *a, const gbx_near_vertex *b, const gbx_near_vertex *c,
                       int32_t depth);

/* The guard volume is the view widened to x and y of ±5/4 z, and deepened to 5/4 of `far`. All of
 * it projects within the GTE's and the GPU's coordinates. */
GBX_INLINE int32_t gbx_guard(int32_t z)
{
    return z + (z >> 2);
}
#endif
