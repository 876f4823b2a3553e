#include "tools/cook/mesh/model_assets.h"

#include "tools/base/cache.h"
#include "tools/cook/animation/clip_choice.h"
#include "tools/import/builtin.h"
#include "tools/import/import.h"

GVariant *gbx_cooked_model_to_variant(const gbx_cooked_model *cooked, const gbx_report *report)
{
    GVariantBuilder textures;
    g_variant_builder_init(&textures, G_VARIANT_TYPE("a(say)"));
    for (guint i = 0; i < cooked->textures->len; i++)
        g_variant_builder_add(&textures, "(s@ay)", cooked->texture_names->pdata[i],
                              gbx_bytes_to_variant(cooked->textures->pdata[i]));
    return g_variant_new("(@aya(say)@a(us))", gbx_bytes_to_variant(cooked->mesh), &textures,
                         gbx_report_to_variant(report));
}

gbx_cooked_model *gbx_cooked_model_from_variant(GVariant *cached, gbx_report *report)
{
    g_autoptr(GVariant) mesh = NULL, diagnostics = NULL;
    g_autoptr(GVariantIter) textures = NULL;
    g_variant_get(cached, "(@aya(say)@a(us))", &mesh, &textures, &diagnostics);
    gbx_cooked_model *cooked = gbx_cooked_model_new();
    cooked->mesh = gbx_bytes_from_variant(mesh);
    const char *name;
    GVariant *texture;
    while (g_variant_iter_loop(textures, "(&s@ay)", &name, &texture)) {
        g_ptr_array_add(cooked->textures, gbx_bytes_from_variant(texture));
        g_ptr_array_add(cooked->texture_names, g_strdup(name));
    }
    gbx_report_add_variant(report, diagnostics);
    return cooked;
}

char *gbx_describe_asset_settings(const gbx_asset_settings *settings)
{
    return g_strdup_printf("%d %d %d %a %d %d %d %a", settings->bits, settings->max_size,
                           settings->max_triangles, settings->max_edge, settings->sides,
                           settings->subdivisions, settings->keeps_textures,
                           settings->detail_tolerance);
}

static char *cache_key(const char *kind, const char *path, const gbx_asset_settings *settings)
{
    g_autofree char *described = gbx_describe_asset_settings(settings);
    g_autofree char *clips = gbx_clip_choice_key(settings->chosen_clips);
    return g_strdup_printf("%s %s %s %s", kind, path, described, clips);
}

static gbx_cooked_model *cook_or_find(const gbx_project *project, const char *asset,
                                      const gbx_clip_choice *clips, gbx_report *report)
{
    gbx_asset_settings settings = gbx_project_asset_settings(project, asset);
    settings.chosen_clips = clips;
    g_autoptr(gbx_source_model) builtin = gbx_builtin_model(asset);
    if (builtin) return gbx_cook_model(builtin, &settings, report);

    g_autofree char *path = g_canonicalize_filename(asset, project->folder);
    g_autofree char *cache = gbx_project_cache_folder(project);
    g_autofree char *key = cache_key("model", path, &settings);
    g_autoptr(GVariant) cached = gbx_cache_find(cache, key, GBX_COOKED_MODEL_TYPE);
    if (cached) return gbx_cooked_model_from_variant(cached, report);

    g_autoptr(gbx_source_model) model = gbx_import(path, report);
    gbx_cooked_model *cooked = model ? gbx_cook_model(model, &settings, report) : NULL;
    if (!cooked) return NULL;
    g_auto(GStrv) sources = gbx_model_sources(model);
    gbx_cache_store(cache, key, (const char *const *)sources,
                    gbx_cooked_model_to_variant(cooked, report));
    return cooked;
}

gbx_cooked_model *gbx_cook_model_asset(const gbx_project *project, const char *asset,
                                       const struct gbx_clip_choice *clips, gbx_report *report)
{
    g_autoptr(gbx_report) own = gbx_report_new();
    gbx_cooked_model *cooked = cook_or_find(project, asset, clips, own);
    gbx_report_merge(report, asset, own);
    return cooked;
}

char *gbx_describe_level_meshes(const gbx_level *level)
{
    const GArray *materials = level->model->materials, *strings = level->model->strings;
    g_autoptr(GChecksum) hash = g_checksum_new(G_CHECKSUM_SHA1);
    g_checksum_update(hash, (const guchar *)materials->data,
                      (gssize)(materials->len * sizeof(gbx_model_material)));
    g_checksum_update(hash, (const guchar *)strings->data, strings->len);
    for (guint i = 0; i < level->meshes->len; i++) {
        const gbx_level_mesh *mesh = level->meshes->pdata[i];
        g_checksum_update(hash, (const guchar *)mesh->parts->data,
                          (gssize)(mesh->parts->len * sizeof(gbx_model_part)));
        g_checksum_update(hash, (const guchar *)mesh->to_actor, sizeof mesh->to_actor);
        g_checksum_update(hash, (const guchar *)mesh->stretch, sizeof mesh->stretch);
        g_checksum_update(hash, (const guchar *)&mesh->uses, sizeof mesh->uses);
    }
    return g_strdup(g_checksum_get_string(hash));
}

