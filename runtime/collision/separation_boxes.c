/* Two boxes have 15 directions that may part them, and the rotation from one to the other gives
 * all.
 */
#include "runtime/collision/separation.h"

typedef struct {
    int32_t turn[3][3]; /* [axis of A][axis of B]: the cosine between them */
    int32_t size[3][3]; /* the same without its sign */
    int32_t from_b[3];  /* A's centre from B's, along A's axes */
    int32_t half_a[3], half_b[3];
} pair;

GBX_INLINE int next_axis(int axis)
{
    return axis == 2 ? 0 : axis + 1;
}

GBX_INLINE gbx_vec3 as_vector(const int32_t parts[3])
{
    return (gbx_vec3){parts[0], parts[1], parts[2]};
}

static void relate(pair *boxes, const gbx_shape *a, const gbx_shape *b)
{
    gbx_vec3 between = gbx_minus(a->center, b->center);
    const int16_t(*m)[3] = b->rotation.m;
    gbx_matrix_load(&(gbx_matrix){.m = {{m[0][0], m[1][0], m[2][0]},
                                        {m[0][1], m[1][1], m[2][1]},
                                        {m[0][2], m[1][2], m[2][2]}}});
    for (int i = 0; i < 3; i++) {
        gbx_vec3 axis = gbx_basis_axis(&a->rotation, i);
        gbx_vec3 row = gbx_shifted_down(gbx_matrix_times(axis), GBX_BASIS_BITS);
        boxes->size[i][0] = gbx_abs(boxes->turn[i][0] = row.x);
        boxes->size[i][1] = gbx_abs(boxes->turn[i][1] = row.y);
        boxes->size[i][2] = gbx_abs(boxes->turn[i][2] = row.z);
        boxes->from_b[i] = gbx_along(axis, between);
        boxes->half_a[i] = gbx_part(&a->half, i);
        boxes->half_b[i] = gbx_part(&b->half, i);
    }
}

/* `toward` is how far the other box's centre lies along this one's axis. */
GBX_INLINE void take_face(gbx_separation *result, int32_t distance, gbx_meeting meeting, int axis,
                          int32_t toward)
{
    result->distance = distance;
    result->meeting = meeting;
    result->face = (uint32_t)(2 * axis + (toward < 0));
}

static void try_faces(gbx_separation *result, const pair *boxes, const gbx_shape *a,
                      const gbx_shape *b, int32_t bias)
{
    gbx_vec3 between = gbx_minus(a->center, b->center);
    result->distance = INT32_MIN;
    for (int j = 0; j < 3; j++) {
        gbx_vec3 sizes = {boxes->size[0][j], boxes->size[1][j], boxes->size[2][j]};
        int32_t toward = gbx_along(gbx_basis_axis(&b->rotation, j), between);
        int32_t distance = gbx_abs(toward) - boxes->half_b[j];
        if (distance <= result->distance) continue;
        distance -= gbx_along(sizes, as_vector(boxes->half_a));
        if (distance > result->distance)
            take_face(result, distance, GBX_MEET_AT_FACE_OF_B, j, toward);
    }
    int32_t to_beat = result->distance + bias;
    for (int i = 0; i < 3; i++) {
        int32_t distance = gbx_abs(boxes->from_b[i]) - boxes->half_a[i];
        if (distance <= to_beat) continue;
        distance -= gbx_along(as_vector(boxes->size[i]), as_vector(boxes->half_b));
        if (distance <= to_beat) continue;
        take_face(result, distance, GBX_MEET_AT_FACE_OF_A, i, -boxes->from_b[i]);
        to_beat = distance;
    }
    bool of_a = result->meeting == GBX_MEET_AT_FACE_OF_A;
    gbx_vec3 axis = gbx_basis_axis(of_a ? &a->rotation : &b->rotation, (int)result->face / 2);
    result->normal = of_a == (result->face & 1) ? axis : gbx_negated(axis);
}

