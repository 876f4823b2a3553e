/* Which colliders each body touches, or will within the step. */
#include "runtime/collision/cast.h"
#include "runtime/physics/joints.h"
#include "runtime/physics/manifold.h"

/* A collider that is not a body, as the last step left it. */
typedef struct {
    gbx_box bounds;
    gbx_vec3 center;
    gbx_basis rotation;
} former_place;

static former_place *former_places;

#ifdef __mips__
_Static_assert(sizeof(gbx_proxy) + sizeof(former_place) + 64 <= GBX_BYTES_PER_COLLIDER,
               "the build's RAM check must know");
#endif

void gbx_contacts_start(gbx_arena *arena)
{
    former_places = GBX_ARENA_ARRAY(arena, former_place, gbx_collision.scene->most_colliders);
}

/* More than two bodies can drift before their contacts are found again. */
static int32_t resting_margin(void)
{
    return GBX_FX(0.015) + (gbx_physics.fall_speed >> GBX_FINER_BY);
}

static bool has_contact_with(const gbx_rigid *rigid, const gbx_proxy *other)
{
    GBX_EACH_MANIFOLD (rigid, manifold)
        if (manifold->other == other) return true;
    return false;
}

static bool can_collide(const gbx_proxy *a, const gbx_proxy *b)
{
    return gbx_proxy_stops(b, GBX_ALL_LAYERS) && gbx_proxies_meet(a, b);
}

static bool comes_near(const gbx_proxy *own, const gbx_proxy *other)
{
    gbx_solid a, b;
    gbx_separation separation;
    gbx_solid_from_shape(&a, &own->shape);
    gbx_solid_from_shape(&b, &other->shape);
    gbx_find_separation(&separation, &a, &b, (gbx_separation_rules){resting_margin()});
    return separation.distance < resting_margin();
}

static void unsettle(gbx_rigid *rigid)
{
    gbx_rigid_wake(rigid);
    rigid->stale = true;
}

static void unsettle_near(const gbx_proxy *proxy, gbx_box box)
{
    gbx_broad_search search;
    gbx_box_grow(&box, 2 * resting_margin());
    gbx_broad_search_start(&search, &box);
    for (int32_t number; (number = gbx_broad_search_next(&search)) >= 0;) {
        const gbx_proxy *near = &gbx_collision.proxies[number];
        if (!near->rigid || near->rigid->stale || !gbx_boxes_meet(&near->bounds, &box)) continue;
        if (has_contact_with(near->rigid, proxy) ||
            (can_collide(near, proxy) && comes_near(near, proxy)))
            unsettle(near->rigid);
    }
}

void gbx_contacts_notice_changes(void)
{
    GBX_EACH_IN_SET (gbx_collision.disturbed, gbx_collision.set_words, number) {
        gbx_proxy *proxy = &gbx_collision.proxies[number];
        if (proxy->rigid) {
            gbx_rigid_follow_shape(proxy->rigid);
        } else if (proxy->flags & GBX_PROXY_INDEXED) {
            GBX_EACH_RIGID (rigid)
                if (rigid->state != GBX_RIGID_OFF) unsettle(rigid);
        } else {
            unsettle_near(proxy, proxy->bounds);
            unsettle_near(proxy, former_places[number].bounds);
        }
    }
}

void gbx_contacts_remember_changes(void)
{
    GBX_EACH_IN_SET (gbx_collision.disturbed, gbx_collision.set_words, number) {
        gbx_proxy *proxy = &gbx_collision.proxies[number];
        former_places[number] =
            (former_place){proxy->bounds, proxy->shape.center, proxy->shape.rotation};
        proxy->flags &= (uint16_t)~GBX_PROXY_LEAPT;
    }
    for (uint32_t word = 0; word < gbx_collision.set_words; word++)
        gbx_collision.disturbed[word] = 0;
}

gbx_vec3 gbx_surface_way(const gbx_proxy *proxy, gbx_vec3 point)
{
    /* A character pushes with a limited force instead. */
    if (proxy->flags & (GBX_PROXY_INDEXED | GBX_PROXY_CHARACTER | GBX_PROXY_LEAPT) ||
        !gbx_set_has(gbx_collision.disturbed, proxy->number))
        return (gbx_vec3){0};
    const former_place *former = &former_places[proxy->number];
    gbx_vec3 was = gbx_carry_point(point, &proxy->shape.center, &proxy->shape.rotation,
                                   &former->center, &former->rotation);
    return gbx_minus(point, was);
}

/* A face is preferred to a pair of edges that is nearly as good, and may then miss the overlap. */
static void find_patch_now(gbx_patch *patch, gbx_separation *separation, gbx_solid *a, gbx_solid *b,
                           int32_t margin)
{
    gbx_find_patch(patch, a, b, separation, margin, false);
    if (patch->count || separation->distance >= -GBX_FX(0.004)) return;
    gbx_find_separation(separation, a, b, (gbx_separation_rules){0});
    gbx_find_patch(patch, a, b, separation, margin, true);
}

