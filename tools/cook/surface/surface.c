#include "tools/cook/surface/surface.h"

#include <cglm/cglm.h>
#include <string.h>

#include "formats/mesh.h"
#include "tools/base/fixed.h"

enum { MAX_METRES = 32768 };

static guint hash_point(gconstpointer key)
{
    const gint32 *at = ((const gbx_grid_point *)key)->at;
    return (guint)at[0] * 73856093U ^ (guint)at[1] * 19349663U ^ (guint)at[2] * 83492791U;
}

static gboolean same_point(gconstpointer a, gconstpointer b)
{
    return memcmp(a, b, sizeof(gbx_grid_point)) == 0;
}

static guint32 point_number(gbx_surface *surface, gbx_grid_point point)
{
    gpointer number;
    if (g_hash_table_lookup_extended(surface->point_numbers, &point, NULL, &number))
        return GPOINTER_TO_UINT(number);
    g_hash_table_insert(surface->point_numbers, g_memdup2(&point, sizeof point),
                        GUINT_TO_POINTER(surface->points->len));
    g_array_append_val(surface->points, point);
    return surface->points->len - 1;
}

/* A model that fits one 16-bit range takes the finest grid that allows it. A larger one keeps
 * steps of a millimetre for as long as the GTE's matrices stay precise enough to turn it smoothly.
 */
static int choose_grid(double half_extent)
{
    enum { ONE_RANGE = 1 << 14, WIDEST = 1 << 16, MILLIMETRE_BITS = 10 };
    G_STATIC_ASSERT((int)WIDEST <= (int)GBX_MESH_MAX_EXTENT);
    int bits = GBX_MESH_MAX_GRID_BITS;
    while (ldexp(half_extent, bits) > (bits > MILLIMETRE_BITS ? ONE_RANGE : WIDEST)) bits--;
    return bits;
}

static gbx_corner to_corner(gbx_surface *surface, const gbx_model_vertex *vertex)
{
    gbx_grid_point point = {.bone = vertex->bone};
    for (int axis = 0; axis < 3; axis++)
        point.at[axis] = (gint32)lround(ldexp(
            vertex->position[axis] - gbx_from_fixed(surface->center[axis]), surface->grid_bits));
    gbx_corner corner = {.point = point_number(surface, point)};
    memcpy(corner.normal, vertex->normal, sizeof corner.normal);
    memcpy(corner.uv, vertex->uv, sizeof corner.uv);
    memcpy(corner.color, vertex->color, sizeof corner.color);
    return corner;
}

gbx_surface *gbx_surface_new(const GArray *triangles, GError **error)
{
    gbx_bounds bounds = gbx_triangle_bounds(triangles);
    double half_extent = 0;
    gint32 center[3];
    for (int axis = 0; axis < 3; axis++) {
        double reach = MAX(-bounds.min[axis], bounds.max[axis]);
        if (reach > MAX_METRES) {
            gbx_set_error(error,
                          "it reaches %.0f m from its origin, and the limit is %d m; scale it "
                          "down, or export it in metres",
                          reach, MAX_METRES);
            return NULL;
        }
        center[axis] = gbx_to_fixed((bounds.min[axis] + bounds.max[axis]) / 2);
        half_extent = MAX(half_extent, MAX(bounds.max[axis] - gbx_from_fixed(center[axis]),
                                           gbx_from_fixed(center[axis]) - bounds.min[axis]));
    }
    return gbx_surface_on_grid(triangles, center, choose_grid(half_extent));
}

gbx_surface *gbx_surface_on_grid(const GArray *triangles, const gint32 center[3], int grid_bits)
{
    gbx_surface *surface = g_new(gbx_surface, 1);
    *surface = (gbx_surface){{center[0], center[1], center[2]},
                             grid_bits,
                             g_array_new(FALSE, FALSE, sizeof(gbx_grid_point)),
                             g_array_new(FALSE, FALSE, sizeof(gbx_face)),
                             g_hash_table_new_full(hash_point, same_point, g_free, NULL),
                             0};
    for (guint i = 0; i < triangles->len; i++) {
        const gbx_triangle *triangle = &g_array_index(triangles, gbx_triangle, i);
        gbx_corner corners[3];
        for (int j = 0; j < 3; j++) corners[j] = to_corner(surface, &triangle->corners[j]);
        gbx_surface_add(surface, triangle->material, corners, 3);
    }
    return surface;
}

gbx_surface *gbx_surface_copy(const gbx_surface *surface)
{
    gbx_surface *copy = g_memdup2(surface, sizeof *surface);
    copy->points = g_array_copy(surface->points);
    copy->faces = g_array_copy(surface->faces);
    copy->point_numbers = g_hash_table_new_full(hash_point, same_point, g_free, NULL);
    for (guint i = 0; i < copy->points->len; i++)
        g_hash_table_insert(
            copy->point_numbers,
            g_memdup2(&g_array_index(copy->points, gbx_grid_point, i), sizeof(gbx_grid_point)),
            GUINT_TO_POINTER(i));
    return copy;
}

void gbx_surface_free(gbx_surface *surface)
{
    g_array_unref(surface->points);
    g_array_unref(surface->faces);
    g_hash_table_unref(surface->point_numbers);
    g_free(surface);
}

GArray *gbx_surface_take_faces(gbx_surface *surface)
{
    GArray *faces = surface->faces;
    surface->faces = g_array_new(FALSE, FALSE, sizeof(gbx_face));
    return faces;
}

