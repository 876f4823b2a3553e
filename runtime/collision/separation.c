/* Solids with faces are apart only if a face of one, or an edge of each, gives a plane between
 * them.
 */
#include "runtime/collision/separation.h"

#include "runtime/collision/nearest.h"

/* The best face of `own`. Its normal is left pointing at the other. */
static void try_faces(gbx_separation *best, const gbx_solid *own, const gbx_solid *other,
                      int32_t enough)
{
    gbx_vec3 between = gbx_minus(other->shape.center, own->shape.center);
    best->distance = INT32_MIN;
    best->face = 0;
    for (uint32_t face = 0; face < own->face_count && best->distance < enough; face++) {
        gbx_vec3 inward = gbx_negated(own->normals[face]);
        int32_t to_center = gbx_along(inward, gbx_minus(*gbx_point_on_face(own, face), between));
        if (to_center <= best->distance) continue;
        int32_t distance = to_center - gbx_solid_reach(other, &inward);
        if (distance <= best->distance) continue;
        best->distance = distance;
        best->face = face;
    }
    best->normal = own->normals[best->face];
}

GBX_INLINE gbx_vec3 edge_way(const gbx_solid *solid, const gbx_hull_edge *edge)
{
    return gbx_minus(solid->vertices[edge->to], solid->vertices[edge->from]);
}

/* Any direction that leads out of the solid at the edge. */
GBX_INLINE gbx_vec3 edge_outward(const gbx_solid *solid, const gbx_hull_edge *edge,
                                 const gbx_vec3 *unit)
{
    const gbx_vec3 *left = &solid->normals[edge->left];
    if (solid->shape.form == GBX_FORM_TRIANGLE) return gbx_across(*unit, *left);
    return gbx_plus(*left, solid->normals[edge->right]);
}

/* The plane through both edges' directions counts only if each solid stays on its own side. */
static void try_edge_pair(gbx_separation *best, const gbx_solid *a, const gbx_hull_edge *of_a,
                          const gbx_vec3 *along_a, const gbx_solid *b, const gbx_hull_edge *of_b)
{
    const int32_t nearly_parallel = GBX_UNIT * (GBX_UNIT / 64);
    gbx_vec3 along_b, normal, way = edge_way(b, of_b);
    gbx_vec3 left = a->normals[of_a->left], right = a->normals[of_a->right];
    int32_t to_left = gbx_along(left, way), to_right = gbx_along(right, way);
    if ((to_left < 0) == (to_right < 0)) return;
    /* Between A's two normals lies one that is square to B's edge, and it must point at B. */
    gbx_vec3 outward = b->shape.form == GBX_FORM_TRIANGLE
                           ? b->vertices[of_b->from]
                           : gbx_plus(b->normals[of_b->left], b->normals[of_b->right]);
    if (gbx_turning(gbx_abs(to_right), -gbx_abs(to_left), gbx_along(right, outward),
                    gbx_along(left, outward)) > 0)
        return;
    gbx_split_length(&along_b, way);
    if (gbx_unit_of(&normal, along_a->y * along_b.z - along_a->z * along_b.y,
                    along_a->z * along_b.x - along_a->x * along_b.z,
                    along_a->x * along_b.y - along_a->y * along_b.x) < nearly_parallel)
        return;
    if (gbx_along_short(normal, edge_outward(a, of_a, along_a)) > 0) normal = gbx_negated(normal);
    if (gbx_along_short(normal, edge_outward(b, of_b, &along_b)) < 0) return;

    /* On a long edge the normal's rounding would tell, so it is measured where A is. */
    gbx_vec3 shift = gbx_minus(b->shape.center, gbx_plus(a->shape.center, a->vertices[of_a->from]));
    gbx_vec3 from = gbx_plus(b->vertices[of_b->from], shift), to = gbx_plus(from, way), on_b;
    gbx_nearest_on_edge(&on_b, &from, &to);
    int32_t distance = -gbx_along(normal, on_b);
    if (distance <= best->distance) return;
    *best = (gbx_separation){
        distance, normal, GBX_MEET_AT_EDGES, 0, {of_a->from, of_a->to}, {of_b->from, of_b->to}};
}

/* A bit for each of the other solid's vertices that is less than `height` above a face. */
static uint32_t vertices_near(const gbx_solid *own, uint32_t face, const gbx_solid *other,
                              int32_t height)
{
    gbx_vec3 normal = own->normals[face],
             between = gbx_minus(own->shape.center, other->shape.center);
    uint32_t near = 0;
    height += gbx_along(normal, gbx_plus(between, *gbx_point_on_face(own, face)));
    for (uint32_t i = 0; i < other->vertex_count; i++)
        near |= (uint32_t)(gbx_along(normal, other->vertices[i]) < height) << i;
    return near;
}

