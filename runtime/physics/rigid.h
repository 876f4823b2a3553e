/* Bodies as the solver sees them.
 *
 * Time is counted in steps, so a speed is a length, with GBX_FINE_BITS after the point. A spin is
 * the speed that it gives a point at the body's `radius`, and levers are fractions of that radius.
 * That leaves every matrix without a unit and within the GTE's 16 bits, for bodies of any size. */
#pragma once

#include <greybox/body.h>

#include "runtime/collision/proxy.h"

enum {
    GBX_FINE_BITS = 22,
    GBX_FINER_BY = GBX_FINE_BITS - GBX_FIXED_BITS,
    GBX_TOP_SPEED = 4 << GBX_FINE_BITS,
    GBX_INERTIA_BITS = 10,
};

#define GBX_FINE(metres) ((int32_t)((metres) * (1 << GBX_FINE_BITS)))

typedef struct {
    gbx_vec3 velocity, spin;
} gbx_motion;

/** What a body may reach in this step. */
typedef struct {
    gbx_vec3 way;   /* of its centre, relative to the other's */
    int32_t margin; /* for its spin, and for what it may yet be given */
} gbx_reach;

typedef enum { GBX_RIGID_OFF, GBX_RIGID_ASLEEP, GBX_RIGID_AWAKE } gbx_rigid_state;

typedef struct gbx_rigid {
    gbx_body *body; /* NULL unless its actor is active */
    gbx_fixed mass; /* as last seen */
    uint8_t state;  /* off while it has no mass */
    bool locked;    /* its rotation */
    bool started;   /* it has been given its start velocity */
    bool drowsy;    /* it starts asleep, once the colliders that came with it have been noticed */
    bool stale;     /* its contacts are to be found again in this step */
    bool touching;  /* it has contacts in this step */
    bool jointed;   /* it has joints in this step */
    bool pulled;    /* by one of them */
    bool founded;   /* in this step it lies flat on what cannot move, or on a founded body */
    uint16_t still_steps;
    uint16_t slow_steps; /* for which it has stayed near `haunt` */
    gbx_vec3 haunt;
    gbx_proxy *proxy;
    gbx_motion *motion; /* in fast memory while the solver runs, and otherwise `own_motion` */
    gbx_motion own_motion;
    gbx_vec3 last_velocity;
    gbx_vec3 brake;         /* what rolling friction takes from its spin in a step */
    gbx_motion drift;       /* since its contacts were found */
    gbx_vec3 fraction;      /* of its position, below that of its shape */
    int32_t orientation[4]; /* x, y, z and w, with 30 bits after the point */
    int32_t radius, inner_radius;
    int32_t joint_reach; /* from its centre to its farthest joint */
    int32_t per_radius;  /* 2^30 / radius */
    gbx_vec3 own_ease;   /* mass × radius² / inertia, about its own axes */
    gbx_matrix ease;     /* the same in the world */
    gbx_reach reach;     /* these two while it is stale */
    gbx_box reach_bounds;
    struct gbx_manifold *first_manifold;
    struct gbx_rigid *island; /* one body stands for all that sleep together */
    struct gbx_rigid *next_awake;
    int32_t height; /* which orders those */
} gbx_rigid;

#define GBX_PHYSICS_COUNTERS(COUNTER)                                   \
    COUNTER(steps)                                                      \
    COUNTER(bodies_awake)                                               \
    COUNTER(pairs_tested)                                               \
    COUNTER(contacts)                                                   \
    COUNTER(contacts_refused) /* because there was no room for more */  \
    COUNTER(impacts)                                                    \
    COUNTER(impacts_dropped) /* from gbx_impacts; hooks get them all */ \
    COUNTER(cycles)

typedef struct {
    GBX_PHYSICS_COUNTERS(GBX_COUNTER_MEMBER_)
} gbx_physics_stats;

