#include "runtime/render/object.h"

#include "formats/settings.h"
#include "runtime/psx/gte.h"
#include "runtime/render/screen.h"

enum {
    MAX_ZOOM = 8,
    UNZOOMED_SLOT_SHIFT = 4,
    MIN_ZOOM = -UNZOOMED_SLOT_SHIFT - GBX_FINE_BITS,
    SCALE_BITS = 24,
    /* Matrix entries must stay below 8, with a little to spare for rounding. */
    MAX_SCALE = 63 << (SCALE_BITS - 3),
};
_Static_assert(GBX_FAR_DEPTH >> UNZOOMED_SLOT_SHIFT == GBX_DEPTH_SLOTS, "slots must span `far`");

GBX_INLINE gbx_vec3 to_view_space(const gbx_view *view, const gbx_transform *transform,
                                  gbx_vec3 point)
{
    gbx_vec3 world =
        point.x | point.y | point.z ? gbx_transform_point(transform, point) : transform->position;
    return gbx_to_view(view, world);
}

/* Picks the zoom, and returns the object's units in one grid step with SCALE_BITS after the point.
 */
GBX_INLINE int32_t choose_zoom(const gbx_object *object, gbx_fixed size, gbx_fixed farthest,
                               int *zoom)
{
    const gbx_view *view = object->view;
    *zoom = 0;
    for (gbx_fixed reach = view->far / 2; farthest < reach && *zoom < MAX_ZOOM; reach /= 2) ++*zoom;

    uint64_t scale = (uint64_t)(uint32_t)size * (uint32_t)view->depth_scale;
    int shift = *zoom + SCALE_BITS - GBX_DEPTH_SCALE_BITS - object->mesh->grid_bits;
    scale = shift < 0 ? scale >> -shift : scale << shift;
    while (scale >= MAX_SCALE || gbx_multiply_high((int32_t)scale, view->max_stretch) >=
                                     MAX_SCALE >> (32 - GBX_STRETCH_BITS)) {
        scale >>= 1;
        --*zoom;
    }
    return (int32_t)scale;
}

/* From a product of two bases and a scale to a Q12 entry. */
GBX_INLINE int32_t entry(int32_t product, int32_t scale)
{
    return gbx_round_shift(gbx_multiply_high(product, scale),
                           2 * GBX_BASIS_BITS + SCALE_BITS - 32 - GBX_FIXED_BITS);
}

/* The GTE still holds the view's basis, from to_view_space. */
GBX_INLINE void make_matrix(uint32_t words[5], const gbx_view *view, const gbx_basis *basis,
                            int32_t scale)
{
    int32_t scale_x = gbx_multiply_shift(scale, view->x.stretch, GBX_STRETCH_BITS);
    int32_t scale_y = gbx_multiply_shift(scale, view->y.stretch, GBX_STRETCH_BITS);
    gbx_vec3 axes[3];
    gte_rotate_axes(axes, basis->words);
    words[0] = gbx_pack_xy(entry(axes[0].x, scale_x), entry(axes[1].x, scale_x));
    words[1] = gbx_pack_xy(entry(axes[2].x, scale_x), entry(axes[0].y, scale_y));
    words[2] = gbx_pack_xy(entry(axes[1].y, scale_y), entry(axes[2].y, scale_y));
    words[3] = gbx_pack_xy(entry(axes[0].z, scale), entry(axes[1].z, scale));
    words[4] = (uint32_t)entry(axes[2].z, scale);
}

GBX_INLINE int32_t to_units(gbx_fixed length, int32_t depth_scale, int zoom)
{
    return gbx_multiply_shift(length, depth_scale, GBX_DEPTH_SCALE_BITS - zoom);
}

int32_t gbx_object_depth(const gbx_object *object, gbx_fixed metres)
{
    const gbx_fixed farthest = 2 * object->view->far;
    return to_units(gbx_clamp(metres, -farthest, farthest), object->view->depth_scale,
                    object->slot_shift - UNZOOMED_SLOT_SHIFT);
}

/* The point of the mesh's coarse grid that is nearest to the camera, along one of its axes. */
static int32_t anchor_along(const gbx_object *object, const gbx_transform *transform,
                            gbx_vec3 to_camera, int axis)
{
    const gbx_mesh_header *mesh = object->mesh;
    const int to_metres = 2 * GBX_FIXED_BITS - mesh->grid_bits;
    gbx_vec3 direction = gbx_basis_axis(&transform->basis, axis);
    gbx_fixed stretched =
        gbx_div(gbx_vec3_dot(direction, to_camera), gbx_vec3_dot(direction, direction) >> 2);
    gbx_fixed along =
        gbx_clamp(gbx_div(stretched, transform->size), -2 * mesh->radius, 2 * mesh->radius);
    return (gbx_clamp(along - mesh->center[axis], -mesh->radius, mesh->radius) +
            (1 << to_metres >> 1)) >>
           to_metres;
}

