/* Commands that add, rename and delete actors. */
#include "tools/base/json_edit.h"
#include "tools/base/json_writer.h"
#include "tools/editor/document/actor_lists.h"

bool gbx_create_actor(gbx_workspace *work, const char *json, const gbx_item *parent,
                      const float *place, guint gesture, GError **error)
{
    if (!work->scene || work->scene->json->type != GBX_JSON_OBJECT)
        return gbx_set_error(error, "No scene is open, or it cannot be read; see the Console");
    parent = gbx_parent_or_top(work, parent);
    g_autoptr(gbx_json) given = gbx_json_parse(json, error);
    if (!given || !gbx_check_parent(work, parent, error)) return false;
    g_autoptr(GString) text = g_string_new(json);
    g_autoptr(GHashTable) paths = gbx_paths_in_use(work);
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free), texts = g_ptr_array_new();
    gbx_write_unused_name(text, gbx_json_member(given, "name")->string, parent, paths);
    g_ptr_array_add(keys, gbx_write_new_id(text));
    if (place) {
        const gbx_json *offset = gbx_json_member(given, "position");
        mat4 to_parent;
        vec3 at;
        gbx_matrix_from_world(work, parent, GBX_ROOT_3D, to_parent);
        for (guint i = 0; i < 3; i++)
            at[i] = place[i] + (offset ? (float)gbx_json_at(offset, i)->number : 0);
        glm_mat4_mulv3(to_parent, at, 1, at);
        g_autofree char *position = gbx_numbers_to_json(at, 3);
        gbx_write_actor_key(text, 0, "position", position);
    }
    g_ptr_array_add(texts, text->str);
    gbx_insert_actors(work, (parent ? parent->holder : work->scene->json)->start, !parent,
                      G_MAXUINT, texts);
    gbx_workspace_commit(work, "Create", gesture, keys);
    return true;
}

bool gbx_rename_active(gbx_workspace *work, const char *name, GError **error)
{
    const gbx_item *item = gbx_workspace_active(work);
    if (!gbx_check_editable(item, item && item->origin == GBX_ORIGIN_SCENE, error)) return false;
    if (!*name) return gbx_set_error(error, "An actor needs a name");
    if (g_str_equal(name, item->node->name)) return true;
    g_autoptr(GPtrArray) tops = g_ptr_array_new(), keys = g_ptr_array_new_with_free_func(g_free);
    g_ptr_array_add(tops, (gpointer)item);
    gbx_changes *changes = gbx_changes_new(work);
    g_autofree char *id = gbx_changes_identify(changes, item), *quoted = gbx_json_quote(name);
    g_ptr_array_add(keys, gbx_key_of_id(id));
    gbx_changes_pin_references(changes, tops);
    gbx_changes_set(changes, item, GBX_NAMES("name"), quoted);
    gbx_changes_write(changes);
    gbx_workspace_commit(work, "Rename", 0, keys);
    return true;
}

bool gbx_delete_selection(gbx_workspace *work, GError **error)
{
    g_autoptr(GPtrArray) tops = gbx_movable_selection(work, error), none = g_ptr_array_new();
    if (!tops) return false;
    gbx_remove_actors(work, tops, 0);
    gbx_workspace_commit(work, "Delete", 0, none);
    return true;
}
