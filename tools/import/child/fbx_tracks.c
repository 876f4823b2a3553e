/* An FBX file's curves, as assimp gives them: with pivots folded in, and straight between keys. */
#include <string.h>

#include "tools/import/child/tracks.h"

static gbx_curve new_curve(unsigned count, gbx_curve_role role)
{
    return (gbx_curve){GBX_CURVE_LINEAR, count, g_new(float, count),
                       g_malloc_n(count, gbx_curve_width(role) * sizeof(float))};
}

static gbx_curve vector_curve(const struct aiVectorKey *keys, unsigned count, double rate)
{
    gbx_curve curve = new_curve(count, GBX_CURVE_POSITION);
    for (gsize i = 0; i < count; i++) {
        curve.seconds[i] = (float)(keys[i].mTime / rate);
        memcpy(curve.values + 3 * i, &keys[i].mValue, 3 * sizeof(float));
    }
    return curve;
}

static gbx_curve rotation_curve(const struct aiQuatKey *keys, unsigned count, double rate)
{
    gbx_curve curve = new_curve(count, GBX_CURVE_ROTATION);
    for (gsize i = 0; i < count; i++) {
        const struct aiQuaternion value = keys[i].mValue;
        curve.seconds[i] = (float)(keys[i].mTime / rate);
        memcpy(curve.values + 4 * i, (float[]){value.x, value.y, value.z, value.w},
               4 * sizeof(float));
    }
    return curve;
}

/* assimp has none for a clip that moves no node. */
static const struct aiAnimation *find_animation(const struct aiScene *scene, const char *name)
{
    for (unsigned i = 0; i < scene->mNumAnimations; i++)
        if (g_str_equal(scene->mAnimations[i]->mName.data, name)) return scene->mAnimations[i];
    return NULL;
}

static void read_clip(gbx_reading *reading, gbx_model_clip *clip)
{
    const struct aiAnimation *animation =
        find_animation(reading->scene, gbx_model_string(reading->model, clip->name));
    gbx_node_curves *nodes = g_new0(gbx_node_curves, reading->model->nodes->len);
    double rate = animation && animation->mTicksPerSecond > 0 ? animation->mTicksPerSecond : 1;
    for (unsigned i = 0; animation && i < animation->mNumChannels; i++) {
        const struct aiNodeAnim *channel = animation->mChannels[i];
        gint32 node = gbx_find_joint(reading, channel->mNodeName.data);
        if (node < 0 || nodes[node].curves[GBX_CURVE_ROTATION].seconds) continue;
        nodes[node] = (gbx_node_curves){
            {vector_curve(channel->mPositionKeys, channel->mNumPositionKeys, rate),
             rotation_curve(channel->mRotationKeys, channel->mNumRotationKeys, rate),
             vector_curve(channel->mScalingKeys, channel->mNumScalingKeys, rate)}};
    }
    if (animation && clip->seconds <= 0) clip->seconds = (float)(animation->mDuration / rate);
    gbx_sample_clip(reading, clip, nodes);
}

void gbx_read_fbx_tracks(gbx_reading *reading)
{
    gbx_source_model *model = reading->model;
    for (guint i = 0; i < model->clips->len; i++)
        read_clip(reading, &g_array_index(model->clips, gbx_model_clip, i));
    for (guint i = 0; i < model->tracks->len; i++) {
        guint32 node = g_array_index(model->tracks, gbx_model_track, i).node;
        g_array_index(model->nodes, gbx_model_node, node).animated = true;
    }
}
