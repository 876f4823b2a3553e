/* Which actors the HUD shows, and which of their fields have changed.
 *
 * Fields are compared with a copy. Only a component that code has been given a pointer to can have
 * changed, so the rest cost one test each. */
#include "runtime/ui/hud.h"

typedef struct {
    const gbx_component_slot *slot;
    uint32_t *copy;
    gbx_hud_node *node;
} watch;

static const gbx_component_type *const types[] = {
    &gbx_canvas_type, &gbx_rect_type, &gbx_image_type, &gbx_progress_bar_type,
    &gbx_text_type,   &gbx_list_type, &gbx_button_type};

static struct {
    watch *watches, *watches_end;
    uint32_t *copies, *next_copy;
    const gbx_hud_node *room_end;
    int32_t *orders; /* of each Canvas, when the nodes were listed */
    uint32_t reparented;
    bool all_changed;
} tree;

_Static_assert(sizeof(watch) + sizeof(gbx_component_slot) + 8 <= GBX_BYTES_PER_COMPONENT,
               "the build's RAM check must know");

static uint32_t words_of(const gbx_component_type *type)
{
    return (type->size + 3) / 4;
}

void gbx_hud_tree_start(gbx_arena *arena)
{
    uint32_t components = 0, words = 0;
    for (size_t i = 0; i < sizeof types / sizeof *types; i++) {
        components += types[i]->pool->capacity;
        words += types[i]->pool->capacity * words_of(types[i]);
    }
    tree.watches_end = tree.watches = gbx_arena_take(arena, components * sizeof(watch));
    tree.copies = gbx_arena_take(arena, words * sizeof(uint32_t));
    tree.orders = GBX_ARENA_ARRAY(arena, int32_t, gbx_canvas_type.pool->capacity);
    uint32_t nodes = gbx_hud_node_capacity(gbx_hud.budget, gbx_canvas_type.pool->capacity +
                                                               gbx_rect_type.pool->capacity);
    gbx_hud.end = gbx_hud.nodes = gbx_arena_take(arena, nodes * sizeof(gbx_hud_node));
    tree.room_end = gbx_hud.nodes + nodes;
    gbx_hud.tree_changed = true;
}

GBX_INLINE bool has_zero_byte(uint32_t word)
{
    return ((word - 0x01010101) & ~word & 0x80808080) != 0;
}

/* A text is compared up to its end. Returns whether the copy was out of date. */
static GBX_HOT("7_hud") bool update_copy(const gbx_component_slot *slot, uint32_t *copy)
{
    enum { WORDS_BEFORE_TEXT = offsetof(gbx_text, text) / 4 + 1 };
    const uint32_t *field = (const void *)(slot + 1), *last = field + words_of(slot->type);
    const uint32_t *end = slot->type == &gbx_text_type ? field + WORDS_BEFORE_TEXT : last;
    uint32_t difference = 0, word = 0;
    for (; field != end; field++, copy++) {
        word = *field;
        difference |= word ^ *copy;
        *copy = word;
    }
    /* The first word of a text shares its bytes with other fields, so the second is always read. */
    for (bool goes_on = true; goes_on && field != last; field++, copy++) {
        word = *field;
        difference |= word ^ *copy;
        *copy = word;
        goes_on = !has_zero_byte(word);
    }
    return difference != 0;
}

static const void *attach(gbx_hud_node *node, const gbx_component_type *type)
{
    gbx_component_slot *slot = gbx_component_on(node->actor, type);
    if (!slot) return NULL;
    *tree.watches_end++ = (watch){slot, tree.next_copy, node};
    update_copy(slot, tree.next_copy);
    tree.next_copy += words_of(type);
    return gbx_component_fields(slot);
}

static void attach_text(gbx_hud_node *node)
{
    if (!gbx_component_on(node->actor, &gbx_text_type)) return;
    if (gbx_hud.held.texts == gbx_hud.budget.texts) {
        gbx_hud.held.texts_dropped++;
        return;
    }
    gbx_hud.held.texts++;
    node->text = attach(node, &gbx_text_type);
    for (gbx_hud_node *above = node; above; above = above->parent) above->has_label = true;
}

