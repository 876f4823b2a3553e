/* A hull grows from a tetrahedron by the point that is farthest outside. It has so few vertices
 * that its faces can be found by trying every three. */
#include "tools/cook/collision/hull.h"

#include <math.h>

#include "tools/cook/blob.h"

typedef struct {
    gbx_point normal;
    double offset;
    guint32 members; /* a bit for each vertex on it */
} plane;

typedef struct {
    gbx_point vertices[GBX_HULL_MOST_VERTICES];
    guint count;
    GArray *planes;
} solid;

static plane *plane_at(const solid *hull, guint index)
{
    return &g_array_index(hull->planes, plane, index);
}

/* Of two faces where one's vertices are all on the other, the larger stays. */
static void add_plane(solid *hull, plane added)
{
    for (guint i = hull->planes->len; i-- > 0;) {
        guint32 known = plane_at(hull, i)->members;
        if ((added.members & ~known) == 0) return;
        if ((known & ~added.members) == 0) g_array_remove_index(hull->planes, i);
    }
    g_array_append_val(hull->planes, added);
}

static void try_plane(solid *hull, gbx_point a, gbx_point b, gbx_point c, double tolerance)
{
    plane tried = {0};
    if (gbx_point_normal(&tried.normal, a, b, c) < 1e-12) return;
    tried.offset = gbx_point_dot(tried.normal, a);
    for (guint i = 0; i < hull->count; i++) {
        double height = gbx_point_dot(tried.normal, hull->vertices[i]) - tried.offset;
        if (height > tolerance) return;
        if (height >= -tolerance) tried.members |= 1U << i;
    }
    add_plane(hull, tried);
}

static void find_planes(solid *hull, double tolerance)
{
    const gbx_point *at = hull->vertices;
    g_array_set_size(hull->planes, 0);
    for (guint a = 0; a < hull->count; a++)
        for (guint b = a + 1; b < hull->count; b++)
            for (guint c = a + 1; c < hull->count; c++)
                if (c != b) try_plane(hull, at[a], at[b], at[c], tolerance);
}

/* From the point, the line or the plane that the hull is so far, or from the solid. */
static double distance_from(const solid *hull, gbx_point point)
{
    if (hull->count == 0) return gbx_point_length(point);
    const gbx_point *at = hull->vertices;
    gbx_point normal, away = gbx_point_minus(point, at[0]);
    if (hull->count == 1) return gbx_point_length(away);
    if (hull->count == 2)
        return gbx_point_normal(&normal, at[0], at[1], point) /
               gbx_point_length(gbx_point_minus(at[1], at[0]));
    if (hull->count == 3) return fabs(gbx_point_dot(plane_at(hull, 0)->normal, away));
    double farthest = 0;
    for (guint i = 0; i < hull->planes->len; i++)
        farthest = MAX(farthest,
                       gbx_point_dot(plane_at(hull, i)->normal, point) - plane_at(hull, i)->offset);
    return farthest;
}

/* Among equally distant points it takes the farthest from the centre, which is a true corner. */
static double find_farthest(const solid *hull, const GArray *points, gbx_point *farthest)
{
    double most = -1;
    for (guint i = 0; i < points->len; i++) {
        gbx_point point = g_array_index(points, gbx_point, i);
        double distance = distance_from(hull, point) + 1e-6 * gbx_point_length(point);
        if (distance <= most) continue;
        most = distance;
        *farthest = point;
    }
    return most;
}

/* Appends a face's vertices counter-clockwise, and returns their area's normal. */
static gbx_point add_corners(GByteArray *corners, const solid *hull, const plane *face)
{
    guint8 ring[GBX_HULL_MOST_VERTICES];
    guint count = 0;
    for (guint8 i = 0; i < hull->count; i++) {
        if (!(face->members >> i & 1)) continue;
        guint place = count++;
        for (gbx_point normal; place > 1; place--) {
            gbx_point_normal(&normal, hull->vertices[ring[0]], hull->vertices[ring[place - 1]],
                             hull->vertices[i]);
            if (gbx_point_dot(normal, face->normal) > 0) break;
            ring[place] = ring[place - 1];
        }
        ring[place] = i;
    }
    gbx_point sum = {0};
    for (guint i = 0; i < count; i++)
        sum = gbx_point_minus(
            sum, gbx_point_cross(hull->vertices[ring[(i + 1) % count]], hull->vertices[ring[i]]));
    g_byte_array_append(corners, ring, count);
    return gbx_point_times(sum, 1 / gbx_point_length(sum));
}

/* False unless every edge joins exactly two faces, and the faces close up. */
static bool find_edges(GArray *edges, const solid *hull, const gbx_hull_face *faces,
                       const guint8 *corners)
{
    guint8 face_after[GBX_HULL_MOST_VERTICES][GBX_HULL_MOST_VERTICES] = {0};
    for (guint face = 0; face < hull->planes->len; face++) {
        const guint8 *ring = corners + faces[face].first_corner;
        for (guint i = 0, count = faces[face].corner_count; i < count; i++) {
            guint8 *user = &face_after[ring[i]][ring[(i + 1) % count]];
            if (*user) return false;
            *user = (guint8)(face + 1);
        }
    }
    for (guint8 from = 0; from < hull->count; from++) {
        for (guint8 to = 0; to < from; to++) {
            guint8 left = face_after[from][to], right = face_after[to][from];
            if (!left != !right) return false;
            gbx_hull_edge edge = {from, to, (guint8)(left - 1), (guint8)(right - 1)};
            if (left) g_array_append_val(edges, edge);
        }
    }
    return hull->count + hull->planes->len == edges->len + 2;
}

