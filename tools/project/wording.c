#include "tools/project/wording.h"

#include <string.h>

#include "tools/base/files.h"
#include "tools/base/text.h"

static char *literals_in(const char *source)
{
    /* Comments and character constants are matched too, as a quote in them starts no string. */
    g_autoptr(GRegex) token = g_regex_new(
        "//[^\\n]*+|/\\*.*?\\*/|'(?:[^'\\\\\\n]|\\\\.)*+'|\"((?:[^\"\\\\\\n]++|\\\\.)*+)\"",
        G_REGEX_DOTALL, 0, NULL);
    g_autoptr(GMatchInfo) match = NULL;
    GString *literals = g_string_new(NULL);
    for (g_regex_match(token, source, 0, &match); g_match_info_matches(match);
         g_match_info_next(match, NULL)) {
        g_autofree char *literal = g_match_info_fetch(match, 1);
        if (literal) g_string_append(literals, literal);
    }
    return g_string_free(literals, FALSE);
}

GHashTable *gbx_script_wording(const gbx_project *project)
{
    GHashTable *wording = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, g_free);
    g_autofree char *folder = g_build_filename(project->folder, "scripts", NULL);
    g_auto(GStrv) files = gbx_folder_files(folder);
    for (char **file = files; *file; file++) {
        if (!gbx_has_extension(*file, "c") && !gbx_has_extension(*file, "h")) continue;
        g_autofree char *path = g_build_filename(folder, *file, NULL);
        g_autofree char *source = gbx_text_read(path, NULL);
        if (source)
            g_hash_table_insert(wording, g_build_filename("scripts", *file, NULL),
                                literals_in(source));
    }
    return wording;
}

static void add_strings(GString *wording, const gbx_component *component)
{
    const GArray *properties = component->type->properties;
    for (guint i = 0; i < properties->len; i++) {
        const gbx_schema_property *property = &g_array_index(properties, gbx_schema_property, i);
        if (property->kind != GBX_KIND_string) continue;
        for (guint item = 0; item < MAX(1, property->capacity); item++) {
            const char *text = (const char *)component->fields + gbx_item_offset(property, item);
            g_autofree char *valid = g_utf8_make_valid(text, (gssize)strnlen(text, property->size));
            g_string_append(wording, valid);
        }
    }
}

static void add_scenes(GString *wording, const GPtrArray *scenes)
{
    for (guint i = 0; i < scenes->len; i++) {
        const GPtrArray *actors = ((const gbx_scene *)scenes->pdata[i])->actors;
        for (guint j = 0; j < actors->len; j++) {
            const GPtrArray *components = ((const gbx_scene_node *)actors->pdata[j])->components;
            for (guint k = 0; k < components->len; k++) add_strings(wording, components->pdata[k]);
        }
    }
}

char *gbx_all_wording(const gbx_project *project, const gbx_inventory *inventory)
{
    GString *wording = g_string_new(NULL);
    g_autoptr(GHashTable) scripts = gbx_script_wording(project);
    GHashTableIter each;
    g_hash_table_iter_init(&each, scripts);
    for (gpointer literals; g_hash_table_iter_next(&each, NULL, &literals);)
        g_string_append(wording, literals);
    add_scenes(wording, inventory->scenes);
    add_scenes(wording, inventory->prefabs);
    return g_string_free(wording, FALSE);
}
