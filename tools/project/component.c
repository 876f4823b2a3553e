/* A component's properties, from JSON to the bytes of its struct. */
#include <string.h>

#include "tools/base/files.h"
#include "tools/base/text.h"
#include "tools/import/builtin.h"
#include "tools/import/font.h"
#include "tools/import/import.h"
#include "tools/import/sound.h"
#include "tools/project/blockout_reader.h"
#include "tools/project/scene.h"
#include "tools/project/sprite_clips.h"

static char *find_file(const gbx_reader *reader, const gbx_project *project, const gbx_json *json,
                       gbx_file_kind kind, const char *expected)
{
    g_autofree char *advice = NULL, *label = gbx_reader_label(reader, json);
    g_autofree char *path = gbx_project_find_file(project, json->string, &advice);
    if (!path)
        gbx_reader_fail(reader, json, "%s: the file \"%s\" does not exist; %s", label, json->string,
                        advice);
    else if (gbx_file_kind_of(path) != kind)
        gbx_reader_expected(reader, json, expected);
    else
        return g_steal_pointer(&path);
    return NULL;
}

static char *find_asset(const gbx_reader *reader, const gbx_project *project, const gbx_json *json,
                        const char *const *built_ins, gbx_file_kind kind, const char *expected)
{
    int index;
    if (g_ascii_strncasecmp(json->string, GBX_BUILTIN_PREFIX, strlen(GBX_BUILTIN_PREFIX)) != 0)
        return find_file(reader, project, json, kind, expected);
    return gbx_read_choice(reader, json, built_ins, &index) ? g_strdup(built_ins[index]) : NULL;
}

char *gbx_find_prefab(const gbx_reader *reader, const gbx_project *project, const gbx_json *json)
{
    const char *typed;
    if (!gbx_read_string(reader, json, &typed)) return NULL;
    g_autofree char *advice = NULL;
    g_autofree char *path = gbx_project_find_file(project, typed, &advice);
    if (!path)
        gbx_reader_fail(reader, json, "the prefab \"%s\" does not exist; %s", typed, advice);
    else if (!gbx_has_extension(path, "json"))
        gbx_reader_expected(reader, json, "a .json file that holds one actor");
    else
        return g_steal_pointer(&path);
    return NULL;
}

static char *find_scene(const gbx_reader *reader, const gbx_project *project, const gbx_json *json)
{
    g_autofree char *advice = NULL, *file = gbx_project_find_file(project, json->string, &advice);
    g_autofree char *file_name = g_strconcat(json->string, ".json", NULL);
    for (guint i = 0; i < project->scene_paths->len; i++) {
        const char *path = project->scene_paths->pdata[i];
        g_autofree char *name = g_path_get_basename(path);
        if (g_strcmp0(file, path) == 0 || gbx_same_name(name, file_name)) return g_strdup(path);
    }
    gbx_reader_expected(reader, json, "one of the \"scenes\" in " GBX_PROJECT_FILE);
    return NULL;
}

static void read_reference(const gbx_reader *reader, const gbx_project *project,
                           gbx_component *component, gbx_reference reference)
{
    const gbx_json *json = reference.json;
    if (reference.property->kind == GBX_KIND_model && json->type == GBX_JSON_OBJECT) {
        reference.asset = gbx_read_blockout(reader, json);
        if (reference.asset) g_array_append_val(component->references, reference);
        return;
    }
    const char *typed;
    if (json->type == GBX_JSON_NULL || !gbx_read_string(reader, json, &typed) || !*typed) return;
    switch (reference.property->kind) {
    case GBX_KIND_model:
        reference.asset = find_asset(reader, project, json, gbx_builtin_names, GBX_FILE_MODEL,
                                     "a model in " GBX_MODEL_FORMATS " format");
        break;
    case GBX_KIND_font:
        reference.asset = find_asset(reader, project, json, gbx_builtin_fonts, GBX_FILE_FONT,
                                     "a font in " GBX_FONT_FORMATS " format");
        break;
    case GBX_KIND_sound:
        reference.asset = find_asset(reader, project, json, gbx_builtin_sounds, GBX_FILE_SOUND,
                                     "a sound in " GBX_SOUND_FORMATS " format");
        break;
    case GBX_KIND_image:
        reference.asset = find_file(reader, project, json, GBX_FILE_IMAGE,
                                    "an image in " GBX_IMAGE_FORMATS " format");
        break;
    case GBX_KIND_prefab: reference.asset = gbx_find_prefab(reader, project, json); break;
    case GBX_KIND_scene: reference.asset = find_scene(reader, project, json); break;
    default: break;
    }
    if (reference.asset || reference.property->kind == GBX_KIND_actor)
        g_array_append_val(component->references, reference);
}

