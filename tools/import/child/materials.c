#include <assimp/GltfMaterial.h>
#include <assimp/material.h>
#include <greybox/blend.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

#include "tools/base/files.h"
#include "tools/import/child/reading.h"

/* glTF refers to its own images as "*0", and FBX by the path that they once had. */
static const struct aiTexture *embedded_texture(const struct aiScene *scene, const char *reference)
{
    for (unsigned i = 0; i < scene->mNumTextures; i++) {
        const struct aiTexture *texture = scene->mTextures[i];
        bool matches = reference[0] == '*'
                           ? strtoul(reference + 1, NULL, 10) == i
                           : g_str_equal(gbx_last_path_part(texture->mFilename.data),
                                         gbx_last_path_part(reference));
        /* With no height, the width is the size of an image file. */
        if (matches && texture->mHeight == 0) return texture;
    }
    return NULL;
}

static gint32 load_image(gbx_reading *reading, const char *reference, const char *material_name)
{
    const struct aiTexture *embedded = embedded_texture(reading->scene, reference);
    g_autofree char *path = embedded ? NULL : gbx_find_referenced_file(reading, reference);
    g_autofree char *name =
        embedded ? g_strdup(gbx_last_path_part(embedded->mFilename.length ? embedded->mFilename.data
                                                                          : material_name))
                 : g_strdup(gbx_last_path_part(path ? path : reference));
    if (!embedded && !path) {
        gbx_report_add(
            reading->report, GBX_WARNING,
            "its texture \"%s\" is missing, so a plain colour is used; put that file beside it",
            name);
        return -1;
    }
    if (path) gbx_model_add_source(reading->model, path);
    g_autoptr(GError) error = NULL;
    g_autoptr(GBytes) bytes = embedded ? g_bytes_new_static(embedded->pcData, embedded->mWidth)
                                       : gbx_file_read(path, &error);
    gint32 image = bytes ? gbx_read_image(reading->model, name, bytes, &error) : -1;
    if (image < 0)
        gbx_report_add(reading->report, GBX_PROBLEM, "texture \"%s\": %s", name, error->message);
    return image;
}

static gbx_wrap to_wrap(enum aiTextureMapMode mode)
{
    return mode == aiTextureMapMode_Wrap     ? GBX_WRAP_REPEAT
           : mode == aiTextureMapMode_Mirror ? GBX_WRAP_MIRROR
                                             : GBX_WRAP_CLAMP;
}

/* assimp's V runs up the image, and it restates glTF's transform about the image's centre. This
 * undoes both. */
static void read_uv_transform(const gbx_reading *reading, const struct aiMaterial *source,
                              gbx_uv_mapping *mapping)
{
    struct aiUVTransform given;
    unsigned count = sizeof given / sizeof(float);
    if (aiGetMaterialFloatArray(source, AI_MATKEY_UVTRANSFORM(aiTextureType_DIFFUSE, 0),
                                (float *)&given, &count) != aiReturn_SUCCESS)
        return;
    float scale_u = given.mScaling.x, scale_v = given.mScaling.y;
    float cosine = 1, sine = 0;
    float offset_u = given.mTranslation.x, offset_v = 1 - scale_v - given.mTranslation.y;
    if (reading->format == GBX_FORMAT_GLTF) {
        cosine = cosf(-given.mRotation);
        sine = sinf(-given.mRotation);
        offset_u -= scale_u * (sine - cosine + 1) / 2;
        offset_v += scale_v * (sine + cosine - 1) / 2;
    }
    const float matrix[2][3] = {{cosine * scale_u, sine * scale_v, offset_u},
                                {-sine * scale_u, cosine * scale_v, offset_v}};
    memcpy(mapping->matrix, matrix, sizeof matrix);
}

static guint32 alpha_cutoff(const gbx_reading *reading, const struct aiMaterial *source)
{
    struct aiString mode = {0};
    float cutoff = 0.5F;
    if (reading->format == GBX_FORMAT_GLTF) {
        aiGetMaterialString(source, AI_MATKEY_GLTF_ALPHAMODE, &mode);
        if (g_str_equal(mode.data, "MASK"))
            aiGetMaterialFloatArray(source, AI_MATKEY_GLTF_ALPHACUTOFF, &cutoff, NULL);
        else if (!g_str_equal(mode.data, "BLEND"))
            return 0;
    }
    return (guint32)ceilf(CLAMP(cutoff, 0, 1) * 255);
}

