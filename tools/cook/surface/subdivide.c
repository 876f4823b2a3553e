/* Every edge is cut at the same fractions, so faces that share one share its new points. */
#include "tools/cook/surface/surface.h"

enum { MOST_POINTS = GBX_MAX_SUBDIVISIONS + 2 };

static void fill_row(gbx_surface *surface, gbx_corner *row, gbx_corner first, gbx_corner last,
                     guint parts)
{
    row[0] = first;
    for (guint i = 1; i <= parts; i++)
        row[i] = gbx_corner_between(surface, &first, &last, (double)i / parts);
}

/* Rows run from side 0-1 of a quad to its opposite, or from a triangle's first corner to its base.
 */
static void cut_into_grid(gbx_surface *surface, const gbx_face *face, guint parts)
{
    const gbx_corner *c = face->corners;
    const bool quad = face->count == 4;
    gbx_corner above[MOST_POINTS], below[MOST_POINTS];
    fill_row(surface, above, c[0], c[1], quad ? parts : 0);
    for (guint row = 1; row <= parts; row++) {
        double along = (double)row / parts;
        fill_row(surface, below, gbx_corner_between(surface, &c[0], &c[quad ? 3 : 2], along),
                 gbx_corner_between(surface, &c[quad ? 1 : 0], &c[quad ? 2 : 1], along),
                 quad ? parts : row);
        for (guint i = 0; i < (quad ? parts : row - 1); i++)
            gbx_surface_add(surface, face->material,
                            GBX_CORNERS(above[i], above[i + 1], below[i + 1], below[i]));
        if (!quad)
            gbx_surface_add(surface, face->material,
                            GBX_CORNERS(above[row - 1], below[row], below[row - 1]));
        memcpy(above, below, sizeof above);
    }
}

void gbx_surface_subdivide(gbx_surface *surface, guint cuts)
{
    if (cuts == 0) return;
    g_autoptr(GArray) faces = gbx_surface_take_faces(surface);
    for (guint i = 0; i < faces->len && surface->faces->len <= GBX_MAX_FACES; i++) {
        const gbx_face *face = &g_array_index(faces, gbx_face, i);
        gbx_face parts[2] = {*face};
        guint first = surface->faces->len;
        if (!gbx_face_is_affine(surface, face)) gbx_face_triangles(face, parts);
        for (int j = 0; j < 2 && parts[j].count; j++) cut_into_grid(surface, &parts[j], cuts + 1);
        gbx_surface_inherit(surface, first, face);
    }
}
