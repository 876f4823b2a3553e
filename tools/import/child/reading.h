/* One file being read, in the importer's process. */
#pragma once

#include <assimp/scene.h>

#include "tools/base/json.h"
#include "tools/import/model.h"

typedef enum { GBX_FORMAT_GLTF, GBX_FORMAT_OBJ, GBX_FORMAT_FBX } gbx_model_format;

typedef struct {
    const char *path;
    char *folder;
    GBytes *bytes;
    gbx_model_format format;
    const struct aiScene *scene;
    GPtrArray *nodes; /* the aiNode of each of the model's nodes */
    gbx_source_model *model;
    gbx_report *report;
    GString *mtl_text;          /* of all the material files that an OBJ uses, tidied */
    GHashTable *used_materials; /* the names that it gives them */
    char *gltf_text;
    gbx_json *gltf; /* NULL for another format */
} gbx_reading;

/** How a material's texture reads a mesh's UVs. */
typedef struct {
    unsigned channel;
    float matrix[2][3];
} gbx_uv_mapping;

/** Sets the limits on this process, and raises them for a file of that size. */
void gbx_allow_for(gsize bytes_read);

/** Decodes an image file into the model, and returns its index, or -1. */
gint32 gbx_read_image(gbx_source_model *model, const char *name, GBytes *bytes, GError **error);

/** Parses the file and whatever it refers to. Release the result with aiReleaseImport.
 *  On failure it sets `error`, unless the report has the cause already. */
const struct aiScene *gbx_load_with_assimp(gbx_reading *reading, GError **error);

/** An OBJ or MTL file, in the plain form that assimp reads rightly. Every line has an end. */
char *gbx_read_obj_text(const char *path, gbx_report *report, GError **error);

void gbx_note_used_materials(gbx_reading *reading, const char *obj_text);

/** Returns the file for assimp, in which each material is also under the OBJ's spellings of it. */
GBytes *gbx_add_material_file(gbx_reading *reading, const char *mtl_text, gbx_report *report);

/** Applies the -s and -o of a material's map_Kd, which assimp skips. */
void gbx_read_mtl_mapping(const char *mtl_text, const char *material, gbx_uv_mapping *mapping);

/** The file that the model names, however it is spelled, or NULL. Every place where it was looked
 *  for becomes a source of the model, so that putting a file there outdates the cache. */
char *gbx_find_referenced_file(const gbx_reading *reading, const char *reference);

/** After the last slash or backslash. */
const char *gbx_last_path_part(const char *path);

/** Returns a gbx_uv_mapping for each material. */
GArray *gbx_read_materials(gbx_reading *reading);
bool gbx_read_geometry(gbx_reading *reading, const GArray *uv_mappings, GError **error);

/** Once all is read. On failure it sets `error`, unless the report has the cause. */
bool gbx_check_geometry(const gbx_reading *reading, GError **error);

/** A mesh's node may have the same name as a joint, and then yields to it. -1 for none. */
gint32 gbx_find_joint(const gbx_reading *reading, const char *name);

/** Notes the mesh's joints and weights, and puts its vertices in the resting pose. */
void gbx_read_skin(gbx_reading *reading, const struct aiMesh *mesh, guint32 first_vertex,
                   guint32 own_node);

/** Fails if its JSON is damaged, or it is compressed in a way that assimp would take for plain
 * data. */
bool gbx_parse_gltf(gbx_reading *reading, GError **error);

/* assimp renames glTF's clips, and drops those of FBX that move no node, so these read the file. */
void gbx_read_gltf_clips(gbx_reading *reading);
void gbx_read_fbx_clips(gbx_reading *reading);

/* What makes a model a level: lights, cameras, custom properties, and which nodes move. */

void gbx_read_gltf_nodes(gbx_reading *reading);
void gbx_read_fbx_nodes(gbx_reading *reading);

/** `light.color` is linear, and may have the power multiplied in. `ahead` and `up` are the node's
 *  own axes. */
void gbx_add_light(gbx_source_model *model, gbx_model_light light, const float ahead[3],
                   const float up[3]);
void gbx_add_camera(gbx_source_model *model, gbx_model_camera camera, const float ahead[3],
                    const float up[3]);
void gbx_add_property(gbx_source_model *model, guint32 node, const char *key, const char *json);

/** Leaves `*value` alone unless the metadata has a value of that type. */
void gbx_read_metadata(const struct aiMetadata *metadata, const char *key, enum aiMetadataType type,
                       void *value, gsize size);

/** Whether it is a PNG in which a checksum that matters is wrong. */
bool gbx_png_is_damaged(GBytes *bytes);

/** Adds an indexed PNG's palette and indices after the pixels that have just been added. */
void gbx_read_png_palette(gbx_source_model *model, gbx_model_image *image, GBytes *bytes);
