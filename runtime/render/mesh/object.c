#include "formats/settings.h"
#include "runtime/render/mesh/placing.h"
#include "runtime/render/screen.h"

enum { MIN_ZOOM = -GBX_UNZOOMED_SLOT_SHIFT - GBX_FINE_BITS };
_Static_assert(GBX_FAR_DEPTH >> GBX_UNZOOMED_SLOT_SHIFT == GBX_DEPTH_SLOTS,
               "slots must span `far`");

GBX_INLINE int zoom_of(const gbx_object *object)
{
    return object->slot_shift - GBX_UNZOOMED_SLOT_SHIFT;
}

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

GBX_HOT("2_chunks") int32_t gbx_object_depth(const gbx_object *object, gbx_fixed metres)
{
    const gbx_fixed farthest = 2 * object->view->far;
    return gbx_to_units(gbx_clamp(metres, -farthest, farthest), object->view->depth_scale,
                        zoom_of(object));
}

/* The point of the mesh's coarse grid that is nearest to the camera, along one of its axes. */
static int32_t anchor_along(const gbx_object *object, const gbx_transform *transform,
                            gbx_vec3 to_camera, int axis)
{
    const gbx_mesh_header *mesh = object->mesh;
    const int to_metres = 2 * GBX_FIXED_BITS - mesh->grid_bits;
    gbx_vec3 direction = gbx_basis_axis(&transform->basis, axis);
    gbx_fixed along = gbx_vec3_dot(direction, to_camera);
    along = transform->flags & GBX_TRANSFORM_STRETCHED
                ? gbx_div(along, gbx_vec3_dot(direction, direction) >> 2)
                : along >> (GBX_BASIS_BITS - GBX_FIXED_BITS);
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
    gbx_vec3 anchor = {anchor_along(object, transform, to_camera, 0),
                       anchor_along(object, transform, to_camera, 1),
                       anchor_along(object, transform, to_camera, 2)};
    gbx_vec3 point = gbx_to_view(
        view, gbx_transform_point(transform, (gbx_vec3){center[0] + anchor.x * coarse_step,
                                                        center[1] + anchor.y * coarse_step,
                                                        center[2] + anchor.z * coarse_step}));
    const int zoom = zoom_of(object);
    GTE_SET_MATRIX(GTE_ROTATION, object->matrix);
    object->translation =
        gbx_vec3_subtract((gbx_vec3){gbx_to_units(point.x, view->x.depth_scale, zoom),
                                     gbx_to_units(point.y, view->y.depth_scale, zoom),
                                     gbx_to_units(point.z, view->depth_scale, zoom)},
                          gte_rotate_exact(gbx_pack_xy(anchor.x, anchor.y), (uint32_t)anchor.z));
    GTE_SET_MATRIX(GTE_ROTATION, view->from_world.words);
}

GBX_HOT("2_chunks") void gbx_object_find_limits(gbx_object *object)
{
    const gbx_view *view = object->view;
    const int zoom = zoom_of(object);
    object->near = gbx_to_units(view->near, view->depth_scale, zoom);
    object->far = zoom < 0 ? GBX_FAR_DEPTH >> -zoom : GBX_FAR_DEPTH << zoom;
    /* The GTE's division gives out at half the screen distance, and is coarse for some way above.
     */
    object->nearest_coarse = gbx_max(object->near, view->screen_distance * 3 / 4);
    const int32_t quarter =
        gbx_multiply_shift(object->step, view->max_stretch, GBX_STRETCH_BITS + 2) + 1;
    object->job.least_split_depth = object->nearest_coarse + 1;
    object->job.split_steps[0] =
        quarter * (gbx_is_coarse(object->mesh->finest_texel, object->size) ? GBX_COARSE_SPLIT_RANGE
                                                                           : GBX_FINE_SPLIT_RANGE);
    object->job.split_steps[1] = quarter * GBX_COARSE_SPLIT_RANGE;
}
