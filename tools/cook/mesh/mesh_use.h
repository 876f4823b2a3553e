/* A model as one actor uses it: with its scene's and its own changes of material, at its size, and
 * subdivided. Uses that are alike share their work. */
#pragma once

#include "tools/cook/mesh/model.h"
#include "tools/project/scene.h"

typedef struct {
    const gbx_scene_node *actor;
    const gbx_mesh *mesh;
    const gbx_reference *reference;
    GPtrArray *changes; /* gbx_material_change, in the order that they apply */
    gbx_asset_settings settings;
    double stretch[3];
    char *model_key; /* all that its materials depend on, but for the files' contents */
    char *key;       /* likewise for its faces */
} gbx_mesh_use;

typedef struct {
    const gbx_project *project;
    const gbx_scene *scene;
    GPtrArray *list; /* gbx_mesh_use, for each actor whose Mesh has a model */
    GHashTable *models, *shapes, *level_keys, *material_names;
} gbx_mesh_uses;

/** Warns of each change of material that fits nothing. */
gbx_mesh_uses gbx_find_mesh_uses(const gbx_project *project, const gbx_scene *scene,
                                 gbx_report *report);
void gbx_mesh_uses_clear(gbx_mesh_uses *uses);
G_DEFINE_AUTO_CLEANUP_CLEAR_FUNC(gbx_mesh_uses, gbx_mesh_uses_clear)

/** Whether it is cooked as its asset is for any other actor. */
bool gbx_mesh_use_is_plain(const gbx_mesh_use *use);
bool gbx_mesh_use_is_baked(const gbx_mesh_use *use);

/** For diagnostics, and the bank: its asset, and the node if that is a level. */
char *gbx_mesh_use_label(const gbx_mesh_use *use);

/* Each of these gives NULL after reporting why not. The first two stay the list's. */

const gbx_source_model *gbx_mesh_use_model(gbx_mesh_uses *uses, const gbx_mesh_use *use,
                                           gbx_report *report);
const gbx_shape *gbx_mesh_use_shape(gbx_mesh_uses *uses, const gbx_mesh_use *use,
                                    gbx_report *report);

/** From its shape's surface after baking. */
gbx_cooked_model *gbx_finish_mesh_use(gbx_mesh_uses *uses, const gbx_mesh_use *use,
                                      gbx_surface *surface, gbx_report *report);

/** Unbaked. `clips` may be NULL. */
gbx_cooked_model *gbx_cook_mesh_use(gbx_mesh_uses *uses, const gbx_mesh_use *use,
                                    const struct gbx_clip_choice *clips, gbx_report *report);

/** The files that have been read so far. */
GStrv gbx_mesh_uses_sources(const gbx_mesh_uses *uses);