typedef struct {
    gbx_physics_settings settings;
    gbx_vec3 fall;                  /* what gravity adds to a velocity in a step */
    gbx_vec3 down;                  /* its direction */
    int32_t fall_speed;             /* and its length */
    int32_t step_length;            /* seconds, with GBX_FINE_BITS */
    uint16_t steps_to_sleep;        /* half a second's */
    gbx_rigid *rigids, *rigids_end; /* one for each slot of the Body pool that has been used */
    gbx_rigid *first_awake, **awake_end;
    bool all_asleep; /* every active body, and so none is without mass */
    gbx_physics_stats counters;
    const struct gbx_joint_hooks *joints; /* NULL in a game without joints */
} gbx_physics_world;

extern gbx_physics_world gbx_physics;

#define GBX_EACH_RIGID(rigid) \
    for (gbx_rigid *rigid = gbx_physics.rigids; rigid != gbx_physics.rigids_end; rigid++)

/** Those that wake on the way are visited too. */
#define GBX_EACH_AWAKE(rigid) \
    for (gbx_rigid *rigid = gbx_physics.first_awake; rigid; rigid = rigid->next_awake)

/** NULL unless the actor has an active body with mass. It brings the body up to date. */
gbx_rigid *gbx_rigid_of(gbx_actor actor);

/** Takes up a change of its mass, its lock or its activity. */
void gbx_rigid_follow_body(gbx_rigid *rigid);

/** Takes its place, rotation and inertia from its shape, and wakes it. */
void gbx_rigid_follow_shape(gbx_rigid *rigid);

/** It lets go of its shape, and wakes what it touched. */
void gbx_rigid_stop(gbx_rigid *rigid);

/** Works out `ease` for its rotation. */
void gbx_rigid_turn_inertia(gbx_rigid *rigid);

/** With all that it sleeps with. */
void gbx_rigid_wake(gbx_rigid *rigid);

/** Puts to sleep every group of touching bodies that have all been still for long enough. */
void gbx_rigids_sleep(void);

/** Makes two awake bodies sleep together or not at all, during gbx_rigids_sleep. */
void gbx_rigids_join(gbx_rigid *a, gbx_rigid *b);

/** Makes it stale if this step will take it far from where its contacts were found. */
void gbx_rigid_check_drift(gbx_rigid *rigid);

/** Adds a step's gravity and drag. */
void gbx_rigid_accelerate(gbx_rigid *rigid);

/** Moves it, its shape and its actor by a step. */
void gbx_rigid_advance(gbx_rigid *rigid);

void gbx_orientation_from_basis(int32_t orientation[4], const gbx_basis *basis);

/** `turn` is radians about each axis, with GBX_FINE_BITS. */
void gbx_orientation_turn(int32_t orientation[4], gbx_basis *basis, const gbx_vec3 *turn);

/** From metres a second to a step's length, and back. */
GBX_INLINE int32_t gbx_per_step(gbx_fixed speed)
{
    return gbx_clamp(gbx_saturate((int64_t)speed * gbx_physics.step_length >> GBX_FIXED_BITS),
                     -GBX_TOP_SPEED, GBX_TOP_SPEED);
}

gbx_fixed gbx_per_second(int32_t speed);

GBX_INLINE gbx_vec3 gbx_within(gbx_vec3 vector, int32_t limit)
{
    return (gbx_vec3){gbx_clamp(vector.x, -limit, limit), gbx_clamp(vector.y, -limit, limit),
                      gbx_clamp(vector.z, -limit, limit)};
}

/** A length as a Q12 fraction of the body's radius. */
GBX_INLINE int32_t gbx_in_radii(const gbx_rigid *rigid, int32_t length)
{
    return gbx_multiply_shift(length, rigid->per_radius, 30 - GBX_FIXED_BITS);
}

/** From its centre to a point, in radii. A point far outside it is drawn in. */
GBX_INLINE gbx_vec3 gbx_lever_to(const gbx_rigid *rigid, gbx_vec3 point)
{
    gbx_vec3 arm = gbx_within(gbx_minus(point, rigid->proxy->shape.center), rigid->radius);
    return (gbx_vec3){gbx_in_radii(rigid, arm.x), gbx_in_radii(rigid, arm.y),
                      gbx_in_radii(rigid, arm.z)};
}
