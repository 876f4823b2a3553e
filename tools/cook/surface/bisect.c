/* Edges are marked first and faces cut afterwards, so both faces of an edge cut it alike. */

#include "tools/cook/surface/edge_table.h"
#include "tools/cook/surface/surface.h"

static void mark_long_edges(const gbx_surface *surface, GHashTable *marks, const gbx_face *face,
                            float max_steps)
{
    const float shortest = 4;
    for (guint i = 0; i < face->count; i++) {
        const gbx_corner *from = &face->corners[i], *to = &face->corners[(i + 1) % face->count];
        /* The middle of an edge between two bones could follow neither. */
        if (gbx_corner_bone(surface, from) != gbx_corner_bone(surface, to)) continue;
        if (gbx_edge_length(surface, from, to) > MAX(max_steps, shortest))
            gbx_edge_table_mark(marks, from, to);
    }
}

static void cut(gbx_surface *surface, GHashTable *marks, const gbx_face *face);

static void cut_two(gbx_surface *surface, GHashTable *marks, const gbx_face parts[2])
{
    cut(surface, marks, &parts[0]);
    cut(surface, marks, &parts[1]);
}

static void cut(gbx_surface *surface, GHashTable *marks, const gbx_face *face)
{
    guint count = face->count, material = face->material, marked = 0;
    for (guint i = 0; i < count; i++)
        marked |= gbx_edge_table_get(marks, &face->corners[i], &face->corners[(i + 1) % count])
                  << i;
    if (!marked) {
        gbx_surface_add(surface, material, face->corners, count);
        return;
    }
    if (!gbx_face_is_affine(surface, face)) {
        gbx_face halves[2];
        gbx_face_triangles(face, halves);
        cut_two(surface, marks, halves);
        return;
    }
    /* Start at a marked side; best at one whose opposite, two sides on, is marked too. */
    guint paired = marked & (marked | marked << count) >> 2;
    guint first = (guint)g_bit_nth_lsf(paired ? paired : marked, -1);
    gbx_corner a = face->corners[first], b = face->corners[(first + 1) % count],
               c = face->corners[(first + 2) % count], d = face->corners[(first + 3) % count];
    gbx_corner middle = gbx_corner_between(surface, &a, &b, 0.5);
    gbx_corner opposite = paired ? gbx_corner_between(surface, &c, &d, 0.5) : c;
    /* With all four sides marked the new edge is halved too, which gives four quads. */
    if (marked == 0xF) gbx_edge_table_mark(marks, &middle, &opposite);
    if (count == 4 && paired)
        cut_two(surface, marks,
                (gbx_face[]){{{a, middle, opposite, d}, 4, material},
                             {{middle, b, c, opposite}, 4, material}});
    else if (count == 4)
        cut_two(surface, marks,
                (gbx_face[]){{{a, middle, d}, 3, material}, {{b, c, d, middle}, 4, material}});
    else if (paired)
        cut_two(surface, marks,
                (gbx_face[]){{{a, middle, opposite}, 3, material},
                             {{middle, b, c, opposite}, 4, material}});
    else
        cut_two(surface, marks,
                (gbx_face[]){{{a, middle, c}, 3, material}, {{middle, b, c}, 3, material}});
}

void gbx_surface_add_cut(gbx_surface *surface, GHashTable *marks, const gbx_face *face)
{
    guint first = surface->faces->len;
    cut(surface, marks, face);
    gbx_surface_inherit(surface, first, face);
}

void gbx_surface_bisect(gbx_surface *surface, float max_steps)
{
    enum { MOST_PASSES = 32 };
    for (int pass = 0; pass < MOST_PASSES && surface->faces->len <= GBX_MAX_FACES; pass++) {
        g_autoptr(GHashTable) marks = gbx_edge_table_new();
        for (guint i = 0; i < surface->faces->len; i++) {
            const gbx_face *face = &g_array_index(surface->faces, gbx_face, i);
            mark_long_edges(surface, marks, face, max_steps);
        }
        if (g_hash_table_size(marks) == 0) return;
        g_autoptr(GArray) faces = gbx_surface_take_faces(surface);
        for (guint i = 0; i < faces->len; i++)
            gbx_surface_add_cut(surface, marks, &g_array_index(faces, gbx_face, i));
    }
}
