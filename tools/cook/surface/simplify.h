/* The parts of gbx_surface_simplify, which gbx_surface_coarsen shares. The faces are triangles. */
#pragma once

#include "tools/cook/surface/surface.h"

static inline const gbx_corner *gbx_corner_number(const GArray *faces, guint number)
{
    return &g_array_index(faces, gbx_face, number / 3).corners[number % 3];
}

typedef enum { GBX_KEEPING_SEAMS, GBX_KEEPING_SHAPE, GBX_BY_CLUSTERS } gbx_collapse_method;

/** Simplifying stops at whichever it reaches first. */
typedef struct {
    guint triangles;
    float error; /* in grid steps; zero leaves it to the method */
} gbx_collapse_goal;

/** Returns the number of corners left, and puts their points in `points`. */
size_t gbx_collapse(const gbx_surface *surface, gbx_collapse_goal limit, gbx_collapse_method way,
                    guint32 *points);

/** Makes those the surface's faces, each like the old faces around it. */
void gbx_replace_faces(gbx_surface *surface, const guint32 *points, size_t kept);
