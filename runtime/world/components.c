#include "runtime/world/components.h"

static size_t stride_of(const gbx_component_type *type)
{
    return sizeof(gbx_component_slot) + gbx_arena_aligned(type->size);
}

void gbx_component_pool_start(gbx_arena *arena, gbx_component_type *type, uint32_t capacity)
{
    type->pool = GBX_ARENA_ARRAY(arena, gbx_component_pool, 1);
    type->pool->memory = gbx_arena_take_zeroed(arena, stride_of(type) * capacity);
    type->pool->capacity = capacity;
}

void *gbx_component_create(gbx_actor_slot *owner, const gbx_component_type *type,
                           const void *fields)
{
    gbx_component_pool *pool = type->pool;
    if (pool->count == pool->capacity) return NULL;
    gbx_component_slot *slot = (void *)(pool->memory + stride_of(type) * pool->count);
    *slot = (gbx_component_slot){.owner = owner, .type = type, .index = pool->count++};

    *(pool->last ? &pool->last->next_of_type : &pool->first) = slot;
    pool->last = slot;
    gbx_component_slot **end = &owner->first_component;
    while (*end) end = &(*end)->next_on_actor;
    *end = slot;
    return __builtin_memcpy(gbx_component_fields(slot), fields, type->size);
}

static void *fields_or_null(gbx_component_slot *slot)
{
    return slot ? gbx_component_fields(slot) : NULL;
}

void *gbx_component_find(gbx_actor actor, const gbx_component_type *type)
{
    const gbx_actor_slot *owner = gbx_actor_slot_of(actor);
    gbx_component_slot *slot = owner ? owner->first_component : NULL;
    while (slot && slot->type != type) slot = slot->next_on_actor;
    return fields_or_null(slot);
}

void *gbx_component_first(const gbx_component_type *type)
{
    return fields_or_null(type->pool->first);
}

void *gbx_component_next(const void *component)
{
    return fields_or_null(gbx_component_slot_of(component)->next_of_type);
}

gbx_actor gbx_owner(const void *component)
{
    return gbx_component_owner(component)->handle;
}
