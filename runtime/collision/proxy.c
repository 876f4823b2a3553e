#include "runtime/collision/proxy.h"

#include "runtime/collision/triangle_index.h"
#include "runtime/core/system.h"

/* Kept apart from the proxies, so that looking through all of them costs few loads. */
typedef struct {
    const gbx_collider *settings;
    uint32_t digest;
} watched_settings;

static watched_settings *watched;
static uint32_t numbers_used, first_unused_guess;
static bool has_ticked;

void gbx_proxies_start(gbx_arena *arena)
{
    const gbx_collision_header *scene = gbx_scene_collision();
    uint32_t capacity = scene->most_colliders, words = gbx_set_words(capacity);
    gbx_collision = (gbx_collision_world){
        .scene = scene,
        .gravity = scene->physics.gravity,
        .proxies = GBX_ARENA_ARRAY(arena, gbx_proxy, capacity),
        .of_actor = GBX_ARENA_ARRAY(arena, gbx_proxy *, gbx_actors.capacity),
        .set_words = words,
        .changed = GBX_ARENA_ARRAY(arena, uint32_t, words),
        .disturbed = GBX_ARENA_ARRAY(arena, uint32_t, words),
    };
    watched = GBX_ARENA_ARRAY(arena, watched_settings, capacity);
    has_ticked = false;
    numbers_used = first_unused_guess = 0;
    gbx_broad_phase_start(arena, capacity);
}

GBX_INLINE uint32_t digest_of(const gbx_collider *settings)
{
    _Static_assert(offsetof(gbx_collider, enabled) < 4 && offsetof(gbx_collider, trigger) < 4,
                   "the switches are read as one word");
    return *(const uint32_t *)settings + ((uint32_t)settings->layer << 27) +
           (uint32_t)settings->mask * 3;
}

gbx_proxy *gbx_proxy_add(gbx_actor_slot *owner, const gbx_collider *settings, uint16_t flags)
{
    uint32_t number = first_unused_guess;
    while (gbx_collision.proxies[number].owner) number++;
    first_unused_guess = number + 1;
    if (number >= numbers_used) numbers_used = number + 1;

    gbx_proxy *proxy = &gbx_collision.proxies[number];
    gbx_proxy **first = &gbx_collision.of_actor[owner->handle.index];
    *proxy = (gbx_proxy){owner, settings, (uint16_t)number, flags, .next_on_actor = *first};
    *first = proxy;
    watched[number] = (watched_settings){settings, digest_of(settings)};
    gbx_proxy_reshape(proxy);
    return proxy;
}

void gbx_proxy_remove(gbx_proxy *proxy)
{
    static const gbx_collider nothing;
    if (gbx_collision.on_removal) gbx_collision.on_removal(proxy);
    gbx_proxy **place = &gbx_collision.of_actor[proxy->owner->handle.index];
    while (*place != proxy) place = &(*place)->next_on_actor;
    *place = proxy->next_on_actor;
    gbx_broad_phase_move(proxy->number, &proxy->strips, NULL);
    gbx_set_remove(gbx_collision.changed, proxy->number);
    gbx_set_remove(gbx_collision.disturbed, proxy->number);
    watched[proxy->number] = (watched_settings){&nothing, 0};
    proxy->owner = NULL;
    if (proxy->number < first_unused_guess) first_unused_guess = proxy->number;
}

gbx_proxy *gbx_proxy_find(const gbx_actor_slot *owner, const gbx_collider *settings)
{
    gbx_proxy *proxy = owner ? gbx_collision.of_actor[owner->handle.index] : NULL;
    while (proxy && proxy->settings != settings) proxy = proxy->next_on_actor;
    return proxy;
}

void gbx_proxy_disturb(const gbx_proxy *proxy)
{
    gbx_set_add(gbx_collision.changed, proxy->number);
    gbx_set_add(gbx_collision.disturbed, proxy->number);
}

void gbx_proxy_settle(gbx_proxy *proxy)
{
    gbx_shape_bounds(&proxy->bounds, &proxy->shape);
    gbx_box swept = proxy->bounds;
    gbx_box_sweep(&swept, gbx_minus(proxy->last_center, proxy->shape.center));
    gbx_broad_phase_move(proxy->number, &proxy->strips, &swept);
    gbx_set_add(gbx_collision.changed, proxy->number);
}

static void follow_actor(gbx_proxy *proxy, bool leapt)
{
    if (proxy->flags & GBX_PROXY_INDEXED) return;
    gbx_proxy_place(proxy);
    if (leapt) {
        proxy->last_center = proxy->shape.center;
        proxy->flags |= GBX_PROXY_LEAPT;
    }
    gbx_proxy_settle(proxy);
    gbx_set_add(gbx_collision.disturbed, proxy->number);
}

void gbx_proxy_reshape(gbx_proxy *proxy)
{
    gbx_proxy_disturb(proxy);
    if (proxy->flags & GBX_PROXY_INDEXED) return;
    gbx_proxy_measure(proxy);
    proxy->owner->flags &= ~(uint32_t)GBX_ACTOR_TELEPORTED;
    follow_actor(proxy, true);
}

GBX_INLINE void catch_up_with(gbx_actor_slot *slot)
{
    uint32_t flags = slot->flags;
    if (!(flags & GBX_ACTOR_UNNOTICED)) return;
    slot->flags = flags & ~(uint32_t)(GBX_ACTOR_UNNOTICED | GBX_ACTOR_TELEPORTED);
    for (gbx_proxy *proxy = gbx_collision.of_actor[slot->handle.index]; proxy;
         proxy = proxy->next_on_actor)
        follow_actor(proxy, flags & GBX_ACTOR_TELEPORTED || !has_ticked);
}

void gbx_proxies_begin_tick(void)
{
    /* What `begin` hooks moved may have left the list of moved actors by now. */
    if (!has_ticked)
        GBX_EACH_SLOT (slot) catch_up_with(slot);
    has_ticked = true;
}

void gbx_proxy_catch_up(gbx_proxy *proxy)
{
    catch_up_with(proxy->owner);
}

void gbx_proxies_catch_up(void)
{
    /* Every tick ends caught up, and drawing blends the actors' places. */
    if (gbx_drawing) return;
    for (gbx_actor_slot *slot = gbx_actors.first_moved; slot; slot = slot->next_moved)
        catch_up_with(slot);
}

void gbx_proxies_notice_settings(void)
{
    for (watched_settings *each = watched, *end = watched + numbers_used; each != end; each++) {
        uint32_t digest = digest_of(each->settings);
        if (digest == each->digest) continue;
        each->digest = digest;
        gbx_proxy_disturb(&gbx_collision.proxies[each - watched]);
    }
}

void gbx_proxies_end_tick(void)
{
    GBX_EACH_IN_SET (gbx_collision.changed, gbx_collision.set_words, number)
        gbx_collision.proxies[number].last_center = gbx_collision.proxies[number].shape.center;
    for (uint32_t word = 0; word < gbx_collision.set_words; word++) gbx_collision.changed[word] = 0;
}
