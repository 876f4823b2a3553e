#include "runtime/world/actors.h"

static struct {
    gbx_actor_slot *slots;
    uint32_t count, capacity;
    uint16_t generation;
} table;

void gbx_actors_start(gbx_arena *arena, uint32_t capacity)
{
    table.slots = GBX_ARENA_ARRAY(arena, gbx_actor_slot, capacity);
    table.count = 0;
    table.capacity = capacity;
    if (++table.generation == 0) table.generation = 1;
}

gbx_actor_slot *gbx_actor_create(const char *name, gbx_actor_slot *parent)
{
    if (table.count == table.capacity) return NULL;
    gbx_actor_slot *slot = &table.slots[table.count];
    slot->handle = (gbx_actor){(uint16_t)table.count++, table.generation};
    slot->name = name;
    slot->scale = GBX_VEC3(1, 1, 1);
    slot->flags = GBX_ACTOR_WANTS_ACTIVE | GBX_ACTOR_MOVED |
                  (parent ? parent->flags & GBX_ACTOR_ACTIVE : GBX_ACTOR_ACTIVE);
    slot->parent = parent;
    if (parent) {
        slot->next_sibling = parent->first_child;
        parent->first_child = slot;
    }
    return slot;
}

gbx_actor_slot *gbx_actor_slot_of(gbx_actor actor)
{
    if (actor.index >= table.count) return NULL;
    gbx_actor_slot *slot = &table.slots[actor.index];
    return slot->handle.generation == actor.generation ? slot : NULL;
}

uint32_t gbx_actor_count(void)
{
    return table.count;
}

gbx_actor_slot *gbx_actor_at(uint32_t index)
{
    return &table.slots[index];
}

bool gbx_alive(gbx_actor actor)
{
    return gbx_actor_slot_of(actor) != NULL;
}

const char *gbx_name(gbx_actor actor)
{
    const gbx_actor_slot *slot = gbx_actor_slot_of(actor);
    return slot ? slot->name : "";
}

gbx_actor gbx_parent(gbx_actor actor)
{
    const gbx_actor_slot *slot = gbx_actor_slot_of(actor);
    return slot && slot->parent ? slot->parent->handle : GBX_NO_ACTOR;
}

gbx_actor gbx_find(const char *name)
{
    for (uint32_t i = 0; i < table.count; i++)
        if (__builtin_strcmp(table.slots[i].name, name) == 0) return table.slots[i].handle;
    return GBX_NO_ACTOR;
}

bool gbx_is_active(gbx_actor actor)
{
    const gbx_actor_slot *slot = gbx_actor_slot_of(actor);
    return slot && slot->flags & GBX_ACTOR_ACTIVE;
}

static void inherit_activation(gbx_actor_slot *slot)
{
    bool active = slot->flags & GBX_ACTOR_WANTS_ACTIVE &&
                  (!slot->parent || slot->parent->flags & GBX_ACTOR_ACTIVE);
    if (active == ((slot->flags & GBX_ACTOR_ACTIVE) != 0)) return;
    slot->flags ^= GBX_ACTOR_ACTIVE;
    for (gbx_actor_slot *child = slot->first_child; child; child = child->next_sibling)
        inherit_activation(child);
}

void gbx_set_active(gbx_actor actor, bool active)
{
    gbx_actor_slot *slot = gbx_actor_slot_of(actor);
    if (!slot) return;
    slot->flags &= ~(uint32_t)GBX_ACTOR_WANTS_ACTIVE;
    if (active) slot->flags |= GBX_ACTOR_WANTS_ACTIVE;
    inherit_activation(slot);
}
