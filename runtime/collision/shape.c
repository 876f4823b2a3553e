#include "runtime/collision/shape.h"

#include "formats/bank.h"

/* A box's vertex has a bit for each axis on whose positive side it lies. Its faces are +x, -x, +y,
 * -y, +z and -z. */
static const uint8_t box_corners[] = {1, 3, 7, 5, 0, 4, 6, 2, 2, 6, 7, 3,
                                      0, 1, 5, 4, 4, 5, 7, 6, 0, 2, 3, 1};
static const gbx_hull_face box_faces[] = {{{0}, 0, 4},  {{0}, 4, 4},  {{0}, 8, 4},
                                          {{0}, 12, 4}, {{0}, 16, 4}, {{0}, 20, 4}};
static const gbx_hull_edge box_edges[] = {{0, 1, 3, 5}, {2, 3, 5, 2}, {4, 5, 4, 3}, {6, 7, 2, 4},
                                          {0, 2, 5, 1}, {1, 3, 0, 5}, {4, 6, 1, 4}, {5, 7, 4, 0},
                                          {0, 4, 1, 3}, {1, 5, 3, 0}, {2, 6, 2, 1}, {3, 7, 0, 2}};

static const uint8_t triangle_corners[] = {0, 1, 2, 2, 1, 0};
static const gbx_hull_face triangle_faces[] = {{{0}, 0, 3}, {{0}, 3, 3}};
static const gbx_hull_edge triangle_edges[] = {{0, 1, 0, 1}, {1, 2, 0, 1}, {2, 0, 0, 1}};

static void unfold_box(gbx_solid *solid)
{
    const gbx_shape *shape = &solid->shape;
    gbx_vec3 arms[3];
#pragma GCC unroll 3
    for (int axis = 0; axis < 3; axis++) {
        gbx_vec3 unit = gbx_basis_axis(&shape->rotation, axis);
        solid->normals[2 * axis] = unit;
        solid->normals[2 * axis + 1] = gbx_negated(unit);
        arms[axis] = gbx_times(unit, gbx_part(&shape->half, axis));
    }
#pragma GCC unroll 4
    for (int i = 0; i < 4; i++) {
        gbx_vec3 vertex = gbx_minus(gbx_plus(i & 1 ? arms[0] : gbx_negated(arms[0]),
                                             i & 2 ? arms[1] : gbx_negated(arms[1])),
                                    arms[2]);
        solid->vertices[i] = vertex;
        solid->vertices[7 - i] = gbx_negated(vertex);
    }
    solid->vertex_count = 8;
    solid->face_count = 6;
    solid->edge_count = 12;
    solid->mirrored = false;
    solid->faces = box_faces;
    solid->edges = box_edges;
    solid->corners = box_corners;
}

/* Returns at least the largest part of any. */
static int32_t place_hull_vertices(gbx_vec3 *placed, uint32_t count, const gbx_shape *shape)
{
    const gbx_vec3 *vertices = gbx_at(shape->hull, shape->hull->vertices_at);
    gbx_matrix_load(&shape->rotation);
    gbx_vec3 scale = shape->half;
    bool unscaled = scale.x == GBX_ONE && scale.y == GBX_ONE && scale.z == GBX_ONE;
    int32_t bits = 0;
    for (const gbx_vec3 *end = placed + count; placed != end; vertices++) {
        gbx_vec3 vertex = gbx_shifted_down(
            gbx_matrix_times_wide(unscaled ? *vertices : gbx_scaled(*vertices, scale)),
            GBX_BASIS_BITS - GBX_FIXED_BITS);
        bits |= gbx_abs(vertex.x) | gbx_abs(vertex.y) | gbx_abs(vertex.z);
        *placed++ = vertex;
    }
    return bits;
}

