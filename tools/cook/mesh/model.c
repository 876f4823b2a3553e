#include "tools/cook/mesh/model.h"

#include <cglm/cglm.h>

#include "tools/cook/animation/rig.h"
#include "tools/cook/mesh/chunks.h"
#include "tools/cook/surface/stretch.h"

enum { MAX_TEXTURES = 255 };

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
static double max_edge_metres(const gbx_model_job *job, const GArray *triangles)
{
    const double room_sized_metres = 4, parts_across = 12;
    if (job->settings->max_edge > 0) return job->settings->max_edge;
    gbx_bounds bounds = gbx_triangle_bounds(triangles);
    double size = 0;
    for (int axis = 0; axis < 3; axis++)
        size = MAX(size, (bounds.max[axis] - bounds.min[axis]) * job->stretch[axis]);
    return MAX(room_sized_metres, size / parts_across);
}

static void apply_materials(GArray *triangles, const gbx_source_model *model)
{
    for (guint i = 0; i < triangles->len; i++) {
        gbx_triangle *triangle = &g_array_index(triangles, gbx_triangle, i);
        const gbx_model_material *material =
            &g_array_index(model->materials, gbx_model_material, triangle->material);
        gbx_model_vertex *corners = triangle->corners;
        vec3 sides[2];
        glm_vec3_sub(corners[1].position, corners[0].position, sides[0]);
        glm_vec3_sub(corners[2].position, corners[0].position, sides[1]);
        for (gbx_model_vertex *corner = corners; corner != corners + 3; corner++) {
            if (material->face_normals) glm_vec3_crossn(sides[0], sides[1], corner->normal);
            if (material->tiling[0] != 0 || material->tiling[1] != 0)
                glm_vec2_mul(corner->uv, (float *)material->tiling, corner->uv);
            /* UVs that no texture reads would only keep triangles from being joined. */
            if (material->image < 0) glm_vec2_zero(corner->uv);
        }
    }
}

static bool check_size(const gbx_surface *surface, GError **error)
{
    if (surface->faces->len == 0)
        return gbx_set_error(error, "it has no triangles to draw; export a mesh with faces, and "
                                    "keep more of them if it is simplified");
    if (surface->faces->len <= GBX_MAX_FACES) return true;
    return gbx_set_error(error,
                         "it cooks to more than %d faces; set \"max_triangles\" for it, tile its "
                         "textures less, or subdivide it less",
                         GBX_MAX_FACES);
}

GHashTable *gbx_cooked_textures_new(void)
{
    return g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_bytes_unref);
}

static gbx_shape *make_shape(const gbx_model_job *job, GArray *triangles, GError **error)
{
    const gbx_source_model *model = job->model;
    const gbx_asset_settings *settings = job->settings;
    apply_materials(triangles, model);
    const gbx_rig *rig = job->rig;
    g_autoptr(gbx_surface) surface =
        rig ? gbx_surface_on_grid(triangles, rig->skeleton.center, rig->skeleton.grid_bits)
            : gbx_surface_new(triangles, error);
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
    /* Subdividing will shorten them further. */
    double max_steps =
        ldexp(max_edge_metres(job, triangles), surface->grid_bits) * (settings->subdivisions + 1);
    gbx_surface_bisect(surface, (float)(max_steps + stretch.rounding));
    gbx_surface_unstretch(surface, &stretch);
    gbx_surface_bisect(surface, GBX_MAX_EDGE_STEPS);
    if (!check_size(surface, error)) return NULL;
    gbx_surface_pair(surface);
    stretch = gbx_surface_stretch(surface, job->stretch);
    gbx_surface_add_backs(surface, model, settings->sides);
    gbx_surface_unstretch(surface, &stretch);
    gbx_surface_layer(surface, job->stretch);
    gbx_surface_subdivide(surface, (guint)settings->subdivisions);
    if (!check_size(surface, error)) return NULL;
    gbx_shape shape = {g_steal_pointer(&surface), plans};
    plans = (gbx_texture_plans){0};
    return g_memdup2(&shape, sizeof shape);
}

gbx_shape *gbx_shape_model(const gbx_model_job *job, GArray *triangles)
{
    g_autoptr(GError) error = NULL;
    gbx_shape *shape = make_shape(job, triangles, &error);
    if (!shape) gbx_report_error(job->report, NULL, error);
    return shape;
}

void gbx_shape_free(gbx_shape *shape)
{
    gbx_surface_free(shape->surface);
    gbx_texture_plans_clear(&shape->plans);
    g_free(shape);
}

GArray *gbx_job_triangles(const gbx_model_job *job, const gbx_level_mesh *level_mesh)
{
    return level_mesh ? gbx_level_mesh_triangles(level_mesh) : gbx_model_triangles(job->model);
}

gbx_cooked_model *gbx_cook_job(gbx_model_job *job, const gbx_level_mesh *level_mesh)
{
    g_autoptr(GArray) triangles = gbx_job_triangles(job, level_mesh);
    const gbx_clip_choice *clips = job->settings->chosen_clips;
    g_autoptr(GError) error = NULL;
    g_autoptr(gbx_rig) rig = NULL;
    if (clips && (!level_mesh || gbx_level_node_is_skinned(level_mesh->level, level_mesh->node)))
        job->rig = rig = gbx_rig_new(job->model, level_mesh, clips, job->report, &error);
    if (error) {
        gbx_report_error(job->report, NULL, error);
        return NULL;
    }
    g_autoptr(gbx_shape) shape = gbx_shape_model(job, rig ? rig->triangles : triangles);
    return shape ? gbx_finish_model(job, shape) : NULL;
}

gbx_cooked_model *gbx_cook_model(const gbx_source_model *model, const gbx_asset_settings *settings,
                                 gbx_report *report)
{
    g_autoptr(GHashTable) textures = gbx_cooked_textures_new();
    return gbx_cook_job(
        &(gbx_model_job){model, settings, (double[]){1, 1, 1}, textures, .report = report}, NULL);
}

gbx_cooked_model *gbx_cook_level_mesh(const gbx_level_mesh *mesh,
                                      const gbx_asset_settings *settings, GHashTable *textures,
                                      gbx_report *report)
{
    return gbx_cook_job(
        &(gbx_model_job){mesh->level->model, settings, mesh->stretch, textures, .report = report},
        mesh);
}
