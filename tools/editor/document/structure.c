/* Commands that add, remove and move actors. */
#include "tools/base/json_edit.h"
#include "tools/base/json_writer.h"
#include "tools/editor/document/commands.h"

static void write_string(GString *text, gsize at, const char *key, const char *value)
{
    g_autofree char *quoted = gbx_json_quote(value);
    gbx_write_actor_key(text, at, key, quoted);
}

/* Returns its key. */
static char *write_new_id(GString *text)
{
    g_autofree char *id = gbx_new_id();
    write_string(text, 0, "id", id);
    return gbx_key_of_id(id);
}

static GHashTable *paths_in_use(const gbx_workspace *work)
{
    GHashTable *paths = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    GBX_EACH_ITEM (item, &work->outline) g_hash_table_add(paths, g_strdup(item->node->path));
    return paths;
}

/* Box, Box 2, Box 3. */
static void write_unused_name(GString *text, const char *wanted, const gbx_item *parent,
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
        write_string(text, 0, "name", name);
        return;
    }
}

/* `actors` holds their texts, and `holder_at` is where the scene or their parent starts. */
static void insert_actors(gbx_workspace *work, gsize holder_at, bool is_top, guint index,
                          const GPtrArray *actors)
{
    GString *text = work->shown->text;
    const char *key = is_top ? "actors" : "children";
    g_autoptr(gbx_json) holder = gbx_json_parse_at(text->str, holder_at);
    const gbx_json *list = gbx_json_member(holder, key);
    if (!list || list->type != GBX_JSON_ARRAY) {
        gbx_write_actor_key(text, holder_at, key, "[]");
        insert_actors(work, holder_at, is_top, index, actors);
        return;
    }
    g_autoptr(GString) all = g_string_new(NULL);
    for (guint i = 0; i < actors->len; i++)
        g_string_append_printf(all, "%s%s", i ? ",\n" : "", (char *)actors->pdata[i]);
    gbx_json_edit_insert(text, list, index, NULL, all->str);
}

/* In a prefab, everything lies below its top actor. */
static const gbx_item *or_top(const gbx_workspace *work, const gbx_item *parent)
{
    return parent || !work->scene->is_prefab ? parent : work->outline.items;
}

static bool check_parent(const gbx_item *parent, GError **error)
{
    return !parent || parent->origin == GBX_ORIGIN_FILE ||
           gbx_set_error(error, "\"%s\" is not written in this file, so it cannot take children",
                         parent->node->name);
}

static void from_world(const gbx_workspace *work, const gbx_item *parent, gbx_root root,
                       mat4 matrix)
{
    gbx_scene_node_matrix(work->scene, parent && parent->node->root == root ? parent->node : NULL,
                          matrix);
    if (glm_mat4_det(matrix) == 0) glm_mat4_identity(matrix);
    glm_mat4_inv(matrix, matrix);
}

bool gbx_create_actor(gbx_workspace *work, const char *json, const gbx_item *parent,
                      const float *place, GError **error)
{
    if (!work->scene || work->scene->json->type != GBX_JSON_OBJECT)
        return gbx_set_error(error, "No scene is open, or it cannot be read; see the Console");
    parent = or_top(work, parent);
    g_autoptr(gbx_json) given = gbx_json_parse(json, error);
    if (!given || !check_parent(parent, error)) return false;
    g_autoptr(GString) text = g_string_new(json);
    g_autoptr(GHashTable) paths = paths_in_use(work);
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free), texts = g_ptr_array_new();
    write_unused_name(text, gbx_json_member(given, "name")->string, parent, paths);
    g_ptr_array_add(keys, write_new_id(text));
    if (place) {
        const gbx_json *offset = gbx_json_member(given, "position");
        mat4 to_parent;
        vec3 at;
        from_world(work, parent, GBX_ROOT_3D, to_parent);
        for (guint i = 0; i < 3; i++)
            at[i] = place[i] + (offset ? (float)gbx_json_at(offset, i)->number : 0);
        glm_mat4_mulv3(to_parent, at, 1, at);
        g_autofree char *position = gbx_numbers_to_json(at, 3);
        gbx_write_actor_key(text, 0, "position", position);
    }
    g_ptr_array_add(texts, text->str);
    insert_actors(work, (parent ? parent->holder : work->scene->json)->start, !parent, G_MAXUINT,
                  texts);
    gbx_workspace_commit(work, "Create", 0, keys);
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

