/* What the readers of each format's nodes share. */
#include <cglm/cglm.h>
#include <string.h>

#include "tools/import/child/reading.h"

static void turn_to_face(gbx_source_model *model, guint32 node, const float ahead[3],
                         const float up[3])
{
    float(*axes)[4] = g_array_index(model->nodes, gbx_model_node, node).upright;
    memcpy(axes[1], up, sizeof(vec3));
    memcpy(axes[2], ahead, sizeof(vec3));
    glm_vec3_cross(axes[1], axes[2], axes[0]);
}

void gbx_add_light(gbx_source_model *model, gbx_model_light light, const float ahead[3],
                   const float up[3])
{
    float largest = glm_vec3_max(light.color);
    light.power = fmaxf(light.power * largest, 0);
    for (int i = 0; i < 3; i++)
        light.color[i] = largest > 0 ? gbx_linear_to_displayed(light.color[i] / largest) : 1;
    g_array_append_val(model->lights, light);
    turn_to_face(model, light.node, ahead, up);
}

void gbx_add_camera(gbx_source_model *model, gbx_model_camera camera, const float ahead[3],
                    const float up[3])
{
    g_array_append_val(model->cameras, camera);
    turn_to_face(model, camera.node, ahead, up);
}

void gbx_add_property(gbx_source_model *model, guint32 node, const char *key, const char *json)
{
    g_autofree char *valid = g_utf8_make_valid(key, -1);
    gbx_model_property property = {.node = node};
    property.key = gbx_model_add_string(model, g_strstrip(valid));
    property.value = gbx_model_add_string(model, json);
    g_array_append_val(model->properties, property);
}

void gbx_read_metadata(const struct aiMetadata *metadata, const char *key, enum aiMetadataType type,
                       void *value, gsize size)
{
    for (unsigned i = 0; metadata && i < metadata->mNumProperties; i++)
        if (metadata->mValues[i].mType == type && g_str_equal(metadata->mKeys[i].data, key))
            memcpy(value, metadata->mValues[i].mData, size);
}
