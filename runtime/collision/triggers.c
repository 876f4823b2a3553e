#include "runtime/collision/triggers.h"

#include "formats/hash.h"
#include "runtime/collision/cast.h"
#include "runtime/collision/events.h"

enum { ENTERED = 1 << 0, LEFT = 1 << 1 };

typedef struct {
    gbx_actor actors[2];
    uint16_t numbers[2];
    uint32_t news;
} pair;

static pair *pairs;
static uint32_t pair_count, pair_capacity;
static bool any_trigger;

void gbx_triggers_start(gbx_arena *arena)
{
    pair_capacity = 2 * gbx_collision.scene->most_colliders + 16;
    pairs = GBX_ARENA_ARRAY(arena, pair, pair_capacity);
    pair_count = 0;
    any_trigger = false;
}

GBX_INLINE bool notices(const gbx_proxy *trigger, const gbx_proxy *other)
{
    return trigger->settings->trigger && !(other->owner->flags & GBX_ACTOR_STATIC);
}

static bool can_pair(const gbx_proxy *a, const gbx_proxy *b)
{
    return (notices(a, b) || notices(b, a)) && gbx_proxies_meet(a, b) && gbx_proxy_is_on(a) &&
           gbx_proxy_is_on(b) && !((a->flags | b->flags) & GBX_PROXY_INDEXED);
}

static bool overlap(const gbx_proxy *a, const gbx_proxy *b)
{
    if (!gbx_boxes_meet(&a->bounds, &b->bounds)) return false;
    gbx_solid first, second;
    gbx_solid_from_shape(&first, &a->shape);
    gbx_solid_from_shape(&second, &b->shape);
    return gbx_solids_overlap(&first, &second);
}

GBX_INLINE gbx_vec3 way_back(const gbx_proxy *proxy)
{
    return gbx_minus(proxy->last_center, proxy->shape.center);
}

/* For two that do not overlap now: whether they did at some time in the tick. */
static bool passed_through(const gbx_proxy *a, const gbx_proxy *b)
{
    gbx_vec3 way = gbx_minus(way_back(a), way_back(b));
    gbx_box swept = a->bounds;
    gbx_box_sweep(&swept, way);
    if (gbx_is_zero(way) || !gbx_boxes_meet(&swept, &b->bounds)) return false;
    gbx_solid mover, target;
    gbx_separation separation;
    gbx_solid_from_shape(&mover, &a->shape);
    gbx_solid_from_shape(&target, &b->shape);
    return gbx_cast_solid(&(gbx_cast_hit){GBX_WHOLE}, &separation, &mover, &way, &target);
}

static bool is_current(const pair *known, int side)
{
    const gbx_actor_slot *owner = gbx_collision.proxies[known->numbers[side]].owner;
    return owner && gbx_same_actor(owner->handle, known->actors[side]);
}

static bool has_parted(const pair *known)
{
    if (!is_current(known, 0) || !is_current(known, 1)) return true;
    const gbx_proxy *a = &gbx_collision.proxies[known->numbers[0]];
    const gbx_proxy *b = &gbx_collision.proxies[known->numbers[1]];
    if (!gbx_set_has(gbx_collision.changed, a->number) &&
        !gbx_set_has(gbx_collision.changed, b->number))
        return false;
    return !can_pair(a, b) || !overlap(a, b);
}

static bool is_known(const gbx_proxy *low, const gbx_proxy *high)
{
    for (const pair *known = pairs; known != pairs + pair_count; known++)
        if (known->numbers[0] == low->number && known->numbers[1] == high->number &&
            is_current(known, 0) && is_current(known, 1))
            return true;
    return false;
}

static void try_pair(const gbx_proxy *a, const gbx_proxy *b)
{
    const gbx_proxy *low = a->number < b->number ? a : b, *high = a->number < b->number ? b : a;
    if (!can_pair(a, b) || is_known(low, high)) return;
    bool inside = overlap(low, high);
    if (!inside && !passed_through(low, high)) return;
    if (pair_count == pair_capacity) {
        gbx_collision.counters.trigger_pairs_refused++;
        return;
    }
    pairs[pair_count++] = (pair){{low->owner->handle, high->owner->handle},
                                 {low->number, high->number},
                                 inside ? ENTERED : ENTERED | LEFT};
}

static void find_new_pairs(const gbx_proxy *proxy)
{
    if (proxy->flags & GBX_PROXY_INDEXED) return;
    gbx_box swept = proxy->bounds;
    gbx_box_sweep(&swept, way_back(proxy));
    gbx_broad_search search;
    gbx_broad_search_start(&search, &swept);
    for (int32_t number; (number = gbx_broad_search_next(&search)) >= 0;)
        if (number > proxy->number || !gbx_set_has(gbx_collision.changed, (uint32_t)number))
            try_pair(proxy, &gbx_collision.proxies[number]);
}

static void tell(const pair *known)
{
    for (int side = 0; side < 2; side++) {
        gbx_actor_slot *own = gbx_actor_slot_of(known->actors[side]);
        gbx_actor other = known->actors[!side];
        if (known->news & ENTERED) GBX_SEND(own, trigger_enter, other);
        if (known->news & LEFT) GBX_SEND(own, trigger_exit, other);
        if (known->news == 0) GBX_SEND(own, trigger_stay, other);
    }
}

void gbx_triggers_update(void)
{
    GBX_EACH_IN_SET (gbx_collision.changed, gbx_collision.set_words, number)
        any_trigger = any_trigger || gbx_collision.proxies[number].settings->trigger;
    for (pair *known = pairs; known != pairs + pair_count; known++)
        known->news = has_parted(known) ? LEFT : 0;
    if (any_trigger)
        GBX_EACH_IN_SET (gbx_collision.changed, gbx_collision.set_words, number)
            find_new_pairs(&gbx_collision.proxies[number]);
    gbx_proxies_end_tick();

    uint32_t kept = 0;
    for (const pair *known = pairs; known != pairs + pair_count; known++) {
        tell(known);
        if (!(known->news & LEFT)) pairs[kept++] = *known;
    }
    gbx_collision.counters.trigger_pairs = pair_count = kept;
}

uint32_t gbx_triggers_hash(uint32_t hash)
{
    for (const pair *known = pairs; known != pairs + pair_count; known++)
        hash = gbx_hash_word(hash, (uint32_t)known->numbers[0] << 16 | known->numbers[1]);
    return hash;
}
