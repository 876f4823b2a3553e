/* Draws a quad as a lattice of 2 × 2 or 4 × 4 cells, which is far cheaper than halving it twice. */
#pragma once

/* Offsets, for lattice.S. */
#define VERTEX_GRID_XY 0
#define VERTEX_GRID_Z 4
#define VERTEX_COLOR 8
#define VERTEX_UV 12
#define VERTEX_XY 16
#define VERTEX_DEPTH 20
#define VERTEX_OUTSIDE 24
#define VERTEX_BYTES 28
#define SPLITTER_LAST_PIXEL 0
#define SPLITTER_MIRROR 4
#define SPLITTER_SLOTS 8
#define SPLITTER_SLOT_SHIFT 12
#define SPLITTER_QUAD_COMMAND 16
#define SPLITTER_PALETTE 20
#define SPLITTER_PAGE 24
#define SPLITTER_UV_OFFSET 28
#define SPLITTER_WINDOW 32
#define SPLITTER_GUARD_FIRST 36
#define SPLITTER_GUARD_LAST 40
#define SPLITTER_NEAREST_COARSE 44
#define SPLITTER_FARTHEST_COARSE 48

/* Its points end the scratchpad. Each holds a position, a depth, a colour and a UV. */
#define LATTICE_POINT_BYTES 16
#define LATTICE_ROW_BYTES (5 * LATTICE_POINT_BYTES)
#define LATTICE_BYTES (5 * LATTICE_ROW_BYTES + 2 * LATTICE_POINT_BYTES)

#ifndef __ASSEMBLER__
#include "runtime/render/near/near_faces.h"

_Static_assert(sizeof(gbx_near_vertex) == VERTEX_BYTES &&
                   offsetof(gbx_splitter, farthest_coarse) == SPLITTER_FARTHEST_COARSE,
               "see the offsets above");

/** 2^shift cells each way, for a quad that faces the camera and has no GBX_FINE corner. Each cell
 * is sorted by the point `to_sorted` bytes after its first. There must be room for them all at
 *  `next_packet`, which it advances. Returns how many were on screen. */
int32_t gbx_draw_lattice(const gbx_piece *quad, int shift, uint32_t to_sorted,
                         uint32_t **next_packet);

/** Finds the positions that the face loops did. Returns whether any vertex is GBX_FINE instead. */
bool gbx_project_coarsely(gbx_near_vertex *first, const gbx_near_vertex *end);

GBX_INLINE void gbx_project_near_vertices(gbx_near_vertex *first, const gbx_near_vertex *end)
{
    if (gbx_project_coarsely(first, end)) gbx_project_the_rest(first, end);
}
#endif
