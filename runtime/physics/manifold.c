/* Making and dropping manifolds. */
#include "runtime/physics/manifold.h"

enum { MANIFOLDS_PER_BODY = 4, SPARE_MANIFOLDS = 8 };

static gbx_manifold *first_free, *first_unused, *end_of_pool;

#ifdef __mips__
_Static_assert(sizeof(gbx_rigid) + MANIFOLDS_PER_BODY * sizeof(gbx_manifold) <=
                       GBX_BYTES_PER_BODY &&
                   SPARE_MANIFOLDS * sizeof(gbx_manifold) + 2048 <= GBX_BYTES_FOR_COLLISION,
               "the build's RAM check must know");
#endif

void gbx_manifolds_start(gbx_arena *arena, uint32_t body_capacity)
{
    uint32_t capacity = MANIFOLDS_PER_BODY * body_capacity + SPARE_MANIFOLDS;
    first_free = NULL;
    first_unused = gbx_arena_take(arena, capacity * sizeof(gbx_manifold));
    end_of_pool = first_unused + capacity;
}

static void drop(gbx_manifold **place)
{
    gbx_manifold *manifold = *place;
    *place = manifold->next;
    manifold->next = first_free;
    first_free = manifold;
}

void gbx_manifolds_prune(gbx_rigid *rigid)
{
    for (gbx_manifold **place = &rigid->first_manifold; *place;) {
        const gbx_manifold *manifold = *place;
        if (!manifold->fresh && (rigid->stale || (manifold->b && manifold->b->stale)))
            drop(place);
        else
            place = &(*place)->next;
    }
}

void gbx_manifolds_forget(const gbx_proxy *proxy)
{
    GBX_EACH_RIGID (rigid) {
        for (gbx_manifold **place = &rigid->first_manifold; *place;) {
            if (rigid->proxy != proxy && (*place)->other != proxy) {
                place = &(*place)->next;
                continue;
            }
            gbx_rigid_wake(rigid);
            drop(place);
        }
    }
}

const gbx_body *gbx_body_of(const gbx_proxy *proxy)
{
    if (proxy->rigid) return proxy->rigid->body;
    gbx_component_slot *slot = gbx_component_on(proxy->owner, &gbx_body_type);
    return slot ? gbx_component_fields(slot) : NULL;
}

/* The one that the pair had with much the same normal, or a new one, or NULL. */
static gbx_manifold *take_manifold(gbx_rigid *a, gbx_proxy *other, gbx_vec3 normal)
{
    gbx_manifold **place = &a->first_manifold;
    bool pressed = false;
    for (; *place; place = &(*place)->next) {
        gbx_manifold *known = *place;
        if (known->other != other) continue;
        if (!known->fresh && gbx_along_short(known->normal, normal) > GBX_UNIT * 15 / 16)
            return known;
        pressed |= known->pressed;
    }
    gbx_manifold *manifold = first_free;
    if (manifold)
        first_free = manifold->next;
    else if (first_unused != end_of_pool)
        manifold = first_unused++;
    else
        return NULL;
    manifold->next = NULL;
    manifold->a = a;
    manifold->b = other->rigid;
    manifold->other = other;
    manifold->count = 0;
    manifold->pressed = pressed;
    manifold->struck = manifold->new_touch = false;
    manifold->grip = (gbx_vec3){0};
    return *place = manifold;
}

/* Each old point hands its impulse to the nearest new one. */
static void take_points(gbx_manifold *manifold, const gbx_patch *patch, gbx_vec3 middle)
{
    int32_t impulses[GBX_PATCH_POINTS] = {0};
    gbx_vec3 shift = gbx_minus(middle, manifold->middle);
    for (uint32_t old = 0; old < manifold->count; old++) {
        if (manifold->points[old].impulse == 0) continue;
        gbx_vec3 at = gbx_plus(manifold->points[old].at, shift);
        int32_t least = INT32_MAX;
        uint32_t nearest = 0;
        for (uint32_t i = 0; i < patch->count; i++) {
            gbx_vec3 way = gbx_minus(patch->points[i].at, at);
            int32_t distance = gbx_abs(way.x) + gbx_abs(way.y) + gbx_abs(way.z);
            if (distance < least) least = distance, nearest = i;
        }
        impulses[nearest] += manifold->points[old].impulse;
    }
    manifold->count = (uint8_t)patch->count;
    manifold->middle = middle;
    for (uint32_t i = 0; i < patch->count; i++) {
        gbx_manifold_point *point = &manifold->points[i];
        point->impulse = gbx_min(impulses[i], GBX_MOST_IMPULSE);
        point->at = patch->points[i].at;
        point->gap = gbx_clamp(patch->points[i].gap + GBX_SINKING, GBX_FX(-16), GBX_FX(16)) *
                     (1 << GBX_FINER_BY);
    }
}

void gbx_manifold_found(gbx_rigid *a, gbx_proxy *other, const gbx_patch *patch, const gbx_vec3 *way)
{
    gbx_manifold *manifold = take_manifold(a, other, patch->normal);
    if (!manifold) {
        gbx_physics.counters.contacts_refused++;
        return;
    }
    gbx_vec3 middle = gbx_patch_middle(patch);
    manifold->fresh = true;
    manifold->normal = patch->normal;
    manifold->middle_on_b = gbx_plus(middle, *way);
    if (manifold->count == 0) manifold->middle = middle;
    take_points(manifold, patch, middle);
}
