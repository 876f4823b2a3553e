/* What assimp leaves undone between an OBJ and its MTL. Both texts have been tidied. */
#include <string.h>

#include "tools/base/text.h"
#include "tools/import/child/reading.h"

/* Where the name after the next such keyword starts, or NULL. `from` is the start of a line. */
static const char *next_name(const char *from, const char *keyword)
{
    const gsize length = strlen(keyword);
    for (; from && *from; from = strchr(from, '\n') + 1)
        if (strncmp(from, keyword, length) == 0 && from[length] == ' ') return from + length + 1;
    return NULL;
}

#define EACH_NAME(text, keyword, at)                    \
    for (const char *at = next_name(text, keyword); at; \
         at = next_name(strchr(at, '\n') + 1, keyword))

static char *name_at(const char *at)
{
    return g_strndup(at, strcspn(at, "\n"));
}

void gbx_note_used_materials(gbx_reading *reading, const char *obj_text)
{
    EACH_NAME (obj_text, "usemtl", at) g_hash_table_add(reading->used_materials, name_at(at));
}

/* From the end of its heading to the next heading. */
static void append_definition(GString *text, const char *name, const char *heading_end)
{
    const char *next = strstr(heading_end, "\nnewmtl ");
    g_string_append_printf(text, "newmtl %s", name);
    g_string_append_len(text, heading_end, next ? next + 1 - heading_end : -1);
}

/* NULL unless exactly one name differs from it only in letter case. */
static const char *only_other_spelling(GHashTable *defined, const char *name)
{
    GHashTableIter each;
    const char *found = NULL;
    g_hash_table_iter_init(&each, defined);
    for (gpointer other; g_hash_table_iter_next(&each, &other, NULL);) {
        if (!gbx_same_name(other, name)) continue;
        if (found) return NULL;
        found = other;
    }
    return found;
}

GBytes *gbx_add_material_file(gbx_reading *reading, const char *mtl_text, gbx_report *report)
{
    g_autoptr(GHashTable) defined = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    EACH_NAME (mtl_text, "newmtl", at) {
        g_autofree char *name = name_at(at);
        if (!g_hash_table_insert(defined, g_strdup(name), strchr(at, '\n')))
            gbx_report_add(report, GBX_WARNING,
                           "the material \"%s\" is given twice, and the later values count; remove "
                           "or rename one",
                           name);
    }
    GString *text = g_string_new(mtl_text);
    g_autoptr(GList) used =
        g_list_sort(g_hash_table_get_keys(reading->used_materials), (GCompareFunc)g_strcmp0);
    for (const GList *name = used; name; name = name->next) {
        const char *other = g_hash_table_contains(defined, name->data)
                                ? NULL
                                : only_other_spelling(defined, name->data);
        if (other) append_definition(text, name->data, g_hash_table_lookup(defined, other));
    }
    g_string_append(reading->mtl_text, text->str);
    return g_string_free_to_bytes(text);
}

/* Leaves alone those that the option does not give. */
static void read_option(const char *statement, const char *option, float values[2])
{
    const char *at = strstr(statement, option);
    if (!at) return;
    at += strlen(option);
    for (int i = 0; i < 2; i++) {
        char *end;
        double value = g_ascii_strtod(at, &end);
        if (end == at) return;
        values[i] = (float)value;
        at = end;
    }
}

void gbx_read_mtl_mapping(const char *mtl_text, const char *material, gbx_uv_mapping *mapping)
{
    g_autofree char *heading = g_strconcat("newmtl ", material, "\n", NULL);
    const char *start = strstr(mtl_text, heading);
    const char *map = start ? strstr(start, "\nmap_Kd ") : NULL;
    if (!map || g_strstr_len(start, map - start, "\nnewmtl ")) return;
    g_autofree char *statement = g_strndup(map + 1, strcspn(map + 1, "\n"));
    float scale[2] = {1, 1}, offset[2] = {0};
    read_option(statement, " -s ", scale);
    read_option(statement, " -o ", offset);
    /* OBJ's V runs up the image. */
    const float matrix[2][3] = {{scale[0], 0, offset[0]}, {0, scale[1], 1 - scale[1] - offset[1]}};
    memcpy(mapping->matrix, matrix, sizeof matrix);
}
