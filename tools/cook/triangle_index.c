#include "tools/cook/triangle_index.h"

#include <math.h>

#include "tools/base/cache.h"
#include "tools/base/fixed.h"
#include "tools/cook/blob.h"
#include "tools/cook/pages.h"

enum { LEAF_TRIANGLES = 4, MOST_WEIGHED = 2048, MOST_PAGED_TRIANGLES = 4000000 };

typedef struct {
    gint32 low[3], high[3];
} extent;

typedef struct {
    gbx_static_triangle record; /* without its corners */
    guint corners[3];
    gbx_point normal;
    extent bounds;
} item;

/* A node of the tree. The nodes below it follow it, up to `after`. */
typedef struct {
    extent bounds;
    guint first, count; /* items */
    guint after;
} branch;

typedef struct {
    GArray *vertices, *items, *branches;
    GHashTable *vertex_numbers;
    guint most_items;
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

static guint vertex_number(indexing *job, gbx_vec3 vertex)
{
    g_autoptr(GBytes) key = g_bytes_new(&vertex, sizeof vertex);
    gpointer number;
    if (!g_hash_table_lookup_extended(job->vertex_numbers, key, NULL, &number)) {
        number = GUINT_TO_POINTER(job->vertices->len);
        g_hash_table_insert(job->vertex_numbers, g_bytes_ref(key), number);
        g_array_append_val(job->vertices, vertex);
    }
    return GPOINTER_TO_UINT(number);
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
        added.corners[i] = vertex_number(job, corners[i]);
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
    if (job->items->len > job->most_items) return;
    if (lengths[longest] * GBX_ONE <= GBX_LONGEST_TRIANGLE_EDGE) {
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

/* Only the low half is hashed. */
static gpointer edge_key(guint from, guint to)
{
    return GSIZE_TO_POINTER((gsize)from << 32 | (guint)(to + from * 40503U));
}

/* Whether the neighbour goes on nearly level from the edge, or rises from it. */
static bool continues(const indexing *job, const item *own, int edge, const item *neighbour)
{
    const double level_cosine = cos(5 * G_PI / 180), least_rise = 1e-3;
    const gbx_vec3 *vertices = (const gbx_vec3 *)(void *)job->vertices->data;
    gbx_point way = gbx_point_minus(to_point(vertices[own->corners[(edge + 1) % 3]]),
                                    to_point(vertices[own->corners[edge]]));
    return gbx_point_dot(own->normal, neighbour->normal) > level_cosine ||
           gbx_point_dot(gbx_point_cross(neighbour->normal, own->normal), way) >
               least_rise * gbx_point_length(way);
}

static void mark_sharp_edges(indexing *job)
{
    g_autoptr(GHashTable) users =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < 3 * job->items->len; i++) {
        const guint *corners = item_at(job, i / 3)->corners;
        gpointer key = edge_key(corners[i % 3], corners[(i + 1) % 3]);
        if (!g_hash_table_contains(users, key)) g_hash_table_insert(users, key, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(users, key), item_at(job, i / 3));
    }
    for (guint i = 0; i < 3 * job->items->len; i++) {
        item *own = item_at(job, i / 3);
        const GPtrArray *neighbours =
            g_hash_table_lookup(users, edge_key(own->corners[(i + 1) % 3], own->corners[i % 3]));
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

/* Weighing every division of a great many would take long, and gain little. */
static guint halve(item *items, guint count, const extent *bounds)
{
    int longest = 0;
    for (int axis = 1; axis < 3; axis++)
        if (bounds->high[axis] - bounds->low[axis] > bounds->high[longest] - bounds->low[longest])
            longest = axis;
    g_qsort_with_data(items, (gint)count, sizeof *items, by_middle, GINT_TO_POINTER(longest));
    return count / 2;
}

static branch *branch_at(const indexing *job, guint index)
{
    return &g_array_index(job->branches, branch, index);
}

static void add_branch(indexing *job, guint first, guint count)
{
    const branch added = {extent_of(item_at(job, first), count), first, count};
    const guint place = job->branches->len;
    g_array_append_val(job->branches, added);
    if (count > LEAF_TRIANGLES) {
        guint in_first = count > MOST_WEIGHED ? halve(item_at(job, first), count, &added.bounds)
                                              : divide(item_at(job, first), count);
        add_branch(job, first, in_first);
        add_branch(job, first + in_first, count - in_first);
    }
    branch_at(job, place)->after = job->branches->len;
}

static void build_tree(indexing *job)
{
    extent all = extent_of(item_at(job, 0), job->items->len);
    job->index.origin = (gbx_vec3){all.low[0], all.low[1], all.low[2]};
    for (int axis = 0; axis < 3; axis++)
        while ((all.high[axis] - all.low[axis]) >> job->index.cell_bits > GBX_INDEX_LAST_CELL)
            job->index.cell_bits++;
    add_branch(job, 0, job->items->len);
}

static bool is_within_the_world(const gbx_bare_triangle *triangle)
{
    const double farthest_metres = 16384;
    for (int i = 0; i < 3; i++)
        if (!(gbx_point_length(triangle->corners[i]) < farthest_metres)) return false;
    return true;
}

static gbx_index_node node_of(const indexing *job, const branch *source, guint count, guint link)
{
    const gint32 origin[3] = {job->index.origin.x, job->index.origin.y, job->index.origin.z};
    gbx_index_node node = {.triangle_count = (guint16)count, .link = (guint16)link};
    for (int axis = 0; axis < 3; axis++) {
        guint32 low = (guint32)(source->bounds.low[axis] - origin[axis]) >> job->index.cell_bits;
        guint32 high = (guint32)(source->bounds.high[axis] - origin[axis]) >> job->index.cell_bits;
        node.bounds[axis] = low | (GBX_INDEX_LAST_CELL - high) << 16;
    }
    return node;
}

/* Appends a branch's nodes, triangles and vertices, each numbered from its own first. Notes where
 * the last two lie in the blob, and returns how many vertices there are. */
static guint write_branch(GByteArray *blob, const indexing *job, guint top,
                          gbx_triangle_page *written)
{
    const branch *whole = branch_at(job, top);
    *written = (gbx_triangle_page){whole->after - top, whole->count};
    for (guint i = top; i < whole->after; i++) {
        const branch *each = branch_at(job, i);
        const gbx_index_node node =
            each->after == i + 1 ? node_of(job, each, each->count, each->first - whole->first)
                                 : node_of(job, each, 0, each->after - top);
        gbx_blob_add(blob, &node, sizeof node);
    }
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) vertices = g_array_new(FALSE, FALSE, sizeof(gbx_vec3));
    written->triangles_at = blob->len;
    for (guint i = whole->first; i < whole->first + whole->count; i++) {
        gbx_static_triangle record = item_at(job, i)->record;
        for (int corner = 0; corner < 3; corner++) {
            const guint vertex = item_at(job, i)->corners[corner];
            if (!g_hash_table_contains(numbers, GUINT_TO_POINTER(vertex))) {
                g_hash_table_insert(numbers, GUINT_TO_POINTER(vertex),
                                    GUINT_TO_POINTER(vertices->len));
                g_array_append_val(vertices, g_array_index(job->vertices, gbx_vec3, vertex));
            }
            record.corners[corner] =
                (guint16)GPOINTER_TO_UINT(g_hash_table_lookup(numbers, GUINT_TO_POINTER(vertex)));
        }
        gbx_blob_add(blob, &record, sizeof record);
    }
    gbx_blob_pad(blob, sizeof(gbx_vec3));
    written->vertices_at = gbx_blob_add_array(blob, vertices);
    return vertices->len;
}

/* NULL if the branch is too large for one. */
static GBytes *page_of(const indexing *job, guint top)
{
    if (branch_at(job, top)->count > GBX_BLOCK_BYTES / sizeof(gbx_static_triangle)) return NULL;
    GByteArray *blob = g_byte_array_new();
    gbx_triangle_page header;
    gbx_blob_add(blob, NULL, sizeof header);
    write_branch(blob, job, top, &header);
    g_autoptr(GBytes) page = gbx_blob_finish(blob, &header, sizeof header);
    return g_bytes_get_size(page) <= GBX_BLOCK_BYTES ? g_steal_pointer(&page) : NULL;
}

static gbx_point to_metres(const gint32 parts[3])
{
    return (gbx_point){gbx_from_fixed(parts[0]), gbx_from_fixed(parts[1]),
                       gbx_from_fixed(parts[2])};
}

/* Until the index is placed, a leaf's link is its page's number in `pages`. */
static void add_top_node(GArray *nodes, const indexing *job, guint index, GPtrArray *pages)
{
    const branch *source = branch_at(job, index);
    const guint place = nodes->len;
    g_array_set_size(nodes, place + 1);
    g_autoptr(GBytes) page = page_of(job, index);
    if (page) {
        const gbx_point low = to_metres(source->bounds.low), high = to_metres(source->bounds.high);
        g_ptr_array_add(pages, g_variant_new("(@ay(dddddd))", gbx_bytes_to_variant(page), low.x,
                                             low.y, low.z, high.x, high.y, high.z));
    } else {
        add_top_node(nodes, job, index + 1, pages);
        add_top_node(nodes, job, branch_at(job, index + 1)->after, pages);
    }
    g_array_index(nodes, gbx_index_node, place) =
        page ? node_of(job, source, 1, pages->len - 1) : node_of(job, source, 0, nodes->len);
}

/* These two return how many nodes or vertices it has, whichever are more. */

static guint write_paged(GByteArray *blob, indexing *job, GPtrArray *pages)
{
    g_autoptr(GArray) nodes = g_array_new(FALSE, FALSE, sizeof(gbx_index_node));
    add_top_node(nodes, job, 0, pages);
    job->index.is_paged = true;
    job->index.nodes_at = gbx_blob_add_array(blob, nodes);
    return job->index.node_count = nodes->len;
}

static guint write_whole(GByteArray *blob, indexing *job)
{
    gbx_triangle_page written;
    job->index.nodes_at = blob->len;
    const guint vertex_count = write_branch(blob, job, 0, &written);
    job->index.node_count = written.node_count;
    job->index.triangles_at = written.triangles_at;
    job->index.vertices_at = written.vertices_at;
    return MAX(written.node_count, vertex_count);
}

GVariant *gbx_make_triangle_index(const GArray *triangles, bool paged, GError **error)
{
    g_autoptr(GArray) vertices = g_array_new(FALSE, FALSE, sizeof(gbx_vec3));
    g_autoptr(GArray) items = g_array_new(FALSE, FALSE, sizeof(item));
    g_autoptr(GArray) branches = g_array_new(FALSE, FALSE, sizeof(branch));
    g_autoptr(GHashTable) numbers =
        g_hash_table_new_full(g_bytes_hash, g_bytes_equal, (GDestroyNotify)g_bytes_unref, NULL);
    indexing job = {vertices, items, branches, numbers,
                    paged ? MOST_PAGED_TRIANGLES : GBX_INDEX_MOST_ITEMS};
    for (guint i = 0; i < triangles->len; i++) {
        const gbx_bare_triangle *triangle = &g_array_index(triangles, gbx_bare_triangle, i);
        if (!is_within_the_world(triangle)) {
            gbx_set_error(error, "reach more than 16 km from the origin; scale them down");
            return NULL;
        }
        add_triangle(&job, triangle);
    }
    GByteArray *blob = g_byte_array_new();
    gbx_blob_add(blob, NULL, sizeof job.index);
    g_autoptr(GPtrArray) pages = g_ptr_array_new();
    bool fits = items->len <= job.most_items;
    if (fits && items->len) {
        mark_sharp_edges(&job);
        build_tree(&job);
        fits = (paged ? write_paged(blob, &job, pages) : write_whole(blob, &job)) <=
               GBX_INDEX_MOST_ITEMS;
    }
    job.index.triangle_count = items->len;
    g_autoptr(GBytes) bytes = gbx_blob_finish(blob, &job.index, sizeof job.index);
    g_autoptr(GVariant) made = g_variant_ref_sink(
        g_variant_new("(@ay@a(ay(dddddd)))", gbx_bytes_to_variant(bytes),
                      g_variant_new_array(G_VARIANT_TYPE("(ay(dddddd))"), (GVariant **)pages->pdata,
                                          pages->len)));
    if (fits) return g_steal_pointer(&made);
    gbx_set_error(
        error, "have more than %u triangles or vertices; %sset \"max_triangles\" for the largest",
        job.most_items, paged ? "" : "turn on streaming.geometry, or ");
    return NULL;
}

static guint16 add_page(GVariant *pages, guint number, const gbx_index_pager *pager)
{
    g_autoptr(GVariant) contents = NULL;
    gbx_world_box box;
    g_variant_get_child(pages, number, "(@ay(dddddd))", &contents, &box.low.x, &box.low.y,
                        &box.low.z, &box.high.x, &box.high.y, &box.high.z);
    g_autoptr(GBytes) page = g_variant_get_data_as_bytes(contents);
    return (guint16)gbx_bank_add_triangle_page(pager->bank, pager->scene, page, box);
}

void gbx_place_triangle_index(GByteArray *blob, guint index_at, GVariant *made,
                              const gbx_index_pager *pager)
{
    g_autoptr(GVariant) bytes = g_variant_get_child_value(made, 0),
                        pages = g_variant_get_child_value(made, 1);
    const guint8 *data = g_variant_get_data(bytes);
    gbx_triangle_index index;
    memcpy(&index, data, sizeof index);
    if (index.triangle_count == 0) return;
    const guint32 moved =
        gbx_blob_add(blob, data + sizeof index, g_variant_get_size(bytes) - sizeof index) -
        (guint32)sizeof index - index_at;
    index.nodes_at += moved;
    index.triangles_at += index.is_paged ? 0 : moved;
    index.vertices_at += index.is_paged ? 0 : moved;
    memcpy(blob->data + index_at, &index, sizeof index);
    gbx_index_node *nodes = (gbx_index_node *)(void *)(blob->data + index_at + index.nodes_at);
    for (guint i = 0; index.is_paged && i < index.node_count; i++)
        if (nodes[i].triangle_count) nodes[i].link = add_page(pages, nodes[i].link, pager);
}
