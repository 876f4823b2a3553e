#include "tools/project/inventory.h"

#include <string.h>

gint32 gbx_inventory_find(const GPtrArray *list, const char *path)
{
    for (guint i = 0; i < list->len; i++)
        if (g_str_equal(((const gbx_scene *)list->pdata[i])->path, path)) return (gint32)i;
    return -1;
}

typedef struct {
    gbx_inventory inventory;
    const gbx_project *project;
    const gbx_schema *schema;
    gbx_report *report;
} gathering;

static void add_prefabs_of(gathering *job, const gbx_scene *scene);

static void add_prefab(gathering *job, const char *path)
{
    if (gbx_inventory_find(job->inventory.prefabs, path) >= 0) return;
    gbx_scene *prefab = gbx_prefab_load(job->project, path, job->schema, job->report);
    if (!prefab) return;
    g_ptr_array_add(job->inventory.prefabs, prefab);
    add_prefabs_of(job, prefab);
}

static void add_prefabs_of(gathering *job, const gbx_scene *scene)
{
    g_autoptr(GPtrArray) references = gbx_scene_references(scene, GBX_KIND_prefab);
    for (guint i = 0; i < references->len; i++)
        add_prefab(job, ((const gbx_reference *)references->pdata[i])->asset);
}

/* gbx_add leaves the type's symbol in this section, as text. */
static bool is_added(const GPtrArray *scripts, const char *symbol)
{
    for (guint i = 0; i < scripts->len; i++) {
        g_autoptr(GBytes) section = gbx_object_file_section(scripts->pdata[i], ".gbx_added");
        gsize size = 0;
        const char *text = section ? g_bytes_get_data(section, &size) : NULL;
        for (gsize at = 0; at < size; at += strnlen(text + at, size - at) + 1)
            if (strncmp(text + at, symbol, size - at) == 0) return true;
    }
    return false;
}

gbx_inventory gbx_inventory_load(const gbx_project *project, const gbx_schema *schema,
                                 const GPtrArray *symbols, const GPtrArray *scripts,
                                 gbx_report *report)
{
    gathering job = {{g_ptr_array_new_with_free_func((GDestroyNotify)gbx_scene_free),
                      g_ptr_array_new_with_free_func((GDestroyNotify)gbx_scene_free),
                      g_ptr_array_new(), g_ptr_array_new()},
                     project,
                     schema,
                     report};
    for (guint i = 0; i < project->scene_paths->len; i++) {
        gbx_scene *scene = gbx_scene_load(project, project->scene_paths->pdata[i], schema, report);
        if (!scene) continue;
        g_ptr_array_add(job.inventory.scenes, scene);
        add_prefabs_of(&job, scene);
    }
    for (guint i = 0; i < symbols->len; i++) {
        gbx_symbol *symbol = symbols->pdata[i];
        if (!gbx_any_object_needs(scripts, symbol->name)) continue;
        g_ptr_array_add(job.inventory.symbols, symbol);
        if (symbol->kind == GBX_KIND_prefab) add_prefab(&job, symbol->path);
    }
    for (guint i = 0; i < schema->components->len; i++) {
        gbx_component_schema *type = schema->components->pdata[i];
        if (is_added(scripts, type->symbol)) g_ptr_array_add(job.inventory.added_types, type);
    }
    job.inventory.reshapes_colliders = gbx_any_object_needs(scripts, "gbx_collider_refresh");
    job.inventory.scripts = scripts;
    return job.inventory;
}

void gbx_inventory_clear(gbx_inventory *inventory)
{
    g_ptr_array_unref(inventory->scenes);
    g_ptr_array_unref(inventory->prefabs);
    g_ptr_array_unref(inventory->symbols);
    g_ptr_array_unref(inventory->added_types);
}
