#include "tools/cook/mesh/mesh_use.h"

#include "tools/base/cache.h"
#include "tools/base/text.h"
#include "tools/cook/mesh/model_assets.h"
#include "tools/import/blockout.h"
#include "tools/import/builtin.h"
#include "tools/import/import.h"

typedef struct {
    gbx_source_model *model; /* NULL if it could not be read */
    GHashTable *textures;
} restyled_model;

static void free_restyled(gpointer data)
{
    restyled_model *restyled = data;
    g_clear_pointer(&restyled->model, gbx_model_free);
    g_hash_table_unref(restyled->textures);
    g_free(restyled);
}

static void free_shape(gpointer shape)
{
    if (shape) gbx_shape_free(shape);
}

static void free_use(gpointer data)
{
    gbx_mesh_use *use = data;
    g_ptr_array_unref(use->changes);
    g_free(use->model_key);
    g_free(use->key);
    g_free(use);
}

static gbx_source_model *load_model(const gbx_project *project, const gbx_reference *reference,
                                    gbx_report *report)
{
    if (reference->level_mesh) return gbx_model_copy(reference->level_mesh->level->model);
    gbx_source_model *builtin = gbx_builtin_model(reference->asset);
    g_autofree char *path = g_canonicalize_filename(reference->asset, project->folder);
    return builtin ? builtin : gbx_import(path, report);
}

/* `parts` is of gbx_model_part. */
static GStrv names_in(const gbx_source_model *model, const GArray *parts)
{
    GStrv names = g_new0(char *, parts->len + 1);
    for (guint i = 0; i < parts->len; i++) {
        guint32 material = g_array_index(parts, gbx_model_part, i).material,
                name = g_array_index(model->materials, gbx_model_material, material).name;
        names[i] = g_utf8_make_valid(gbx_model_string(model, name), -1);
    }
    return names;
}

/* Cached, so that a build with nothing to cook imports nothing. */
static GStrv read_material_names(const gbx_project *project, const gbx_reference *reference)
{
    const gbx_level_mesh *level_mesh = reference->level_mesh;
    if (level_mesh) return names_in(level_mesh->level->model, level_mesh->parts);
    g_autofree char *cache = gbx_project_cache_folder(project),
                    *key = g_strconcat("materials ", project->folder, "/", reference->asset, NULL);
    g_autoptr(GVariant) cached = gbx_cache_find(cache, key, "as");
    if (cached) return g_variant_dup_strv(cached, NULL);
    g_autoptr(gbx_report) reported_later = gbx_report_new();
    g_autoptr(gbx_source_model) model = load_model(project, reference, reported_later);
    if (!model) return g_new0(char *, 1);
    GStrv names = names_in(model, model->parts);
    g_auto(GStrv) sources = gbx_model_sources(model);
    gbx_cache_store(cache, key, (const char *const *)sources,
                    g_variant_new_strv((const char *const *)names, -1));
    return names;
}

static const char *const *material_names(gbx_mesh_uses *uses, const gbx_reference *reference)
{
    char *key = g_strdup_printf("%s %p", reference->asset, (const void *)reference->level_mesh);
    GStrv names = g_hash_table_lookup(uses->material_names, key);
    if (!names) {
        names = read_material_names(uses->project, reference);
        g_hash_table_insert(uses->material_names, g_strdup(key), names);
    }
    g_free(key);
    return (const char *const *)names;
}

static void take_changes(gbx_mesh_uses *uses, gbx_mesh_use *use, const GPtrArray *changes,
                         GHashTable *fitted)
{
    for (guint i = 0; i < changes->len; i++) {
        const gbx_material_change *change = changes->pdata[i];
        bool fits = g_str_equal(change->json->key, "*");
        for (const char *const *name = fits ? NULL : material_names(uses, use->reference);
             name && *name; name++)
            fits = fits || gbx_same_name(*name, change->json->key);
        if (!fits) continue;
        g_ptr_array_add(use->changes, changes->pdata[i]);
        g_hash_table_add(fitted, changes->pdata[i]);
    }
}

static void make_keys(gbx_mesh_uses *uses, gbx_mesh_use *use)
{
    const gbx_level_mesh *level_mesh = use->reference->level_mesh;
    GString *key = g_string_new(NULL);
    g_string_printf(key, "%s/%s", uses->project->folder, use->reference->asset);
    if (level_mesh) {
        gpointer level = (gpointer)level_mesh->level;
        if (!g_hash_table_contains(uses->level_keys, level))
            g_hash_table_insert(uses->level_keys, level, gbx_describe_level_meshes(level));
        g_string_append(key, g_hash_table_lookup(uses->level_keys, level));
    }
    for (guint i = 0; i < use->changes->len; i++)
        gbx_material_change_describe(use->changes->pdata[i], key);
    use->model_key = g_string_free(key, FALSE);
    g_autofree char *settings = gbx_describe_asset_settings(&use->settings);
    use->key =
        g_strdup_printf("%s %u %s %a %a %a", use->model_key, level_mesh ? level_mesh->index : 0,
                        settings, use->stretch[0], use->stretch[1], use->stretch[2]);
}

