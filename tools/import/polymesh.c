#include "tools/import/polymesh.h"

#include <cglm/cglm.h>

static void clear_face(gpointer face)
{
    g_array_unref(((gbx_polymesh_face *)face)->corners);
}

gbx_polymesh *gbx_polymesh_new(void)
{
    gbx_polymesh *mesh = g_new(gbx_polymesh, 1);
    *mesh = (gbx_polymesh){g_array_new(FALSE, FALSE, sizeof(gbx_polymesh_vertex)),
                           g_array_new(FALSE, FALSE, sizeof(gbx_polymesh_face)), 1};
    g_array_set_clear_func(mesh->faces, clear_face);
    return mesh;
}

void gbx_polymesh_free(gbx_polymesh *mesh)
{
    g_array_unref(mesh->vertices);
    g_array_unref(mesh->faces);
    g_free(mesh);
}

guint32 gbx_polymesh_add_vertex(gbx_polymesh *mesh, const float at[3])
{
    const gbx_polymesh_vertex vertex = {{at[0], at[1], at[2]}};
    return g_array_append_val(mesh->vertices, vertex)->len - 1;
}

void gbx_polymesh_add_face(gbx_polymesh *mesh, gbx_polymesh_face like, const guint32 *corners,
                           guint count)
{
    like.corners = g_array_append_vals(g_array_new(FALSE, FALSE, sizeof(guint32)), corners, count);
    g_array_append_val(mesh->faces, like);
}

static void area_vector(const gbx_polymesh *mesh, const guint32 corners[3], vec3 area)
{
    vec3 sides[2];
    for (int i = 0; i < 2; i++)
        glm_vec3_sub(gbx_polymesh_position(mesh, corners[i + 1]),
                     gbx_polymesh_position(mesh, corners[0]), sides[i]);
    glm_vec3_cross(sides[0], sides[1], area);
}

void gbx_polymesh_normal(const gbx_polymesh *mesh, const gbx_polymesh_face *face, float normal[3])
{
    glm_vec3_zero(normal);
    for (guint i = 2; i < face->corners->len; i++) {
        vec3 area;
        area_vector(mesh,
                    (guint32[]){gbx_face_vertex(face, 0), gbx_face_vertex(face, i - 1),
                                gbx_face_vertex(face, i)},
                    area);
        glm_vec3_add(normal, area, normal);
    }
    glm_vec3_normalize(normal);
}

static float turn(const gbx_polymesh *mesh, guint32 a, guint32 b, guint32 c, vec3 normal)
{
    vec3 area;
    area_vector(mesh, (guint32[]){a, b, c}, area);
    return glm_vec3_dot(area, normal);
}

/* A triangle that can be cut off: it turns the face's way, and no other corner touches it. */
static bool is_ear(const gbx_polymesh *mesh, const gbx_polymesh_face *left, guint tip, vec3 normal)
{
    const float flat = 1e-7F;
    const guint count = left->corners->len;
    const guint32 a = gbx_face_vertex(left, tip + count - 1), b = gbx_face_vertex(left, tip),
                  c = gbx_face_vertex(left, tip + 1);
    if (turn(mesh, a, b, c, normal) <= flat) return false;
    for (guint i = 2; i + 1 < count; i++) {
        guint32 other = gbx_face_vertex(left, tip + i);
        if (turn(mesh, a, b, other, normal) > -flat && turn(mesh, b, c, other, normal) > -flat &&
            turn(mesh, c, a, other, normal) > -flat)
            return false;
    }
    return true;
}

GArray *gbx_polymesh_triangles(const gbx_polymesh *mesh, const gbx_polymesh_face *face)
{
    GArray *triangles = g_array_new(FALSE, FALSE, sizeof(guint32));
    g_autoptr(GArray) corners = g_array_copy(face->corners);
    const gbx_polymesh_face left = {corners};
    vec3 normal;
    gbx_polymesh_normal(mesh, face, normal);
    while (corners->len >= 3) {
        guint tip = 0;
        while (tip + 1 < corners->len && !is_ear(mesh, &left, tip, normal)) tip++;
        for (guint i = 0; i < 3; i++)
            g_array_append_vals(triangles,
                                (guint32[]){gbx_face_vertex(&left, tip + corners->len - 1 + i)}, 1);
        g_array_remove_index(corners, tip);
    }
    return triangles;
}

