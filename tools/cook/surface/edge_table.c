#include "tools/cook/surface/edge_table.h"

/* GLib's hash of 64 bits ignores the upper half. */
static guint hash_edge(gconstpointer key)
{
    return (guint)(*(const guint64 *)key * 0x9E3779B97F4A7C15U >> 32);
}

GHashTable *gbx_edge_table_new(void)
{
    return g_hash_table_new_full(hash_edge, g_int64_equal, g_free, NULL);
}

void gbx_edge_table_put(GHashTable *table, const gbx_corner *from, const gbx_corner *to,
                        guint value)
{
    guint64 key = (guint64)from->point << 32 | to->point;
    g_hash_table_insert(table, g_memdup2(&key, sizeof key), GUINT_TO_POINTER(value));
}

guint gbx_edge_table_get(GHashTable *table, const gbx_corner *from, const gbx_corner *to)
{
    guint64 key = (guint64)from->point << 32 | to->point;
    return GPOINTER_TO_UINT(g_hash_table_lookup(table, &key));
}

void gbx_edge_table_mark(GHashTable *marks, const gbx_corner *from, const gbx_corner *to)
{
    gbx_edge_table_put(marks, from, to, 1);
    gbx_edge_table_put(marks, to, from, 1);
}

GHashTable *gbx_surface_edges(const gbx_surface *surface)
{
    GHashTable *edges = gbx_edge_table_new();
    for (guint i = 0; i < surface->faces->len; i++) {
        const gbx_face *face = &g_array_index(surface->faces, gbx_face, i);
        for (guint j = 0; j < face->count; j++)
            gbx_edge_table_put(edges, &face->corners[j], &face->corners[(j + 1) % face->count],
                               i + 1);
    }
    return edges;
}
