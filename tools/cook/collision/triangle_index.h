/* Triangles in the world become a gbx_triangle_index. */
#pragma once

#include "tools/cook/collision/bare_mesh.h"

/** Where a paged index leaves its branches. */
typedef struct {
    gbx_bank *bank;
    const gbx_scene *scene;
} gbx_index_pager;

/* The index with its arrays, and its pages with their bounds. */
#define GBX_MADE_INDEX_TYPE "(aya(ay(dddddd)))"

/** `triangles` is of gbx_bare_triangle. */
GVariant *gbx_make_triangle_index(const GArray *triangles, bool paged, GError **error);

/** Appends its arrays to `blob`, and fills in the gbx_triangle_index that lies `index_at` bytes
 *  into it. Only a paged one needs `pager`. */
void gbx_place_triangle_index(GByteArray *blob, guint index_at, GVariant *made,
                              const gbx_index_pager *pager);
