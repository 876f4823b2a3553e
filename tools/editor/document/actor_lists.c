#include "tools/editor/document/actor_lists.h"

#include "tools/base/json_edit.h"
#include "tools/base/json_writer.h"

void gbx_write_actor_string(GString *text, gsize at, const char *key, const char *value)
{
    g_autofree char *quoted = gbx_json_quote(value);
    gbx_write_actor_key(text, at, key, quoted);
}

char *gbx_write_new_id(GString *text)
{
    g_autofree char *id = gbx_new_id();
    gbx_write_actor_string(text, 0, "id", id);
    return gbx_key_of_id(id);
}

GHashTable *gbx_paths_in_use(const gbx_workspace *work)
{
    GHashTable *paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GBX_EACH_ITEM (item, &work->outline) g_hash_table_add(paths, g_strdup(item->node->path));
    return paths;
}

void gbx_write_unused_name(GString *text, const char *wanted, const gbx_item *parent,
                           GHashTable *paths)
{
    g_autoptr(GRegex) number_at_end = g_regex_new(" [0-9]+$", 0, 0, NULL);
    g_autofree char *stem = g_regex_replace_literal(number_at_end, wanted, -1, 0, "", 0, NULL);
    for (guint number = 1;; number++) {
        g_autofree char *name =
            number == 1 ? g_strdup(wanted) : g_strdup_printf("%s %u", stem, number);
        if (!g_hash_table_add(paths, parent ? g_strconcat(parent->node->path, "/", name, NULL)
                                            : g_strdup(name)))
            continue;
        gbx_write_actor_string(text, 0, "name", name);
        return;
    }
}

void gbx_insert_actors(gbx_workspace *work, gsize holder_at, bool is_top, guint index,
                       const GPtrArray *actors)
{
    GString *text = work->shown->text;
    const char *key = is_top ? "actors" : "children";
    g_autoptr(gbx_json) holder = gbx_json_parse_at(text->str, holder_at);
    const gbx_json *list = gbx_json_member(holder, key);
    if (!list || list->type != GBX_JSON_ARRAY) {
        gbx_write_actor_key(text, holder_at, key, "[]");
        gbx_insert_actors(work, holder_at, is_top, index, actors);
        return;
    }
    g_autoptr(GString) all = g_string_new(NULL);
    for (guint i = 0; i < actors->len; i++)
        g_string_append_printf(all, "%s%s", i ? ",\n" : "", (char *)actors->pdata[i]);
    gbx_json_edit_insert(text, list, index, NULL, all->str);
}

const gbx_item *gbx_parent_or_top(const gbx_workspace *work, const gbx_item *parent)
{
    return parent || !work->scene->is_prefab ? parent : work->outline.items;
}

bool gbx_check_parent(const gbx_workspace *work, const gbx_item *parent, GError **error)
{
    if (parent && parent->origin != GBX_ORIGIN_FILE)
        return gbx_set_error(error,
                             "\"%s\" is not written in this file, so it cannot take children",
                             parent->node->name);
    const gbx_json *list = parent ? gbx_json_member(parent->holder, "children")
                                  : gbx_json_member(work->scene->json, "actors");
    return !list || list->type == GBX_JSON_ARRAY || list->type == GBX_JSON_NULL ||
           gbx_set_error(error, "\"%s\" is no list, and would be lost; see the Console", list->key);
}

void gbx_matrix_from_world(const gbx_workspace *work, const gbx_item *parent, gbx_root root,
                           mat4 matrix)
{
    gbx_scene_node_matrix(work->scene, parent && parent->node->root == root ? parent->node : NULL,
                          matrix);
    if (glm_mat4_det(matrix) == 0) glm_mat4_identity(matrix);
    glm_mat4_inv(matrix, matrix);
}

GPtrArray *gbx_movable_selection(const gbx_workspace *work, GError **error)
{
    g_autoptr(GPtrArray) tops = gbx_workspace_selected_tops(work);
    for (guint i = 0; i < MAX(tops->len, 1); i++)
        if (!gbx_check_editable(tops->len ? tops->pdata[i] : NULL, true, error)) return NULL;
    return g_steal_pointer(&tops);
}

void gbx_write_and_reload(gbx_workspace *work, gbx_changes *changes, GPtrArray *items)
{
    for (guint i = 0; i < items->len; i++)
        items->pdata[i] = GINT_TO_POINTER(((gbx_item *)items->pdata[i])->index);
    gbx_changes_write(changes);
    gbx_workspace_reload(work);
    for (guint i = 0; i < items->len; i++)
        items->pdata[i] = &work->outline.items[GPOINTER_TO_INT(items->pdata[i])];
}

guint gbx_place_in_list(const gbx_item *item)
{
    guint index = 0;
    g_ptr_array_find(item->list->children, item->holder, &index);
    return index;
}

gsize gbx_remove_actors(gbx_workspace *work, const GPtrArray *items, gsize kept)
{
    GString *text = work->shown->text;
    for (guint i = items->len; i-- > 0;) {
        const gbx_item *item = items->pdata[i];
        const gsize length = text->len;
        gbx_json_edit_remove(text, item->list, item->holder);
        if (item->holder->start < kept) kept -= length - text->len;
    }
    return kept;
}