static void add_use(gbx_mesh_uses *uses, const gbx_scene_node *actor, GHashTable *fitted)
{
    const gbx_mesh *mesh = gbx_scene_node_built_in(actor, "Mesh");
    const gbx_reference *reference = gbx_scene_node_model(actor, "Mesh");
    if (!reference || !reference->asset) return;
    gbx_mesh_use *use = g_new(gbx_mesh_use, 1);
    *use = (gbx_mesh_use){actor, mesh, reference, g_ptr_array_new(),
                          .settings = gbx_project_asset_settings(uses->project, reference->asset)};
    use->settings.subdivisions = mesh->subdivisions;
    if (reference->level_mesh) {
        memcpy(use->stretch, reference->level_mesh->stretch, sizeof use->stretch);
        use->settings.max_triangles =
            gbx_level_mesh_max_triangles(reference->level_mesh, use->settings.max_triangles);
    } else {
        gbx_scene_node_stretch(uses->scene, actor, use->stretch);
    }
    take_changes(uses, use, uses->scene->materials, fitted);
    /* Those of a source's actor, or of any group, reach the meshes below it. */
    g_autoptr(GSList) family = NULL;
    for (; actor; actor = actor->parent < 0 ? NULL : uses->scene->actors->pdata[actor->parent])
        family = g_slist_prepend(family, actor->materials);
    for (const GSList *each = family; each; each = each->next)
        take_changes(uses, use, each->data, fitted);
    make_keys(uses, use);
    g_ptr_array_add(uses->list, use);
}

static void warn_of_misfits(const gbx_mesh_uses *uses, const GPtrArray *changes, GHashTable *fitted,
                            gbx_report *report)
{
    for (guint i = 0; i < changes->len; i++) {
        const gbx_material_change *change = changes->pdata[i];
        if (g_hash_table_contains(fitted, change)) continue;
        g_autoptr(GPtrArray) names = g_ptr_array_new();
        g_autoptr(GList) lists = g_hash_table_get_values(uses->material_names);
        for (const GList *each = lists; each; each = each->next)
            for (char **name = each->data; *name; name++)
                if (**name && !g_ptr_array_find_with_equal_func(names, *name, g_str_equal, NULL))
                    g_ptr_array_add(names, *name);
        g_ptr_array_add(names, "*");
        g_ptr_array_add(names, NULL);
        g_autofree char *advice = gbx_advice(change->json->key, (const char *const *)names->pdata);
        gbx_report_add(report, GBX_WARNING,
                       "%s: no mesh here has a material \"%s\" to change; %s (line %d)",
                       change->file, change->json->key, advice, change->json->line);
    }
}

gbx_mesh_uses gbx_find_mesh_uses(const gbx_project *project, const gbx_scene *scene,
                                 gbx_report *report)
{
    gbx_mesh_uses uses = {
        project,
        scene,
        g_ptr_array_new_with_free_func(free_use),
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_restyled),
        g_hash_table_new_full(g_str_hash, g_str_equal, NULL, free_shape),
        g_hash_table_new_full(NULL, NULL, NULL, g_free),
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_strfreev)};
    g_autoptr(GHashTable) fitted = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < scene->actors->len; i++) add_use(&uses, scene->actors->pdata[i], fitted);
    warn_of_misfits(&uses, scene->materials, fitted, report);
    for (guint i = 0; i < scene->actors->len; i++)
        warn_of_misfits(&uses, ((gbx_scene_node *)scene->actors->pdata[i])->materials, fitted,
                        report);
    return uses;
}

void gbx_mesh_uses_clear(gbx_mesh_uses *uses)
{
    g_hash_table_unref(uses->models);
    g_hash_table_unref(uses->shapes);
    g_hash_table_unref(uses->level_keys);
    g_hash_table_unref(uses->material_names);
    g_ptr_array_unref(uses->list);
}

bool gbx_mesh_use_is_plain(const gbx_mesh_use *use)
{
    return use->changes->len == 0 && use->mesh->subdivisions == 0;
}

bool gbx_mesh_use_is_baked(const gbx_mesh_use *use)
{
    return use->mesh->lighting == GBX_LIGHTING_BAKED;
}

