/* Models become a mesh and its textures. */
#pragma once

#include "tools/project/level.h"
#include "tools/project/project.h"

typedef struct {
    GBytes *mesh;
    GPtrArray *textures; /* GBytes, in the order of the mesh's table */
    GPtrArray *texture_names;
} gbx_cooked_model;

/** NULL after reporting why not. No diagnostic names the file. */
gbx_cooked_model *gbx_cook_model(const gbx_source_model *model, const gbx_asset_settings *settings,
                                 gbx_report *report);

/** Imports and cooks a project's asset or a builtin: shape, or finds it in the project's cache. */
gbx_cooked_model *gbx_cook_model_asset(const gbx_project *project, const char *asset,
                                       gbx_report *report);

/** A gbx_cooked_model for each of a level's meshes, from the cache if it can; none after reporting
 *  a problem. Its `max_triangles` counts a mesh once for every node that shows it. */
GPtrArray *gbx_cook_level(const gbx_project *project, const gbx_level *level, gbx_report *report);

/** `textures` keeps a level's meshes from each cooking the images that they share. */
gbx_cooked_model *gbx_cook_level_mesh(const gbx_level_mesh *mesh,
                                      const gbx_asset_settings *settings, GHashTable *textures,
                                      gbx_report *report);
GHashTable *gbx_cooked_textures_new(void);

gbx_cooked_model *gbx_cooked_model_new(void);
void gbx_cooked_model_free(gbx_cooked_model *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gbx_cooked_model, gbx_cooked_model_free)