static guint count_triangles(const gbx_level_mesh *mesh)
{
    guint indices = 0;
    for (guint i = 0; i < mesh->parts->len; i++)
        indices += g_array_index(mesh->parts, gbx_model_part, i).index_count;
    return indices / 3;
}

/* A box or a wall has no triangles to spare, so the meshes with more give up the same share. */
enum { FEWEST_SIMPLIFIED = 24 };

static double share_to_keep(const gbx_level *level, gint32 max_triangles)
{
    double kept = 0, spare = 0;
    for (guint i = 0; i < level->meshes->len; i++) {
        const gbx_level_mesh *mesh = level->meshes->pdata[i];
        guint count = count_triangles(mesh), least = MIN(count, FEWEST_SIMPLIFIED);
        kept += (double)mesh->uses * least;
        spare += (double)mesh->uses * (count - least);
    }
    return spare > 0 ? CLAMP((max_triangles - kept) / spare, 0, 1) : 1;
}

gint32 gbx_level_mesh_max_triangles(const gbx_level_mesh *mesh, gint32 max_triangles)
{
    if (max_triangles == 0) return 0;
    guint spare = MAX(count_triangles(mesh), FEWEST_SIMPLIFIED) - FEWEST_SIMPLIFIED;
    return FEWEST_SIMPLIFIED + (gint32)(share_to_keep(mesh->level, max_triangles) * spare);
}

/* Returns a floating list of GBX_COOKED_MODEL_TYPE, or NULL after reporting why not. */
static GVariant *cook_level(const gbx_level *level, gbx_asset_settings settings, gbx_report *report)
{
    g_autoptr(GHashTable) textures = gbx_cooked_textures_new();
    g_autoptr(GVariantBuilder) list =
        g_variant_builder_new(G_VARIANT_TYPE("a" GBX_COOKED_MODEL_TYPE));
    const gint32 in_all = settings.max_triangles;
    bool failed = false;
    for (guint i = 0; i < level->meshes->len; i++) {
        const gbx_level_mesh *mesh = level->meshes->pdata[i];
        settings.max_triangles = gbx_level_mesh_max_triangles(mesh, in_all);
        g_autoptr(gbx_report) own = gbx_report_new(), placed = gbx_report_new();
        g_autoptr(gbx_cooked_model) cooked = gbx_cook_level_mesh(mesh, &settings, textures, own);
        g_autofree char *place = g_strdup_printf("node \"%s\"", mesh->name);
        gbx_report_merge(cooked ? placed : report, place, own);
        if (cooked) g_variant_builder_add_value(list, gbx_cooked_model_to_variant(cooked, placed));
        failed = failed || !cooked;
    }
    return failed ? NULL : g_variant_builder_end(list);
}

GPtrArray *gbx_cook_level(const gbx_project *project, const gbx_level *level,
                          const struct gbx_clip_choice *clips, gbx_report *report)
{
    gbx_asset_settings settings = gbx_project_asset_settings(project, level->asset);
    settings.chosen_clips = clips;
    g_autofree char *path = g_canonicalize_filename(level->asset, project->folder);
    g_autofree char *cache = gbx_project_cache_folder(project),
                    *meshes = gbx_describe_level_meshes(level);
    g_autofree char *key = cache_key(meshes, path, &settings);
    g_autoptr(gbx_report) own = gbx_report_new();
    g_autoptr(GVariant) list = gbx_cache_find(cache, key, "a" GBX_COOKED_MODEL_TYPE);
    if (!list) {
        list = cook_level(level, settings, own);
        g_auto(GStrv) sources = gbx_model_sources(level->model);
        if (list)
            gbx_cache_store(cache, key, (const char *const *)sources, g_variant_ref_sink(list));
    }
    GPtrArray *cooked = g_ptr_array_new_with_free_func((GDestroyNotify)gbx_cooked_model_free);
    for (gsize i = 0; list && i < g_variant_n_children(list); i++) {
        g_autoptr(GVariant) one = g_variant_get_child_value(list, i);
        g_ptr_array_add(cooked, gbx_cooked_model_from_variant(one, own));
    }
    gbx_report_merge(report, level->asset, own);
    return cooked;
}