/* The matrix's rounding moves a vertex in proportion to its distance from the point that the
 * translation is exact for. Seen close up, a large mesh would shake as the camera turns, unless
 * that point is near the camera. Returns it in coarse steps, and moves `point` there. */
static __attribute__((noinline)) gbx_vec3
anchor_near_camera(const gbx_object *object, const gbx_transform *transform, gbx_vec3 *point)
{
    const int32_t *center = object->mesh->center;
    const gbx_fixed coarse_step = 1 << (2 * GBX_FIXED_BITS - object->mesh->grid_bits);
    gbx_vec3 to_camera = gbx_vec3_subtract(object->view->position, transform->position);
    gbx_vec3 anchor = {anchor_along(object, transform, to_camera, 0),
                       anchor_along(object, transform, to_camera, 1),
                       anchor_along(object, transform, to_camera, 2)};
    *point = to_view_space(object->view, transform,
                           (gbx_vec3){center[0] + anchor.x * coarse_step,
                                      center[1] + anchor.y * coarse_step,
                                      center[2] + anchor.z * coarse_step});
    return anchor;
}

GBX_HOT("4_objects")
bool gbx_object_place(gbx_object *restrict object, const gbx_transform *transform)
{
    const gbx_view *view = object->view;
    const gbx_mesh_header *mesh = object->mesh;
    gbx_vec3 center = to_view_space(view, transform,
                                    (gbx_vec3){mesh->center[0], mesh->center[1], mesh->center[2]});
    gbx_fixed radius = gbx_mul(mesh->radius, transform->size) + 1;
    gbx_fixed nearest = center.z - radius, farthest = center.z + radius;
    if (farthest < view->near || nearest > view->far) return false;
    gbx_fixed outside = gbx_max(gbx_beyond_edge(&view->x, center.x, center.z),
                                gbx_beyond_edge(&view->y, center.y, center.z));
    if (outside > radius) return false;

    int zoom;
    int32_t scale = choose_zoom(object, transform->size, farthest, &zoom);
    if (zoom < MIN_ZOOM || scale == 0) return false;
    object->on_screen = outside < -radius && farthest < view->far - view->far / 64;
    object->mirror = transform->flags & GBX_TRANSFORM_MIRRORED ? -1 : 0;
    object->unusual = object->mirror || zoom < -UNZOOMED_SLOT_SHIFT;
    object->step = (scale >> (SCALE_BITS - 16 - GBX_CHUNK_BOUNDS_SHIFT)) + 1;
    object->near = to_units(view->near, view->depth_scale, zoom);
    /* The GTE's division gives out at half the screen distance, and is coarse for some way above.
     */
    object->nearest_coarse = gbx_max(object->near, view->screen_distance * 3 / 4);
    object->split_step =
        gbx_multiply_shift(object->step,
                           gbx_split_range(gbx_tolerance(mesh->finest_texel, transform->size)) *
                               view->max_stretch,
                           GBX_STRETCH_BITS + 6) +
        1;
    object->size = transform->size;
    object->far = zoom < 0 ? GBX_FAR_DEPTH >> -zoom : GBX_FAR_DEPTH << zoom;
    object->nearest = to_units(nearest, view->depth_scale, zoom);
    object->farthest = to_units(farthest, view->depth_scale, zoom);
    object->slot_shift = UNZOOMED_SLOT_SHIFT + zoom;

    /* With no anchor, rounding costs a tenth of a pixel at the depth tested for. */
    gbx_vec3 anchor = {0};
    if (object->nearest <
        gbx_multiply_shift(mesh->radius, 1 << mesh->grid_bits, GBX_FIXED_BITS + 2))
        anchor = anchor_near_camera(object, transform, &center);
    make_matrix(object->matrix, view, &transform->basis, scale);
    object->translation = (gbx_vec3){to_units(center.x, view->x.depth_scale, zoom),
                                     to_units(center.y, view->y.depth_scale, zoom),
                                     to_units(center.z, view->depth_scale, zoom)};
    if (anchor.x | anchor.y | anchor.z) {
        GTE_SET_MATRIX(GTE_ROTATION, object->matrix);
        object->translation =
            gbx_vec3_subtract(object->translation, gte_rotate_exact(gbx_pack_xy(anchor.x, anchor.y),
                                                                    (uint32_t)anchor.z));
    }
    return true;
}
