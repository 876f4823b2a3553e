#include "tools/cook/visibility/walls.h"

#include <math.h>

#include "formats/mesh_reading.h"
#include "formats/visibility.h"
#include "tools/base/containers.h"
#include "tools/base/fixed.h"

#define LEAST_AREA 3.0 /* square metres */
#define FLAT_METRES 0.01
enum { MOST_TEXELS = 128 };

static void clear_wall(gpointer wall)
{
    g_free(((gbx_wall *)wall)->gaps);
}

GArray *gbx_walls_new(void)
{
    GArray *walls = g_array_new(FALSE, FALSE, sizeof(gbx_wall));
    g_array_set_clear_func(walls, clear_wall);
    return walls;
}

static gbx_point corner_of(const gbx_mesh_header *mesh, const gbx_mesh_chunk *chunk, guint vertex)
{
    const gbx_vec3 steps = gbx_chunk_vertex(mesh, chunk, vertex);
    return (gbx_point){gbx_from_fixed(mesh->center[0]) + ldexp(steps.x, -mesh->grid_bits),
                       gbx_from_fixed(mesh->center[1]) + ldexp(steps.y, -mesh->grid_bits),
                       gbx_from_fixed(mesh->center[2]) + ldexp(steps.z, -mesh->grid_bits)};
}

/* Of gbx_bare_triangle. `flags` is how much deeper each is sorted, in bounds steps. */
static GArray *opaque_triangles(const gbx_mesh_header *mesh)
{
    GArray *triangles = g_array_new(FALSE, FALSE, sizeof(gbx_bare_triangle));
    GBX_EACH_CHUNK (mesh, chunk) {
        GBX_EACH_FACE (mesh, chunk, face) {
            if (face.batch->flags & GBX_BATCH_CUT_OUT || face.batch->effect) continue;
            for (guint i = 2; i < face.count; i++) {
                const gbx_bare_triangle triangle = {{corner_of(mesh, chunk, face.vertices[0]),
                                                     corner_of(mesh, chunk, face.vertices[i]),
                                                     corner_of(mesh, chunk, face.vertices[i - 1])},
                                                    .flags =
                                                        (guint16)MAX(face.batch->sort_bias, 0)};
                g_array_append_val(triangles, triangle);
            }
        }
    }
    return triangles;
}

static double height_of(const gbx_wall *wall, gbx_point point)
{
    return gbx_point_dot(wall->normal, point) - wall->offset;
}

/* In texels. */
static double along(const gbx_wall *wall, int axis, gbx_point point)
{
    return (gbx_point_dot(wall->axes[axis], point) - wall->corner[axis]) / wall->texel;
}

static void lay_out(gbx_wall *wall, const GPtrArray *faces)
{
    const gbx_point side = gbx_point_cross(
        fabs(wall->normal.y) < 0.9 ? (gbx_point){0, 1, 0} : (gbx_point){0, 0, 1}, wall->normal);
    wall->axes[0] = gbx_point_times(side, 1 / gbx_point_length(side));
    wall->axes[1] = gbx_point_cross(wall->normal, wall->axes[0]);
    double high[2] = {-INFINITY, -INFINITY};
    wall->corner[0] = wall->corner[1] = INFINITY;
    for (guint i = 0; i < 6 * faces->len; i++) {
        const gbx_bare_triangle *face = faces->pdata[i / 6];
        const double at = gbx_point_dot(wall->axes[i % 2], face->corners[i % 3]);
        wall->corner[i % 2] = MIN(wall->corner[i % 2], at);
        high[i % 2] = MAX(high[i % 2], at);
    }
    wall->texel = MAX(high[0] - wall->corner[0], high[1] - wall->corner[1]) / MOST_TEXELS;
    for (int axis = 0; axis < 2; axis++)
        wall->size[axis] = (int)((high[axis] - wall->corner[axis]) / wall->texel) + 1;
}

