/* A model as every importer delivers it: metres, right-handed, Y up, counter-clockwise faces,
 * colours as displayed, and UVs from the image's top left. It is made of flat arrays, so that it
 * crosses from the importer's process as it is. */
#pragma once

#include "tools/base/report.h"

typedef struct {
    float position[3], normal[3];
    float uv[2];
    float color[3]; /* 0 to 1 */
    guint32 bone;   /* zero until the cooker chooses one */
} gbx_model_vertex;

/** Triangles that share a material. */
typedef struct {
    guint32 material;
    guint32 first_index, index_count;
    guint32 is_hem; /* only drawn: see project/level_pieces.h */
} gbx_model_part;

/** A part at a node. */
typedef struct {
    guint32 node, part;
    guint32 posed; /* a skin: its vertices are in the model's space already */
} gbx_model_instance;

/** A scale, then a rotation (x, y, z, w), then a position. */
typedef struct {
    float position[3], rotation[4], scale[3];
} gbx_model_key;

typedef struct {
    guint32 name;
    gint32 parent;      /* before it in the array, or -1 */
    float world[4][4];  /* [column][row], in the model's space */
    float local[4][4];  /* in its parent's */
    gbx_model_key rest; /* the same, taken apart */
    /* From an actor's axes to the node's own. It makes a light or a camera face +Z, and undoes the
     * turn and the scale that an FBX exporter gives every node. */
    float upright[4][4];
    guint32 animated;
    guint32 made_up; /* a root that the file does not have */
} gbx_model_node;

/** A custom property. */
typedef struct {
    guint32 node, key;
    guint32 value; /* as JSON text */
} gbx_model_property;

typedef enum { GBX_LAMP_SUN, GBX_LAMP_POINT, GBX_LAMP_SPOT, GBX_LAMP_AREA } gbx_lamp_kind;

typedef struct {
    guint32 node;
    gbx_lamp_kind kind;
    float color[3]; /* the largest part is 1 */
    float power;    /* as in Blender: a sun's strength, and otherwise watts */
    float range;    /* zero for no limit */
} gbx_model_light;

typedef struct {
    guint32 node;
    float fov; /* vertical, in degrees; zero for an orthographic camera */
    float near, far;
} gbx_model_camera;

typedef enum { GBX_WRAP_REPEAT, GBX_WRAP_MIRROR, GBX_WRAP_CLAMP } gbx_wrap;

typedef struct {
    guint32 name;
    float color[3];
    gint32 image; /* or -1 */
    gbx_wrap wrap[2];
    guint32 alpha_cutoff; /* texels with less alpha, from 0 to 255, are holes */
    guint32 double_sided;
    guint32 blend;        /* a GBX_BLEND_ mode */
    guint32 face_normals; /* instead of the file's */
    float sort_bias;      /* metres */
    float scroll[2];      /* images a second */
    float tiling[2];      /* multiplies UVs, unless both are zero */
} gbx_model_material;

typedef struct {
    guint32 name;
    guint32 width, height;
    gsize first_byte; /* of its RGBA in `pixels` */
    /* Of an indexed PNG. Its palette's RGBA and a byte for each texel then follow the pixels. */
    guint32 palette_size;
} gbx_model_image;

/** Sampled at the ends of `intervals` equal parts, none longer than a thirtieth of a second. */
typedef struct {
    guint32 name;
    float seconds;
    guint32 intervals;
    guint32 first_track, track_count;
} gbx_model_clip;

/** What a clip does to one node. */
typedef struct {
    guint32 node, first_key;
    guint32 varies;  /* it has a key for every sample; otherwise only one */
    guint32 stepped; /* it jumps from key to key */
} gbx_model_track;

/** A joint's part in moving a vertex of a skin. They are sorted by vertex. */
typedef struct {
    guint32 vertex, node;
    float weight;      /* a vertex's add up to one */
    float position[3]; /* of the vertex, in the joint's space */
} gbx_model_influence;

#define GBX_MODEL_ARRAYS(ARRAY)                                                      \
    ARRAY(gbx_model_vertex, vertices)                                                \
    ARRAY(guint32, indices)                                                          \
    ARRAY(gbx_model_part, parts)                                                     \
    ARRAY(gbx_model_instance, instances)                                             \
    ARRAY(gbx_model_node, nodes)                                                     \
    ARRAY(guint32, joints)       /* nodes */                                         \
    ARRAY(guint32, absent_nodes) /* the names of those in no scene, or in another */ \
    ARRAY(gbx_model_property, properties)                                            \
    ARRAY(gbx_model_light, lights)                                                   \
    ARRAY(gbx_model_camera, cameras)                                                 \
    ARRAY(gbx_model_material, materials)                                             \
    ARRAY(gbx_model_image, images)                                                   \
    ARRAY(guint8, pixels)                                                            \
    ARRAY(gbx_model_clip, clips)                                                     \
    ARRAY(gbx_model_track, tracks)                                                   \
    ARRAY(gbx_model_key, keys)                                                       \
    ARRAY(gbx_model_influence, influences)                                           \
    ARRAY(guint32, sources) /* the paths that were read or looked for */             \
    ARRAY(char, strings)    /* what every name is an offset into */

#define GBX_MODEL_MEMBER_(type, name) GArray *name;
typedef struct {
    GBX_MODEL_ARRAYS(GBX_MODEL_MEMBER_)
} gbx_source_model;

gbx_source_model *gbx_model_new(void);
gbx_source_model *gbx_model_copy(const gbx_source_model *model);
void gbx_model_free(gbx_source_model *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gbx_source_model, gbx_model_free)

guint32 gbx_model_add_string(gbx_source_model *model, const char *text);
const char *gbx_model_string(const gbx_source_model *model, guint32 offset);
void gbx_model_add_source(gbx_source_model *model, const char *path);
GStrv gbx_model_sources(const gbx_source_model *model);

/** Whether its image has texels that are cut out. */
bool gbx_material_has_holes(const gbx_source_model *model, const gbx_model_material *material);

/** From light's own scale to the display's. */
float gbx_linear_to_displayed(float linear);

/** As "aay". */
GVariant *gbx_model_to_variant(const gbx_source_model *model);
gbx_source_model *gbx_model_from_variant(GVariant *arrays);

typedef struct {
    gbx_model_vertex corners[3];
    guint32 material;
} gbx_triangle;

void gbx_add_part_triangles(GArray *triangles, const gbx_source_model *model,
                            const gbx_model_part *part, const float matrix[4][4]);

/** Every instance's triangles, in the model's space. */
GArray *gbx_model_triangles(const gbx_source_model *model);

typedef struct {
    double min[3], max[3];
} gbx_bounds;

gbx_bounds gbx_triangle_bounds(const GArray *triangles);