static gbx_hud_node *add_node(gbx_actor_slot *actor, gbx_hud_node *parent)
{
    if (gbx_hud.end == tree.room_end) {
        gbx_hud.held.layouts_dropped++;
        return NULL;
    }
    gbx_hud_node *node = gbx_hud.end++;
    *node = (gbx_hud_node){
        .actor = actor, .parent = parent, .root = parent ? parent->root : node, .changed = true};
    node->canvas = attach(node, &gbx_canvas_type);
    node->rect = attach(node, &gbx_rect_type);
    node->image = attach(node, &gbx_image_type);
    node->bar = attach(node, &gbx_progress_bar_type);
    node->list = attach(node, &gbx_list_type);
    node->button = attach(node, &gbx_button_type);
    attach_text(node);
    return node;
}

/* An actor with no Rect only groups its children, and another Canvas is a root of its own. Once the
 * nodes have run out, the rest are only counted. */
static void add_children(const gbx_actor_slot *above, gbx_hud_node *parent)
{
    GBX_EACH_BELOW (GBX_FAMILY, above, actor) {
        if (!(actor->flags & GBX_ACTOR_ACTIVE) || gbx_component_on(actor, &gbx_canvas_type))
            continue;
        add_children(actor,
                     gbx_component_on(actor, &gbx_rect_type) ? add_node(actor, parent) : parent);
    }
}

static int64_t rank_of(gbx_component_slot *slot)
{
    const gbx_canvas *canvas = gbx_component_fields(slot);
    return (int64_t)canvas->order * ((int64_t)1 << 32) + slot->owner->order;
}

static gbx_component_slot *canvas_above(int64_t rank)
{
    gbx_component_slot *lowest = NULL;
    for (gbx_component_slot *slot = gbx_canvas_type.pool->first; slot; slot = slot->next_of_type)
        if (slot->owner->flags & GBX_ACTOR_ACTIVE && rank_of(slot) > rank &&
            (!lowest || rank_of(slot) < rank_of(lowest)))
            lowest = slot;
    return lowest;
}

static __attribute__((noinline)) void list_nodes(void)
{
    gbx_hud.tree_changed = false;
    gbx_hud.end = gbx_hud.nodes;
    gbx_hud.held = (gbx_hud_stats){0};
    gbx_hud.lost_sides = gbx_hud.stale_sides = GBX_BOTH_SIDES;
    tree.reparented = gbx_actors.reparented;
    tree.watches_end = tree.watches;
    tree.next_copy = tree.copies;
    tree.all_changed = true;
    for (gbx_component_slot *slot = canvas_above(INT64_MIN); slot;
         slot = canvas_above(rank_of(slot)))
        add_children(slot->owner, add_node(slot->owner, NULL));
    for (gbx_component_slot *slot = gbx_canvas_type.pool->first; slot; slot = slot->next_of_type)
        tree.orders[slot->index] = ((const gbx_canvas *)gbx_component_fields(slot))->order;
    gbx_hud.held.layouts = (uint32_t)(gbx_hud.end - gbx_hud.nodes);
}

static bool order_changed(void)
{
    for (gbx_component_slot *slot = gbx_canvas_type.pool->first; slot; slot = slot->next_of_type)
        if (((const gbx_canvas *)gbx_component_fields(slot))->order != tree.orders[slot->index])
            return true;
    return false;
}

GBX_HOT("7_hud") void gbx_hud_update_tree(void)
{
    if (gbx_hud.tree_changed || tree.reparented != gbx_actors.reparented || order_changed())
        list_nodes();
}

GBX_HOT("7_hud") bool gbx_hud_find_changes(void)
{
    bool any = tree.all_changed;
    tree.all_changed = false;
    for (const watch *each = tree.watches, *end = tree.watches_end; each != end; each++) {
        if (!(each->slot->flags & GBX_COMPONENT_LENT) || !update_copy(each->slot, each->copy))
            continue;
        gbx_hud_node *node = each->node;
        any = node->changed = true;
        /* An item's length moves those after it. */
        if (node->parent && node->parent->list) node->parent->changed = true;
    }
    return any;
}

gbx_hud_node *gbx_hud_node_of(gbx_actor actor)
{
    const gbx_actor_slot *slot = gbx_actor_slot_of(actor);
    GBX_EACH_NODE (node)
        if (node->actor == slot) return node;
    return NULL;
}