/* The edge along an axis that reaches farthest in a direction. */
static void find_edge(uint8_t edge[2], const gbx_shape *box, int axis, gbx_vec3 unit)
{
    int vertex = 0;
    for (int i = 0; i < 3; i++)
        if (gbx_along_short(unit, gbx_basis_axis(&box->rotation, i)) > 0) vertex |= 1 << i;
    edge[0] = (uint8_t)vertex;
    edge[1] = (uint8_t)(vertex ^ 1 << axis);
}

static void take_edges(gbx_separation *result, const gbx_shape *a, int i, const gbx_shape *b, int j)
{
    gbx_vec3 u = gbx_basis_axis(&a->rotation, i), v = gbx_basis_axis(&b->rotation, j), normal;
    gbx_unit_of(&normal, u.y * v.z - u.z * v.y, u.z * v.x - u.x * v.z, u.x * v.y - u.y * v.x);
    if (gbx_wide_dot(normal, gbx_minus(a->center, b->center)) < 0) normal = gbx_negated(normal);
    result->normal = normal;
    result->meeting = GBX_MEET_AT_EDGES;
    find_edge(result->edge_of_a, a, i, gbx_negated(normal));
    find_edge(result->edge_of_b, b, j, normal);
}

static void try_edges(gbx_separation *result, const pair *boxes, const gbx_shape *a,
                      const gbx_shape *b, int32_t bias)
{
    const int32_t least_sine = GBX_UNIT / 24;
    int32_t to_beat = result->distance + bias;
    int best = -1;
    for (int i = 0; i < 3; i++) {
        int i1 = next_axis(i), i2 = next_axis(i1);
        for (int j = 0; j < 3; j++) {
            int j1 = next_axis(j), j2 = next_axis(j1);
            int32_t s1 = boxes->size[i1][j], s2 = boxes->size[i2][j];
            if (s1 + s2 < least_sine) continue;
            int64_t apart = gbx_turning(boxes->from_b[i2], boxes->from_b[i1], boxes->turn[i2][j],
                                        boxes->turn[i1][j]);
            int64_t reach = (int64_t)s2 * boxes->half_a[i1] + (int64_t)s1 * boxes->half_a[i2] +
                            (int64_t)boxes->size[i][j2] * boxes->half_b[j1] +
                            (int64_t)boxes->size[i][j1] * boxes->half_b[j2];
            /* This is the distance times the sine, which is at most one. */
            int32_t scaled = (int32_t)(((apart < 0 ? -apart : apart) - reach) >> GBX_UNIT_BITS);
            if (scaled <= gbx_min(to_beat, 0)) continue;
            int32_t distance = gbx_over(scaled, gbx_quick_root((uint32_t)(s1 * s1 + s2 * s2)));
            if (distance <= to_beat) continue;
            result->distance = to_beat = distance;
            best = 3 * i + j;
        }
    }
    if (best >= 0) take_edges(result, a, best / 3, b, best % 3);
}

/* Then any two edges give much the same plane as some face has. */
static bool lie_flat(const gbx_separation *found, const pair *boxes)
{
    const int32_t within_a_degree = GBX_UNIT - 3;
    uint32_t axis = found->face / 2;
    for (int other = 0; other < 3; other++)
        if ((found->meeting == GBX_MEET_AT_FACE_OF_A ? boxes->size[axis][other]
                                                     : boxes->size[other][axis]) >= within_a_degree)
            return true;
    return false;
}

void gbx_separate_boxes(gbx_separation *result, const gbx_shape *a, const gbx_shape *b,
                        gbx_separation_rules rules)
{
    pair *boxes = GBX_FAST_MEMORY;
    relate(boxes, a, b);
    try_faces(result, boxes, a, b, rules.face_bias / 4);
    if (result->distance < rules.enough && !(rules.face_bias && lie_flat(result, boxes)))
        try_edges(result, boxes, a, b, rules.face_bias);
}
