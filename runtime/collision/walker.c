#include "runtime/collision/walker.h"

#include "runtime/collision/candidates.h"
#include "runtime/collision/nearest.h"
#include "runtime/collision/separation.h"

enum { MOST_TRIANGLES = 192, MOST_COLLIDERS = 32, MOST_ROUNDS = 6 };

/* An overlap of no more than this is left alone, so that rounding cannot make it tremble. */
enum { TOLERANCE = GBX_FX(0.001) };

typedef struct {
    gbx_walker *walker;
    const gbx_vec3 *vertices;
    uint32_t triangle_count, collider_count;
    const gbx_static_triangle *triangles[MOST_TRIANGLES];
    gbx_proxy *colliders[MOST_COLLIDERS];
} surroundings;

static void look_around(surroundings *around, const gbx_box *box)
{
    gbx_filter filter = gbx_filter_of(around->walker->self);
    gbx_triangle_search search;
    gbx_search_triangles(&search, &gbx_collision.scene->solids, box);
    around->vertices = search.vertices;
    uint32_t count = 0, last_owner = UINT32_MAX;
    bool passes = false;
    for (const gbx_static_triangle *triangle; (triangle = gbx_next_triangle(&search));) {
        if (triangle->owner != last_owner)
            passes = gbx_filter_passes(&filter, gbx_proxy_of_triangle(triangle));
        last_owner = triangle->owner;
        if (passes && count++ < MOST_TRIANGLES) around->triangles[count - 1] = triangle;
    }
    around->triangle_count = count < MOST_TRIANGLES ? count : MOST_TRIANGLES;
    gbx_collision.counters.triangles_tested += around->triangle_count;
    gbx_collision.counters.obstacles_refused += count - around->triangle_count;

    gbx_broad_search broad;
    gbx_broad_search_start(&broad, box);
    around->collider_count = 0;
    for (int32_t number; (number = gbx_broad_search_next(&broad)) >= 0;) {
        gbx_proxy *proxy = &gbx_collision.proxies[number];
        if (proxy == filter.self || !gbx_boxes_meet(&proxy->bounds, box) ||
            !gbx_filter_passes(&filter, proxy))
            continue;
        if (around->collider_count == MOST_COLLIDERS)
            gbx_collision.counters.obstacles_refused++;
        else
            around->colliders[around->collider_count++] = proxy;
    }
}

/* The middle of the ball at its feet, from which a gbx_nearest is measured. */
GBX_INLINE gbx_vec3 ankle_of(const gbx_walker *walker)
{
    return (gbx_vec3){walker->feet.x, walker->feet.y + walker->radius, walker->feet.z};
}

static bool near_triangle(gbx_nearest *nearest, const surroundings *around,
                          const gbx_static_triangle *triangle, int32_t length, int32_t within)
{
    gbx_vec3 ankle = ankle_of(around->walker), normal = gbx_unpack_unit(&triangle->normal),
             corners[3];
#pragma GCC unroll 3
    for (int i = 0; i < 3; i++)
        corners[i] = gbx_minus(around->vertices[triangle->corners[i]], ankle);
    return gbx_nearest_on_face(nearest, corners, 3, &normal, length, within);
}

/* `solid` is left holding the collider's shape. */
static bool near_collider(gbx_nearest *nearest, gbx_solid *solid, const gbx_walker *walker,
                          const gbx_proxy *collider, int32_t length, int32_t within)
{
    gbx_vec3 ankle = ankle_of(walker);
    gbx_shape line = {GBX_FORM_ROUND, {ankle.x, ankle.y + length / 2, ankle.z}, {0, length / 2, 0}};
    gbx_separation found;
    gbx_solid_from_shape(solid, &collider->shape);
    gbx_separate_round(&found, &line, solid);
    gbx_collision.counters.colliders_tested++;
    *nearest = (gbx_nearest){found.distance, gbx_minus(found.point, ankle), found.normal, true};
    return found.distance < within;
}

/* The best ground found so far. */
typedef struct {
    int32_t rise; /* of its feet */
    gbx_proxy *owner;
    gbx_vec3 normal;
    int32_t height;
} footing;

