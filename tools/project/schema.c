#include "tools/project/schema.h"

#include <string.h>

#include "tools/base/text.h"

static void free_component(gpointer data)
{
    gbx_component_schema *component = data;
    g_free(component->name);
    g_free(component->symbol);
    g_free(component->file);
    g_array_unref(component->properties);
    g_free(component->defaults);
    g_strfreev(component->need_names);
    g_ptr_array_unref(component->needs);
    g_free(component);
}

gbx_schema *gbx_schema_new(void)
{
    gbx_schema *schema = g_new0(gbx_schema, 1);
    schema->components = g_ptr_array_new_with_free_func(free_component);
    return schema;
}

void gbx_schema_free(gbx_schema *schema)
{
    g_ptr_array_unref(schema->components);
    g_free(schema);
}

/* gbx_audio_source is AudioSource in files, and gbx_camera_2d is Camera2D. */
static char *name_in_files(const char *c_name)
{
    if (!g_str_has_prefix(c_name, "gbx_")) return g_strdup(c_name);
    g_auto(GStrv) words = g_strsplit(c_name + strlen("gbx_"), "_", -1);
    for (char **word = words; *word; word++) {
        char *letter = *word + strspn(*word, "0123456789");
        *letter = g_ascii_toupper(*letter);
    }
    return g_strjoinv("", words);
}

static bool take(GBytes *section, gsize *at, void *record, gsize size)
{
    const void *source = g_bytes_get_region(section, size, *at, 1);
    if (source) memcpy(record, source, size);
    *at += size;
    return source != NULL;
}

/* C fills a char array with a text that is too long, and leaves out the terminator. */
#define IS_TERMINATED(text) (strnlen(text, sizeof(text)) < sizeof(text))

static guint count_choices(const gbx_schema_property *property)
{
    g_auto(GStrv) choices = gbx_property_choices(property);
    return g_strv_length(choices);
}

static void check_property(const gbx_component_schema *component, gbx_schema_property *property,
                           gbx_report *report)
{
    const char *fault = NULL;
    if (gbx_item_offset(property, 0) + MAX(property->capacity, 1) * property->size >
        component->size)
        return;
    const guint8 *initial = component->defaults + gbx_item_offset(property, 0);
    if (!IS_TERMINATED(property->name) || !IS_TERMINATED(property->was) ||
        !IS_TERMINATED(property->needs) || !IS_TERMINATED(property->choices))
        fault = "a name or its choices are too long; shorten them";
    else if (property->kind == GBX_KIND_enum && !property->choices[0])
        fault = "an enum needs names; add .choices = \"first,second\"";
    else if (property->kind == GBX_KIND_enum && *initial >= count_choices(property))
        fault = "its default is not one of its choices; they count from 0";
    else if (property->min > property->max)
        fault = "its .min is above its .max; swap them";
    else if (property->kind == GBX_KIND_string && !memchr(initial, 0, property->size))
        fault = "its default is longer than it holds, which is 31 bytes for a string; shorten it";
    else if (gbx_component_property(component, property->name))
        fault = "another property has the same name but for letter case; rename one";
    property->tip[sizeof property->tip - 1] = '\0';
    if (fault)
        gbx_report_add(report, GBX_PROBLEM, "%s: %s.%.47s: %s", component->file, component->name,
                       property->name, fault);
    else
        g_array_append_val(component->properties, *property);
}

void gbx_schema_add(gbx_schema *schema, const gbx_object_file *object, bool built_in,
                    gbx_report *report)
{
    g_autoptr(GBytes) section = gbx_object_file_section(object, ".gbx_schema");
    gbx_schema_component header;
    gbx_schema_rules rules;
    for (gsize at = 0; section && take(section, &at, &header.magic, sizeof header.magic);) {
        /* Records may have padding between them. */
        if (header.magic != GBX_SCHEMA_MAGIC) continue;
        gsize start = at -= sizeof header.magic;
        if (!take(section, &at, &header, sizeof header) ||
            !take(section, &at, &rules, sizeof rules) || header.size > g_bytes_get_size(section))
            return;
        g_autofree char *c_name = g_strndup(header.c_name, sizeof header.c_name);
        g_autofree char *needs = g_strndup(rules.needs, sizeof rules.needs);
        gbx_component_schema *component = g_new(gbx_component_schema, 1);
        *component = (gbx_component_schema){
            .name = name_in_files(c_name),
            .symbol = g_strconcat(c_name, "_type", NULL),
            .file = g_strdup(object->name),
            .built_in = built_in,
            .size = header.size,
            .properties = g_array_new(FALSE, FALSE, sizeof(gbx_schema_property)),
            .defaults = g_malloc0(header.size + 1),
            .roots = rules.roots,
            .need_names = g_strsplit(needs, ",", -1),
            .needs = g_ptr_array_new()};
        at = start + header.defaults_at;
        if (header.size) take(section, &at, component->defaults, header.size);
        at = start + header.properties_at;
        gbx_schema_property property;
        while (take(section, &at, &property, sizeof property) && property.kind != GBX_KIND_end)
            check_property(component, &property, report);

        const gbx_component_schema *earlier = gbx_schema_find(schema, component->name);
        if (earlier && earlier->built_in == built_in)
            gbx_report_add(report, GBX_PROBLEM,
                           "%s: the component %s is also defined in %s; rename one, or keep "
                           "GBX_DEFINE in one file",
                           component->file, component->name, earlier->file);
        g_ptr_array_add(schema->components, component);
    }
}

