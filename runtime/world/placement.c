/* Where actors are. */
#include "runtime/world/actors.h"

static void mark_moved(gbx_actor_slot *slot)
{
    if (slot->flags & GBX_ACTOR_MOVED) return;
    slot->flags |= GBX_ACTOR_MOVED;
    for (gbx_actor_slot *child = slot->first_child; child; child = child->next_sibling)
        mark_moved(child);
}

void gbx_actor_compose(gbx_actor_slot *slot)
{
    gbx_transform_make(&slot->world, slot->position, slot->rotation, slot->scale);
    if (slot->parent) gbx_transform_attach(&slot->world, gbx_actor_world(slot->parent));
    slot->flags &= ~(uint32_t)GBX_ACTOR_MOVED;
}

static const gbx_actor_slot *reading(gbx_actor actor)
{
    static const gbx_actor_slot nobody;
    const gbx_actor_slot *slot = gbx_actor_slot_of(actor);
    return slot ? slot : &nobody;
}

static gbx_actor_slot *moving(gbx_actor actor)
{
    gbx_actor_slot *slot = gbx_actor_slot_of(actor);
    if (slot) mark_moved(slot);
    return slot;
}

gbx_vec3 gbx_position(gbx_actor actor)
{
    return reading(actor)->position;
}

void gbx_set_position(gbx_actor actor, gbx_vec3 position)
{
    gbx_actor_slot *slot = moving(actor);
    if (slot) slot->position = position;
}

void gbx_move(gbx_actor actor, gbx_vec3 offset)
{
    gbx_actor_slot *slot = moving(actor);
    if (slot) slot->position = gbx_vec3_add(slot->position, offset);
}

gbx_vec3 gbx_rotation(gbx_actor actor)
{
    return reading(actor)->rotation;
}

void gbx_set_rotation(gbx_actor actor, gbx_vec3 degrees)
{
    gbx_actor_slot *slot = moving(actor);
    if (slot) slot->rotation = degrees;
}

void gbx_rotate(gbx_actor actor, gbx_vec3 degrees)
{
    gbx_actor_slot *slot = moving(actor);
    if (!slot) return;
    if (degrees.x) slot->rotation.x = gbx_wrap_degrees(slot->rotation.x + degrees.x);
    if (degrees.y) slot->rotation.y = gbx_wrap_degrees(slot->rotation.y + degrees.y);
    if (degrees.z) slot->rotation.z = gbx_wrap_degrees(slot->rotation.z + degrees.z);
}

gbx_vec3 gbx_scale(gbx_actor actor)
{
    return reading(actor)->scale;
}

void gbx_set_scale(gbx_actor actor, gbx_vec3 scale)
{
    gbx_actor_slot *slot = moving(actor);
    if (slot) slot->scale = scale;
}

static const gbx_transform *world_of(gbx_actor actor)
{
    static const gbx_transform nowhere;
    gbx_actor_slot *slot = gbx_actor_slot_of(actor);
    return slot ? gbx_actor_world(slot) : &nowhere;
}

gbx_vec3 gbx_world_position(gbx_actor actor)
{
    return world_of(actor)->position;
}

gbx_vec3 gbx_to_world(gbx_actor actor, gbx_vec3 point)
{
    return gbx_transform_point(world_of(actor), point);
}

static gbx_vec3 world_direction(gbx_actor actor, gbx_vec3 direction)
{
    gbx_basis rotation;
    gbx_transform_rotation(&rotation, world_of(actor));
    return gbx_basis_apply(&rotation, direction);
}

gbx_vec3 gbx_forward(gbx_actor actor)
{
    return world_direction(actor, GBX_VEC3(0, 0, 1));
}

gbx_vec3 gbx_right(gbx_actor actor)
{
    return world_direction(actor, GBX_VEC3(-1, 0, 0));
}

gbx_vec3 gbx_up(gbx_actor actor)
{
    return world_direction(actor, GBX_VEC3(0, 1, 0));
}

gbx_vec3 gbx_world_rotation(gbx_actor actor)
{
    const gbx_actor_slot *slot = reading(actor);
    if (!slot->parent) return slot->rotation;
    gbx_mat3 axes = {
        {world_direction(actor, GBX_VEC3(1, 0, 0)), gbx_up(actor), gbx_forward(actor)}};
    gbx_mat3 rotation = gbx_mat3_transpose(&axes);
    return gbx_mat3_to_euler(&rotation);
}

void gbx_look_at(gbx_actor actor, gbx_vec3 target)
{
    gbx_vec3 ahead = gbx_vec3_subtract(target, gbx_world_position(actor));
    gbx_actor_slot *parent = reading(actor)->parent;
    if (parent) ahead = gbx_transform_undo_direction(gbx_actor_world(parent), ahead);
    gbx_fixed level = gbx_vec3_length((gbx_vec3){ahead.x, 0, ahead.z});
    gbx_set_rotation(actor, (gbx_vec3){gbx_atan2(-ahead.y, level), gbx_atan2(ahead.x, ahead.z), 0});
}