static void unfold_hull(gbx_solid *solid)
{
    const gbx_hull *hull = solid->shape.hull;
    gbx_vec3 scale = solid->shape.half, against;
    solid->vertex_count = hull->vertex_count;
    solid->face_count = hull->face_count;
    solid->edge_count = hull->edge_count;
    solid->mirrored = (scale.x ^ scale.y ^ scale.z) < 0;
    solid->faces = gbx_at(hull, hull->faces_at);
    solid->edges = gbx_at(hull, hull->edges_at);
    solid->corners = gbx_at(hull, hull->corners_at);
    solid->is_small =
        place_hull_vertices(solid->vertices, hull->vertex_count, &solid->shape) < GBX_FX(16);

    /* A normal is scaled by the inverse. */
    bool uneven = scale.x != scale.y || scale.x != scale.z || scale.x < 0;
    if (uneven)
        gbx_unit_of(&against, INT32_MAX / 2 / scale.x, INT32_MAX / 2 / scale.y,
                    INT32_MAX / 2 / scale.z);
    for (uint32_t i = 0; i < hull->face_count; i++) {
        gbx_vec3 normal = gbx_unpack_unit(&solid->faces[i].normal);
        if (uneven)
            gbx_unit_of(&normal, normal.x * against.x, normal.y * against.y, normal.z * against.z);
        solid->normals[i] = gbx_shifted_down(gbx_matrix_times(normal), GBX_BASIS_BITS);
    }
}

void gbx_solid_unfold(gbx_solid *solid)
{
    if (solid->vertex_count) return;
    if (solid->shape.form == GBX_FORM_BOX)
        unfold_box(solid);
    else
        unfold_hull(solid);
}

void gbx_solid_from_triangle(gbx_solid *solid, const gbx_static_triangle *triangle,
                             const gbx_vec3 *vertices)
{
    gbx_vec3 a = vertices[triangle->corners[0]], normal = gbx_unpack_unit(&triangle->normal);
    gbx_vec3 to_b = gbx_minus(vertices[triangle->corners[1]], a);
    gbx_vec3 to_c = gbx_minus(vertices[triangle->corners[2]], a);
    gbx_vec3 inside = gbx_shifted_down(gbx_plus(to_b, to_c), 2);
    solid->shape.form = GBX_FORM_TRIANGLE;
    solid->shape.center = gbx_plus(a, inside);
    solid->vertices[0] = gbx_negated(inside);
    solid->vertices[1] = gbx_minus(to_b, inside);
    solid->vertices[2] = gbx_minus(to_c, inside);
    solid->normals[0] = normal;
    solid->normals[1] = gbx_negated(normal);
    solid->vertex_count = solid->edge_count = 3;
    solid->is_small = false;
    solid->face_count = 2;
    solid->mirrored = false;
    solid->faces = triangle_faces;
    solid->edges = triangle_edges;
    solid->corners = triangle_corners;
}

static void hull_bounds(gbx_box *bounds, const gbx_shape *shape)
{
    gbx_vec3 vertices[GBX_HULL_MOST_VERTICES], low = {0}, high = {0};
    uint32_t count = shape->hull->vertex_count;
    place_hull_vertices(vertices, count, shape);
    for (const gbx_vec3 *at = vertices; at != vertices + count; at++) {
        low = (gbx_vec3){gbx_min(low.x, at->x), gbx_min(low.y, at->y), gbx_min(low.z, at->z)};
        high = (gbx_vec3){gbx_max(high.x, at->x), gbx_max(high.y, at->y), gbx_max(high.z, at->z)};
    }
    *bounds = (gbx_box){gbx_plus(shape->center, low), gbx_plus(shape->center, high)};
}

GBX_INLINE int32_t box_reach(const int16_t row[3], gbx_vec3 half)
{
    return gbx_along((gbx_vec3){gbx_abs(row[0]), gbx_abs(row[1]), gbx_abs(row[2])}, half);
}

