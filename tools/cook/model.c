#include "tools/cook/model.h"

#include <math.h>

#include "tools/base/cache.h"
#include "tools/cook/chunks.h"
#include "tools/import/builtin.h"
#include "tools/import/import.h"

enum { MAX_TEXTURES = 255 };

static gbx_cooked_model *cooked_model_new(void)
{
    gbx_cooked_model *cooked = g_new0(gbx_cooked_model, 1);
    cooked->textures = g_ptr_array_new_with_free_func((GDestroyNotify)g_bytes_unref);
    cooked->texture_names = g_ptr_array_new_with_free_func(g_free);
    return cooked;
}

void gbx_cooked_model_free(gbx_cooked_model *model)
{
    g_bytes_unref(model->mesh);
    g_ptr_array_unref(model->textures);
    g_ptr_array_unref(model->texture_names);
    g_free(model);
}

/* A face of a few metres sorts well among people and furniture. The units of a very large model are
 * probably not metres, so there the limit follows its size. */
static float max_edge_steps(const gbx_surface *surface, const GArray *triangles,
                            const gbx_asset_settings *settings)
{
    const double room_sized_metres = 4, parts_across = 12;
    gbx_bounds bounds = gbx_triangle_bounds(triangles);
    double size = MAX(bounds.max[0] - bounds.min[0],
                      MAX(bounds.max[1] - bounds.min[1], bounds.max[2] - bounds.min[2]));
    double metres =
        settings->max_edge > 0 ? settings->max_edge : MAX(room_sized_metres, size / parts_across);
    return (float)MIN(ldexp(metres, surface->grid_bits) + 2, GBX_MAX_EDGE_STEPS);
}

/* UVs that no texture reads would only keep triangles from being joined. */
static void drop_unused_uvs(GArray *triangles, const gbx_source_model *model)
{
    for (guint i = 0; i < 3 * triangles->len; i++) {
        gbx_triangle *triangle = &g_array_index(triangles, gbx_triangle, i / 3);
        if (g_array_index(model->materials, gbx_model_material, triangle->material).image < 0)
            triangle->corners[i % 3].uv[0] = triangle->corners[i % 3].uv[1] = 0;
    }
}

static bool check_size(const gbx_surface *surface, GError **error)
{
    if (surface->faces->len == 0)
        return gbx_set_error(error, "it has no triangles to draw; export a mesh with faces, and "
                                    "keep more of them if it is simplified");
    if (surface->faces->len <= GBX_MAX_FACES) return true;
    return gbx_set_error(
        error,
        "it cooks to more than %d faces; set \"max_triangles\" for it, or tile its textures less",
        GBX_MAX_FACES);
}

static gbx_cooked_model *cook(const gbx_source_model *model, const gbx_asset_settings *settings,
                              gbx_report *report, GError **error)
{
    g_autoptr(GArray) triangles = gbx_model_triangles(model);
    drop_unused_uvs(triangles, model);
    g_autoptr(gbx_surface) surface = gbx_surface_new(triangles, error);
    if (!surface) return NULL;
    if (settings->max_triangles && surface->faces->len > (guint)settings->max_triangles) {
        gbx_surface_simplify(surface, (guint)settings->max_triangles);
        gbx_report_add(report, GBX_NOTE, "simplified from %u to %u triangles", triangles->len,
                       surface->faces->len);
    }
    if (!check_size(surface, error)) return NULL;

    gbx_surface_pair(surface);
    g_auto(gbx_texture_plans) plans = gbx_plan_textures(surface, model, settings);
    if (plans.textures->len > MAX_TEXTURES) {
        gbx_set_error(error, "it has %u textures, and the limit is %d; combine them into atlases",
                      plans.textures->len, MAX_TEXTURES);
        return NULL;
    }
    gbx_cut_tiles(surface, &plans);
    if (!check_size(surface, error)) return NULL;
    gbx_surface_close_junctions(surface);
    gbx_surface_bisect(surface, max_edge_steps(surface, triangles, settings));
    if (!check_size(surface, error)) return NULL;
    gbx_surface_pair(surface);
    gbx_surface_add_backs(surface, model, settings->sides);

    g_auto(gbx_packed_mesh) mesh = gbx_pack_faces(surface, model, &plans);
    g_autoptr(GArray) chunk_sizes = gbx_divide_into_chunks(&mesh);
    gbx_cooked_model *cooked = cooked_model_new();
    cooked->mesh = gbx_write_mesh(&mesh, chunk_sizes, plans.textures->len);
    for (guint i = 0; i < plans.textures->len; i++) {
        const gbx_texture_plan *plan = &g_array_index(plans.textures, gbx_texture_plan, i);
        const char *name = gbx_model_string(
            model, g_array_index(model->images, gbx_model_image, plan->image).name);
        g_ptr_array_add(cooked->textures, gbx_cook_texture(model, plan, report));
        g_ptr_array_add(cooked->texture_names, g_utf8_make_valid(name, -1));
    }
    return cooked;
}

