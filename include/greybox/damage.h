/** Dents, marks, sparks and debris. Points and directions are in the world. They change only what
 *  is drawn, never a collider, and each has a pool that "damage" in greybox.json sizes. Call them
 *  from ticks. */
#pragma once

#include <greybox/types.h>

/** Moves the vertices of the actor's Mesh that lie within `radius` of `point`: those at the point
 * by `push`, and those farther out by less. However many dents add up, none strays by more than a
 *  quarter of the mesh's radius along any of its axes.
 *
 *  The first dent gives the actor its own copy of the mesh, until the actor ends or its Mesh gets
 *  another model. False if no vertex is that near, if there is no room, or if clips pose the mesh.
 */
bool gbx_dent(gbx_actor actor, gbx_vec3 point, gbx_vec3 push, gbx_fixed radius);
bool gbx_is_dented(gbx_actor actor);

/** Gives it back the shared mesh. */
void gbx_undent(gbx_actor actor);

typedef enum { GBX_MARK_RING, GBX_MARK_CRACK } gbx_mark_shape;

/** Zero is a black ring of 8 cm. */
typedef struct {
    gbx_mark_shape shape;
    gbx_fixed radius; /* metres */
    gbx_color color;
} gbx_mark_style;

/** Draws lines on the actor's surface, which faces along `normal` there. They move with it, sink
 *  with its dents, and go with it. When the pool is full, the oldest mark is replaced. False for a
 *  stale actor, or a pool of none. */
bool gbx_mark(gbx_actor actor, gbx_vec3 point, gbx_vec3 normal, gbx_mark_style style);
uint32_t gbx_mark_count(gbx_actor actor);
void gbx_clear_marks(gbx_actor actor);

/** Throws short, fading streaks off a surface. Returns how many there was room for. */
int32_t gbx_sparks(gbx_vec3 point, gbx_vec3 normal, int32_t count, gbx_color color);

/** Zero is the default for each. */
typedef struct {
    int32_t pieces;    /* at most; 24 */
    gbx_fixed speed;   /* metres a second, away from the point; 3 */
    gbx_vec3 velocity; /* added to each: that of the actor's body, say */
    gbx_fixed seconds; /* about how long they last; 1.5 */
    gbx_fixed drop;    /* metres below the mesh's lowest point at which they bounce */
} gbx_shatter_style;

/** Disables the actor's Mesh, and throws its triangles away from `point`, textured and lit, or in
 *  lines if it has a Wireframe. They outlive the actor. Returns how many there was room for. */
int32_t gbx_shatter(gbx_actor actor, gbx_vec3 point, gbx_shatter_style style);

#define GBX_DAMAGE_COUNTERS(COUNTER)                                  \
    COUNTER(dents)                                                    \
    COUNTER(dents_missed)  /* with no vertex in reach */              \
    COUNTER(dents_refused) /* for lack of room, or on a posed mesh */ \
    COUNTER(dent_bytes)    /* in use */                               \
    COUNTER(marks_drawn)                                              \
    COUNTER(marks_replaced)                                           \
    COUNTER(debris)         /* pieces and sparks that are alive */    \
    COUNTER(debris_refused) /* for lack of room */                    \
    COUNTER(debris_dropped) /* because the triangle budget had run out */
