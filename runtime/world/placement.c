/* Where actors are. */
#include "runtime/core/code_layout.h"
#include "runtime/core/system.h"
#include "runtime/world/actors.h"

enum { SHIFT = GBX_ACTOR_MOVED, TURN = GBX_ACTOR_MOVED | GBX_ACTOR_TURNED };

GBX_INLINE void list_as_moved(gbx_actor_slot *slot, uint32_t flags)
{
    slot->flags = flags | GBX_ACTOR_IN_MOVED_LIST | GBX_ACTOR_UNNOTICED;
    if (flags & GBX_ACTOR_IN_MOVED_LIST) return;
    slot->next_moved = gbx_actors.first_moved;
    gbx_actors.first_moved = slot;
}

static _Noreturn __attribute__((noinline)) void fail_to_move(const gbx_actor_slot *slot)
{
    GBX_ASSERT(slot->root != GBX_ROOT_NONE, "\"%s\" has no root, so it cannot move", slot->name);
    gbx_fail(__func__, __FILE__, __LINE__, NULL,
             " \"%s\" is static or baked, so neither it nor what it is attached to can move",
             slot->name);
}

/* Inlined into themselves, these two would be five times as long. */
GBX_HOT_IN_TICKS __attribute__((noinline)) void gbx_actor_mark(gbx_actor_slot *slot,
                                                               uint32_t change)
{
    if (slot->flags & GBX_ACTOR_PINNED) fail_to_move(slot);
    if ((~slot->flags & (change | GBX_ACTOR_UNNOTICED)) == 0) return;
    list_as_moved(slot, slot->flags | change);
    GBX_EACH_BELOW (GBX_ATTACHMENT, slot, attached) gbx_actor_mark(attached, change);
}

__attribute__((noinline)) void gbx_actor_refresh(gbx_actor_slot *slot)
{
    list_as_moved(slot, slot->flags | TURN);
    GBX_EACH_BELOW (GBX_ATTACHMENT, slot, attached) gbx_actor_refresh(attached);
}

static GBX_HOT_IN_PLACING __attribute__((noinline)) void compose_any(gbx_actor_slot *slot)
{
    const gbx_tree_links *links = &slot->trees[GBX_ATTACHMENT];
    gbx_actor_slot *anchor = links->parent;
    if (slot->flags & GBX_ACTOR_TURNED) {
        gbx_transform_make(&slot->world, slot->position, slot->rotation, slot->scale);
        if (anchor) gbx_transform_attach(&slot->world, gbx_actor_world(anchor));
    } else if (anchor) {
        slot->world.position = gbx_transform_point(gbx_actor_world(anchor), slot->position);
    } else {
        slot->world.position = slot->position;
    }
    slot->flags &= ~(uint32_t)TURN;
    if (!anchor && !links->first_child && !slot->world.flags) slot->flags |= GBX_ACTOR_PLAIN;
}

GBX_INLINE void compose(gbx_actor_slot *slot, uint32_t flags)
{
    if (flags & GBX_ACTOR_PLAIN) {
        slot->flags = flags & ~(uint32_t)TURN;
        gbx_basis_from_euler(&slot->world.basis, slot->rotation);
    } else {
        compose_any(slot);
    }
}

GBX_HOT_IN_PLACING void gbx_actor_compose(gbx_actor_slot *slot)
{
    compose(slot, slot->flags);
}

GBX_HOT_IN_PLACING void gbx_actors_compose(void)
{
    for (gbx_actor_slot *slot = gbx_actors.first_moved; slot; slot = slot->next_moved) {
        uint32_t flags = slot->flags & ~(uint32_t)GBX_ACTOR_IN_MOVED_LIST;
        slot->flags = flags;
        if (flags & GBX_ACTOR_MOVED) compose(slot, flags);
    }
    gbx_actors.first_moved = NULL;
}

bool gbx_is_static(gbx_actor actor)
{
    const gbx_actor_slot *slot = gbx_actor_slot_of(actor);
    return slot && slot->flags & GBX_ACTOR_STATIC;
}

void gbx_make_movable(gbx_actor actor)
{
    gbx_actor_slot *slot = gbx_actor_slot_of(actor);
    if (slot && slot->root != GBX_ROOT_NONE)
        slot->flags &= ~(uint32_t)(GBX_ACTOR_STATIC | GBX_ACTOR_PINNED);
}

static const gbx_actor_slot *reading(gbx_actor actor)
{
    static const gbx_actor_slot nobody;
    const gbx_actor_slot *slot = gbx_actor_slot_of(actor);
    return slot ? slot : &nobody;
}

static gbx_actor_slot *moving(gbx_actor actor, uint32_t change)
{
    GBX_ASSERT_SIMULATING();
    gbx_actor_slot *slot = gbx_actor_slot_of(actor);
    if (slot) gbx_actor_mark(slot, change);
    return slot;
}

/* `moving` for a plain actor, and NULL for any other. It makes no call, so its caller saves no
 * register: each would cost a load from RAM. */
GBX_INLINE gbx_actor_slot *moving_plainly(gbx_actor actor, uint32_t change)
{
    if (actor.index >= gbx_actors.movable) return NULL;
    gbx_actor_slot *slot = &gbx_actors.slots[actor.index];
    uint32_t flags = slot->flags;
    if (slot->handle.generation != actor.generation ||
        (flags & (GBX_ACTOR_PLAIN | GBX_ACTOR_PINNED)) != GBX_ACTOR_PLAIN)
        return NULL;
    list_as_moved(slot, flags | change);
    return slot;
}