/* Then no pair of edges can do much better than this face. */
static bool has_vertex_over(const gbx_solid *own, const gbx_separation *found,
                            const gbx_solid *other)
{
    gbx_vec3 outline[GBX_HULL_MOST_VERTICES], normal = own->normals[found->face];
    gbx_vec3 shift = gbx_minus(own->shape.center, other->shape.center);
    uint32_t nearest = vertices_near(own, found->face, other, found->distance + 3);
    uint32_t count = gbx_solid_face(own, found->face, &shift, outline);
    for (const gbx_vec3 *vertex = other->vertices; nearest; nearest >>= 1, vertex++) {
        if (!(nearest & 1)) continue;
        gbx_vec3 foot = gbx_minus(*vertex, gbx_times(normal, found->distance));
        if (!gbx_edges_passed(outline, count, gbx_flat_view_of(&normal), &foot, 0)) return true;
    }
    return false;
}

GBX_INLINE bool ends_at_any(const gbx_hull_edge *edge, uint32_t vertices)
{
    return (vertices >> edge->from | vertices >> edge->to) & 1;
}

/* Tries the edges that end at those vertices. */
static void try_edges(gbx_separation *best, const gbx_solid *a, uint32_t vertices_of_a,
                      const gbx_solid *b, uint32_t vertices_of_b, int32_t enough)
{
    const gbx_hull_edge *of_b[GBX_HULL_MOST_EDGES];
    uint32_t count = 0;
    for (const gbx_hull_edge *edge = b->edges; edge != b->edges + b->edge_count; edge++)
        if (ends_at_any(edge, vertices_of_b)) of_b[count++] = edge;
    for (const gbx_hull_edge *of_a = a->edges;
         of_a != a->edges + a->edge_count && best->distance < enough; of_a++) {
        if (!ends_at_any(of_a, vertices_of_a)) continue;
        gbx_vec3 along;
        gbx_split_length(&along, edge_way(a, of_a));
        /* Only the edges of B's outline, seen along this one, can touch it. */
        bool faces_away[GBX_HULL_MOST_FACES];
        for (uint32_t face = 0; face < b->face_count; face++) {
            const gbx_vec3 *normal = &b->normals[face];
            faces_away[face] = along.x * normal->x + along.y * normal->y + along.z * normal->z < 0;
        }
        for (uint32_t i = 0; i < count; i++)
            if (faces_away[of_b[i]->left] != faces_away[of_b[i]->right])
                try_edge_pair(best, a, of_a, &along, b, of_b[i]);
    }
}

static void separate_faceted(gbx_separation *result, gbx_solid *a, gbx_solid *b,
                             gbx_separation_rules rules)
{
    gbx_solid_unfold(a);
    gbx_solid_unfold(b);
    try_faces(result, b, a, rules.enough);
    result->meeting = GBX_MEET_AT_FACE_OF_B;
    if (result->distance >= rules.enough ||
        (result->distance >= -rules.face_bias && has_vertex_over(b, result, a)))
        return;

    gbx_separation other;
    try_faces(&other, a, b, rules.enough);
    other.meeting = GBX_MEET_AT_FACE_OF_A;
    other.normal = gbx_negated(other.normal);
    uint32_t face_of_a = other.face, face_of_b = result->face, of_a = UINT32_MAX, of_b = UINT32_MAX;
    if (other.distance > result->distance + rules.face_bias / 4) {
        *result = other;
        if (other.distance >= rules.enough ||
            (other.distance >= -rules.face_bias && has_vertex_over(a, result, b)))
            return;
    }
    /* For a contact, edges that are too far off to touch do not matter. */
    if (rules.face_bias) {
        of_a = vertices_near(b, face_of_b, a, rules.enough);
        of_b = vertices_near(a, face_of_a, b, rules.enough);
    }
    other.distance = result->distance + rules.face_bias;
    other.meeting = GBX_MEET_AT_POINT;
    try_edges(&other, a, of_a, b, of_b, rules.enough + rules.face_bias);
    if (other.meeting == GBX_MEET_AT_EDGES) *result = other;
}

void gbx_find_separation(gbx_separation *result, gbx_solid *a, gbx_solid *b,
                         gbx_separation_rules rules)
{
    if (a->shape.form == GBX_FORM_ROUND) {
        gbx_separate_round(result, &a->shape, b);
    } else if (b->shape.form == GBX_FORM_ROUND) {
        gbx_separate_round(result, &b->shape, a);
        result->normal = gbx_negated(result->normal);
    } else if (a->shape.form == GBX_FORM_BOX && b->shape.form == GBX_FORM_BOX) {
        gbx_separate_boxes(result, &a->shape, &b->shape, rules);
    } else {
        separate_faceted(result, a, b, rules);
    }
}
