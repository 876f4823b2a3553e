/* Custom properties become components. Blender's add-ons and exporters leave properties of their
 * own on objects, so one that means nothing here is no error. */
#include <math.h>
#include <string.h>

#include "tools/base/text.h"
#include "tools/project/source_node.h"

/* Blender's colour picker gives three or four linear numbers. */
static gbx_json *picked_color(const gbx_json *value)
{
    double color[3];
    if (value->type != GBX_JSON_ARRAY || gbx_json_length(value) < 3 || gbx_json_length(value) > 4)
        return NULL;
    for (guint i = 0; i < 3; i++) {
        const gbx_json *part = gbx_json_at(value, i);
        if (part->type != GBX_JSON_NUMBER || part->number < 0 || part->number > 1) return NULL;
        color[i] = round(255 * gbx_linear_to_displayed((float)part->number));
    }
    return gbx_json_new_triple(color);
}

/* A level may be in a scene twice, and each copy's references should stay within it. */
static gbx_json *path_of_own_node(const gbx_source *source, const char *name)
{
    const gbx_source_node *found = NULL;
    for (guint i = 0; i < source->nodes->len; i++) {
        const gbx_source_node *node = source->nodes->pdata[i];
        if (!g_str_equal(node->name, name) && !g_str_equal(node->path, name)) continue;
        if (found) return NULL;
        found = node;
    }
    g_autofree char *path = found ? g_strconcat(source->path_prefix, found->path, NULL) : NULL;
    return path ? gbx_json_new_string(path) : NULL;
}

static gbx_json *item_as_in_a_scene(const gbx_source *source, const gbx_schema_property *property,
                                    const gbx_json *value)
{
    /* Blender's own references to objects are exported with the name in an object. */
    const gbx_json *name = value->string ? value : gbx_json_member(value, "name");
    gbx_json *converted = NULL;
    if (property->kind == GBX_KIND_color) converted = picked_color(value);
    if (property->kind == GBX_KIND_actor && name && name->string) {
        converted = path_of_own_node(source, name->string);
        value = name;
    }
    return converted ? converted : gbx_json_copy(value);
}

static gbx_json *as_in_a_scene(const gbx_source *source, const gbx_schema_property *property,
                               const gbx_json *given)
{
    /* Blender has no lists of text, and its FBX exporter writes most lists as text. */
    bool may_be_list = given->string && given->string[0] == '[' &&
                       (property->capacity || property->kind != GBX_KIND_string);
    g_autoptr(gbx_json) parsed = may_be_list ? gbx_json_from_text(given->string) : NULL;
    const gbx_json *value = parsed ? parsed : given;
    if (!property->capacity || value->type != GBX_JSON_ARRAY)
        return item_as_in_a_scene(source, property, value);
    gbx_json *list = gbx_json_from_text("[]");
    for (guint i = 0; i < gbx_json_length(value); i++)
        g_ptr_array_add(list->children,
                        item_as_in_a_scene(source, property, gbx_json_at(value, i)));
    return list;
}

/* Read here once, a wrong value is blamed on the model file and not on the scene. */
static bool is_valid(const gbx_source *source, const gbx_source_node *node,
                     const gbx_component_schema *type, const gbx_json *properties)
{
    gbx_report *report = source->reader->report;
    g_autoptr(gbx_report) own = gbx_report_new();
    g_autofree char *place = g_strdup_printf("node \"%s\"", node->path);
    const gbx_reader reader = {.report = own, .file = place};
    gbx_component_free(gbx_component_read(&reader, source->project, type, properties));
    gbx_report_merge(report, source->level->asset, own);
    return own->problem_count == 0;
}

static gbx_json *component_on(gbx_source_node *node, const gbx_component_schema *type)
{
    return gbx_json_object_in(gbx_json_object_in(node->json, "components"), type->name);
}

static void set_property(const gbx_source *source, gbx_source_node *node,
                         const gbx_component_schema *type, const char *name, const gbx_json *given)
{
    gbx_json *properties = component_on(node, type);
    const gbx_schema_property *property = gbx_component_property(type, name);
    if (!property) {
        g_auto(GStrv) names = gbx_component_property_names(type);
        g_autofree char *advice = gbx_advice(name, (const char *const *)names);
        gbx_source_tell(source, node, GBX_WARNING,
                        "\"%s.%s\" is ignored, because %s has no property \"%s\"; %s", type->name,
                        name, type->name, name, advice);
        return;
    }
    g_autoptr(gbx_json) alone = gbx_json_new_object();
    const gbx_json *value =
        gbx_json_set(alone, property->name, as_in_a_scene(source, property, given));
    if (is_valid(source, node, type, alone))
        gbx_json_set(properties, property->name, gbx_json_copy(value));
}

