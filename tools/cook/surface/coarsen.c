/* Simplifies to an error, by collapsing edges or by merging the points in each cell of a grid:
 * whichever leaves fewer triangles. */
#include <cglm/cglm.h>

#include "tools/base/containers.h"
#include "tools/cook/surface/simplify.h"

#define NO_POINT G_MAXUINT32

static float distance_to_side(vec3 from, vec3 to)
{
    vec3 side, nearest;
    glm_vec3_sub(to, from, side);
    const float along = -glm_vec3_dot(from, side) / MAX(glm_vec3_norm2(side), 1);
    glm_vec3_lerpc(from, to, along, nearest);
    return glm_vec3_norm(nearest);
}

static bool is_near_triangle(const gbx_surface *surface, guint32 point, const guint32 points[3],
                             float reach)
{
    vec3 corners[3], normal;
    for (int i = 0; i < 3; i++)
        gbx_edge_vector(surface, &(gbx_corner){point}, &(gbx_corner){points[i]}, corners[i]);
    for (int axis = 0; axis < 3; axis++) {
        vec3 parts = {corners[0][axis], corners[1][axis], corners[2][axis]};
        if (glm_vec3_min(parts) > reach || glm_vec3_max(parts) < -reach) return false;
    }
    gbx_area_vector(surface, &(gbx_corner){points[0]}, &(gbx_corner){points[1]},
                    &(gbx_corner){points[2]}, normal);
    bool is_over = true;
    for (int i = 0; i < 3; i++) {
        vec3 turn;
        if (distance_to_side(corners[i], corners[(i + 1) % 3]) <= reach) return true;
        glm_vec3_cross(corners[i], corners[(i + 1) % 3], turn);
        is_over = is_over && glm_vec3_dot(turn, normal) > 0;
    }
    return is_over && fabsf(glm_vec3_dot(corners[0], normal)) <= reach * glm_vec3_norm(normal);
}

/* meshoptimizer's error is a mean, by which it would shrink a thin flag to nothing. */
static bool passes_every_point(const gbx_surface *surface, const guint32 *points, size_t count,
                               float reach)
{
    g_autofree bool *passed = g_new0(bool, surface->points->len);
    for (size_t i = 0; i < count; i++) passed[points[i]] = true;
    size_t last = 0; /* the triangle that passed the last point, and is likely near the next */
    for (guint i = 0; i < 3 * surface->faces->len; i++) {
        const guint32 point = gbx_corner_number(surface->faces, i)->point;
        for (size_t tried = 0; tried < count && !passed[point]; tried += 3) {
            passed[point] = is_near_triangle(surface, point, points + last, reach);
            if (!passed[point]) last = (last + 3) % count;
        }
        if (!passed[point]) return false;
    }
    return true;
}

/* Collapsing edges minds only shape and seams. It would wipe light and paint off a flat wall, and
 * the elbow off a straight arm. */
static bool may_collapse(const gbx_surface *surface)
{
    for (guint i = 0; i < 3 * surface->faces->len; i++) {
        const gbx_corner *own = gbx_corner_number(surface->faces, i),
                         *first = gbx_corner_number(surface->faces, i / 3 * 3);
        if (!glm_vec3_eqv((float *)own->color, (float *)first->color) ||
            gbx_corner_bone(surface, own) != gbx_corner_bone(surface, first))
            return false;
    }
    return !surface->baked_tint;
}

/* For each point, the nearest of the kept ones, if any is within reach. */
static guint32 *find_clusters(const gbx_surface *surface, const guint32 *points, size_t count,
                              float reach)
{
    const gbx_grid_point *all = &g_array_index(surface->points, gbx_grid_point, 0);
    guint32 *clusters = g_new(guint32, surface->points->len);
    g_autoptr(GArray) kept = g_array_new(FALSE, FALSE, sizeof(guint32));
    memset(clusters, 0xFF, surface->points->len * sizeof *clusters);
    for (size_t i = 0; i < count; i++) {
        if (clusters[points[i]] == NO_POINT) g_array_append_val(kept, points[i]);
        clusters[points[i]] = points[i];
    }
    for (guint32 point = 0; point < surface->points->len; point++) {
        float least = reach;
        for (guint i = 0; i < kept->len && clusters[point] != point; i++) {
            const guint32 other = g_array_index(kept, guint32, i);
            if ((float)ABS(all[other].at[0] - all[point].at[0]) >= least) continue;
            const float distance =
                gbx_edge_length(surface, &(gbx_corner){point}, &(gbx_corner){other});
            if (distance >= least) continue;
            least = distance;
            clusters[point] = other;
        }
    }
    return clusters;
}