void gbx_patch_ahead(gbx_patch *patch, gbx_vec3 *shift, gbx_separation *separation,
                     gbx_solid *mover, gbx_solid *target, const gbx_reach *reach)
{
    /* Beyond this, the plane between them now could stop a body that would pass by. */
    const int32_t short_way = GBX_FX(0.06);
    *shift = (gbx_vec3){0};
    patch->count = 0;
    int32_t closing = gbx_max(-gbx_along(separation->normal, reach->way), 0);
    if (separation->distance >= reach->margin + closing) return;
    if (separation->distance < reach->margin || gbx_largest_part(reach->way) < short_way) {
        find_patch_now(patch, separation, mover, target, reach->margin + closing);
        return;
    }
    gbx_cast_hit hit = {GBX_WHOLE};
    if (!gbx_cast_solid(&hit, separation, mover, &reach->way, target)) return;
    gbx_vec3 start = mover->shape.center;
    *shift = gbx_part_way((gbx_vec3){0}, reach->way, hit.fraction);
    mover->shape.center = gbx_plus(start, *shift);
    gbx_find_separation(separation, mover, target, gbx_contact_rules(reach));
    gbx_find_patch(patch, mover, target, separation, reach->margin + closing, false);
    mover->shape.center = start;
    closing = -gbx_along(patch->normal, *shift);
    for (gbx_touch *point = patch->points; point != patch->points + patch->count; point++)
        *point = (gbx_touch){gbx_minus(point->at, *shift), point->gap + closing};
}

GBX_INLINE gbx_reach reach_of(const gbx_rigid *rigid)
{
    const gbx_motion *motion = &rigid->own_motion;
    bool is_round = rigid->proxy->shape.form == GBX_FORM_ROUND;
    int32_t swing =
        is_round ? 0 : gbx_min(gbx_rough_length(motion->spin) >> GBX_FINER_BY, rigid->radius);
    return (gbx_reach){gbx_shifted_down(motion->velocity, GBX_FINER_BY), swing};
}

/* `solid` is that of `own`. */
static void try_pair(gbx_rigid *own, gbx_solid *solid, gbx_proxy *other, gbx_reach reach)
{
    gbx_solid other_solid, *mover = solid, *target = &other_solid;
    gbx_solid_from_shape(&other_solid, &other->shape);
    gbx_rigid *a = own, *b = other->rigid;
    if (b && b < a) {
        a = b;
        b = own;
        other = own->proxy;
        mover = &other_solid;
        target = solid;
        reach.way = gbx_negated(reach.way);
    }
    gbx_separation separation;
    gbx_patch patch;
    gbx_vec3 shift;
    gbx_physics.counters.pairs_tested++;
    gbx_find_separation(&separation, mover, target, gbx_contact_rules(&reach));
    gbx_patch_ahead(&patch, &shift, &separation, mover, target, &reach);
    if (patch.count == 0) return;
    if (a->state == GBX_RIGID_ASLEEP) gbx_rigid_wake(a);
    if (b && b->state == GBX_RIGID_ASLEEP) gbx_rigid_wake(b);
    gbx_manifold_found(a, other, &patch, &shift);
}

GBX_INLINE gbx_box bounds_within(const gbx_proxy *proxy, const gbx_reach *reach)
{
    gbx_box bounds = proxy->bounds;
    gbx_box_sweep(&bounds, reach->way);
    gbx_box_grow(&bounds, reach->margin);
    return bounds;
}

static void find_contacts_of(gbx_rigid *rigid)
{
    const gbx_proxy *own = rigid->proxy;
    if (!gbx_proxy_stops(own, GBX_ALL_LAYERS)) return;
    gbx_reach alone = rigid->reach;
    gbx_box bounds = rigid->reach_bounds;
    alone.margin += resting_margin();
    gbx_box_grow(&bounds, resting_margin());
    gbx_solid solid;
    gbx_solid_from_shape(&solid, &own->shape);
    if (gbx_collision.scene->solids.node_count)
        gbx_find_level_contacts(rigid, &solid, &bounds, &alone);

    gbx_broad_search search;
    gbx_broad_search_start(&search, &bounds);
    for (int32_t number; (number = gbx_broad_search_next(&search)) >= 0;) {
        gbx_proxy *other = &gbx_collision.proxies[number];
        const gbx_rigid *b = other->rigid;
        /* Of two stale bodies, the first tries the pair. */
        bool both_stale = b && b->stale;
        if ((both_stale && b <= rigid) ||
            !gbx_boxes_meet(&bounds, both_stale ? &b->reach_bounds : &other->bounds) ||
            !can_collide(own, other) ||
            (rigid->jointed && gbx_physics.joints->keeps_apart(own, other)))
            continue;
        gbx_reach reach = alone;
        if (both_stale)
            reach = (gbx_reach){gbx_minus(reach.way, b->reach.way), reach.margin + b->reach.margin};
        try_pair(rigid, &solid, other, reach);
    }
}

void gbx_contacts_find(void)
{
    GBX_EACH_AWAKE (rigid) {
        if (!rigid->stale) continue;
        rigid->reach = reach_of(rigid);
        gbx_box bounds = rigid->reach_bounds = bounds_within(rigid->proxy, &rigid->reach);
        gbx_box_sweep(&bounds, gbx_minus(rigid->proxy->last_center, rigid->proxy->shape.center));
        gbx_broad_phase_move(rigid->proxy->number, &rigid->proxy->strips, &bounds);
        gbx_rigid_turn_inertia(rigid);
    }
    GBX_EACH_AWAKE (rigid)
        if (rigid->stale) find_contacts_of(rigid);
    GBX_EACH_AWAKE (rigid) gbx_manifolds_prune(rigid);
    /* In a pass of its own, for the instruction cache. */
    GBX_EACH_AWAKE (rigid)
        GBX_EACH_MANIFOLD (rigid, manifold)
            if (manifold->fresh) gbx_manifold_build(manifold);
}