static void find_needs(const gbx_schema *schema, const gbx_component_schema *component,
                       const char *const *names, gbx_report *report)
{
    for (char **name = component->need_names; *name; name++) {
        const gbx_component_schema *needed = gbx_schema_find(schema, g_strstrip(*name));
        g_autofree char *advice = gbx_advice(*name, names);
        if (needed)
            g_ptr_array_add(component->needs, (gpointer)needed);
        else
            gbx_report_add(report, GBX_PROBLEM, "%s: %s needs \"%s\", which is no component; %s",
                           component->file, component->name, *name, advice);
    }
}

void gbx_schema_check_needs(const gbx_schema *schema, gbx_report *report)
{
    g_auto(GStrv) names = gbx_schema_names(schema);
    for (guint i = 0; i < schema->components->len; i++) {
        const gbx_component_schema *component = schema->components->pdata[i];
        find_needs(schema, component, (const char *const *)names, report);
        for (guint j = 0; j < component->properties->len; j++) {
            const gbx_schema_property *property =
                &g_array_index(component->properties, gbx_schema_property, j);
            if (!property->needs[0] || gbx_schema_find(schema, property->needs)) continue;
            g_autofree char *advice = gbx_advice(property->needs, (const char *const *)names);
            gbx_report_add(report, GBX_PROBLEM, "%s: %s.%s needs \"%s\", which is no component; %s",
                           component->file, component->name, property->name, property->needs,
                           advice);
        }
    }
}

const gbx_component_schema *gbx_schema_find(const gbx_schema *schema, const char *name)
{
    const gbx_component_schema *found = NULL;
    for (guint i = 0; i < schema->components->len; i++) {
        const gbx_component_schema *component = schema->components->pdata[i];
        if (gbx_same_name(component->name, name) && (!found || found->built_in)) found = component;
    }
    return found;
}

GStrv gbx_schema_names(const gbx_schema *schema)
{
    g_autoptr(GStrvBuilder) names = g_strv_builder_new();
    for (guint i = 0; i < schema->components->len; i++) {
        const gbx_component_schema *component = schema->components->pdata[i];
        if (gbx_schema_find(schema, component->name) == component)
            g_strv_builder_add(names, component->name);
    }
    return g_strv_builder_end(names);
}

const gbx_schema_property *gbx_component_property(const gbx_component_schema *component,
                                                  const char *name)
{
    const gbx_schema_property *renamed = NULL;
    for (guint i = 0; i < component->properties->len; i++) {
        const gbx_schema_property *property =
            &g_array_index(component->properties, gbx_schema_property, i);
        if (gbx_same_name(property->name, name)) return property;
        if (property->was[0] && gbx_same_name(property->was, name)) renamed = property;
    }
    return renamed;
}

GStrv gbx_component_property_names(const gbx_component_schema *component)
{
    GStrv names = g_new0(char *, component->properties->len + 1);
    for (guint i = 0; i < component->properties->len; i++)
        names[i] = g_strdup(g_array_index(component->properties, gbx_schema_property, i).name);
    return names;
}

GStrv gbx_property_choices(const gbx_schema_property *property)
{
    GStrv choices = g_strsplit(property->choices, ",", -1);
    for (char **choice = choices; *choice; choice++) g_strstrip(*choice);
    return choices;
}

guint8 *gbx_component_defaults(const gbx_component_schema *component)
{
    return g_memdup2(component->defaults, component->size + 1);
}
