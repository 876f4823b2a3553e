#include <greybox/follow_camera.h>
#include <greybox/time.h>

#include "runtime/collision/queries.h"
#include "runtime/core/system.h"

/* Level units. */
typedef struct {
    gbx_vec3 ahead, right;
} bearings;

static bearings bearings_of(gbx_fixed heading)
{
    gbx_sine_cosine turn = gbx_precise_sine_cosine(heading);
    int32_t sine = turn.sine >> (GBX_SINE_BITS - GBX_UNIT_BITS);
    int32_t cosine = turn.cosine >> (GBX_SINE_BITS - GBX_UNIT_BITS);
    return (bearings){{sine, 0, cosine}, {-cosine, 0, sine}};
}

gbx_vec3 gbx_follow_camera_way(gbx_actor actor, gbx_fixed x, gbx_fixed y, gbx_fixed speed)
{
    const gbx_follow_camera *rig = gbx_get(actor, gbx_follow_camera);
    bearings seen = bearings_of(rig ? rig->heading : gbx_world_rotation(actor).y);
    return gbx_plus(gbx_times(seen.right, gbx_mul(x, speed)),
                    gbx_times(seen.ahead, gbx_mul(y, speed)));
}

GBX_INLINE int32_t beyond(int32_t value, int32_t limit)
{
    return value - gbx_clamp(value, -limit, limit);
}

/* `easing` is the share of a lag to make up in this tick. */
static void move_focus(gbx_follow_camera *rig, gbx_vec3 pivot, gbx_vec3 moved, int32_t easing)
{
    bearings seen = bearings_of(rig->heading);
    gbx_vec3 lead =
        gbx_vec3_scale((gbx_vec3){moved.x, 0, moved.z}, rig->lead * (int32_t)gbx_tick_rate());
    gbx_vec3 stray = gbx_minus(gbx_plus(pivot, lead), rig->focus);
    gbx_vec3 lag =
        gbx_plus(gbx_times(seen.right, beyond(gbx_along(seen.right, stray), rig->dead_zone.x)),
                 gbx_times(seen.ahead, beyond(gbx_along(seen.ahead, stray), rig->dead_zone.z)));
    lag.y = beyond(stray.y, rig->dead_zone.y);
    rig->focus = gbx_part_way(rig->focus, lag, easing);
}

static void swing_behind(gbx_follow_camera *rig)
{
    gbx_fixed most = gbx_mul(rig->swing, gbx_dt());
    gbx_fixed turn = gbx_wrap_degrees(gbx_world_rotation(rig->target).y - rig->heading);
    rig->heading = gbx_wrap_degrees(rig->heading + gbx_clamp(turn, -most, most));
}

/* The target is out of the walls, which the focus need not be, so the way is tried from there. */
static gbx_vec3 clear_of_walls(gbx_follow_camera *rig, gbx_vec3 pivot, gbx_vec3 wanted,
                               int32_t easing)
{
    gbx_vec3 way = gbx_minus(wanted, pivot);
    gbx_fixed needed = 0;
    if (rig->mask) {
        gbx_filter filter = {(uint32_t)rig->mask, .immovable_only = true,
                             .ignored = gbx_actor_slot_of(rig->target)};
        gbx_shape ball = gbx_sphere_at(pivot, rig->radius);
        gbx_first_hit first;
        gbx_proxies_catch_up();
        gbx_first_in_way(&first, &filter, &ball, &way);
        needed = GBX_ONE - (first.cast.fraction >> (GBX_FRACTION_BITS - GBX_FIXED_BITS));
    }
    gbx_fixed eased = rig->pulled_in - gbx_fraction_of(easing, rig->pulled_in) - 1;
    rig->pulled_in = gbx_max(needed, eased);
    return gbx_plus(pivot, gbx_vec3_scale(way, GBX_ONE - rig->pulled_in));
}

static void follow(gbx_follow_camera *rig, gbx_actor_slot *actor)
{
    gbx_vec3 target = gbx_world_position(rig->target), pivot = gbx_plus(target, rig->offset);
    bool cuts = !rig->following;
    if (cuts) {
        rig->focus = pivot;
        rig->last_target = target;
        rig->pulled_in = 0;
    }
    gbx_vec3 moved = gbx_minus(target, rig->last_target);
    int32_t easing = gbx_fraction(gbx_dt(), gbx_max(rig->smoothing, 0) + gbx_dt() / 2);
    if (rig->swing && (moved.x | moved.z)) swing_behind(rig);
    move_focus(rig, pivot, moved, easing);
    rig->last_target = target;
    rig->following = true;
    rig->pitch = gbx_clamp(rig->pitch, GBX_FX(-89), GBX_FX(89));

    gbx_basis facing;
    gbx_basis_from_angles(&facing, rig->pitch, rig->heading, 0);
    gbx_vec3 wanted = gbx_minus(rig->focus, gbx_times(gbx_basis_axis(&facing, 2), rig->distance));
    gbx_vec3 eye = clear_of_walls(rig, pivot, wanted, easing);
    if (actor->trees[GBX_ATTACHMENT].parent) gbx_actor_attach(actor, NULL, GBX_KEEP_WORLD);
    (cuts ? gbx_teleport : gbx_set_position)(actor->handle, eye);
    gbx_set_rotation(actor->handle, (gbx_vec3){rig->pitch, gbx_wrap_degrees(rig->heading), 0});
}

/* A streamed scene loads what lies around its camera before the first tick, which cuts again. */
static void begin(gbx_follow_camera *rig, gbx_actor self)
{
    if (!rig->enabled || !gbx_alive(rig->target)) return;
    follow(rig, gbx_actor_slot_of(self));
    rig->following = false;
}

GBX_DEFINE(gbx_follow_camera, .begin = begin, .roots = GBX_ON_3D);

static void tick(void)
{
    GBX_EACH (gbx_follow_camera, rig) {
        if (rig->enabled && gbx_component_is_active(rig) && gbx_alive(rig->target))
            follow(rig, gbx_component_owner(rig));
        else
            rig->following = false;
    }
}

const gbx_system gbx_follow_camera_system = {.name = "follow_camera",
                                             .tick = {[GBX_PHASE_LATE] = tick}};
