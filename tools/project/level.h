/* A model file that a scene uses as a `source`, and the meshes that its nodes show. */
#pragma once

#include "tools/import/placement.h"

typedef struct {
    char *asset;
    gbx_source_model *model; /* with the materials and images that overrides add */
    GArray *placements;
    GPtrArray *meshes;     /* gbx_level_mesh */
    GPtrArray *node_lists; /* a GPtrArray for each actor that it is the source of */
} gbx_level;

/** What one or more nodes show. */
typedef struct {
    const gbx_level *level;
    guint index;
    guint32 node; /* the first that shows it */
    char *name;
    GArray *parts; /* gbx_model_part */
    float to_actor[4][4];
    double size[3];    /* unscaled */
    double stretch[3]; /* the most that any of its actors scales each axis in the world */
    guint uses;
} gbx_level_mesh;

/** NULL after reporting why not. */
gbx_level *gbx_level_open(const char *folder, const char *asset, gbx_report *report);
void gbx_level_free(gbx_level *level);

/** A node's gbx_model_part, without those that have no faces. */
GArray *gbx_level_node_parts(const gbx_level *level, guint32 node);
bool gbx_level_node_is_skinned(const gbx_level *level, guint32 node);

/** Finds the mesh with those parts, or adds it. Its faces are split for its largest use, so nodes
 *  share it unless it is large and their sizes are far apart. */
const gbx_level_mesh *gbx_level_use_mesh(gbx_level *level, guint32 node, GArray *parts,
                                         const double stretch[3]);

/** In its actor's space. */
GArray *gbx_level_mesh_triangles(const gbx_level_mesh *mesh);

/** The same without its hem, if it is a piece. */
GArray *gbx_level_mesh_own_triangles(const gbx_level_mesh *mesh);