gbx_cooked_model *gbx_cook_model(const gbx_source_model *model, const gbx_asset_settings *settings,
                                 gbx_report *report)
{
    g_autoptr(GError) error = NULL;
    gbx_cooked_model *cooked = cook(model, settings, report, &error);
    if (!cooked) gbx_report_error(report, NULL, error);
    return cooked;
}

/* The mesh, the named textures, and what cooking had to say. */
#define CACHED_TYPE "(aya(say)a(us))"

static GVariant *to_variant(const gbx_cooked_model *cooked, const gbx_report *report)
{
    GVariantBuilder textures;
    g_variant_builder_init(&textures, G_VARIANT_TYPE("a(say)"));
    for (guint i = 0; i < cooked->textures->len; i++)
        g_variant_builder_add(&textures, "(s@ay)", cooked->texture_names->pdata[i],
                              gbx_bytes_to_variant(cooked->textures->pdata[i]));
    return g_variant_new("(@aya(say)@a(us))", gbx_bytes_to_variant(cooked->mesh), &textures,
                         gbx_report_to_variant(report));
}

/* A copy, because bytes inside a variant are not aligned. */
static GBytes *copy_bytes(GVariant *bytes)
{
    return g_bytes_new(g_variant_get_data(bytes), g_variant_get_size(bytes));
}

static gbx_cooked_model *from_variant(GVariant *cached, gbx_report *report)
{
    g_autoptr(GVariant) mesh = NULL, diagnostics = NULL;
    g_autoptr(GVariantIter) textures = NULL;
    g_variant_get(cached, "(@aya(say)@a(us))", &mesh, &textures, &diagnostics);
    gbx_cooked_model *cooked = cooked_model_new();
    cooked->mesh = copy_bytes(mesh);
    const char *name;
    GVariant *texture;
    while (g_variant_iter_loop(textures, "(&s@ay)", &name, &texture)) {
        g_ptr_array_add(cooked->textures, copy_bytes(texture));
        g_ptr_array_add(cooked->texture_names, g_strdup(name));
    }
    gbx_report_add_variant(report, diagnostics);
    return cooked;
}

static gbx_cooked_model *cook_or_find(const gbx_project *project, const char *asset,
                                      gbx_report *report)
{
    gbx_asset_settings settings = gbx_project_asset_settings(project, asset);
    g_autoptr(gbx_source_model) builtin = gbx_builtin_model(asset);
    if (builtin) return gbx_cook_model(builtin, &settings, report);

    g_autofree char *path = g_canonicalize_filename(asset, project->folder);
    g_autofree char *cache = gbx_project_cache_folder(project);
    g_autofree char *key =
        g_strdup_printf("model %s %d %d %d %a %d", path, settings.bits, settings.max_size,
                        settings.max_triangles, settings.max_edge, settings.sides);
    g_autoptr(GVariant) cached = gbx_cache_find(cache, key, CACHED_TYPE);
    if (cached) return from_variant(cached, report);

    g_autoptr(gbx_source_model) model = gbx_import(path, report);
    gbx_cooked_model *cooked = model ? gbx_cook_model(model, &settings, report) : NULL;
    if (!cooked) return NULL;
    g_auto(GStrv) sources = gbx_model_sources(model);
    gbx_cache_store(cache, key, (const char *const *)sources, to_variant(cooked, report));
    return cooked;
}

gbx_cooked_model *gbx_cook_model_asset(const gbx_project *project, const char *asset,
                                       gbx_report *report)
{
    g_autoptr(gbx_report) own = gbx_report_new();
    gbx_cooked_model *cooked = cook_or_find(project, asset, own);
    gbx_report_merge(report, asset, own);
    return cooked;
}
