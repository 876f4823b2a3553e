/* Placing an object: culling it, and finding its matrix. It runs for every mesh in every frame, so
 * it is inline, and in an order that lets loads pass while the multiplier and the GTE work. */
#pragma once

#include "runtime/psx/basis_gte.h"
#include "runtime/psx/multiplier.h"
#include "runtime/render/mesh/object.h"

enum {
    GBX_MAX_ZOOM = 8,
    GBX_UNZOOMED_SLOT_SHIFT = 4,
};

GBX_INLINE int gbx_zoom_of(const gbx_object *object)
{
    return object->slot_shift - GBX_UNZOOMED_SLOT_SHIFT;
}

/** Loads the GTE's matrices for gbx_object_place, which leaves them so. */
GBX_INLINE void gbx_start_placing(const gbx_view *view)
{
    GTE_SET_MATRIX(GTE_ROTATION, view->from_world.words);
    GTE_SET_MATRIX(GTE_LIGHT_DIRECTIONS, view->stretched.words);
}

/* placing.c has the rare parts. */

/** The object's units in one grid step, from size × depth_scale. It lowers the zoom until the
 *  matrix can hold them, and returns zero if no zoom will do. */
int32_t gbx_fit_scale(const gbx_view *view, uint64_t product, int grid_bits, int *zoom);

void gbx_anchor_near_camera(gbx_object *object, const gbx_transform *transform);

GBX_INLINE int32_t gbx_to_units(gbx_fixed length, int32_t depth_scale, int zoom)
{
    return gbx_multiply_shift(length, depth_scale, GBX_DEPTH_SCALE_BITS - zoom);
}

GBX_INLINE void gbx_start_column(uint32_t xy, uint32_t z)
{
    gte_set_vector(xy, z);
    GTE_RUN(GTE_TURN_BY_LIGHTS);
}

GBX_INLINE gbx_vec3 gbx_finish_column(void)
{
    GTE_RUN_NEXT(GTE_SCALE_EXACT);
    return gte_result();
}

GBX_INLINE void gbx_store_column(int16_t *top, gbx_vec3 column, gbx_vec3 shifts)
{
    top[0] = (int16_t)gbx_round_shift(column.x >> shifts.x, 1);
    top[3] = (int16_t)gbx_round_shift(column.y >> shifts.y, 1);
    top[6] = (int16_t)gbx_round_shift(column.z >> shifts.z, 1);
}

/* The stretched view times a basis, times the scale's leading bits. */
GBX_INLINE void gbx_make_matrix(uint32_t *words, const gbx_view *view, const uint32_t m[5],
                                int32_t scale)
{
    enum { FACTOR_BITS = 15, SHIFT = GBX_SCALE_BITS + FACTOR_BITS - GBX_FIXED_BITS - 1 };
    const int excess = 32 - FACTOR_BITS - gte_leading_zeros(scale | 1 << (FACTOR_BITS - 1));
    const gbx_vec3 shifts = {SHIFT - excess - view->x.row_bits, SHIFT - excess - view->y.row_bits,
                             SHIFT - excess - 1};
    int16_t *tops = (int16_t *)words;
    GTE_SET(GTE_IR0, scale >> excess);
    gbx_start_column((m[0] & 0xFFFF) | (m[1] & 0xFFFF0000), m[3]);
    gbx_vec3 column = gbx_finish_column();
    gbx_start_column(m[0] >> 16 | m[2] << 16, m[3] >> 16);
    gbx_store_column(tops, column, shifts);
    column = gbx_finish_column();
    gbx_start_column((m[1] & 0xFFFF) | (m[2] & 0xFFFF0000), m[4]);
    gbx_store_column(tops + 1, column, shifts);
    gbx_store_column(tops + 2, gbx_finish_column(), shifts);
}

/* gbx_beyond_edge for both axes, in quarters of its unit. A basis is loaded meanwhile. */
GBX_INLINE int32_t gbx_beyond_edges(const gbx_view *view, gbx_vec3 point, uint32_t m[5],
                                    const gbx_basis *basis)
{
    enum { SHIFT = 30 - GBX_SINE_BITS };
    int64_t product = gbx_start_product(point.z, view->x.half_angle.sine << SHIFT);
    m[0] = GBX_LOAD_NOW(basis->words[0]);
    const int32_t side = gbx_high_half(product);
    product = gbx_start_product(point.z, view->y.half_angle.sine << SHIFT);
    m[1] = GBX_LOAD_NOW(basis->words[1]);
    const int32_t level = gbx_high_half(product);
    product = gbx_start_product(gbx_abs(point.x), view->x.half_angle.cosine << SHIFT);
    m[2] = GBX_LOAD_NOW(basis->words[2]);
    const int32_t across = gbx_high_half(product);
    product = gbx_start_product(gbx_abs(point.y), view->y.half_angle.cosine << SHIFT);
    m[3] = GBX_LOAD_NOW(basis->words[3]);
    m[4] = GBX_LOAD_NOW(basis->words[4]);
    return gbx_max(across - side, gbx_high_half(product) - level);
}

