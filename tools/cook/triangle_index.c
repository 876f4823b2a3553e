#include "tools/cook/triangle_index.h"

#include <math.h>

#include "tools/cook/blob.h"

enum { LEAF_TRIANGLES = 4 };

typedef struct {
    gint32 low[3], high[3];
} extent;

typedef struct {
    gbx_static_triangle record;
    gbx_point normal;
    extent bounds;
} item;

typedef struct {
    GArray *vertices, *items, *nodes;
    GHashTable *vertex_numbers;
    gbx_triangle_index index;
} indexing;

static const extent NOWHERE = {{G_MAXINT32, G_MAXINT32, G_MAXINT32},
                               {G_MININT32, G_MININT32, G_MININT32}};

static void cover(extent *bounds, const gint32 low[3], const gint32 high[3])
{
    for (int axis = 0; axis < 3; axis++) {
        bounds->low[axis] = MIN(bounds->low[axis], low[axis]);
        bounds->high[axis] = MAX(bounds->high[axis], high[axis]);
    }
}

static guint16 vertex_number(indexing *job, gbx_vec3 vertex)
{
    g_autoptr(GBytes) key = g_bytes_new(&vertex, sizeof vertex);
    gpointer number;
    if (!g_hash_table_lookup_extended(job->vertex_numbers, key, NULL, &number)) {
        number = GUINT_TO_POINTER(job->vertices->len);
        g_hash_table_insert(job->vertex_numbers, g_bytes_ref(key), number);
        g_array_append_val(job->vertices, vertex);
    }
    return (guint16)GPOINTER_TO_UINT(number);
}

static gbx_point to_point(gbx_vec3 vertex)
{
    return (gbx_point){vertex.x, vertex.y, vertex.z};
}

static void add_rounded(indexing *job, const gbx_bare_triangle *triangle)
{
    item added = {.record = {.owner = triangle->owner, .flags = triangle->flags},
                  .bounds = NOWHERE};
    gbx_vec3 corners[3];
    for (int i = 0; i < 3; i++) corners[i] = gbx_point_to_fixed(triangle->corners[i]);
    if (gbx_point_normal(&added.normal, to_point(corners[0]), to_point(corners[1]),
                         to_point(corners[2])) == 0)
        return;
    for (int i = 0; i < 3; i++) {
        const gint32 parts[3] = {corners[i].x, corners[i].y, corners[i].z};
        added.record.corners[i] = vertex_number(job, corners[i]);
        cover(&added.bounds, parts, parts);
    }
    added.record.normal = gbx_point_to_unit(added.normal);
    g_array_append_val(job->items, added);
}

/* Neighbours halve the edge that they share at the same point, so no crack opens. */
static void add_triangle(indexing *job, const gbx_bare_triangle *triangle)
{
    int longest = 0;
    double lengths[3];
    for (int i = 0; i < 3; i++) {
        lengths[i] =
            gbx_point_length(gbx_point_minus(triangle->corners[(i + 1) % 3], triangle->corners[i]));
        if (lengths[i] > lengths[longest]) longest = i;
    }
    if (job->items->len > GBX_INDEX_MOST_ITEMS) return;
    if (lengths[longest] * 4096 <= GBX_LONGEST_TRIANGLE_EDGE) {
        add_rounded(job, triangle);
        return;
    }
    gbx_point a = triangle->corners[longest], b = triangle->corners[(longest + 1) % 3];
    for (int end = 0; end < 2; end++) {
        gbx_bare_triangle half = *triangle;
        half.corners[(longest + end) % 3] =
            (gbx_point){(a.x + b.x) / 2, (a.y + b.y) / 2, (a.z + b.z) / 2};
        add_triangle(job, &half);
    }
}

static item *item_at(const indexing *job, guint index)
{
    return &g_array_index(job->items, item, index);
}

static gpointer edge_key(guint from, guint to)
{
    return GUINT_TO_POINTER(from << 16 | to);
}

