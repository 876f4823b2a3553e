/* Faces are split as a tree, with no thought for their neighbours. Only at the end is each leaf cut
 * at the points that its neighbours put on its edges, so the pieces stay well shaped. */
#include "tools/cook/surface/splits.h"

#include <cglm/cglm.h>

#include "formats/bake.h"
#include "tools/cook/surface/edge_table.h"

static float stretched_length(const gbx_surface *surface, const gbx_face *face, guint side,
                              const double stretch[3])
{
    vec3 edge;
    gbx_edge_vector(surface, &face->corners[side], &face->corners[(side + 1) % face->count], edge);
    const float shortest_steps = 8;
    if (glm_vec3_norm(edge) < shortest_steps) return 0;
    glm_vec3_mul(edge, (vec3){(float)stretch[0], (float)stretch[1], (float)stretch[2]}, edge);
    return glm_vec3_norm(edge);
}

void gbx_split_face(gbx_surface *surface, const gbx_face *face, const double stretch[3],
                    GHashTable *marks, GArray *pieces)
{
    const float long_enough = 0.6F;
    float lengths[4], longest = 0;
    for (guint side = 0; side < face->count; side++) {
        lengths[side] = stretched_length(surface, face, side, stretch);
        longest = MAX(longest, lengths[side]);
    }
    g_autoptr(GHashTable) own = gbx_edge_table_new();
    for (guint side = 0; side < face->count; side++) {
        const gbx_corner *from = &face->corners[side],
                         *to = &face->corners[(side + 1) % face->count];
        float opposite = face->count == 4 ? lengths[(side + 2) % 4] : 0;
        if (lengths[side] == 0 || MAX(lengths[side], opposite) < long_enough * longest) continue;
        gbx_edge_table_mark(own, from, to);
        if (marks) gbx_edge_table_mark(marks, from, to);
    }
    GArray *faces = surface->faces;
    surface->faces = pieces;
    gbx_surface_add_cut(surface, own, face);
    surface->faces = faces;
}

typedef struct {
    gbx_surface *surface;
    const double *stretch;
    const guint8 *bits;
    gsize bit_count, next_bit;
    GHashTable *marks;
    GArray *leaves;
} splitting;

static void follow(splitting *job, const gbx_face *face, guint depth)
{
    gsize bit = job->next_bit++;
    if (bit >= job->bit_count || !(job->bits[bit / 8] >> bit % 8 & 1) ||
        depth == GBX_DEEPEST_SPLIT) {
        g_array_append_vals(job->leaves, face, 1);
        return;
    }
    g_autoptr(GArray) pieces = g_array_new(FALSE, FALSE, sizeof(gbx_face));
    gbx_split_face(job->surface, face, job->stretch, job->marks, pieces);
    for (guint i = 0; i < pieces->len; i++)
        follow(job, &g_array_index(pieces, gbx_face, i), depth + 1);
}

void gbx_surface_apply_splits(gbx_surface *surface, GBytes *splits, const double stretch[3])
{
    if (g_bytes_get_size(splits) == 0) return;
    g_autoptr(GHashTable) marks = gbx_edge_table_new();
    g_autoptr(GArray) faces = gbx_surface_take_faces(surface),
                      leaves = g_array_new(FALSE, FALSE, sizeof(gbx_face));
    splitting job = {
        surface, stretch, g_bytes_get_data(splits, NULL), 8 * g_bytes_get_size(splits), 0,
        marks,   leaves};
    for (guint i = 0; i < faces->len; i++) follow(&job, &g_array_index(faces, gbx_face, i), 0);
    for (guint i = 0; i < leaves->len; i++)
        gbx_surface_add_cut(surface, marks, &g_array_index(leaves, gbx_face, i));
}
