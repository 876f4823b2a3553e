#include "tools/cook/collision/triangle_tree.h"

#include <greybox/types.h>
#include <math.h>

#include "tools/base/containers.h"

enum { LEAF_TRIANGLES = 4, MOST_WEIGHED = 2048 };

static const gbx_tree_extent NOWHERE = {{G_MAXINT32, G_MAXINT32, G_MAXINT32},
                                        {G_MININT32, G_MININT32, G_MININT32}};

static void cover(gbx_tree_extent *bounds, const gint32 low[3], const gint32 high[3])
{
    for (int axis = 0; axis < 3; axis++) {
        bounds->low[axis] = MIN(bounds->low[axis], low[axis]);
        bounds->high[axis] = MAX(bounds->high[axis], high[axis]);
    }
}

static guint vertex_number(gbx_triangle_tree *tree, gbx_vec3 vertex)
{
    g_autoptr(GBytes) key = g_bytes_new(&vertex, sizeof vertex);
    gpointer number;
    if (!g_hash_table_lookup_extended(tree->vertex_numbers, key, NULL, &number)) {
        number = GUINT_TO_POINTER(tree->vertices->len);
        g_hash_table_insert(tree->vertex_numbers, g_bytes_ref(key), number);
        g_array_append_val(tree->vertices, vertex);
    }
    return GPOINTER_TO_UINT(number);
}

static gbx_point to_point(gbx_vec3 vertex)
{
    return (gbx_point){vertex.x, vertex.y, vertex.z};
}

static void add_rounded(gbx_triangle_tree *tree, const gbx_bare_triangle *triangle)
{
    gbx_tree_item added = {.record = {.owner = triangle->owner, .flags = triangle->flags},
                           .bounds = NOWHERE};
    gbx_vec3 corners[3];
    for (int i = 0; i < 3; i++) corners[i] = gbx_point_to_fixed(triangle->corners[i]);
    if (gbx_point_normal(&added.normal, to_point(corners[0]), to_point(corners[1]),
                         to_point(corners[2])) == 0)
        return;
    for (int i = 0; i < 3; i++) {
        const gint32 parts[3] = {corners[i].x, corners[i].y, corners[i].z};
        added.corners[i] = vertex_number(tree, corners[i]);
        cover(&added.bounds, parts, parts);
    }
    added.record.normal = gbx_point_to_unit(added.normal);
    g_array_append_val(tree->items, added);
}

/* Neighbours halve the edge that they share at the same point, so no crack opens. */
void gbx_tree_add_triangle(gbx_triangle_tree *tree, const gbx_bare_triangle *triangle)
{
    int longest = 0;
    double lengths[3];
    for (int i = 0; i < 3; i++) {
        lengths[i] =
            gbx_point_length(gbx_point_minus(triangle->corners[(i + 1) % 3], triangle->corners[i]));
        if (lengths[i] > lengths[longest]) longest = i;
    }
    if (tree->items->len > tree->most_items) return;
    if (lengths[longest] * GBX_ONE <= GBX_LONGEST_TRIANGLE_EDGE) {
        add_rounded(tree, triangle);
        return;
    }
    gbx_point a = triangle->corners[longest], b = triangle->corners[(longest + 1) % 3];
    for (int end = 0; end < 2; end++) {
        gbx_bare_triangle half = *triangle;
        half.corners[(longest + end) % 3] =
            (gbx_point){(a.x + b.x) / 2, (a.y + b.y) / 2, (a.z + b.z) / 2};
        gbx_tree_add_triangle(tree, &half);
    }
}

/* Only the low half is hashed. */
static gpointer edge_key(guint from, guint to)
{
    return GSIZE_TO_POINTER((gsize)from << 32 | (guint)(to + from * 40503U));
}

/* Whether the neighbour goes on nearly level from the edge, or rises from it. */
static bool continues(const gbx_triangle_tree *tree, const gbx_tree_item *own, int edge,
                      const gbx_tree_item *neighbour)
{
    const double level_cosine = cos(5 * G_PI / 180), least_rise = 1e-3;
    const gbx_vec3 *vertices = (const gbx_vec3 *)(void *)tree->vertices->data;
    gbx_point way = gbx_point_minus(to_point(vertices[own->corners[(edge + 1) % 3]]),
                                    to_point(vertices[own->corners[edge]]));
    return gbx_point_dot(own->normal, neighbour->normal) > level_cosine ||
           gbx_point_dot(gbx_point_cross(neighbour->normal, own->normal), way) >
               least_rise * gbx_point_length(way);
}

