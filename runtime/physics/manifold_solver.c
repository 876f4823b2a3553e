/* Sequential impulses. A contact that is still open allows just the speed that closes it, so a fast
 * body stops at the surface instead of inside. */
#include "runtime/physics/manifold.h"

/* Overlap within the slack is left alone, and a share of the rest goes in each step. */
enum { SLACK = GBX_FINE(0.0015), EASING_SHIFT = 3, FASTEST_PARTING = GBX_FINE(0.02) };

GBX_INLINE gbx_vec3 with_impulse_at(gbx_vec3 impulses, const gbx_manifold_point *point,
                                    int32_t impulse)
{
    return (gbx_vec3){impulses.x + impulse,
                      impulses.y + gbx_multiply_shift(point->x, impulse, GBX_FIXED_BITS),
                      impulses.z + gbx_multiply_shift(point->y, impulse, GBX_FIXED_BITS)};
}

void gbx_manifold_prepare(gbx_manifold *manifold)
{
    gbx_rigid *b = manifold->b;
    gbx_vec3 speeds = {0};
    int32_t carried = manifold->carried.x;
    manifold->ends.a = manifold->a->motion;
    manifold->ends.b = b ? b->motion : NULL;
    manifold->slipping = true;
    manifold->a->touching = true;
    if (b) b->touching = true;
    /* Bodies whose contacts are old have hardly moved, and cannot strike each other. */
    if (manifold->fresh) gbx_block_read(&speeds, &manifold->pressing, &manifold->ends);
    manifold->leeway = INT32_MAX;
    GBX_EACH_POINT (manifold, point) {
        int32_t gap = point->gap;
        point->approach = manifold->fresh ? carried - gbx_speed_at(point, speeds) : 0;
        point->least_speed =
            carried +
            (gap > 0 ? -gap : gbx_clamp((-gap - SLACK) >> EASING_SHIFT, 0, FASTEST_PARTING));
        manifold->leeway = gbx_min(manifold->leeway, -point->least_speed);
    }
}

void gbx_manifold_warm_up(gbx_manifold *manifold)
{
    gbx_vec3 impulses = {0};
    GBX_EACH_POINT (manifold, point)
        if (point->impulse) impulses = with_impulse_at(impulses, point, point->impulse);
    manifold->impulse = impulses.x;
    gbx_block_push(&manifold->pressing, &manifold->ends, &impulses);
    gbx_block_push(&manifold->gripping, &manifold->ends, &manifold->grip);
}

static __attribute__((noinline)) bool limit_sliding(gbx_vec3 *grip, int32_t limit)
{
    gbx_vec3 unit;
    if (gbx_unit_of(&unit, grip->x, grip->y, 0) <= limit) return false;
    grip->x = gbx_share(unit.x, limit);
    grip->y = gbx_share(unit.y, limit);
    return true;
}

GBX_INLINE void solve_gripping(gbx_manifold *manifold)
{
    int32_t limit = gbx_multiply_shift(manifold->friction, manifold->impulse, GBX_FIXED_BITS);
    gbx_vec3 speeds, before = manifold->grip;
    if (limit == 0 && gbx_is_zero(before)) return;
    gbx_block_read(&speeds, &manifold->gripping, &manifold->ends);
    if (manifold->carries) {
        speeds.x -= manifold->carried.y;
        speeds.y -= manifold->carried.z;
    }
    int32_t mass = manifold->slide_mass;
    gbx_vec3 grip = {before.x - gbx_multiply_shift(mass, speeds.x, GBX_UNIT_BITS),
                     before.y - gbx_multiply_shift(mass, speeds.y, GBX_UNIT_BITS)};
    bool slipping = false;
    if (gbx_abs(grip.x) + gbx_abs(grip.y) > limit) {
        gbx_vec3 limited = grip;
        slipping = limit_sliding(&limited, limit);
        grip = limited;
    }
    int32_t twist =
        speeds.z +
        gbx_multiply_shift(manifold->twist_response[0], grip.x - before.x, GBX_INERTIA_BITS) +
        gbx_multiply_shift(manifold->twist_response[1], grip.y - before.y, GBX_INERTIA_BITS);
    /* A square's points lie three quarters of its half side from the middle, on average. */
    limit -= limit >> 2;
    grip.z = gbx_clamp(before.z - gbx_multiply_shift(manifold->twist_mass, twist, GBX_UNIT_BITS),
                       -limit, limit);
    manifold->slipping = slipping || gbx_abs(grip.z) == limit;
    speeds = gbx_minus(grip, before);
    if ((gbx_abs(speeds.x) | gbx_abs(speeds.y) | gbx_abs(speeds.z)) < GBX_LEAST_IMPULSE && limit)
        return;
    manifold->grip = grip;
    gbx_block_push(&manifold->gripping, &manifold->ends, &speeds);
}

