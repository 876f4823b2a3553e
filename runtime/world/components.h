/* Component pools, one for each type. A component's fields follow its slot in memory. */
#pragma once

#include <greybox/component.h>

#include "runtime/world/actors.h"

enum {
    GBX_COMPONENT_BEGUN = 1 << 0,
    GBX_COMPONENT_ENABLED = 1 << 1, /* `enable` was called later than `disable` */
    GBX_COMPONENT_DOOMED = 1 << 2,  /* to be removed when the dispatch ends */
    GBX_COMPONENT_SCRIPT = 1 << 3,
    GBX_COMPONENT_LENT = 1 << 4, /* code has asked for a pointer to it, and so may change it */
};

typedef struct gbx_component_slot {
    gbx_actor_slot *owner;
    const gbx_component_type *type;
    struct gbx_component_slot *next_on_actor, *next_of_type, *previous_of_type;
    uint16_t index; /* in its pool, for systems that keep data of their own beside it */
    uint16_t flags;
} gbx_component_slot;

/** The hooks that are called again and again. */
typedef enum { GBX_HOOK_TICK, GBX_HOOK_PAUSED_TICK, GBX_HOOK_DRAW, GBX_HOOK_COUNT } gbx_hook_kind;

typedef struct gbx_component_pool {
    uint8_t *memory;
    uint32_t count, capacity;
    gbx_component_slot *first, *last, *first_free;
    struct gbx_subscription *subscriptions[GBX_HOOK_COUNT];
    const gbx_component_type **needs; /* up to a NULL */
} gbx_component_pool;

/** Any component's definition, as the engine calls its hooks. */
typedef struct {
    GBX_DEFINITION(void);
} gbx_any_definition;

#define GBX_EACH_ON(actor, slot) \
    for (gbx_component_slot *slot = (actor)->first_component; slot; slot = slot->next_on_actor)

void gbx_component_pool_start(gbx_arena *arena, gbx_component_type *type, uint32_t capacity);

/** Adds a copy of `fields` after the actor's other components, but before its script. The pool must
 *  have room. It calls no hook. */
gbx_component_slot *gbx_component_create(gbx_actor_slot *owner, const gbx_component_type *type,
                                         const void *fields);
void gbx_component_release(gbx_component_slot *slot);

gbx_component_slot *gbx_component_on(const gbx_actor_slot *owner, const gbx_component_type *type);

static inline const gbx_any_definition *gbx_definition_of(const gbx_component_type *type)
{
    return type->definition;
}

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