static bool read_flag(const gbx_json *value, bool *on)
{
    g_autoptr(gbx_report) ignored = gbx_report_new();
    return gbx_read_boolean(&(gbx_reader){.report = ignored, .file = ""}, value, on);
}

static void add_component(const gbx_source *source, gbx_source_node *node,
                          const gbx_component_schema *type, const gbx_json *value)
{
    bool on = true;
    if (value->type != GBX_JSON_OBJECT && !read_flag(value, &on)) {
        gbx_source_tell(source, node, GBX_WARNING,
                        "\"%s\" is ignored; set it to 1 to add that component, or name a property "
                        "as in \"%s.property\"",
                        type->name, type->name);
        return;
    }
    component_on(node, type);
    if (!on) gbx_json_remove(gbx_json_object_in(node->json, "components"), type->name);
    for (guint i = 0; i < gbx_json_length(value); i++)
        set_property(source, node, type, gbx_json_at(value, i)->key, gbx_json_at(value, i));
}

/* Such as Door_speed. */
static char *with_a_dot(const gbx_schema *schema, const char *key)
{
    for (const char *at = key; (at = strpbrk(at, "_ :,-/")); at++) {
        g_autofree char *name = g_strndup(key, (gsize)(at - key));
        const gbx_component_schema *type = gbx_schema_find(schema, name);
        const gbx_schema_property *property = type ? gbx_component_property(type, at + 1) : NULL;
        if (property) return g_strconcat(type->name, ".", property->name, NULL);
    }
    return NULL;
}

static char *likely_meant(const gbx_schema *schema, const char *key, const char *name)
{
    g_auto(GStrv) names = gbx_schema_names(schema);
    const char *nearest = gbx_nearest_name(name, (const char *const *)names);
    const char *property = strchr(key, '.');
    /* A plain "height" is no slip for Light. */
    if (nearest && (property || g_ascii_tolower(*name) == g_ascii_tolower(*nearest)))
        return g_strconcat(nearest, property, NULL);
    return with_a_dot(schema, key);
}

static void pass_over(const gbx_source *source, const gbx_source_node *node, const char *key,
                      const char *name)
{
    g_autofree char *meant = likely_meant(source->schema, key, name);
    if (meant)
        gbx_source_tell(source, node, GBX_WARNING, "\"%s\" is ignored; did you mean \"%s\"?", key,
                        meant);
    else if (g_ascii_isupper(*key) && strchr(key, '.'))
        gbx_report_add(source->reader->report, GBX_NOTE,
                       "%s: there is no component \"%s\", so its custom properties are ignored",
                       source->level->asset, name);
}

static void add_custom_property(const gbx_source *source, const gbx_model_property *custom)
{
    gbx_source_node *node = source->nodes->pdata[custom->node];
    const char *key = gbx_model_string(source->level->model, custom->key), *dot = strchr(key, '.');
    g_autofree char *name = g_strndup(key, strcspn(key, "."));
    g_autoptr(gbx_json) value =
        gbx_json_from_text(gbx_model_string(source->level->model, custom->value));
    const gbx_component_schema *type = gbx_schema_find(source->schema, name);
    if (!type || !value)
        pass_over(source, node, key, name);
    else if (dot)
        set_property(source, node, type, dot + 1, value);
    else
        add_component(source, node, type, value);
}

/* In Blender a rigid body needs no more than to be called one. */
static void give_bodies_colliders(const gbx_source *source)
{
    const gbx_component_schema *body = gbx_schema_find(source->schema, "Body");
    for (guint i = 0; body && body->built_in && i < source->nodes->len; i++) {
        gbx_source_node *node = source->nodes->pdata[i];
        if (gbx_json_member(gbx_json_member(node->json, "components"), "Body"))
            gbx_source_built_in(source, node, "Collider");
    }
}

void gbx_source_add_custom_properties(const gbx_source *source)
{
    const gbx_source_model *model = source->level->model;
    /* `Door = 0` takes the component off again, wherever it stands among `Door.speed` and others.
     */
    for (int dotted = 1; dotted >= 0; dotted--) {
        for (guint i = 0; i < model->properties->len; i++) {
            const gbx_model_property *custom =
                &g_array_index(model->properties, gbx_model_property, i);
            if ((strchr(gbx_model_string(model, custom->key), '.') != NULL) == dotted)
                add_custom_property(source, custom);
        }
    }
    give_bodies_colliders(source);
}
