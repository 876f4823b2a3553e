#include "tools/import/builtin.h"

#include <cglm/cglm.h>

#include "tools/base/text.h"
#include "tools/import/blockout.h"

const char *const gbx_builtin_names[] = {"builtin:cube", "builtin:sphere", "builtin:ground", NULL};

/* A surface over u and v from 0 to 1, which faces the way of u × v. */
typedef void (*patch_point)(int side, float u, float v, gbx_model_vertex *vertex);

static void add_patch(gbx_source_model *model, patch_point point, int side, guint columns,
                      guint rows)
{
    guint32 first = model->vertices->len;
    for (guint row = 0; row <= rows; row++) {
        for (guint column = 0; column <= columns; column++) {
            float u = (float)column / (float)columns, v = (float)row / (float)rows;
            gbx_model_vertex vertex = {.uv = {u, 1 - v}, .color = {1, 1, 1}};
            point(side, u, v, &vertex);
            g_array_append_val(model->vertices, vertex);
            if (row == rows || column == columns) continue;
            guint32 a = first + row * (columns + 1) + column, b = a + 1, d = a + columns + 1,
                    c = d + 1;
            g_array_append_vals(model->indices, (guint32[]){a, b, d, b, c, d}, 6);
        }
    }
}

static void cube_point(int side, float u, float v, gbx_model_vertex *vertex)
{
    int axis = side / 2;
    float sign = side % 2 ? -1 : 1;
    vertex->normal[axis] = sign;
    vertex->position[axis] = sign / 2;
    vertex->position[(axis + 1) % 3] = sign * (u - 0.5F);
    vertex->position[(axis + 2) % 3] = v - 0.5F;
}

static void sphere_point(int side, float u, float v, gbx_model_vertex *vertex)
{
    (void)side;
    float around = 2 * GLM_PIf * u, ring = sinf(GLM_PIf * v);
    glm_vec3_copy((vec3){ring * sinf(around), -cosf(GLM_PIf * v), ring * cosf(around)},
                  vertex->normal);
    glm_vec3_scale(vertex->normal, 0.5F, vertex->position);
}

static void ground_point(int side, float u, float v, gbx_model_vertex *vertex)
{
    (void)side;
    glm_vec3_copy((vec3){u - 0.5F, 0, 0.5F - v}, vertex->position);
    vertex->normal[1] = 1;
}

gbx_source_model *gbx_builtin_model(const char *name)
{
    gbx_blockout shape;
    if (gbx_blockout_from_name(name, &shape)) {
        g_autoptr(gbx_polymesh) mesh = gbx_blockout_mesh(&shape);
        return gbx_polymesh_model(mesh, name);
    }
    g_autoptr(gbx_source_model) model = gbx_model_new();
    if (gbx_same_name(name, "builtin:cube"))
        for (int side = 0; side < 6; side++) add_patch(model, cube_point, side, 1, 1);
    if (gbx_same_name(name, "builtin:sphere")) add_patch(model, sphere_point, 0, 12, 8);
    if (gbx_same_name(name, "builtin:ground")) add_patch(model, ground_point, 0, 10, 10);
    if (model->indices->len == 0) return NULL;

    guint32 own_name = gbx_model_add_string(model, name);
    g_array_append_vals(model->materials,
                        &(gbx_model_material){.name = own_name, .color = {1, 1, 1}, .image = -1},
                        1);
    g_array_append_vals(
        model->nodes,
        &(gbx_model_node){.name = own_name, .parent = -1, .world = GLM_MAT4_IDENTITY_INIT}, 1);
    g_array_append_vals(model->parts, &(gbx_model_part){.index_count = model->indices->len}, 1);
    g_array_append_vals(model->instances, &(gbx_model_instance){0}, 1);
    return g_steal_pointer(&model);
}
