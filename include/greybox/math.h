/** Fixed-point maths. Space is right-handed with Y up, lengths are metres and angles degrees.
 *  Results are rounded to the nearest step, and are the same on the console and the desktop. */
#pragma once

#include <greybox/types.h>

static inline gbx_fixed gbx_from_int(int32_t whole)
{
    return whole * GBX_ONE;
}

/** Rounds down. */
static inline int32_t gbx_to_int(gbx_fixed value)
{
    return value >> GBX_FIXED_BITS;
}

/** The product must fit a gbx_fixed. */
static inline gbx_fixed gbx_mul(gbx_fixed a, gbx_fixed b)
{
    return (gbx_fixed)(((int64_t)a * b + GBX_ONE / 2) >> GBX_FIXED_BITS);
}

/** A quotient that does not fit, or a division by zero, gives the largest value of its sign. */
gbx_fixed gbx_div(gbx_fixed dividend, gbx_fixed divisor);

static inline int32_t gbx_abs(int32_t value)
{
    return value < 0 ? -value : value;
}

static inline int32_t gbx_min(int32_t a, int32_t b)
{
    return a < b ? a : b;
}

static inline int32_t gbx_max(int32_t a, int32_t b)
{
    return a > b ? a : b;
}

static inline int32_t gbx_clamp(int32_t value, int32_t low, int32_t high)
{
    return gbx_min(gbx_max(value, low), high);
}

/** `from` when `t` is 0 and `to` when it is GBX_ONE. */
static inline gbx_fixed gbx_lerp(gbx_fixed from, gbx_fixed to, gbx_fixed t)
{
    return from + gbx_mul(to - from, t);
}

/** `from`, moved towards `to` by at most `step`, which is not negative. */
static inline gbx_fixed gbx_approach(gbx_fixed from, gbx_fixed to, gbx_fixed step)
{
    return gbx_clamp(to, from - step, from + step);
}

/** Zero for a negative value. */
gbx_fixed gbx_sqrt(gbx_fixed value);

gbx_fixed gbx_sin(gbx_fixed degrees);
gbx_fixed gbx_cos(gbx_fixed degrees);

/** The angle of (x, y) from the X axis, from -180 to 180; zero for the origin. */
gbx_fixed gbx_atan2(gbx_fixed y, gbx_fixed x);

/** The same direction as an angle above -180 and up to 180. */
gbx_fixed gbx_wrap_degrees(gbx_fixed degrees);

/* Vectors */

static inline gbx_vec3 gbx_vec3_add(gbx_vec3 a, gbx_vec3 b)
{
    return (gbx_vec3){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline gbx_vec3 gbx_vec3_subtract(gbx_vec3 a, gbx_vec3 b)
{
    return (gbx_vec3){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline gbx_vec3 gbx_vec3_scale(gbx_vec3 vector, gbx_fixed factor)
{
    return (gbx_vec3){gbx_mul(vector.x, factor), gbx_mul(vector.y, factor),
                      gbx_mul(vector.z, factor)};
}

/** Summed in 64 bits; a result that does not fit gives the largest value of its sign. */
gbx_fixed gbx_vec3_dot(gbx_vec3 a, gbx_vec3 b);
gbx_vec3 gbx_vec3_cross(gbx_vec3 a, gbx_vec3 b);

/** Exact for any length that fits a gbx_fixed. */
gbx_fixed gbx_vec3_length(gbx_vec3 vector);
gbx_fixed gbx_vec3_distance(gbx_vec3 a, gbx_vec3 b);

/** Whether they are at most `range` apart. Far cheaper than comparing gbx_vec3_distance. */
static inline bool gbx_vec3_within(gbx_vec3 a, gbx_vec3 b, gbx_fixed range)
{
    const int32_t x = a.x - b.x, y = a.y - b.y, z = a.z - b.z;
    if (gbx_abs(x) > range || gbx_abs(y) > range || gbx_abs(z) > range) return false;
    return (int64_t)x * x + (int64_t)y * y <= (int64_t)range * range - (int64_t)z * z;
}

/** The rotation about Y, in degrees, at which an actor faces that way. */
static inline gbx_fixed gbx_vec3_heading(gbx_vec3 way)
{
    return gbx_atan2(way.x, way.z);
}

/** One metre long; the zero vector stays zero. */
gbx_vec3 gbx_vec3_normalize(gbx_vec3 vector);
gbx_vec3 gbx_vec3_lerp(gbx_vec3 from, gbx_vec3 to, gbx_fixed t);

/* Matrices */

typedef struct {
    gbx_vec3 rows[3];
} gbx_mat3;

gbx_mat3 gbx_mat3_identity(void);

/** Ry·Rx·Rz, as `rotation` in a scene file: a positive x looks down. */
gbx_mat3 gbx_mat3_from_euler(gbx_vec3 degrees);

/** For a rotation matrix. x lies within ±90, y and z within ±180. */
gbx_vec3 gbx_mat3_to_euler(const gbx_mat3 *rotation);

/** The result applies `b`, then `a`. */
gbx_mat3 gbx_mat3_multiply(const gbx_mat3 *a, const gbx_mat3 *b);
gbx_mat3 gbx_mat3_transpose(const gbx_mat3 *matrix);
gbx_vec3 gbx_mat3_apply(const gbx_mat3 *matrix, gbx_vec3 vector);

/* Quaternions. All but gbx_quat_normalize expect unit ones. */

typedef struct {
    gbx_fixed x, y, z, w;
} gbx_quat;

#define GBX_QUAT_IDENTITY ((gbx_quat){0, 0, 0, GBX_ONE})

/** Counter-clockwise when `axis`, of any length, points at the viewer. */
gbx_quat gbx_quat_from_axis_angle(gbx_vec3 axis, gbx_fixed degrees);
gbx_quat gbx_quat_from_euler(gbx_vec3 degrees);

/** The result applies `b`, then `a`. Normalize now and then, as rounding adds up. */
gbx_quat gbx_quat_multiply(gbx_quat a, gbx_quat b);
gbx_quat gbx_quat_inverse(gbx_quat rotation);

/** Zero becomes the identity. */
gbx_quat gbx_quat_normalize(gbx_quat rotation);

/** Turns the short way at a steady rate as `t` goes from 0 to GBX_ONE. */
gbx_quat gbx_quat_slerp(gbx_quat from, gbx_quat to, gbx_fixed t);
gbx_mat3 gbx_quat_to_mat3(gbx_quat rotation);
gbx_vec3 gbx_quat_rotate(gbx_quat rotation, gbx_vec3 vector);
