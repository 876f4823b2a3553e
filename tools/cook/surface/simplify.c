/* meshoptimizer collapses edges, and then each new corner takes the attributes of an old one. */
#include <cglm/cglm.h>
#include <meshoptimizer.h>
#include <string.h>

#include "tools/cook/surface/simplify.h"

#include "tools/base/containers.h"

/* What meshoptimizer must keep apart. Normals are not among them, or a flat-shaded model would have
 * no edge that could collapse. */
typedef struct {
    float position[3];
    guint32 point;
    guint32 material;
    float uv[2], color[3];
} vertex;

size_t gbx_collapse(const gbx_surface *surface, gbx_collapse_goal limit, gbx_collapse_method way,
                    guint32 *points)
{
    const bool keep_seams = way == GBX_KEEPING_SEAMS;
    size_t count = 3 * (size_t)surface->faces->len, target = 3 * (size_t)limit.triangles;
    g_autofree vertex *corners = g_new0(vertex, count), *vertices = g_new(vertex, count);
    g_autofree unsigned *indices = g_new(unsigned, count);
    for (guint i = 0; i < count; i++) {
        const gbx_corner *corner = gbx_corner_number(surface->faces, i);
        for (int axis = 0; axis < 3; axis++)
            corners[i].position[axis] = (float)gbx_corner_at(surface, corner)[axis];
        corners[i].point = corner->point;
        if (!keep_seams) continue;
        corners[i].material = g_array_index(surface->faces, gbx_face, i / 3).material;
        memcpy(corners[i].uv, corner->uv, sizeof corner->uv);
        memcpy(corners[i].color, corner->color, sizeof corner->color);
    }
    size_t vertex_count =
        meshopt_generateVertexRemap(indices, NULL, count, corners, count, sizeof *corners);
    meshopt_remapVertexBuffer(vertices, corners, count, sizeof *corners, indices);

    /* Keeping seams is worth an error of a fiftieth of the model's size, and no more. */
    float error = keep_seams ? 0.02F : 1;
    if (limit.error > 0)
        error =
            limit.error / meshopt_simplifyScale(vertices->position, vertex_count, sizeof *vertices);
    size_t kept = way == GBX_BY_CLUSTERS
                      ? meshopt_simplifySloppy(points, indices, count, vertices->position,
                                               vertex_count, sizeof *vertices, target, error, NULL)
                      : meshopt_simplify(points, indices, count, vertices->position, vertex_count,
                                         sizeof *vertices, target, error, 0, NULL);
    for (size_t i = 0; i < kept; i++) points[i] = vertices[points[i]].point;
    return kept;
}

/* The old corners at each point, as linked lists of one more than their numbers. */
typedef struct {
    const gbx_surface *surface;
    const GArray *faces;
    guint *first_at_point, *next;
    guint *islands; /* for each face: those that join with no seam between have the same */
} old_corners;

#define EACH_OLD_CORNER(old, point, number)                                          \
    for (guint link = (old)->first_at_point[point], number; number = link - 1, link; \
         link = (old)->next[number])

static const gbx_face *old_face(const old_corners *old, guint corner)
{
    return &g_array_index(old->faces, gbx_face, corner / 3);
}

static guint island_of(const old_corners *old, guint face)
{
    return gbx_group_of(old->islands, face);
}

static void find_islands(const old_corners *old)
{
    for (guint i = 0; i < 3 * old->faces->len; i++) {
        const gbx_corner *corner = gbx_corner_number(old->faces, i);
        EACH_OLD_CORNER (old, corner->point, number) {
            const float *uv = gbx_corner_number(old->faces, number)->uv;
            if (old_face(old, number)->material == old_face(old, i)->material &&
                uv[0] == corner->uv[0] && uv[1] == corner->uv[1])
                gbx_groups_join(old->islands, number / 3, i / 3);
        }
    }
}

static bool island_has(const old_corners *old, guint island, guint32 point)
{
    EACH_OLD_CORNER (old, point, number) {
        if (island_of(old, number / 3) == island) return true;
    }
    return false;
}

/* The old face whose island has the most of the corners, and that then shares the most and faces
 * the same way. */