/* NULL unless each of them can be moved or removed. */
static GPtrArray *movable_selection(const gbx_workspace *work, GError **error)
{
    g_autoptr(GPtrArray) tops = gbx_workspace_selected_tops(work);
    for (guint i = 0; i < MAX(tops->len, 1); i++)
        if (!gbx_check_editable(tops->len ? tops->pdata[i] : NULL, true, error)) return NULL;
    return g_steal_pointer(&tops);
}

/* Writes changes that add and remove no actor, and finds `items` again. */
static void write_and_reload(gbx_workspace *work, gbx_changes *changes, GPtrArray *items)
{
    for (guint i = 0; i < items->len; i++)
        items->pdata[i] = GINT_TO_POINTER(((gbx_item *)items->pdata[i])->index);
    gbx_changes_write(changes);
    gbx_workspace_reload(work);
    for (guint i = 0; i < items->len; i++)
        items->pdata[i] = &work->outline.items[GPOINTER_TO_INT(items->pdata[i])];
}

/* Renews the ids in a copy, and so its references to what was copied with it. */
static void renew_ids(GString *text, const gbx_json *json, GHashTable *new_ids)
{
    const char *id = json->string && (!json->key || g_ascii_strcasecmp(json->key, "name") != 0)
                         ? g_hash_table_lookup(new_ids, json->string)
                         : NULL;
    g_autofree char *quoted = id ? gbx_json_quote(id) : NULL;
    if (id) gbx_json_edit_replace(text, json, quoted);
    for (guint i = gbx_json_length(json); i-- > 0;) renew_ids(text, gbx_json_at(json, i), new_ids);
}

static GHashTable *new_ids_for_selection(const gbx_workspace *work)
{
    GHashTable *ids = g_hash_table_new_full(g_str_hash, g_str_equal, NULL, g_free);
    GBX_EACH_ITEM (item, &work->outline) {
        const gbx_item *top = item;
        while (top && !top->selected) top = top->parent;
        if (top && item->holder && item->node->id)
            g_hash_table_insert(ids, (gpointer)item->node->id, gbx_new_id());
    }
    return ids;
}

static guint place_in_list(const gbx_item *item)
{
    guint index = 0;
    g_ptr_array_find(item->list->children, item->holder, &index);
    return index;
}

bool gbx_duplicate_selection(gbx_workspace *work, GError **error)
{
    g_autoptr(GPtrArray) tops = movable_selection(work, error);
    if (!tops) return false;
    gbx_changes *changes = gbx_changes_new(work);
    gbx_changes_pin_references(changes, tops);
    write_and_reload(work, changes, tops);
    for (guint i = 0; i < tops->len; i++) ((gbx_item *)tops->pdata[i])->selected = true;

    g_autoptr(GHashTable) paths = paths_in_use(work), new_ids = new_ids_for_selection(work);
    g_autoptr(GPtrArray) keys = g_ptr_array_new_with_free_func(g_free),
                         copies = g_ptr_array_new_with_free_func(g_free);
    for (guint i = 0; i < tops->len; i++) {
        const gbx_item *item = tops->pdata[i];
        g_autofree char *written = gbx_json_edit_copy(work->shown->text->str, item->holder);
        g_autoptr(gbx_json) json = gbx_json_parse(written, NULL);
        GString *copy = g_string_new(written);
        renew_ids(copy, json, new_ids);
        write_unused_name(copy, item->node->name, item->parent, paths);
        g_ptr_array_add(keys, item->node->id
                                  ? gbx_key_of_id(g_hash_table_lookup(new_ids, item->node->id))
                                  : write_new_id(copy));
        g_ptr_array_add(copies, g_string_free(copy, FALSE));
    }
    for (guint i = tops->len; i-- > 0;) {
        const gbx_item *item = tops->pdata[i];
        gbx_json_edit_insert(work->shown->text, item->list, place_in_list(item) + 1, NULL,
                             copies->pdata[i]);
    }
    gbx_workspace_commit(work, "Duplicate", 0, keys);
    return true;
}

