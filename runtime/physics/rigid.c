/* A body's mass and inertia, and its coming and going. */
#include <greybox/log.h>

#include "formats/bank.h"
#include "runtime/physics/manifold.h"

/* A thinner body is made as hard to roll as this, which keeps its matrices within range. */
enum { MOST_EASE = 18 << GBX_INERTIA_BITS };

static int32_t ease_about(int32_t half_u, int32_t half_v, int32_t radius)
{
    int64_t spread = ((int64_t)half_u * half_u + (int64_t)half_v * half_v) / 3;
    int64_t ease = ((int64_t)radius * radius << GBX_INERTIA_BITS) / (spread + 1);
    return ease < MOST_EASE ? (int32_t)ease : MOST_EASE;
}

/* Gives its radius, and returns half the size of a box that is as hard to turn. */
static gbx_vec3 measure(const gbx_shape *shape, int32_t *radius)
{
    gbx_vec3 unit;
    if (shape->form == GBX_FORM_BOX) {
        *radius = gbx_split_length(&unit, shape->half);
        return shape->half;
    }
    if (shape->form == GBX_FORM_ROUND) {
        const gbx_fixed root_of_three_fifths = GBX_FX(0.7746);
        *radius = shape->half.y;
        return gbx_vec3_scale(shape->half, root_of_three_fifths);
    }
    const gbx_vec3 *vertices = gbx_at(shape->hull, shape->hull->vertices_at);
    *radius = 1;
    for (uint32_t i = 0; i < shape->hull->vertex_count; i++)
        *radius = gbx_max(*radius, gbx_split_length(&unit, gbx_scaled(vertices[i], shape->half)));
    const gbx_vec3 half = gbx_scaled(shape->hull->bulk, shape->half);
    return (gbx_vec3){gbx_abs(half.x), gbx_abs(half.y), gbx_abs(half.z)};
}

static void weigh(gbx_rigid *rigid)
{
    const gbx_shape *shape = &rigid->proxy->shape;
    int32_t radius, old_radius = rigid->radius;
    gbx_vec3 half = measure(shape, &radius);
    radius = gbx_max(radius, rigid->joint_reach);
    rigid->radius = radius;
    rigid->per_radius = (1 << 30) / radius;
    rigid->inner_radius = gbx_min(half.x, gbx_min(half.y, half.z));
    rigid->locked = rigid->body->lock_rotation;
    rigid->own_ease =
        (gbx_vec3){ease_about(half.y, half.z, radius), ease_about(half.x, half.z, radius),
                   ease_about(half.x, half.y, radius)};
    gbx_vec3 *spin = &rigid->own_motion.spin;
    if (old_radius && old_radius != radius)
        *spin = gbx_within(gbx_vec3_scale(*spin, gbx_min(gbx_div(radius, old_radius), GBX_FX(64))),
                           GBX_TOP_SPEED);
    if (rigid->locked || (shape->form == GBX_FORM_ROUND && gbx_round_stem(shape)))
        rigid->own_ease = *spin = (gbx_vec3){0};
}

void gbx_rigid_turn_inertia(gbx_rigid *rigid)
{
    gbx_vec3 own = rigid->own_ease;
    if (own.x == own.y && own.x == own.z) {
        rigid->ease =
            (gbx_matrix){.words = {(uint32_t)own.x, 0, (uint32_t)own.x, 0, (uint32_t)own.x}};
        return;
    }
    const gbx_basis *rotation = &rigid->proxy->shape.rotation;
    gbx_matrix_load(rotation);
    for (int row = 0; row < 3; row++) {
        const int16_t *m = rotation->m[row];
        gbx_vec3 scaled =
            gbx_shifted_down((gbx_vec3){m[0] * own.x, m[1] * own.y, m[2] * own.z}, GBX_BASIS_BITS);
        gbx_set_row(&rigid->ease, row, gbx_shifted_down(gbx_matrix_times(scaled), GBX_BASIS_BITS));
    }
}

void gbx_rigid_follow_shape(gbx_rigid *rigid)
{
    weigh(rigid);
    gbx_orientation_from_basis(rigid->orientation, &rigid->proxy->shape.rotation);
    gbx_rigid_turn_inertia(rigid);
    gbx_rigid_wake(rigid);
    rigid->fraction = (gbx_vec3){0};
    rigid->stale = true;
}

void gbx_rigid_stop(gbx_rigid *rigid)
{
    if (rigid->state == GBX_RIGID_OFF) return;
    gbx_rigid_wake(rigid);
    gbx_manifolds_forget(rigid->proxy);
    gbx_proxy_disturb(rigid->proxy);
    rigid->proxy->flags |= GBX_PROXY_LEAPT;
    rigid->proxy->rigid = NULL;
    rigid->proxy = NULL;
    rigid->state = GBX_RIGID_OFF;
}

static void start(gbx_rigid *rigid)
{
    gbx_actor_slot *actor = gbx_component_owner(rigid->body);
    if (actor->trees[GBX_ATTACHMENT].parent) gbx_actor_attach(actor, NULL, GBX_KEEP_WORLD);
    gbx_proxy *proxy = gbx_proxy_of_collider(gbx_get(actor->handle, gbx_collider));
    GBX_ASSERT(!(proxy->flags & GBX_PROXY_INDEXED),
               "\"%s\" has a mesh Collider, so it cannot be given mass; use a hull", actor->name);
    gbx_proxy_reshape(proxy);
    gbx_manifolds_forget(proxy);
    proxy->rigid = rigid;
    rigid->proxy = proxy;
    rigid->motion = &rigid->own_motion;
    rigid->state = GBX_RIGID_AWAKE;
    gbx_rigid_follow_shape(rigid);
    if (rigid->started) return;
    rigid->started = true;
    gbx_body_set_velocity(actor->handle, rigid->body->start_velocity);
    gbx_body_set_spin(actor->handle, rigid->body->start_spin);
    rigid->drowsy = rigid->body->start_asleep && gbx_physics.settings.sleeping;
}

void gbx_rigid_follow_body(gbx_rigid *rigid)
{
    gbx_physics.all_asleep = false;
    rigid->mass = rigid->body ? rigid->body->mass : 0;
    if (rigid->mass <= 0)
        gbx_rigid_stop(rigid);
    else if (rigid->state == GBX_RIGID_OFF)
        start(rigid);
    else
        gbx_rigid_follow_shape(rigid);
}
