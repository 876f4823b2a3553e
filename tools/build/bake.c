#include "tools/build/bake.h"

#include "tools/build/sources.h"

static void clear_baked_scene(gpointer data)
{
    gbx_baked_scene *baked = data;
    g_free(baked->scene);
    g_free(baked->file);
}

static gbx_bake_records *bake_scene(const gbx_sources *sources, const gbx_scene *scene, bool anew,
                                    gbx_progress progress, gbx_baked_scene *baked,
                                    gbx_report *report)
{
    g_autofree char *saved = g_canonicalize_filename(baked->file, sources->project->folder),
                    *cached = gbx_cached_bake_path(sources->project, scene);
    g_autoptr(gbx_bake_records) known = gbx_bake_records_new();
    if (gbx_bake_file_read(saved, known) == GBX_BAKE_NEWER) {
        gbx_report_add(report, GBX_PROBLEM,
                       "%s: a newer Greybox wrote it, so it is left as it is; update Greybox, or "
                       "delete it",
                       baked->file);
        return NULL;
    }
    gbx_bake_file_read(cached, known);
    if (anew) g_hash_table_remove_all(known);
    g_auto(gbx_mesh_uses) uses = gbx_find_mesh_uses(sources->project, scene, report);
    g_autoptr(gbx_scene_bake) bake = gbx_bake_scene(
        &uses, gbx_probe_spacing(scene, sources->inventory.prefabs), known, progress, report);
    if (!bake) return NULL;
    baked->counts = bake->counts;
    return g_hash_table_ref(bake->records);
}

/* A scene that no longer bakes anything keeps no shadows of its past. */
static bool save(const gbx_project *project, const gbx_baked_scene *baked,
                 gbx_bake_records *records, gbx_report *report)
{
    g_autofree char *path = g_canonicalize_filename(baked->file, project->folder);
    g_autoptr(GError) error = NULL;
    if (g_hash_table_size(records) == 0 && !g_file_test(path, G_FILE_TEST_EXISTS)) return true;
    return gbx_bake_file_write(path, records, &error) ||
           gbx_report_error(report, baked->file, error);
}

GArray *gbx_bake_project(const char *folder, bool anew, gbx_progress progress, gbx_report *report)
{
    const guint problems = report->problem_count;
    g_auto(gbx_sources) sources = {0};
    if (!gbx_sources_load(&sources, folder, GBX_REGION_OF_PROJECT, report) ||
        report->problem_count != problems)
        return NULL;
    const GPtrArray *scenes = sources.inventory.scenes;
    g_autoptr(GPtrArray) records =
        g_ptr_array_new_with_free_func((GDestroyNotify)g_hash_table_unref);
    g_autoptr(GArray) results = g_array_new(FALSE, TRUE, sizeof(gbx_baked_scene));
    g_array_set_clear_func(results, clear_baked_scene);
    g_array_set_size(results, scenes->len);
    for (guint i = 0; i < scenes->len; i++) {
        const gbx_scene *scene = scenes->pdata[i];
        gbx_baked_scene *baked = &g_array_index(results, gbx_baked_scene, i);
        *baked = (gbx_baked_scene){g_strdup(scene->path), .file = gbx_saved_bake_path(scene)};
        gbx_bake_records *found = bake_scene(
            &sources, scene, anew,
            gbx_progress_part(progress, (double)i / scenes->len, (i + 1.0) / scenes->len), baked,
            report);
        if (found) g_ptr_array_add(records, found);
        if (!found && report->problem_count == problems) return NULL;
    }
    if (report->problem_count != problems) return NULL;
    for (guint i = scenes->len; i-- > 0;) {
        if (!save(sources.project, &g_array_index(results, gbx_baked_scene, i), records->pdata[i],
                  report))
            return NULL;
        if (g_hash_table_size(records->pdata[i]) == 0) g_array_remove_index(results, i);
    }
    return g_steal_pointer(&results);
}
