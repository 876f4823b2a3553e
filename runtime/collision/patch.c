#include "runtime/collision/patch.h"

enum { MOST_CLIPPED = 2 * GBX_HULL_MOST_VERTICES };

static uint32_t deepest_vertex(const gbx_solid *solid, gbx_vec3 normal)
{
    uint32_t deepest = 0;
    int32_t least = INT32_MAX;
    for (uint32_t i = 0; i < solid->vertex_count; i++) {
        int32_t height = gbx_along(normal, solid->vertices[i]);
        if (height < least) least = height, deepest = i;
    }
    return deepest;
}

static bool has_corner(const gbx_solid *solid, uint32_t face, uint32_t vertex)
{
    const uint8_t *ring = solid->corners + solid->faces[face].first_corner;
    for (uint32_t i = 0; i < solid->faces[face].corner_count; i++)
        if (ring[i] == vertex) return true;
    return false;
}

/* On a hull, the face that lies flattest may lack the corner that touches. */
static uint32_t face_against(const gbx_solid *solid, gbx_vec3 normal)
{
    bool is_hull = solid->shape.form == GBX_FORM_HULL;
    uint32_t best = 0, deepest = is_hull ? deepest_vertex(solid, normal) : 0;
    int32_t least = INT32_MAX;
    for (uint32_t face = 0; face < solid->face_count; face++) {
        const gbx_vec3 *own = &solid->normals[face];
        int32_t agreement = own->x * normal.x + own->y * normal.y + own->z * normal.z;
        if (agreement >= least || (is_hull && !has_corner(solid, face, deepest))) continue;
        least = agreement;
        best = face;
    }
    return best;
}

static void add_crossing(gbx_touch *crossing, const gbx_touch *inside, int64_t inside_by,
                         const gbx_touch *outside, int64_t outside_by)
{
    int32_t fraction = gbx_fraction(inside_by, inside_by - outside_by);
    crossing->at = gbx_part_way(inside->at, gbx_minus(outside->at, inside->at), fraction);
    crossing->gap = inside->gap + gbx_fraction_of(fraction, outside->gap - inside->gap);
}

/* Puts what lies to the left of an edge in `kept`, unless that is all. Returns the new count. */
static uint32_t clip(gbx_touch *kept, const gbx_touch *points, uint32_t count, gbx_flat_view view,
                     const gbx_vec3 *from, const gbx_vec3 *to, bool slivers, bool *changed)
{
    int32_t u = gbx_part(from, view.u), v = gbx_part(from, view.v);
    int32_t way_u = gbx_part(to, view.u) - u, way_v = gbx_part(to, view.v) - v;
    /* Equal boxes in a stack overhang by a hair, which is not worth a cut. */
    int32_t hair = GBX_FX(0.003) * gbx_max(gbx_abs(way_u), gbx_abs(way_v));
    int64_t inside_by[MOST_CLIPPED];
    bool counts = slivers;
    *changed = false;
    for (uint32_t i = 0; i < count; i++) {
        inside_by[i] = gbx_turning(way_u, way_v, gbx_part(&points[i].at, view.u) - u,
                                   gbx_part(&points[i].at, view.v) - v);
        *changed |= inside_by[i] < -hair;
        counts |= inside_by[i] > hair;
    }
    if (!counts) return 0;
    if (!*changed) return count;
    gbx_touch *next = kept;
    for (uint32_t i = 0, last = count - 1; i < count && next < kept + MOST_CLIPPED - 1;
         last = i++) {
        bool inside = inside_by[i] >= 0;
        if (inside != (inside_by[last] >= 0)) {
            uint32_t in = inside ? i : last, out = inside ? last : i;
            add_crossing(next++, &points[in], inside_by[in], &points[out], inside_by[out]);
        }
        if (inside) *next++ = points[i];
    }
    return (uint32_t)(next - kept);
}

/* Lays the other solid's facing side on a face, and cuts it to that face's outline. */
static void patch_on_face(gbx_patch *patch, const gbx_solid *own, uint32_t face,
                          const gbx_solid *other, int32_t margin, bool slivers)
{
    gbx_vec3 normal = own->normals[face], outline[GBX_HULL_MOST_VERTICES];
    gbx_touch buffers[2][MOST_CLIPPED], *points = buffers[0], *spare = buffers[1];
    gbx_vec3 origin = gbx_plus(own->shape.center, *gbx_point_on_face(own, face));
    uint32_t count =
        gbx_solid_face(other, face_against(other, normal), &other->shape.center, outline);
    for (uint32_t i = 0; i < count; i++) {
        int32_t gap = gbx_along(normal, gbx_minus(outline[i], origin));
        points[i] = (gbx_touch){gbx_minus(outline[i], gbx_times(normal, gap)), gap};
    }
    uint32_t sides = gbx_solid_face(own, face, &own->shape.center, outline);
    gbx_flat_view view = gbx_flat_view_of(&normal);
    for (uint32_t i = 0, last = sides - 1; i < sides && count; last = i++) {
        bool changed;
        count = clip(spare, points, count, view, &outline[last], &outline[i], slivers, &changed);
        if (!changed) continue;
        gbx_touch *kept = spare;
        spare = points;
        points = kept;
    }
    uint32_t near = 0;
    for (uint32_t i = 0; i < count; i++)
        if (points[i].gap < margin) points[near++] = points[i];
    gbx_choose_points(patch, points, near);
}

