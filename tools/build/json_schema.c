#include "tools/build/json_schema.h"

#include <string.h>

#include "tools/base/fixed.h"
#include "tools/base/installation.h"
#include "tools/base/json_writer.h"
#include "tools/base/text.h"

enum { DECIMALS = 3 };

/* Besides JSON Schema's type, each has the word that the manual uses. */
static const struct {
    const char *word, *type;
    guint numbers;
} kinds[] = {
    [GBX_KIND_fixed] = {"number", "number"},
    [GBX_KIND_int] = {"integer", "integer"},
    [GBX_KIND_bool] = {"boolean", "boolean"},
    [GBX_KIND_enum] = {"choice"},
    [GBX_KIND_vec2] = {"pair", "array", 2},
    [GBX_KIND_vec3] = {"vector", "array", 3},
    [GBX_KIND_color] = {"colour"},
    [GBX_KIND_region] = {"region", "array", 4},
    [GBX_KIND_string] = {"text", "string"},
    [GBX_KIND_actor] = {"actor"},
    [GBX_KIND_model] = {"model"},
    [GBX_KIND_prefab] = {"prefab"},
    [GBX_KIND_scene] = {"scene"},
    [GBX_KIND_image] = {"image"},
    [GBX_KIND_font] = {"font"},
    [GBX_KIND_sound] = {"sound"},
    [GBX_KIND_sprite_clips] = {"sprite clips", "object"},
};

static void put_range(GString *json, const gbx_schema_property *property)
{
    const double unit = property->kind == GBX_KIND_int ? 1 : GBX_ONE;
    if (property->min > -G_MAXINT32)
        gbx_json_put_number(json, "minimum", property->min / unit, DECIMALS);
    if (property->max < G_MAXINT32)
        gbx_json_put_number(json, "maximum", property->max / unit, DECIMALS);
}

static void put_rules(GString *json, const gbx_schema_property *property)
{
    const guint32 kind = property->kind;
    gbx_json_put_string(json, "title", kinds[kind].word);
    if (kinds[kind].type) gbx_json_put_string(json, "type", kinds[kind].type);
    if (kind == GBX_KIND_fixed || kind == GBX_KIND_int) put_range(json, property);
    if (kinds[kind].numbers) {
        gbx_json_put_integer(json, "minItems", kinds[kind].numbers);
        gbx_json_put_integer(json, "maxItems", kinds[kind].numbers);
        gbx_json_open_object(json, "items");
        gbx_json_put_string(json, "type", "number");
        put_range(json, property);
        gbx_json_close_object(json);
    }
    if (kind == GBX_KIND_color) gbx_json_put_string(json, "$ref", "#/definitions/color");
    if (kind != GBX_KIND_enum) return;
    g_auto(GStrv) choices = gbx_property_choices(property);
    gbx_json_open_array(json, "enum");
    for (char **choice = choices; *choice; choice++) gbx_json_put_string(json, NULL, *choice);
    gbx_json_close_array(json);
}

static void put_default(GString *json, const gbx_schema_property *property, const guint8 *defaults)
{
    gbx_property_value value = {0};
    memcpy(&value, defaults + property->offset, MIN(property->size, sizeof value));
    const gbx_vec3 parts = value.as_vec3;
    const gbx_color color = value.as_color;
    g_auto(GStrv) choices = gbx_property_choices(property);
    g_autofree char *text = g_strndup((const char *)defaults + property->offset, property->size);
    switch (property->kind) {
    case GBX_KIND_fixed:
        gbx_json_put_number(json, "default", gbx_from_fixed(value.as_fixed), DECIMALS);
        break;
    case GBX_KIND_int: gbx_json_put_integer(json, "default", value.as_int); break;
    case GBX_KIND_bool: gbx_json_put_boolean(json, "default", value.as_enum != 0); break;
    case GBX_KIND_string: gbx_json_put_string(json, "default", text); break;
    case GBX_KIND_color:
        gbx_json_put_vector(json, "default", (double[]){color.r, color.g, color.b}, 0);
        break;
    case GBX_KIND_vec2:
    case GBX_KIND_vec3:
        gbx_json_put_numbers(
            json, "default",
            (double[]){gbx_from_fixed(parts.x), gbx_from_fixed(parts.y), gbx_from_fixed(parts.z)},
            kinds[property->kind].numbers, DECIMALS);
        break;
    case GBX_KIND_enum:
        if (value.as_enum < g_strv_length(choices))
            gbx_json_put_string(json, "default", choices[value.as_enum]);
        break;
    default: break;
    }
}

static void put_property(GString *json, const gbx_schema_property *property, const guint8 *defaults)
{
    gbx_json_open_object(json, property->name);
    if (*property->tip) gbx_json_put_string(json, "description", property->tip);
    if (property->capacity) {
        gbx_json_put_string(json, "type", "array");
        gbx_json_put_integer(json, "maxItems", property->capacity);
        gbx_json_open_object(json, "items");
        put_rules(json, property);
        gbx_json_close_object(json);
    } else {
        put_rules(json, property);
        put_default(json, property, defaults);
    }
    gbx_json_close_object(json);
}

static void put_component(GString *json, const gbx_component_schema *type)
{
    g_autofree guint8 *defaults = gbx_component_defaults(type);
    gbx_json_open_object(json, type->name);
    gbx_json_put_string(json, "type", "object");
    gbx_json_put_boolean(json, "additionalProperties", false);
    if (*type->need_names) {
        g_autofree char *names = g_strjoinv(" and ", type->need_names),
                        *needs = g_strdup_printf("It needs %s on the same actor.", names);
        gbx_json_put_string(json, "description", needs);
    }
    gbx_json_open_object(json, "properties");
    for (guint i = 0; i < type->properties->len; i++)
        put_property(json, &g_array_index(type->properties, gbx_schema_property, i), defaults);
    gbx_json_close_object(json);
    gbx_json_close_object(json);
}

GBytes *gbx_scene_json_schema(const gbx_schema *schema)
{
    g_autofree char *path = gbx_data_path("scene.schema.json"), *frame = gbx_text_read(path, NULL);
    if (!frame) return NULL;
    g_autoptr(GString) json = g_string_new(NULL);
    gbx_json_open_object(json, NULL);
    gbx_json_put_string(json, "type", "object");
    gbx_json_put_boolean(json, "additionalProperties", false);
    gbx_json_open_object(json, "properties");
    for (guint i = 0; i < schema->components->len; i++) {
        const gbx_component_schema *type = schema->components->pdata[i];
        if (gbx_schema_find(schema, type->name) == type) put_component(json, type);
    }
    gbx_json_close_object(json);
    gbx_json_close_object(json);
    GString *text = g_string_new(frame);
    g_string_replace(text, "\"COMPONENTS\"", json->str, 1);
    return g_string_free_to_bytes(text);
}