/* How far to the left of the edge a texel's middle lies, in texels. */
static double left_of(const double from[2], const double to[2], int x, int y)
{
    return ((to[0] - from[0]) * (y + 0.5 - from[1]) - (to[1] - from[1]) * (x + 0.5 - from[0])) /
           hypot(to[0] - from[0], to[1] - from[1]);
}

enum { COVERED = 1, ON_A_RIM = 2 };

/* `rims` has a bit for each edge that no other face shares. */
static void paint(guint8 *texels, const gbx_wall *wall, const gbx_bare_triangle *face, guint rims)
{
    double at[3][2];
    int first[2], last[2];
    for (int axis = 0; axis < 2; axis++) {
        for (int i = 0; i < 3; i++) at[i][axis] = along(wall, axis, face->corners[i]);
        first[axis] = (int)MAX(MIN(at[0][axis], MIN(at[1][axis], at[2][axis])), 0);
        last[axis] =
            (int)MIN(MAX(at[0][axis], MAX(at[1][axis], at[2][axis])), wall->size[axis] - 1);
    }
    for (int y = first[1]; y <= last[1]; y++) {
        for (int x = first[0]; x <= last[0]; x++) {
            bool inside = true;
            for (int i = 0; i < 3; i++) {
                const double left = left_of(at[i], at[(i + 1) % 3], x, y);
                inside = inside && left > -1e-6;
                if (rims >> i & 1 && fabs(left) <= G_SQRT2 / 2)
                    texels[y * wall->size[0] + x] |= ON_A_RIM;
            }
            if (inside) texels[y * wall->size[0] + x] |= COVERED;
        }
    }
}

static GBytes *edge_key(const gbx_bare_triangle *face, guint from, guint to)
{
    const gbx_point ends[] = {face->corners[from % 3], face->corners[to % 3]};
    return g_bytes_new(ends, sizeof ends);
}

static void find_gaps(gbx_wall *wall, const GPtrArray *faces)
{
    g_autoptr(GHashTable) edges = gbx_bytes_table_new();
    for (guint i = 0; i < 3 * faces->len; i++)
        g_hash_table_add(edges, edge_key(faces->pdata[i / 3], i, i + 1));
    const int width = wall->size[0], stride = width + 1;
    g_autofree guint8 *texels = g_new0(guint8, (gsize)width * (gsize)wall->size[1]);
    for (guint i = 0; i < faces->len; i++) {
        guint rims = 0;
        for (guint edge = 0; edge < 3; edge++) {
            g_autoptr(GBytes) reverse = edge_key(faces->pdata[i], edge + 1, edge);
            if (!g_hash_table_contains(edges, reverse)) rims |= 1U << edge;
        }
        paint(texels, wall, faces->pdata[i], rims);
    }
    guint *sums = wall->gaps = g_new0(guint, (gsize)stride * (gsize)(wall->size[1] + 1));
    for (int y = 0; y < wall->size[1]; y++)
        for (int x = 0; x < width; x++)
            sums[(y + 1) * stride + x + 1] = (texels[y * width + x] != COVERED) +
                                             sums[y * stride + x + 1] + sums[(y + 1) * stride + x] -
                                             sums[y * stride + x];
}

static double normal_of(gbx_point *normal, const gbx_bare_triangle *face)
{
    return gbx_point_normal(normal, face->corners[0], face->corners[1], face->corners[2]) / 2;
}

/* Moves the faces that lie in the plane of the first from `left` to `faces`. */
static gbx_wall gather(GPtrArray *left, GPtrArray *faces, double bias_metres)
{
    gbx_wall wall = {0};
    const gbx_bare_triangle *first = left->pdata[0];
    normal_of(&wall.normal, first);
    wall.offset = gbx_point_dot(wall.normal, first->corners[0]);
    for (guint i = left->len; i-- > 0;) {
        const gbx_bare_triangle *face = left->pdata[i];
        double strayed = 0, longest = 0;
        for (int j = 0; j < 3; j++)
            strayed = MAX(strayed, fabs(height_of(&wall, face->corners[j])));
        if (i > 0 && strayed > FLAT_METRES) continue;
        gbx_point normal;
        const double area = normal_of(&normal, face);
        if (i > 0 && gbx_point_dot(normal, wall.normal) < 0.9) continue;
        for (int j = 0; j < 3; j++)
            longest = MAX(longest, gbx_point_length(gbx_point_minus(face->corners[j],
                                                                    face->corners[(j + 1) % 3])));
        /* A face is sorted by its farthest corner, and a slanting line gains less depth. */
        wall.depth = MAX(wall.depth, 1.5 * (longest + face->flags * bias_metres));
        wall.area += area;
        g_ptr_array_add(faces, g_ptr_array_steal_index_fast(left, i));
    }
    return wall;
}

