/* A scene's static meshes, as the bake sees them. */
#pragma once

#include "formats/bake.h"
#include "tools/bake/bake_file.h"
#include "tools/bake/illumination.h"
#include "tools/cook/mesh/mesh_use.h"

/** One that receives light, casts shadows, or both. */
typedef struct {
    const gbx_mesh_use *use;
    const gbx_source_model *model;
    const gbx_shape *shape;
    bool receives, casts;
    float matrix[4][4];
    mat3 cofactors;
    vec3 box[2];
    float lift;
    guint64 shape_hash;     /* of its faces, in its own space */
    guint64 outline_hash;   /* of its shadow: its faces in the world, and their holes */
    gbx_shadow_mask *masks; /* for each material */

    /* For a receiver. */
    gbx_bake_record record;
    gbx_surface *surface; /* split, and lit */
} gbx_static_mesh;

gbx_static_mesh *gbx_static_mesh_new(const gbx_scene *scene, const gbx_mesh_use *use,
                                     const gbx_source_model *model, const gbx_shape *shape);
void gbx_static_mesh_free(gpointer data);

/** Whether a use is one that casts shadows. */
bool gbx_mesh_use_casts(const gbx_scene *scene, const gbx_mesh_use *use);

/** Appends its gbx_caster_triangle. */
void gbx_add_caster_triangles(GArray *triangles, const gbx_static_mesh *mesh);

/** A face of `surface`, which is on the mesh's grid, in the world. */
gbx_patch gbx_patch_of(const gbx_static_mesh *mesh, const gbx_surface *surface,
                       const gbx_face *face);

/* bake_inputs.c */

/** A hash of all that a receiver's light depends on, and of nothing else: not of the order of
 *  `meshes` or the lights, nor of those that are too far away to matter. */
guint64 gbx_receiver_inputs(const gbx_static_mesh *receiver, const GPtrArray *meshes,
                            const gbx_illumination *world);
guint64 gbx_probe_inputs(const GPtrArray *meshes, const gbx_illumination *world, double spacing);

/* floors.c */

/** Sorts the receivers' floors deeper, so that what stands or falls on them is drawn after them. */
void gbx_settle_floors(const GPtrArray *meshes);

/* adaptive.c */

/** Gives each receiver's record the splits that show the most of the light, adding no more than
 *  `budget` triangles in all. False if it was cancelled. */
bool gbx_choose_splits(const GPtrArray *receivers, const gbx_illumination *world, guint budget,
                       gbx_progress progress);
