#include "runtime/render/mesh/placing.h"

#include "formats/settings.h"

enum { MIN_ZOOM = -GBX_UNZOOMED_SLOT_SHIFT - GBX_FINE_BITS };
_Static_assert(GBX_FAR_DEPTH >> GBX_UNZOOMED_SLOT_SHIFT == GBX_DEPTH_SLOTS,
               "slots must span `far`");

int32_t gbx_fit_scale(const gbx_view *view, uint64_t product, int grid_bits, int *zoom)
{
    enum { MOST_STRETCHED = GBX_MAX_SCALE >> (32 - GBX_STRETCH_BITS) };
    const int shift = *zoom + GBX_SCALE_BITS - GBX_DEPTH_SCALE_BITS - grid_bits;
    uint64_t scale = shift < 0 ? product >> -shift : product << shift;
    for (; scale >= GBX_MAX_SCALE ||
           gbx_multiply_high((int32_t)scale, view->max_stretch) >= MOST_STRETCHED;
         --*zoom)
        scale >>= 1;
    return *zoom < MIN_ZOOM ? 0 : (int32_t)scale;
}

GBX_HOT("1_hooks") int32_t gbx_object_depth(const gbx_object *object, gbx_fixed metres)
{
    const gbx_fixed farthest = 2 * object->view->far;
    return gbx_to_units(gbx_clamp(metres, -farthest, farthest), object->view->depth_scale,
                        gbx_zoom_of(object));
}

/* Of an entry of a basis, and a length within the world. */
GBX_INLINE gbx_fixed rough_product(int32_t entry, gbx_fixed length)
{
    return gbx_multiply_high(entry * (1 << 16), length * (1 << (16 - GBX_BASIS_BITS)));
}

/* The point of the mesh's coarse grid that is nearest to the camera, along one of its axes. */
GBX_INLINE int32_t anchor_along(const gbx_object *object, const gbx_transform *transform,
                                gbx_vec3 to_camera, int axis)
{
    const gbx_mesh_header *mesh = object->mesh;
    const int to_metres = 2 * GBX_FIXED_BITS - mesh->grid_bits;
    gbx_vec3 direction = gbx_basis_axis(&transform->basis, axis);
    gbx_fixed along = rough_product(direction.x, to_camera.x) +
                      rough_product(direction.y, to_camera.y) +
                      rough_product(direction.z, to_camera.z);
    if (transform->flags & GBX_TRANSFORM_STRETCHED)
        along = gbx_div(4 * along, gbx_vec3_dot(direction, direction) >> 2);
    if (transform->size != GBX_ONE) along = gbx_div(along, transform->size);
    along = gbx_clamp(along, -2 * mesh->radius, 2 * mesh->radius);
    return (gbx_clamp(along - mesh->center[axis], -mesh->radius, mesh->radius) +
            (1 << to_metres >> 1)) >>
           to_metres;
}

/* The matrix's rounding moves a vertex in proportion to its distance from the point that the
 * translation is exact for. Seen close up, a large mesh would shake as the camera turns, unless
 * that point is near the camera. */
void gbx_anchor_near_camera(gbx_object *object, const gbx_transform *transform)
{
    const gbx_view *view = object->view;
    const int32_t *center = object->mesh->center;
    const gbx_fixed coarse_step = 1 << (2 * GBX_FIXED_BITS - object->mesh->grid_bits);
    gbx_vec3 to_camera = gbx_vec3_subtract(view->position, transform->position);
    int32_t steps[3];
#pragma GCC unroll 1
    for (int axis = 0; axis < 3; axis++)
        steps[axis] = anchor_along(object, transform, to_camera, axis);
    const gbx_vec3 anchor = {steps[0], steps[1], steps[2]};
    gbx_vec3 point = gbx_to_view(
        view, gbx_transform_point(transform, (gbx_vec3){center[0] + anchor.x * coarse_step,
                                                        center[1] + anchor.y * coarse_step,
                                                        center[2] + anchor.z * coarse_step}));
    const int zoom = gbx_zoom_of(object);
    GTE_SET_MATRIX(GTE_ROTATION, object->matrix);
    object->translation =
        gbx_vec3_subtract((gbx_vec3){gbx_to_units(point.x, view->x.depth_scale, zoom),
                                     gbx_to_units(point.y, view->y.depth_scale, zoom),
                                     gbx_to_units(point.z, view->depth_scale, zoom)},
                          gte_rotate_exact(gbx_pack_xy(anchor.x, anchor.y), (uint32_t)anchor.z));
    GTE_SET_MATRIX(GTE_ROTATION, view->from_world.words);
}
