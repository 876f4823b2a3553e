/* Bakes a scene's light, or as much of it as is out of date. */
#pragma once

#include "tools/bake/bake_file.h"
#include "tools/base/progress.h"
#include "tools/cook/mesh/mesh_use.h"

typedef struct {
    guint meshes, meshes_baked; /* that receive light; and of those, baked anew */
    guint triangles, triangles_added;
    guint lights, probes;
    bool probes_baked;
} gbx_bake_counts;

typedef struct {
    GPtrArray *meshes;         /* gbx_static_mesh */
    GHashTable *surfaces;      /* a receiver's gbx_mesh_use to its lit gbx_surface */
    GBytes *probes;            /* or NULL */
    gbx_bake_records *records; /* all that it is made of */
    gbx_bake_counts counts;
} gbx_scene_bake;

void gbx_scene_bake_free(gbx_scene_bake *bake);
G_DEFINE_AUTOPTR_CLEANUP_FUNC(gbx_scene_bake, gbx_scene_bake_free)

/** Whether the use receives light or casts a shadow. */
bool gbx_mesh_use_is_in_bake(const gbx_scene *scene, const gbx_mesh_use *use);

/** How far apart the scene's probes are to be; zero if it has no use for any. `prefabs` holds the
 *  gbx_scene that it could spawn. */
double gbx_probe_spacing(const gbx_scene *scene, const GPtrArray *prefabs);

/** Takes what it can from `known`. NULL after reporting why not, or, with nothing reported, if it
 *  was cancelled. */
gbx_scene_bake *gbx_bake_scene(gbx_mesh_uses *uses, double probe_spacing, gbx_bake_records *known,
                               gbx_progress progress, gbx_report *report);

/** Traces nothing. A mesh that `known` has no light for counts in `meshes_baked`, and takes that
 *  which `last` has for the same actor and faces, if any. NULL after reporting why not. */
gbx_scene_bake *gbx_recall_bake(gbx_mesh_uses *uses, double probe_spacing, gbx_bake_records *known,
                                gbx_bake_records *last, gbx_report *report);

/** Where `greybox bake` saves a scene's light, relative to the project like the scene's own path.
 */
char *gbx_saved_bake_path(const gbx_scene *scene);

/** Where a build keeps what it had to bake. */
char *gbx_cached_bake_path(const gbx_project *project, const gbx_scene *scene);