void gbx_shape_bounds(gbx_box *bounds, const gbx_shape *shape)
{
    gbx_vec3 reach = shape->half;
    if (shape->form == GBX_FORM_HULL) {
        hull_bounds(bounds, shape);
        return;
    }
    if (shape->form == GBX_FORM_BOX)
        reach = (gbx_vec3){box_reach(shape->rotation.m[0], reach),
                           box_reach(shape->rotation.m[1], reach),
                           box_reach(shape->rotation.m[2], reach)};
    *bounds = (gbx_box){gbx_minus(shape->center, reach), gbx_plus(shape->center, reach)};
}

int32_t gbx_solid_reach(const gbx_solid *solid, const gbx_vec3 *unit)
{
    gbx_vec3 way = *unit;
    if (solid->shape.form == GBX_FORM_BOX)
        return gbx_along((gbx_vec3){gbx_abs(gbx_along_short(way, solid->normals[0])),
                                    gbx_abs(gbx_along_short(way, solid->normals[2])),
                                    gbx_abs(gbx_along_short(way, solid->normals[4]))},
                         solid->shape.half);
    int32_t reach = INT32_MIN;
    if (solid->is_small) {
        for (const gbx_vec3 *at = solid->vertices; at != solid->vertices + solid->vertex_count;
             at++)
            reach = gbx_max(reach, way.x * at->x + way.y * at->y + way.z * at->z);
        return gbx_round_shift(reach, GBX_UNIT_BITS);
    }
    for (const gbx_vec3 *at = solid->vertices; at != solid->vertices + solid->vertex_count; at++)
        reach = gbx_max(reach, gbx_along(way, *at));
    return reach;
}

uint32_t gbx_solid_face(const gbx_solid *solid, uint32_t face, const gbx_vec3 *shift,
                        gbx_vec3 corners[GBX_HULL_MOST_VERTICES])
{
    const uint8_t *ring = solid->corners + solid->faces[face].first_corner;
    uint32_t count = solid->faces[face].corner_count;
    gbx_vec3 by = *shift;
    bool mirrored = solid->mirrored;
    for (uint32_t i = 0; i < count; i++)
        corners[mirrored ? count - 1 - i : i] = gbx_plus(solid->vertices[ring[i]], by);
    return count;
}

GBX_HOT_IN_WALKS uint32_t gbx_edges_passed(const gbx_vec3 *corners, uint32_t count,
                                           gbx_flat_view view, const gbx_vec3 *point,
                                           int32_t tolerance)
{
    int32_t u = gbx_part(point, view.u), v = gbx_part(point, view.v);
    int32_t to_u = gbx_part(corners, view.u) - u, to_v = gbx_part(corners, view.v) - v;
    uint32_t passed = 0;
    for (const gbx_vec3 *from = corners + count; from-- != corners;) {
        int32_t from_u = gbx_part(from, view.u) - u, from_v = gbx_part(from, view.v) - v;
        int64_t area = gbx_turning(from_u, from_v, to_u, to_v);
        passed =
            passed << 1 |
            (area < 0 && area < -tolerance * (gbx_abs(to_u - from_u) + gbx_abs(to_v - from_v)));
        to_u = from_u;
        to_v = from_v;
    }
    return passed;
}

gbx_vec3 gbx_carry_point(gbx_vec3 point, const gbx_vec3 *from, const gbx_basis *from_rotation,
                         const gbx_vec3 *to, const gbx_basis *to_rotation)
{
    gbx_vec3 arm = gbx_minus(point, *from);
    if (__builtin_memcmp(from_rotation->m, to_rotation->m, sizeof to_rotation->m) != 0) {
        gbx_basis back;
        gbx_basis_transpose(&back, from_rotation);
        gbx_vec3 own = gbx_basis_apply(&back, arm);
        /* Only the difference is taken, so that rounding does not add up over many small turns. */
        arm = gbx_plus(
            arm, gbx_minus(gbx_basis_apply(to_rotation, own), gbx_basis_apply(from_rotation, own)));
    }
    return gbx_plus(*to, arm);
}