GBX_INLINE void solve_pressing(gbx_manifold *manifold)
{
    gbx_vec3 read, impulses = {0};
    gbx_block_read(&read, &manifold->pressing, &manifold->ends);
    gbx_vec3 speeds = read;
    if (manifold->impulse == 0 &&
        gbx_abs(speeds.y) + gbx_abs(speeds.z) - speeds.x <= manifold->leeway)
        return;
    GBX_EACH_POINT (manifold, point) {
        int32_t before = point->impulse;
        int32_t impulse = gbx_impulse_wanted(point, speeds, before);
        if (gbx_abs(impulse) < GBX_LEAST_IMPULSE && (impulse != -before || before == 0)) continue;
        point->impulse = before + impulse;
        impulses = with_impulse_at(impulses, point, impulse);
        speeds = gbx_speeds_after(speeds, point, impulse);
    }
    manifold->impulse += impulses.x;
    read = impulses;
    gbx_block_push(&manifold->pressing, &manifold->ends, &read);
}

GBX_HOT_IN_SOLVER void gbx_manifold_solve(gbx_manifold *manifold)
{
    solve_gripping(manifold);
    solve_pressing(manifold);
}

/* The speed at which a point rebounds, less what gravity takes before the next step. Against what
 * cannot move, it counts only the part of this step's gravity that came before the impact. */
static int32_t rebound(const gbx_manifold *manifold, const gbx_manifold_point *point, int32_t gap)
{
    if (manifold->bounce == 0 || point->approach < gbx_per_step(GBX_FX(1))) return 0;
    int32_t speed = point->approach;
    if (!manifold->b) {
        int32_t pull = gbx_mul(-gbx_along(manifold->normal, gbx_physics.fall),
                               manifold->a->body->gravity_scale);
        int64_t square = (int64_t)(speed - pull) * (speed - pull) + 2 * (int64_t)pull * gap;
        speed = square > 0 ? (int32_t)gbx_sqrt64((uint64_t)square) : 0;
    }
    return gbx_mul(manifold->bounce, speed);
}

bool gbx_manifold_finish(gbx_manifold *manifold)
{
    gbx_vec3 speeds;
    gbx_block_read(&speeds, &manifold->pressing, &manifold->ends);
    int32_t carried = manifold->carried.x;
    bool pressed = manifold->impulse > 0, struck = false;
    if (manifold->fresh && pressed) {
        int32_t striking_speed = gbx_per_step(GBX_FX(0.5)) + gbx_physics.fall_speed;
        GBX_EACH_POINT (manifold, point)
            struck |= point->impulse > 0 && point->approach > striking_speed;
    }
    GBX_EACH_POINT (manifold, point) {
        int32_t gap = point->gap;
        point->gap = gap + gbx_speed_at(point, speeds) - carried;
        if (!struck) {
            point->least_speed = carried - gbx_max(point->gap, 0);
            continue;
        }
        bool closed = point->impulse > 0 || point->gap < SLACK;
        point->least_speed = carried + (closed ? rebound(manifold, point, gap) : -point->gap);
    }
    manifold->new_touch = pressed && !manifold->pressed;
    manifold->pressed = pressed || (manifold->pressed && manifold->points[0].gap < SLACK);
    manifold->fresh = false;
    return manifold->struck = struck;
}

void gbx_manifold_cool_down(gbx_manifold *manifold)
{
    GBX_EACH_POINT (manifold, point) point->impulse = 0;
    manifold->grip = (gbx_vec3){0};
}
