#include "tools/cook/lines/net.h"

#include <math.h>

#include "formats/mesh_reading.h"
#include "formats/skeleton.h"
#include "tools/base/containers.h"
#include "tools/base/fixed.h"
#include "tools/cook/collision/hull.h"

#define STEPS_A_HULL_METRE ((double)GBX_ONE)

static gbx_draft_net empty_net(void)
{
    return (gbx_draft_net){g_array_new(FALSE, FALSE, sizeof(gbx_net_point)),
                           g_array_new(FALSE, FALSE, sizeof(gbx_point)),
                           g_array_new(FALSE, FALSE, sizeof(gbx_net_face)),
                           g_array_new(FALSE, FALSE, sizeof(gbx_net_edge))};
}

void gbx_draft_net_clear(gbx_draft_net *net)
{
    g_array_unref(net->points);
    g_array_unref(net->places);
    g_array_unref(net->faces);
    g_array_unref(net->edges);
}

static gbx_point place_of(const gbx_draft_net *net, guint point)
{
    return g_array_index(net->places, gbx_point, point);
}

static gbx_net_face *face_at(const gbx_draft_net *net, guint face)
{
    return &g_array_index(net->faces, gbx_net_face, face);
}

/* Outwards. */
static gbx_point normal_of(const gbx_draft_net *net, guint a, guint b, guint c)
{
    gbx_point normal = {0};
    gbx_point_normal(&normal, place_of(net, a), place_of(net, c), place_of(net, b));
    return normal;
}

static gbx_point face_normal(const gbx_draft_net *net, guint face)
{
    const guint16 *points = face_at(net, face)->points;
    return normal_of(net, points[0], points[1], points[2]);
}

static double degrees_between(gbx_point a, gbx_point b)
{
    return atan2(gbx_point_length(gbx_point_cross(a, b)), gbx_point_dot(a, b)) * 180 / G_PI;
}

/* The number that the key was first given. */
static guint first_number(GHashTable *table, const guint32 key[4], guint otherwise)
{
    g_autoptr(GBytes) bytes = g_bytes_new(key, 4 * sizeof *key);
    gpointer number;
    if (g_hash_table_lookup_extended(table, bytes, NULL, &number)) return GPOINTER_TO_UINT(number);
    g_hash_table_insert(table, g_bytes_ref(bytes), GUINT_TO_POINTER(otherwise));
    return otherwise;
}

/* From where a vertex lies to one more than its bone. Parts that touch at rest may move apart. */
static GHashTable *bones_of_vertices(const gbx_mesh_header *mesh)
{
    GHashTable *bones = g_hash_table_new(NULL, NULL);
    if (!mesh->skeleton_at) return bones;
    const gbx_skeleton *skeleton = gbx_at(mesh, mesh->skeleton_at);
    const gbx_skin_bone *bone = gbx_at(mesh, mesh->skin_at);
    for (guint number = 1; number <= skeleton->moving_count; number++) {
        const gbx_skin_run *run = (const gbx_skin_run *)(bone + 1);
        for (guint i = 0; i < bone->run_count; i++) {
            const gbx_skin_vertex *vertex = (const gbx_skin_vertex *)(run + 1),
                                  *end = vertex + (run->vertices & 0xFF);
            for (; vertex != end; vertex++)
                g_hash_table_insert(
                    bones, GUINT_TO_POINTER((run->vertices >> 8) + (vertex->place & 0xFFF)),
                    GUINT_TO_POINTER(number));
            run = gbx_at(end, (run->normals & 0xFF) * sizeof(guint32));
        }
        bone = (const gbx_skin_bone *)run;
    }
    return bones;
}

typedef struct {
    gbx_draft_net net;
    const gbx_mesh_header *mesh;
    GHashTable *bones, *points, *faces;
} welding;

static guint16 weld(welding *job, const gbx_mesh_chunk *chunk, guint32 vertex)
{
    gbx_vec3 at = gbx_chunk_vertex(job->mesh, chunk, vertex);
    guint32 xy_at = gbx_vertex_xy_at(chunk, vertex),
            bone = GPOINTER_TO_UINT(g_hash_table_lookup(job->bones, GUINT_TO_POINTER(xy_at)));
    guint number =
        first_number(job->points, (guint32[]){at.x, at.y, at.z, bone}, job->net.points->len);
    if (number == job->net.points->len) {
        gbx_net_point point = {xy_at, (uint16_t)(chunk - gbx_chunk_at(job->mesh, 0)),
                               (uint16_t)(gbx_vertex_z_at(chunk, vertex) - xy_at)};
        g_array_append_val(job->net.points, point);
        g_array_append_vals(job->net.places, &(gbx_point){at.x, at.y, at.z}, 1);
    }
    return (guint16)number;
}

static int rising(gconstpointer a, gconstpointer b)
{
    return (int)*(const guint32 *)a - (int)*(const guint32 *)b;
}

/* A face's back has the same points. */
static void add_face(welding *job, guint16 a, guint16 b, guint16 c, guint16 d)
{
    guint32 key[4] = {a, b, c, c == d ? GBX_NO_FACE : d};
    qsort(key, 4, sizeof *key, rising);
    guint number = first_number(job->faces, key, job->net.faces->len);
    if (number == job->net.faces->len)
        g_array_append_vals(job->net.faces, &(gbx_net_face){{a, b, c, d}}, 1);
    else
        face_at(&job->net, number)->flags |= GBX_FACE_TWO_SIDED;
}

