/* What a step does to one body, apart from its contacts and joints. */
#include "runtime/collision/queries.h"
#include "runtime/physics/rigid.h"

/* Contacts that were found nearer than this to where the body is now are still good. */
enum { MOST_DRIFT = GBX_FINE(0.004) };

static void slow_down(gbx_vec3 *speed, gbx_fixed drag)
{
    if (drag <= 0) return;
    int32_t share = gbx_min(gbx_mul(drag, gbx_physics.step_length), 1 << GBX_FINE_BITS);
    *speed = gbx_minus(
        *speed, gbx_part_way((gbx_vec3){0}, *speed, share << (GBX_FRACTION_BITS - GBX_FINE_BITS)));
}

static gbx_vec3 no_longer_than(gbx_vec3 vector, int32_t most)
{
    gbx_vec3 unit;
    return gbx_split_length(&unit, vector) <= most ? vector : gbx_times(unit, most);
}

/* Only stopping the spin would let a ball creep down the gentlest slope, as each step's gravity
 * starts it again. So the brake builds up until it holds. */
static void resist_rolling(gbx_rigid *rigid)
{
    if (!rigid->touching) {
        rigid->brake = (gbx_vec3){0};
        return;
    }
    gbx_vec3 *spin = &rigid->own_motion.spin;
    const int32_t most = gbx_mul(rigid->body->rolling_friction, gbx_physics.fall_speed) * 5 / 2;
    rigid->brake = no_longer_than(gbx_plus(rigid->brake, *spin), most);
    *spin = gbx_minus(*spin, no_longer_than(gbx_plus(rigid->brake, *spin), most));
}

void gbx_rigid_check_drift(gbx_rigid *rigid)
{
    const gbx_motion *motion = &rigid->own_motion;
    int32_t reach = gbx_rough_length(gbx_plus(rigid->drift.velocity, motion->velocity)) +
                    gbx_rough_length(gbx_plus(rigid->drift.spin, motion->spin));
    if (reach > MOST_DRIFT) rigid->stale = true;
    if (rigid->stale) rigid->drift = (gbx_motion){0};
}

void gbx_rigid_accelerate(gbx_rigid *rigid)
{
    const gbx_body *body = rigid->body;
    gbx_motion *motion = &rigid->own_motion;
    rigid->last_velocity = motion->velocity;
    /* The solver's errors can rock a tower ever harder, unless it is damped while that is slight.
     */
    const gbx_fixed calming = rigid->slow_steps >= 2 * gbx_physics.steps_to_sleep ? GBX_FX(4) : 0;
    slow_down(&motion->velocity, body->drag + calming);
    slow_down(&motion->spin, body->spin_drag + calming);
    if (rigid->proxy->shape.form == GBX_FORM_ROUND) resist_rolling(rigid);
    gbx_vec3 fall = gbx_physics.fall;
    if (body->gravity_scale != GBX_ONE) fall = gbx_vec3_scale(fall, body->gravity_scale);
    motion->velocity = gbx_plus(motion->velocity, fall);
}

/* Under a steady force a body goes at the mean of its old and new velocities. Where contacts or
 * joints decide where it must end up, it goes at the new one. */
static gbx_vec3 way_in_step(gbx_rigid *rigid)
{
    gbx_vec3 velocity = rigid->motion->velocity, gain = gbx_minus(velocity, rigid->last_velocity);
    int32_t steady = 2 * gbx_physics.fall_speed;
    if (rigid->pulled || (rigid->touching &&
                          (gbx_largest_part(velocity) < steady || gbx_largest_part(gain) > steady)))
        return velocity;
    rigid->stale = rigid->touching;
    return gbx_minus(velocity, gbx_shifted_down(gain, 1));
}

