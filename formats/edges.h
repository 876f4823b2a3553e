/* How a mesh's faces join, for drawing it in lines and for hiding what is behind it. It lies inside
 * the mesh, and offsets count from its own header. Its points name the mesh's vertices, so they
 * follow poses and dents. */
#pragma once

#include "formats/schema.h"

enum { GBX_NO_FACE = 0xFFFF, GBX_MOST_HULL_FACES = 128, GBX_MOST_HULL_POINTS = 256 };

typedef struct {
    uint32_t xy_at; /* in the mesh */
    uint16_t chunk;
    uint16_t to_z; /* bytes from there */
} gbx_net_point;

enum { GBX_FACE_TWO_SIDED = 1 << 0 };

/** Flat, and clockwise from the front. A triangle has its last point twice. A hull's face may have
 *  more corners, and names three. */
typedef struct {
    uint16_t points[4];
    uint32_t flags;
} gbx_net_face;

typedef struct {
    uint16_t from, to;    /* in the left face's order */
    uint16_t left, right; /* only the right can be GBX_NO_FACE */
    int32_t degrees;      /* between them; Q12, and 180 with no right face */
} gbx_net_edge;

typedef struct {
    uint32_t point_count, points_at;
    uint32_t face_count, faces_at;
    uint32_t edge_count, edges_at;
} gbx_net;

typedef struct {
    gbx_net lines;              /* empty unless a Wireframe may draw it */
    gbx_net hull;               /* empty if it is flat, or posed */
    gbx_vec3 center, half_size; /* of its bounds at rest; Q12 metres */
    uint32_t is_convex;         /* and closed, so that no part of it hides another that faces us */
} gbx_mesh_edges;
_Static_assert(sizeof(gbx_mesh_edges) == 76, "a new layout needs a new GBX_BANK_VERSION");

/* What drawing takes while it runs, for the most points and the most faces of any mesh's lines. */
enum { GBX_BYTES_PER_NET_POINT = 20, GBX_BYTES_PER_NET_FACE = 12 };
