/* From a change of an actor to the place in the document where it belongs. */
#include "tools/base/containers.h"
#include "tools/base/files.h"
#include "tools/base/fixed.h"
#include "tools/base/json_edit.h"
#include "tools/base/json_writer.h"
#include "tools/base/text.h"
#include "tools/editor/document/commands.h"

static const char *const key_order[] = {
    "format",    "name",       "id",     "prefab",    "source",   "root",
    "active",    "static",     "tags",   "position",  "rotation", "scale",
    "materials", "components", "script", "overrides", "children", NULL};

typedef struct {
    gsize at;
    GStrv path;
    char *value;
} change;

struct gbx_changes {
    gbx_workspace *work;
    GArray *list;
    GHashTable *new_ids; /* by gbx_item */
};

gbx_changes *gbx_changes_new(gbx_workspace *work)
{
    gbx_changes *changes = g_new(gbx_changes, 1);
    *changes = (gbx_changes){work, g_array_new(FALSE, FALSE, sizeof(change)),
                             g_hash_table_new_full(NULL, NULL, NULL, g_free)};
    return changes;
}

static bool is_its_script(const gbx_item *item, const char *component)
{
    const gbx_json *script = gbx_json_member(gbx_item_written(item), "script");
    return script && (script->string ? gbx_same_name(script->string, component)
                                     : gbx_json_member(script, component) != NULL);
}

const gbx_json *gbx_written_component(const gbx_item *item, const char *name)
{
    return gbx_json_find(gbx_item_written(item),
                         GBX_NAMES(is_its_script(item, name) ? "script" : "components", name));
}

void gbx_changes_set(gbx_changes *changes, const gbx_item *item, const char *const *path,
                     const char *value)
{
    if (!item->holder) return;
    g_autoptr(GStrvBuilder) whole = g_strv_builder_new();
    if (item->override) g_strv_builder_add_many(whole, "overrides", item->override, NULL);
    const bool in_script = g_str_equal(path[0], "components") && path[1] &&
                           (item->origin == GBX_ORIGIN_SCENE || is_its_script(item, path[1]));
    g_strv_builder_add(whole, in_script ? "script" : path[0]);
    if (!in_script || path[2] || value) g_strv_builder_addv(whole, (const char **)path + 1);
    const change added = {item->holder->start, g_strv_builder_end(whole), g_strdup(value)};
    g_array_append_val(changes->list, added);
}

void gbx_changes_set_pose(gbx_changes *changes, const gbx_item *item, const gbx_pose *pose)
{
    const gbx_pose old = gbx_pose_of(item->node),
                   new = gbx_pose_within_limits(*pose, item->node->root);
    const struct {
        const char *key;
        const float *old, *new;
    } parts[] = {{"position", old.position, new.position},
                 {"rotation", old.rotation, new.rotation},
                 {"scale", old.scale, new.scale}};
    for (gsize i = 0; i < G_N_ELEMENTS(parts) && item->node->root != GBX_ROOT_NONE; i++) {
        if (glm_vec3_distance((float *)parts[i].old, (float *)parts[i].new) < 1.0F / GBX_ONE)
            continue;
        g_autofree char *value = gbx_numbers_to_json(parts[i].new, 3);
        gbx_changes_set(changes, item, GBX_NAMES(parts[i].key), value);
    }
}

char *gbx_new_id(void)
{
    return g_strdup_printf("%08x", g_random_int());
}

char *gbx_changes_identify(gbx_changes *changes, const gbx_item *item)
{
    if (item->node->id) return g_strdup(item->node->id);
    if (!g_hash_table_contains(changes->new_ids, item)) {
        char *id = gbx_new_id();
        g_autofree char *quoted = gbx_json_quote(id);
        g_hash_table_insert(changes->new_ids, (gpointer)item, id);
        gbx_changes_set(changes, item, GBX_NAMES("id"), quoted);
    }
    return g_strdup(g_hash_table_lookup(changes->new_ids, item));
}

static bool is_within_any(const gbx_item *item, const GPtrArray *tops)
{
    while (item && !g_ptr_array_find((GPtrArray *)tops, item, NULL)) item = item->parent;
    return item != NULL;
}

