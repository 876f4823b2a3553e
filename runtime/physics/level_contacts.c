/* A body against the static triangles. Triangles that face the same way make one contact, and only
 * sharp edges can catch it. */
#include "runtime/collision/candidates.h"
#include "runtime/physics/manifold.h"

enum { MOST_SURFACES = 6, MOST_POINTS = 12 };

/* The cosines within which normals count as one, and an edge as part of its face. */
enum { SAME_SURFACE = GBX_UNIT * 996 / 1000, NEARLY_FLAT = GBX_UNIT * 99 / 100 };

/* A body that reaches no farther than this below a face can only be resting on it. */
enum { GRAZING = GBX_FX(0.008) };

typedef struct {
    gbx_proxy *owner;
    gbx_vec3 normal;
    uint32_t count;
    gbx_touch points[MOST_POINTS];
} surface;

typedef struct {
    gbx_solid *body, triangle;
    const gbx_reach *reach;
    gbx_proxy *owner;
    uint32_t sharp_edges;
    uint32_t surface_count;
    surface surfaces[MOST_SURFACES];
} gathering;

static int32_t least_gap(const gbx_touch *points, uint32_t count)
{
    int32_t least = INT32_MAX;
    for (uint32_t i = 0; i < count; i++) least = gbx_min(least, points[i].gap);
    return least;
}

/* The farthest gives way to a nearer one. NULL if the new one is the farthest. */
static surface *make_room(gathering *job, int32_t gap)
{
    surface *farthest = NULL;
    for (surface *each = job->surfaces; each != job->surfaces + MOST_SURFACES; each++) {
        int32_t own = least_gap(each->points, each->count);
        if (own > gap) gap = own, farthest = each;
    }
    gbx_physics.counters.contacts_refused += gap < GRAZING;
    return farthest;
}

static surface *surface_for(gathering *job, const gbx_vec3 *normal, int32_t gap)
{
    surface *each = job->surfaces;
    for (; each != job->surfaces + job->surface_count; each++)
        if (each->owner == job->owner && gbx_along_short(each->normal, *normal) > SAME_SURFACE)
            return each;
    if (job->surface_count < MOST_SURFACES)
        job->surface_count++;
    else if (!(each = make_room(job, gap)))
        return NULL;
    each->owner = job->owner;
    each->normal = *normal;
    each->count = 0;
    return each;
}

static void thin_out(gbx_patch *patch, surface *gathered)
{
    patch->normal = gathered->normal;
    gbx_choose_points(patch, gathered->points, gathered->count);
    for (gathered->count = 0; gathered->count < patch->count; gathered->count++)
        gathered->points[gathered->count] = patch->points[gathered->count];
}

static void add_points(gathering *job, const gbx_vec3 *normal, const gbx_touch *points,
                       uint32_t count)
{
    if (count == 0) return;
    surface *gathered = surface_for(job, normal, least_gap(points, count));
    if (!gathered) return;
    for (const gbx_touch *point = points; point != points + count; point++) {
        gbx_patch spare;
        uint32_t place = 0;
        if (gathered->count == MOST_POINTS) thin_out(&spare, gathered);
        while (place < gathered->count &&
               gbx_largest_part(gbx_minus(gathered->points[place].at, point->at)) > GRAZING)
            place++;
        if (place == gathered->count)
            gathered->count++;
        else if (gathered->points[place].gap <= point->gap)
            continue;
        gathered->points[place] = *point;
    }
}

/* Whether the part of the triangle that reaches farthest in a direction has a sharp edge. */
static bool is_sharp_towards(const gathering *job, gbx_vec3 unit)
{
    static const uint8_t edges_at_corners[8] = {0, 5, 3, 1, 6, 4, 2, 0};
    int32_t reach[3], farthest = INT32_MIN;
    for (int i = 0; i < 3; i++) {
        reach[i] = gbx_along(unit, job->triangle.vertices[i]);
        farthest = gbx_max(farthest, reach[i]);
    }
    uint32_t corners = 0;
    for (int i = 0; i < 3; i++) corners |= (uint32_t)(reach[i] > farthest - GRAZING) << i;
    return edges_at_corners[corners] & job->sharp_edges;
}

/* The body's facing side, cut to the triangle. Nothing, if any of that is more than `depth` in. */
static void meet_face(gathering *job, int32_t margin, int32_t depth)
{
    gbx_patch patch;
    gbx_find_patch(&patch, job->body, &job->triangle,
                   &(gbx_separation){0, job->triangle.normals[0], GBX_MEET_AT_FACE_OF_B, 0}, margin,
                   false);
    if (least_gap(patch.points, patch.count) >= -depth)
        add_points(job, &patch.normal, patch.points, patch.count);
}

typedef enum { FRONT, BACK } side;

/* Returns how far apart they are if the shortest way out leads over an edge that is not sharp, and
 * so makes no contact. Otherwise it returns INT32_MAX. */
