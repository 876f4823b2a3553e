/* Cuts a mesh across its longest side, again and again, until every part fits the scratchpad.
 * Parts that are small enough to be seen together may be grown into chunks instead. */
#include <math.h>
#include <string.h>

#include "formats/mesh.h"
#include "tools/cook/mesh/chunks.h"

/* A chunk's origin is rounded, and its vertices must stay within 16 bits of it. */
enum { MAX_EXTENT = 2 * (INT16_MAX - (1 << GBX_CHUNK_ORIGIN_SHIFT)) };

typedef struct {
    const gbx_surface *surface;
    GArray *sizes;
    guint *point_seen, *shade_seen; /* the last `visit` that counted each */
    guint visit;
    int axis;
    guint face_count; /* of the whole mesh */
} division;

gbx_grid_box gbx_box_of_faces(const gbx_surface *surface, const gbx_packed_face *faces, guint count)
{
    gbx_grid_box box = {{G_MAXINT32, G_MAXINT32, G_MAXINT32}, {G_MININT32, G_MININT32, G_MININT32}};
    for (const gbx_packed_face *face = faces; face != faces + count; face++) {
        for (guint i = 0; i < face->count; i++) {
            const gint32 *at = g_array_index(surface->points, gbx_grid_point, face->points[i]).at;
            for (int axis = 0; axis < 3; axis++) {
                box.low[axis] = MIN(box.low[axis], at[axis]);
                box.high[axis] = MAX(box.high[axis], at[axis]);
            }
        }
    }
    return box;
}

typedef struct {
    guint vertices, shades, batches;
} contents;

static contents contents_of(division *job, const gbx_packed_face *faces, guint count)
{
    contents found = {0};
    g_autoptr(GHashTable) batches =
        g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
    job->visit++;
    for (const gbx_packed_face *face = faces; face != faces + count; face++) {
        const gint64 key = gbx_batch_key(face);
        if (!g_hash_table_contains(batches, &key))
            g_hash_table_add(batches, g_memdup2(&key, sizeof key));
        for (guint i = 0; i < face->count; i++) {
            found.vertices += job->point_seen[face->points[i]] != job->visit;
            found.shades += job->shade_seen[face->shades[i]] != job->visit;
            job->point_seen[face->points[i]] = job->shade_seen[face->shades[i]] = job->visit;
        }
    }
    found.batches = g_hash_table_size(batches);
    return found;
}

/* How many chunks' worth the faces are. */
static double load_of(division *job, const gbx_packed_face *faces, guint count)
{
    const contents found = contents_of(job, faces, count);
    return MAX((double)gbx_chunk_words(found.vertices, found.shades) / GBX_SCRATCHPAD_WORDS,
               (double)count / GBX_CHUNK_MAX_FACES);
}

/* Roughly what the console spends on chunks, apart from their faces. */
static guint cycles_of(division *job, const gbx_packed_face *faces, const guint *sizes, guint count)
{
    guint cycles = 0;
    for (guint i = 0; i < count; faces += sizes[i++]) {
        const contents found = contents_of(job, faces, sizes[i]);
        cycles += GBX_CHUNK_CYCLES + GBX_VERTEX_CYCLES * found.vertices +
                  GBX_SHADE_CYCLES * found.shades + GBX_BATCH_CYCLES * found.batches;
    }
    return cycles;
}

static gint32 middle_of(const division *job, const gbx_packed_face *face)
{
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

/* Grown chunks have looser bounds than cut ones, so they must be clearly cheaper. */
static void grow_if_cheaper(division *job, gbx_packed_face *faces, guint count, guint first_chunk)
{
    const double worthwhile_share = 0.93;
    g_autofree gbx_packed_face *grown = g_memdup2(faces, count * sizeof *faces);
    g_autoptr(GArray) sizes = g_array_new(FALSE, FALSE, sizeof(guint));
    gbx_grow_chunks(job->surface, grown, count, sizes);
    if (count == job->face_count) gbx_trade_faces(grown, count, sizes);
    if (cycles_of(job, grown, (const guint *)sizes->data, sizes->len) >
        worthwhile_share * cycles_of(job, faces, &g_array_index(job->sizes, guint, first_chunk),
                                     job->sizes->len - first_chunk))
        return;
    memcpy(faces, grown, count * sizeof *faces);
    g_array_set_size(job->sizes, first_chunk);
    g_array_append_vals(job->sizes, sizes->data, sizes->len);
}

/* A prop or a character is mostly in view whole, or not at all. */
static bool is_seen_together(const gbx_surface *surface, guint chunks, gint32 extent)
{
    enum { PROP_METRES = 4, MOST_OF_A_PROP = 160, MOST_OF_A_LEVEL = 12 };
    const bool is_prop = ldexp(extent, -surface->grid_bits) <= PROP_METRES;
    return extent <= MAX_EXTENT && chunks <= (is_prop ? MOST_OF_A_PROP : MOST_OF_A_LEVEL);
}

static void divide(division *job, gbx_packed_face *faces, guint count, bool may_grow)
{
    /* Vertices along a cut are in the chunks on both sides. */
    const double growth = 1.2;
    gbx_grid_box box = gbx_box_of_faces(job->surface, faces, count);
    gint32 extent =
        MAX(box.high[0] - box.low[0], MAX(box.high[1] - box.low[1], box.high[2] - box.low[2]));
    double load = load_of(job, faces, count);
    if (count == 1 || (load <= 1 && extent <= MAX_EXTENT)) {
        g_array_append_val(job->sizes, count);
        return;
    }
    const guint parts = (guint)MAX(2, ceil(load * growth)), first_chunk = job->sizes->len,
                wanted = MAX(1, (guint)((guint64)count * (parts / 2) / parts));
    const bool grows = may_grow && is_seen_together(job->surface, parts, extent);
    job->axis = widest_axis(job, faces, count);
    g_qsort_with_data(faces, (gint)count, sizeof *faces, along_axis, job);
    const guint first = nearest_gap(job, faces, count, wanted, count / 8);
    divide(job, faces, first, may_grow && !grows);
    divide(job, faces + first, count - first, may_grow && !grows);
    if (grows) grow_if_cheaper(job, faces, count, first_chunk);
}

GArray *gbx_divide_into_chunks(gbx_packed_mesh *mesh)
{
    g_autofree guint *point_seen = g_new0(guint, mesh->surface->points->len),
                     *shade_seen = g_new0(guint, mesh->shades->len);
    division job = {
        mesh->surface,   g_array_new(FALSE, FALSE, sizeof(guint)), point_seen, shade_seen, 0, 0,
        mesh->faces->len};
    divide(&job, &g_array_index(mesh->faces, gbx_packed_face, 0), mesh->faces->len, true);
    return job.sizes;
}