/* Returns NULL unless one of its references is to be pinned. */
static char *pinned_value(gbx_changes *changes, const gbx_component *component,
                          const gbx_schema_property *property, const gbx_json *written,
                          const GPtrArray *tops)
{
    g_autoptr(GString) value = g_string_new(NULL);
    bool pins = false;
    for (guint i = 0; i < (property->capacity ? gbx_json_length(written) : 1); i++) {
        const gbx_json *each = property->capacity ? gbx_json_at(written, i) : written;
        g_autofree char *id = NULL, *old = gbx_json_to_text(each);
        for (guint j = 0; j < component->references->len && !id; j++) {
            const gbx_reference *found = &g_array_index(component->references, gbx_reference, j);
            if (found->offset != gbx_item_offset(property, i) || found->actor < 0) continue;
            const gbx_item *target = &changes->work->outline.items[found->actor];
            if (target->holder && !target->node->is_scene && is_within_any(target, tops))
                id = gbx_changes_identify(changes, target);
        }
        g_autofree char *new = id ? gbx_json_quote(id) : NULL;
        g_string_append_printf(value, "%s%s", i ? ", " : "", new ? new : old);
        pins = pins || id;
    }
    return !pins ? NULL : g_strdup_printf(property->capacity ? "[%s]" : "%s", value->str);
}

static void pin_component(gbx_changes *changes, const gbx_item *item,
                          const gbx_component *component, const GPtrArray *tops)
{
    const char *name = component->type->name;
    const gbx_json *written = gbx_written_component(item, name);
    for (guint i = 0; component->references->len && i < gbx_json_length(written); i++) {
        const gbx_json *json = gbx_json_at(written, i);
        const gbx_schema_property *property =
            json->key ? gbx_component_property(component->type, json->key) : NULL;
        if (!property || property->kind != GBX_KIND_actor) continue;
        g_autofree char *value = pinned_value(changes, component, property, json, tops);
        if (value) gbx_changes_set(changes, item, GBX_NAMES("components", name, json->key), value);
    }
}

void gbx_changes_pin_references(gbx_changes *changes, const GPtrArray *tops)
{
    GBX_EACH_ITEM (item, &changes->work->outline)
        for (guint i = 0; i < item->node->components->len; i++)
            pin_component(changes, item, item->node->components->pdata[i], tops);
}

static int from_the_end(gconstpointer a, gconstpointer b)
{
    gsize left = ((const change *)a)->at, right = ((const change *)b)->at;
    return GBX_COMPARE(right, left);
}

void gbx_changes_write(gbx_changes *changes)
{
    g_array_sort(changes->list, from_the_end);
    for (guint i = 0; i < changes->list->len; i++) {
        change *each = &g_array_index(changes->list, change, i);
        gbx_json_edit_set(
            changes->work->shown->text, each->at, (const char *const *)each->path, each->value,
            g_str_equal(*each->path, "components") && each->path[2] ? NULL : key_order);
        g_strfreev(each->path);
        g_free(each->value);
    }
    g_array_unref(changes->list);
    g_hash_table_unref(changes->new_ids);
    g_free(changes);
}

void gbx_write_actor_key(GString *text, gsize at, const char *key, const char *value)
{
    gbx_json_edit_set(text, at, GBX_NAMES(key), value, key_order);
}

bool gbx_check_editable(const gbx_item *item, bool whole, GError **error)
{
    if (!item) return gbx_set_error(error, "Select an actor first");
    if (item->origin == GBX_ORIGIN_PREFAB)
        return gbx_set_error(error, "\"%s\" is part of a prefab; open the prefab to change it",
                             item->node->name);
    if (!whole || item->list) return true;
    return gbx_set_error(error,
                         item->override
                             ? "\"%s\" comes from a model file; change it there, or turn Active off"
                             : "\"%s\" stands for this whole file, so that cannot be done to it",
                         item->node->name);
}

char *gbx_unused_path(const gbx_workspace *work, const char *folder, const char *name,
                      const char *extension)
{
    g_autofree char *stem = g_utf8_strdown(*name ? name : "actor", -1);
    g_strdelimit(stem, " /\\:*?\"<>|.", '_');
    for (guint number = 1;; number++) {
        g_autofree char *path =
            number == 1 ? g_strdup_printf("%s/%s.%s", folder, stem, extension)
                        : g_strdup_printf("%s/%s_%u.%s", folder, stem, number, extension);
        g_autofree char *taken = gbx_file_find(work->folder, path);
        if (!taken) return g_steal_pointer(&path);
    }
}

bool gbx_write_new_file(const gbx_workspace *work, const char *path, const char *text,
                        GError **error)
{
    g_autofree char *file = g_canonicalize_filename(path, work->folder);
    return gbx_file_write(file, text, strlen(text), error) || gbx_blame_file(error, path);
}

char *gbx_setting_label(const char *const *path)
{
    return g_strconcat("Set ", path[g_strv_length((GStrv)path) - 1], NULL);
}
