/* What a scene holds for collision: see formats/collision.h. */
#pragma once

#include "formats/scene.h"
#include "tools/cook/bank.h"

/** Appends a gbx_collision_header and its data, and returns where, or zero if the scene needs none.
 *  `pools` has one for each of the bank's types. Adds what the scene takes while it runs to
 *  `ram_bytes`. */
guint32 gbx_cook_collision(GByteArray *scene_blob, gbx_bank *bank, const gbx_scene *scene,
                           const gbx_scene_pool *pools, guint *ram_bytes, gbx_report *report);

/* Its parts. */

/** The model that gives an actor's collider its shape, or NULL. */
const gbx_reference *gbx_collider_model(const gbx_scene_node *actor);

/** The actor whose Collider, if it has one, is made of this one's model. */
guint gbx_collider_owner(const gbx_scene *scene, guint actor);

/** Whether the actor's collider belongs in the index of static triangles. */
bool gbx_has_indexed_collider(const gbx_scene *scene, const gbx_scene_node *actor);

/** Of gbx_bare_triangle. `id` gets the mesh's entry number, unless it is NULL. */
GArray *gbx_bare_mesh_of(gbx_bank *bank, const gbx_reference *model, guint16 *id,
                         gbx_report *report);

/** Appends a gbx_model_shape for each model that a collider of the scene may take its shape from,
 *  and returns how many. */
guint32 gbx_write_model_shapes(GByteArray *blob, gbx_bank *bank, const gbx_scene *scene,
                               gbx_report *report);
