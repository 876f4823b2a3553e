/* Who gets each recurring hook, in order. A component without the hook costs nothing. */
#pragma once

#include "runtime/world/components.h"

typedef struct gbx_subscription {
    struct gbx_subscription *next, *previous;
    void (*hook)(void *, gbx_actor);
    gbx_component_slot *slot;
} gbx_subscription;

void gbx_hooks_start(void);

/** Makes room for all of a pool's components. */
void gbx_hooks_reserve(gbx_arena *arena, const gbx_component_type *type);

/* Not during gbx_hooks_call. */
void gbx_hooks_subscribe(gbx_component_slot *slot);
void gbx_hooks_unsubscribe(gbx_component_slot *slot);

/** On the components of active actors. */
void gbx_hooks_call(gbx_hook_kind kind);
