#include "tools/editor/document/face_edits.h"

#include <cglm/cglm.h>

bool *gbx_vertices_of_faces(const gbx_polymesh *mesh, gbx_face_set *faces)
{
    bool *used = g_new0(bool, mesh->vertices->len + 1);
    for (guint i = 0; i < mesh->faces->len; i++) {
        const gbx_polymesh_face *face = gbx_polymesh_face_at(mesh, i);
        for (guint j = 0; gbx_face_set_has(faces, i) && j < face->corners->len; j++)
            used[gbx_face_vertex(face, j)] = true;
    }
    return used;
}

static GHashTable *edge_table_new(void)
{
    return g_hash_table_new_full(g_int64_hash, g_int64_equal, g_free, NULL);
}

static void put_edge(GHashTable *table, guint32 from, guint32 to, guint32 value)
{
    const gint64 key = (gint64)from << 32 | to;
    g_hash_table_insert(table, g_memdup2(&key, sizeof key), GUINT_TO_POINTER(value));
}

/* Zero if it is not there. */
static guint32 edge_value(GHashTable *table, guint32 from, guint32 to)
{
    return GPOINTER_TO_UINT(g_hash_table_lookup(table, &(gint64){(gint64)from << 32 | to}));
}

void gbx_extrude_faces(gbx_polymesh *mesh, gbx_face_set *faces, float distance)
{
    const guint face_count = mesh->faces->len, vertex_count = mesh->vertices->len;
    g_autoptr(GHashTable) edges = edge_table_new();
    g_autofree gbx_polymesh_vertex *ways = g_new0(gbx_polymesh_vertex, vertex_count);
    g_autofree bool *used = gbx_vertices_of_faces(mesh, faces);
    g_autofree guint32 *lifted = g_new0(guint32, vertex_count);
    for (guint i = 0; i < face_count; i++) {
        const gbx_polymesh_face *face = gbx_polymesh_face_at(mesh, i);
        vec3 normal;
        gbx_polymesh_normal(mesh, face, normal);
        for (guint j = 0; gbx_face_set_has(faces, i) && j < face->corners->len; j++) {
            put_edge(edges, gbx_face_vertex(face, j), gbx_face_vertex(face, j + 1), 1);
            glm_vec3_muladds(normal, 1, ways[gbx_face_vertex(face, j)].at);
        }
    }
    for (guint32 i = 0; i < vertex_count; i++) {
        if (!used[i]) continue;
        glm_vec3_scale_as(ways[i].at, distance, ways[i].at);
        glm_vec3_add(ways[i].at, gbx_polymesh_position(mesh, i), ways[i].at);
        lifted[i] = gbx_polymesh_add_vertex(mesh, ways[i].at);
    }
    for (guint i = 0; i < face_count; i++) {
        if (!gbx_face_set_has(faces, i)) continue;
        const gbx_polymesh_face face = *gbx_polymesh_face_at(mesh, i);
        for (guint j = 0; j < face.corners->len; j++) {
            const guint32 from = gbx_face_vertex(&face, j), to = gbx_face_vertex(&face, j + 1);
            if (!edge_value(edges, to, from))
                gbx_polymesh_add_face(mesh, (gbx_polymesh_face){.material = face.material},
                                      (guint32[]){from, to, lifted[to], lifted[from]}, 4);
        }
        for (guint j = 0; j < face.corners->len; j++)
            g_array_index(face.corners, guint32, j) = lifted[gbx_face_vertex(&face, j)];
    }
}

static guint32 middle_of(gbx_polymesh *mesh, GHashTable *middles, guint32 a, guint32 b)
{
    if (edge_value(middles, a, b)) return edge_value(middles, a, b);
    vec3 at;
    glm_vec3_center(gbx_polymesh_position(mesh, a), gbx_polymesh_position(mesh, b), at);
    const guint32 middle = gbx_polymesh_add_vertex(mesh, at);
    put_edge(middles, a, b, middle);
    put_edge(middles, b, a, middle);
    return middle;
}

static void quarter(gbx_polymesh *mesh, guint index, GHashTable *middles, gbx_face_set *faces)
{
    const gbx_polymesh_face face = *gbx_polymesh_face_at(mesh, index);
    const guint count = face.corners->len;
    vec3 at = {0};
    for (guint i = 0; i < count; i++)
        glm_vec3_muladds(gbx_polymesh_position(mesh, gbx_face_vertex(&face, i)), 1 / (float)count,
                         at);
    const guint32 center = gbx_polymesh_add_vertex(mesh, at);
    for (guint i = 1; i <= count; i++) {
        const guint32 corner = gbx_face_vertex(&face, i);
        const guint32 after = middle_of(mesh, middles, corner, gbx_face_vertex(&face, i + 1));
        const guint32 quad[] = {corner, after, center,
                                middle_of(mesh, middles, corner, gbx_face_vertex(&face, i - 1))};
        if (i == count) {
            g_array_append_vals(g_array_set_size(face.corners, 0), quad, 4);
        } else {
            g_hash_table_add(faces, GUINT_TO_POINTER(mesh->faces->len));
            gbx_polymesh_add_face(mesh, face, quad, 4);
        }
    }
}

void gbx_subdivide_faces(gbx_polymesh *mesh, gbx_face_set *faces)
{
    const guint count = mesh->faces->len;
    g_autoptr(GHashTable) middles = edge_table_new();
    for (guint i = 0; i < count; i++)
        if (gbx_face_set_has(faces, i)) quarter(mesh, i, middles, faces);
    for (guint i = 0; i < count; i++) {
        const gbx_polymesh_face *face = gbx_polymesh_face_at(mesh, i);
        for (guint j = 0; j < face->corners->len; j++) {
            guint32 middle =
                edge_value(middles, gbx_face_vertex(face, j), gbx_face_vertex(face, j + 1));
            if (middle) g_array_insert_vals(face->corners, ++j, &middle, 1);
        }
    }
}
