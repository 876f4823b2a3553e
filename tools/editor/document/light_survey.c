#include "tools/editor/document/light_survey.h"

#include <cglm/cglm.h>

#include "tools/base/files.h"
#include "tools/base/fixed.h"

/* Stores are replaced and never changed, so a survey can share them. */
static gbx_bake_records *joined(gbx_bake_records *first, gbx_bake_records *second)
{
    gbx_bake_records *all = gbx_bake_records_new();
    for (int i = 0; i < 2; i++) {
        gbx_bake_records *part = i ? second : first;
        g_autoptr(GList) records = part ? g_hash_table_get_values(part) : NULL;
        for (const GList *each = records; each; each = each->next)
            gbx_bake_records_add(all, each->data);
    }
    return all;
}

static void replace(gbx_bake_records **place, gbx_bake_records *records)
{
    g_clear_pointer(place, g_hash_table_unref);
    *place = records;
}

void gbx_light_store_clear(gbx_light_store *store)
{
    replace(&store->known, NULL);
    replace(&store->last, NULL);
}

static char *saved_file(const char *folder, const char *path)
{
    g_autofree char *relative = gbx_saved_bake_path(&(gbx_scene){.path = (char *)path});
    return g_canonicalize_filename(relative, folder);
}

void gbx_light_store_read(gbx_light_store *store, const gbx_workspace *work)
{
    g_autofree char *saved_path = saved_file(work->folder, work->scene->path),
                    *cached_path = gbx_cached_bake_path(work->project, work->scene);
    g_autoptr(gbx_bake_records) saved = gbx_bake_records_new(), cached = gbx_bake_records_new();
    gbx_bake_file_read(saved_path, saved);
    gbx_bake_file_read(cached_path, cached);
    g_autoptr(gbx_bake_records) both = joined(saved, cached);
    replace(&store->known, joined(store->known, both));
    if (!store->last) store->last = g_hash_table_ref(g_hash_table_size(saved) ? saved : cached);
}

void gbx_light_store_take(gbx_light_store *store, const gbx_workspace *work,
                          const gbx_light_survey *survey)
{
    if (!survey->records || gbx_light_survey_is_stale(survey)) return;
    if (!survey->traces) {
        replace(&store->last, g_hash_table_ref(survey->records));
        return;
    }
    replace(&store->known, joined(store->known, survey->records));
    g_autofree char *cached =
        gbx_cached_bake_path(work->project, &(gbx_scene){.path = survey->path});
    gbx_bake_file_write(cached, survey->records, NULL);
}

bool gbx_light_store_save(const gbx_light_store *store, const char *folder, const char *path,
                          GError **error)
{
    g_autofree char *file = saved_file(folder, path);
    g_autoptr(gbx_bake_records) old = gbx_bake_records_new();
    if (!store->last || g_hash_table_size(store->last) == 0) return true;
    if (gbx_bake_file_read(file, old) == GBX_BAKE_NEWER)
        gbx_set_error(error, "a newer Greybox wrote it, so it is left as it is");
    else if (gbx_bake_file_write(file, store->last, error))
        return true;
    return gbx_blame_file(error, file);
}

static void free_lit_mesh(gpointer mesh)
{
    g_array_unref(((gbx_lit_mesh *)mesh)->triangles);
    g_free(mesh);
}

gbx_light_survey *gbx_light_survey_new(const gbx_workspace *work, const gbx_light_store *store,
                                       bool traces)
{
    gbx_light_survey *survey = g_new(gbx_light_survey, 1);
    *survey = (gbx_light_survey){
        g_strdup(work->folder),
        g_strdup(work->scene->path),
        work->revision,
        g_hash_table_ref(work->drafts),
        gbx_catalog_ref(work->catalog),
        g_hash_table_ref(store->known),
        g_hash_table_ref(store->last),
        traces,
        .lit_meshes = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_lit_mesh),
        .report = gbx_report_new()};
    return survey;
}

void gbx_light_survey_free(gbx_light_survey *survey)
{
    g_free(survey->folder);
    g_free(survey->path);
    g_hash_table_unref(survey->drafts);
    gbx_catalog_unref(survey->catalog);
    g_hash_table_unref(survey->known);
    g_hash_table_unref(survey->last);
    g_clear_pointer(&survey->records, g_hash_table_unref);
    g_hash_table_unref(survey->lit_meshes);
    gbx_report_free(survey->report);
    g_free(survey);
}