/* Sums the moments of the tetrahedra between the origin and each face. */
static void weigh(gbx_point *center, gbx_point *bulk, const solid *hull, const gbx_hull_face *faces,
                  const guint8 *corners)
{
    double volume = 0, first[3] = {0}, second[3] = {0};
    for (guint face = 0; face < hull->planes->len; face++) {
        const guint8 *ring = corners + faces[face].first_corner;
        for (guint i = 2; i < faces[face].corner_count; i++) {
            gbx_point a = hull->vertices[ring[0]], b = hull->vertices[ring[i - 1]],
                      c = hull->vertices[ring[i]];
            const double parts[3][3] = {{a.x, b.x, c.x}, {a.y, b.y, c.y}, {a.z, b.z, c.z}};
            double weight = gbx_point_dot(a, gbx_point_cross(b, c));
            volume += weight;
            for (int axis = 0; axis < 3; axis++) {
                const double *at = parts[axis], sum = at[0] + at[1] + at[2];
                first[axis] += weight * sum / 4;
                second[axis] +=
                    weight * (sum * sum + at[0] * at[0] + at[1] * at[1] + at[2] * at[2]) / 20;
            }
        }
    }
    for (int axis = 0; axis < 3; axis++) {
        first[axis] /= volume;
        second[axis] = sqrt(3 * MAX(second[axis] / volume - first[axis] * first[axis], 0));
    }
    *center = (gbx_point){first[0], first[1], first[2]};
    *bulk = (gbx_point){second[0], second[1], second[2]};
}

/* NULL if the faces do not make a closed solid. `origin` is where its points are measured from. */
static GBytes *write_hull(const solid *hull, gbx_point origin)
{
    gbx_hull_face faces[GBX_HULL_MOST_FACES];
    g_autoptr(GByteArray) corners = g_byte_array_new();
    g_autoptr(GArray) edges = g_array_new(FALSE, FALSE, sizeof(gbx_hull_edge));
    if (hull->planes->len > GBX_HULL_MOST_FACES) return NULL;
    for (guint i = 0; i < hull->planes->len; i++) {
        guint first = corners->len;
        gbx_point normal = add_corners(corners, hull, plane_at(hull, i));
        if (corners->len > G_MAXUINT8) return NULL;
        faces[i] = (gbx_hull_face){gbx_point_to_unit(normal), (guint8)first,
                                   (guint8)(corners->len - first)};
    }
    if (!find_edges(edges, hull, faces, corners->data)) return NULL;

    gbx_point center, bulk;
    weigh(&center, &bulk, hull, faces, corners->data);
    gbx_vec3 vertices[GBX_HULL_MOST_VERTICES];
    for (guint i = 0; i < hull->count; i++)
        vertices[i] = gbx_point_to_fixed(gbx_point_minus(hull->vertices[i], center));
    GByteArray *blob = g_byte_array_new();
    gbx_hull header = {(guint8)hull->count, (guint8)hull->planes->len, (guint8)edges->len};
    header.center = gbx_point_to_fixed(gbx_point_plus(center, origin));
    header.bulk = gbx_point_to_fixed(bulk);
    gbx_blob_add(blob, NULL, sizeof header);
    header.vertices_at = gbx_blob_add(blob, vertices, hull->count * sizeof *vertices);
    header.faces_at = gbx_blob_add(blob, faces, hull->planes->len * sizeof *faces);
    header.edges_at = gbx_blob_add_array(blob, edges);
    header.corners_at = gbx_blob_add(blob, corners->data, corners->len);
    return gbx_blob_finish(blob, &header, sizeof header);
}

/* A vertex that later ones have left within a face or an edge is on fewer than three faces. */
static void drop_false_corners(solid *hull, double tolerance)
{
    for (guint vertex = hull->count; vertex-- > 0;) {
        guint faces = 0;
        for (guint i = 0; i < hull->planes->len; i++)
            faces += plane_at(hull, i)->members >> vertex & 1;
        if (faces >= 3 || hull->count == 4) continue;
        hull->vertices[vertex] = hull->vertices[--hull->count];
        find_planes(hull, tolerance);
    }
}

GBytes *gbx_cook_hull(const GArray *triangles, gbx_point center, double *shortfall)
{
    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(gbx_point));
    double radius = 0, outside = 0;
    for (guint i = 0; i < 3 * triangles->len; i++) {
        gbx_point point = gbx_point_minus(
            g_array_index(triangles, gbx_bare_triangle, i / 3).corners[i % 3], center);
        radius = MAX(radius, gbx_point_length(point));
        g_array_append_val(points, point);
    }
    g_autoptr(GArray) planes = g_array_new(FALSE, FALSE, sizeof(plane));
    solid hull = {.planes = planes};
    const double negligible = MAX(radius / 200, 0.001), exact = radius * 1e-9;
    for (gbx_point next = {0}; (outside = find_farthest(&hull, points, &next)) > negligible &&
                               hull.count < GBX_HULL_MOST_VERTICES;) {
        hull.vertices[hull.count++] = next;
        find_planes(&hull, exact);
    }
    if (hull.count < 4) return NULL;
    *shortfall = outside / (2 * radius);

    /* Nearly flat faces are joined, so that a body can rest on them, if that leaves a solid. */
    const double tolerances[] = {negligible / 4, negligible / 64, exact};
    GBytes *written = NULL;
    for (guint i = 0; i < G_N_ELEMENTS(tolerances) && !written; i++) {
        solid tried = hull;
        find_planes(&tried, tolerances[i]);
        drop_false_corners(&tried, tolerances[i]);
        written = write_hull(&tried, center);
    }
    return written;
}
