/* The space in which lines are cut: the view's, stretched as the GTE has it, with `far` at
 * GBX_LINE_FAR. The eye is its origin. */
#pragma once

#include "formats/edges.h"
#include "formats/settings.h"
#include "runtime/psx/vector_unit.h"
#include "runtime/render/mesh/object.h"

enum {
    GBX_LINE_BITS = 8, /* below a depth unit */
    GBX_LINE_FAR = GBX_FAR_DEPTH << GBX_LINE_BITS,
    GBX_SUBPIXEL_BITS = 4,
    GBX_PLANE_BITS = 15,
    GBX_FACE_MARGIN_BITS = 7, /* a face hides what is behind it by this part of its distance */
};

enum {
    GBX_BEYOND_NEAR = 1 << 0,
    GBX_BEYOND_FAR = 1 << 1,
    GBX_BEYOND_LEFT = 1 << 2,
    GBX_BEYOND_RIGHT = 1 << 3,
    GBX_BEYOND_TOP = 1 << 4,
    GBX_BEYOND_BOTTOM = 1 << 5,
    GBX_LINE_UNPROJECTED = 1 << 6, /* too near, or too far aside */
};

typedef struct {
    gbx_vec3 at;
    uint32_t xy; /* from the view's corner, with GBX_SUBPIXEL_BITS */
    uint16_t outside;
    uint16_t cell; /* its column and row, as in a gbx_screen_box */
} gbx_line_point;

/** The view being drawn. */
typedef struct {
    const gbx_view *view; /* or NULL */
    int32_t near, screen_distance;
    int32_t width, height; /* with GBX_SUBPIXEL_BITS */
    int32_t cell_bits;     /* from those to a gbx_screen_box's */
} gbx_line_view;

extern gbx_line_view gbx_lines;

void gbx_lines_look(void);

/** Takes its place in registers, where a struct would go through RAM. */
void gbx_project_line_point(gbx_line_point *point, int32_t x, int32_t y, int32_t z);

GBX_INLINE void gbx_set_line_point(gbx_line_point *point, gbx_vec3 at)
{
    gbx_project_line_point(point, at.x, at.y, at.z);
}

/** From view space, where it is metres. It must lie within 20 times `far`. */
gbx_vec3 gbx_to_line_space(gbx_vec3 seen);

/** The net's points, for a placed object. `mesh` may be a dented copy of the net's own. */
void gbx_place_net(gbx_line_point *points, const gbx_object *object, const gbx_mesh_header *mesh,
                   const gbx_net_point *sources, uint32_t count);

/** For a sphere in view space. */
bool gbx_is_in_view(gbx_vec3 center, gbx_fixed radius);

/** In one of the object's own. */
GBX_INLINE int32_t gbx_line_units(const gbx_object *object)
{
    return GBX_LINE_FAR / GBX_DEPTH_SLOTS >> object->slot_shift;
}

/** Whether gbx_place_net's numbers can hold it. */
GBX_INLINE bool gbx_fits_line_space(const gbx_object *object)
{
    return object->slot_shift >= 0;
}

/** Whether the eye sees three points run clockwise. */
bool gbx_runs_clockwise(const gbx_line_point *a, const gbx_line_point *b, const gbx_line_point *c);

/** Shifted down by as few bits as that takes. */
GBX_INLINE gbx_vec3 gbx_within_15_bits(gbx_vec3 vector, int *shift)
{
    uint32_t bits = (uint32_t)(gbx_abs(vector.x) | gbx_abs(vector.y) | gbx_abs(vector.z));
    *shift = 32 - 15 - gbx_leading_zeros(bits | 1 << 14);
    return (gbx_vec3){vector.x >> *shift, vector.y >> *shift, vector.z >> *shift};
}

/** Its normal is laid out for the GTE, and nearly fills 15 bits. A point is inside where its
 * product with the normal, less GBX_PLANE_BITS, is above `offset`. */
typedef struct {
    uint32_t xy;
    int32_t z, offset;
} gbx_cut_plane;

/** The product of each of a point's parts with the normal's, in the offset's units. */
GBX_INLINE gbx_vec3 gbx_plane_products(const gbx_cut_plane *plane, gbx_vec3 point)
{
    return (gbx_vec3){gbx_multiply_shift((int16_t)plane->xy, point.x, GBX_PLANE_BITS),
                      gbx_multiply_shift((int32_t)plane->xy >> 16, point.y, GBX_PLANE_BITS),
                      gbx_multiply_shift(plane->z, point.z, GBX_PLANE_BITS)};
}

GBX_INLINE int32_t gbx_plane_height(const gbx_cut_plane *plane, gbx_vec3 point)
{
    gbx_vec3 products = gbx_plane_products(plane, point);
    return products.x + products.y + products.z - plane->offset;
}

/** Through the eye and an edge of a clockwise outline, which is inside. */
void gbx_side_plane(gbx_cut_plane *plane, const gbx_vec3 *from, const gbx_vec3 *to);

/** Just behind a clockwise face, so that a line on the face stays. What is behind is inside. */
void gbx_face_plane(gbx_cut_plane *plane, const gbx_vec3 *a, const gbx_vec3 *b, const gbx_vec3 *c);

/** A byte each for the first column and row, and for 127 less the last, so that one subtraction
 *  compares all four. Zero is the whole view. */
typedef uint32_t gbx_screen_box;

#define GBX_EMPTY_BOX 0x7F7F7F7FU
enum { GBX_NO_CELL = 0xFFFF }; /* for a point that is not projected */

GBX_INLINE gbx_screen_box gbx_box_of_cell(uint32_t cell)
{
    return cell | (cell ^ 0x7F7F) << 16;
}

GBX_INLINE gbx_screen_box gbx_box_of_point(const gbx_line_point *point)
{
    const uint32_t cell = point->cell;
    return cell == GBX_NO_CELL ? 0 : gbx_box_of_cell(cell);
}

GBX_INLINE gbx_screen_box gbx_box_union(gbx_screen_box a, gbx_screen_box b)
{
    uint32_t larger = ((a | 0x80808080U) - b) & 0x80808080U;
    uint32_t mask = larger - (larger >> 7);
    return (b & mask) | (a & ~mask);
}

/** The form of a box that others are tested against. */
GBX_INLINE uint32_t gbx_box_query(gbx_screen_box box)
{
    return ~(box << 16 | box >> 16);
}

GBX_INLINE bool gbx_box_meets(uint32_t query, gbx_screen_box box)
{
    return ((query - box) & 0x80808080U) == 0x80808080U;
}