/* Whether the neighbour goes on nearly level from the edge, or rises from it. */
static bool continues(const indexing *job, const item *own, int edge, const item *neighbour)
{
    const double level_cosine = cos(5 * G_PI / 180), least_rise = 1e-3;
    const gbx_vec3 *vertices = (const gbx_vec3 *)(void *)job->vertices->data;
    gbx_point way = gbx_point_minus(to_point(vertices[own->record.corners[(edge + 1) % 3]]),
                                    to_point(vertices[own->record.corners[edge]]));
    return gbx_point_dot(own->normal, neighbour->normal) > level_cosine ||
           gbx_point_dot(gbx_point_cross(neighbour->normal, own->normal), way) >
               least_rise * gbx_point_length(way);
}

static void mark_sharp_edges(indexing *job)
{
    g_autoptr(GHashTable) users =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < 3 * job->items->len; i++) {
        const guint16 *corners = item_at(job, i / 3)->record.corners;
        gpointer key = edge_key(corners[i % 3], corners[(i + 1) % 3]);
        if (!g_hash_table_contains(users, key)) g_hash_table_insert(users, key, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(users, key), item_at(job, i / 3));
    }
    for (guint i = 0; i < 3 * job->items->len; i++) {
        item *own = item_at(job, i / 3);
        const GPtrArray *neighbours = g_hash_table_lookup(
            users, edge_key(own->record.corners[(i + 1) % 3], own->record.corners[i % 3]));
        bool sharp = true;
        for (guint j = 0; neighbours && j < neighbours->len; j++)
            sharp = sharp && !continues(job, own, (int)(i % 3), neighbours->pdata[j]);
        if (sharp) own->record.flags |= (guint16)(1 << i % 3);
    }
}

static int by_middle(gconstpointer first, gconstpointer second, gpointer axis_pointer)
{
    const extent *a = &((const item *)first)->bounds, *b = &((const item *)second)->bounds;
    int axis = GPOINTER_TO_INT(axis_pointer);
    gint64 difference = (gint64)a->low[axis] + a->high[axis] - b->low[axis] - b->high[axis];
    return (difference > 0) - (difference < 0);
}

/* How likely a query of about a metre is to meet it. */
static double exposure(const extent *bounds)
{
    double size[3];
    for (int axis = 0; axis < 3; axis++)
        size[axis] = 4096.0 + bounds->high[axis] - bounds->low[axis];
    return size[0] * size[1] + size[1] * size[2] + size[2] * size[0];
}

/* Sorts the items along the best axis, and returns how many go to the first child. */
static guint divide(item *items, guint count)
{
    g_autofree double *after = g_new(double, count);
    double least = INFINITY;
    guint best_count = count / 2;
    int best_axis = 0;
    for (int axis = 0; axis < 3; axis++) {
        g_qsort_with_data(items, (gint)count, sizeof *items, by_middle, GINT_TO_POINTER(axis));
        extent bounds = NOWHERE;
        for (guint i = count; i-- > 0;) {
            cover(&bounds, items[i].bounds.low, items[i].bounds.high);
            after[i] = exposure(&bounds) * (count - i);
        }
        bounds = NOWHERE;
        for (guint i = 1; i < count; i++) {
            cover(&bounds, items[i - 1].bounds.low, items[i - 1].bounds.high);
            /* Among equal costs, as for stacked duplicates, an even split keeps the tree low. */
            double cost = (exposure(&bounds) * i + after[i]) * (1 + 1e-9 * fabs(i - count / 2.0));
            if (cost >= least) continue;
            least = cost;
            best_count = i;
            best_axis = axis;
        }
    }
    g_qsort_with_data(items, (gint)count, sizeof *items, by_middle, GINT_TO_POINTER(best_axis));
    return best_count;
}

static extent extent_of(const item *items, guint count)
{
    extent bounds = NOWHERE;
    for (guint i = 0; i < count; i++) cover(&bounds, items[i].bounds.low, items[i].bounds.high);
    return bounds;
}

