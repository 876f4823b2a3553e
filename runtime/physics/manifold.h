/* A manifold is a contact of up to four points that share a normal. It lasts from step to step with
 * its impulses, and is only found afresh when one of its bodies has moved. */
#pragma once

#include "runtime/collision/patch.h"
#include "runtime/physics/block.h"

/* Bodies sink this far into each other, so that those that merely stand side by side cost little.
 */
enum { GBX_SINKING = GBX_FX(0.0005) };

/* An impulse that would change a speed by 0.1 mm a second is not worth giving. */
enum { GBX_LEAST_IMPULSE = 8 };

typedef struct {
    int32_t impulse, least_speed;
    int16_t x, y;        /* from the middle, as Q12 fractions of the farthest point's distance */
    int16_t response[3]; /* of the pressing block, to an impulse here */
    int16_t mass;        /* the impulse that changes its speed by one, with GBX_UNIT_BITS */
    int32_t gap, approach;
    gbx_vec3 at;
} gbx_manifold_point;

typedef struct gbx_manifold {
    struct gbx_manifold *next; /* of A */
    gbx_ends ends;
    gbx_rigid *a, *b; /* B comes after A in their array, or is NULL if it cannot move */
    gbx_proxy *other; /* B's */
    uint8_t count;
    bool fresh;   /* it was found in this step */
    bool carries; /* it has a `carried` speed */
    bool struck;  /* in this step, and fast enough for an impact */
    bool pressed; /* in the last step */
    bool new_touch;
    bool slipping; /* friction is at its limit */
    int8_t upper;  /* 1 if A lies flat on B, -1 if B lies on A, and otherwise 0 */
    int16_t friction, bounce;
    int32_t arm; /* what the points' x and y are fractions of */
    int16_t slide_mass, twist_mass, twist_response[2];
    gbx_vec3 grip;    /* the impulses of friction: two that slide, and a twist */
    gbx_vec3 carried; /* how fast a moving collider's surface goes: along the normal, then across */
    int32_t leeway;   /* the speed at which it can close before any point must push */
    int32_t impulse;  /* along the normal, in the last step */
    gbx_vec3 normal, middle;
    gbx_vec3 middle_on_b; /* which differs if they have yet to meet */
    gbx_block pressing;   /* along the normal at the middle, and the two tilts */
    gbx_block gripping;
    gbx_manifold_point points[GBX_PATCH_POINTS];
} gbx_manifold;

#define GBX_EACH_MANIFOLD(rigid, manifold) \
    for (gbx_manifold *manifold = (rigid)->first_manifold; manifold; manifold = manifold->next)

#define GBX_EACH_POINT(manifold, point)                                       \
    for (__typeof__(&(manifold)->points[0]) point = (manifold)->points,       \
                                            end_ = point + (manifold)->count; \
         point != end_; point++)

/** From the speeds of the pressing block. */
GBX_INLINE int32_t gbx_speed_at(const gbx_manifold_point *point, gbx_vec3 speeds)
{
    return speeds.x + gbx_multiply_shift(point->x, speeds.y, GBX_FIXED_BITS) +
           gbx_multiply_shift(point->y, speeds.z, GBX_FIXED_BITS);
}

/** The impulse that brings a point to its least speed, without taking back more than it has. */
GBX_INLINE int32_t gbx_impulse_wanted(const gbx_manifold_point *point, gbx_vec3 speeds, int32_t has)
{
    int32_t lack = point->least_speed - gbx_speed_at(point, speeds);
    return gbx_clamp(gbx_multiply_shift(point->mass, lack, GBX_UNIT_BITS), -has,
                     GBX_MOST_IMPULSE - has);
}

GBX_INLINE gbx_vec3 gbx_speeds_after(gbx_vec3 speeds, const gbx_manifold_point *point,
                                     int32_t impulse)
{
    return (gbx_vec3){speeds.x + gbx_multiply_shift(point->response[0], impulse, GBX_INERTIA_BITS),
                      speeds.y + gbx_multiply_shift(point->response[1], impulse, GBX_INERTIA_BITS),
                      speeds.z + gbx_multiply_shift(point->response[2], impulse, GBX_INERTIA_BITS)};
}

void gbx_manifolds_start(gbx_arena *arena, uint32_t body_capacity);

/** Makes or renews a manifold. The patch's points are where A has them now; A would have to go
 * `way` for B to have them there too. */
void gbx_manifold_found(gbx_rigid *a, gbx_proxy *other, const gbx_patch *patch,
                        const gbx_vec3 *way);

/** Works out the blocks of a fresh one. */
void gbx_manifold_build(gbx_manifold *manifold);

/** Drops those of stale bodies that were not found again. */
void gbx_manifolds_prune(gbx_rigid *rigid);

/** Drops all that a collider has, and wakes the bodies at their other ends. */
void gbx_manifolds_forget(const gbx_proxy *proxy);

/** NULL if it has none. */
const gbx_body *gbx_body_of(const gbx_proxy *proxy);

/* Finding contacts. */

void gbx_contacts_start(gbx_arena *arena);

/** Takes up what code has done to colliders since the last step. */
void gbx_contacts_notice_changes(void);

/** When the step has no more use for where they were. */
void gbx_contacts_remember_changes(void);

/** For every stale body. */
void gbx_contacts_find(void);

/** How far a point of a collider that code moves has come since the last step. */
gbx_vec3 gbx_surface_way(const gbx_proxy *proxy, gbx_vec3 point);

/** Where a solid touches another, or will within its reach. `shift` gets the way that it must go
 *  first. `separation` is how they lie now, and is changed to how they meet. */
void gbx_patch_ahead(gbx_patch *patch, gbx_vec3 *shift, gbx_separation *separation,
                     gbx_solid *mover, gbx_solid *target, const gbx_reach *reach);

GBX_INLINE gbx_separation_rules gbx_contact_rules(const gbx_reach *reach)
{
    return (gbx_separation_rules){reach->margin + gbx_rough_length(reach->way), GBX_FX(0.006)};
}

void gbx_find_level_contacts(gbx_rigid *rigid, gbx_solid *solid, const gbx_box *bounds,
                             const gbx_reach *reach);

/* Solving, in this order. The bodies' `motion` must stay where it is throughout. */

void gbx_manifold_prepare(gbx_manifold *manifold);
void gbx_manifold_warm_up(gbx_manifold *manifold);
void gbx_manifold_solve(gbx_manifold *manifold);

/** A few iterations leave a stack springy. This takes what error is left out of the upper body's
 *  motion alone, and so stills a stack if it is called from the ground up. */
void gbx_manifold_steady(const gbx_manifold *manifold);

/** Takes the final velocities into its gaps. Returns whether it was struck: then it is set up to
 *  bounce when it is solved again, once the bodies have moved. */
bool gbx_manifold_finish(gbx_manifold *manifold);

/** After a bounce, whose impulses are no guide to the next step's. */
void gbx_manifold_cool_down(gbx_manifold *manifold);

/** Calls the hooks for new contacts and impacts. */
void gbx_contacts_announce(void);
void gbx_impacts_clear(void);
