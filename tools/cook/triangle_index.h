/* Triangles in the world become a gbx_triangle_index. */
#pragma once

#include "tools/cook/outline.h"

/** Where a paged index leaves its branches. */
typedef struct {
    gbx_bank *bank;
    const gbx_scene *scene;
} gbx_index_pager;

/** Appends its arrays to `blob`, and fills in the gbx_triangle_index that lies `index_at` bytes
 * into it. `triangles` is of gbx_bare_triangle, and `pager` is NULL to keep it whole. */
bool gbx_write_triangle_index(GByteArray *blob, guint index_at, const GArray *triangles,
                              const gbx_index_pager *pager, GError **error);
