/* An actor's `overrides`: changes to its source's nodes that outlive the next export. */
#include <string.h>

#include "tools/base/text.h"
#include "tools/project/source_node.h"

static bool matches(const gbx_source_node *node, const char *pattern)
{
    g_autofree char *path = gbx_name_key(node->path), *whole = gbx_name_key(pattern);
    g_autofree char *end = g_strconcat("*/", whole, NULL);
    return *path && (g_pattern_match_simple(whole, path) || g_pattern_match_simple(end, path));
}

/* A plain name means one node, and a whole path wins over the end of another. */
static GPtrArray *find_nodes(const gbx_source *source, const gbx_reader *reader,
                             const gbx_json *override)
{
    GPtrArray *found = g_ptr_array_new();
    bool is_glob = strpbrk(override->key, "*?") != NULL;
    for (guint i = 0; i < source->nodes->len && !is_glob; i++) {
        gbx_source_node *node = source->nodes->pdata[i];
        if (*node->path && g_str_equal(node->path, override->key)) g_ptr_array_add(found, node);
    }
    if (found->len) return found;
    for (guint i = 0; i < source->nodes->len; i++)
        if (matches(source->nodes->pdata[i], override->key))
            g_ptr_array_add(found, source->nodes->pdata[i]);
    if (found->len > 1 && !is_glob)
        gbx_reader_fail(reader, override, "it could be \"%s\" or \"%s\"; give the whole path",
                        ((gbx_source_node *)found->pdata[0])->path,
                        ((gbx_source_node *)found->pdata[1])->path);
    return found;
}

/* Only a warning, so that deleting an object in Blender does not stop the game from building. */
static void warn_of_no_node(const gbx_source *source, const gbx_reader *reader,
                            const gbx_json *override)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < source->nodes->len; i++) {
        const gbx_source_node *node = source->nodes->pdata[i];
        if (*node->path)
            g_ptr_array_add(names, strchr(override->key, '/') ? node->path : node->name);
    }
    g_ptr_array_add(names, NULL);
    g_autofree char *advice = gbx_advice(override->key, (const char *const *)names->pdata);
    gbx_report_add(reader->report, GBX_WARNING, "%s: %s: %s has no such node; %s (line %d)",
                   reader->file, reader->place, source->level->asset, advice, override->line);
}

static void override_component(const gbx_source *source, gbx_json *components,
                               const gbx_json *given)
{
    const gbx_component_schema *type = gbx_schema_find(source->schema, given->key);
    if (type && given->type == GBX_JSON_NULL) {
        gbx_json_remove(components, given->key);
    } else if (!type || given->type != GBX_JSON_OBJECT ||
               !gbx_json_member(components, given->key)) {
        gbx_json_set(components, given->key, gbx_json_copy(given));
    } else {
        for (guint i = 0; i < gbx_json_length(given); i++) {
            const gbx_json *value = gbx_json_at(given, i);
            const gbx_schema_property *property = gbx_component_property(type, value->key);
            gbx_json_set(gbx_json_object_in(components, given->key),
                         property ? property->name : value->key, gbx_json_copy(value));
        }
    }
}

static void override_node(const gbx_source *source, gbx_source_node *node, const gbx_json *override)
{
    node->overridden = true;
    for (guint i = 0; i < gbx_json_length(override); i++) {
        const gbx_json *member = gbx_json_at(override, i);
        if (gbx_same_name(member->key, "components")) {
            for (guint j = 0; member->type == GBX_JSON_OBJECT && j < gbx_json_length(member); j++)
                override_component(source, gbx_json_object_in(node->json, "components"),
                                   gbx_json_at(member, j));
        } else if (!gbx_same_name(member->key, "materials")) {
            gbx_json_set(node->json, member->key, gbx_json_copy(member));
        }
    }
}

void gbx_source_apply_overrides(const gbx_source *source, const gbx_json *overrides)
{
    if (!gbx_read_object(source->reader, overrides, NULL)) return;
    for (guint i = 0; i < gbx_json_length(overrides); i++) {
        const gbx_json *override = gbx_json_at(overrides, i);
        g_autofree char *place =
            g_strdup_printf("%s: override \"%s\"", source->reader->place, override->key);
        gbx_reader reader = *source->reader;
        reader.place = place;
        g_autoptr(GPtrArray) nodes = find_nodes(source, &reader, override);
        if (nodes->len == 0) warn_of_no_node(source, &reader, override);
        if (nodes->len == 0 || !gbx_read_object(&reader, override, NULL)) continue;
        gbx_read_object(&reader, gbx_json_member(override, "components"), NULL);
        for (guint j = 0; j < nodes->len; j++) override_node(source, nodes->pdata[j], override);
        gbx_source_override_materials(source, &reader, nodes,
                                      gbx_json_member(override, "materials"));
    }
}
