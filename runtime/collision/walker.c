#include "runtime/collision/surroundings.h"

enum { MOST_ROUNDS = 6 };

/* Up from ground, level from walls and steep slopes, and straight away from a ceiling. */
static __attribute__((noinline)) void back_off(gbx_walker *walker, const gbx_nearest *nearest,
                                               gbx_proxy *owner, bool falling)
{
    gbx_vec3 normal = nearest->normal, level;
    int32_t depth = gbx_min(walker->radius - nearest->distance, walker->radius);
    int32_t height = walker->feet.y + walker->radius + nearest->point.y;
    bool too_high = walker->ground && nearest->on_edge && normal.y < GBX_UNIT * 63 / 64 &&
                    height > walker->ground_height + walker->step_height;
    if (normal.y >= walker->level_enough && !too_high) {
        walker->feet.y += gbx_over(depth, normal.y) + 1;
        if (walker->ground || !falling) return;
        walker->ground = owner;
        walker->ground_normal = normal;
        walker->ground_height = height;
        return;
    }
    int32_t sine = gbx_unit_of(&level, normal.x, 0, normal.z);
    if (normal.y < 0 && (!walker->ground || sine < GBX_UNIT / 8)) {
        walker->feet = gbx_plus(walker->feet, gbx_times(normal, depth + 1));
        walker->hit_ceiling |= normal.y < -GBX_UNIT / 2;
        return;
    }
    walker->feet = gbx_plus(walker->feet,
                            gbx_times(level, gbx_min(gbx_over(depth, sine) + 1, walker->radius)));
    walker->wall_normal = level;
    if (!owner->rigid) return;
    walker->body = owner;
    walker->body_normal = level;
}

GBX_INLINE int32_t stem_of(const gbx_walker *walker)
{
    return walker->height - 2 * walker->radius;
}

/* Each returns how deep the overlaps were, all added up. With `moves` off it only measures. */

static GBX_HOT_IN_WALKS int32_t leave_triangles(gbx_surroundings *around, bool falling, bool moves)
{
    gbx_walker *walker = around->walker;
    int32_t depth = 0, stem = stem_of(walker), within = walker->radius - GBX_LEEWAY;
    for (uint32_t i = 0; i < around->uncleared_count; i++) {
        const gbx_static_triangle *triangle = around->triangles[i];
        gbx_vec3 normal = gbx_unpack_unit(&triangle->normal);
        gbx_nearest nearest;
        if (normal.y >= 0 &&
            gbx_along(normal, gbx_minus(gbx_ankle_of(walker),
                                        around->vertices[triangle->corners[0]])) >= within)
            continue;
        if (!gbx_near_triangle(&nearest, around, triangle, stem, within)) continue;
        depth += walker->radius - nearest.distance;
        if (moves) back_off(walker, &nearest, gbx_proxy_of_triangle(triangle), falling);
    }
    return depth;
}

static __attribute__((noinline)) int32_t leave_colliders(gbx_surroundings *around, bool falling,
                                                         bool moves)
{
    gbx_walker *walker = around->walker;
    int32_t depth = 0;
    for (uint32_t i = 0; i < around->collider_count; i++) {
        gbx_nearest nearest;
        gbx_solid solid;
        if (!gbx_near_collider(&nearest, &solid, walker, around->colliders[i], stem_of(walker),
                               walker->radius - GBX_LEEWAY))
            continue;
        depth += walker->radius - nearest.distance;
        if (moves) back_off(walker, &nearest, around->colliders[i], falling);
    }
    return depth;
}

typedef struct {
    int32_t in_level, in_colliders;
} overlap;

static overlap measure(gbx_surroundings *around)
{
    around->uncleared_count = around->triangle_count;
    return (overlap){leave_triangles(around, false, false), leave_colliders(around, false, false)};
}

/* Returns whether it ended up free. */
static bool work_free(gbx_surroundings *around, int32_t drop, bool falling)
{
    gbx_walker *walker = around->walker;
    bool follows_ground = walker->ground;
    int32_t start_height = walker->ground_height;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        /* Later rounds only push, or the two could undo each other for ever. */
        around->uncleared_count = around->triangle_count;
        if (follows_ground && round < 2) {
            walker->ground_height = start_height;
            gbx_keep_to_ground(around, drop);
        }
        int32_t depth = around->collider_count ? leave_colliders(around, falling, true) : 0;
        if (depth + leave_triangles(around, falling, true) == 0) return true;
    }
    return false;
}

