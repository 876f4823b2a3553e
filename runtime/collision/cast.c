#include "runtime/collision/cast.h"

/* No point of the mover can reach the target before the gap along any direction that parts them has
 * closed, so it leaps that far and looks again. It aims a little beyond, so that the edge of a
 * floor that it slides on is no hit. */
bool gbx_cast_solid(gbx_cast_hit *hit, gbx_separation *separation, gbx_solid *mover,
                    const gbx_vec3 *way, gbx_solid *target)
{
    enum { MOST_LEAPS = 20, OVERSHOOT = 6, MET = -3 };
    const gbx_vec3 start = mover->shape.center;
    const int32_t rounding = 1 + (gbx_largest_part(*way) >> (GBX_UNIT_BITS - 1));
    int32_t fraction = 0, clear = 0;
    bool met = false;
    for (int leaps = 1;; leaps++) {
        gbx_find_separation(separation, mover, target, (gbx_separation_rules){GBX_ONE / 2});
        int32_t closing = -gbx_along(separation->normal, *way), distance = separation->distance;
        if (closing <= rounding) break;
        if (distance <= MET || leaps == MOST_LEAPS) {
            /* Deeper than it aimed, the last leap followed a normal that rounding had tilted. */
            clear = gbx_max(clear - gbx_fraction(-distance - OVERSHOOT, closing), 0);
            fraction = gbx_max(clear, fraction - gbx_fraction(-distance, closing));
            met = fraction < hit->fraction;
            break;
        }
        /* A long way off, rounding could make it leap too far. */
        if (distance > 4 * GBX_ONE) distance -= distance / 256;
        int32_t leap = gbx_fraction(distance + OVERSHOOT, closing);
        if (leap >= GBX_WHOLE - fraction ||
            gbx_fraction_of(hit->fraction - fraction, closing) < distance)
            break;
        if (distance >= 0) clear = fraction + gbx_fraction(distance, closing);
        fraction += leap;
        mover->shape.center = gbx_part_way(start, *way, fraction);
    }
    mover->shape.center = start;
    if (met) *hit = (gbx_cast_hit){fraction, separation->normal};
    return met;
}

enum { ROUNDING = 2 };

/* Whether a line through a point passes outside any of those edges, as seen along it from the
 * triangle's front. Unlike the point where it meets the plane, this does not depend on the normal.
 */
static __attribute__((noinline)) bool passes_outside(const gbx_vec3 corners[3], uint32_t edges,
                                                     const gbx_vec3 *point, gbx_vec3 way)
{
    gbx_vec3 unit;
    gbx_split_length(&unit, way);
    for (int i = 0; i < 3; i++) {
        if (!(edges >> i & 1)) continue;
        const gbx_vec3 a = gbx_minus(corners[i], *point),
                       b = gbx_minus(corners[(i + 1) % 3], *point);
        const int64_t volume = unit.x * gbx_turning(a.y, a.z, b.y, b.z) +
                               unit.y * gbx_turning(a.z, a.x, b.z, b.x) +
                               unit.z * gbx_turning(a.x, a.y, b.x, b.y);
        if (volume > (int64_t)ROUNDING * GBX_UNIT * gbx_rough_length(gbx_minus(b, a))) return true;
    }
    return false;
}

static bool ray_on_triangle(gbx_cast_hit *hit, gbx_vec3 from, gbx_vec3 way, const gbx_solid *target)
{
    gbx_vec3 normal = target->normals[0];
    int64_t above = gbx_wide_dot(normal, gbx_minus(from, target->vertices[0]));
    int64_t descent = -gbx_wide_dot(normal, way);
    const bool from_behind = descent < 0;
    if (from_behind) {
        above = -above;
        descent = -descent;
        normal = gbx_negated(normal);
    }
    if (above < 0 || above > descent || descent == 0) return false;
    int32_t fraction = gbx_fraction(above, descent);
    if (fraction >= hit->fraction) return false;
    /* Neighbours' planes part by their rounding, and no ray may slip between them. */
    int32_t size = gbx_largest_part(target->vertices[1]) | gbx_largest_part(target->vertices[2]);
    gbx_vec3 point = gbx_part_way(from, way, fraction);
    const gbx_flat_view view = gbx_flat_view_of(target->normals);
    if (gbx_edges_passed(target->vertices, 3, view, &point,
                         ROUNDING + (size >> (GBX_UNIT_BITS - 3))))
        return false;
    const uint32_t doubtful = gbx_edges_passed(target->vertices, 3, view, &point, ROUNDING);
    if (doubtful &&
        passes_outside(target->vertices, doubtful, &point, from_behind ? gbx_negated(way) : way))
        return false;
    *hit = (gbx_cast_hit){fraction, normal};
    return true;
}

static bool ray_on_faces(gbx_cast_hit *hit, gbx_vec3 from, gbx_vec3 way, const gbx_solid *target)
{
    int32_t enters = -1, leaves = hit->fraction - 1;
    uint32_t entrance = 0;
    for (uint32_t face = 0; face < target->face_count; face++) {
        gbx_vec3 normal = target->normals[face];
        int64_t start = gbx_wide_dot(normal, gbx_minus(from, *gbx_point_on_face(target, face)));
        int64_t end = start + gbx_wide_dot(normal, way);
        if (start >= 0 && (end > 0 || end == start)) return false;
        if (start >= 0) {
            int32_t fraction = gbx_fraction(start, start - end);
            if (fraction > enters) entrance = face;
            enters = gbx_max(enters, fraction);
        } else if (end > 0) {
            leaves = gbx_min(leaves, gbx_fraction(-start, end - start));
        }
    }
    if (enters < 0 || enters > leaves) return false;
    *hit = (gbx_cast_hit){enters, target->normals[entrance]};
    return true;
}

static bool ray_on_round(gbx_cast_hit *hit, const gbx_vec3 *from, const gbx_vec3 *way,
                         gbx_solid *target)
{
    gbx_solid point;
    gbx_separation separation;
    point.shape = gbx_sphere_at(*from, 0);
    return !gbx_solids_overlap(&point, target) &&
           gbx_cast_solid(hit, &separation, &point, way, target);
}

bool gbx_cast_ray(gbx_cast_hit *hit, const gbx_vec3 *from, const gbx_vec3 *way, gbx_solid *target)
{
    if (target->shape.form == GBX_FORM_ROUND) return ray_on_round(hit, from, way, target);
    gbx_solid_unfold(target);
    gbx_vec3 start = gbx_minus(*from, target->shape.center);
    return target->shape.form == GBX_FORM_TRIANGLE ? ray_on_triangle(hit, start, *way, target)
                                                   : ray_on_faces(hit, start, *way, target);
}
