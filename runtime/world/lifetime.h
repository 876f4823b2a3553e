/* Hooks never run inside each other. What a callback creates, switches or destroys is noted on the
 * actor, and settled when the dispatch ends. */
#pragma once

#include "runtime/core/scalar.h"
#include "runtime/world/components.h"

#define GBX_WORLD_COUNTERS(COUNTER)                                               \
    COUNTER(actors)                                                               \
    COUNTER(spawned)                                                              \
    COUNTER(destroyed)                                                            \
    COUNTER(spawns_refused) /* actors, prefabs and components that had no room */ \
    COUNTER(scene_switches)

typedef struct {
    GBX_WORLD_COUNTERS(GBX_COUNTER_MEMBER_)
} gbx_world_stats;

extern gbx_world_stats gbx_world_counters;

void gbx_settle_later(gbx_actor_slot *slot);

extern gbx_actor_slot *gbx_first_pending;
void gbx_settle_pending(void);

/** Ends a dispatch: calls the hooks that have been waiting, and destroys what is doomed, until
 *  those hooks have left nothing more to do. */
GBX_INLINE void gbx_settle(void)
{
    if (gbx_first_pending) gbx_settle_pending();
}

/** Calls `disable` and `end` on everything, while every actor can still be read. */
void gbx_end_all(void);
