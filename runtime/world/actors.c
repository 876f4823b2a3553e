#include "runtime/world/actors.h"
#include "runtime/core/code_layout.h"

GBX_PREFER_SMALL_CODE

gbx_actor_table gbx_actors;
void (*gbx_set_loose)(gbx_actor_slot *slot);

/* Slots are reused in turn, so that a generation comes round again as late as can be. */
static gbx_actor_slot *first_free, *last_free;
static uint32_t created;

/* Each scene's generations start above all of the last one's. */
static uint16_t first_generation, generations_used;

static uint16_t skip_zero(uint32_t generation)
{
    return (uint16_t)generation ? (uint16_t)generation : 1;
}

static void add_to_free(gbx_actor_slot *slot)
{
    slot->next = NULL;
    *(first_free ? &last_free->next : &first_free) = slot;
    last_free = slot;
}

void gbx_actors_start(gbx_arena *arena, uint32_t capacity)
{
    gbx_actors = (gbx_actor_table){.slots = GBX_ARENA_ARRAY(arena, gbx_actor_slot, capacity),
                                   .capacity = capacity,
                                   .movable = capacity};
    first_generation = skip_zero(first_generation + generations_used + 1U);
    generations_used = 0;
    created = 0;
    first_free = NULL;
    for (uint32_t i = 0; i < capacity; i++) {
        gbx_actors.slots[i].handle = (gbx_actor){(uint16_t)i, first_generation};
        add_to_free(&gbx_actors.slots[i]);
    }
}

static void unlink_from_parent(gbx_tree tree, gbx_actor_slot *slot)
{
    gbx_tree_links *links = &slot->trees[tree];
    if (!links->parent) return;
    gbx_actor_slot **first = &links->parent->trees[tree].first_child, *next = links->next_sibling;
    (next ? next : *first)->trees[tree].previous_sibling = links->previous_sibling;
    *(slot == *first ? first : &links->previous_sibling->trees[tree].next_sibling) = next;
}

void gbx_actor_link(gbx_tree tree, gbx_actor_slot *slot, gbx_actor_slot *parent)
{
    unlink_from_parent(tree, slot);
    gbx_tree_links *links = &slot->trees[tree];
    links->parent = parent;
    links->next_sibling = NULL;
    slot->flags &= ~(uint32_t)GBX_ACTOR_PLAIN;
    if (!parent) return;
    parent->flags &= ~(uint32_t)GBX_ACTOR_PLAIN;
    gbx_actor_slot **first = &parent->trees[tree].first_child;
    if (*first) {
        links->previous_sibling = (*first)->trees[tree].previous_sibling;
        links->previous_sibling->trees[tree].next_sibling = slot;
    } else {
        *first = slot;
    }
    (*first)->trees[tree].previous_sibling = slot;
}

gbx_actor_slot *gbx_actor_create(const char *name, gbx_root root, gbx_actor_slot *parent)
{
    gbx_actor_slot *slot = first_free;
    first_free = slot->next;
    slot->next = NULL;
    slot->previous = gbx_actors.last;
    *(gbx_actors.last ? &gbx_actors.last->next : &gbx_actors.first) = slot;
    gbx_actors.last = slot;
    gbx_actors.count++;

    slot->order = created++;
    slot->name = name;
    slot->root = root;
    slot->tags = 0;
    slot->position = slot->rotation = (gbx_vec3){0};
    slot->scale = GBX_VEC3(1, 1, 1);
    slot->flags |= GBX_ACTOR_WANTS_ACTIVE | GBX_ACTOR_JUMPED |
                   (parent ? parent->flags & GBX_ACTOR_ACTIVE : GBX_ACTOR_ACTIVE);
    gbx_actor_mark(slot, GBX_ACTOR_MOVED | GBX_ACTOR_TURNED);
    gbx_actor_link(GBX_FAMILY, slot, parent);
    if (root == GBX_ROOT_NONE)
        slot->flags |= GBX_ACTOR_PINNED;
    else if (parent && parent->root == root)
        gbx_actor_link(GBX_ATTACHMENT, slot, parent);
    return slot;
}

void gbx_actor_release(gbx_actor_slot *slot)
{
    while (slot->trees[GBX_ATTACHMENT].first_child)
        gbx_set_loose(slot->trees[GBX_ATTACHMENT].first_child);
    gbx_actor_link(GBX_ATTACHMENT, slot, NULL);
    gbx_actor_link(GBX_FAMILY, slot, NULL);
    *(slot->previous ? &slot->previous->next : &gbx_actors.first) = slot->next;
    *(slot->next ? &slot->next->previous : &gbx_actors.last) = slot->previous;
    gbx_actors.count--;

    slot->flags &= GBX_ACTOR_IN_MOVED_LIST | GBX_ACTOR_IN_PENDING_LIST;
    slot->handle.generation = skip_zero(slot->handle.generation + 1U);
    uint16_t used = (uint16_t)(slot->handle.generation - first_generation);
    if (used > generations_used) generations_used = used;
    add_to_free(slot);
}

bool gbx_alive(gbx_actor actor)
{
    return gbx_actor_slot_of(actor) != NULL;
}

const char *gbx_name(gbx_actor actor)
{
    const gbx_actor_slot *slot = gbx_actor_slot_of(actor);
    return slot ? slot->name : "";
}

gbx_root gbx_root_of(gbx_actor actor)
{
    const gbx_actor_slot *slot = gbx_actor_slot_of(actor);
    return slot ? slot->root : GBX_ROOT_NONE;
}

uint32_t gbx_actor_count(void)
{
    return gbx_actors.count;
}