static void read_sprite_clips(const gbx_reader *reader, gbx_component *component,
                              gbx_reference reference)
{
    reference.entry = gbx_read_sprite_clips(reader, reference.json);
    if (!reference.entry) return;
    reference.asset = g_strdup_printf("%s: %s: sprite clips", reader->file, reader->place);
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

static void read_text(const gbx_reader *reader, const gbx_json *json, char *value, guint32 size)
{
    const char *typed;
    if (!gbx_read_string(reader, json, &typed)) return;
    /* Fonts have a glyph for a letter with its accent, and none for the accent alone. */
    g_autofree char *text = g_utf8_normalize(typed, -1, G_NORMALIZE_NFC);
    g_autofree char *limit = g_strdup_printf("at most %u bytes long", size - 1);
    memset(value, 0, size);
    if (g_strlcpy(value, text, size) >= size) gbx_reader_expected(reader, json, limit);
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
    case GBX_KIND_vec2: return gbx_read_pair(reader, json, min, max, &value->as_vec2);
    case GBX_KIND_region: return gbx_read_region(reader, json, &value->as_region);
    default: return false;
    }
}

static void read_item(const gbx_reader *reader, const gbx_project *project,
                      gbx_component *component, gbx_reference item)
{
    gbx_property_value value;
    memset(&value, 0, sizeof value);
    guint32 kind = item.property->kind;
    if (kind == GBX_KIND_actor || kind == GBX_KIND_model || kind == GBX_KIND_prefab ||
        kind == GBX_KIND_scene || kind == GBX_KIND_image || kind == GBX_KIND_font ||
        kind == GBX_KIND_sound)
        read_reference(reader, project, component, item);
    else if (kind == GBX_KIND_sprite_clips)
        read_sprite_clips(reader, component, item);
    else if (kind == GBX_KIND_string)
        read_text(reader, item.json, (char *)component->fields + item.offset, item.property->size);
    else if (read_value(reader, item.property, item.json, &value))
        memcpy(component->fields + item.offset, &value, item.property->size);
}

static void read_array(const gbx_reader *reader, const gbx_project *project,
                       gbx_component *component, gbx_reference item)
{
    const gbx_schema_property *property = item.property;
    const gbx_json *list = item.json;
    if (!gbx_read_list(reader, list)) return;
    guint32 count = gbx_json_length(list);
    g_autofree char *limit = g_strdup_printf("a list of at most %u", property->capacity);
    if (count > property->capacity && !gbx_reader_expected(reader, list, limit)) return;
    memcpy(component->fields + property->offset, &count, sizeof count);
    memset(component->fields + item.offset, 0, (gsize)property->capacity * property->size);
    for (guint32 i = 0; i < count; i++) {
        g_autofree char *label = g_strdup_printf("%s.%s[%u]", reader->owner, list->key, i);
        item.json = gbx_json_at(list, i);
        item.offset = gbx_item_offset(property, i);
        read_item(&(gbx_reader){reader->report, reader->file, reader->place, label}, project,
                  component, item);
    }
}

static void forget_references(gbx_component *component, const gbx_schema_property *property)
{
    for (guint i = component->references->len; i-- > 0;)
        if (g_array_index(component->references, gbx_reference, i).property == property)
            g_array_remove_index(component->references, i);
}

static void read_property(const gbx_reader *reader, const gbx_project *project,
                          gbx_component *component, const gbx_json *all, const gbx_json *json,
                          gint32 scope)
{
    const gbx_schema_property *property = gbx_component_property(component->type, json->key);
    if (!property) {
        g_auto(GStrv) names = gbx_component_property_names(component->type);
        g_autofree char *advice = gbx_advice(json->key, (const char *const *)names);
        gbx_reader_fail(reader, json, "%s has no property \"%s\"; %s", reader->owner, json->key,
                        advice);
    } else if (!gbx_same_name(json->key, property->name) && gbx_json_member(all, property->name)) {
        gbx_reader_fail(reader, json,
                        "%s.%s is the old name of \"%s\", which is given too; remove it",
                        reader->owner, json->key, property->name);
    } else {
        gbx_reference item = {.property = property,
                              .json = json,
                              .actor = -1,
                              .offset = gbx_item_offset(property, 0),
                              .file = g_intern_string(reader->file),
                              .scope = scope};
        forget_references(component, property);
        (property->capacity ? read_array : read_item)(reader, project, component, item);
    }
}

static void clear_reference(gpointer reference)
{
    g_free(((gbx_reference *)reference)->asset);
    g_bytes_unref(((gbx_reference *)reference)->entry);
}

gbx_component *gbx_component_read(const gbx_reader *outer, const gbx_project *project,
                                  const gbx_component_schema *type, const gbx_json *json)
{
    gbx_component *component = g_new(gbx_component, 1);
    *component = (gbx_component){type, gbx_component_defaults(type),
                                 g_array_new(FALSE, FALSE, sizeof(gbx_reference))};
    g_array_set_clear_func(component->references, clear_reference);
    gbx_component_apply(outer, project, component, json, -1);
    return component;
}

void gbx_component_apply(const gbx_reader *reader, const gbx_project *project,
                         gbx_component *component, const gbx_json *json, gint32 scope)
{
    if (!gbx_read_object(reader, json, NULL)) return;
    gbx_reader inner = *reader;
    inner.owner = component->type->name;
    for (guint i = 0; i < gbx_json_length(json); i++)
        read_property(&inner, project, component, json, gbx_json_at(json, i), scope);
}

void gbx_component_free(gbx_component *component)
{
    g_free(component->fields);
    g_array_unref(component->references);
    g_free(component);
}