void gbx_surface_add(gbx_surface *surface, guint32 material, const gbx_corner *corners, guint count)
{
    gbx_face face = {.material = material};
    for (guint i = 0; i < count; i++) {
        if (i > 0 &&
            (corners[i].point == corners[i - 1].point || corners[i].point == corners[0].point))
            continue;
        if (face.count == 4) {
            g_array_append_val(surface->faces, face);
            face.corners[1] = face.corners[3];
            face.count = 2;
        }
        face.corners[face.count++] = corners[i];
    }
    if (face.count >= 3) g_array_append_val(surface->faces, face);
}

void gbx_surface_inherit(gbx_surface *surface, guint first, const gbx_face *whole)
{
    for (guint i = first; i < surface->faces->len; i++) {
        g_array_index(surface->faces, gbx_face, i).is_back = whole->is_back;
        g_array_index(surface->faces, gbx_face, i).layering = whole->layering;
    }
}

guint gbx_surface_triangles(const gbx_surface *surface)
{
    guint triangles = 0;
    for (guint i = 0; i < surface->faces->len; i++)
        triangles += g_array_index(surface->faces, gbx_face, i).count - 2;
    return triangles;
}

gint32 gbx_surface_reach(const gbx_surface *surface)
{
    gint32 reach = 0;
    for (guint i = 0; i < surface->points->len; i++)
        for (int axis = 0; axis < 3; axis++)
            reach = MAX(reach, ABS(g_array_index(surface->points, gbx_grid_point, i).at[axis]));
    return reach;
}

void gbx_edge_vector(const gbx_surface *surface, const gbx_corner *from, const gbx_corner *to,
                     float result[3])
{
    for (int axis = 0; axis < 3; axis++)
        result[axis] =
            (float)(gbx_corner_at(surface, to)[axis] - gbx_corner_at(surface, from)[axis]);
}

float gbx_edge_length(const gbx_surface *surface, const gbx_corner *from, const gbx_corner *to)
{
    vec3 edge;
    gbx_edge_vector(surface, from, to, edge);
    return glm_vec3_norm(edge);
}

void gbx_area_vector(const gbx_surface *surface, const gbx_corner *a, const gbx_corner *b,
                     const gbx_corner *c, float result[3])
{
    vec3 u, v;
    gbx_edge_vector(surface, a, b, u);
    gbx_edge_vector(surface, a, c, v);
    glm_vec3_cross(u, v, result);
}

void gbx_corner_normal(const gbx_surface *surface, const gbx_face *face, guint corner,
                       float normal[3])
{
    memcpy(normal, face->corners[corner].normal, sizeof(vec3));
    if (glm_vec3_norm(normal) < 0.01F)
        gbx_area_vector(surface, &face->corners[0], &face->corners[1], &face->corners[2], normal);
    glm_vec3_normalize(normal);
}

static void blend(float *result, const float *a, const float *b, int count, double fraction)
{
    for (int i = 0; i < count; i++) result[i] = (float)(a[i] + ((double)b[i] - a[i]) * fraction);
}

gbx_corner gbx_corner_between(gbx_surface *surface, const gbx_corner *a, const gbx_corner *b,
                              double fraction)
{
    guint32 first = gbx_corner_bone(surface, a), second = gbx_corner_bone(surface, b);
    bool midway = fabs(fraction - 0.5) < 0.01;
    gbx_grid_point point = {.bone = midway ? MIN(first, second) : fraction < 0.5 ? first : second};
    /* The nudge keeps a point that falls exactly between two steps from depending on rounding. */
    for (int axis = 0; axis < 3; axis++) {
        double from = gbx_corner_at(surface, a)[axis], to = gbx_corner_at(surface, b)[axis];
        point.at[axis] = (gint32)floor(from + (to - from) * fraction + 0.501);
    }
    gbx_corner corner = {.point = point_number(surface, point)};
    blend(corner.normal, a->normal, b->normal, 3, fraction);
    blend(corner.uv, a->uv, b->uv, 2, fraction);
    blend(corner.color, a->color, b->color, 3, fraction);
    blend(corner.light, a->light, b->light, 3, fraction);
    return corner;
}

bool gbx_face_is_affine(const gbx_surface *surface, const gbx_face *face)
{
    if (face->count == 3) return true;
    const gbx_corner *c = face->corners;
    vec3 u, v, far, normal, s_part, t_part;
    gbx_edge_vector(surface, &c[0], &c[1], u);
    gbx_edge_vector(surface, &c[0], &c[3], v);
    gbx_edge_vector(surface, &c[0], &c[2], far);
    glm_vec3_cross(u, v, normal);
    float area = glm_vec3_norm(normal);
    if (area == 0 || fabsf(glm_vec3_dot(far, normal)) / area > 2 + glm_vec3_norm(far) / 500)
        return false;

    /* The far corner is s × u + t × v, and its UV must follow. */
    glm_vec3_cross(far, v, s_part);
    glm_vec3_cross(u, far, t_part);
    float s = glm_vec3_dot(s_part, normal) / area / area,
          t = glm_vec3_dot(t_part, normal) / area / area;
    for (int axis = 0; axis < 2; axis++) {
        float along_u = c[1].uv[axis] - c[0].uv[axis], along_v = c[3].uv[axis] - c[0].uv[axis];
        float error = c[0].uv[axis] + s * along_u + t * along_v - c[2].uv[axis];
        if (fabsf(error) > (1 + fabsf(along_u) + fabsf(along_v)) / 1000) return false;
    }
    return true;
}

guint gbx_face_triangles(const gbx_face *face, gbx_face triangles[2])
{
    const gbx_face whole = *face;
    const gbx_corner *c = whole.corners;
    triangles[0] = whole;
    if (whole.count == 3) return 1;
    triangles[0] = (gbx_face){{c[0], c[1], c[3]}, 3, whole.material, whole.is_back, whole.layering};
    triangles[1] = (gbx_face){{c[1], c[2], c[3]}, 3, whole.material, whole.is_back, whole.layering};
    return 2;
}
