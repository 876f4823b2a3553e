/* The ground under a walker: the highest place where the ball at its feet could rest. */
#include "runtime/collision/surroundings.h"

/* The best ground found so far. */
typedef struct {
    int32_t rise; /* of its feet */
    gbx_proxy *owner;
    gbx_vec3 normal;
    int32_t height;
} footing;

/* How far the ball must rise to rest on the nearest point, or on its face. Returns false if it
 * is in the way, but cannot be stood on. */
static GBX_HOT_IN_WALKS bool try_footing(footing *best, const gbx_walker *walker,
                                         const gbx_nearest *nearest, const gbx_vec3 *normal,
                                         gbx_proxy *owner)
{
    int32_t radius = walker->radius, rise, height = walker->feet.y + radius + nearest->point.y;
    if (nearest->on_edge) {
        int32_t x = nearest->point.x, z = nearest->point.z;
        if (gbx_abs(x) >= radius || gbx_abs(z) >= radius) return true;
        /* A wall that it stands against is no step yet. */
        int32_t room = radius * (radius - 2 * GBX_LEEWAY) - x * x - z * z;
        if (room <= 0) return true;
        if (height > walker->ground_height + walker->step_height) return false;
        rise = nearest->point.y + gbx_quick_root((uint32_t)(room + 2 * GBX_LEEWAY * radius));
    } else {
        if (nearest->normal.y < walker->level_enough) return false;
        rise = gbx_over(radius - nearest->distance, nearest->normal.y);
        height = walker->feet.y + rise + radius - gbx_share(nearest->normal.y, radius);
    }
    if (rise > best->rise) *best = (footing){rise, owner, *normal, height};
    return true;
}

/* NULL unless the point is on a face that it could stand on. */
static const gbx_vec3 *level_face_at(gbx_solid *solid, const gbx_walker *walker,
                                     const gbx_nearest *nearest)
{
    if (solid->shape.form == GBX_FORM_ROUND)
        return nearest->normal.y >= walker->level_enough ? &nearest->normal : NULL;
    gbx_vec3 point = gbx_minus(gbx_plus(nearest->point, gbx_ankle_of(walker)), solid->shape.center);
    gbx_solid_unfold(solid);
    for (uint32_t face = 0; face < solid->face_count; face++) {
        const gbx_vec3 *normal = &solid->normals[face];
        if (normal->y >= walker->level_enough &&
            gbx_along(*normal, gbx_minus(point, *gbx_point_on_face(solid, face))) > -4 * GBX_LEEWAY)
            return normal;
    }
    return NULL;
}

static __attribute__((noinline)) void
try_colliders_as_ground(footing *best, const gbx_surroundings *around, int32_t within)
{
    const gbx_walker *walker = around->walker;
    for (uint32_t i = 0; i < around->collider_count; i++) {
        gbx_nearest nearest;
        gbx_solid solid;
        if (!gbx_near_collider(&nearest, &solid, walker, around->colliders[i], 0, within) ||
            nearest.distance <= 0)
            continue;
        const gbx_vec3 *normal = level_face_at(&solid, walker, &nearest);
        if (!normal) {
            /* A step may be higher than the ball's middle. */
            gbx_walker raised = *walker;
            raised.feet.y =
                walker->ground_height + walker->step_height - walker->radius + GBX_LEEWAY;
            if (raised.feet.y <= walker->feet.y ||
                !gbx_near_collider(&nearest, &solid, &raised, around->colliders[i], 0, within) ||
                nearest.distance <= 0 || !(normal = level_face_at(&solid, &raised, &nearest)))
                continue;
            nearest.point.y += raised.feet.y - walker->feet.y;
        }
        nearest.on_edge = gbx_along_short(*normal, nearest.normal) < GBX_UNIT - 4;
        try_footing(best, walker, &nearest, normal, around->colliders[i]);
    }
}

/* How far outside an edge a point lies, seen from above, or less. The corners are relative to it.
 */
GBX_INLINE int32_t beyond_edge(int32_t from_x, int32_t from_z, int32_t to_x, int32_t to_z)
{
    int64_t area = gbx_turning(from_x, from_z, to_x, to_z);
    if (area <= 0) return 0;
    int32_t x = gbx_abs(to_x - from_x), z = gbx_abs(to_z - from_z);
    return (area >> 31 ? INT32_MAX : (int32_t)area) / (gbx_max(x, z) + gbx_min(x, z) / 2 + 1) + 1;
}