static const gbx_face *likest_face(const old_corners *old, const gbx_corner corners[3], vec3 normal)
{
    const gbx_face *best = NULL;
    float best_score = -G_MAXFLOAT;
    for (int i = 0; i < 3; i++) {
        EACH_OLD_CORNER (old, corners[i].point, number) {
            const gbx_face *face = old_face(old, number);
            vec3 facing;
            gbx_area_vector(old->surface, &face->corners[0], &face->corners[1], &face->corners[2],
                            facing);
            glm_vec3_normalize(facing);
            float score = 2 * glm_vec3_dot(facing, normal);
            for (int j = 0; j < 3; j++)
                score += 8 * (float)island_has(old, island_of(old, number / 3), corners[j].point);
            for (int j = 0; j < 9; j++)
                score += (float)(face->corners[j / 3].point == corners[j % 3].point);
            if (score <= best_score) continue;
            best_score = score;
            best = face;
        }
    }
    return best;
}

/* A point outside the face's island borrows from the face's nearest corner. */
static gbx_corner likest_corner(const old_corners *old, guint32 point, const gbx_face *like,
                                vec3 normal)
{
    const gbx_corner wanted = {.point = point};
    gbx_corner best = like->corners[0];
    for (int i = 1; i < 3; i++)
        if (gbx_edge_length(old->surface, &like->corners[i], &wanted) <
            gbx_edge_length(old->surface, &best, &wanted))
            best = like->corners[i];
    if (best.point == point) return best;

    gbx_corner guide = best;
    guint island = island_of(old, (guint)(like - old_face(old, 0)));
    float least = G_MAXFLOAT;
    EACH_OLD_CORNER (old, point, number) {
        gbx_corner corner = *gbx_corner_number(old->faces, number);
        float difference = 20 * glm_vec2_distance(corner.uv, guide.uv) +
                           glm_vec3_distance(corner.color, guide.color) -
                           glm_vec3_dot(corner.normal, normal);
        if (island_of(old, number / 3) != island || difference >= least) continue;
        least = difference;
        best = corner;
    }
    best.point = point;
    return best;
}

void gbx_replace_faces(gbx_surface *surface, const guint32 *points, size_t kept)
{
    const size_t count = 3 * (size_t)surface->faces->len;
    g_autoptr(GArray) faces = gbx_surface_take_faces(surface);
    g_autofree guint *first_at_point = g_new0(guint, surface->points->len),
                     *next = g_new(guint, count), *islands = gbx_groups_new(faces->len);
    for (guint i = 0; i < count; i++) {
        next[i] = first_at_point[gbx_corner_number(faces, i)->point];
        first_at_point[gbx_corner_number(faces, i)->point] = i + 1;
    }
    const old_corners old = {surface, faces, first_at_point, next, islands};
    find_islands(&old);
    for (size_t i = 0; i < kept; i += 3) {
        gbx_corner corners[3] = {
            {.point = points[i]}, {.point = points[i + 1]}, {.point = points[i + 2]}};
        vec3 normal;
        gbx_area_vector(surface, &corners[0], &corners[1], &corners[2], normal);
        glm_vec3_normalize(normal);
        const gbx_face *like = likest_face(&old, corners, normal);
        if (!like) continue;
        for (int j = 0; j < 3; j++)
            corners[j] = likest_corner(&old, corners[j].point, like, normal);
        const guint first = surface->faces->len;
        gbx_surface_add(surface, like->material, corners, 3);
        gbx_surface_inherit(surface, first, like);
    }
}

void gbx_surface_simplify(gbx_surface *surface, guint max_triangles)
{
    size_t kept = 3 * (size_t)surface->faces->len, target = 3 * (size_t)max_triangles;
    if (kept <= target) return;
    g_autofree guint32 *points = g_new(guint32, kept);
    for (gbx_collapse_method way = GBX_KEEPING_SEAMS; way <= GBX_BY_CLUSTERS && kept > target;
         way++)
        kept = gbx_collapse(surface, (gbx_collapse_goal){max_triangles, 0}, way, points);
    gbx_replace_faces(surface, points, kept);
}
