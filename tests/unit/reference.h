/* Rotations in floating point. Lengths are in Q12 steps, so a tolerance counts steps. */
#pragma once

#include <greybox/math.h>

#include "tests/unit/unit.h"

typedef struct {
    double x, y, z;
} vector;

#define assert_vector_near(actual, expected, tolerance) \
    do {                                                \
        gbx_vec3 got = (actual);                        \
        vector wanted = (expected);                     \
        assert_near(got.x, wanted.x, tolerance);        \
        assert_near(got.y, wanted.y, tolerance);        \
        assert_near(got.z, wanted.z, tolerance);        \
    } while (0)

static inline double radians(double fixed_degrees)
{
    return fixed_degrees / GBX_ONE * M_PI / 180;
}

static inline vector exact(gbx_vec3 v)
{
    return (vector){v.x, v.y, v.z};
}

static inline double dot(vector a, vector b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline vector cross(vector a, vector b)
{
    return (vector){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

static inline vector scaled(vector v, double factor)
{
    return (vector){v.x * factor, v.y * factor, v.z * factor};
}

static inline vector sum(vector a, vector b)
{
    return (vector){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline vector with_length(vector v, double length)
{
    return scaled(v, length / sqrt(dot(v, v)));
}

/* Rodrigues' formula. */
static inline vector turned(vector v, vector axis, double fixed_degrees)
{
    double angle = radians(fixed_degrees);
    axis = with_length(axis, 1);
    return sum(sum(scaled(v, cos(angle)), scaled(cross(axis, v), sin(angle))),
               scaled(axis, dot(axis, v) * (1 - cos(angle))));
}

/* Ry·Rx·Rz */
static inline vector rotated(vector v, gbx_vec3 degrees)
{
    v = turned(v, (vector){0, 0, 1}, degrees.z);
    v = turned(v, (vector){1, 0, 0}, degrees.x);
    return turned(v, (vector){0, 1, 0}, degrees.y);
}

static inline gbx_vec3 random_vector(gbx_fixed limit)
{
    gbx_fixed x = random_within(limit), y = random_within(limit), z = random_within(limit);
    return (gbx_vec3){x, y, z};
}

static inline gbx_vec3 random_angles(void)
{
    return random_vector(GBX_FX(360));
}
