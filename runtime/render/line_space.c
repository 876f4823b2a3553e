#include "runtime/render/line_space.h"

#include "formats/mesh_reading.h"
#include "runtime/psx/vector_unit.h"
#include "runtime/render/frame.h"

#define HOT GBX_HOT("7_lines")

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

gbx_vec3 gbx_to_line_space(gbx_vec3 seen)
{
    enum { BITS = GBX_DEPTH_SCALE_BITS - GBX_LINE_BITS };
    const gbx_view *view = gbx_lines.view;
    return (gbx_vec3){gbx_multiply_shift(seen.x, view->x.depth_scale, BITS),
                      gbx_multiply_shift(seen.y, view->y.depth_scale, BITS),
                      gbx_multiply_shift(seen.z, view->depth_scale, BITS)};
}

bool gbx_is_in_view(gbx_vec3 center, gbx_fixed radius)
{
    const gbx_view *view = gbx_lines.view;
    return center.z + radius > view->near && center.z - radius < view->far &&
           gbx_beyond_edge(&view->x, center.x, center.z) < radius &&
           gbx_beyond_edge(&view->y, center.y, center.z) < radius;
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

GBX_INLINE void project(gbx_line_point *point, gbx_vec3 at)
{
    enum { DIVISOR_BITS = 15, SCALE_BITS = 22 };
    point->at = at;
    if (at.z < gbx_lines.near || (gbx_abs(at.x) | gbx_abs(at.y)) >> 1 > at.z) {
        point->outside = sides_beyond(at) | GBX_LINE_UNPROJECTED;
        return;
    }
    int shift = gbx_max(32 - DIVISOR_BITS - gbx_leading_zeros((uint32_t)at.z), 0);
    int32_t scale = (gbx_lines.screen_distance << SCALE_BITS) / (at.z >> shift);
    const int32_t width = gbx_lines.width, height = gbx_lines.height;
    int32_t x = gbx_multiply_shift(at.x >> shift, scale, SCALE_BITS - GBX_SUBPIXEL_BITS) +
                width / 2,
            y = gbx_multiply_shift(at.y >> shift, scale, SCALE_BITS - GBX_SUBPIXEL_BITS) +
                height / 2;
    point->xy = gbx_pack_xy(x, y);
    bool seen =
        (uint32_t)x < (uint32_t)width && (uint32_t)y < (uint32_t)height && at.z <= GBX_LINE_FAR;
    point->outside = seen ? 0 : sides_beyond(at);
}

HOT void gbx_project_line_point(gbx_line_point *point)
{
    project(point, point->at);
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
            origin = gbx_vec3_add(object->translation,
                                  gte_rotate_exact(chunk->origin_xy, (uint32_t)chunk->origin_z));
        }
        const uint32_t *xy = gbx_at(mesh, source->xy_at);
        gte_set_vector(*xy, *(const uint16_t *)gbx_at(xy, source->to_z));
        GTE_RUN(GTE_ROTATE);
        gbx_vec3 at = gbx_vec3_add(origin, gte_result());
        points->at = (gbx_vec3){at.x * unit, at.y * unit, at.z * unit};
        gbx_project_line_point(points);
    }
}

GBX_INLINE int spare_bits(gbx_vec3 vector)
{
    return gbx_leading_zeros(
        (uint32_t)(gbx_abs(vector.x) | gbx_abs(vector.y) | gbx_abs(vector.z) | 1));
}

/* Of any length, so each vector may be cut down to what the product can hold. */
GBX_INLINE gbx_vec3 normal_to(gbx_vec3 a, gbx_vec3 b)
{
    enum { FACTOR_BITS = 15, NORMAL_BITS = 30 };
    int a_shift = gbx_max(32 - FACTOR_BITS - spare_bits(a), 0),
        b_shift = gbx_max(32 - FACTOR_BITS - spare_bits(b), 0);
    a = (gbx_vec3){a.x >> a_shift, a.y >> a_shift, a.z >> a_shift};
    b = (gbx_vec3){b.x >> b_shift, b.y >> b_shift, b.z >> b_shift};
    gbx_vec3 normal = {(a.y * b.z >> 1) - (a.z * b.y >> 1), (a.z * b.x >> 1) - (a.x * b.z >> 1),
                       (a.x * b.y >> 1) - (a.y * b.x >> 1)};
    int shift = gbx_max(spare_bits(normal) - (32 - NORMAL_BITS), 0);
    return (gbx_vec3){(int32_t)((uint32_t)normal.x << shift),
                      (int32_t)((uint32_t)normal.y << shift),
                      (int32_t)((uint32_t)normal.z << shift)};
}

/* Through three points. */
static HOT __attribute__((noinline)) void plane_of(gbx_cut_plane *plane, const gbx_vec3 *a,
                                                   const gbx_vec3 *b, const gbx_vec3 *c)
{
    plane->normal = normal_to(gbx_vec3_subtract(*b, *a), gbx_vec3_subtract(*c, *b));
}

HOT void gbx_side_plane(gbx_cut_plane *plane, const gbx_vec3 *from, const gbx_vec3 *to)
{
    static const gbx_vec3 eye;
    plane_of(plane, &eye, from, to);
    plane->offset = 0;
}

HOT void gbx_face_plane(gbx_cut_plane *plane, const gbx_vec3 *a, const gbx_vec3 *b,
                        const gbx_vec3 *c)
{
    enum { MARGIN_BITS = 7, ROUNDING_BITS = 13 };
    plane_of(plane, a, b, c);
    plane->offset = 0;
    int32_t height = gbx_plane_height(plane, *a);
    plane->offset = height + (height >> MARGIN_BITS) + (gbx_abs(a->z) >> ROUNDING_BITS);
}

HOT bool gbx_runs_clockwise(const gbx_line_point *a, const gbx_line_point *b,
                            const gbx_line_point *c)
{
    if ((a->outside | b->outside | c->outside) & GBX_LINE_UNPROJECTED) {
        gbx_cut_plane plane = {0};
        plane_of(&plane, &a->at, &b->at, &c->at);
        return gbx_plane_height(&plane, a->at) > 0;
    }
    return gte_screen_area(a->xy, b->xy, c->xy) > 0;
}

HOT gbx_screen_box gbx_box_of_point(const gbx_line_point *point)
{
    if (point->outside & GBX_LINE_UNPROJECTED) return 0;
    const uint32_t xy = point->xy;
    uint32_t cell = (uint32_t)(gbx_clamp((int16_t)xy >> gbx_lines.cell_bits, 0, 127) |
                               gbx_clamp((int32_t)xy >> 16 >> gbx_lines.cell_bits, 0, 127) << 8);
    return cell | (cell ^ 0x7F7F) << 16;
}