static void read_color(const gbx_reading *reading, const struct aiMaterial *source,
                       gbx_model_material *material)
{
    /* In OBJ and FBX a texture replaces the colour. For faces with no material, assimp makes up a
     * grey one; they are white here, so that vertex colours show as they are. */
    bool made_up =
        g_str_equal(gbx_model_string(reading->model, material->name), AI_DEFAULT_MATERIAL_NAME);
    struct aiColor4D color = {1, 1, 1, 1};
    if (reading->format == GBX_FORMAT_GLTF || (material->image < 0 && !made_up))
        aiGetMaterialColor(source, AI_MATKEY_COLOR_DIFFUSE, &color);
    const float parts[3] = {color.r, color.g, color.b};
    for (int i = 0; i < 3; i++)
        material->color[i] = reading->format == GBX_FORMAT_OBJ ? CLAMP(parts[i], 0, 1)
                                                               : gbx_linear_to_displayed(parts[i]);
}

/* The console's nearest to any partial alpha is a half. FBX exporters disagree on what their
 * transparency means, so it is left alone. */
static void read_blend(const gbx_reading *reading, const struct aiMaterial *source,
                       gbx_model_material *material)
{
    enum { FAINTEST = 32, FULLEST = 224 };
    struct aiString mode = {0};
    float opacity = 1;
    aiGetMaterialString(source, AI_MATKEY_GLTF_ALPHAMODE, &mode);
    if (reading->format != GBX_FORMAT_OBJ && !g_str_equal(mode.data, "BLEND")) return;
    aiGetMaterialFloatArray(source, AI_MATKEY_OPACITY, &opacity, NULL);
    gsize partial = 0, full = 0;
    if (material->image >= 0 && reading->format == GBX_FORMAT_GLTF) {
        const gbx_model_image *image =
            &g_array_index(reading->model->images, gbx_model_image, material->image);
        const guint8 *rgba = (const guint8 *)reading->model->pixels->data + image->first_byte;
        for (gsize i = 0; i < (gsize)image->width * image->height; i++) {
            partial += rgba[4 * i + 3] >= FAINTEST && rgba[4 * i + 3] < FULLEST;
            full += rgba[4 * i + 3] >= FULLEST;
        }
    }
    /* Some exporters write `d 0` or `Tr 1` for an opaque material. */
    if (partial <= full && (opacity * 255 >= FULLEST || opacity == 0)) return;
    material->blend = GBX_BLEND_AVERAGE;
    material->alpha_cutoff = FAINTEST;
}

static bool is_used(const struct aiScene *scene, unsigned material)
{
    for (unsigned i = 0; i < scene->mNumMeshes; i++)
        if (scene->mMeshes[i]->mMaterialIndex == material) return true;
    return false;
}

GArray *gbx_read_materials(gbx_reading *reading)
{
    GArray *mappings = g_array_new(FALSE, FALSE, sizeof(gbx_uv_mapping));
    g_autoptr(GHashTable) images = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL);
    for (unsigned i = 0; i < reading->scene->mNumMaterials; i++) {
        const struct aiMaterial *source = reading->scene->mMaterials[i];
        struct aiString name = {0}, reference = {0};
        enum aiTextureMapMode wrap[3] = {aiTextureMapMode_Wrap, aiTextureMapMode_Wrap,
                                         aiTextureMapMode_Wrap};
        int double_sided = 0;
        gbx_uv_mapping mapping = {.matrix = {{1, 0, 0}, {0, 1, 0}}};
        aiGetMaterialString(source, AI_MATKEY_NAME, &name);
        aiGetMaterialIntegerArray(source, AI_MATKEY_TWOSIDED, &double_sided, NULL);
        aiGetMaterialTexture(source, aiTextureType_DIFFUSE, 0, &reference, NULL, &mapping.channel,
                             NULL, NULL, wrap, NULL);
        read_uv_transform(reading, source, &mapping);
        gbx_read_mtl_mapping(reading->mtl_text->str, name.data, &mapping);

        gpointer image = GINT_TO_POINTER(-1);
        if (reference.length && is_used(reading->scene, i) &&
            !g_hash_table_lookup_extended(images, reference.data, NULL, &image)) {
            image = GINT_TO_POINTER(
                load_image(reading, reference.data, name.length ? name.data : "embedded"));
            g_hash_table_insert(images, g_strdup(reference.data), image);
        }
        gbx_model_material material = {.name = gbx_model_add_string(reading->model, name.data),
                                       .image = GPOINTER_TO_INT(image),
                                       .wrap = {to_wrap(wrap[0]), to_wrap(wrap[1])},
                                       .alpha_cutoff = alpha_cutoff(reading, source),
                                       .double_sided = double_sided != 0};
        read_color(reading, source, &material);
        read_blend(reading, source, &material);
        g_array_append_val(reading->model->materials, material);
        g_array_append_val(mappings, mapping);
    }
    return mappings;
}
