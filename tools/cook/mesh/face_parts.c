#include "tools/cook/mesh/face_parts.h"

static void free_part(gpointer data)
{
    g_array_unref(((gbx_part *)data)->users);
    g_free(data);
}

GHashTable *gbx_new_parts(void)
{
    return g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, free_part);
}

static gbx_part *part_named(GHashTable *parts, gbx_part_kind kind, gint64 name, guint tallies)
{
    const gint64 key = name * GBX_PART_KINDS + kind;
    gbx_part *part = g_hash_table_lookup(parts, &key);
    if (part) return part;
    part = g_malloc0(sizeof *part + tallies * sizeof *part->tallies);
    part->kind = kind;
    part->users = g_array_new(FALSE, FALSE, sizeof(guint));
    g_hash_table_insert(parts, g_memdup2(&key, sizeof key), part);
    return part;
}

static void add_part(gbx_face_parts *own, guint number, gbx_part *part)
{
    for (guint i = 0; i < own->count; i++)
        if (own->each[i] == part) return;
    own->each[own->count++] = part;
    g_array_append_val(part->users, number);
}

gbx_face_parts gbx_parts_of_face(GHashTable *parts, const gbx_packed_face *faces, guint number,
                                 guint tallies)
{
    const gbx_packed_face *face = &faces[number];
    gbx_face_parts own = {0};
    for (guint i = 0; i < face->count; i++) {
        add_part(&own, number, part_named(parts, GBX_PART_VERTEX, face->points[i], tallies));
        add_part(&own, number, part_named(parts, GBX_PART_SHADE, face->shades[i], tallies));
    }
    add_part(&own, number, part_named(parts, GBX_PART_BATCH, gbx_batch_key(face), tallies));
    return own;
}
