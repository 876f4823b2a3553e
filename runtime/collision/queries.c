#include "runtime/collision/queries.h"

#include <greybox/log.h>
#include <greybox/query.h>

#include "runtime/collision/patch.h"
#include "runtime/core/system.h"

/* Beyond the end, so that a hit exactly there counts. */
#define NO_HIT ((gbx_first_hit){.cast.fraction = GBX_WHOLE + 1})

void gbx_first_on_ray(gbx_first_hit *first, const gbx_filter *filter, const gbx_vec3 *from,
                      const gbx_vec3 *way)
{
    gbx_candidates near;
    *first = NO_HIT;
    gbx_candidates_start(&near, filter, &(gbx_box){*from, *from}, way);
    while (gbx_next_candidate(&near)) {
        if (!gbx_cast_ray(&first->cast, from, way, &near.solid)) continue;
        first->proxy = near.proxy;
        gbx_candidates_shorten(&near, first->cast.fraction);
    }
    first->point = gbx_part_way(*from, *way, first->cast.fraction);
}

static gbx_vec3 middle_of_patch(gbx_solid *mover, gbx_solid *target, const gbx_separation *found)
{
    gbx_patch patch = {0};
    for (int32_t margin = GBX_FX(0.004); margin < GBX_ONE && patch.count == 0; margin *= 8)
        gbx_find_patch(&patch, mover, target, found, found->distance + margin, true);
    if (patch.count) return gbx_patch_middle(&patch);
    return gbx_minus(mover->shape.center,
                     gbx_times(found->normal, gbx_solid_reach(mover, &found->normal)));
}

/* False if it was on the solid already. */
static bool pull_onto(gbx_solid *solid, gbx_vec3 *point)
{
    gbx_separation found;
    const gbx_shape speck = gbx_sphere_at(*point, 0);
    gbx_separate_round(&found, &speck, solid);
    if (found.distance < GBX_FX(0.003)) return false;
    *point = gbx_minus(*point, gbx_times(found.normal, found.distance));
    return true;
}

/* Where hulls meet almost flat, the features that part them best, by a hair, may not be those that
 * touch. So the point is checked, sought again among faces, and at last drawn in. */
static gbx_vec3 point_of_meeting(gbx_solid *mover, gbx_solid *target)
{
    enum { MOST_PULLS = 8 };
    gbx_separation found;
    gbx_find_separation(&found, mover, target, (gbx_separation_rules){GBX_ONE});
    gbx_vec3 point = middle_of_patch(mover, target, &found);
    if (found.meeting == GBX_MEET_AT_POINT || !pull_onto(target, &point)) return point;
    gbx_find_separation(&found, mover, target, (gbx_separation_rules){GBX_ONE, GBX_FX(0.004)});
    point = middle_of_patch(mover, target, &found);
    for (int i = 1; pull_onto(target, &point) && i < MOST_PULLS; i++)
        if (!pull_onto(mover, &point)) break;
    return point;
}

void gbx_first_in_way(gbx_first_hit *first, const gbx_filter *filter, const gbx_shape *shape,
                      const gbx_vec3 *way)
{
    gbx_candidates near;
    gbx_separation separation;
    gbx_solid mover;
    gbx_box bounds;
    *first = NO_HIT;
    gbx_solid_from_shape(&mover, shape);
    gbx_shape_bounds(&bounds, shape);
    gbx_candidates_start(&near, filter, &bounds, way);
    while (gbx_next_candidate(&near)) {
        if (!gbx_cast_solid(&first->cast, &separation, &mover, way, &near.solid)) continue;
        first->proxy = near.proxy;
        first->depth = first->cast.fraction ? 0 : gbx_max(-separation.distance, 0);
        mover.shape.center = gbx_part_way(shape->center, *way, first->cast.fraction);
        first->point = point_of_meeting(&mover, &near.solid);
        mover.shape.center = shape->center;
        gbx_candidates_shorten(&near, first->cast.fraction);
    }
}

static void begin_query(void)
{
    gbx_collision.counters.queries++;
    gbx_proxies_catch_up();
}

static bool report(gbx_hit *hit, const gbx_first_hit *first, gbx_vec3 way)
{
    if (!first->proxy || !hit) return first->proxy;
    gbx_vec3 unit;
    int32_t fraction = first->cast.fraction;
    *hit =
        (gbx_hit){first->proxy->owner->handle, first->point, gbx_unit_to_fixed(first->cast.normal),
                  gbx_split_length(&unit, gbx_part_way((gbx_vec3){0}, way, fraction)),
                  gbx_fraction_of(fraction, GBX_ONE)};
    return true;
}

bool gbx_raycast(gbx_vec3 from, gbx_vec3 to, uint32_t mask, gbx_hit *hit)
{
    gbx_first_hit first;
    gbx_vec3 way = gbx_minus(to, from);
    begin_query();
    gbx_first_on_ray(&first, &(gbx_filter){mask}, &from, &way);
    return report(hit, &first, way);
}

bool gbx_probe_ground(gbx_vec3 point, gbx_fixed distance, uint32_t mask, gbx_hit *hit)
{
    return gbx_raycast(point, (gbx_vec3){point.x, point.y - gbx_max(distance, 0), point.z}, mask,
                       hit);
}

bool gbx_sweep_sphere(gbx_vec3 from, gbx_vec3 to, gbx_fixed radius, uint32_t mask, gbx_hit *hit)
{
    gbx_first_hit first;
    gbx_shape ball = gbx_sphere_at(from, gbx_max(radius, 0));
    gbx_vec3 way = gbx_minus(to, from);
    begin_query();
    gbx_first_in_way(&first, &(gbx_filter){mask}, &ball, &way);
    return report(hit, &first, way);
}