static void mark_sharp_edges(gbx_triangle_tree *tree)
{
    g_autoptr(GHashTable) users =
        g_hash_table_new_full(NULL, NULL, NULL, (GDestroyNotify)g_ptr_array_unref);
    for (guint i = 0; i < 3 * tree->items->len; i++) {
        const guint *corners = gbx_tree_item_at(tree, i / 3)->corners;
        gpointer key = edge_key(corners[i % 3], corners[(i + 1) % 3]);
        if (!g_hash_table_contains(users, key)) g_hash_table_insert(users, key, g_ptr_array_new());
        g_ptr_array_add(g_hash_table_lookup(users, key), gbx_tree_item_at(tree, i / 3));
    }
    for (guint i = 0; i < 3 * tree->items->len; i++) {
        gbx_tree_item *own = gbx_tree_item_at(tree, i / 3);
        const GPtrArray *neighbours =
            g_hash_table_lookup(users, edge_key(own->corners[(i + 1) % 3], own->corners[i % 3]));
        bool sharp = true;
        for (guint j = 0; neighbours && j < neighbours->len; j++)
            sharp = sharp && !continues(tree, own, (int)(i % 3), neighbours->pdata[j]);
        if (sharp) own->record.flags |= (guint16)(1 << i % 3);
    }
}

static int by_middle(gconstpointer first, gconstpointer second, gpointer axis_pointer)
{
    const gbx_tree_extent *a = &((const gbx_tree_item *)first)->bounds,
                          *b = &((const gbx_tree_item *)second)->bounds;
    int axis = GPOINTER_TO_INT(axis_pointer);
    gint64 difference = (gint64)a->low[axis] + a->high[axis] - b->low[axis] - b->high[axis];
    return GBX_COMPARE(difference, 0);
}

/* How likely a query of about a metre is to meet it. */
static double exposure(const gbx_tree_extent *bounds)
{
    double size[3];
    for (int axis = 0; axis < 3; axis++)
        size[axis] = 4096.0 + bounds->high[axis] - bounds->low[axis];
    return size[0] * size[1] + size[1] * size[2] + size[2] * size[0];
}

/* Sorts the items along the best axis, and returns how many go to the first child. */
static guint divide(gbx_tree_item *items, guint count)
{
    g_autofree double *after = g_new(double, count);
    double least = INFINITY;
    guint best_count = count / 2;
    int best_axis = 0;
    for (int axis = 0; axis < 3; axis++) {
        g_qsort_with_data(items, (gint)count, sizeof *items, by_middle, GINT_TO_POINTER(axis));
        gbx_tree_extent bounds = NOWHERE;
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

static gbx_tree_extent extent_of(const gbx_tree_item *items, guint count)
{
    gbx_tree_extent bounds = NOWHERE;
    for (guint i = 0; i < count; i++) cover(&bounds, items[i].bounds.low, items[i].bounds.high);
    return bounds;
}

/* Weighing every division of a great many would take long, and gain little. */
static guint halve(gbx_tree_item *items, guint count, const gbx_tree_extent *bounds)
{
    int longest = 0;
    for (int axis = 1; axis < 3; axis++)
        if (bounds->high[axis] - bounds->low[axis] > bounds->high[longest] - bounds->low[longest])
            longest = axis;
    g_qsort_with_data(items, (gint)count, sizeof *items, by_middle, GINT_TO_POINTER(longest));
    return count / 2;
}

static void add_branch(gbx_triangle_tree *tree, guint first, guint count)
{
    const gbx_tree_branch added = {extent_of(gbx_tree_item_at(tree, first), count), first, count};
    const guint place = tree->branches->len;
    g_array_append_val(tree->branches, added);
    if (count > LEAF_TRIANGLES) {
        guint in_first = count > MOST_WEIGHED
                             ? halve(gbx_tree_item_at(tree, first), count, &added.bounds)
                             : divide(gbx_tree_item_at(tree, first), count);
        add_branch(tree, first, in_first);
        add_branch(tree, first + in_first, count - in_first);
    }
    gbx_tree_branch_at(tree, place)->after = tree->branches->len;
}

void gbx_tree_grow(gbx_triangle_tree *tree)
{
    mark_sharp_edges(tree);
    gbx_tree_extent all = extent_of(gbx_tree_item_at(tree, 0), tree->items->len);
    tree->index.origin = (gbx_vec3){all.low[0], all.low[1], all.low[2]};
    for (int axis = 0; axis < 3; axis++)
        while ((all.high[axis] - all.low[axis]) >> tree->index.cell_bits > GBX_INDEX_LAST_CELL)
            tree->index.cell_bits++;
    add_branch(tree, 0, tree->items->len);
}