/* Returns where the byte at `kept` has gone. */
static gsize remove_actors(gbx_workspace *work, const GPtrArray *items, gsize kept)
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

bool gbx_delete_selection(gbx_workspace *work, GError **error)
{
    g_autoptr(GPtrArray) tops = movable_selection(work, error), none = g_ptr_array_new();
    if (!tops) return false;
    remove_actors(work, tops, 0);
    gbx_workspace_commit(work, "Delete", 0, none);
    return true;
}

static void keep_in_world(gbx_workspace *work, gbx_changes *changes, const gbx_item *item,
                          const gbx_item *parent)
{
    mat4 to_parent, matrix;
    from_world(work, parent, item->node->root, to_parent);
    gbx_scene_node_matrix(work->scene, item->node, matrix);
    glm_mat4_mul(to_parent, matrix, matrix);
    const gbx_pose pose = gbx_pose_from_matrix(matrix);
    if (item->parent != parent) gbx_changes_set_pose(changes, item, &pose);
}

/* Its place among those that stay. */
static guint place_for_drop(const gbx_item *target, gbx_drop drop, const GPtrArray *leaving)
{
    if (drop == GBX_DROP_INSIDE || !target->list) return G_MAXUINT;
    const guint before = place_in_list(target) + (drop == GBX_DROP_AFTER);
    guint place = before;
    for (guint i = 0; i < leaving->len; i++) {
        const gbx_item *item = leaving->pdata[i];
        place -= item->list == target->list && place_in_list(item) < before;
    }
    return place;
}

bool gbx_reparent_selection(gbx_workspace *work, const gbx_item *target, gbx_drop drop,
                            GError **error)
{
    g_autoptr(GPtrArray) tops = movable_selection(work, error);
    if (!tops) return false;
    const gbx_item *parent = or_top(work, drop == GBX_DROP_INSIDE ? target : target->parent);
    if (!check_parent(parent, error)) return false;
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
    write_and_reload(work, changes, tops);
    for (guint i = 0; i < tops->len; i++)
        g_ptr_array_add(texts, gbx_json_edit_copy(work->shown->text->str,
                                                  ((gbx_item *)tops->pdata[i])->holder));
    const gbx_json *holder =
        parent_index < 0 ? work->scene->json : work->outline.items[parent_index].holder;
    insert_actors(work, remove_actors(work, tops, holder->start), parent_index < 0, place, texts);
    gbx_workspace_commit(work, "Reparent", 0, keys);
    return true;
}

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
    write_string(instance, 0, "prefab", path);
    for (const char *const *key = GBX_NAMES("name", "id", "position"); *key; key++) {
        const gbx_json *value = gbx_json_member(item->holder, *key);
        g_autofree char *copy = value ? gbx_json_edit_copy(work->shown->text->str, value) : NULL;
        gbx_write_actor_key(instance, 0, *key, copy);
    }
    gbx_write_actor_key(prefab, 0, "position", NULL);
    write_string(prefab, 0, "name", item->node->name);
    if (!gbx_write_new_file(work, path, g_string_append_c(prefab, '\n')->str, error)) return false;
    gbx_json_edit_replace(work->shown->text, item->holder, instance->str);
    gbx_workspace_commit(work, "Save as Prefab", 0, NULL);
    return true;
}