void gbx_find_walls(GArray *walls, const gbx_bank *bank, const gbx_scene *scene, guint actor,
                    guint id)
{
    const gbx_mesh_header *mesh = gbx_bank_entry_data(bank, id);
    g_autoptr(GArray) triangles = opaque_triangles(mesh);
    gbx_bare_mesh_to_world(triangles, scene, (gint32)actor);
    double stretch[3];
    gbx_scene_node_stretch(scene, scene->actors->pdata[actor], stretch);
    const double bias_metres = ldexp(MAX(stretch[0], MAX(stretch[1], stretch[2])),
                                     GBX_CHUNK_BOUNDS_SHIFT - mesh->grid_bits);
    g_autoptr(GPtrArray) left = g_ptr_array_new();
    for (guint i = 0; i < triangles->len; i++)
        g_ptr_array_add(left, &g_array_index(triangles, gbx_bare_triangle, i));
    while (left->len) {
        g_autoptr(GPtrArray) faces = g_ptr_array_new();
        gbx_wall wall = gather(left, faces, bias_metres);
        if (wall.area < LEAST_AREA || faces->len < 2) continue;
        wall.actor = actor;
        lay_out(&wall, faces);
        find_gaps(&wall, faces);
        g_array_append_val(walls, wall);
    }
}

static gbx_point box_corner(const gbx_world_box *box, int corner)
{
    return (gbx_point){(corner & 1 ? box->high : box->low).x, (corner & 2 ? box->high : box->low).y,
                       (corner & 4 ? box->high : box->low).z};
}

/* The corner that lies farthest along the wall's normal. */
static int front_corner(const gbx_wall *wall)
{
    return (wall->normal.x > 0) | (wall->normal.y > 0) << 1 | (wall->normal.z > 0) << 2;
}

bool gbx_wall_faces(const gbx_wall *wall, const gbx_world_box *eyes)
{
    return height_of(wall, box_corner(eyes, front_corner(wall) ^ 7)) >
           gbx_from_fixed(GBX_VISIBILITY_CLEARANCE) + FLAT_METRES;
}

/* Both boxes are convex, so the lines between their corners bound where any line crosses. */
bool gbx_wall_hides(const gbx_wall *wall, const gbx_world_box *eyes, const gbx_world_box *target)
{
    if (height_of(wall, box_corner(target, front_corner(wall))) > -wall->depth) return false;
    int first[2] = {wall->size[0], wall->size[1]}, end[2] = {0, 0};
    for (int pair = 0; pair < 64; pair++) {
        const gbx_point from = box_corner(eyes, pair % 8), to = box_corner(target, pair / 8);
        const double share = height_of(wall, from) / (height_of(wall, from) - height_of(wall, to));
        const gbx_point crossing =
            gbx_point_minus(from, gbx_point_times(gbx_point_minus(from, to), share));
        for (int axis = 0; axis < 2; axis++) {
            const double at = along(wall, axis, crossing);
            if (at < 0 || at >= wall->size[axis]) return false;
            first[axis] = MIN(first[axis], (int)at);
            end[axis] = MAX(end[axis], (int)at + 1);
        }
    }
    const int stride = wall->size[0] + 1;
    return wall->gaps[end[1] * stride + end[0]] + wall->gaps[first[1] * stride + first[0]] ==
           wall->gaps[end[1] * stride + first[0]] + wall->gaps[first[1] * stride + end[0]];
}