/* NULL for a stale handle. */
static const gbx_proxy *shape_of(gbx_actor actor)
{
    gbx_actor_slot *slot = gbx_actor_slot_of(actor);
    if (!slot) return NULL;
    gbx_collider *collider = gbx_get(actor, gbx_collider);
    const gbx_proxy *proxy = collider && !gbx_drawing ? gbx_proxy_of_collider(collider)
                                                      : gbx_collision.of_actor[actor.index];
    GBX_ASSERT(proxy && !(proxy->flags & GBX_PROXY_INDEXED),
               "\"%s\" has no shape to query with; give it a Collider that is not a mesh",
               slot->name);
    begin_query();
    return proxy;
}

bool gbx_sweep(gbx_actor actor, gbx_vec3 way, gbx_hit *hit)
{
    const gbx_proxy *proxy = shape_of(actor);
    if (!proxy) return false;
    gbx_first_hit first;
    gbx_filter filter = gbx_filter_of(proxy);
    gbx_first_in_way(&first, &filter, &proxy->shape, &way);
    return report(hit, &first, way);
}

/* What is left of a way along a surface, or along its crease with the last one. */
static gbx_vec3 slide(gbx_vec3 way, gbx_vec3 normal, const gbx_vec3 *last_normal)
{
    gbx_vec3 along = gbx_minus(way, gbx_times(normal, gbx_along(normal, way))), crease;
    if (!last_normal || gbx_along(*last_normal, along) >= 0) return along;
    if (gbx_split_length(&crease, gbx_across(normal, *last_normal)) < GBX_UNIT / 64)
        return (gbx_vec3){0};
    return gbx_times(crease, gbx_along(crease, way));
}

bool gbx_move_and_slide(gbx_actor actor, gbx_vec3 way, gbx_hit *hit)
{
    enum { MOST_SLIDES = 4, CLEARANCE = 2 };
    const gbx_proxy *proxy = shape_of(actor);
    if (!proxy) return false;
    gbx_filter filter = gbx_filter_of(proxy);
    gbx_shape shape = proxy->shape;
    gbx_vec3 last_normal;
    int slides = 0;
    for (; slides < MOST_SLIDES && !gbx_is_zero(way); slides++) {
        gbx_first_hit first;
        gbx_first_in_way(&first, &filter, &shape, &way);
        gbx_vec3 gone = gbx_part_way((gbx_vec3){0}, way, first.cast.fraction);
        shape.center = gbx_plus(shape.center, gone);
        if (!first.proxy) break;
        if (slides == 0) report(hit, &first, way);
        int32_t back = CLEARANCE + gbx_min(first.depth, GBX_FX(0.01));
        shape.center = gbx_plus(shape.center, gbx_times(first.cast.normal, back));
        way = slide(gbx_minus(way, gone), first.cast.normal, slides ? &last_normal : NULL);
        last_normal = first.cast.normal;
    }
    gbx_actor_shift(proxy->owner, gbx_minus(shape.center, proxy->shape.center));
    return slides > 0;
}

static uint32_t list_overlaps(const gbx_filter *filter, const gbx_shape *shape, gbx_actor *found,
                              uint32_t capacity)
{
    uint32_t count = 0, counted[2 * GBX_SCENE_MAX_ACTORS / 32];
    gbx_candidates near;
    gbx_solid own;
    gbx_box bounds;
    for (uint32_t word = 0; word < gbx_set_words(gbx_actors.capacity); word++) counted[word] = 0;
    gbx_solid_from_shape(&own, shape);
    gbx_shape_bounds(&bounds, shape);
    gbx_candidates_start(&near, filter, &bounds, &(gbx_vec3){0});
    while (gbx_next_candidate(&near)) {
        gbx_actor actor = near.proxy->owner->handle;
        if (gbx_set_has(counted, actor.index) || !gbx_solids_overlap(&own, &near.solid)) continue;
        gbx_set_add(counted, actor.index);
        if (count < capacity) found[count] = actor;
        count++;
    }
    return count;
}

uint32_t gbx_overlap_sphere(gbx_vec3 center, gbx_fixed radius, uint32_t mask, gbx_actor *found,
                            uint32_t capacity)
{
    gbx_shape ball = gbx_sphere_at(center, gbx_max(radius, 0));
    begin_query();
    return list_overlaps(&(gbx_filter){mask}, &ball, found, capacity);
}

uint32_t gbx_overlap_box(gbx_vec3 center, gbx_vec3 size, gbx_vec3 degrees, uint32_t mask,
                         gbx_actor *found, uint32_t capacity)
{
    gbx_shape box = {GBX_FORM_BOX,
                     center,
                     {gbx_abs(size.x) / 2 + 1, gbx_abs(size.y) / 2 + 1, gbx_abs(size.z) / 2 + 1}};
    gbx_basis_from_euler(&box.rotation, degrees);
    begin_query();
    return list_overlaps(&(gbx_filter){mask}, &box, found, capacity);
}

uint32_t gbx_overlap(gbx_actor actor, gbx_actor *found, uint32_t capacity)
{
    const gbx_proxy *proxy = shape_of(actor);
    if (!proxy) return 0;
    gbx_filter filter = gbx_filter_of(proxy);
    return list_overlaps(&filter, &proxy->shape, found, capacity);
}
