#include "runtime/world/lifetime.h"

#include "runtime/core/code_layout.h"
#include "runtime/core/system.h"
#include "runtime/world/hooks.h"

GBX_PREFER_SMALL_CODE

gbx_world_stats gbx_world_counters;

gbx_actor_slot *gbx_first_pending;
static gbx_actor_slot *last_pending;

void gbx_settle_later(gbx_actor_slot *slot)
{
    if (slot->flags & GBX_ACTOR_IN_PENDING_LIST) return;
    slot->flags |= GBX_ACTOR_IN_PENDING_LIST;
    slot->next_pending = NULL;
    *(gbx_first_pending ? &last_pending->next_pending : &gbx_first_pending) = slot;
    last_pending = slot;
}

static void call(void (*hook)(void *, gbx_actor), gbx_component_slot *slot)
{
    if (hook) hook(gbx_component_fields(slot), slot->owner->handle);
}

static void set_enabled(gbx_component_slot *slot, bool enabled)
{
    if (enabled == ((slot->flags & GBX_COMPONENT_ENABLED) != 0)) return;
    slot->flags ^= GBX_COMPONENT_ENABLED;
    const gbx_any_definition *definition = gbx_definition_of(slot->type);
    call(enabled ? definition->enable : definition->disable, slot);
}

static void begin(gbx_component_slot *slot)
{
    if (slot->flags & GBX_COMPONENT_BEGUN) return;
    slot->flags |= GBX_COMPONENT_BEGUN;
    gbx_hooks_subscribe(slot);
    call(gbx_definition_of(slot->type)->begin, slot);
}

static void end(gbx_component_slot *slot)
{
    if (!(slot->flags & GBX_COMPONENT_BEGUN)) return;
    set_enabled(slot, false);
    call(gbx_definition_of(slot->type)->end, slot);
    gbx_hooks_unsubscribe(slot);
}

static void destroy(gbx_actor_slot *actor)
{
    /* From here on, hooks can give it no more children or components. */
    actor->flags |= GBX_ACTOR_DYING;
    while (actor->trees[GBX_FAMILY].first_child) destroy(actor->trees[GBX_FAMILY].first_child);
    GBX_EACH_ON (actor, slot) end(slot);
    while (actor->first_component) gbx_component_release(actor->first_component);
    gbx_actor_release(actor);
    gbx_world_counters.destroyed++;
}

static void assert_unneeded(const gbx_component_slot *removed)
{
    GBX_EACH_ON (removed->owner, slot)
        for (const gbx_component_type **need = slot->type->pool->needs; *need; need++)
            GBX_ASSERT(*need != removed->type || slot->flags & GBX_COMPONENT_DOOMED,
                       "%s on \"%s\" needs the %s that was removed; remove both", slot->type->name,
                       slot->owner->name, removed->type->name);
}

static void remove_doomed_components(gbx_actor_slot *actor)
{
    for (gbx_component_slot *slot = actor->first_component, *next; slot; slot = next) {
        bool doomed = slot->flags & GBX_COMPONENT_DOOMED;
        if (doomed) end(slot);
        next = slot->next_on_actor;
        if (!doomed) continue;
        assert_unneeded(slot);
        gbx_component_release(slot);
    }
}

static void settle(gbx_actor_slot *actor)
{
    if (actor->flags & GBX_ACTOR_STATIC) {
        /* Composed, so that the next move of anything above it reaches it, and asserts. */
        gbx_actor_world(actor);
        actor->flags |= GBX_ACTOR_PINNED;
    }
    GBX_EACH_ON (actor, slot) begin(slot);
    GBX_EACH_ON (actor, slot)
        if (slot->flags & GBX_COMPONENT_BEGUN) set_enabled(slot, actor->flags & GBX_ACTOR_ACTIVE);
    if (actor->flags & GBX_ACTOR_DOOMED)
        destroy(actor);
    else
        remove_doomed_components(actor);
}

static gbx_actor_slot *take_pending(void)
{
    gbx_actor_slot *actor = gbx_first_pending;
    gbx_first_pending = actor->next_pending;
    actor->flags &= ~(uint32_t)GBX_ACTOR_IN_PENDING_LIST;
    return actor;
}

void gbx_settle_pending(void)
{
    while (gbx_first_pending) settle(take_pending());
}

void gbx_end_all(void)
{
    GBX_EACH_SLOT (actor)
        GBX_EACH_ON (actor, slot) end(slot);
    gbx_first_pending = NULL;
}

void gbx_destroy(gbx_actor actor)
{
    GBX_ASSERT_SIMULATING();
    gbx_actor_slot *slot = gbx_actor_slot_of(actor);
    if (!slot) return;
    slot->flags |= GBX_ACTOR_DOOMED;
    gbx_settle_later(slot);
}

bool gbx_is_doomed(gbx_actor actor)
{
    const gbx_actor_slot *slot = gbx_actor_slot_of(actor);
    while (slot && !(slot->flags & GBX_ACTOR_DOOMED)) slot = slot->trees[GBX_FAMILY].parent;
    return slot != NULL;
}

void gbx_component_remove(gbx_actor actor, const gbx_component_type *type)
{
    GBX_ASSERT_SIMULATING();
    gbx_actor_slot *owner = gbx_actor_slot_of(actor);
    gbx_component_slot *slot = gbx_component_on(owner, type);
    if (!slot) return;
    slot->flags |= GBX_COMPONENT_DOOMED;
    gbx_settle_later(owner);
}