char *gbx_mesh_use_label(const gbx_mesh_use *use)
{
    const gbx_reference *reference = use->reference;
    return reference->level_mesh
               ? g_strdup_printf("%s: node \"%s\"", reference->asset, reference->level_mesh->name)
               : gbx_model_label(reference->asset);
}

const gbx_source_model *gbx_mesh_use_model(gbx_mesh_uses *uses, const gbx_mesh_use *use,
                                           gbx_report *report)
{
    restyled_model *restyled = g_hash_table_lookup(uses->models, use->model_key);
    if (restyled) return restyled->model;
    g_autoptr(gbx_report) own = gbx_report_new();
    gbx_source_model *model = load_model(uses->project, use->reference, own);
    gbx_report_merge(report, use->reference->asset, own);
    for (guint i = 0; model && i < use->changes->len; i++) {
        for (guint j = 0; j < model->materials->len; j++) {
            gbx_model_material *material = &g_array_index(model->materials, gbx_model_material, j);
            if (gbx_material_change_fits(use->changes->pdata[i], model, material))
                *material = gbx_changed_material(uses->project, model, *material,
                                                 use->changes->pdata[i], report);
        }
    }
    restyled = g_new(restyled_model, 1);
    *restyled = (restyled_model){model, gbx_cooked_textures_new()};
    g_hash_table_insert(uses->models, use->model_key, restyled);
    return model;
}

static gbx_model_job job_for(gbx_mesh_uses *uses, const gbx_mesh_use *use, gbx_report *report)
{
    const restyled_model *restyled = g_hash_table_lookup(uses->models, use->model_key);
    return (gbx_model_job){restyled->model, &use->settings, use->stretch, restyled->textures,
                           .report = report};
}

static void merge_report(gbx_report *report, const gbx_mesh_use *use, const gbx_report *own)
{
    g_autofree char *label = gbx_mesh_use_label(use);
    gbx_report_merge(report, label, own);
}

const gbx_shape *gbx_mesh_use_shape(gbx_mesh_uses *uses, const gbx_mesh_use *use,
                                    gbx_report *report)
{
    if (g_hash_table_contains(uses->shapes, use->key))
        return g_hash_table_lookup(uses->shapes, use->key);
    if (!gbx_mesh_use_model(uses, use, report)) return NULL;
    g_autoptr(gbx_report) own = gbx_report_new();
    const gbx_model_job job = job_for(uses, use, own);
    g_autoptr(GArray) triangles = gbx_job_triangles(&job, use->reference->level_mesh);
    gbx_shape *shape = gbx_shape_model(&job, triangles);
    merge_report(report, use, own);
    g_hash_table_insert(uses->shapes, use->key, shape);
    return shape;
}

gbx_cooked_model *gbx_cook_mesh_use(gbx_mesh_uses *uses, const gbx_mesh_use *use,
                                    const struct gbx_clip_choice *clips, gbx_report *report)
{
    if (!gbx_mesh_use_model(uses, use, report)) return NULL;
    g_autoptr(gbx_report) own = gbx_report_new();
    gbx_model_job job = job_for(uses, use, own);
    gbx_asset_settings settings = use->settings;
    settings.chosen_clips = clips;
    job.settings = &settings;
    gbx_cooked_model *cooked = gbx_cook_job(&job, use->reference->level_mesh);
    merge_report(report, use, own);
    return cooked;
}

gbx_cooked_model *gbx_finish_mesh_use(gbx_mesh_uses *uses, const gbx_mesh_use *use,
                                      gbx_surface *surface, gbx_report *report)
{
    const gbx_shape *shape = gbx_mesh_use_shape(uses, use, report);
    if (!shape) return NULL;
    const gbx_shape finished = {surface, shape->plans};
    g_autoptr(gbx_report) own = gbx_report_new();
    const gbx_model_job job = job_for(uses, use, own);
    gbx_cooked_model *cooked = gbx_finish_model(&job, &finished);
    merge_report(report, use, own);
    return cooked;
}

GStrv gbx_mesh_uses_sources(const gbx_mesh_uses *uses)
{
    g_autoptr(gbx_source_model) all = gbx_model_new();
    g_autoptr(GList) models = g_hash_table_get_values(uses->models);
    for (const GList *each = models; each; each = each->next) {
        const gbx_source_model *model = ((const restyled_model *)each->data)->model;
        g_auto(GStrv) sources = model ? gbx_model_sources(model) : NULL;
        for (char **path = sources; path && *path; path++) gbx_model_add_source(all, *path);
    }
    return gbx_model_sources(all);
}