/* A flat face takes its texture square on. A curved surface takes it along the nearest axis, so
 * that it runs on from face to face. */
static void texture_axes(vec3 normal, bool smooth, vec3 right, vec3 down)
{
    const float level = 0.999F;
    vec3 out = {normal[0], normal[1], normal[2]}, size;
    glm_vec3_abs(normal, size);
    if (smooth) {
        int axis = size[1] >= glm_vec3_max(size) ? 1 : size[0] > size[2] ? 0 : 2;
        glm_vec3_zero(out);
        out[axis] = glm_signf(normal[axis]);
    }
    glm_vec3_crossn(fabsf(out[1]) > level ? GLM_ZUP : GLM_YUP, out, right);
    glm_vec3_cross(right, out, down);
}

static gbx_polymesh_vertex *smooth_normals(const gbx_polymesh *mesh)
{
    gbx_polymesh_vertex *sums = g_new0(gbx_polymesh_vertex, mesh->vertices->len + 1);
    for (guint i = 0; i < mesh->faces->len; i++) {
        const gbx_polymesh_face *face = gbx_polymesh_face_at(mesh, i);
        vec3 normal;
        gbx_polymesh_normal(mesh, face, normal);
        for (guint j = 0; face->smooth && j < face->corners->len; j++)
            glm_vec3_muladds(normal, 1, sums[gbx_face_vertex(face, j)].at);
    }
    return sums;
}

static void add_triangles(gbx_source_model *model, const gbx_polymesh *mesh,
                          const gbx_polymesh_face *face, gbx_polymesh_vertex *normals)
{
    vec3 normal, right, down;
    gbx_polymesh_normal(mesh, face, normal);
    texture_axes(normal, face->smooth, right, down);
    g_autoptr(GArray) triangles = gbx_polymesh_triangles(mesh, face);
    for (guint i = 0; i < triangles->len; i++) {
        guint32 index = g_array_index(triangles, guint32, i);
        float *at = gbx_polymesh_position(mesh, index);
        gbx_model_vertex vertex = {
            {at[0], at[1], at[2]},
            .uv = {glm_vec3_dot(at, right) / mesh->tile, glm_vec3_dot(at, down) / mesh->tile},
            .color = {1, 1, 1}};
        glm_vec3_normalize_to(face->smooth ? normals[index].at : normal, vertex.normal);
        g_array_append_val(model->indices, model->vertices->len);
        g_array_append_val(model->vertices, vertex);
    }
}

static const char *material_of(const gbx_polymesh_face *face)
{
    return face->material ? face->material : g_intern_static_string(GBX_DEFAULT_MATERIAL);
}

gbx_source_model *gbx_polymesh_model(const gbx_polymesh *mesh, const char *name)
{
    gbx_source_model *model = gbx_model_new();
    const gbx_model_node node = {gbx_model_add_string(model, name),
                                 -1,
                                 GLM_MAT4_IDENTITY_INIT,
                                 GLM_MAT4_IDENTITY_INIT,
                                 {.rotation = {0, 0, 0, 1}, .scale = {1, 1, 1}},
                                 GLM_MAT4_IDENTITY_INIT};
    g_array_append_val(model->nodes, node);
    g_autofree gbx_polymesh_vertex *normals = smooth_normals(mesh);
    g_autoptr(GHashTable) done = g_hash_table_new(NULL, NULL);
    for (guint i = 0; i < mesh->faces->len; i++) {
        const char *material = material_of(gbx_polymesh_face_at(mesh, i));
        if (!g_hash_table_add(done, (gpointer)material)) continue;
        gbx_model_part part = {model->materials->len, model->indices->len};
        for (guint j = i; j < mesh->faces->len; j++)
            if (material_of(gbx_polymesh_face_at(mesh, j)) == material)
                add_triangles(model, mesh, gbx_polymesh_face_at(mesh, j), normals);
        part.index_count = model->indices->len - part.first_index;
        const gbx_model_material white = {gbx_model_add_string(model, material), {1, 1, 1}, -1};
        g_array_append_val(model->materials, white);
        g_array_append_vals(model->instances, &(gbx_model_instance){.part = model->parts->len}, 1);
        g_array_append_val(model->parts, part);
    }
    return model;
}
