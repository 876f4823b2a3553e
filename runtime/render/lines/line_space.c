#include "runtime/render/lines/line_space.h"

#include "formats/mesh_reading.h"
#include "runtime/render/frame.h"

/* What runs for each line comes first, and fits the instruction cache together. */
#define HOT GBX_HOT("7_lines.2")
#define HOT_BEFORE GBX_HOT("7_lines.0") /* what marks and debris add to it */

gbx_line_view gbx_lines;

void gbx_lines_look(void)
{
    const gbx_view *view = gbx_lines.view = gbx_current_view();
    if (!view) return;
    const int32_t width = gbx_frame.viewport.width, height = gbx_frame.viewport.height;
    gbx_lines.near = gbx_max(gbx_to_line_space((gbx_vec3){0, 0, view->near}).z, 1 << GBX_LINE_BITS);
    gbx_lines.screen_distance = view->screen_distance;
    gbx_lines.width = width << GBX_SUBPIXEL_BITS;
    gbx_lines.height = height << GBX_SUBPIXEL_BITS;
    gbx_lines.cell_bits = GBX_SUBPIXEL_BITS + (gbx_max(width, height) < 500 ? 2 : 3);
}

HOT_BEFORE gbx_vec3 gbx_to_line_space(gbx_vec3 seen)
{
    enum { BITS = GBX_DEPTH_SCALE_BITS - GBX_LINE_BITS };
    const gbx_view *view = gbx_lines.view;
    return (gbx_vec3){gbx_multiply_shift(seen.x, view->x.depth_scale, BITS),
                      gbx_multiply_shift(seen.y, view->y.depth_scale, BITS),
                      gbx_multiply_shift(seen.z, view->depth_scale, BITS)};
}

HOT_BEFORE bool gbx_is_in_view(gbx_vec3 center, gbx_fixed radius)
{
    return gbx_sphere_in_view(gbx_lines.view, center, radius);
}

static __attribute__((noinline)) uint32_t sides_beyond(gbx_vec3 at)
{
    const gbx_view *view = gbx_lines.view;
    int32_t side = 2 * gbx_multiply_high(at.z, view->x.edge_slope),
            level = 2 * gbx_multiply_high(at.z, view->y.edge_slope);
    return (at.z < gbx_lines.near) * GBX_BEYOND_NEAR | (at.z > GBX_LINE_FAR) * GBX_BEYOND_FAR |
           (at.x < -side) * GBX_BEYOND_LEFT | (at.x > side) * GBX_BEYOND_RIGHT |
           (at.y < -level) * GBX_BEYOND_TOP | (at.y > level) * GBX_BEYOND_BOTTOM;
}

static __attribute__((noinline)) void place_outside(gbx_line_point *point, int32_t x, int32_t y)
{
    point->outside = (uint16_t)sides_beyond(point->at);
    point->cell = (uint16_t)(gbx_clamp(x >> gbx_lines.cell_bits, 0, 127) |
                             gbx_clamp(y >> gbx_lines.cell_bits, 0, 127) << 8);
}

static __attribute__((noinline)) void leave_unprojected(gbx_line_point *point)
{
    point->outside = (uint16_t)(sides_beyond(point->at) | GBX_LINE_UNPROJECTED);
    point->cell = GBX_NO_CELL;
}

