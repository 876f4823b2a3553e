/* One file being read, in the importer's process. */
#pragma once

#include <assimp/scene.h>

#include "tools/import/model.h"

typedef enum { GBX_FORMAT_GLTF, GBX_FORMAT_OBJ, GBX_FORMAT_FBX } gbx_model_format;

typedef struct {
    const char *path;
    char *folder;
    GBytes *bytes;
    gbx_model_format format;
    const struct aiScene *scene;
    gbx_source_model *model;
    gbx_report *report;
} gbx_reading;

/** How a material's texture reads a mesh's UVs. */
typedef struct {
    unsigned channel;
    float matrix[2][3];
} gbx_uv_mapping;

/** Decodes an image file into the model, and returns its index, or -1. */
gint32 gbx_read_image(gbx_source_model *model, const char *name, GBytes *bytes, GError **error);

/** Parses the file and whatever it refers to. Release the result with aiReleaseImport. */
const struct aiScene *gbx_load_with_assimp(gbx_reading *reading, GError **error);

/** Returns a gbx_uv_mapping for each material. */
GArray *gbx_read_materials(gbx_reading *reading);
bool gbx_read_geometry(gbx_reading *reading, const GArray *uv_mappings, GError **error);

/* assimp renames glTF's clips, and drops those of FBX that move no node, so these read the file. */
void gbx_read_gltf_clips(gbx_reading *reading);
void gbx_read_fbx_clips(gbx_reading *reading);

/** From light's own scale to the display's. */
float gbx_linear_to_displayed(float linear);