static float area_of(const gbx_surface *surface, const gbx_face *face)
{
    vec3 normal;
    gbx_area_vector(surface, &face->corners[0], &face->corners[1], &face->corners[2], normal);
    return glm_vec3_norm(normal);
}

static int largest_first(gconstpointer a, gconstpointer b, gpointer surface)
{
    const float left = area_of(surface, a), right = area_of(surface, b);
    return GBX_COMPARE(right, left);
}

static bool look_alike(gbx_corner a, gbx_corner b)
{
    return glm_vec3_distance(a.normal, b.normal) < 0.6F && glm_vec2_distance(a.uv, b.uv) < 0.04F &&
           glm_vec3_distance(a.color, b.color) + glm_vec3_distance(a.light, b.light) < 0.2F;
}

/* Has its corners share what they can with a face that was kept. False if that is its double. */
static bool blend_in(gbx_face *face, const gbx_face *kept)
{
    int sides_shared = 0;
    for (int i = 0; i < 9; i++) {
        gbx_corner *own = &face->corners[i / 3];
        const gbx_corner *other = &kept->corners[i % 3];
        if (own->point != other->point) continue;
        sides_shared += face->corners[(i / 3 + 1) % 3].point == kept->corners[(i + 1) % 3].point;
        if (face->material == kept->material && look_alike(*own, *other)) *own = *other;
    }
    return sides_shared < 3;
}

static void free_list(gpointer list)
{
    g_array_unref(list);
}

/* A face keeps its own looks as its corners move, or a bevel's would spread over a wall. */
static void move_to_clusters(gbx_surface *surface, const guint32 *clusters)
{
    g_autoptr(GArray) faces = gbx_surface_take_faces(surface);
    g_autoptr(GPtrArray) faces_at = g_ptr_array_new_with_free_func(free_list);
    for (guint i = 0; i < surface->points->len; i++)
        g_ptr_array_add(faces_at, g_array_new(FALSE, FALSE, sizeof(guint)));
    g_array_sort_with_data(faces, largest_first, surface);
    for (guint i = 0; i < faces->len; i++) {
        gbx_face face = g_array_index(faces, gbx_face, i);
        bool stays = true;
        for (int j = 0; j < 3; j++) face.corners[j].point = clusters[face.corners[j].point];
        for (int j = 0; j < 3; j++)
            stays = stays && face.corners[j].point != NO_POINT &&
                    face.corners[j].point != face.corners[(j + 1) % 3].point;
        for (int j = 0; j < 3 && stays; j++) {
            const GArray *neighbours = faces_at->pdata[face.corners[j].point];
            for (guint k = neighbours->len; k-- > 0 && stays;)
                stays = blend_in(&face, &g_array_index(surface->faces, gbx_face,
                                                       g_array_index(neighbours, guint, k)));
        }
        if (!stays) continue;
        for (int j = 0; j < 3; j++)
            g_array_append_val(faces_at->pdata[face.corners[j].point], surface->faces->len);
        g_array_append_val(surface->faces, face);
    }
}

void gbx_surface_coarsen(gbx_surface *surface, float error)
{
    enum { MOST_TRIES = 4 };
    const size_t count = 3 * (size_t)surface->faces->len;
    g_autofree guint32 *clustered = g_new(guint32, count), *collapsed = g_new(guint32, count);
    /* A point is seldom farther from its cluster's than two thirds of a cell. */
    const float cell = 1.5F * error;
    const size_t in_clusters =
        gbx_collapse(surface, (gbx_collapse_goal){0, cell}, GBX_BY_CLUSTERS, clustered);
    for (int i = 0; i < MOST_TRIES && may_collapse(surface); i++) {
        const size_t kept = gbx_collapse(surface, (gbx_collapse_goal){0, ldexpf(error, -i)},
                                         GBX_KEEPING_SEAMS, collapsed);
        if (kept >= in_clusters) break;
        if (!passes_every_point(surface, collapsed, kept, error)) continue;
        gbx_replace_faces(surface, collapsed, kept);
        return;
    }
    g_autofree guint32 *clusters = find_clusters(surface, clustered, in_clusters, 2 * cell);
    move_to_clusters(surface, clusters);
}
