#include "runtime/world/components.h"
#include "runtime/core/code_layout.h"

GBX_PREFER_SMALL_CODE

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

static gbx_component_slot *take_slot(const gbx_component_type *type)
{
    gbx_component_pool *pool = type->pool;
    gbx_component_slot *slot = pool->first_free;
    if (slot) {
        pool->first_free = slot->next_of_type;
    } else {
        slot = (void *)(pool->memory + stride_of(type) * pool->count);
        slot->index = (uint16_t)pool->count;
    }
    pool->count++;
    return slot;
}

gbx_component_slot *gbx_component_create(gbx_actor_slot *owner, const gbx_component_type *type,
                                         const void *fields)
{
    gbx_component_pool *pool = type->pool;
    gbx_component_slot *slot = take_slot(type), **place = &owner->first_component;
    while (*place && !((*place)->flags & GBX_COMPONENT_SCRIPT)) place = &(*place)->next_on_actor;
    *slot = (gbx_component_slot){.owner = owner,
                                 .type = type,
                                 .next_on_actor = *place,
                                 .previous_of_type = pool->last,
                                 .index = slot->index};
    *place = slot;
    *(pool->last ? &pool->last->next_of_type : &pool->first) = slot;
    pool->last = slot;
    __builtin_memcpy(gbx_component_fields(slot), fields, type->size);
    return slot;
}

void gbx_component_release(gbx_component_slot *slot)
{
    gbx_component_slot **place = &slot->owner->first_component;
    while (*place != slot) place = &(*place)->next_on_actor;
    *place = slot->next_on_actor;

    gbx_component_pool *pool = slot->type->pool;
    gbx_component_slot *previous = slot->previous_of_type, *next = slot->next_of_type;
    *(previous ? &previous->next_of_type : &pool->first) = next;
    *(next ? &next->previous_of_type : &pool->last) = previous;
    slot->next_of_type = pool->first_free;
    pool->first_free = slot;
    pool->count--;
}

gbx_component_slot *gbx_component_on(const gbx_actor_slot *owner, const gbx_component_type *type)
{
    gbx_component_slot *slot = owner ? owner->first_component : NULL;
    while (slot && slot->type != type) slot = slot->next_on_actor;
    return slot;
}

static void *fields_or_null(gbx_component_slot *slot)
{
    if (!slot) return NULL;
    slot->flags |= GBX_COMPONENT_LENT;
    return gbx_component_fields(slot);
}

void *gbx_component_find(gbx_actor actor, const gbx_component_type *type)
{
    return fields_or_null(gbx_component_on(gbx_actor_slot_of(actor), type));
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
