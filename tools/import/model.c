#include "tools/import/model.h"

#include <cglm/cglm.h>
#include <string.h>

gbx_source_model *gbx_model_new(void)
{
    gbx_source_model *model = g_new0(gbx_source_model, 1);
#define CREATE(type, name) model->name = g_array_new(FALSE, TRUE, sizeof(type));
    GBX_MODEL_ARRAYS(CREATE)
    return model;
}

gbx_source_model *gbx_model_copy(const gbx_source_model *model)
{
    gbx_source_model *copy = g_new0(gbx_source_model, 1);
#define COPY(type, name) copy->name = g_array_copy(model->name);
    GBX_MODEL_ARRAYS(COPY)
    return copy;
}

void gbx_model_free(gbx_source_model *model)
{
#define RELEASE(type, name) g_array_unref(model->name);
    GBX_MODEL_ARRAYS(RELEASE)
    g_free(model);
}

guint32 gbx_model_add_string(gbx_source_model *model, const char *text)
{
    guint32 offset = model->strings->len;
    g_array_append_vals(model->strings, text, (guint)strlen(text) + 1);
    return offset;
}

const char *gbx_model_string(const gbx_source_model *model, guint32 offset)
{
    return model->strings->data + offset;
}

void gbx_model_add_source(gbx_source_model *model, const char *path)
{
    for (guint i = 0; i < model->sources->len; i++)
        if (g_str_equal(gbx_model_string(model, g_array_index(model->sources, guint32, i)), path))
            return;
    guint32 offset = gbx_model_add_string(model, path);
    g_array_append_val(model->sources, offset);
}

GStrv gbx_model_sources(const gbx_source_model *model)
{
    GStrv paths = g_new0(char *, model->sources->len + 1);
    for (guint i = 0; i < model->sources->len; i++)
        paths[i] = g_strdup(gbx_model_string(model, g_array_index(model->sources, guint32, i)));
    return paths;
}

bool gbx_material_has_holes(const gbx_source_model *model, const gbx_model_material *material)
{
    if (material->image < 0 || material->alpha_cutoff == 0) return false;
    const gbx_model_image *image = &g_array_index(model->images, gbx_model_image, material->image);
    const guint8 *rgba = (const guint8 *)model->pixels->data + image->first_byte;
    for (gsize i = 0; i < (gsize)image->width * image->height; i++)
        if (rgba[4 * i + 3] < material->alpha_cutoff) return true;
    return false;
}

float gbx_linear_to_displayed(float linear)
{
    linear = CLAMP(linear, 0, 1);
    return linear <= 0.0031308F ? 12.92F * linear : 1.055F * powf(linear, 1 / 2.4F) - 0.055F;
}

GVariant *gbx_model_to_variant(const gbx_source_model *model)
{
    GVariantBuilder arrays;
    g_variant_builder_init(&arrays, G_VARIANT_TYPE("aay"));
#define PACK(type, name)                                                                          \
    g_variant_builder_add_value(&arrays,                                                          \
                                g_variant_new_fixed_array(G_VARIANT_TYPE_BYTE, model->name->data, \
                                                          model->name->len * sizeof(type), 1));
    GBX_MODEL_ARRAYS(PACK)
    return g_variant_builder_end(&arrays);
}

static void unpack(GArray *array, GVariantIter *arrays)
{
    g_autoptr(GVariant) bytes = g_variant_iter_next_value(arrays);
    if (bytes)
        g_array_append_vals(array, g_variant_get_data(bytes),
                            (guint)(g_variant_get_size(bytes) / g_array_get_element_size(array)));
}

gbx_source_model *gbx_model_from_variant(GVariant *arrays)
{
    gbx_source_model *model = gbx_model_new();
    GVariantIter each;
    g_variant_iter_init(&each, arrays);
#define UNPACK(type, name) unpack(model->name, &each);
    GBX_MODEL_ARRAYS(UNPACK)
    return model;
}

void gbx_add_part_triangles(GArray *triangles, const gbx_source_model *model,
                            const gbx_model_part *part, const float matrix[4][4])
{
    mat4 world;
    memcpy(world, matrix, sizeof world);
    /* Cofactors turn normals rightly under any scale. In a mirror they point inwards. */
    mat3 cofactors;
    for (int axis = 0; axis < 3; axis++)
        glm_vec3_cross(world[(axis + 1) % 3], world[(axis + 2) % 3], cofactors[axis]);
    bool mirrored = glm_vec3_dot(world[0], cofactors[0]) < 0;
    if (mirrored) glm_mat3_scale(cofactors, -1);

    for (guint first = part->first_index; first < part->first_index + part->index_count;
         first += 3) {
        gbx_triangle triangle = {.material = part->material};
        for (guint i = 0; i < 3; i++) {
            gbx_model_vertex *corner = &triangle.corners[mirrored ? 2 - i : i];
            *corner = g_array_index(model->vertices, gbx_model_vertex,
                                    g_array_index(model->indices, guint32, first + i));
            glm_mat4_mulv3(world, corner->position, 1, corner->position);
            glm_mat3_mulv(cofactors, corner->normal, corner->normal);
            glm_vec3_normalize(corner->normal);
        }
        g_array_append_val(triangles, triangle);
    }
}

GArray *gbx_model_triangles(const gbx_source_model *model)
{
    GArray *triangles = g_array_new(FALSE, FALSE, sizeof(gbx_triangle));
    static const float identity[4][4] = GLM_MAT4_IDENTITY_INIT;
    for (guint i = 0; i < model->instances->len; i++) {
        const gbx_model_instance *instance =
            &g_array_index(model->instances, gbx_model_instance, i);
        const gbx_model_node *node = &g_array_index(model->nodes, gbx_model_node, instance->node);
        gbx_add_part_triangles(triangles, model,
                               &g_array_index(model->parts, gbx_model_part, instance->part),
                               instance->posed ? identity : node->world);
    }
    return triangles;
}

gbx_bounds gbx_triangle_bounds(const GArray *triangles)
{
    gbx_bounds bounds = {0};
    for (guint i = 0; i < 3 * triangles->len; i++) {
        const float *position =
            g_array_index(triangles, gbx_triangle, i / 3).corners[i % 3].position;
        for (int axis = 0; axis < 3; axis++) {
            if (i == 0 || position[axis] < bounds.min[axis]) bounds.min[axis] = position[axis];
            if (i == 0 || position[axis] > bounds.max[axis]) bounds.max[axis] = position[axis];
        }
    }
    return bounds;
}
