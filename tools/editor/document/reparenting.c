/* Moves actors in the hierarchy. */
#include "tools/base/json_edit.h"
#include "tools/editor/document/actor_lists.h"

static void keep_in_world(gbx_workspace *work, gbx_changes *changes, const gbx_item *item,
                          const gbx_item *parent)
{
    mat4 to_parent, matrix;
    gbx_matrix_from_world(work, parent, item->node->root, to_parent);
    gbx_scene_node_matrix(work->scene, item->node, matrix);
    glm_mat4_mul(to_parent, matrix, matrix);
    const gbx_pose pose = gbx_pose_from_matrix(matrix);
    if (item->parent != parent) gbx_changes_set_pose(changes, item, &pose);
}

/* Its place among those that stay. */
static guint place_for_drop(const gbx_item *target, gbx_drop drop, const GPtrArray *leaving)
{
    if (drop == GBX_DROP_INSIDE || !target->list) return G_MAXUINT;
    const guint before = gbx_place_in_list(target) + (drop == GBX_DROP_AFTER);
    guint place = before;
    for (guint i = 0; i < leaving->len; i++) {
        const gbx_item *item = leaving->pdata[i];
        place -= item->list == target->list && gbx_place_in_list(item) < before;
    }
    return place;
}

bool gbx_reparent_selection(gbx_workspace *work, const gbx_item *target, gbx_drop drop,
                            GError **error)
{
    g_autoptr(GPtrArray) tops = gbx_movable_selection(work, error);
    if (!tops) return false;
    const gbx_item *parent =
        gbx_parent_or_top(work, drop == GBX_DROP_INSIDE ? target : target->parent);
    if (!gbx_check_parent(work, parent, error)) return false;
    for (guint i = 0; i < tops->len; i++)
        if (gbx_item_is_within(parent, tops->pdata[i]))
            return gbx_set_error(error, "An actor cannot go inside itself");
    const guint place = place_for_drop(target, drop, tops);
    const gint32 parent_index = parent ? parent->index : -1;

    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free),
                         texts = g_ptr_array_new_with_free_func(g_free);
    gbx_changes *changes = gbx_changes_new(work);
    gbx_changes_pin_references(changes, tops);
    for (guint i = 0; i < tops->len; i++) {
        g_autofree char *id = gbx_changes_identify(changes, tops->pdata[i]);
        g_ptr_array_add(keys, gbx_key_of_id(id));
        keep_in_world(work, changes, tops->pdata[i], parent);
    }
    gbx_write_and_reload(work, changes, tops);
    for (guint i = 0; i < tops->len; i++)
        g_ptr_array_add(texts, gbx_json_edit_copy(work->shown->text->str,
                                                  ((gbx_item *)tops->pdata[i])->holder));
    const gbx_json *holder =
        parent_index < 0 ? work->scene->json : work->outline.items[parent_index].holder;
    gbx_insert_actors(work, gbx_remove_actors(work, tops, holder->start), parent_index < 0, place,
                      texts);
    gbx_workspace_commit(work, "Reparent", 0, keys);
    return true;
}
