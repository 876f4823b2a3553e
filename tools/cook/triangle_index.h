/* Triangles in the world become a gbx_triangle_index. */
#pragma once

#include "tools/cook/outline.h"

/** Appends its arrays to `blob`, and fills in the gbx_triangle_index that lies `index_at` bytes
 * into it. `triangles` is of gbx_bare_triangle. */
bool gbx_write_triangle_index(GByteArray *blob, guint index_at, const GArray *triangles,
                              GError **error);