/* How far the ball must rise to rest on the nearest point, or on its face. */
static void try_footing(footing *best, const gbx_walker *walker, const gbx_nearest *nearest,
                        const gbx_vec3 *normal, gbx_proxy *owner)
{
    int32_t radius = walker->radius, rise, height = walker->feet.y + radius + nearest->point.y;
    if (nearest->on_edge) {
        int32_t x = nearest->point.x, z = nearest->point.z;
        if (gbx_abs(x) >= radius || gbx_abs(z) >= radius) return;
        /* A wall that it stands against is no step yet. */
        int32_t room = radius * (radius - 2 * TOLERANCE) - x * x - z * z;
        if (room <= 0 || height > walker->ground_height + walker->step_height) return;
        rise = nearest->point.y + gbx_quick_root((uint32_t)(room + 2 * TOLERANCE * radius));
    } else {
        if (nearest->normal.y < walker->level_enough) return;
        rise = gbx_over(radius - nearest->distance, nearest->normal.y);
        height = walker->feet.y + rise + radius - gbx_share(nearest->normal.y, radius);
    }
    if (rise > best->rise) *best = (footing){rise, owner, *normal, height};
}

/* NULL unless the point is on a face that it could stand on. */
static const gbx_vec3 *level_face_at(gbx_solid *solid, const gbx_walker *walker,
                                     const gbx_nearest *nearest)
{
    if (solid->shape.form == GBX_FORM_ROUND)
        return nearest->normal.y >= walker->level_enough ? &nearest->normal : NULL;
    gbx_vec3 point = gbx_minus(gbx_plus(nearest->point, ankle_of(walker)), solid->shape.center);
    gbx_solid_unfold(solid);
    for (uint32_t face = 0; face < solid->face_count; face++) {
        const gbx_vec3 *normal = &solid->normals[face];
        if (normal->y >= walker->level_enough &&
            gbx_along(*normal, gbx_minus(point, *gbx_point_on_face(solid, face))) > -4 * TOLERANCE)
            return normal;
    }
    return NULL;
}

static void try_colliders_as_ground(footing *best, const surroundings *around, int32_t within)
{
    const gbx_walker *walker = around->walker;
    for (uint32_t i = 0; i < around->collider_count; i++) {
        gbx_nearest nearest;
        gbx_solid solid;
        if (!near_collider(&nearest, &solid, walker, around->colliders[i], 0, within) ||
            nearest.distance <= 0)
            continue;
        const gbx_vec3 *normal = level_face_at(&solid, walker, &nearest);
        if (!normal) {
            /* A step may be higher than the ball's middle. */
            gbx_walker raised = *walker;
            raised.feet.y =
                walker->ground_height + walker->step_height - walker->radius + TOLERANCE;
            if (raised.feet.y <= walker->feet.y ||
                !near_collider(&nearest, &solid, &raised, around->colliders[i], 0, within) ||
                nearest.distance <= 0 || !(normal = level_face_at(&solid, &raised, &nearest)))
                continue;
            nearest.point.y += raised.feet.y - walker->feet.y;
        }
        nearest.on_edge = gbx_along_short(*normal, nearest.normal) < GBX_UNIT - 4;
        try_footing(best, walker, &nearest, normal, around->colliders[i]);
    }
}

/* Lifts or lowers it onto the highest ground within a step. */
static void keep_to_ground(const surroundings *around, int32_t drop)
{
    gbx_walker *walker = around->walker;
    footing best = {-drop};
    int32_t within = walker->radius + gbx_max(drop, walker->step_height);
    gbx_vec3 ankle = ankle_of(walker);
    for (uint32_t i = 0; i < around->triangle_count; i++) {
        const gbx_static_triangle *triangle = around->triangles[i];
        gbx_vec3 normal = gbx_unpack_unit(&triangle->normal);
        if (gbx_abs(normal.y) < walker->level_enough) continue;
        /* No part of it can lift the ball higher than its plane would. */
        int32_t above = gbx_along(normal, gbx_minus(ankle, around->vertices[triangle->corners[0]]));
        if (normal.y > 0 && walker->radius - above <= gbx_share(normal.y, best.rise) + 1) continue;
        gbx_nearest nearest;
        if (near_triangle(&nearest, around, triangle, 0, within) &&
            (normal.y > 0 || !nearest.on_edge))
            try_footing(&best, walker, &nearest, nearest.on_edge ? &normal : &nearest.normal,
                        gbx_proxy_of_triangle(triangle));
    }
    if (around->collider_count) try_colliders_as_ground(&best, around, within);
    walker->ground = best.owner;
    if (!best.owner) return;
    if (gbx_abs(best.rise) > TOLERANCE / 2) walker->feet.y += best.rise;
    walker->ground_normal = best.normal;
    walker->ground_height = best.height;
}