/* Where A's edge passes over B's. */
static gbx_vec3 edge_crossing(const gbx_solid *a, const gbx_solid *b, const gbx_separation *found)
{
    gbx_vec3 from = gbx_plus(a->shape.center, a->vertices[found->edge_of_a[0]]);
    gbx_vec3 way = gbx_minus(a->vertices[found->edge_of_a[1]], a->vertices[found->edge_of_a[0]]);
    gbx_vec3 on_b = b->vertices[found->edge_of_b[0]];
    gbx_vec3 side = gbx_across(found->normal, gbx_minus(b->vertices[found->edge_of_b[1]], on_b));
    int64_t part = gbx_wide_dot(side, gbx_minus(gbx_plus(b->shape.center, on_b), from));
    int64_t whole = gbx_wide_dot(side, way);
    return gbx_part_way(from, way,
                        whole < 0 ? gbx_fraction(-part, -whole) : gbx_fraction(part, whole));
}

void gbx_find_patch(gbx_patch *patch, gbx_solid *a, gbx_solid *b, const gbx_separation *separation,
                    int32_t margin, bool slivers)
{
    patch->normal = separation->normal;
    patch->count = separation->distance < margin;
    if (patch->count == 0) return;
    if (separation->meeting == GBX_MEET_AT_POINT) {
        patch->points[0] = (gbx_touch){separation->point, separation->distance};
        return;
    }
    gbx_solid_unfold(a);
    gbx_solid_unfold(b);
    if (separation->meeting == GBX_MEET_AT_EDGES)
        patch->points[0] = (gbx_touch){edge_crossing(a, b, separation), separation->distance};
    else if (separation->meeting == GBX_MEET_AT_FACE_OF_A)
        patch_on_face(patch, a, separation->face, b, margin, slivers);
    else
        patch_on_face(patch, b, separation->face, a, margin, slivers);
}

/* The deepest; among nearly equal ones, the one farthest to a side, so the choice is steady. */
static uint32_t first_point(const gbx_touch *points, uint32_t count, gbx_flat_view view)
{
    uint32_t best = 0;
    int32_t most = INT32_MIN;
    for (uint32_t i = 0; i < count; i++) {
        gbx_vec3 from_first = gbx_minus(points[i].at, points->at);
        /* A metre to the side is worth no more than 4 mm of depth. */
        int32_t score = gbx_part(&from_first, view.u) / 256 + gbx_part(&from_first, view.v) / 512 -
                        points[i].gap;
        if (score <= most) continue;
        most = score;
        best = i;
    }
    return best;
}

void gbx_choose_points(gbx_patch *patch, const gbx_touch *points, uint32_t count)
{
    if (count <= GBX_PATCH_POINTS) {
        for (uint32_t i = 0; i < count; i++) patch->points[i] = points[i];
        patch->count = count;
        return;
    }
    gbx_flat_view view = gbx_flat_view_of(&patch->normal);
    const gbx_touch *first = &points[first_point(points, count, view)];
    int32_t u[MOST_CLIPPED], v[MOST_CLIPPED];
    int64_t farthest = 0;
    uint32_t far_place = 0;
    const gbx_touch *far = first, *left = first, *right = first;
    for (uint32_t i = 0; i < count; i++) {
        /* A point that bears no weight yet counts as nearer, so that it displaces none that does.
         */
        const int32_t halving_gap = GBX_FX(0.002);
        gbx_vec3 way = gbx_minus(points[i].at, first->at);
        int32_t spare = gbx_max(points[i].gap - gbx_max(first->gap, 0), 0);
        int32_t weight = halving_gap * GBX_UNIT / (halving_gap + spare);
        u[i] = gbx_share(weight, gbx_part(&way, view.u));
        v[i] = gbx_share(weight, gbx_part(&way, view.v));
        int64_t square = gbx_turning(u[i], -v[i], v[i], u[i]);
        if (square <= farthest) continue;
        farthest = square;
        far = &points[far_place = i];
    }
    int64_t most = 0, least = 0;
    for (uint32_t i = 0; i < count; i++) {
        int64_t area = gbx_turning(u[far_place], v[far_place], u[i], v[i]);
        if (area > most) most = area, left = &points[i];
        if (area < least) least = area, right = &points[i];
    }
    const gbx_touch *chosen[] = {far, left, right};
    patch->points[0] = *first;
    patch->count = 1;
    for (int i = 0; i < 3; i++)
        if (chosen[i] != first) patch->points[patch->count++] = *chosen[i];
}

gbx_vec3 gbx_patch_middle(const gbx_patch *patch)
{
    static const int32_t shares[] = {0, GBX_UNIT, GBX_UNIT / 2, GBX_UNIT / 3, GBX_UNIT / 4};
    gbx_vec3 first = patch->points[0].at, sum = {0};
    for (uint32_t i = 1; i < patch->count; i++)
        sum = gbx_plus(sum, gbx_minus(patch->points[i].at, first));
    return gbx_plus(first, gbx_times(sum, shares[patch->count]));
}
