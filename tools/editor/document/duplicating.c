/* Copies of actors, whose references follow what was copied with them. */
#include "tools/base/json_edit.h"
#include "tools/base/json_writer.h"
#include "tools/editor/document/actor_lists.h"

/* New ids, by the offset in the document of each value that holds an old one. A tag or a text may
 * be spelled like an id, and is none. */
typedef GHashTable renewals;

static void renew_references(const gbx_workspace *work, const gbx_component *component,
                             GHashTable *new_ids, renewals *found)
{
    for (guint i = 0; i < component->references->len; i++) {
        const gbx_reference *reference = &g_array_index(component->references, gbx_reference, i);
        const gbx_json *json = reference->json;
        if (reference->actor < 0 || !json || !json->line ||
            !g_str_equal(reference->file, work->scene->path))
            continue;
        char *id = g_hash_table_lookup(new_ids, &work->outline.items[reference->actor]);
        if (id) g_hash_table_insert(found, GSIZE_TO_POINTER(json->start), id);
    }
}

/* `new_ids` gains those of the selection, by gbx_item. */
static renewals *find_renewals(const gbx_workspace *work, GHashTable *new_ids)
{
    renewals *found = g_hash_table_new(NULL, NULL);
    GBX_EACH_ITEM (item, &work->outline) {
        const gbx_json *written = gbx_json_member(gbx_item_written(item), "id");
        if (!written || !item->node->id || !gbx_item_is_in_selection(item)) continue;
        char *id = gbx_new_id();
        g_hash_table_insert(new_ids, item, id);
        g_hash_table_insert(found, GSIZE_TO_POINTER(written->start), id);
    }
    GBX_EACH_ITEM (item, &work->outline)
        for (guint i = 0; i < item->node->components->len; i++)
            renew_references(work, item->node->components->pdata[i], new_ids, found);
    return found;
}

/* `copied` is `original` as it lies in `copy`. */
static void renew_ids(GString *copy, const gbx_json *copied, const gbx_json *original,
                      renewals *found)
{
    const char *id = g_hash_table_lookup(found, GSIZE_TO_POINTER(original->start));
    g_autofree char *quoted = id ? gbx_json_quote(id) : NULL;
    if (id) gbx_json_edit_replace(copy, copied, quoted);
    for (guint i = gbx_json_length(copied); i-- > 0;)
        renew_ids(copy, gbx_json_at(copied, i), gbx_json_at(original, i), found);
}

bool gbx_duplicate_selection(gbx_workspace *work, GError **error)
{
    g_autoptr(GPtrArray) tops = gbx_movable_selection(work, error);
    if (!tops) return false;
    gbx_changes *changes = gbx_changes_new(work);
    gbx_changes_pin_references(changes, tops);
    gbx_write_and_reload(work, changes, tops);
    for (guint i = 0; i < tops->len; i++) ((gbx_item *)tops->pdata[i])->selected = true;

    g_autoptr(GHashTable) paths = gbx_paths_in_use(work),
                          new_ids = g_hash_table_new_full(NULL, NULL, NULL, g_free),
                          found = find_renewals(work, new_ids);
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free),
                         copies = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < tops->len; i++) {
        const gbx_item *item = tops->pdata[i];
        g_autofree char *written = gbx_json_edit_copy(work->shown->text->str, item->holder);
        g_autoptr(gbx_json) json = gbx_json_parse(written, NULL);
        GString *copy = g_string_new(written);
        renew_ids(copy, json, item->holder, found);
        gbx_write_unused_name(copy, item->node->name, item->parent, paths);
        g_ptr_array_add(keys, item->node->id ? gbx_key_of_id(g_hash_table_lookup(new_ids, item))
                                             : gbx_write_new_id(copy));
        g_ptr_array_add(copies, g_string_free(copy, FALSE));
    }
    for (guint i = tops->len; i-- > 0;) {
        const gbx_item *item = tops->pdata[i];
        gbx_json_edit_insert(work->shown->text, item->list, gbx_place_in_list(item) + 1, NULL,
                             copies->pdata[i]);
    }
    gbx_workspace_commit(work, "Duplicate", 0, keys);
    return true;
}