static gbx_model_vertex lit_vertex(const gbx_surface *surface, const gbx_corner *corner,
                                   const gbx_texture_plan *plan)
{
    gbx_model_vertex vertex = {0};
    for (int axis = 0; axis < 3; axis++)
        vertex.position[axis] =
            (float)gbx_from_fixed(surface->center[axis]) +
            ldexpf((float)gbx_corner_at(surface, corner)[axis], -surface->grid_bits);
    /* A mirror's window holds the image twice. */
    for (int axis = 0; axis < 2 && plan; axis++)
        vertex.uv[axis] = corner->uv[axis] *
                          (plan->window[axis] && plan->wrap[axis] == GBX_WRAP_MIRROR ? 2.F : 1);
    glm_vec3_mul((float *)corner->color, (float *)corner->light, vertex.color);
    return vertex;
}

static gbx_lit_mesh *lit_mesh_of(const gbx_surface *surface, const gbx_shape *shape,
                                 guint *color_bytes)
{
    gbx_lit_mesh *mesh = g_new(gbx_lit_mesh, 1);
    mesh->triangles = g_array_new(FALSE, FALSE, sizeof(gbx_triangle));
    for (guint i = 0; i < surface->faces->len; i++) {
        const gbx_face *face = &g_array_index(surface->faces, gbx_face, i);
        gbx_face halves[2];
        const guint count = gbx_face_triangles(face, halves);
        *color_bytes += 3 * face->count;
        for (guint half = 0; half < count; half++) {
            gbx_triangle triangle = {.material = face->material};
            for (int j = 0; j < 3; j++)
                triangle.corners[j] = lit_vertex(surface, &halves[half].corners[j],
                                                 gbx_plan_of(&shape->plans, face->material));
            g_array_append_val(mesh->triangles, triangle);
        }
    }
    mesh->hash =
        gbx_bake_hash(0, mesh->triangles->data, mesh->triangles->len * sizeof(gbx_triangle));
    return mesh;
}

static void take_result(gbx_light_survey *survey, gbx_mesh_uses *uses, const gbx_scene_bake *bake)
{
    survey->records = g_hash_table_ref(bake->records);
    survey->counts = bake->counts;
    gbx_outline outline = gbx_outline_of_scene(uses->scene);
    gbx_item *item = outline.items;
    for (guint i = 0; i < uses->list->len; i++) {
        const gbx_mesh_use *use = uses->list->pdata[i];
        const gbx_surface *surface = g_hash_table_lookup(bake->surfaces, use);
        while (item->node != use->actor) item++;
        if (surface)
            g_hash_table_insert(survey->lit_meshes, g_strdup(item->key),
                                lit_mesh_of(surface, gbx_mesh_use_shape(uses, use, survey->report),
                                            &survey->color_bytes));
    }
    gbx_outline_clear(&outline);
}

static bool tell_progress(void *context, double fraction)
{
    gbx_light_survey *survey = context;
    g_atomic_int_set(&survey->permille, (gint)(fraction * 1000));
    return !g_atomic_int_get(&survey->cancelled);
}

void gbx_light_survey_run(gbx_light_survey *survey)
{
    gbx_drafts_use(survey->drafts);
    g_autoptr(gbx_report) shown_already = gbx_report_new();
    g_autoptr(gbx_project) project = gbx_project_load(survey->folder, shown_already);
    g_autoptr(gbx_scene) scene =
        project ? gbx_scene_load(project, survey->path, survey->catalog->schema, shown_already)
                : NULL;
    if (scene) {
        g_auto(gbx_mesh_uses) uses = gbx_find_mesh_uses(project, scene, shown_already);
        const double spacing = gbx_probe_spacing(scene, survey->catalog->prefabs);
        g_autoptr(gbx_scene_bake) bake =
            survey->traces
                ? gbx_bake_scene(&uses, spacing, survey->known,
                                 (gbx_progress){tell_progress, survey}, survey->report)
                : gbx_recall_bake(&uses, spacing, survey->known, survey->last, survey->report);
        if (bake) take_result(survey, &uses, bake);
    }
    gbx_drafts_use(NULL);
}

bool gbx_light_survey_is_stale(const gbx_light_survey *survey)
{
    return !survey->traces && (survey->counts.meshes_baked || survey->counts.probes_baked);
}
