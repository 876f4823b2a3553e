/* A sphere or a capsule against any solid. The distance is exact. */
#include "runtime/collision/nearest.h"
#include "runtime/collision/separation.h"

static void from_round(gbx_separation *result, const gbx_shape *round, const gbx_shape *other)
{
    gbx_vec3 between = gbx_minus(round->center, other->center);
    int32_t stem = gbx_round_stem(other), both = stem + gbx_round_stem(round);
    int32_t height = gbx_clamp(between.y, -stem, stem);
    between.y -= gbx_clamp(between.y, -both, both);
    result->distance = gbx_split_length(&result->normal, between) - other->half.x;
    result->point = gbx_plus(other->center, gbx_times(result->normal, other->half.x));
    result->point.y += height;
}

/* False if the sphere's centre is inside. */
static bool sphere_from_box(gbx_separation *result, const gbx_shape *sphere, const gbx_shape *box)
{
    gbx_vec3 between = gbx_minus(sphere->center, box->center), beyond, unit;
    int32_t *part = &beyond.x;
    for (int axis = 0; axis < 3; axis++) {
        int32_t along = gbx_along(gbx_basis_axis(&box->rotation, axis), between);
        int32_t half = gbx_part(&box->half, axis);
        part[axis] = along - gbx_clamp(along, -half, half);
    }
    result->distance = gbx_split_length(&unit, beyond);
    gbx_matrix_load(&box->rotation);
    result->normal = gbx_shifted_down(gbx_matrix_times(unit), GBX_BASIS_BITS);
    result->point = gbx_minus(sphere->center, gbx_times(result->normal, result->distance));
    return result->distance > 0;
}

static void from_faces(gbx_separation *result, const gbx_shape *round, const gbx_solid *solid)
{
    int32_t length = 2 * gbx_round_stem(round);
    gbx_vec3 bottom = {round->center.x, round->center.y - length / 2, round->center.z};
    gbx_vec3 shift = gbx_minus(solid->shape.center, bottom), corners[GBX_HULL_MOST_VERTICES];
    gbx_nearest best = {.distance = INT32_MAX / 4};
    int32_t least_depth = INT32_MIN;
    uint32_t way_out = 0;
    bool outside = false;
    for (uint32_t face = 0; face < solid->face_count; face++) {
        const gbx_vec3 *normal = &solid->normals[face];
        int32_t above = -gbx_along(*normal, gbx_plus(*gbx_point_on_face(solid, face), shift));
        int32_t rise = gbx_share(normal->y, length);
        if (above + gbx_min(rise, 0) > least_depth) {
            least_depth = above + gbx_min(rise, 0);
            way_out = face;
        }
        if (above + gbx_max(rise, 0) < 0) continue;
        outside = true;
        gbx_nearest nearest;
        if (gbx_nearest_on_face(&nearest, corners, gbx_solid_face(solid, face, &shift, corners),
                                normal, length, best.distance))
            best = nearest;
    }
    if (!outside || best.distance == 0) {
        best = (gbx_nearest){least_depth, {0}, solid->normals[way_out]};
        best.point.y = best.normal.y < 0 ? length : 0;
    }
    result->distance = best.distance;
    result->normal = best.normal;
    result->point = gbx_plus(bottom, best.point);
}

void gbx_separate_round(gbx_separation *result, const gbx_shape *round, gbx_solid *other)
{
    if (other->shape.form == GBX_FORM_ROUND) {
        from_round(result, round, &other->shape);
    } else if (other->shape.form != GBX_FORM_BOX || gbx_round_stem(round) ||
               !sphere_from_box(result, round, &other->shape)) {
        gbx_solid_unfold(other);
        from_faces(result, round, other);
    }
    result->distance -= round->half.x;
    result->meeting = GBX_MEET_AT_POINT;
}
