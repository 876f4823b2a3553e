/* Finding actors by name and by tag. */
#include "runtime/core/code_layout.h"
#include "runtime/core/system.h"
#include "runtime/world/actors.h"

GBX_PREFER_SMALL_CODE

/* An actor's tags are bits, in the order that the scene first used them. */
static const char *tag_names[GBX_SCENE_MAX_TAGS];
static uint32_t tag_count;

void gbx_tags_start(void)
{
    tag_count = 0;
}

static bool same_text(const char *a, const char *b)
{
    return a == b || (*a == *b && __builtin_strcmp(a, b) == 0);
}

static uint32_t bit_of(const char *tag)
{
    for (uint32_t i = 0; i < tag_count; i++)
        if (same_text(tag_names[i], tag)) return 1U << i;
    return 0;
}

void gbx_set_tag(gbx_actor actor, const char *tag, bool tagged)
{
    GBX_ASSERT_SIMULATING();
    gbx_actor_slot *slot = gbx_actor_slot_of(actor);
    if (!slot) return;
    uint32_t bit = bit_of(tag);
    if (tagged && !bit) {
        GBX_ASSERT(tag_count < GBX_SCENE_MAX_TAGS,
                   "a scene can use %d different tags, and \"%s\" is one more", GBX_SCENE_MAX_TAGS,
                   tag);
        bit = 1U << tag_count;
        tag_names[tag_count++] = tag;
    }
    slot->tags = tagged ? slot->tags | bit : slot->tags & ~bit;
}

bool gbx_has_tag(gbx_actor actor, const char *tag)
{
    const gbx_actor_slot *slot = gbx_actor_slot_of(actor);
    return slot && slot->tags && slot->tags & bit_of(tag);
}

static const gbx_actor_slot *following(gbx_actor actor)
{
    const gbx_actor_slot *slot = gbx_actor_slot_of(actor);
    return slot ? slot->next : actor.generation ? NULL : gbx_actors.first;
}

gbx_actor gbx_next_actor(gbx_actor after)
{
    return gbx_handle_of(following(after));
}

gbx_actor gbx_next_tagged(const char *tag, gbx_actor after)
{
    uint32_t bit = bit_of(tag);
    const gbx_actor_slot *slot = bit ? following(after) : NULL;
    while (slot && !(slot->tags & bit)) slot = slot->next;
    return gbx_handle_of(slot);
}

gbx_actor gbx_find(const char *name)
{
    GBX_EACH_SLOT (slot)
        if (same_text(slot->name, name)) return slot->handle;
    return GBX_NO_ACTOR;
}

static const gbx_actor_slot *find_below(const gbx_actor_slot *parent, const char *name)
{
    GBX_EACH_BELOW (GBX_FAMILY, parent, child) {
        const gbx_actor_slot *found =
            same_text(child->name, name) ? child : find_below(child, name);
        if (found) return found;
    }
    return NULL;
}

gbx_actor gbx_find_below(gbx_actor actor, const char *name)
{
    const gbx_actor_slot *slot = gbx_actor_slot_of(actor);
    return gbx_handle_of(slot ? find_below(slot, name) : NULL);
}
