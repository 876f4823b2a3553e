#include "tools/cook/collision/triangle_index.h"

#include "tools/base/cache.h"
#include "tools/base/containers.h"
#include "tools/base/fixed.h"
#include "tools/cook/blob.h"
#include "tools/cook/collision/triangle_tree.h"
#include "tools/cook/store/pages.h"

enum { MOST_PAGED_TRIANGLES = 4000000 };

static bool is_within_the_world(const gbx_bare_triangle *triangle)
{
    const double farthest_metres = 16384;
    for (int i = 0; i < 3; i++)
        if (!(gbx_point_length(triangle->corners[i]) < farthest_metres)) return false;
    return true;
}

static gbx_index_node node_of(const gbx_triangle_tree *tree, const gbx_tree_branch *source,
                              guint count, guint link)
{
    const gint32 origin[3] = {tree->index.origin.x, tree->index.origin.y, tree->index.origin.z};
    gbx_index_node node = {.triangle_count = (guint16)count, .link = (guint16)link};
    for (int axis = 0; axis < 3; axis++) {
        guint32 low = (guint32)(source->bounds.low[axis] - origin[axis]) >> tree->index.cell_bits;
        guint32 high = (guint32)(source->bounds.high[axis] - origin[axis]) >> tree->index.cell_bits;
        node.bounds[axis] = low | (GBX_INDEX_LAST_CELL - high) << 16;
    }
    return node;
}

/* Appends a branch's nodes, triangles and vertices, each numbered from its own first. Notes where
 * the last two lie in the blob, and returns how many vertices there are. */
