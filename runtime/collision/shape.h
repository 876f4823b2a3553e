/* Convex shapes, placed in the world. */
#pragma once

#include "runtime/collision/geometry.h"

typedef enum {
    GBX_FORM_ROUND, /* all within `half.x` of an upright line, which has no length in a sphere */
    GBX_FORM_BOX,
    GBX_FORM_HULL,
    GBX_FORM_TRIANGLE,
} gbx_form;

typedef struct {
    gbx_form form;
    gbx_vec3 center;
    gbx_vec3 half; /* of its size; for a hull, its scale, which may be negative */
    gbx_basis rotation;
    const gbx_hull *hull;
} gbx_shape;

/** Half the length of a round shape's line. */
GBX_INLINE int32_t gbx_round_stem(const gbx_shape *shape)
{
    return shape->half.y - shape->half.x;
}

GBX_INLINE gbx_shape gbx_sphere_at(gbx_vec3 center, int32_t radius)
{
    return (gbx_shape){GBX_FORM_ROUND, center, {radius, radius, radius}};
}

void gbx_shape_bounds(gbx_box *bounds, const gbx_shape *shape);

/** A shape with room for its corners and faces, which are worked out when first needed. They are
 *  relative to its centre, so they stay good if it shifts. */
typedef struct {
    gbx_shape shape;
    uint32_t vertex_count; /* zero until gbx_solid_unfold */
    uint32_t face_count, edge_count;
    bool mirrored;
    bool is_small; /* for a hull: its products with units fit 32 bits */
    const gbx_hull_face *faces;
    const gbx_hull_edge *edges;
    const uint8_t *corners;
    gbx_vec3 vertices[GBX_HULL_MOST_VERTICES];
    gbx_vec3 normals[GBX_HULL_MOST_FACES];
} gbx_solid;

GBX_INLINE void gbx_solid_from_shape(gbx_solid *solid, const gbx_shape *shape)
{
    solid->shape = *shape;
    solid->vertex_count = 0;
}

/** Its faces are the front and the back. */
void gbx_solid_from_triangle(gbx_solid *solid, const gbx_static_triangle *triangle,
                             const gbx_vec3 *vertices);

/** Not for a round one. */
void gbx_solid_unfold(gbx_solid *solid);

/* These need it unfolded. */

/** How far it reaches from its centre in a direction. */
int32_t gbx_solid_reach(const gbx_solid *solid, const gbx_vec3 *unit);

/** Gives a face's corners, counter-clockwise and shifted, and returns how many there are. */
uint32_t gbx_solid_face(const gbx_solid *solid, uint32_t face, const gbx_vec3 *shift,
                        gbx_vec3 corners[GBX_HULL_MOST_VERTICES]);

GBX_INLINE const gbx_vec3 *gbx_point_on_face(const gbx_solid *solid, uint32_t face)
{
    return &solid->vertices[solid->corners[solid->faces[face].first_corner]];
}

/** The two axes that show a face with this normal best, and counter-clockwise. */
typedef struct {
    int u, v;
} gbx_flat_view;

GBX_INLINE gbx_flat_view gbx_flat_view_of(const gbx_vec3 *normal)
{
    int axis = gbx_largest_axis(*normal), next = axis == 2 ? 0 : axis + 1, last = 3 - axis - next;
    return gbx_part(normal, axis) > 0 ? (gbx_flat_view){next, last} : (gbx_flat_view){last, next};
}

/** A bit for each edge of a convex face that a point in its plane lies beyond. Within `tolerance`
 *  steps counts as on it. */
uint32_t gbx_edges_passed(const gbx_vec3 *corners, uint32_t count, gbx_flat_view view,
                          const gbx_vec3 *point, int32_t tolerance);

/** Where a point goes with something that moves from one place and rotation to another. */
gbx_vec3 gbx_carry_point(gbx_vec3 point, const gbx_vec3 *from, const gbx_basis *from_rotation,
                         const gbx_vec3 *to, const gbx_basis *to_rotation);
