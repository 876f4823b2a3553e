/* Commands that change what actors hold. */
#include <greybox/mesh.h>

#include "tools/base/json_edit.h"
#include "tools/base/text.h"
#include "tools/editor/document/commands.h"

/* Whether another file gives it values, which leaving a key out would not undo. */
static bool inherits(const gbx_item *item)
{
    return item->override || item->node->prefab || gbx_json_member(item->holder, "source");
}

static void set_property(gbx_changes *changes, const gbx_item *item, const char *const *path,
                         const char *value)
{
    const gbx_component *component = gbx_scene_node_component(item->node, path[1]);
    if (!component) return;
    const gbx_schema_property *property = gbx_component_property(component->type, path[2]);
    if (property && *property->was)
        gbx_changes_set(changes, item, GBX_NAMES(path[0], path[1], property->was), NULL);
    gbx_changes_set(changes, item, path, value);
    if (gbx_is_built_in(component->type, "Mesh") && g_str_equal(path[2], "lighting") &&
        g_strcmp0(value, "\"baked\"") == 0)
        gbx_changes_set(changes, item, GBX_NAMES("static"), "true");
}

static void turn_static_off(gbx_changes *changes, const gbx_item *item)
{
    const gbx_mesh *mesh = gbx_scene_node_built_in(item->node, "Mesh");
    if (mesh && mesh->lighting == GBX_LIGHTING_BAKED)
        gbx_changes_set(changes, item, GBX_NAMES("components", "Mesh", "lighting"), "\"realtime\"");
    gbx_changes_set(changes, item, GBX_NAMES("static"), inherits(item) ? "false" : NULL);
}

static float *part_of(gbx_pose *pose, const char *key)
{
    return g_str_equal(key, "position")   ? pose->position
           : g_str_equal(key, "rotation") ? pose->rotation
           : g_str_equal(key, "scale")    ? pose->scale
                                          : NULL;
}

/* The others take only the axes that change for the active one. */
static bool set_pose_part(gbx_changes *changes, const gbx_item *item, const gbx_item *active,
                          const char *key, const gbx_json *value)
{
    gbx_pose pose = gbx_pose_of(item->node), shown = gbx_pose_of(active->node);
    if (!part_of(&pose, key) || gbx_json_length(value) != 3) return false;
    for (guint axis = 0; axis < 3; axis++) {
        const float wanted = (float)gbx_json_at(value, axis)->number;
        if (fabsf(wanted - part_of(&shown, key)[axis]) > 1.0F / GBX_ONE)
            part_of(&pose, key)[axis] = wanted;
    }
    gbx_changes_set_pose(changes, item, &pose);
    return true;
}

/* As the document has it, comments and all, unless it comes from somewhere else. */
static char *whole_property(const gbx_workspace *work, const gbx_item *item,
                            const char *const *path)
{
    g_autoptr(gbx_json) actor = gbx_describe_actor(item);
    const gbx_json *shown = gbx_json_find(actor, path),
                   *written = gbx_json_member(gbx_written_component(item, path[1]), path[2]);
    if (!shown || !shown->children) return g_strdup("{}");
    return written && written->type == shown->type &&
                   gbx_json_length(written) == gbx_json_length(shown)
               ? gbx_json_edit_copy(work->shown->text->str, written)
               : gbx_json_to_text(shown);
}

/* Changes a part of a property, such as an item of a list, and gives the whole of it. */
static char *with_part(const char *whole, const char *const *part, const char *value)
{
    GString *text = g_string_new(whole);
    g_autoptr(gbx_json) parsed = gbx_json_parse(text->str, NULL);
    const guint index = (guint)g_ascii_strtoll(*part, NULL, 10);
    const gbx_json *item = gbx_json_at(parsed, index);
    if (parsed->type == GBX_JSON_OBJECT)
        gbx_json_edit_set(text, 0, part, value, NULL);
    else if (item && value)
        gbx_json_edit_replace(text, item, value);
    else if (item)
        gbx_json_edit_remove(text, parsed, item);
    else if (value)
        gbx_json_edit_insert(text, parsed, G_MAXUINT, NULL, value);
    return g_string_free(text, FALSE);
}