static int32_t meet_exactly(gathering *job, side from, bool grazing)
{
    gbx_separation separation;
    gbx_patch patch;
    gbx_vec3 shift, face = job->triangle.normals[from];
    gbx_find_separation(&separation, job->body, &job->triangle, gbx_contact_rules(job->reach));
    const int32_t distance = separation.distance;
    gbx_patch_ahead(&patch, &shift, &separation, job->body, &job->triangle, job->reach);
    if (patch.count == 0) return INT32_MAX;
    int32_t flatness = gbx_along_short(face, patch.normal);
    if (grazing || (flatness < GBX_UNIT - 2 && !is_sharp_towards(job, patch.normal))) {
        if (flatness < NEARLY_FLAT) return distance;
        patch.normal = face;
    }
    add_points(job, &patch.normal, patch.points, patch.count);
    return INT32_MAX;
}

/* For a body with faces that reaches below the triangle's plane. Even the crest of a smooth hill
 * can bear it between its corners. */
static void meet_between_corners(gathering *job)
{
    const int32_t distance = meet_exactly(job, FRONT, false);
    /* What is much deeper than their overlap lies beside a wall below the triangle. */
    if (distance < job->reach->margin)
        meet_face(job, job->reach->margin, GRAZING + 4 * gbx_max(-distance, 0));
}

/* Mostly the body's corners over the triangle are all that touch it. */
static void meet_corners(gathering *job, gbx_vec3 center, int32_t height)
{
    const gbx_solid *body = job->body, *triangle = &job->triangle;
    gbx_vec3 normal = triangle->normals[0];
    gbx_flat_view view = gbx_flat_view_of(&normal);
    int32_t closing = gbx_max(-gbx_along(normal, job->reach->way), 0);
    int32_t margin = job->reach->margin + closing, lowest = 0;
    gbx_touch points[GBX_HULL_MOST_VERTICES];
    uint32_t count = 0, passed_by_any = 0;
    for (const gbx_vec3 *vertex = body->vertices; vertex != body->vertices + body->vertex_count;
         vertex++) {
        int32_t gap = height + gbx_along(normal, *vertex);
        if (gap >= margin) continue;
        /* Where it will go through the plane, or where the body goes through to it. */
        gbx_vec3 crossing = gbx_plus(center, *vertex);
        if (gap > job->reach->margin)
            crossing = gbx_part_way(crossing, job->reach->way, gbx_fraction(gap, closing));
        else if (gap < -GRAZING)
            crossing = gbx_part_way(center, *vertex, gbx_fraction(height, height - gap));
        uint32_t passed = gbx_edges_passed(triangle->vertices, 3, view, &crossing, GRAZING);
        passed_by_any |= passed;
        lowest = gbx_min(lowest, gap);
        if (!passed) points[count++] = (gbx_touch){gbx_plus(body->shape.center, *vertex), gap};
    }
    if (lowest < -GRAZING) {
        add_points(job, &normal, points, count);
        if (job->sharp_edges || passed_by_any) meet_between_corners(job);
    } else if (passed_by_any & job->sharp_edges) {
        meet_face(job, margin, INT32_MAX);
    } else {
        add_points(job, &normal, points, count);
    }
}

static void meet_triangle(gathering *job)
{
    const gbx_solid *triangle = &job->triangle;
    const gbx_shape *shape = &job->body->shape;
    gbx_vec3 center = gbx_minus(shape->center, triangle->shape.center),
             normal = triangle->normals[0];
    int32_t height = gbx_along(normal, gbx_minus(center, triangle->vertices[0]));
    /* From behind it is mostly the far side of something solid, unless the body is right over it.
     */
    if (height < 0) {
        gbx_vec3 foot = gbx_minus(center, gbx_times(normal, height));
        if (!gbx_edges_passed(triangle->vertices, 3, gbx_flat_view_of(&normal), &foot, GRAZING))
            meet_exactly(job, BACK, true);
    } else if (shape->form == GBX_FORM_ROUND) {
        int32_t lowest =
            height - shape->half.x - gbx_share(gbx_abs(normal.y), gbx_round_stem(shape));
        if (lowest < job->reach->margin + gbx_max(-gbx_along(normal, job->reach->way), 0))
            meet_exactly(job, FRONT, lowest > -GRAZING / 4 && lowest < GRAZING);
    } else {
        gbx_solid_unfold(job->body);
        meet_corners(job, center, height);
    }
}

void gbx_find_level_contacts(gbx_rigid *rigid, gbx_solid *solid, const gbx_box *bounds,
                             const gbx_reach *reach)
{
    gathering job;
    job.body = solid;
    job.reach = reach;
    job.surface_count = 0;
    gbx_filter filter = gbx_filter_of(rigid->proxy);
    gbx_triangle_search search;
    gbx_search_triangles(&search, &gbx_collision.scene->solids, bounds);
    for (const gbx_static_triangle *triangle; (triangle = gbx_next_triangle(&search));) {
        job.owner = gbx_proxy_of_triangle(triangle);
        if (!gbx_filter_passes(&filter, job.owner)) continue;
        job.sharp_edges = triangle->flags & GBX_TRIANGLE_SHARP_EDGES;
        gbx_solid_from_triangle(&job.triangle, triangle, search.vertices);
        gbx_collision.counters.triangles_tested++;
        meet_triangle(&job);
    }
    for (surface *each = job.surfaces; each != job.surfaces + job.surface_count; each++) {
        gbx_patch patch;
        thin_out(&patch, each);
        gbx_manifold_found(rigid, each->owner, &patch, &(gbx_vec3){0});
    }
}