/* Whether a stride that did not get it free is still better than none: something may have come into
 * it, or it may have been put there. */
static __attribute__((noinline)) bool is_progress(gbx_surroundings *around,
                                                  const gbx_walker *before, bool went_far)
{
    gbx_walker *walker = around->walker, after = *walker;
    overlap now = measure(around);
    *walker = *before;
    overlap then = measure(around);
    *walker = after;
    if (then.in_level == 0 && (now.in_level > 0 || went_far)) return false;
    return now.in_level + now.in_colliders <= then.in_level + then.in_colliders;
}

static bool try_stride(gbx_walker *walker, gbx_vec3 way)
{
    const gbx_walker before = *walker;
    /* A stride down the steepest slope that it can walk must still find the ground. */
    int32_t drop = walker->step_height + GBX_LEEWAY +
                   gbx_over(gbx_abs(way.x) + gbx_abs(way.z), walker->level_enough);
    int32_t radius = walker->radius, roam = radius * 3 / 4, reach = radius + roam / 2;
    bool on_ground = walker->ground;
    gbx_vec3 slope = walker->ground_normal;
    if (on_ground)
        way.y -= gbx_clamp((way.x * slope.x + way.z * slope.z) / slope.y, -radius / 2, radius / 2);
    gbx_vec3 feet = walker->feet = gbx_plus(walker->feet, way);
    gbx_box box = {{feet.x - reach, feet.y - (on_ground ? drop : roam), feet.z - reach},
                   {feet.x + reach, feet.y + walker->height + gbx_max(roam, walker->step_height),
                    feet.z + reach}};
    gbx_surroundings around;
    around.walker = walker;
    gbx_look_around(&around, &box);
    bool is_free = work_free(&around, drop, on_ground || way.y <= 0);

    /* Pushed beyond what was looked at, it must look again. */
    gbx_vec3 pushed = gbx_minus(walker->feet, feet);
    bool went_far = gbx_max(gbx_abs(pushed.x), gbx_abs(pushed.z)) > roam / 2 ||
                    feet.y + pushed.y < box.min.y || feet.y + pushed.y + walker->height > box.max.y;
    if (is_free && !went_far) return true;
    if (went_far) {
        gbx_box_sweep(&box, pushed);
        gbx_look_around(&around, &box);
    }
    gbx_vec3 gone = gbx_minus(walker->feet, before.feet);
    if (is_progress(&around, &before,
                    gbx_abs(gone.x) + gbx_abs(gone.z) > 2 * (radius - GBX_LEEWAY)))
        return true;
    walker->feet = before.feet;
    walker->ground = before.ground;
    walker->ground_normal = before.ground_normal;
    walker->ground_height = before.ground_height;
    return false;
}

static void stride(gbx_walker *walker, gbx_vec3 way)
{
    if (try_stride(walker, way) || way.y == 0) return;
    bool goes_level = way.x || way.z;
    if (goes_level && try_stride(walker, (gbx_vec3){0, way.y, 0})) return;
    *(way.y < 0 ? &walker->wedged : &walker->hit_ceiling) = true;
    if (goes_level) try_stride(walker, (gbx_vec3){way.x, 0, way.z});
}

void gbx_walk(gbx_walker *walker, gbx_vec3 way)
{
    enum { MOST_STRIDES = 32 };
    int32_t longest = walker->radius / 2, left = gbx_largest_part(way) / longest + 1;
    walker->wall_normal = (gbx_vec3){0};
    walker->body = NULL;
    walker->hit_ceiling = walker->wedged = false;
    for (int32_t taken = 0; left > 0 && taken < MOST_STRIDES; left--, taken++) {
        gbx_vec3 part = left == 1 ? way : (gbx_vec3){way.x / left, way.y / left, way.z / left};
        bool was_in_air = !walker->ground;
        stride(walker, part);
        way = gbx_minus(way, part);
        if ((was_in_air && walker->ground) || walker->wedged || walker->hit_ceiling) way.y = 0;
    }
}
