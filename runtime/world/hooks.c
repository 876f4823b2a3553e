#include "runtime/world/hooks.h"

#include "runtime/core/code_layout.h"

typedef void hook_function(void *, gbx_actor);

/* Each list is a ring through its head. */
static gbx_subscription heads[GBX_HOOK_COUNT];

static hook_function *hook_of(const gbx_component_type *type, gbx_hook_kind kind)
{
    const gbx_any_definition *definition = gbx_definition_of(type);
    if (kind == GBX_HOOK_TICK) return definition->tick;
    return kind == GBX_HOOK_PAUSED_TICK ? definition->paused_tick : definition->draw;
}

void gbx_hooks_start(void)
{
    for (gbx_subscription *head = heads; head != heads + GBX_HOOK_COUNT; head++)
        head->next = head->previous = head;
}

void gbx_hooks_reserve(gbx_arena *arena, const gbx_component_type *type)
{
    for (gbx_hook_kind kind = 0; kind < GBX_HOOK_COUNT; kind++)
        if (hook_of(type, kind))
            type->pool->subscriptions[kind] =
                GBX_ARENA_ARRAY(arena, gbx_subscription, type->pool->capacity);
}

static bool runs_after(const gbx_component_slot *subscribed, const gbx_component_slot *newcomer)
{
    return subscribed->owner == newcomer->owner ? subscribed->flags & GBX_COMPONENT_SCRIPT
                                                : subscribed->owner->order > newcomer->owner->order;
}

void gbx_hooks_subscribe(gbx_component_slot *slot)
{
    for (gbx_hook_kind kind = 0; kind < GBX_HOOK_COUNT; kind++) {
        if (!slot->type->pool->subscriptions[kind]) continue;
        gbx_subscription *added = &slot->type->pool->subscriptions[kind][slot->index];
        gbx_subscription *before = heads[kind].previous;
        while (before->slot && runs_after(before->slot, slot)) before = before->previous;
        *added = (gbx_subscription){before->next, before, hook_of(slot->type, kind), slot};
        before->next = added->next->previous = added;
    }
}

void gbx_hooks_unsubscribe(gbx_component_slot *slot)
{
    for (gbx_hook_kind kind = 0; kind < GBX_HOOK_COUNT; kind++) {
        if (!slot->type->pool->subscriptions[kind]) continue;
        gbx_subscription *removed = &slot->type->pool->subscriptions[kind][slot->index];
        removed->previous->next = removed->next;
        removed->next->previous = removed->previous;
    }
}

GBX_HOT_IN_TICKS void gbx_hooks_call(gbx_hook_kind kind)
{
    const gbx_subscription *head = &heads[kind];
    for (const gbx_subscription *each = head->next; each != head; each = each->next) {
        gbx_component_slot *slot = each->slot;
        const gbx_actor_slot *owner = slot->owner;
        if (owner->flags & GBX_ACTOR_ACTIVE) each->hook(gbx_component_fields(slot), owner->handle);
    }
}