GBX_INLINE void place_plainly(gbx_actor_slot *slot, gbx_fixed x, gbx_fixed y, gbx_fixed z)
{
    slot->position.x = slot->world.position.x = x;
    slot->position.y = slot->world.position.y = y;
    slot->position.z = slot->world.position.z = z;
}

gbx_vec3 gbx_position(gbx_actor actor)
{
    return reading(actor)->position;
}

void gbx_set_position(gbx_actor actor, gbx_vec3 position)
{
    gbx_actor_slot *slot = moving_plainly(actor, 0);
    if (slot) {
        place_plainly(slot, position.x, position.y, position.z);
        return;
    }
    slot = moving(actor, SHIFT);
    if (slot) slot->position = position;
}

static __attribute__((noinline)) void jump(gbx_actor_slot *slot)
{
    slot->flags |= GBX_ACTOR_JUMPED | GBX_ACTOR_TELEPORTED;
    GBX_EACH_BELOW (GBX_ATTACHMENT, slot, attached) jump(attached);
}

void gbx_teleport(gbx_actor actor, gbx_vec3 position)
{
    gbx_set_position(actor, position);
    if (gbx_alive(actor)) jump(gbx_actor_slot_of(actor));
}

/* A section of their own, to be left out of a game that moves nothing. */
#define HOT_IN_MOVES GBX_HOT("z_ticks.move")

static HOT_IN_MOVES __attribute__((noinline)) void move_any(gbx_actor actor, gbx_fixed x,
                                                            gbx_fixed y, gbx_fixed z)
{
    gbx_actor_slot *slot = moving(actor, SHIFT);
    if (slot) slot->position = gbx_vec3_add(slot->position, (gbx_vec3){x, y, z});
}

HOT_IN_MOVES void gbx_move_xyz(gbx_actor actor, gbx_fixed x, gbx_fixed y, gbx_fixed z)
{
    gbx_actor_slot *slot = moving_plainly(actor, 0);
    if (slot)
        place_plainly(slot, slot->position.x + x, slot->position.y + y, slot->position.z + z);
    else
        move_any(actor, x, y, z);
}

gbx_vec3 gbx_rotation(gbx_actor actor)
{
    return reading(actor)->rotation;
}

void gbx_set_rotation(gbx_actor actor, gbx_vec3 degrees)
{
    gbx_actor_slot *slot = moving_plainly(actor, TURN);
    if (!slot) slot = moving(actor, TURN);
    if (slot) slot->rotation = degrees;
}

static GBX_HOT_IN_TICKS __attribute__((noinline)) void rotate_any(gbx_actor actor, gbx_fixed x,
                                                                  gbx_fixed y, gbx_fixed z)
{
    gbx_actor_slot *slot = moving(actor, TURN);
    if (!slot) return;
    if (x) slot->rotation.x = gbx_wrap_degrees(slot->rotation.x + x);
    if (y) slot->rotation.y = gbx_wrap_degrees(slot->rotation.y + y);
    if (z) slot->rotation.z = gbx_wrap_degrees(slot->rotation.z + z);
}

GBX_HOT_IN_TICKS void gbx_rotate_xyz(gbx_actor actor, gbx_fixed x, gbx_fixed y, gbx_fixed z)
{
    gbx_actor_slot *slot = (x | z) == 0 ? moving_plainly(actor, TURN) : NULL;
    gbx_fixed heading = slot ? slot->rotation.y + y : INT32_MAX;
    if (heading > GBX_FX(-180) && heading <= GBX_FX(180))
        slot->rotation.y = heading;
    else
        rotate_any(actor, x, y, z);
}

gbx_vec3 gbx_scale(gbx_actor actor)
{
    return reading(actor)->scale;
}

void gbx_set_scale(gbx_actor actor, gbx_vec3 scale)
{
    gbx_actor_slot *slot = moving(actor, TURN);
    if (!slot) return;
    slot->scale = scale;
    slot->flags &= ~(uint32_t)GBX_ACTOR_PLAIN;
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
    if (!slot->trees[GBX_ATTACHMENT].parent) return slot->rotation;
    gbx_mat3 axes = {
        {world_direction(actor, GBX_VEC3(1, 0, 0)), gbx_up(actor), gbx_forward(actor)}};
    gbx_mat3 rotation = gbx_mat3_transpose(&axes);
    return gbx_mat3_to_euler(&rotation);
}

void gbx_look_at(gbx_actor actor, gbx_vec3 target)
{
    gbx_vec3 ahead = gbx_vec3_subtract(target, gbx_world_position(actor));
    gbx_actor_slot *parent = reading(actor)->trees[GBX_ATTACHMENT].parent;
    if (parent) ahead = gbx_transform_undo_direction(gbx_actor_world(parent), ahead);
    gbx_fixed level = gbx_vec3_length((gbx_vec3){ahead.x, 0, ahead.z});
    gbx_set_rotation(actor, (gbx_vec3){gbx_atan2(-ahead.y, level), gbx_atan2(ahead.x, ahead.z), 0});
}
