/** `Collider`: gives an actor a shape that queries, characters and bodies meet.
 *
 *  Its shape follows the actor's place and scale. Unless told, it takes its size from `model`, or
 *  else from the actor's Mesh, or else is one metre across. A sphere takes the actor's largest
 *  scale, and a capsule stays upright.
 *
 *  A `mesh` is the model's own triangles, solid from both sides. The build indexes them where the
 *  scene puts them, so its actor cannot move.
 *
 *  Two colliders meet only if each one's `mask` has the other's `layer`. A trigger stops nothing,
 *  and queries pass through it. When another collider meets it, the components of both actors get
 *  `trigger_enter`, then `trigger_stay` in each later tick, then `trigger_exit`. */
#pragma once

#include <greybox/component.h>

enum { GBX_SHAPE_BOX, GBX_SHAPE_SPHERE, GBX_SHAPE_HULL, GBX_SHAPE_MESH, GBX_SHAPE_CAPSULE };

/** Masks have a bit for each layer: `GBX_LAYER(0) | GBX_LAYER(3)`. */
#define GBX_LAYER(number) (1U << (number))
#define GBX_ALL_LAYERS UINT32_MAX

#define gbx_collider_FIELDS(PROP, STATE)                                                         \
    PROP(enum, shape, GBX_SHAPE_BOX, .choices = "box,sphere,hull,mesh,capsule",                  \
         .tip = "Sized from the actor's mesh unless told")                                       \
    PROP(bool, trigger, false, .tip = "It reports what enters it, and stops nothing")            \
    PROP(bool, enabled, true)                                                                    \
    PROP(model, model, GBX_NONE, .tip = "Gives the shape instead of the actor's Mesh")           \
    PROP(vec3, size, GBX_NONE, .min = 0, .max = GBX_FX(1000), .tip = "A box's; 0 fits the mesh") \
    PROP(fixed, radius, 0, .min = 0, .max = GBX_FX(500), .tip = "A sphere's or a capsule's")     \
    PROP(fixed, height, 0, .min = 0, .max = GBX_FX(1000), .tip = "A capsule's, from end to end") \
    PROP(vec3, center, GBX_NONE, .tip = "Shifts any shape but a mesh, in the actor's space")     \
    PROP(int, layer, 0, .min = 0, .max = 31, .tip = "The bit that masks know it by")             \
    PROP(int, mask, -1, .tip = "A bit for each layer that it meets; -1 is all")
GBX_COMPONENT(gbx_collider);

/** Code may change `enabled`, `trigger`, `layer` and `mask` at any time. After changing any other
 *  field of a collider that has begun, or the model that gives its size, call this. */
void gbx_collider_refresh(gbx_actor actor);
