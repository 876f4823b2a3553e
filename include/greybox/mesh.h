/** `Mesh`: draws a model at its actor. Code may change any field at any time, but `subdivisions`
 *  and `casts_shadows` count only in a scene file.
 *
 *  To move a baked mesh, set its `lighting` to GBX_LIGHTING_REALTIME and call gbx_make_movable; the
 *  shadow that it cast stays. One that has no bake, as it was spawned, takes realtime light. */
#pragma once

#include <greybox/blend.h>
#include <greybox/component.h>

enum { GBX_LIGHTING_UNLIT, GBX_LIGHTING_BAKED, GBX_LIGHTING_REALTIME };
enum { GBX_MAX_SUBDIVISIONS = 63 };

#define gbx_mesh_FIELDS(PROP, STATE)                                                           \
    PROP(model, model, GBX_NONE, .tip = "A glTF, OBJ or FBX file, or a builtin: shape")        \
    PROP(color, color, GBX_WHITE, .tip = "Multiplies the model's own colours")                 \
    PROP(enum, lighting, GBX_LIGHTING_REALTIME, .choices = "unlit,baked,realtime",             \
         .tip = "Baked light makes the actor static")                                          \
    PROP(bool, probes, false, .tip = "Lets baked shadows fall on a realtime mesh")             \
    PROP(bool, casts_shadows, true, .tip = "In the bake, if the actor is static")              \
    PROP(enum, blend, GBX_BLEND_OPAQUE, .choices = GBX_BLEND_CHOICES,                          \
         .tip = "Any but opaque replaces the modes of the model's materials")                  \
    PROP(int, subdivisions, 0, .min = 0, .max = GBX_MAX_SUBDIVISIONS,                          \
         .tip = "Cuts across each face, each way, so that light has more vertices to fall on") \
    PROP(fixed, sort_bias, 0, .min = GBX_FX(-1000), .max = GBX_FX(1000),                       \
         .tip = "Sorts it as if it were this many metres farther away")                        \
    PROP(bool, enabled, true)
GBX_COMPONENT(gbx_mesh);

/** What meshes cost in one frame. */
#define GBX_MESH_COUNTERS(COUNTER)                                                       \
    COUNTER(objects_tested)                                                              \
    COUNTER(objects_visible)                                                             \
    COUNTER(chunks_tested)                                                               \
    COUNTER(chunks_visible)                                                              \
    COUNTER(vertices)          /* projected, in visible chunks */                        \
    COUNTER(triangles_in)      /* of every enabled mesh, visible or not */               \
    COUNTER(back_faces)        /* triangles that faced away */                           \
    COUNTER(triangles_clipped) /* that reached past the near plane or the GPU's range */ \
    COUNTER(polygons_split)    /* added near the camera, from the clip reserve */        \
    COUNTER(splits_refused)    /* because the reserve had run out */                     \
    COUNTER(triangles_drawn)                                                             \
    COUNTER(triangles_dropped) /* because the triangle budget had run out */             \
    COUNTER(cycles)

typedef struct {
    GBX_MESH_COUNTERS(GBX_COUNTER_MEMBER_)
} gbx_mesh_stats;

/** The counters of the last whole frame. */
gbx_mesh_stats gbx_mesh_last_frame(void);
