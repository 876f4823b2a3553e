/* A floor that is divided for its light or its textures need not be divided for collision. */
#include <math.h>

#include "tools/base/containers.h"
#include "tools/cook/collision/bare_mesh.h"

typedef struct {
    gint64 plane[4]; /* rounded, so that triangles of one plane mostly agree */
    gbx_bare_triangle triangle;
} planar;

typedef struct {
    double u, v;
    gbx_point point;
} flat_point;

static int by_plane(gconstpointer a, gconstpointer b)
{
    return memcmp(((const planar *)a)->plane, ((const planar *)b)->plane, sizeof(gint64[4]));
}

static int by_position(gconstpointer first, gconstpointer second)
{
    const flat_point *a = first, *b = second;
    if (a->u != b->u) return a->u < b->u ? -1 : 1;
    return GBX_COMPARE(a->v, b->v);
}

/* How far `b` lies to the right of the line from `a` to `c`. */
static double bulge(const flat_point *a, const flat_point *b, const flat_point *c)
{
    return ((b->u - a->u) * (c->v - a->v) - (b->v - a->v) * (c->u - a->u)) /
           MAX(hypot(c->u - a->u, c->v - a->v), 1e-9);
}

static flat_point *at(GArray *points, guint index)
{
    return &g_array_index(points, flat_point, index % points->len);
}

/* Andrew's monotone chain: counter-clockwise, with no corner that is nearly straight. */
static GArray *convex_outline(GArray *points)
{
    const double straight_metres = 1e-4;
    GArray *ring = g_array_new(FALSE, FALSE, sizeof(flat_point));
    g_array_sort(points, by_position);
    for (int half = 0; half < 2; half++) {
        guint kept = ring->len;
        for (guint i = 0; i < points->len; i++) {
            const flat_point *next = at(points, half ? points->len - 1 - i : i);
            while (ring->len >= kept + 2 &&
                   bulge(at(ring, ring->len - 2), at(ring, ring->len - 1), next) <= 0)
                g_array_set_size(ring, ring->len - 1);
            g_array_append_vals(ring, next, 1);
        }
        g_array_set_size(ring, ring->len - 1);
    }
    for (guint i = ring->len; i-- > 0 && ring->len > 3;)
        if (bulge(at(ring, i + ring->len - 1), at(ring, i), at(ring, i + 1)) < straight_metres)
            g_array_remove_index(ring, i);
    return ring;
}

static bool add_as_fan(GArray *merged, const planar *patch, guint count)
{
    gbx_point normal, ignored;
    const gbx_point *first = patch->triangle.corners;
    if (count <= 2 || gbx_point_normal(&normal, first[0], first[1], first[2]) == 0) return false;
    gbx_point u = gbx_point_minus(first[1], first[0]);
    u = gbx_point_times(u, 1 / gbx_point_length(u));
    gbx_point v = gbx_point_cross(normal, u);

    g_autoptr(GArray) points = g_array_new(FALSE, FALSE, sizeof(flat_point));
    double area = 0, fan_area = 0;
    for (guint i = 0; i < count; i++) {
        const gbx_point *corners = patch[i].triangle.corners;
        area += gbx_point_normal(&ignored, corners[0], corners[1], corners[2]);
        for (const gbx_point *corner = corners; corner != corners + 3; corner++)
            g_array_append_vals(
                points,
                &(flat_point){gbx_point_dot(*corner, u), gbx_point_dot(*corner, v), *corner}, 1);
    }
    g_autoptr(GArray) ring = convex_outline(points);
    guint before = merged->len;
    for (guint i = 2; i < ring->len; i++) {
        gbx_bare_triangle part = {{at(ring, 0)->point, at(ring, i - 1)->point, at(ring, i)->point},
                                  patch->triangle.owner,
                                  patch->triangle.flags};
        fan_area += gbx_point_normal(&ignored, part.corners[0], part.corners[1], part.corners[2]);
        g_array_append_val(merged, part);
    }
    /* A hole or a notch would make the fan larger. */
    if (merged->len - before < count && fabs(fan_area - area) < MIN(1e-5 * area, 1e-3)) return true;
    g_array_set_size(merged, before);
    return false;
}

void gbx_bare_mesh_merge_flats(GArray *triangles)
{
    g_autoptr(GArray) sorted = g_array_sized_new(FALSE, FALSE, sizeof(planar), triangles->len);
    for (guint i = 0; i < triangles->len; i++) {
        const gbx_bare_triangle *triangle = &g_array_index(triangles, gbx_bare_triangle, i);
        gbx_point normal;
        gbx_point_normal(&normal, triangle->corners[0], triangle->corners[1], triangle->corners[2]);
        planar item = {{lround(normal.x * 1e5), lround(normal.y * 1e5), lround(normal.z * 1e5),
                        lround(gbx_point_dot(normal, triangle->corners[0]) * 2048)},
                       *triangle};
        g_array_append_val(sorted, item);
    }
    g_array_sort(sorted, by_plane);
    g_array_set_size(triangles, 0);
    for (guint first = 0, count; first < sorted->len; first += count) {
        const planar *patch = &g_array_index(sorted, planar, first);
        for (count = 1; first + count < sorted->len && by_plane(patch, patch + count) == 0;)
            count++;
        if (add_as_fan(triangles, patch, count)) continue;
        for (guint i = 0; i < count; i++) g_array_append_val(triangles, patch[i].triangle);
    }
}
