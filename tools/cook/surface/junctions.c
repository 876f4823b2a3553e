/* A corner in the middle of another face's edge is rounded to its own pixel, and light shows
 * between the two. Such edges have no twin that runs the other way, and only those are searched. */
#include <cglm/cglm.h>

#include "tools/base/containers.h"
#include "tools/cook/surface/edge_table.h"
#include "tools/cook/surface/surface.h"

#define TOLERANCE_STEPS 1.0F

typedef struct {
    float key;
    guint32 point;
} keyed_point;

typedef struct {
    gbx_surface *surface;
    GHashTable *open_edges;
    GArray *ends; /* keyed_point, sorted: the ends of all open edges */
} repair;

static float key_of(const gbx_surface *surface, const gbx_corner *corner)
{
    const gint32 *at = gbx_corner_at(surface, corner);
    return glm_vec3_dot(GBX_SWEEP_DIRECTION, (vec3){(float)at[0], (float)at[1], (float)at[2]});
}

static int by_key(gconstpointer a, gconstpointer b)
{
    return GBX_COMPARE(((const keyed_point *)a)->key, ((const keyed_point *)b)->key);
}

static guint first_from(const GArray *ends, float key)
{
    guint low = 0, high = ends->len;
    while (low < high) {
        guint middle = (low + high) / 2;
        if (g_array_index(ends, keyed_point, middle).key < key)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static bool is_corner_of(const gbx_face *face, guint32 point)
{
    for (guint i = 0; i < face->count; i++)
        if (face->corners[i].point == point) return true;
    return false;
}

/* Of the points on a face's side, the one nearest its middle. */
static bool find_junction(const repair *job, const gbx_face *face, guint side, gbx_corner *junction)
{
    const gbx_corner *from = &face->corners[side], *to = &face->corners[(side + 1) % face->count];
    guint32 bone = gbx_corner_bone(job->surface, from);
    if (!gbx_edge_table_get(job->open_edges, from, to) || gbx_corner_bone(job->surface, to) != bone)
        return false;
    float low = MIN(key_of(job->surface, from), key_of(job->surface, to)) - TOLERANCE_STEPS;
    float high = MAX(key_of(job->surface, from), key_of(job->surface, to)) + TOLERANCE_STEPS;
    vec3 edge;
    gbx_edge_vector(job->surface, from, to, edge);
    float length = glm_vec3_norm(edge), best = 0;
    guint32 point = 0;
    for (guint i = first_from(job->ends, low);
         i < job->ends->len && g_array_index(job->ends, keyed_point, i).key <= high; i++) {
        const gbx_corner other = {.point = g_array_index(job->ends, keyed_point, i).point};
        vec3 offset, across;
        gbx_edge_vector(job->surface, from, &other, offset);
        glm_vec3_cross(offset, edge, across);
        float along = glm_vec3_dot(offset, edge) / length, fraction = along / length;
        bool on_edge = glm_vec3_norm(across) <= TOLERANCE_STEPS * length &&
                       along > 2 * TOLERANCE_STEPS && along < length - 2 * TOLERANCE_STEPS;
        if (!on_edge || is_corner_of(face, other.point) ||
            gbx_corner_bone(job->surface, &other) != bone ||
            fabsf(fraction - 0.5F) >= fabsf(best - 0.5F))
            continue;
        best = fraction;
        point = other.point;
    }
    if (best == 0) return false;
    *junction = gbx_corner_between(job->surface, from, to, best);
    junction->point = point;
    gbx_edge_table_put(job->open_edges, from, junction, 1);
    gbx_edge_table_put(job->open_edges, junction, to, 1);
    return true;
}

static void close_face(const repair *job, const gbx_face *face)
{
    guint count = face->count, side = 0;
    gbx_corner junction;
    while (side < count && !find_junction(job, face, side, &junction)) side++;
    if (side == count) {
        g_array_append_val(job->surface->faces, *face);
        return;
    }
    gbx_corner a = face->corners[side], b = face->corners[(side + 1) % count],
               c = face->corners[(side + 2) % count],
               last = face->corners[(side + count - 1) % count];
    gbx_face parts[2] = {{{a, junction, last}, 3, face->material},
                         {{b, c, last, junction}, 4, face->material}};
    if (count == 3) parts[1] = (gbx_face){{junction, b, c}, 3, face->material};
    if (!gbx_face_is_affine(job->surface, face)) gbx_face_triangles(face, parts);
    close_face(job, &parts[0]);
    close_face(job, &parts[1]);
}

void gbx_surface_close_junctions(gbx_surface *surface)
{
    g_autoptr(GHashTable) edges = gbx_surface_edges(surface), open_edges = gbx_edge_table_new();
    g_autoptr(GArray) ends = g_array_new(FALSE, FALSE, sizeof(keyed_point));
    g_autoptr(GArray) faces = gbx_surface_take_faces(surface);
    for (guint i = 0; i < faces->len; i++) {
        const gbx_face *face = &g_array_index(faces, gbx_face, i);
        for (guint side = 0; side < face->count; side++) {
            const gbx_corner *from = &face->corners[side],
                             *to = &face->corners[(side + 1) % face->count];
            if (gbx_edge_table_get(edges, to, from)) continue;
            gbx_edge_table_put(open_edges, from, to, 1);
            g_array_append_vals(ends, &(keyed_point){key_of(surface, from), from->point}, 1);
        }
    }
    g_array_sort(ends, by_key);
    for (guint i = 0; i < faces->len; i++)
        close_face(&(repair){surface, open_edges, ends}, &g_array_index(faces, gbx_face, i));
}