bool gbx_set_actor_value(gbx_workspace *work, const char *const *path, const char *value,
                         guint gesture, GError **error)
{
    const gbx_item *active = gbx_workspace_active(work);
    g_autoptr(gbx_json) parsed = gbx_json_parse(value ? value : "null", error);
    if (!parsed || !gbx_check_editable(active, false, error)) return false;
    if (g_str_equal(path[0], "components") && path[3]) {
        const char *const *property = GBX_NAMES(path[0], path[1], path[2]);
        g_autofree char *old = whole_property(work, active, property),
                        *whole = with_part(old, path + 3, value);
        return gbx_set_actor_value(work, property, whole, gesture, error);
    }
    gbx_changes *changes = gbx_changes_new(work);
    GBX_EACH_ITEM (item, &work->outline) {
        if (!item->selected) continue;
        if (g_str_equal(path[0], "components"))
            set_property(changes, item, path, value);
        else if (item->origin == GBX_ORIGIN_SCENE)
            continue;
        else if (g_str_equal(path[0], "static") && parsed->number == 0)
            turn_static_off(changes, item);
        else if (!set_pose_part(changes, item, active, path[0], parsed))
            gbx_changes_set(changes, item, path, value);
    }
    gbx_changes_write(changes);
    g_autofree char *label = gbx_setting_label(path);
    gbx_workspace_commit(work, label, gesture, NULL);
    return true;
}

void gbx_set_poses(gbx_workspace *work, const GPtrArray *items, const gbx_pose *poses,
                   const char *label, guint gesture)
{
    gbx_changes *changes = gbx_changes_new(work);
    for (guint i = 0; i < items->len; i++)
        gbx_changes_set_pose(changes, items->pdata[i], &poses[i]);
    gbx_changes_write(changes);
    gbx_workspace_commit(work, label, gesture, NULL);
}

static void add_with_needs(gbx_changes *changes, const gbx_item *item,
                           const gbx_component_schema *type, GHashTable *added)
{
    if (gbx_scene_node_component(item->node, type->name) ||
        !g_hash_table_add(added, (gpointer)type))
        return;
    for (guint i = 0; i < type->needs->len; i++)
        add_with_needs(changes, item, type->needs->pdata[i], added);
    gbx_changes_set(changes, item, GBX_NAMES("components", type->name), "{}");
}

static bool can_take(const gbx_item *item, const gbx_component_schema *type)
{
    return item->origin != GBX_ORIGIN_SCENE &&
           (!type->roots || type->roots & 1U << item->node->root);
}

bool gbx_add_component(gbx_workspace *work, const char *name, GError **error)
{
    const gbx_item *active = gbx_workspace_active(work);
    const gbx_component_schema *type = gbx_schema_find(work->catalog->schema, name);
    if (!gbx_check_editable(active, false, error)) return false;
    if (!type) return gbx_set_error(error, "There is no component \"%s\"", name);
    if (!can_take(active, type))
        return gbx_set_error(error, "%s cannot sit on this actor's root; change Root first", name);
    gbx_changes *changes = gbx_changes_new(work);
    GBX_EACH_ITEM (item, &work->outline) {
        g_autoptr(GHashTable) added = g_hash_table_new(NULL, NULL);
        if (item->selected && can_take(item, type)) add_with_needs(changes, item, type, added);
    }
    gbx_changes_write(changes);
    gbx_workspace_commit(work, "Add Component", 0, NULL);
    return true;
}

static bool check_removable(const gbx_item *item, const char *name, GError **error)
{
    if (!gbx_check_editable(item, false, error)) return false;
    const gbx_json *prefab = item->node->prefab, *script = gbx_json_member(prefab, "script");
    if (gbx_json_find(prefab, GBX_NAMES("components", name)) || gbx_json_member(script, name) ||
        (script && script->string && gbx_same_name(script->string, name)))
        return gbx_set_error(error, "%s comes from the prefab; open the prefab to remove it", name);
    for (guint i = 0; i < item->node->components->len; i++) {
        const gbx_component_schema *type =
            ((gbx_component *)item->node->components->pdata[i])->type;
        for (guint j = 0; j < type->needs->len; j++)
            if (gbx_same_name(((gbx_component_schema *)type->needs->pdata[j])->name, name))
                return gbx_set_error(error, "%s needs %s; remove that first", type->name, name);
    }
    return true;
}

bool gbx_remove_component(gbx_workspace *work, const char *name, GError **error)
{
    if (!check_removable(gbx_workspace_active(work), name, error)) return false;
    gbx_changes *changes = gbx_changes_new(work);
    GBX_EACH_ITEM (item, &work->outline) {
        if (!item->selected || !check_removable(item, name, NULL)) continue;
        gbx_changes_set(changes, item, GBX_NAMES("components", name), NULL);
        if (item->override && gbx_json_find(item->node->json, GBX_NAMES("components", name)))
            gbx_changes_set(changes, item, GBX_NAMES("components", name), "null");
    }
    gbx_changes_write(changes);
    gbx_workspace_commit(work, "Remove Component", 0, NULL);
    return true;
}
