/* Cuts a mesh across its longest side, again and again, until every part fits the scratchpad. */
#include <math.h>
#include <string.h>

#include "formats/mesh.h"
#include "tools/cook/chunks.h"

/* A chunk's origin is rounded, and its vertices must stay within 16 bits of it. */
enum { MAX_EXTENT = 2 * (INT16_MAX - (1 << GBX_CHUNK_ORIGIN_SHIFT)) };

typedef struct {
    const gbx_surface *surface;
    GArray *sizes;
    guint *point_seen, *shade_seen; /* the last `visit` that counted each */
    guint visit;
    int axis;
} division;

gbx_grid_box gbx_box_of_faces(const gbx_surface *surface, const gbx_packed_face *faces, guint count)
{
    gbx_grid_box box = {{G_MAXINT32, G_MAXINT32, G_MAXINT32}, {G_MININT32, G_MININT32, G_MININT32}};
    for (const gbx_packed_face *face = faces; face != faces + count; face++) {
        for (guint i = 0; i < face->count; i++) {
            const gint32 *at = g_array_index(surface->points, gbx_point, face->points[i]).at;
            for (int axis = 0; axis < 3; axis++) {
                box.low[axis] = MIN(box.low[axis], at[axis]);
                box.high[axis] = MAX(box.high[axis], at[axis]);
            }
        }
    }
    return box;
}

static guint whole_trios(guint count)
{
    return (count + 2) / 3 * 3;
}

/* How many chunks' worth the faces are. */
static double load_of(division *job, const gbx_packed_face *faces, guint count)
{
    guint vertices = 0, shades = 0;
    job->visit++;
    for (const gbx_packed_face *face = faces; face != faces + count; face++) {
        for (guint i = 0; i < face->count; i++) {
            vertices += job->point_seen[face->points[i]] != job->visit;
            shades += job->shade_seen[face->shades[i]] != job->visit;
            job->point_seen[face->points[i]] = job->shade_seen[face->shades[i]] = job->visit;
        }
    }
    guint words = GBX_PROJECTED_VERTEX_WORDS * whole_trios(vertices) + whole_trios(shades);
    return MAX((double)words / GBX_SCRATCHPAD_WORDS, (double)count / GBX_CHUNK_MAX_FACES);
}

/* A fourth axis, along which faces that can share a batch lie together. */
enum { BY_MATERIAL = 3 };

static gint32 middle_of(const division *job, const gbx_packed_face *face)
{
    if (job->axis == BY_MATERIAL) return face->texture << 16 | (guint16)face->sort_bias;
    gbx_grid_box box = gbx_box_of_faces(job->surface, face, 1);
    return box.low[job->axis] + box.high[job->axis];
}

static int along_axis(gconstpointer a, gconstpointer b, gpointer job)
{
    return middle_of(job, a) - middle_of(job, b);
}

static int widest_axis(division *job, const gbx_packed_face *faces, guint count)
{
    gint32 widest = -1;
    int best = 0;
    for (job->axis = 0; job->axis < 3; job->axis++) {
        gint32 low = G_MAXINT32, high = G_MININT32;
        for (guint i = 0; i < count; i++) {
            gint32 middle = middle_of(job, &faces[i]);
            low = MIN(low, middle);
            high = MAX(high, middle);
        }
        if (high - low <= widest) continue;
        widest = high - low;
        best = job->axis;
    }
    return best;
}

/* On a grid, a cut between two rows shares fewer vertices than one through a row. */
static guint nearest_gap(const division *job, const gbx_packed_face *faces, guint count,
                         guint wanted, guint reach)
{
    for (guint offset = 0; offset <= reach; offset++) {
        const guint places[] = {wanted + offset, wanted - offset};
        for (int i = 0; i < 2; i++)
            if (places[i] > 0 && places[i] < count &&
                middle_of(job, &faces[places[i]]) != middle_of(job, &faces[places[i] - 1]))
                return places[i];
    }
    return wanted;
}

/* Every batch has a cost, and a cut by place leaves some of each material on both sides. Parts that
 * are small enough to be seen together are better cut between materials, if that is near enough to
 * even. Returns where, or zero. */
static guint cut_between_materials(division *job, gbx_packed_face *faces, guint count, guint wanted)
{
    g_autofree gbx_packed_face *sorted = g_memdup2(faces, count * sizeof *faces);
    job->axis = BY_MATERIAL;
    g_qsort_with_data(sorted, (gint)count, sizeof *sorted, along_axis, job);
    guint first = nearest_gap(job, sorted, count, wanted, count / 4);
    if (middle_of(job, &sorted[first]) == middle_of(job, &sorted[first - 1])) return 0;
    memcpy(faces, sorted, count * sizeof *faces);
    return first;
}

static void divide(division *job, gbx_packed_face *faces, guint count)
{
    /* Vertices along a cut are in the chunks on both sides. */
    const double growth = 1.2;
    enum { MOST_SEEN_TOGETHER = 6 };
    gbx_grid_box box = gbx_box_of_faces(job->surface, faces, count);
    gint32 extent =
        MAX(box.high[0] - box.low[0], MAX(box.high[1] - box.low[1], box.high[2] - box.low[2]));
    double load = load_of(job, faces, count);
    if (count == 1 || (load <= 1 && extent <= MAX_EXTENT)) {
        g_array_append_val(job->sizes, count);
        return;
    }
    const guint parts = (guint)MAX(2, ceil(load * growth)),
                wanted = MAX(1, (guint)((guint64)count * (parts / 2) / parts));
    guint first = parts <= MOST_SEEN_TOGETHER && extent <= MAX_EXTENT
                      ? cut_between_materials(job, faces, count, wanted)
                      : 0;
    if (first == 0) {
        job->axis = widest_axis(job, faces, count);
        g_qsort_with_data(faces, (gint)count, sizeof *faces, along_axis, job);
        first = nearest_gap(job, faces, count, wanted, count / 8);
    }
    divide(job, faces, first);
    divide(job, faces + first, count - first);
}

GArray *gbx_divide_into_chunks(gbx_packed_mesh *mesh)
{
    g_autofree guint *point_seen = g_new0(guint, mesh->surface->points->len),
                     *shade_seen = g_new0(guint, mesh->shades->len);
    division job = {
        mesh->surface, g_array_new(FALSE, FALSE, sizeof(guint)), point_seen, shade_seen, 0, 0};
    divide(&job, &g_array_index(mesh->faces, gbx_packed_face, 0), mesh->faces->len);
    return job.sizes;
}