/* Takes the triangle as ground if the ball would rest within it, and returns INT32_MIN. Otherwise
 * returns the most that its edges could lift the ball: off the plane's point, the ball curves away.
 */
GBX_INLINE int32_t try_face(footing *best, const gbx_surroundings *around,
                            const gbx_static_triangle *triangle, gbx_vec3 ankle, int32_t radius)
{
    const gbx_vec3 *a = &around->vertices[triangle->corners[0]];
    gbx_vec3 normal = gbx_unpack_unit(&triangle->normal), to_a = gbx_minus(*a, ankle);
    int32_t above = -gbx_along(normal, to_a);
    if (above <= 0) return INT32_MAX;
    int32_t rise = gbx_over(radius - above, normal.y);
    if (rise <= best->rise) return INT32_MIN;

    const gbx_vec3 *b = &around->vertices[triangle->corners[1]],
                   *c = &around->vertices[triangle->corners[2]];
    int32_t x = ankle.x - (normal.x * radius >> GBX_UNIT_BITS),
            z = ankle.z - (normal.z * radius >> GBX_UNIT_BITS);
    int32_t ax = a->x - x, az = a->z - z, bx = b->x - x, bz = b->z - z, cx = c->x - x,
            cz = c->z - z;
    int32_t off = gbx_max(beyond_edge(ax, az, bx, bz),
                          gbx_max(beyond_edge(bx, bz, cx, cz), beyond_edge(cx, cz, ax, az)));
    if (off >= 2 * radius) return INT32_MIN;
    if (off) return rise - (off - 1) * (off - 1) / (2 * radius);
    *best = (footing){rise, gbx_proxy_of_triangle(triangle), normal,
                      ankle.y + rise - (normal.y * radius >> GBX_UNIT_BITS)};
    return INT32_MIN;
}

/* Returns whether the walker will be clear of it. */
static GBX_HOT_IN_WALKS __attribute__((noinline)) bool
try_triangle(footing *best, const gbx_surroundings *around, const gbx_static_triangle *triangle,
             int32_t within)
{
    gbx_vec3 normal = gbx_unpack_unit(&triangle->normal);
    gbx_nearest nearest;
    if (!gbx_near_triangle(&nearest, around, triangle, 0, within) ||
        (normal.y < 0 && nearest.on_edge))
        return false;
    /* On a sloping edge, the point that is nearest now is the right one only after a small rise. */
    return try_footing(best, around->walker, &nearest, nearest.on_edge ? &normal : &nearest.normal,
                       gbx_proxy_of_triangle(triangle)) &&
           gbx_abs(best->rise) < around->walker->radius / 16;
}

GBX_INLINE void set_aside(gbx_surroundings *around, uint32_t place)
{
    const gbx_static_triangle *cleared = around->triangles[place];
    around->triangles[place] = around->triangles[--around->uncleared_count];
    around->triangles[around->uncleared_count] = cleared;
}

void gbx_keep_to_ground(gbx_surroundings *around, int32_t drop)
{
    gbx_walker *walker = around->walker;
    footing best = {-drop};
    int32_t radius = walker->radius, within = radius + gbx_max(drop, walker->step_height);
    int32_t level_enough = walker->level_enough, *highest = GBX_FAST_MEMORY;
    gbx_vec3 ankle = gbx_ankle_of(walker);
    uint32_t count = around->uncleared_count = around->triangle_count;
    for (uint32_t i = 0; i < count; i++) {
        const gbx_static_triangle *triangle = around->triangles[i];
        highest[i] = triangle->normal.y >= level_enough
                         ? try_face(&best, around, triangle, ankle, radius)
                         : INT32_MAX;
    }
    for (uint32_t i = count; i-- > 0;) {
        const gbx_static_triangle *triangle = around->triangles[i];
        if (highest[i] <= best.rise + 1 ||
            (gbx_abs(triangle->normal.y) >= level_enough &&
             try_triangle(&best, around, triangle, within) && highest[i] != INT32_MAX))
            set_aside(around, i);
    }
    if (around->collider_count) try_colliders_as_ground(&best, around, within);
    walker->ground = best.owner;
    if (!best.owner) return;
    if (gbx_abs(best.rise) > GBX_LEEWAY / 2) walker->feet.y += best.rise;
    walker->ground_normal = best.normal;
    walker->ground_height = best.height;
}