static guint write_branch(GByteArray *blob, const gbx_triangle_tree *tree, guint top,
                          gbx_triangle_page *written)
{
    const gbx_tree_branch *whole = gbx_tree_branch_at(tree, top);
    *written = (gbx_triangle_page){whole->after - top, whole->count};
    for (guint i = top; i < whole->after; i++) {
        const gbx_tree_branch *each = gbx_tree_branch_at(tree, i);
        const gbx_index_node node =
            each->after == i + 1 ? node_of(tree, each, each->count, each->first - whole->first)
                                 : node_of(tree, each, 0, each->after - top);
        gbx_blob_add(blob, &node, sizeof node);
    }
    g_autoptr(GHashTable) numbers = g_hash_table_new(NULL, NULL);
    g_autoptr(GArray) vertices = g_array_new(FALSE, FALSE, sizeof(gbx_vec3));
    written->triangles_at = blob->len;
    for (guint i = whole->first; i < whole->first + whole->count; i++) {
        gbx_static_triangle record = gbx_tree_item_at(tree, i)->record;
        for (int corner = 0; corner < 3; corner++) {
            const guint vertex = gbx_tree_item_at(tree, i)->corners[corner];
            if (!g_hash_table_contains(numbers, GUINT_TO_POINTER(vertex))) {
                g_hash_table_insert(numbers, GUINT_TO_POINTER(vertex),
                                    GUINT_TO_POINTER(vertices->len));
                g_array_append_val(vertices, g_array_index(tree->vertices, gbx_vec3, vertex));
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
static GBytes *page_of(const gbx_triangle_tree *tree, guint top)
{
    if (gbx_tree_branch_at(tree, top)->count > GBX_BLOCK_BYTES / sizeof(gbx_static_triangle))
        return NULL;
    GByteArray *blob = g_byte_array_new();
    gbx_triangle_page header;
    gbx_blob_add(blob, NULL, sizeof header);
    write_branch(blob, tree, top, &header);
    g_autoptr(GBytes) page = gbx_blob_finish(blob, &header, sizeof header);
    return g_bytes_get_size(page) <= GBX_BLOCK_BYTES ? g_steal_pointer(&page) : NULL;
}

static gbx_point to_metres(const gint32 parts[3])
{
    return (gbx_point){gbx_from_fixed(parts[0]), gbx_from_fixed(parts[1]),
                       gbx_from_fixed(parts[2])};
}

/* Until the index is placed, a leaf's link is its page's number in `pages`. */
static void add_top_node(GArray *nodes, const gbx_triangle_tree *tree, guint index,
                         GPtrArray *pages)
{
    const gbx_tree_branch *source = gbx_tree_branch_at(tree, index);
    const guint place = nodes->len;
    g_array_set_size(nodes, place + 1);
    g_autoptr(GBytes) page = page_of(tree, index);
    if (page) {
        const gbx_point low = to_metres(source->bounds.low), high = to_metres(source->bounds.high);
        g_ptr_array_add(pages, g_variant_new("(@ay(dddddd))", gbx_bytes_to_variant(page), low.x,
                                             low.y, low.z, high.x, high.y, high.z));
    } else {
        add_top_node(nodes, tree, index + 1, pages);
        add_top_node(nodes, tree, gbx_tree_branch_at(tree, index + 1)->after, pages);
    }
    g_array_index(nodes, gbx_index_node, place) =
        page ? node_of(tree, source, 1, pages->len - 1) : node_of(tree, source, 0, nodes->len);
}

/* These two return how many nodes or vertices it has, whichever are more. */

static guint write_paged(GByteArray *blob, gbx_triangle_tree *tree, GPtrArray *pages)
{
    g_autoptr(GArray) nodes = g_array_new(FALSE, FALSE, sizeof(gbx_index_node));
    add_top_node(nodes, tree, 0, pages);
    tree->index.is_paged = true;
    tree->index.nodes_at = gbx_blob_add_array(blob, nodes);
    return tree->index.node_count = nodes->len;
}

static guint write_whole(GByteArray *blob, gbx_triangle_tree *tree)
{
    gbx_triangle_page written;
    tree->index.nodes_at = blob->len;
    const guint vertex_count = write_branch(blob, tree, 0, &written);
    tree->index.node_count = written.node_count;
    tree->index.triangles_at = written.triangles_at;
    tree->index.vertices_at = written.vertices_at;
    return MAX(written.node_count, vertex_count);
}

GVariant *gbx_make_triangle_index(const GArray *triangles, bool paged, GError **error)
{
    g_autoptr(GArray) vertices = g_array_new(FALSE, FALSE, sizeof(gbx_vec3));
    g_autoptr(GArray) items = g_array_new(FALSE, FALSE, sizeof(gbx_tree_item));
    g_autoptr(GArray) branches = g_array_new(FALSE, FALSE, sizeof(gbx_tree_branch));
    g_autoptr(GHashTable) numbers = gbx_bytes_table_new();
    gbx_triangle_tree tree = {vertices, items, branches, numbers,
                              paged ? MOST_PAGED_TRIANGLES : GBX_INDEX_MOST_ITEMS};
    for (guint i = 0; i < triangles->len; i++) {
        const gbx_bare_triangle *triangle = &g_array_index(triangles, gbx_bare_triangle, i);
        if (!is_within_the_world(triangle)) {
            gbx_set_error(error, "reach more than 16 km from the origin; scale them down");
            return NULL;
        }
        gbx_tree_add_triangle(&tree, triangle);
    }
    GByteArray *blob = g_byte_array_new();
    gbx_blob_add(blob, NULL, sizeof tree.index);
    g_autoptr(GPtrArray) pages = g_ptr_array_new();
    bool fits = items->len <= tree.most_items;
    if (fits && items->len) {
        gbx_tree_grow(&tree);
        fits = (paged ? write_paged(blob, &tree, pages) : write_whole(blob, &tree)) <=
               GBX_INDEX_MOST_ITEMS;
    }
    tree.index.triangle_count = items->len;
    g_autoptr(GBytes) bytes = gbx_blob_finish(blob, &tree.index, sizeof tree.index);
    g_autoptr(GVariant) made = g_variant_ref_sink(
        g_variant_new("(@ay@a(ay(dddddd)))", gbx_bytes_to_variant(bytes),
                      g_variant_new_array(G_VARIANT_TYPE("(ay(dddddd))"), (GVariant **)pages->pdata,
                                          pages->len)));
    if (fits) return g_steal_pointer(&made);
    gbx_set_error(
        error, "have more than %u triangles or vertices; %sset \"max_triangles\" for the largest",
        tree.most_items, paged ? "" : "turn on streaming.geometry, or ");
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
