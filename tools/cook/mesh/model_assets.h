/* A project's models and levels, cooked or found in its cache. */
#pragma once

#include "tools/cook/mesh/model.h"

/** Imports and cooks a project's asset or a builtin: shape, or finds it in the project's cache. */
gbx_cooked_model *gbx_cook_model_asset(const gbx_project *project, const char *asset,
                                       const struct gbx_clip_choice *clips, gbx_report *report);

/** A gbx_cooked_model for each of a level's meshes, from the cache if it can; none after reporting
 *  a problem. Its `max_triangles` counts a mesh once for every node that shows it. */
GPtrArray *gbx_cook_level(const gbx_project *project, const gbx_level *level,
                          const struct gbx_clip_choice *clips, gbx_report *report);

/* For caches: a cooked model, with what cooking it had to say. */

#define GBX_COOKED_MODEL_TYPE "(aya(say)a(us))"
GVariant *gbx_cooked_model_to_variant(const gbx_cooked_model *cooked, const gbx_report *report);
gbx_cooked_model *gbx_cooked_model_from_variant(GVariant *cached, gbx_report *report);

/** All that the settings do, as text. */
char *gbx_describe_asset_settings(const gbx_asset_settings *settings);

/** A hash of what a scene can change about a level's meshes without touching any file. */
char *gbx_describe_level_meshes(const gbx_level *level);

/** Its share of the level's `max_triangles`. */
gint32 gbx_level_mesh_max_triangles(const gbx_level_mesh *mesh, gint32 max_triangles);
