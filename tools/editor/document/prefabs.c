/* Turns an actor into a prefab and its first instance. */
#include "tools/base/json_edit.h"
#include "tools/editor/document/actor_lists.h"

/* A prefab's references stay within it, and its actors' ids mean nothing outside. */
static bool check_self_contained(const gbx_workspace *work, const gbx_item *top, GError **error)
{
    GBX_EACH_ITEM (item, &work->outline) {
        for (guint i = 0; i < item->node->components->len; i++) {
            const GArray *list = ((gbx_component *)item->node->components->pdata[i])->references;
            for (guint j = 0; j < list->len; j++) {
                const gbx_reference *reference = &g_array_index(list, gbx_reference, j);
                if (reference->actor < 0) continue;
                const gbx_item *target = &work->outline.items[reference->actor];
                const bool inside = gbx_item_is_within(item, top);
                if (inside != gbx_item_is_within(target, top) && target != top &&
                    (inside || g_strcmp0(reference->json->string, target->node->id) == 0))
                    return gbx_set_error(error,
                                         "\"%s\" refers to \"%s\", and only one of them would be "
                                         "in the prefab; clear its %s first",
                                         item->node->name, target->node->name,
                                         reference->property->name);
            }
        }
    }
    return true;
}

bool gbx_save_as_prefab(gbx_workspace *work, GError **error)
{
    const gbx_item *item = gbx_workspace_active(work);
    if (!gbx_check_editable(item, true, error) || !check_self_contained(work, item, error))
        return false;
    g_autofree char *path = gbx_unused_path(work, "prefabs", item->node->name, "json"),
                    *written = gbx_json_edit_copy(work->shown->text->str, item->holder);
    g_autoptr(GString) prefab = g_string_new(written), instance = g_string_new("{}");
    gbx_write_actor_string(instance, 0, "prefab", path);
    for (const char *const *key = GBX_NAMES("name", "id", "position"); *key; key++) {
        const gbx_json *value = gbx_json_member(item->holder, *key);
        g_autofree char *copy = value ? gbx_json_edit_copy(work->shown->text->str, value) : NULL;
        gbx_write_actor_key(instance, 0, *key, copy);
    }
    gbx_write_actor_key(prefab, 0, "position", NULL);
    gbx_write_actor_string(prefab, 0, "name", item->node->name);
    if (!gbx_write_new_file(work, path, g_string_append_c(prefab, '\n')->str, error)) return false;
    gbx_json_edit_replace(work->shown->text, item->holder, instance->str);
    gbx_workspace_commit(work, "Save as Prefab", 0, NULL);
    return true;
}
