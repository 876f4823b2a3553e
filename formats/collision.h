/* What a scene holds for collision: indexes of its static triangles, and the shapes of its models.
 * Lengths are Q12 metres, and directions have GBX_UNIT_BITS after the point. A field named `..._at`
 * counts bytes from the struct that holds it. */
#pragma once

#include "formats/schema.h"

enum { GBX_UNIT_BITS = 14, GBX_UNIT = 1 << GBX_UNIT_BITS };

typedef struct {
    int16_t x, y, z;
} gbx_packed_unit;

enum {
    /* The first three flags: the edge from corner 0, 1 or 2 to the next is a rim or a ridge. */
    GBX_TRIANGLE_SHARP_EDGES = 7,
    GBX_TRIANGLE_DRAWN = 1 << 3,
    /* Rounding the normal tilts a triangle of this size by 4 mm at most. */
    GBX_LONGEST_TRIANGLE_EDGE = 128 << 12,
};

typedef struct {
    _Alignas(4) uint16_t corners[3]; /* counter-clockwise */
    uint16_t owner;                  /* the actor's place in the scene */
    gbx_packed_unit normal;
    uint16_t flags;
} gbx_static_triangle;
_Static_assert(sizeof(gbx_static_triangle) == 16, "a new layout needs a new GBX_BANK_VERSION");

enum { GBX_INDEX_LAST_CELL = 0x7FFF, GBX_INDEX_MOST_ITEMS = 0xFFFF };

/** A box of a bounding volume hierarchy. Its children follow it. For each axis, `bounds` has the
 *  first cell in its low half, and GBX_INDEX_LAST_CELL less the last cell in its high half, so that
 *  one subtraction compares both. */
typedef struct {
    uint32_t bounds[3];
    uint16_t triangle_count; /* zero unless it is a leaf */
    uint16_t link;           /* a leaf's first triangle; otherwise the node after all below it */
} gbx_index_node;
_Static_assert(sizeof(gbx_index_node) == 16, "a new layout needs a new GBX_BANK_VERSION");

typedef struct {
    gbx_vec3 origin;    /* of cell zero */
    uint32_t cell_bits; /* a cell is 2^cell_bits steps wide */
    uint32_t node_count, nodes_at;
    uint32_t triangle_count, triangles_at;
    uint32_t vertices_at; /* gbx_vec3, in the world */
    uint32_t is_paged;    /* it has only the top of the tree, and each leaf's link is a page */
} gbx_triangle_index;

/** A branch of a paged index, in one block. Its links and corners count from its own first node,
 *  triangle and vertex, and each offset is a multiple of the size of what lies there. */
typedef struct {
    uint32_t node_count, triangle_count;
    uint32_t triangles_at, vertices_at;
    gbx_index_node nodes[];
} gbx_triangle_page;

enum {
    GBX_HULL_MOST_VERTICES = 24,
    GBX_HULL_MOST_FACES = 2 * GBX_HULL_MOST_VERTICES - 4,
    GBX_HULL_MOST_EDGES = 3 * GBX_HULL_MOST_VERTICES - 6,
};

typedef struct {
    gbx_packed_unit normal;
    uint8_t first_corner, corner_count; /* counter-clockwise */
} gbx_hull_face;

typedef struct {
    uint8_t from, to; /* vertices, in the order that the left face has them */
    uint8_t left, right;
} gbx_hull_edge;

/** A convex solid. Its vertices are relative to its centre of mass. */
typedef struct {
    uint8_t vertex_count, face_count, edge_count, unused;
    gbx_vec3 center;      /* of mass, in the model's space */
    gbx_vec3 bulk;        /* half the size of a box that is as hard to turn */
    uint32_t vertices_at; /* gbx_vec3 */
    uint32_t faces_at, edges_at;
    uint32_t corners_at; /* a uint8_t vertex number each */
} gbx_hull;

typedef struct {
    uint32_t model;             /* entry number */
    gbx_vec3 center, half_size; /* of its bounds */
    uint32_t hull_at;           /* zero if nothing asks for its hull, or it is flat */
} gbx_model_shape;

typedef struct {
    gbx_vec3 gravity;
    uint8_t step_ticks, iterations, sleeping, unused;
} gbx_physics_settings;

typedef struct {
    gbx_triangle_index solids; /* of mesh colliders */
    gbx_triangle_index floors; /* other static triangles that face up, which only shadows see */
    uint32_t shape_count, shapes_at;
    uint32_t indexed_at;     /* words with a bit for each actor that has triangles in `solids` */
    uint32_t most_colliders; /* with the characters */
    gbx_physics_settings physics;
} gbx_collision_header;
_Static_assert(sizeof(gbx_collision_header) == 112, "a new layout needs a new GBX_BANK_VERSION");

/* The build checks RAM with these figures, for each component that a scene has room for, and the
 * runtime asserts that it stays within them. */
enum {
    GBX_BYTES_PER_COLLIDER = 384,
    GBX_BYTES_PER_CHARACTER = 1280,
    GBX_BYTES_PER_BODY = 2400,
    GBX_BYTES_PER_JOINT = 512,
    GBX_BYTES_FOR_COLLISION = 8192, /* once */
};
