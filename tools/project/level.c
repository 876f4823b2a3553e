#include "tools/project/level.h"

#include <math.h>
#include <string.h>

#include "tools/import/import.h"

static void free_mesh(gpointer data)
{
    gbx_level_mesh *mesh = data;
    g_free(mesh->name);
    g_array_unref(mesh->parts);
    g_free(mesh);
}

gbx_level *gbx_level_open(const char *folder, const char *asset, gbx_report *report)
{
    g_autofree char *path = g_canonicalize_filename(asset, folder);
    g_autoptr(gbx_report) own = gbx_report_new();
    gbx_source_model *model = gbx_import(path, own);
    gbx_report_merge(report, asset, own);
    if (!model) return NULL;
    gbx_level *level = g_new(gbx_level, 1);
    *level = (gbx_level){g_strdup(asset), model, gbx_place_nodes(model),
                         g_ptr_array_new_with_free_func(free_mesh),
                         g_ptr_array_new_with_free_func((GDestroyNotify)g_ptr_array_unref)};
    return level;
}

void gbx_level_free(gbx_level *level)
{
    g_free(level->asset);
    gbx_model_free(level->model);
    g_array_unref(level->placements);
    g_ptr_array_unref(level->meshes);
    g_ptr_array_unref(level->node_lists);
    g_free(level);
}

GArray *gbx_level_node_parts(const gbx_level *level, guint32 node)
{
    const gbx_source_model *model = level->model;
    GArray *parts = g_array_new(FALSE, FALSE, sizeof(gbx_model_part));
    for (guint i = 0; i < model->instances->len; i++) {
        const gbx_model_instance *instance =
            &g_array_index(model->instances, gbx_model_instance, i);
        const gbx_model_part *part = &g_array_index(model->parts, gbx_model_part, instance->part);
        if (instance->node == node && part->index_count) g_array_append_vals(parts, part, 1);
    }
    return parts;
}

bool gbx_level_node_is_skinned(const gbx_level *level, guint32 node)
{
    const GArray *instances = level->model->instances;
    for (guint i = 0; i < instances->len; i++) {
        const gbx_model_instance *instance = &g_array_index(instances, gbx_model_instance, i);
        if (instance->node == node && instance->posed) return true;
    }
    return false;
}

static GArray *triangles_of(const gbx_level_mesh *mesh, bool with_hem)
{
    GArray *triangles = g_array_new(FALSE, FALSE, sizeof(gbx_triangle));
    for (guint i = 0; i < mesh->parts->len; i++) {
        const gbx_model_part *part = &g_array_index(mesh->parts, gbx_model_part, i);
        if (with_hem || !part->is_hem)
            gbx_add_part_triangles(triangles, mesh->level->model, part, mesh->to_actor);
    }
    return triangles;
}

GArray *gbx_level_mesh_triangles(const gbx_level_mesh *mesh)
{
    return triangles_of(mesh, true);
}

GArray *gbx_level_mesh_own_triangles(const gbx_level_mesh *mesh)
{
    return triangles_of(mesh, false);
}

static bool has_same_shape(const gbx_level_mesh *mesh, const GArray *parts,
                           const float to_actor[4][4])
{
    for (int cell = 0; cell < 16; cell++)
        if (mesh->to_actor[cell / 4][cell % 4] != to_actor[cell / 4][cell % 4]) return false;
    return mesh->parts->len == parts->len &&
           memcmp(mesh->parts->data, parts->data, parts->len * sizeof(gbx_model_part)) == 0;
}

/* One cube may serve as both a floor and a pebble, and the pebble should not get the floor's
 * hundreds of faces. */
static bool has_like_size(const gbx_level_mesh *mesh, const double stretch[3])
{
    const double unsplit_metres = 4, widest_ratio = 2;
    for (int axis = 0; axis < 3; axis++) {
        double own = MAX(mesh->size[axis] * mesh->stretch[axis], unsplit_metres),
               other = MAX(mesh->size[axis] * stretch[axis], unsplit_metres);
        if (MAX(own, other) > widest_ratio * MIN(own, other)) return false;
    }
    return true;
}

static gbx_level_mesh *add_mesh(gbx_level *level, guint32 node, GArray *parts,
                                const float to_actor[4][4])
{
    guint32 name = g_array_index(level->model->nodes, gbx_model_node, node).name;
    gbx_level_mesh *mesh = g_new(gbx_level_mesh, 1);
    *mesh = (gbx_level_mesh){.level = level,
                             .index = level->meshes->len,
                             .node = node,
                             .name = g_utf8_make_valid(gbx_model_string(level->model, name), -1),
                             .parts = g_array_ref(parts)};
    memcpy(mesh->to_actor, to_actor, sizeof mesh->to_actor);
    g_autoptr(GArray) triangles = gbx_level_mesh_triangles(mesh);
    gbx_bounds bounds = gbx_triangle_bounds(triangles);
    for (int axis = 0; axis < 3; axis++) mesh->size[axis] = bounds.max[axis] - bounds.min[axis];
    g_ptr_array_add(level->meshes, mesh);
    return mesh;
}

const gbx_level_mesh *gbx_level_use_mesh(gbx_level *level, guint32 node, GArray *parts,
                                         const double stretch[3])
{
    const gbx_placement *placement = &g_array_index(level->placements, gbx_placement, node);
    const float(*to_actor)[4] = gbx_level_node_is_skinned(level, node) ? placement->skin_to_actor
                                                                       : placement->mesh_to_actor;
    gbx_level_mesh *mesh = NULL;
    for (guint i = 0; i < level->meshes->len && !mesh; i++) {
        gbx_level_mesh *known = level->meshes->pdata[i];
        if (has_same_shape(known, parts, to_actor) && has_like_size(known, stretch)) mesh = known;
    }
    if (!mesh) mesh = add_mesh(level, node, parts, to_actor);
    for (int axis = 0; axis < 3; axis++)
        mesh->stretch[axis] = MAX(mesh->stretch[axis], stretch[axis]);
    mesh->uses++;
    return mesh;
}
