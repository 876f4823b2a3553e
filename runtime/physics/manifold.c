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

static void mix_surfaces(gbx_manifold *manifold)
{
    const gbx_body *own = manifold->a->body, *other = gbx_body_of(manifold->other);
    gbx_fixed friction = gbx_clamp(own->friction, 0, GBX_FX(4)), bounce = own->bounce;
    if (other && other->friction != friction)
        friction = gbx_quick_root((uint32_t)(friction * gbx_clamp(other->friction, 0, GBX_FX(4))));
    if (other) bounce = gbx_max(bounce, other->bounce);
    manifold->friction = (int16_t)friction;
    manifold->bounce = (int16_t)gbx_clamp(bounce, 0, GBX_ONE);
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
        point->gap = gbx_clamp(patch->points[i].gap - GBX_SKIN, GBX_FX(-16), GBX_FX(16)) *
                         (1 << GBX_FINER_BY) +
                     manifold->carried.x;
    }
}

/* Returns the arm that the points' x and y are fractions of. */
static int32_t lay_out_points(gbx_manifold *manifold, const gbx_vec3 frame[3])
{
    int32_t x[GBX_PATCH_POINTS] = {0}, y[GBX_PATCH_POINTS] = {0}, arm = 0;
    for (uint32_t i = 0; manifold->count > 1 && i < manifold->count; i++) {
        gbx_vec3 way = gbx_minus(manifold->points[i].at, manifold->middle);
        x[i] = gbx_along(frame[1], way);
        y[i] = gbx_along(frame[2], way);
        arm = gbx_max(arm, gbx_max(gbx_abs(x[i]), gbx_abs(y[i])));
    }
    int32_t per_arm = (1 << 30) / gbx_max(arm, 1);
    for (uint32_t i = 0; i < manifold->count; i++) {
        manifold->points[i].x = (int16_t)(x[i] * per_arm >> (30 - GBX_FIXED_BITS));
        manifold->points[i].y = (int16_t)(y[i] * per_arm >> (30 - GBX_FIXED_BITS));
    }
    return arm;
}

GBX_INLINE int16_t mass_of(int32_t response)
{
    return (int16_t)((1 << (GBX_UNIT_BITS + GBX_INERTIA_BITS)) /
                     gbx_max(response, (1 << GBX_INERTIA_BITS) * 3 / 5));
}

static void build_pressing(gbx_manifold *manifold, gbx_block_plan *plan, const gbx_vec3 frame[3])
{
    gbx_response response;
    gbx_matrix matrix;
    plan->units[0] = frame[0];
    plan->units[1] = gbx_negated(frame[2]);
    plan->units[2] = frame[1];
    plan->sliding = 1;
    gbx_block_build(&manifold->pressing, &response, plan);
    for (int row = 0; row < 3; row++)
        gbx_set_row(&matrix, row, gbx_within(response.to[row], INT16_MAX));
    gbx_matrix_load(&matrix);
    for (gbx_manifold_point *point = manifold->points; point != manifold->points + manifold->count;
         point++) {
        gbx_vec3 own =
            gbx_within(gbx_matrix_times_q12((gbx_vec3){GBX_ONE, point->x, point->y}), INT16_MAX);
        point->response[0] = (int16_t)own.x;
        point->response[1] = (int16_t)own.y;
        point->response[2] = (int16_t)own.z;
        point->mass = mass_of(own.x + ((own.y * point->x + own.z * point->y) >> GBX_FIXED_BITS));
    }
}

static void build_gripping(gbx_manifold *manifold, gbx_block_plan *plan, const gbx_vec3 frame[3])
{
    gbx_response response;
    plan->units[0] = frame[1];
    plan->units[1] = frame[2];
    plan->units[2] = frame[0];
    plan->sliding = 2;
    gbx_block_build(&manifold->gripping, &response, plan);
    /* One mass for both ways, so that friction acts straight against the sliding. */
    manifold->slide_mass =
        mass_of(gbx_max(response.to[0].x, response.to[1].y) + gbx_abs(response.to[0].y));
    manifold->twist_mass = mass_of(response.to[2].z);
    manifold->twist_response[0] = (int16_t)response.to[2].x;
    manifold->twist_response[1] = (int16_t)response.to[2].y;
    if (plan->arm == 0) manifold->grip.z = manifold->twist_mass = 0;
}

static int8_t which_is_upper(const gbx_manifold *manifold)
{
    int32_t lift = -gbx_along(manifold->normal, gbx_physics.fall);
    const gbx_rigid *upper = lift > 0 ? manifold->a : manifold->b;
    if (!upper || manifold->count < 3 || gbx_abs(lift) <= gbx_physics.fall_speed * 3 / 4 ||
        manifold->arm < upper->radius / 6)
        return 0;
    return lift > 0 ? 1 : -1;
}

static void note_carrying(gbx_manifold *manifold, const gbx_vec3 frame[3], gbx_vec3 middle)
{
    gbx_vec3 way = manifold->b ? (gbx_vec3){0} : gbx_surface_way(manifold->other, middle);
    manifold->carries = !gbx_is_zero(way);
    if (manifold->carries) {
        way = gbx_shifted_up(gbx_within(way, GBX_FX(2)), GBX_FINER_BY);
        way = (gbx_vec3){gbx_along(frame[0], way), gbx_along(frame[1], way),
                         gbx_along(frame[2], way)};
    }
    manifold->carried = way;
}

void gbx_manifold_found(gbx_rigid *a, gbx_proxy *other, const gbx_patch *patch, const gbx_vec3 *way)
{
    gbx_manifold *manifold = take_manifold(a, other, patch->normal);
    if (!manifold) {
        gbx_physics.counters.contacts_refused++;
        return;
    }
    gbx_rigid *b = manifold->b;
    gbx_vec3 frame[3] = {patch->normal}, middle = gbx_patch_middle(patch);
    gbx_complete_frame(frame);
    manifold->fresh = true;
    manifold->normal = patch->normal;
    manifold->ends.share = gbx_share_of(a, b);
    if (manifold->count == 0) manifold->middle = middle;
    mix_surfaces(manifold);
    note_carrying(manifold, frame, middle);
    take_points(manifold, patch, middle);

    gbx_block_plan plan;
    plan.a = a;
    plan.b = b;
    plan.on_a = gbx_lever_to(a, middle);
    if (b) plan.on_b = gbx_lever_to(b, gbx_plus(middle, *way));
    plan.share = manifold->ends.share;
    plan.arm = manifold->arm = lay_out_points(manifold, frame);
    manifold->upper = which_is_upper(manifold);
    build_pressing(manifold, &plan, frame);
    build_gripping(manifold, &plan, frame);
}