static void add_mesh_face(welding *job, const gbx_mesh_chunk *chunk, const gbx_mesh_face *face)
{
    const double flat_degrees = 0.5;
    guint16 p[4];
    for (int i = 0; i < 4; i++) p[i] = weld(job, chunk, face->vertices[i]);
    if (face->count == 3 ||
        degrees_between(normal_of(&job->net, p[0], p[1], p[3]),
                        normal_of(&job->net, p[1], p[2], p[3])) < flat_degrees) {
        add_face(job, p[0], p[1], p[2], p[3]);
    } else {
        add_face(job, p[0], p[1], p[3], p[3]);
        add_face(job, p[1], p[2], p[3], p[3]);
    }
}

static void find_edges(gbx_draft_net *net)
{
    g_autoptr(GHashTable) numbers = gbx_bytes_table_new();
    for (guint i = 0; i < 4 * net->faces->len; i++) {
        guint16 face = (guint16)(i / 4), from = face_at(net, face)->points[i % 4],
                to = face_at(net, face)->points[(i + 1) % 4];
        if (from == to) continue;
        guint number =
            first_number(numbers, (guint32[4]){MIN(from, to), MAX(from, to)}, net->edges->len);
        gbx_net_edge *edge =
            number < net->edges->len ? &g_array_index(net->edges, gbx_net_edge, number) : NULL;
        if (edge && edge->right == GBX_NO_FACE) {
            double degrees = degrees_between(face_normal(net, edge->left), face_normal(net, face));
            edge->right = face;
            edge->degrees = gbx_to_fixed(edge->from == to ? degrees : 180 - degrees);
        } else {
            g_array_append_vals(net->edges,
                                &(gbx_net_edge){from, to, face, GBX_NO_FACE, 180 * GBX_ONE}, 1);
        }
    }
}

gbx_draft_net gbx_net_of_mesh(const gbx_mesh_header *mesh)
{
    g_autoptr(GHashTable) bones = bones_of_vertices(mesh), points = gbx_bytes_table_new(),
                          faces = gbx_bytes_table_new();
    welding job = {empty_net(), mesh, bones, points, faces};
    GBX_EACH_CHUNK (mesh, chunk)
        GBX_EACH_FACE (mesh, chunk, face) add_mesh_face(&job, chunk, &face);
    find_edges(&job.net);
    return job.net;
}

bool gbx_net_is_convex(const gbx_draft_net *net)
{
    enum { MOST_TRIED = 2000 };
    /* A mesh is some 30,000 steps across, and rounding tilts its small faces. */
    const double tolerance_steps = 48;
    if (net->faces->len > MOST_TRIED) return false;
    for (guint i = 0; i < net->edges->len; i++)
        if (g_array_index(net->edges, gbx_net_edge, i).right == GBX_NO_FACE) return false;
    for (guint face = 0; face < net->faces->len; face++) {
        gbx_point normal = face_normal(net, face),
                  on = place_of(net, face_at(net, face)->points[0]);
        for (guint point = 0; point < net->points->len; point++)
            if (gbx_point_dot(normal, gbx_point_minus(place_of(net, point), on)) > tolerance_steps)
                return false;
    }
    return true;
}

static void add_nearest_point(gbx_draft_net *hull, const gbx_draft_net *whole, gbx_vec3 at)
{
    guint nearest = 0;
    double least = G_MAXDOUBLE;
    for (guint i = 0; i < whole->points->len; i++) {
        double distance =
            gbx_point_length(gbx_point_minus(place_of(whole, i), (gbx_point){at.x, at.y, at.z}));
        if (distance >= least) continue;
        least = distance;
        nearest = i;
    }
    g_array_append_val(hull->points, g_array_index(whole->points, gbx_net_point, nearest));
    g_array_append_val(hull->places, g_array_index(whole->places, gbx_point, nearest));
}

gbx_draft_net gbx_hull_of_net(const gbx_draft_net *whole, bool *exact)
{
    g_autoptr(GArray) corners = g_array_new(FALSE, FALSE, sizeof(gbx_bare_triangle));
    for (guint i = 0; i < whole->points->len; i++) {
        gbx_point at = gbx_point_times(place_of(whole, i), 1 / STEPS_A_HULL_METRE);
        g_array_append_vals(corners, &(gbx_bare_triangle){{at, at, at}}, 1);
    }
    gbx_draft_net net = empty_net();
    double shortfall = 1;
    g_autoptr(GBytes) bytes = gbx_cook_hull(corners, (gbx_point){0}, &shortfall);
    *exact = shortfall < 0.003;
    if (!bytes) return net;

    /* Its faces run the other way round. */
    const gbx_hull *hull = g_bytes_get_data(bytes, NULL);
    for (guint i = 0; i < hull->vertex_count; i++)
        add_nearest_point(&net, whole, ((const gbx_vec3 *)gbx_at(hull, hull->vertices_at))[i]);
    for (guint i = 0; i < hull->face_count; i++) {
        gbx_hull_face face = ((const gbx_hull_face *)gbx_at(hull, hull->faces_at))[i];
        const guint8 *round = gbx_at(hull, hull->corners_at + face.first_corner);
        guint16 last = round[face.corner_count / 3];
        g_array_append_vals(
            net.faces, &(gbx_net_face){{round[0], round[2 * face.corner_count / 3], last, last}},
            1);
    }
    for (guint i = 0; i < hull->edge_count; i++) {
        gbx_hull_edge edge = ((const gbx_hull_edge *)gbx_at(hull, hull->edges_at))[i];
        g_array_append_vals(net.edges, &(gbx_net_edge){edge.to, edge.from, edge.left, edge.right},
                            1);
    }
    return net;
}
