/** Vector drawing. `Wireframe` draws its actor's Mesh in lines, and `Occluder` hides what is behind
 *  it. Lines are cut where they pass behind an occluder, exactly, so the order in which actors were
 *  made never matters. Among filled faces they are sorted like any other. Code may change any field
 *  at any time. */
#pragma once

#include <greybox/component.h>

enum { GBX_HIDE_COVERED, GBX_HIDE_FACING_AWAY, GBX_HIDE_NONE };

/** Its colour is the Mesh's. With no Occluder, a convex mesh still hides what is behind it. */
#define gbx_wireframe_FIELDS(PROP, STATE)                                                        \
    PROP(fixed, brightness, GBX_ONE, .min = 0, .max = GBX_FX(4), .tip = "Multiplies the colour") \
    PROP(enum, hide, GBX_HIDE_COVERED, .choices = "covered,facing_away,none",                    \
         .tip = "Which of its own edges are left out; facing_away is faster if it is concave")   \
    PROP(fixed, crease, GBX_ONE, .min = 0, .max = GBX_FX(180),                                   \
         .tip = "Degrees that faces must meet at for their edge to show, but for the outline")   \
    PROP(bool, enabled, true, .tip = "Otherwise the mesh is filled")
GBX_COMPONENT(gbx_wireframe);

enum { GBX_OCCLUDER_HULL, GBX_OCCLUDER_BOX, GBX_OCCLUDER_SPHERE, GBX_OCCLUDER_NONE };

/** It cuts other actors' lines, and culls any mesh that is wholly behind it. Its shape follows the
 *  actor's place and scale, and unless told fits inside the bounds of the actor's Mesh. */
#define gbx_occluder_FIELDS(PROP, STATE)                                                         \
    PROP(enum, shape, GBX_OCCLUDER_HULL, .choices = "hull,box,sphere,none",                      \
         .tip = "What hides the lines behind it")                                                \
    PROP(vec3, size, GBX_NONE, .min = 0, .max = GBX_FX(1000), .tip = "A box's; 0 fits the mesh") \
    PROP(fixed, radius, 0, .min = 0, .max = GBX_FX(500), .tip = "A sphere's; 0 fits the mesh")   \
    PROP(vec3, center, GBX_NONE, .tip = "Shifts a box or a sphere, in the actor's space")
GBX_COMPONENT(gbx_occluder);

/** From a `draw` hook: a line in the world that occluders cut. False if the triangle budget, in
 *  which each piece of a line counts as one, had no room. */
bool gbx_draw_world_line(gbx_vec3 from, gbx_vec3 to, gbx_color color);

#define GBX_VECTOR_COUNTERS(COUNTER)                                                       \
    COUNTER(wireframes)                                                                    \
    COUNTER(lines_drawn)       /* pieces */                                                \
    COUNTER(lines_cut)         /* wholly or partly hidden, other than by facing away */    \
    COUNTER(lines_dropped)     /* because the triangle budget had run out */               \
    COUNTER(occluders)         /* in view */                                               \
    COUNTER(occluders_missing) /* actors in view that should hide something, and cannot */ \
    COUNTER(objects_culled)
