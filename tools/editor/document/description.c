/* Actors with all of their values written out, for the Inspector. */
#include "tools/base/fixed.h"
#include "tools/base/json_edit.h"
#include "tools/base/json_writer.h"
#include "tools/editor/document/commands.h"
#include "tools/project/json_tree.h"

static void print(GString *out, const gbx_json *json, const char *key)
{
    if (json->type == GBX_JSON_STRING) gbx_json_put_string(out, key, json->string);
    if (json->type == GBX_JSON_NUMBER) gbx_json_put_number(out, key, json->number, 5);
    if (json->type == GBX_JSON_BOOLEAN) gbx_json_put_boolean(out, key, json->number != 0);
    if (json->type == GBX_JSON_NULL) gbx_json_put_null(out, key);
    if (!json->children) return;
    const bool is_object = json->type == GBX_JSON_OBJECT;
    (is_object ? gbx_json_open_object : gbx_json_open_array)(out, key);
    for (guint i = 0; i < gbx_json_length(json); i++)
        print(out, gbx_json_at(json, i), gbx_json_at(json, i)->key);
    (is_object ? gbx_json_close_object : gbx_json_close_array)(out);
}

char *gbx_json_to_text(const gbx_json *json)
{
    GString *out = g_string_new(NULL);
    print(out, json, NULL);
    return g_string_free(out, FALSE);
}

static gbx_json *numbers(const float *parts, guint count)
{
    g_autofree char *text = gbx_numbers_to_json(parts, count);
    return gbx_json_from_text(text);
}

static gbx_json *fixed_numbers(const void *field, guint count)
{
    float parts[3];
    for (guint i = 0; i < count; i++) parts[i] = (float)gbx_from_fixed(((const gint32 *)field)[i]);
    return numbers(parts, count);
}

static gbx_json *describe_value(const gbx_component *component, const gbx_schema_property *property,
                                guint32 offset)
{
    const void *field = component->fields + offset;
    const gbx_color *color = field;
    const gbx_region *region = field;
    switch (property->kind) {
    case GBX_KIND_fixed: return fixed_numbers(field, 1);
    case GBX_KIND_vec2: return fixed_numbers(field, 2);
    case GBX_KIND_vec3: return fixed_numbers(field, 3);
    case GBX_KIND_int: return gbx_json_new_number(*(const gint32 *)field);
    case GBX_KIND_bool: return gbx_json_new_boolean(*(const guint8 *)field);
    case GBX_KIND_color: return numbers((float[]){color->r, color->g, color->b}, 3);
    case GBX_KIND_region:
        return numbers((float[]){region->x, region->y, region->width, region->height}, 4);
    case GBX_KIND_string: return gbx_json_new_string(field);
    case GBX_KIND_enum: {
        g_auto(GStrv) choices = gbx_property_choices(property);
        guint choice = *(const guint8 *)field;
        return gbx_json_new_string(choice < g_strv_length(choices) ? choices[choice] : "");
    }
    default: break;
    }
    for (guint i = 0; i < component->references->len; i++) {
        const gbx_reference *reference = &g_array_index(component->references, gbx_reference, i);
        if (reference->offset == offset && !reference->level_mesh && reference->json)
            return gbx_json_copy(reference->json);
    }
    return gbx_json_from_text("null");
}

static gbx_json *describe_property(const gbx_component *component,
                                   const gbx_schema_property *property, const gbx_json *written)
{
    if (property->capacity) {
        gbx_json *list = gbx_json_from_text("[]");
        for (guint32 i = 0; i < *(const guint32 *)(component->fields + property->offset); i++)
            g_ptr_array_add(list->children,
                            describe_value(component, property, gbx_item_offset(property, i)));
        return list;
    }
    gbx_json *value = describe_value(component, property, property->offset);
    /* A reference that is wrong is shown as it is written, so that it can be put right. */
    if (value->type != GBX_JSON_NULL || !written) return value;
    gbx_json_free(value);
    return gbx_json_copy(written);
}

static void describe_components(gbx_json *actor, const gbx_item *item)
{
    const gbx_json *written = gbx_json_member(gbx_item_written(item), "components"),
                   *script = gbx_json_member(gbx_item_written(item), "script");
    gbx_json *all = gbx_json_object_in(actor, "components"),
             *unknown = gbx_json_object_in(actor, "unknown");
    for (guint i = 0; i < item->node->components->len; i++) {
        const gbx_component *component = item->node->components->pdata[i];
        const gbx_component_schema *type = component->type;
        gbx_json *values = gbx_json_object_in(all, type->name);
        for (guint j = 0; j < type->properties->len; j++) {
            const gbx_schema_property *property =
                &g_array_index(type->properties, gbx_schema_property, j);
            const gbx_json *given =
                gbx_json_find(item->node->script == component ? script : written,
                              GBX_NAMES(type->name, property->name));
            gbx_json_set(values, property->name, describe_property(component, property, given));
        }
    }
    if (script && script->string && !item->node->script)
        gbx_json_object_in(unknown, script->string);
    for (guint i = 0; i < gbx_json_length(written) + gbx_json_length(script); i++) {
        const gbx_json *given = i < gbx_json_length(written)
                                    ? gbx_json_at(written, i)
                                    : gbx_json_at(script, i - gbx_json_length(written));
        if (given->key && given->type != GBX_JSON_NULL && !gbx_json_member(all, given->key))
            gbx_json_set(unknown, given->key, gbx_json_copy(given));
    }
}

gbx_json *gbx_describe_actor(const gbx_item *item)
{
    const gbx_scene_node *node = item->node;
    const gbx_pose pose = gbx_pose_of(node);
    gbx_json *actor = gbx_json_new_object();
    gbx_json_set(actor, "name", gbx_json_new_string(node->name));
    gbx_json_set(actor, "root", gbx_json_new_string(gbx_root_names[node->root]));
    gbx_json_set(actor, "active", gbx_json_new_boolean(node->active));
    gbx_json_set(actor, "static", gbx_json_new_boolean(node->is_static));
    gbx_json_set(actor, "position", numbers(pose.position, 3));
    gbx_json_set(actor, "rotation", numbers(pose.rotation, 3));
    gbx_json_set(actor, "scale", numbers(pose.scale, 3));
    for (const char *const *key = GBX_NAMES("tags", "materials", "prefab", "source"); *key; key++) {
        const gbx_json *value = gbx_json_member(gbx_item_written(item), *key);
        if (value && !node->is_scene) gbx_json_set(actor, *key, gbx_json_copy(value));
    }
    describe_components(actor, item);
    return actor;
}

char *gbx_reference_to(const gbx_workspace *work, const gbx_item *item)
{
    if (item->node->id && item->node->scope < 0) return g_strdup(item->node->id);
    GBX_EACH_ITEM (other, &work->outline)
        if (other != item && g_str_equal(other->node->path, item->node->path)) return NULL;
    return g_strdup(item->node->path);
}
