#include "tools/cook/collision/bare_mesh.h"

#include <math.h>
#include <meshoptimizer.h>

#include "formats/mesh.h"
#include "tools/base/cache.h"
#include "tools/base/fixed.h"
#include "tools/import/builtin.h"
#include "tools/import/import.h"

typedef float position[3];

/* Takes the triangles. */
static GBytes *positions_of(GArray *triangles)
{
    gsize count = (gsize)3 * triangles->len;
    position *positions = g_new(position, count);
    for (gsize i = 0; i < count; i++)
        memcpy(positions[i], g_array_index(triangles, gbx_triangle, i / 3).corners[i % 3].position,
               sizeof(position));
    g_array_unref(triangles);
    return g_bytes_new_take(positions, count * sizeof(position));
}

static GBytes *positions_of_asset(const gbx_project *project, const char *asset)
{
    g_autoptr(gbx_source_model) builtin = gbx_builtin_model(asset);
    if (builtin) return positions_of(gbx_model_triangles(builtin));

    g_autofree char *path = g_canonicalize_filename(asset, project->folder);
    g_autofree char *cache = gbx_project_cache_folder(project);
    g_autofree char *key = g_strconcat("bare mesh ", path, NULL);
    g_autoptr(GVariant) cached = gbx_cache_find(cache, key, "ay");
    if (cached) return gbx_bytes_from_variant(cached);

    g_autoptr(gbx_report) reported_elsewhere = gbx_report_new();
    g_autoptr(gbx_source_model) model = gbx_import(path, reported_elsewhere);
    if (!model) return g_bytes_new(NULL, 0);
    GBytes *positions = positions_of(gbx_model_triangles(model));
    g_auto(GStrv) sources = gbx_model_sources(model);
    gbx_cache_store(cache, key, (const char *const *)sources, gbx_bytes_to_variant(positions));
    return positions;
}

/* Returns how many indices are left. */
static gsize simplify(guint *indices, const position *positions, gsize count, gsize wanted)
{
    g_autofree guint *welded = g_new(guint, count);
    meshopt_generateShadowIndexBuffer(welded, indices, count, positions, count, sizeof(position),
                                      sizeof(position));
    return meshopt_simplify(indices, welded, count, *positions, count, sizeof(position), wanted, 1,
                            0, NULL);
}

GArray *gbx_bare_mesh_of_model(gbx_bank *bank, const char *asset, const gbx_level_mesh *level_mesh,
                               guint16 id)
{
    GArray *triangles = g_array_new(FALSE, FALSE, sizeof(gbx_bare_triangle));
    if (id == 0) return triangles;
    g_autoptr(GBytes) bytes = level_mesh ? positions_of(gbx_level_mesh_own_triangles(level_mesh))
                                         : positions_of_asset(bank->project, asset);
    const position *positions = g_bytes_get_data(bytes, NULL);
    gsize count = g_bytes_get_size(bytes) / sizeof(position);
    g_autofree guint *indices = g_new(guint, count);
    for (guint i = 0; i < count; i++) indices[i] = i;

    gsize drawn =
        3 * (gsize)((const gbx_mesh_header *)gbx_bank_entry_data(bank, id))->triangle_count;
    if (count > drawn && gbx_project_asset_settings(bank->project, asset).max_triangles)
        count = simplify(indices, positions, count, drawn);
    for (gsize i = 0; i < count; i += 3) {
        gbx_bare_triangle triangle = {0};
        for (gsize corner = 0; corner < 3; corner++) {
            const float *at = positions[indices[i + corner]];
            triangle.corners[corner] = (gbx_point){at[0], at[1], at[2]};
        }
        g_array_append_val(triangles, triangle);
    }
    return triangles;
}

static void turn(double *a, double *b, gint32 degrees)
{
    if (degrees == 0) return;
    double angle = gbx_from_fixed(degrees) * G_PI / 180, sine = sin(angle), cosine = cos(angle),
           was = *a;
    *a = was * cosine - *b * sine;
    *b = was * sine + *b * cosine;
}

static gbx_point to_parent(gbx_point point, const gbx_scene_node *actor)
{
    point = (gbx_point){point.x * actor->scale.x / GBX_ONE, point.y * actor->scale.y / GBX_ONE,
                        point.z * actor->scale.z / GBX_ONE};
    turn(&point.x, &point.y, actor->rotation.z);
    turn(&point.y, &point.z, actor->rotation.x);
    turn(&point.z, &point.x, actor->rotation.y);
    return (gbx_point){point.x + gbx_from_fixed(actor->position.x),
                       point.y + gbx_from_fixed(actor->position.y),
                       point.z + gbx_from_fixed(actor->position.z)};
}

void gbx_bare_mesh_to_world(GArray *triangles, const gbx_scene *scene, gint32 actor)
{
    for (const gbx_scene_node *node; actor >= 0; actor = node->parent) {
        node = scene->actors->pdata[actor];
        if (node->root != GBX_ROOT_3D) break;
        bool mirrors = (node->scale.x ^ node->scale.y ^ node->scale.z) < 0;
        for (guint i = 0; i < triangles->len; i++) {
            gbx_point *corners = g_array_index(triangles, gbx_bare_triangle, i).corners;
            gbx_point second = corners[mirrors ? 2 : 1], third = corners[mirrors ? 1 : 2];
            corners[0] = to_parent(corners[0], node);
            corners[1] = to_parent(second, node);
            corners[2] = to_parent(third, node);
        }
    }
}

void gbx_bare_mesh_bounds(const GArray *triangles, gbx_point *low, gbx_point *high)
{
    const gbx_point first = g_array_index(triangles, gbx_bare_triangle, 0).corners[0];
    gbx_world_box box = {first, first};
    for (guint i = 0; i < 3 * triangles->len; i++) {
        gbx_point at = g_array_index(triangles, gbx_bare_triangle, i / 3).corners[i % 3];
        box = gbx_box_around_both(box, (gbx_world_box){at, at});
    }
    *low = box.low;
    *high = box.high;
}
