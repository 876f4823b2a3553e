/* An override's `materials`. */
#include "tools/base/text.h"
#include "tools/project/material.h"
#include "tools/project/source_node.h"

/* Returns whether the node has a material of that name. `made` maps old materials to new ones, so
 * that nodes which shared a mesh still do. */
static bool change_node(const gbx_source *source, const gbx_source_node *node,
                        const gbx_material_change *change, GHashTable *made)
{
    gbx_source_model *model = source->level->model;
    bool found = false;
    for (guint i = 0; i < node->parts->len; i++) {
        guint32 *number = &g_array_index(node->parts, gbx_model_part, i).material;
        gbx_model_material material = g_array_index(model->materials, gbx_model_material, *number);
        if (!gbx_material_change_fits(change, model, &material)) continue;
        found = true;
        if (!g_hash_table_contains(made, GUINT_TO_POINTER(*number))) {
            g_hash_table_insert(made, GUINT_TO_POINTER(*number),
                                GUINT_TO_POINTER(model->materials->len));
            material = gbx_changed_material(source->project, model, material, change,
                                            source->reader->report);
            g_array_append_val(model->materials, material);
        }
        *number = GPOINTER_TO_UINT(g_hash_table_lookup(made, GUINT_TO_POINTER(*number)));
    }
    return found;
}

static char *advise(const gbx_source_model *model, const GPtrArray *nodes, const char *typed)
{
    g_autoptr(GPtrArray) names = g_ptr_array_new();
    for (guint i = 0; i < nodes->len; i++) {
        const GArray *parts = ((const gbx_source_node *)nodes->pdata[i])->parts;
        for (guint j = 0; j < parts->len; j++) {
            guint32 material = g_array_index(parts, gbx_model_part, j).material;
            const char *name = gbx_model_string(
                model, g_array_index(model->materials, gbx_model_material, material).name);
            if (!*name) name = "*";
            if (!g_ptr_array_find_with_equal_func(names, name, g_str_equal, NULL))
                g_ptr_array_add(names, (gpointer)name);
        }
    }
    g_ptr_array_add(names, NULL);
    return gbx_advice(typed, (const char *const *)names->pdata);
}

void gbx_source_override_materials(const gbx_source *source, const gbx_reader *reader,
                                   const GPtrArray *nodes, const gbx_json *materials)
{
    gbx_source_model *model = source->level->model;
    g_autoptr(GPtrArray) changes = gbx_material_changes_new();
    gbx_read_material_changes(reader, source->project, materials, changes);
    for (guint i = 0; i < changes->len; i++) {
        const gbx_material_change *change = changes->pdata[i];
        const gbx_json *json = change->json;
        g_autoptr(GHashTable) made = g_hash_table_new(NULL, NULL);
        bool found = false;
        for (guint j = 0; j < nodes->len; j++)
            found |= change_node(source, nodes->pdata[j], change, made);
        if (found) continue;
        g_autofree char *advice = advise(model, nodes, json->key);
        gbx_report_add(reader->report, GBX_WARNING,
                       "%s: %s: there is no material \"%s\" to override; %s (line %d)",
                       reader->file, reader->place, json->key, advice, json->line);
    }
}
