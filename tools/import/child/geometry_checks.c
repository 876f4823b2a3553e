/* What a file can say and no game can show. */
#include <cglm/cglm.h>

#include "tools/import/child/reading.h"

enum { MAX_UV = 10000 };

static bool check_numbers(const gbx_source_model *model, const GArray *triangles, GError **error)
{
    for (guint i = 0; i < 3 * triangles->len; i++) {
        gbx_model_vertex *corner = &g_array_index(triangles, gbx_triangle, i / 3).corners[i % 3];
        if (!glm_vec3_isvalid(corner->position) || !isfinite(corner->uv[0]) ||
            !isfinite(corner->uv[1]))
            return gbx_set_error(error, "a vertex has a position or UV that is not a number; "
                                        "repair the mesh and export it again");
        guint32 material = g_array_index(triangles, gbx_triangle, i / 3).material;
        if (g_array_index(model->materials, gbx_model_material, material).image >= 0 &&
            MAX(fabsf(corner->uv[0]), fabsf(corner->uv[1])) > MAX_UV)
            return gbx_set_error(error, "its UVs reach beyond %d; tile its textures less", MAX_UV);
    }
    return true;
}

static bool have_an_area(const float *side, const float *other_side)
{
    vec3 normal;
    glm_vec3_cross((float *)side, (float *)other_side, normal);
    return !glm_vec3_eq(normal, 0);
}

/* A mesh that is only flattened still shows, and one that a clip moves may grow. */
static bool is_scaled_to_nothing(const gbx_source_model *model, guint32 index)
{
    const gbx_model_node *nodes = &g_array_index(model->nodes, gbx_model_node, 0);
    for (int axis = 0; axis < 3; axis++)
        if (have_an_area(nodes[index].world[axis], nodes[index].world[(axis + 1) % 3]))
            return false;
    for (gint32 above = (gint32)index; above >= 0; above = nodes[above].parent)
        if (nodes[above].animated) return false;
    return true;
}

static bool check_scales(const gbx_source_model *model, gbx_report *report)
{
    const guint problems = report->problem_count;
    for (guint i = 0; i < model->instances->len; i++) {
        const gbx_model_instance *instance =
            &g_array_index(model->instances, gbx_model_instance, i);
        if (instance->posed || !is_scaled_to_nothing(model, instance->node)) continue;
        gbx_report_add(
            report, GBX_PROBLEM,
            "node \"%s\": its scale, or a parent's, is zero; give it a size, or delete it",
            gbx_model_string(model,
                             g_array_index(model->nodes, gbx_model_node, instance->node).name));
    }
    return report->problem_count == problems;
}

/* Sound models have a few, so only the cooker refuses one that has nothing else. */
static void tell_of_faces_with_no_area(const GArray *triangles, gbx_report *report)
{
    guint count = 0;
    for (guint i = 0; i < triangles->len; i++) {
        gbx_model_vertex *corners = g_array_index(triangles, gbx_triangle, i).corners;
        vec3 sides[2];
        glm_vec3_sub(corners[1].position, corners[0].position, sides[0]);
        glm_vec3_sub(corners[2].position, corners[0].position, sides[1]);
        count += !have_an_area(sides[0], sides[1]);
    }
    if (count)
        gbx_report_add(report, GBX_NOTE, "triangles with no area, which cannot show: %u of %u",
                       count, triangles->len);
}

bool gbx_check_geometry(const gbx_reading *reading, GError **error)
{
    g_autoptr(GArray) triangles = gbx_model_triangles(reading->model);
    if (!check_numbers(reading->model, triangles, error) ||
        !check_scales(reading->model, reading->report))
        return false;
    tell_of_faces_with_no_area(triangles, reading->report);
    return true;
}