/* Up from ground, level from walls and steep slopes, and straight away from a ceiling. */
static void back_off(gbx_walker *walker, const gbx_nearest *nearest, gbx_proxy *owner, bool falling)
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

static int32_t leave_triangles(const surroundings *around, bool falling, bool moves)
{
    gbx_walker *walker = around->walker;
    int32_t depth = 0, stem = stem_of(walker), within = walker->radius - TOLERANCE;
    for (uint32_t i = 0; i < around->triangle_count; i++) {
        const gbx_static_triangle *triangle = around->triangles[i];
        gbx_vec3 normal = gbx_unpack_unit(&triangle->normal);
        gbx_nearest nearest;
        if (normal.y >= 0 &&
            gbx_along(normal, gbx_minus(ankle_of(walker),
                                        around->vertices[triangle->corners[0]])) >= within)
            continue;
        if (!near_triangle(&nearest, around, triangle, stem, within)) continue;
        depth += walker->radius - nearest.distance;
        if (moves) back_off(walker, &nearest, gbx_proxy_of_triangle(triangle), falling);
    }
    return depth;
}

static int32_t leave_colliders(const surroundings *around, bool falling, bool moves)
{
    gbx_walker *walker = around->walker;
    int32_t depth = 0;
    for (uint32_t i = 0; i < around->collider_count; i++) {
        gbx_nearest nearest;
        gbx_solid solid;
        if (!near_collider(&nearest, &solid, walker, around->colliders[i], stem_of(walker),
                           walker->radius - TOLERANCE))
            continue;
        depth += walker->radius - nearest.distance;
        if (moves) back_off(walker, &nearest, around->colliders[i], falling);
    }
    return depth;
}

typedef struct {
    int32_t in_level, in_colliders;
} overlap;

static overlap measure(const surroundings *around)
{
    return (overlap){leave_triangles(around, false, false), leave_colliders(around, false, false)};
}

/* Returns whether it ended up free. */
static bool work_free(const surroundings *around, int32_t drop, bool falling)
{
    gbx_walker *walker = around->walker;
    bool follows_ground = walker->ground;
    int32_t start_height = walker->ground_height;
    for (int round = 0; round < MOST_ROUNDS; round++) {
        /* Later rounds only push, or the two could undo each other for ever. */
        if (follows_ground && round < 2) {
            walker->ground_height = start_height;
            keep_to_ground(around, drop);
        }
        int32_t depth = around->collider_count ? leave_colliders(around, falling, true) : 0;
        if (depth + leave_triangles(around, falling, true) == 0) return true;
    }
    return false;
}

/* Whether a stride that did not get it free is still better than none: something may have come into
 * it, or it may have been put there. */
static bool is_progress(const surroundings *around, const gbx_walker *before, bool went_far)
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
    int32_t drop = walker->step_height + TOLERANCE +
                   gbx_over(gbx_abs(way.x) + gbx_abs(way.z), walker->level_enough);
    int32_t radius = walker->radius, roam = radius * 3 / 4, reach = radius + roam / 2;
    bool on_ground = walker->ground;
    gbx_vec3 feet = walker->feet = gbx_plus(walker->feet, way);
    gbx_box box = {{feet.x - reach, feet.y - (on_ground ? drop : roam), feet.z - reach},
                   {feet.x + reach, feet.y + walker->height + gbx_max(roam, walker->step_height),
                    feet.z + reach}};
    surroundings around;
    around.walker = walker;
    look_around(&around, &box);
    bool is_free = work_free(&around, drop, way.y <= 0);

    /* Pushed beyond what was looked at, it must look again. */
    gbx_vec3 pushed = gbx_minus(walker->feet, feet);
    bool went_far = gbx_max(gbx_abs(pushed.x), gbx_abs(pushed.z)) > roam / 2 ||
                    feet.y + pushed.y < box.min.y || feet.y + pushed.y + walker->height > box.max.y;
    if (is_free && !went_far) return true;
    if (went_far) {
        gbx_box_sweep(&box, pushed);
        look_around(&around, &box);
    }
    gbx_vec3 gone = gbx_minus(walker->feet, before.feet);
    if (is_progress(&around, &before, gbx_abs(gone.x) + gbx_abs(gone.z) > 2 * (radius - TOLERANCE)))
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
