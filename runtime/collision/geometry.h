/* The arithmetic of collision. A `unit` is a direction with GBX_UNIT_BITS after the point. All is
 * inline, because a vector that is passed to a function goes through RAM. */
#pragma once

#include "formats/collision.h"
#include "runtime/psx/vector_unit.h"

#define GBX_UP ((gbx_vec3){0, GBX_UNIT, 0})

typedef struct {
    gbx_vec3 min, max;
} gbx_box;

GBX_INLINE gbx_vec3 gbx_plus(gbx_vec3 a, gbx_vec3 b)
{
    return (gbx_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

GBX_INLINE gbx_vec3 gbx_minus(gbx_vec3 a, gbx_vec3 b)
{
    return (gbx_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

GBX_INLINE gbx_vec3 gbx_negated(gbx_vec3 vector)
{
    return (gbx_vec3){-vector.x, -vector.y, -vector.z};
}

GBX_INLINE bool gbx_is_zero(gbx_vec3 vector)
{
    return (vector.x | vector.y | vector.z) == 0;
}

GBX_INLINE gbx_vec3 gbx_shifted_down(gbx_vec3 vector, int bits)
{
    return (gbx_vec3){gbx_round_shift(vector.x, bits), gbx_round_shift(vector.y, bits),
                      gbx_round_shift(vector.z, bits)};
}

GBX_INLINE gbx_vec3 gbx_shifted_up(gbx_vec3 vector, int bits)
{
    return (gbx_vec3){vector.x * (1 << bits), vector.y * (1 << bits), vector.z * (1 << bits)};
}

/** Each part times its own gbx_fixed factor. */
GBX_INLINE gbx_vec3 gbx_scaled(gbx_vec3 vector, gbx_vec3 scale)
{
    return (gbx_vec3){gbx_mul(vector.x, scale.x), gbx_mul(vector.y, scale.y),
                      gbx_mul(vector.z, scale.z)};
}

GBX_INLINE int32_t gbx_part(const gbx_vec3 *vector, int axis)
{
    return ((const int32_t *)vector)[axis];
}

/** At least its length, and at most a quarter more. */
GBX_INLINE int32_t gbx_rough_length(gbx_vec3 vector)
{
    return (gbx_abs(vector.x) + gbx_abs(vector.y) + gbx_abs(vector.z) + gbx_largest_part(vector)) /
           2;
}

GBX_INLINE int gbx_largest_axis(gbx_vec3 vector)
{
    int32_t x = gbx_abs(vector.x), y = gbx_abs(vector.y), z = gbx_abs(vector.z);
    if (y >= x && y >= z) return 1;
    return x >= z ? 0 : 2;
}

GBX_INLINE gbx_vec3 gbx_unpack_unit(const gbx_packed_unit *unit)
{
    return (gbx_vec3){unit->x, unit->y, unit->z};
}

/** For the public API, whose directions are gbx_fixed. */
GBX_INLINE gbx_vec3 gbx_unit_to_fixed(gbx_vec3 unit)
{
    return gbx_shifted_down(unit, GBX_UNIT_BITS - GBX_FIXED_BITS);
}

GBX_INLINE int64_t gbx_wide_dot(gbx_vec3 a, gbx_vec3 b)
{
    return (int64_t)a.x * b.x + (int64_t)a.y * b.y + (int64_t)a.z * b.z;
}

/** How far a vector goes in a direction. */
GBX_INLINE int32_t gbx_along(gbx_vec3 unit, gbx_vec3 vector)
{
    return (int32_t)((gbx_wide_dot(unit, vector) + GBX_UNIT / 2) >> GBX_UNIT_BITS);
}

/** The same in less time, for a vector shorter than 2^17: another unit, or up to 32 m. */
GBX_INLINE int32_t gbx_along_short(gbx_vec3 unit, gbx_vec3 vector)
{
    return gbx_round_shift(unit.x * vector.x + unit.y * vector.y + unit.z * vector.z,
                           GBX_UNIT_BITS);
}

/** A value times a factor that has GBX_UNIT_BITS after the point. */
GBX_INLINE int32_t gbx_share(int32_t factor, int32_t value)
{
    return (int32_t)(((int64_t)factor * value + GBX_UNIT / 2) >> GBX_UNIT_BITS);
}

GBX_INLINE gbx_vec3 gbx_times(gbx_vec3 unit, int32_t length)
{
    return (gbx_vec3){gbx_share(unit.x, length), gbx_share(unit.y, length),
                      gbx_share(unit.z, length)};
}

/** The cross product of a unit and a vector, in the vector's steps. */
GBX_INLINE gbx_vec3 gbx_across(gbx_vec3 unit, gbx_vec3 vector)
{
    return (gbx_vec3){
        (int32_t)(((int64_t)unit.y * vector.z - (int64_t)unit.z * vector.y) >> GBX_UNIT_BITS),
        (int32_t)(((int64_t)unit.z * vector.x - (int64_t)unit.x * vector.z) >> GBX_UNIT_BITS),
        (int32_t)(((int64_t)unit.x * vector.y - (int64_t)unit.y * vector.x) >> GBX_UNIT_BITS)};
}

/** Twice the area of the triangle from the origin to (ax, ay) and (bx, by); clockwise is negative.
 */
GBX_INLINE int64_t gbx_turning(int32_t ax, int32_t ay, int32_t bx, int32_t by)
{
    return (int64_t)ax * by - (int64_t)ay * bx;
}

/** Gives the vector's direction, or GBX_UP if it is zero, and returns its length. */
int32_t gbx_unit_of(gbx_vec3 *unit, int32_t x, int32_t y, int32_t z);

GBX_INLINE int32_t gbx_split_length(gbx_vec3 *unit, gbx_vec3 vector)
{
    return gbx_unit_of(unit, vector.x, vector.y, vector.z);
}

/** Within one step of the root of a value up to INT32_MAX. */
int32_t gbx_quick_root(uint32_t value);

enum { GBX_FRACTION_BITS = 30, GBX_WHOLE = 1 << GBX_FRACTION_BITS };

/** part / whole as a fraction from 0 to GBX_WHOLE, good to 24 bits. `whole` is positive. */
int32_t gbx_fraction(int64_t part, int64_t whole);

GBX_INLINE int32_t gbx_fraction_of(int32_t fraction, int32_t value)
{
    return (int32_t)(((int64_t)fraction * value + GBX_WHOLE / 2) >> GBX_FRACTION_BITS);
}

GBX_INLINE gbx_vec3 gbx_part_way(gbx_vec3 from, gbx_vec3 way, int32_t fraction)
{
    return (gbx_vec3){from.x + gbx_fraction_of(fraction, way.x),
                      from.y + gbx_fraction_of(fraction, way.y),
                      from.z + gbx_fraction_of(fraction, way.z)};
}

/** A value over a positive factor that has GBX_UNIT_BITS after the point. */
GBX_INLINE int32_t gbx_over(int32_t value, int32_t factor)
{
    if (gbx_abs(value) >> (31 - GBX_UNIT_BITS) == 0) return value * GBX_UNIT / factor;
    return gbx_saturate((int64_t)value * GBX_UNIT / factor);
}

GBX_INLINE bool gbx_boxes_meet(const gbx_box *a, const gbx_box *b)
{
    return a->min.y <= b->max.y && b->min.y <= a->max.y && a->min.x <= b->max.x &&
           b->min.x <= a->max.x && a->min.z <= b->max.z && b->min.z <= a->max.z;
}

GBX_INLINE void gbx_box_grow(gbx_box *box, int32_t margin)
{
    gbx_vec3 reach = {margin, margin, margin};
    *box = (gbx_box){gbx_minus(box->min, reach), gbx_plus(box->max, reach)};
}

/** Makes it cover all that it passes on the way. */
GBX_INLINE void gbx_box_sweep(gbx_box *box, gbx_vec3 way)
{
    *(way.x < 0 ? &box->min.x : &box->max.x) += way.x;
    *(way.y < 0 ? &box->min.y : &box->max.y) += way.y;
    *(way.z < 0 ? &box->min.z : &box->max.z) += way.z;
}

/* What runs for each triangle near a walker. */
#define GBX_HOT_IN_WALKS GBX_HOT("b_walks")
