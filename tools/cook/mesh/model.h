/* Models become a mesh and its textures. */
#pragma once

#include "tools/cook/surface/tiling.h"
#include "tools/project/level.h"
#include "tools/project/project.h"

typedef struct gbx_cooked_model {
    GBytes *mesh;
    GPtrArray *textures; /* GBytes, in the order of the mesh's table */
    GPtrArray *texture_names;
} gbx_cooked_model;

/** NULL after reporting why not. No diagnostic names the file. */
gbx_cooked_model *gbx_cook_model(const gbx_source_model *model, const gbx_asset_settings *settings,
                                 gbx_report *report);

/** `textures` keeps a level's meshes from each cooking the images that they share. */
gbx_cooked_model *gbx_cook_level_mesh(const gbx_level_mesh *mesh,
                                      const gbx_asset_settings *settings, GHashTable *textures,
                                      gbx_report *report);
GHashTable *gbx_cooked_textures_new(void);

gbx_cooked_model *gbx_cooked_model_new(void);
void gbx_cooked_model_free(gbx_cooked_model *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gbx_cooked_model, gbx_cooked_model_free)

/* Cooking in two steps, for the bake to come between. */

typedef struct {
    const gbx_source_model *model;
    const gbx_asset_settings *settings;
    const double *stretch; /* from the triangles' axes to metres in the world */
    GHashTable *textures;
    gbx_report *report;
    const struct gbx_rig *rig; /* or NULL */
} gbx_model_job;

/** All of its model's, or if `level_mesh` is not NULL, that one's. */
GArray *gbx_job_triangles(const gbx_model_job *job, const gbx_level_mesh *level_mesh);

/** Both steps, and a skin if the settings have chosen clips. */
gbx_cooked_model *gbx_cook_job(gbx_model_job *job, const gbx_level_mesh *level_mesh);

/** The faces that will be drawn. */
typedef struct {
    gbx_surface *surface;
    gbx_texture_plans plans;
} gbx_shape;

/** NULL after reporting why not. It changes the triangles. */
gbx_shape *gbx_shape_model(const gbx_model_job *job, GArray *triangles);
gbx_cooked_model *gbx_finish_model(const gbx_model_job *job, const gbx_shape *shape);
void gbx_shape_free(gbx_shape *shape);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gbx_shape, gbx_shape_free)
