#include "tools/cook/model.h"

#include <math.h>

#include "tools/cook/chunks.h"
#include "tools/cook/model_stretch.h"

enum { MAX_TEXTURES = 255 };

typedef struct {
    const gbx_source_model *model;
    const gbx_asset_settings *settings;
    const double *stretch; /* from the triangles' axes to metres in the world */
    GHashTable *textures;
    gbx_report *report;
} cooking;

gbx_cooked_model *gbx_cooked_model_new(void)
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
static double max_edge_metres(const cooking *job, const GArray *triangles)
{
    const double room_sized_metres = 4, parts_across = 12;
    if (job->settings->max_edge > 0) return job->settings->max_edge;
    gbx_bounds bounds = gbx_triangle_bounds(triangles);
    double size = 0;
    for (int axis = 0; axis < 3; axis++)
        size = MAX(size, (bounds.max[axis] - bounds.min[axis]) * job->stretch[axis]);
    return MAX(room_sized_metres, size / parts_across);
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

GHashTable *gbx_cooked_textures_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
}

static GBytes *cook_texture_once(const cooking *job, const gbx_texture_plan *plan)
{
    g_autofree char *key = g_strdup_printf(
        "%d %u %d %u %u %d %d %d %d", plan->image, plan->alpha_cutoff, plan->bits, plan->size[0],
        plan->size[1], plan->wrap[0], plan->wrap[1], plan->window[0], plan->window[1]);
    if (!g_hash_table_contains(job->textures, key))
        g_hash_table_insert(job->textures, g_strdup(key),
                            gbx_cook_texture(job->model, plan, job->report));
    return g_bytes_ref(g_hash_table_lookup(job->textures, key));
}

static gbx_cooked_model *cook(const cooking *job, GArray *triangles, GError **error)
{
    const gbx_source_model *model = job->model;
    const gbx_asset_settings *settings = job->settings;
    drop_unused_uvs(triangles, model);
    g_autoptr(gbx_surface) surface = gbx_surface_new(triangles, error);
    if (!surface) return NULL;
    if (settings->max_triangles && surface->faces->len > (guint)settings->max_triangles) {
        gbx_surface_simplify(surface, (guint)settings->max_triangles);
        gbx_report_add(job->report, GBX_NOTE, "simplified from %u to %u triangles", triangles->len,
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
    gbx_stretch stretch = gbx_surface_stretch(surface, job->stretch);
    double max_steps = ldexp(max_edge_metres(job, triangles), surface->grid_bits);
    gbx_surface_bisect(surface, (float)(max_steps + stretch.rounding));
    gbx_surface_unstretch(surface, &stretch);
    gbx_surface_bisect(surface, GBX_MAX_EDGE_STEPS);
    if (!check_size(surface, error)) return NULL;
    gbx_surface_pair(surface);
    stretch = gbx_surface_stretch(surface, job->stretch);
    gbx_surface_add_backs(surface, model, settings->sides);
    gbx_surface_unstretch(surface, &stretch);

    g_auto(gbx_packed_mesh) mesh = gbx_pack_faces(surface, model, &plans, job->stretch);
    g_autoptr(GArray) chunk_sizes = gbx_divide_into_chunks(&mesh);
    gbx_cooked_model *cooked = gbx_cooked_model_new();
    cooked->mesh = gbx_write_mesh(&mesh, chunk_sizes, plans.textures->len);
    for (guint i = 0; i < plans.textures->len; i++) {
        const gbx_texture_plan *plan = &g_array_index(plans.textures, gbx_texture_plan, i);
        const char *name = gbx_model_string(
            model, g_array_index(model->images, gbx_model_image, plan->image).name);
        g_ptr_array_add(cooked->textures, cook_texture_once(job, plan));
        g_ptr_array_add(cooked->texture_names, g_utf8_make_valid(name, -1));
    }
    return cooked;
}

static gbx_cooked_model *cook_or_report(const cooking *job, GArray *triangles)
{
    g_autoptr(GError) error = NULL;
    gbx_cooked_model *cooked = cook(job, triangles, &error);
    if (!cooked) gbx_report_error(job->report, NULL, error);
    return cooked;
}

gbx_cooked_model *gbx_cook_model(const gbx_source_model *model, const gbx_asset_settings *settings,
                                 gbx_report *report)
{
    g_autoptr(GArray) triangles = gbx_model_triangles(model);
    g_autoptr(GHashTable) textures = gbx_cooked_textures_new();
    return cook_or_report(&(cooking){model, settings, (double[]){1, 1, 1}, textures, report},
                          triangles);
}

gbx_cooked_model *gbx_cook_level_mesh(const gbx_level_mesh *mesh,
                                      const gbx_asset_settings *settings, GHashTable *textures,
                                      gbx_report *report)
{
    g_autoptr(GArray) triangles = gbx_level_mesh_triangles(mesh);
    return cook_or_report(&(cooking){mesh->level->model, settings, mesh->stretch, textures, report},
                          triangles);
}