/** The mesh's longest edge needs no splitting at any depth beyond this. */
GBX_INLINE int32_t gbx_safe_depth(const gbx_view *view, const gbx_mesh_header *mesh, int32_t step)
{
    return gbx_multiply_high(gbx_multiply_shift(mesh->longest_edge + 1, step, 10),
                             view->split_range);
}

/** Culls the object, or fills in where it is. */
GBX_INLINE bool gbx_object_place(gbx_object *restrict object, const gbx_view *restrict view,
                                 const gbx_mesh_header *restrict mesh,
                                 const gbx_transform *restrict transform, gbx_fixed farthest_plain)
{
    const gbx_vec3 local = {mesh->center[0], mesh->center[1], mesh->center[2]};
    gbx_vec3 world;
    if (local.x | local.y | local.z) {
        world = gbx_transform_point(transform, local);
        GTE_SET_MATRIX(GTE_ROTATION, view->from_world.words);
    } else {
        world = transform->position;
    }
    const gbx_fixed size = transform->size, own_radius = mesh->radius,
                    radius = gbx_multiply_shift(own_radius, size, GBX_FIXED_BITS) + 2;
    const gbx_vec3 center = gte_apply_basis(gbx_vec3_subtract(world, view->position));
    const gbx_fixed nearest = center.z - radius, farthest = center.z + radius, far = view->far;
    if (farthest < view->near || nearest > far) return false;
    uint32_t basis[5];
    const int32_t outside = gbx_beyond_edges(view, center, basis, &transform->basis),
                  reach = (radius >> 2) + 2;
    if (outside > reach) return false;

    const uint64_t product = (uint64_t)(uint32_t)size * (uint32_t)view->depth_scale;
    const int grid_bits = mesh->grid_bits;
    const bool on_screen = outside < -reach && farthest < far - (far >> 6);
    int zoom = 0;
    for (gbx_fixed limit = far >> 1; farthest < limit && zoom < GBX_MAX_ZOOM; limit >>= 1) zoom++;
    const int shift = grid_bits + GBX_DEPTH_SCALE_BITS - GBX_SCALE_BITS - zoom;
    const uint32_t high = (uint32_t)(product >> 32);
    int32_t scale = (int32_t)(high << (-shift & 31) | (uint32_t)product >> (shift & 31));
    if (__builtin_expect(shift <= 0 || high >> shift || (uint32_t)scale - 1 >= view->safe_scale,
                         0)) {
        int lowered = zoom;
        scale = gbx_fit_scale(view, product, grid_bits, &lowered);
        if (!scale) return false;
        zoom = lowered;
        farthest_plain = 0;
    }
    const int32_t step = (scale >> (GBX_SCALE_BITS - 16 - GBX_CHUNK_BOUNDS_SHIFT)) + 1;
    object->translation.x = gbx_to_units(center.x, view->x.depth_scale, zoom);
    object->mesh = mesh;
    object->on_screen = on_screen;
    object->step = step;
    object->size = size;
    object->translation.y = gbx_to_units(center.y, view->y.depth_scale, zoom);
    object->farthest = farthest;
    object->slot_shift = GBX_UNZOOMED_SLOT_SHIFT + zoom;
    object->translation.z = gbx_to_units(center.z, view->depth_scale, zoom);
    const int32_t depth = object->nearest = gbx_to_units(nearest, view->depth_scale, zoom),
                  mirror = object->mirror = -(int32_t)(transform->flags & GBX_TRANSFORM_MIRRORED);
    const int32_t safe = gbx_safe_depth(view, mesh, step);
    const bool plain = on_screen & !mirror & (nearest > view->near) & (farthest <= farthest_plain) &
                       (depth > view->screen_distance) & (depth > safe);
    object->needs.checks =
        (uint8_t)(!plain * GBX_CHECK_PLACE | (mesh->chunk_flags & GBX_CHECK_LAYERS));
    gbx_make_matrix(object->matrix, view, basis, scale);

    /* With no anchor, rounding costs a tenth of a pixel at the depth tested for. */
    enum { ANCHOR_BITS = GBX_FIXED_BITS + 2 };
    if (depth < (grid_bits < ANCHOR_BITS ? own_radius >> (ANCHOR_BITS - grid_bits)
                                         : own_radius << (grid_bits - ANCHOR_BITS)))
        gbx_anchor_near_camera(object, transform);
    return true;
}
