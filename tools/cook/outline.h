/* A model's bare triangles, which is all that collision needs of it. */
#pragma once

#include "formats/collision.h"
#include "tools/cook/bank.h"

typedef struct {
    double x, y, z;
} gbx_point;

typedef struct {
    gbx_point corners[3];
    guint16 owner, flags; /* as in a gbx_static_triangle */
} gbx_bare_triangle;

/** Of gbx_bare_triangle, in metres and in the model's space; empty if the model cannot be read,
 *  which cooking its mesh reports. It has no more triangles than the mesh that is drawn. */
GArray *gbx_model_outline(gbx_bank *bank, const char *asset, const gbx_level_mesh *level_mesh,
                          guint16 id);

/** For at least one triangle. */
void gbx_outline_bounds(const GArray *triangles, gbx_point *low, gbx_point *high);

/** Moves triangles from an actor's space to the world. */
void gbx_outline_to_world(GArray *triangles, const gbx_scene *scene, gint32 actor);

/** Gives each flat, convex patch the fewest triangles that cover it. */
void gbx_outline_merge_flats(GArray *triangles);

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

/** In Q12. */
gbx_vec3 gbx_point_to_fixed(gbx_point point);
gbx_packed_unit gbx_point_to_unit(gbx_point unit);
