/* What scripts ask of bodies, in metres and seconds. */
#include <greybox/time.h>

#include "runtime/core/system.h"
#include "runtime/physics/rigid.h"

gbx_fixed gbx_per_second(int32_t speed)
{
    int64_t over_ticks = (int64_t)speed * (int32_t)gbx_tick_rate();
    int bits = GBX_FINER_BY + gbx_physics.settings.step_ticks - 1;
    return gbx_saturate((over_ticks + (1 << (bits - 1))) >> bits);
}

static gbx_vec3 per_step(gbx_vec3 speed)
{
    return (gbx_vec3){gbx_per_step(speed.x), gbx_per_step(speed.y), gbx_per_step(speed.z)};
}

static gbx_vec3 per_second(gbx_vec3 speed)
{
    return (gbx_vec3){gbx_per_second(speed.x), gbx_per_second(speed.y), gbx_per_second(speed.z)};
}

/* With no overflow for any factor. */
static gbx_vec3 in_proportion(gbx_vec3 vector, int64_t times, int64_t over)
{
    return (gbx_vec3){gbx_saturate(vector.x * times / over), gbx_saturate(vector.y * times / over),
                      gbx_saturate(vector.z * times / over)};
}

#define DEGREES_IN_RADIAN GBX_FX(57.29578)

static gbx_rigid *woken(gbx_actor actor)
{
    GBX_ASSERT_SIMULATING();
    gbx_rigid *rigid = gbx_rigid_of(actor);
    if (rigid) gbx_rigid_wake(rigid);
    return rigid;
}

gbx_vec3 gbx_body_velocity(gbx_actor actor)
{
    const gbx_rigid *rigid = gbx_rigid_of(actor);
    return rigid ? per_second(rigid->own_motion.velocity) : (gbx_vec3){0};
}

void gbx_body_set_velocity(gbx_actor actor, gbx_vec3 velocity)
{
    gbx_rigid *rigid = woken(actor);
    if (rigid) rigid->own_motion.velocity = per_step(velocity);
}

gbx_vec3 gbx_body_spin(gbx_actor actor)
{
    const gbx_rigid *rigid = gbx_rigid_of(actor);
    if (!rigid) return (gbx_vec3){0};
    return in_proportion(per_second(rigid->own_motion.spin), DEGREES_IN_RADIAN, rigid->radius);
}

void gbx_body_set_spin(gbx_actor actor, gbx_vec3 spin)
{
    gbx_rigid *rigid = woken(actor);
    if (rigid && !gbx_is_zero(rigid->own_ease))
        rigid->own_motion.spin = per_step(in_proportion(spin, rigid->radius, DEGREES_IN_RADIAN));
}

/* Returns the velocity that it gains. */
static gbx_vec3 push(gbx_rigid *rigid, gbx_vec3 impulse)
{
    gbx_vec3 gain =
        per_step((gbx_vec3){gbx_div(impulse.x, rigid->mass), gbx_div(impulse.y, rigid->mass),
                            gbx_div(impulse.z, rigid->mass)});
    rigid->own_motion.velocity =
        gbx_within(gbx_plus(rigid->own_motion.velocity, gain), GBX_TOP_SPEED);
    return gain;
}

static void push_at(gbx_rigid *rigid, gbx_vec3 impulse, gbx_vec3 point)
{
    gbx_vec3 gain = push(rigid, impulse), *spin = &rigid->own_motion.spin;
    gbx_vec3 lever = gbx_shifted_up(gbx_lever_to(rigid, point), GBX_UNIT_BITS - GBX_FIXED_BITS);
    gbx_rigid_turn_inertia(rigid);
    gbx_matrix_load(&rigid->ease);
    gbx_vec3 turn = gbx_within(gbx_matrix_times_wide(gbx_across(lever, gain)), GBX_TOP_SPEED);
    *spin = gbx_within(gbx_plus(*spin, gbx_shifted_up(turn, GBX_FIXED_BITS - GBX_INERTIA_BITS)),
                       GBX_TOP_SPEED);
}

void gbx_body_push(gbx_actor actor, gbx_vec3 impulse)
{
    gbx_rigid *rigid = woken(actor);
    if (rigid) push(rigid, impulse);
}

void gbx_body_push_at(gbx_actor actor, gbx_vec3 impulse, gbx_vec3 point)
{
    gbx_rigid *rigid = woken(actor);
    gbx_proxies_catch_up();
    if (rigid) push_at(rigid, impulse, point);
}

uint32_t gbx_blast(gbx_vec3 center, gbx_fixed radius, gbx_fixed impulse, uint32_t mask)
{
    GBX_ASSERT_SIMULATING();
    uint32_t count = 0;
    gbx_proxies_catch_up();
    GBX_EACH (gbx_body, body) {
        gbx_rigid *rigid = gbx_rigid_of(gbx_owner(body));
        if (!rigid || !(mask >> (rigid->proxy->settings->layer & 31) & 1)) continue;
        const gbx_shape *shape = &rigid->proxy->shape;
        gbx_vec3 away;
        int32_t distance = gbx_split_length(&away, gbx_minus(shape->center, center));
        if (distance >= radius) continue;
        /* It strikes below the middle, so that what it throws tumbles. */
        gbx_vec3 point = {shape->center.x, shape->center.y - rigid->inner_radius / 4,
                          shape->center.z};
        gbx_rigid_wake(rigid);
        push_at(rigid,
                gbx_times(away, gbx_fraction_of(gbx_fraction(radius - distance, radius), impulse)),
                point);
        count++;
    }
    return count;
}

bool gbx_body_is_asleep(gbx_actor actor)
{
    const gbx_rigid *rigid = gbx_rigid_of(actor);
    return rigid && rigid->state == GBX_RIGID_ASLEEP;
}

void gbx_body_wake(gbx_actor actor)
{
    gbx_rigid *rigid = woken(actor);
    if (rigid) rigid->stale = true;
}

gbx_vec3 gbx_gravity(void)
{
    return gbx_collision.gravity;
}

void gbx_set_gravity(gbx_vec3 gravity)
{
    GBX_ASSERT_SIMULATING();
    gbx_collision.gravity = gravity = gbx_within(gravity, GBX_FX(200));
    gbx_physics.fall =
        gbx_within(in_proportion(per_step(gravity), gbx_physics.step_length, 1 << GBX_FINE_BITS),
                   GBX_FINE(0.5));
    gbx_physics.fall_speed = gbx_split_length(&gbx_physics.down, gbx_physics.fall);
    GBX_EACH_RIGID (rigid) gbx_rigid_wake(rigid);
}
