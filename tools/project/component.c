/* A component's properties, from JSON to the bytes of its struct. */
#include <string.h>

#include "tools/base/text.h"
#include "tools/import/builtin.h"
#include "tools/import/import.h"
#include "tools/project/scene.h"

static char *find_model(const gbx_reader *reader, const gbx_project *project, const gbx_json *json)
{
    const char *typed = json->string;
    int builtin;
    if (g_ascii_strncasecmp(typed, GBX_BUILTIN_PREFIX, strlen(GBX_BUILTIN_PREFIX)) == 0)
        return gbx_read_choice(reader, json, gbx_builtin_names, &builtin)
                   ? g_strdup(gbx_builtin_names[builtin])
                   : NULL;
    g_autofree char *advice = NULL;
    g_autofree char *path = gbx_project_find_file(project, typed, &advice);
    if (!path)
        gbx_reader_fail(reader, json, "%s.%s: the file \"%s\" does not exist; %s", reader->owner,
                        json->key, typed, advice);
    else if (gbx_file_kind_of(path) != GBX_FILE_MODEL)
        gbx_reader_expected(reader, json, "a model in " GBX_MODEL_FORMATS " format");
    else
        return g_steal_pointer(&path);
    return NULL;
}

static void read_reference(const gbx_reader *reader, const gbx_project *project,
                           gbx_component *component, const gbx_schema_property *property,
                           const gbx_json *json)
{
    const char *typed;
    if (json->type == GBX_JSON_NULL || !gbx_read_string(reader, json, &typed) || !*typed) return;
    gbx_reference reference = {property, json, .actor = -1};
    if (property->kind == GBX_KIND_model) {
        reference.asset = find_model(reader, project, json);
        if (!reference.asset) return;
    }
    g_array_append_val(component->references, reference);
}

static bool read_enum(const gbx_reader *reader, const gbx_schema_property *property,
                      const gbx_json *json, uint8_t *value)
{
    g_auto(GStrv) choices = gbx_property_choices(property);
    int index;
    if (!gbx_read_choice(reader, json, (const char *const *)choices, &index)) return false;
    *value = (uint8_t)index;
    return true;
}

static bool read_text(const gbx_reader *reader, const gbx_json *json, char value[GBX_STRING_BYTES])
{
    const char *text;
    if (!gbx_read_string(reader, json, &text)) return false;
    return g_strlcpy(value, text, GBX_STRING_BYTES) < GBX_STRING_BYTES ||
           gbx_reader_expected(reader, json, "at most 31 bytes long");
}

static bool read_value(const gbx_reader *reader, const gbx_schema_property *property,
                       const gbx_json *json, gbx_property_value *value)
{
    gint32 min = property->min, max = property->max;
    switch (property->kind) {
    case GBX_KIND_fixed: return gbx_read_fixed(reader, json, min, max, &value->as_fixed);
    case GBX_KIND_int: return gbx_read_integer(reader, json, min, max, &value->as_int);
    case GBX_KIND_bool: return gbx_read_boolean(reader, json, &value->as_bool);
    case GBX_KIND_enum: return read_enum(reader, property, json, &value->as_enum);
    case GBX_KIND_vec3: return gbx_read_vector(reader, json, min, max, &value->as_vec3);
    case GBX_KIND_color: return gbx_read_color(reader, json, &value->as_color);
    default: return read_text(reader, json, value->as_string);
    }
}

static void read_property(const gbx_reader *reader, const gbx_project *project,
                          gbx_component *component, const gbx_json *all, const gbx_json *json)
{
    const gbx_schema_property *property = gbx_component_property(component->type, json->key);
    gbx_property_value value;
    memset(&value, 0, sizeof value);
    if (!property) {
        g_auto(GStrv) names = gbx_component_property_names(component->type);
        g_autofree char *advice = gbx_advice(json->key, (const char *const *)names);
        gbx_reader_fail(reader, json, "%s has no property \"%s\"; %s", reader->owner, json->key,
                        advice);
    } else if (!gbx_same_name(json->key, property->name) && gbx_json_member(all, property->name)) {
        gbx_reader_fail(reader, json,
                        "%s.%s is the old name of \"%s\", which is given too; remove it",
                        reader->owner, json->key, property->name);
    } else if (property->kind == GBX_KIND_actor || property->kind == GBX_KIND_model) {
        read_reference(reader, project, component, property, json);
    } else if (read_value(reader, property, json, &value)) {
        memcpy(component->fields + property->offset, &value, property->size);
    }
}

static void clear_reference(gpointer reference)
{
    g_free(((gbx_reference *)reference)->asset);
}

gbx_component *gbx_component_read(const gbx_reader *outer, const gbx_project *project,
                                  const gbx_component_schema *type, const gbx_json *json)
{
    gbx_component *component = g_new(gbx_component, 1);
    *component = (gbx_component){type, gbx_component_defaults(type),
                                 g_array_new(FALSE, FALSE, sizeof(gbx_reference))};
    g_array_set_clear_func(component->references, clear_reference);
    if (!gbx_read_object(outer, json, NULL)) return component;
    gbx_reader reader = *outer;
    reader.owner = type->name;
    for (guint i = 0; i < gbx_json_length(json); i++)
        read_property(&reader, project, component, json, gbx_json_at(json, i));
    return component;
}

void gbx_component_free(gbx_component *component)
{
    g_free(component->fields);
    g_array_unref(component->references);
    g_free(component);
}
