/* An FBX file's lights, cameras and custom properties, as assimp gives them. */
#include <cglm/cglm.h>
#include <string.h>

#include "tools/base/json_writer.h"
#include "tools/import/child/tracks.h"

static gint32 find_node(const gbx_reading *reading, const struct aiString *name)
{
    for (guint i = 0; i < reading->nodes->len; i++)
        if (g_str_equal(((const struct aiNode *)reading->nodes->pdata[i])->mName.data, name->data))
            return (gint32)i;
    return -1;
}

static float metres_per_unit(const gbx_reading *reading)
{
    float centimetres = 1;
    gbx_read_metadata(reading->scene->mMetaData, "UnitScaleFactor", AI_FLOAT, &centimetres,
                      sizeof centimetres);
    return centimetres / 100;
}

/* Each node keeps the axes of the program that made it. Blender's has Z up whatever the file says,
 * and is scaled from metres to the file's unit. */
static void stand_upright(gbx_reading *reading)
{
    GArray *nodes = reading->model->nodes;
    struct aiString generator = {0};
    gbx_read_metadata(reading->scene->mMetaData, "SourceAsset_Generator", AI_AISTRING, &generator,
                      sizeof generator);
    mat4 upright;
    memcpy(upright, g_array_index(nodes, gbx_model_node, 0).local, sizeof upright);
    glm_mat4_inv(upright, upright);
    if (g_str_has_prefix(generator.data, "Blender")) {
        glm_rotate_make(upright, GLM_PI_2f, GLM_XUP);
        glm_scale_uni(upright, metres_per_unit(reading));
    }
    for (guint i = 0; i < nodes->len; i++)
        memcpy(g_array_index(nodes, gbx_model_node, i).upright, upright, sizeof upright);
}

static void read_light(gbx_reading *reading, const struct aiLight *source)
{
    gint32 node = find_node(reading, &source->mName);
    if (node < 0) return;
    const struct aiColor3D color = source->mColorDiffuse;
    gbx_model_light light = {.node = (guint32)node,
                             .kind = source->mType == aiLightSource_DIRECTIONAL ? GBX_LAMP_SUN
                                     : source->mType == aiLightSource_POINT     ? GBX_LAMP_POINT
                                     : source->mType == aiLightSource_SPOT      ? GBX_LAMP_SPOT
                                                                                : GBX_LAMP_AREA,
                             .color = {color.r, color.g, color.b},
                             .power = 1};
    gbx_add_light(reading->model, light, (vec3){0, -1, 0}, (vec3){0, 0, -1});
}

static void read_camera(gbx_reading *reading, const struct aiCamera *source)
{
    gint32 node = find_node(reading, &source->mName);
    if (node < 0) return;
    float aspect = source->mAspect > 0 ? source->mAspect : 1;
    gbx_model_camera camera = {(guint32)node,
                               glm_deg(2 * atanf(tanf(source->mHorizontalFOV / 2) / aspect)),
                               source->mClipPlaneNear * metres_per_unit(reading),
                               source->mClipPlaneFar * metres_per_unit(reading)};
    gbx_add_camera(reading->model, camera, GLM_XUP, GLM_YUP);
}

static void put_value(GString *json, const struct aiMetadataEntry *entry)
{
    enum { DECIMALS = 6 };
    const void *data = entry->mData;
    const struct aiVector3D *vector = data;
    switch (entry->mType) {
    case AI_BOOL: gbx_json_put_boolean(json, NULL, *(const bool *)data); break;
    case AI_INT32: gbx_json_put_integer(json, NULL, *(const gint32 *)data); break;
    case AI_UINT64: gbx_json_put_integer(json, NULL, *(const gint64 *)data); break;
    case AI_FLOAT: gbx_json_put_number(json, NULL, *(const float *)data, DECIMALS); break;
    case AI_DOUBLE: gbx_json_put_number(json, NULL, *(const double *)data, DECIMALS); break;
    case AI_AISTRING: gbx_json_put_string(json, NULL, ((const struct aiString *)data)->data); break;
    case AI_AIVECTOR3D:
        gbx_json_put_vector(json, NULL, (double[]){vector->x, vector->y, vector->z}, DECIMALS);
        break;
    default: break;
    }
}

static void read_properties(gbx_reading *reading, guint32 node)
{
    const struct aiMetadata *all = ((const struct aiNode *)reading->nodes->pdata[node])->mMetaData;
    for (unsigned i = 0; all && i < all->mNumProperties; i++) {
        g_autoptr(GString) json = g_string_new(NULL);
        if (all->mValues[i].mData) put_value(json, &all->mValues[i]);
        if (json->len) gbx_add_property(reading->model, node, all->mKeys[i].data, json->str);
    }
}

void gbx_read_fbx_nodes(gbx_reading *reading)
{
    const struct aiScene *scene = reading->scene;
    stand_upright(reading);
    for (unsigned i = 0; i < scene->mNumLights; i++) read_light(reading, scene->mLights[i]);
    for (unsigned i = 0; i < scene->mNumCameras; i++) read_camera(reading, scene->mCameras[i]);
    for (guint32 i = 0; i < reading->nodes->len; i++) read_properties(reading, i);
    gbx_read_fbx_tracks(reading);
}
