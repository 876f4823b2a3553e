/* Parents, attachments and activation. */
#include "runtime/core/code_layout.h"
#include "runtime/core/system.h"
#include "runtime/world/lifetime.h"

GBX_PREFER_SMALL_CODE

static const gbx_tree_links *links_of(gbx_tree tree, gbx_actor actor)
{
    static const gbx_tree_links alone;
    const gbx_actor_slot *slot = gbx_actor_slot_of(actor);
    return slot ? &slot->trees[tree] : &alone;
}

gbx_actor gbx_parent(gbx_actor actor)
{
    return gbx_handle_of(links_of(GBX_FAMILY, actor)->parent);
}

gbx_actor gbx_first_child(gbx_actor actor)
{
    return gbx_handle_of(links_of(GBX_FAMILY, actor)->first_child);
}

gbx_actor gbx_next_sibling(gbx_actor actor)
{
    return gbx_handle_of(links_of(GBX_FAMILY, actor)->next_sibling);
}

gbx_actor gbx_attached_to(gbx_actor actor)
{
    return gbx_handle_of(links_of(GBX_ATTACHMENT, actor)->parent);
}

bool gbx_is_active(gbx_actor actor)
{
    const gbx_actor_slot *slot = gbx_actor_slot_of(actor);
    return slot && slot->flags & GBX_ACTOR_ACTIVE;
}

static void inherit_activation(gbx_actor_slot *slot)
{
    const gbx_actor_slot *parent = slot->trees[GBX_FAMILY].parent;
    bool active =
        slot->flags & GBX_ACTOR_WANTS_ACTIVE && (!parent || parent->flags & GBX_ACTOR_ACTIVE);
    if (active == ((slot->flags & GBX_ACTOR_ACTIVE) != 0)) return;
    slot->flags ^= GBX_ACTOR_ACTIVE;
    gbx_settle_later(slot);
    GBX_EACH_BELOW (GBX_FAMILY, slot, child) inherit_activation(child);
}

void gbx_set_active(gbx_actor actor, bool active)
{
    GBX_ASSERT_SIMULATING();
    gbx_actor_slot *slot = gbx_actor_slot_of(actor);
    if (!slot) return;
    slot->flags &= ~(uint32_t)GBX_ACTOR_WANTS_ACTIVE;
    if (active) slot->flags |= GBX_ACTOR_WANTS_ACTIVE;
    inherit_activation(slot);
}

static bool makes_loop(gbx_tree tree, const gbx_actor_slot *slot, const gbx_actor_slot *above)
{
    while (above && above != slot) above = above->trees[tree].parent;
    return above != NULL;
}

/* `above` is the slot of `target`, which may be GBX_NO_ACTOR but not stale. */
static bool can_link(gbx_tree tree, const gbx_actor_slot *slot, gbx_actor target,
                     const gbx_actor_slot *above)
{
    if (!slot || slot->flags & GBX_ACTOR_DYING) return false;
    if (!above) return target.generation == 0;
    return !(above->flags & GBX_ACTOR_DYING) && !makes_loop(tree, slot, above);
}

static void attach(gbx_actor_slot *slot, gbx_actor_slot *anchor, gbx_keep keep)
{
    if (slot->trees[GBX_ATTACHMENT].parent != anchor) gbx_actor_attach(slot, anchor, keep);
}

bool gbx_attach(gbx_actor actor, gbx_actor anchor, gbx_keep keep)
{
    GBX_ASSERT_SIMULATING();
    gbx_actor_slot *slot = gbx_actor_slot_of(actor), *above = gbx_actor_slot_of(anchor);
    if (!can_link(GBX_ATTACHMENT, slot, anchor, above)) return false;
    if (above && (above->root != slot->root || slot->root == GBX_ROOT_NONE)) return false;
    attach(slot, above, keep);
    return true;
}

bool gbx_set_parent(gbx_actor actor, gbx_actor parent, gbx_keep keep)
{
    GBX_ASSERT_SIMULATING();
    gbx_actor_slot *slot = gbx_actor_slot_of(actor), *above = gbx_actor_slot_of(parent);
    if (!can_link(GBX_FAMILY, slot, parent, above)) return false;
    bool follows = above && above->root == slot->root && slot->root != GBX_ROOT_NONE;
    if (follows && makes_loop(GBX_ATTACHMENT, slot, above)) return false;
    gbx_actor_link(GBX_FAMILY, slot, above);
    gbx_actors.reparented++;
    attach(slot, follows ? above : NULL, keep);
    inherit_activation(slot);
    return true;
}