static void add_node(indexing *job, guint first, guint count)
{
    extent bounds = extent_of(item_at(job, first), count);
    const gint32 origin[3] = {job->index.origin.x, job->index.origin.y, job->index.origin.z};
    gbx_index_node node = {.triangle_count = (guint16)count, .link = (guint16)first};
    for (int axis = 0; axis < 3; axis++) {
        guint32 low = (guint32)(bounds.low[axis] - origin[axis]) >> job->index.cell_bits;
        guint32 high = (guint32)(bounds.high[axis] - origin[axis]) >> job->index.cell_bits;
        node.bounds[axis] = low | (GBX_INDEX_LAST_CELL - high) << 16;
    }
    guint place = job->nodes->len;
    g_array_append_val(job->nodes, node);
    if (count <= LEAF_TRIANGLES) return;
    guint in_first = divide(item_at(job, first), count);
    add_node(job, first, in_first);
    add_node(job, first + in_first, count - in_first);
    g_array_index(job->nodes, gbx_index_node, place).triangle_count = 0;
    g_array_index(job->nodes, gbx_index_node, place).link = (guint16)job->nodes->len;
}

static void build_tree(indexing *job)
{
    extent all = extent_of(item_at(job, 0), job->items->len);
    job->index.origin = (gbx_vec3){all.low[0], all.low[1], all.low[2]};
    for (int axis = 0; axis < 3; axis++)
        while ((all.high[axis] - all.low[axis]) >> job->index.cell_bits > GBX_INDEX_LAST_CELL)
            job->index.cell_bits++;
    add_node(job, 0, job->items->len);
}

static bool is_within_the_world(const gbx_bare_triangle *triangle)
{
    const double farthest_metres = 16384;
    for (int i = 0; i < 3; i++)
        if (!(gbx_point_length(triangle->corners[i]) < farthest_metres)) return false;
    return true;
}

bool gbx_write_triangle_index(GByteArray *blob, guint index_at, const GArray *triangles,
                              GError **error)
{
    g_autoptr(GArray) vertices = g_array_new(FALSE, FALSE, sizeof(gbx_vec3));
    g_autoptr(GArray) items = g_array_new(FALSE, FALSE, sizeof(item));
    g_autoptr(GArray) nodes = g_array_new(FALSE, FALSE, sizeof(gbx_index_node));
    g_autoptr(GHashTable) numbers =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    indexing job = {vertices, items, nodes, numbers};
    for (guint i = 0; i < triangles->len; i++) {
        const gbx_bare_triangle *triangle = &g_array_index(triangles, gbx_bare_triangle, i);
        if (!is_within_the_world(triangle))
            return gbx_set_error(error, "reach more than 16 km from the origin; scale them down");
        add_triangle(&job, triangle);
    }
    if (items->len == 0) return true;
    if (MAX(items->len, vertices->len) <= GBX_INDEX_MOST_ITEMS) {
        mark_sharp_edges(&job);
        build_tree(&job);
    }
    if (MAX(nodes->len, MAX(items->len, vertices->len)) > GBX_INDEX_MOST_ITEMS)
        return gbx_set_error(error,
                             "have more than %d triangles or vertices; set \"max_triangles\" "
                             "for the largest",
                             GBX_INDEX_MOST_ITEMS);

    job.index.node_count = nodes->len;
    job.index.nodes_at = gbx_blob_add_array(blob, nodes) - index_at;
    job.index.triangle_count = items->len;
    job.index.triangles_at = blob->len - index_at;
    for (guint i = 0; i < items->len; i++)
        gbx_blob_add(blob, &item_at(&job, i)->record, sizeof(gbx_static_triangle));
    job.index.vertices_at = gbx_blob_add_array(blob, vertices) - index_at;
    memcpy(blob->data + index_at, &job.index, sizeof job.index);
    return true;
}