/* Contacts stop a body that was fast already. This stops one that was struck in this very step. */
static void keep_out_of_walls(gbx_rigid *rigid, gbx_vec3 *way)
{
    const gbx_proxy *proxy = rigid->proxy;
    if (!gbx_proxy_stops(proxy, GBX_ALL_LAYERS)) return;
    gbx_filter filter = gbx_filter_of(proxy);
    gbx_first_hit first;
    gbx_vec3 unit;
    filter.immovable_only = true;
    int32_t clearance = rigid->inner_radius * 3 / 4, length = gbx_split_length(&unit, *way);
    gbx_vec3 ray = gbx_times(unit, length + clearance);
    gbx_first_on_ray(&first, &filter, &proxy->shape.center, &ray);
    if (!first.proxy) return;
    length = gbx_fraction_of(first.cast.fraction, length + clearance) -
             gbx_over(clearance, gbx_max(-gbx_along(first.cast.normal, unit), GBX_UNIT / 8));
    *way = gbx_times(unit, gbx_max(length, 0));
}

static void move_actor(gbx_proxy *proxy, bool turned)
{
    gbx_actor_slot *actor = proxy->owner;
    gbx_vec3 position = proxy->shape.center;
    if (!gbx_is_zero(proxy->offset))
        position = gbx_minus(position, gbx_basis_apply(&proxy->shape.rotation, proxy->offset));
    if (actor->trees[GBX_ATTACHMENT].parent) gbx_actor_attach(actor, NULL, GBX_KEEP_WORLD);
    gbx_set_position(actor->handle, position);
    if (turned) gbx_set_rotation(actor->handle, gbx_basis_to_degrees(&proxy->shape.rotation));
    actor->flags &= ~(uint32_t)GBX_ACTOR_UNNOTICED;
    gbx_proxy_settle(proxy);
}

/* Returns whether it shows. */
static bool turn(gbx_rigid *rigid, gbx_vec3 spin)
{
    if (gbx_is_zero(spin)) return false;
    /* No step turns it by more than a radian anyway. */
    spin = gbx_within(spin, gbx_min(rigid->radius, GBX_FX(4)) << GBX_FINER_BY);
    gbx_vec3 angles = {gbx_in_radii(rigid, spin.x), gbx_in_radii(rigid, spin.y),
                       gbx_in_radii(rigid, spin.z)};
    gbx_basis *rotation = &rigid->proxy->shape.rotation, turned = {0};
    gbx_orientation_turn(rigid->orientation, &turned, &angles);
    const int16_t *now = (const int16_t *)&turned, *before = (const int16_t *)rotation;
    for (int i = 0; i < 9; i++) {
        if (gbx_abs(now[i] - before[i]) < GBX_BASIS_ONE / GBX_ONE) continue;
        *rotation = turned;
        return true;
    }
    return false;
}

void gbx_rigid_advance(gbx_rigid *rigid)
{
    const int32_t farthest = GBX_FX(16000);
    gbx_motion *motion = rigid->motion;
    motion->velocity = gbx_within(motion->velocity, GBX_TOP_SPEED);
    motion->spin = gbx_within(motion->spin, GBX_TOP_SPEED);
    rigid->stale = false;
    gbx_vec3 fine_way = way_in_step(rigid), exact = gbx_plus(rigid->fraction, fine_way);
    gbx_vec3 way = gbx_shifted_down(exact, GBX_FINER_BY);
    rigid->fraction = gbx_minus(exact, gbx_shifted_up(way, GBX_FINER_BY));
    rigid->drift.velocity = gbx_plus(rigid->drift.velocity, fine_way);
    rigid->drift.spin = gbx_plus(rigid->drift.spin, motion->spin);
    if (gbx_largest_part(way) > rigid->inner_radius / 4) keep_out_of_walls(rigid, &way);

    gbx_proxy *proxy = rigid->proxy;
    bool turned = turn(rigid, motion->spin);
    if (!turned && gbx_is_zero(way)) return;
    proxy->shape.center = gbx_within(gbx_plus(proxy->shape.center, way), farthest);
    move_actor(proxy, turned);
}