GBX_HOT("7_lines.1")
void gbx_project_line_point(gbx_line_point *point, int32_t at_x, int32_t at_y, int32_t at_z)
{
    enum { DIVISOR_BITS = 15, SCALE_BITS = 22 };
    point->at = (gbx_vec3){at_x, at_y, at_z};
    if (at_z < gbx_lines.near || (gbx_abs(at_x) | gbx_abs(at_y)) >> 1 > at_z) {
        leave_unprojected(point);
        return;
    }
    int shift = gbx_max(32 - DIVISOR_BITS - gbx_leading_zeros((uint32_t)at_z), 0);
    int32_t scale = (gbx_lines.screen_distance << SCALE_BITS) / (at_z >> shift);
    const int32_t width = gbx_lines.width, height = gbx_lines.height,
                  cell_bits = gbx_lines.cell_bits;
    int32_t x = gbx_multiply_shift(at_x >> shift, scale, SCALE_BITS - GBX_SUBPIXEL_BITS) +
                (width >> 1),
            y = gbx_multiply_shift(at_y >> shift, scale, SCALE_BITS - GBX_SUBPIXEL_BITS) +
                (height >> 1);
    point->xy = gbx_pack_xy(x, y);
    point->outside = 0;
    point->cell = (uint16_t)(x >> cell_bits | y >> cell_bits << 8);
    if ((uint32_t)x >= (uint32_t)width || (uint32_t)y >= (uint32_t)height || at_z > GBX_LINE_FAR)
        place_outside(point, x, y);
}

HOT void gbx_place_net(gbx_line_point *points, const gbx_object *object,
                       const gbx_mesh_header *mesh, const gbx_net_point *sources, uint32_t count)
{
    const int32_t unit = gbx_line_units(object);
    GTE_SET_MATRIX(GTE_ROTATION, object->matrix);
    gbx_vec3 origin = {0};
    uint32_t current_chunk = UINT32_MAX;
    for (const gbx_net_point *source = sources; source != sources + count; source++, points++) {
        if (source->chunk != current_chunk) {
            const gbx_mesh_chunk *chunk = gbx_chunk_at(mesh, current_chunk = source->chunk);
            origin = gbx_chunk_translation(object, chunk);
        }
        const uint32_t *xy = gbx_at(mesh, source->xy_at);
        gte_set_vector(*xy, *(const uint16_t *)gbx_at(xy, source->to_z));
        GTE_RUN(GTE_ROTATE);
        gbx_vec3 at = gbx_vec3_add(origin, gte_result());
        gbx_project_line_point(points, at.x * unit, at.y * unit, at.z * unit);
    }
}

/* Of any length, so each vector may be cut down to what the product can hold. */
static HOT __attribute__((noinline)) void plane_of(gbx_cut_plane *plane, const gbx_vec3 *first,
                                                   const gbx_vec3 *second, const gbx_vec3 *third)
{
    int shift;
    const gbx_vec3 a = gbx_within_15_bits(gbx_vec3_subtract(*second, *first), &shift),
                   b = gbx_within_15_bits(gbx_vec3_subtract(*third, *second), &shift);
    gbx_vec3 normal = {(a.y * b.z >> 1) - (a.z * b.y >> 1), (a.z * b.x >> 1) - (a.x * b.z >> 1),
                       (a.x * b.y >> 1) - (a.y * b.x >> 1)};
    normal = gbx_within_15_bits(normal, &shift);
    *plane = (gbx_cut_plane){gbx_pack_xy(normal.x, normal.y), normal.z, 0};
}

HOT void gbx_side_plane(gbx_cut_plane *plane, const gbx_vec3 *from, const gbx_vec3 *to)
{
    static const gbx_vec3 eye;
    plane_of(plane, &eye, from, to);
}

HOT void gbx_face_plane(gbx_cut_plane *plane, const gbx_vec3 *a, const gbx_vec3 *b,
                        const gbx_vec3 *c)
{
    enum { ROUNDING_BITS = 12 };
    plane_of(plane, a, b, c);
    int32_t height = gbx_plane_height(plane, *a);
    plane->offset = height + (height >> GBX_FACE_MARGIN_BITS) + (gbx_abs(a->z) >> ROUNDING_BITS);
}

HOT bool gbx_runs_clockwise(const gbx_line_point *a, const gbx_line_point *b,
                            const gbx_line_point *c)
{
    if ((a->outside | b->outside | c->outside) & GBX_LINE_UNPROJECTED) {
        gbx_cut_plane plane;
        plane_of(&plane, &a->at, &b->at, &c->at);
        return gbx_plane_height(&plane, a->at) > 0;
    }
    return gte_screen_area(a->xy, b->xy, c->xy) > 0;
}
