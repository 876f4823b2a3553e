/* How other systems take part in drawing meshes, at no cost to a game that links none of them. */
#pragma once

#include "runtime/render/mesh/object.h"

/** What may happen to a placed object before its chunks are drawn, in order. */
typedef enum {
    GBX_OBJECT_DETAIL,
    GBX_OBJECT_POSE,
    GBX_OBJECT_DENT,
    GBX_OBJECT_OUTLINE,
    GBX_OBJECT_STEP_COUNT,
} gbx_object_step;

/** Returns whether to go on with the object. It may use the scratchpad and the GTE's matrices, and
 *  change `mesh` to a copy with other vertices and normals. */
typedef bool gbx_object_hook(gbx_object *object);

void gbx_hook_objects(gbx_object_step step, gbx_object_hook *hook);

/** NULL unless dents are linked. It gives a shared mesh as that actor has it. */
extern const gbx_mesh_header *(*gbx_shape_of)(const struct gbx_actor_slot *actor,
                                              const gbx_mesh_header *mesh);

/** If set, it gets each run of placed objects before they are lit. It hides one by clearing its
 *  `mesh` and `lit`; there must be some hook too. */
extern void (*gbx_cull_objects)(gbx_object *first, const gbx_object *end);

/** NULL unless the view has a visibility mask. Meshes that it hides are not placed at all. */
extern bool (*gbx_is_hidden)(const struct gbx_actor_slot *actor);

/** Runs every hook; NULL until there is one. */
extern gbx_object_hook *gbx_run_object_hooks;
