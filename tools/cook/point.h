/* Points and directions in doubles, as floats are too coarse at the far ends of a world. */
#pragma once

#include "formats/collision.h"
#include "formats/schema.h"

typedef struct {
    double x, y, z;
} gbx_point;

static inline gbx_point gbx_point_plus(gbx_point a, gbx_point b)
{
    return (gbx_point){a.x + b.x, a.y + b.y, a.z + b.z};
}

static inline gbx_point gbx_point_minus(gbx_point a, gbx_point b)
{
    return (gbx_point){a.x - b.x, a.y - b.y, a.z - b.z};
}

static inline gbx_point gbx_point_times(gbx_point point, double factor)
{
    return (gbx_point){point.x * factor, point.y * factor, point.z * factor};
}

static inline double gbx_point_dot(gbx_point a, gbx_point b)
{
    return a.x * b.x + a.y * b.y + a.z * b.z;
}

static inline gbx_point gbx_point_cross(gbx_point a, gbx_point b)
{
    return (gbx_point){a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}

double gbx_point_length(gbx_point point);

/** Gives the unit normal of a counter-clockwise triangle, and returns twice its area. */
double gbx_point_normal(gbx_point *normal, gbx_point a, gbx_point b, gbx_point c);

/** From metres to Q12, and back. */
gbx_vec3 gbx_point_to_fixed(gbx_point point);
gbx_point gbx_point_from_fixed(gbx_vec3 vector);

gbx_packed_unit gbx_point_to_unit(gbx_point unit);

typedef struct {
    gbx_point low, high;
} gbx_world_box;

gbx_point gbx_box_middle(gbx_world_box box);
gbx_world_box gbx_box_around_both(gbx_world_box a, gbx_world_box b);

/** By that much on every side. */
gbx_world_box gbx_box_grown(gbx_world_box box, double metres);
