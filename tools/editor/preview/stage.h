/* What the Scene view shows of a scene: its meshes as they were imported, placed in the world. */
#pragma once

#include <greybox/sprite.h>

#include "tools/editor/document/light_survey.h"
#include "tools/editor/preview/eye.h"

/** Triangles with their materials, shared by all that show them. */
typedef struct {
    gbx_source_model *model; /* its materials and images */
    GArray *triangles;       /* sorted by material */
    vec3 box[2];
    char *key;
    guint used_in;  /* a revision of the stage */
    gpointer drawn; /* the renderer's */
} gbx_look;

typedef enum {
    GBX_SHADE_UNLIT,
    GBX_SHADE_BAKED,
    GBX_SHADE_REALTIME,
    GBX_SHADE_DIRECT, /* it is to be baked, and has not been */
} gbx_shading;

typedef struct {
    mat4 matrix;
    gbx_look *look; /* or NULL */
    gbx_shading shading;
    gbx_color tint;
    guint8 blend;
    bool is_active;
    bool is_on_stage;         /* its root is the stage's */
    float nearer;             /* a 2D sprite's layer and order, as a distance */
    const gbx_sprite *sprite; /* which it is in 3D, or NULL */
} gbx_prop;

typedef struct {
    gbx_prop *props; /* one for each of the outline's items */
    guint count, revision;
    guint triangle_count;
    gbx_root root; /* 2D for a scene that has such actors and no Camera; a pixel is then a metre */
    GHashTable *looks, *images;
    void (*forget_drawn)(gpointer drawn, gpointer context);
    gpointer context;
} gbx_stage;

gbx_stage *gbx_stage_new(void);

/** `lit_meshes` is a light survey's, or NULL. What cannot be read goes to the workspace's report.
 */
void gbx_stage_update(gbx_stage *stage, const gbx_workspace *work, GHashTable *lit_meshes);

/** After files have changed. Update it before it is used again. */
void gbx_stage_forget(gbx_stage *stage);

/** An image of the project's, as a model that holds only that; or NULL. */
const gbx_source_model *gbx_stage_image(gbx_stage *stage, const gbx_workspace *work,
                                        const gbx_reference *image);

/** The part of an image that a `region` and a `frame` choose. */
gbx_region gbx_region_of_frame(const gbx_model_image *image, gbx_region region, gint32 frame);

/** With a sprite turned to the eye. */
void gbx_prop_matrix(const gbx_prop *prop, const gbx_eye *eye, mat4 matrix);

/** In the world. One with no mesh is a point. */
void gbx_prop_box(const gbx_prop *prop, vec3 box[2]);

/** The nearest prop that a ray meets, or -1. */
gint32 gbx_stage_pick(const gbx_stage *stage, const gbx_eye *eye, const gbx_ray *ray, vec3 hit);

/** How far along the ray, or FLT_MAX if it misses. */
float gbx_ray_to_triangle(const gbx_ray *ray, const float *a, const float *b, const float *c);
gbx_ray gbx_ray_in_space_of(const gbx_ray *ray, mat4 matrix);
