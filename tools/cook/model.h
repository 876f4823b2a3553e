/* Models become a mesh and its textures. */
#pragma once

#include "tools/import/model.h"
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

void gbx_cooked_model_free(gbx_cooked_model *model);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gbx_cooked_model, gbx_cooked_model_free)
