/* The pages that streamed scenes keep their meshes and static triangles in. */
#pragma once

#include "formats/store.h"
#include "tools/cook/collision/bare_mesh.h"

typedef struct {
    gbx_page_kind kind;
    GBytes *triangles; /* a gbx_triangle_page; or NULL */
    GArray *meshes;    /* their entry numbers, as guint16; or NULL */
    guint blocks;
    guint scene;      /* the first that uses it */
    gbx_point middle; /* there */
} gbx_cooked_page;

/** Where a scene needs a page. */
typedef struct {
    guint page, scene;
    gbx_world_box bounds;
} gbx_page_use;

/** The number of the page with these bytes, which is added if there is none. */
guint gbx_bank_add_triangle_page(gbx_bank *bank, const gbx_scene *scene, GBytes *bytes,
                                 gbx_world_box bounds);

/** Around the actor's Mesh, with room for the cooker's rounding. False if it has no faces. */
bool gbx_world_box_of(gbx_bank *bank, const gbx_scene *scene, guint actor, gbx_world_box *bounds,
                      gbx_report *report);

/** Sizes of the pool, in blocks, where the scenes are densest. */
typedef struct {
    guint least;  /* to run at all */
    guint needed; /* for what a camera sees */
    guint wanted; /* for that on every side, and all that is read ahead */
} gbx_pool_sizes;

gbx_pool_sizes gbx_size_pool(const gbx_bank *bank);
