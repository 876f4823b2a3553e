/* Component pools, one for each type. A component's fields follow its slot in memory. */
#pragma once

#include <greybox/component.h>

#include "runtime/world/actors.h"

typedef struct gbx_component_slot {
    gbx_actor_slot *owner;
    const gbx_component_type *type;
    struct gbx_component_slot *next_on_actor, *next_of_type;
    uintptr_t index; /* in its pool, for systems that keep data of their own beside it */
} gbx_component_slot;

typedef struct gbx_component_pool {
    uint8_t *memory;
    uint32_t count, capacity;
    gbx_component_slot *first, *last;
} gbx_component_pool;

/** Any component's hooks, as the engine calls them. */
typedef struct {
    GBX_HOOKS(void);
} gbx_any_hooks;

void gbx_component_pool_start(gbx_arena *arena, gbx_component_type *type, uint32_t capacity);

/** Adds a copy of `fields` after the actor's other components. NULL when the pool is full. */
void *gbx_component_create(gbx_actor_slot *owner, const gbx_component_type *type,
                           const void *fields);

static inline gbx_component_slot *gbx_component_slot_of(const void *component)
{
    return (gbx_component_slot *)component - 1;
}

static inline void *gbx_component_fields(gbx_component_slot *slot)
{
    return slot + 1;
}

static inline gbx_actor_slot *gbx_component_owner(const void *component)
{
    return gbx_component_slot_of(component)->owner;
}

static inline bool gbx_component_is_active(const void *component)
{
    return gbx_component_owner(component)->flags & GBX_ACTOR_ACTIVE;
}
