#include "tools/project/scene.h"

#include <string.h>

#include "formats/scene.h"
#include "tools/base/files.h"
#include "tools/project/actor.h"
#include "tools/project/animators.h"
#include "tools/project/physics.h"

enum { NEWEST_FORMAT = 1 };

GPtrArray *gbx_scene_references(const gbx_scene *scene, gbx_property_kind kind)
{
    GPtrArray *found = g_ptr_array_new();
    for (guint i = 0; i < scene->actors->len; i++) {
        const GPtrArray *components = ((const gbx_scene_node *)scene->actors->pdata[i])->components;
        for (guint j = 0; j < components->len; j++) {
            GArray *references = ((const gbx_component *)components->pdata[j])->references;
            for (guint k = 0; k < references->len; k++) {
                gbx_reference *reference = &g_array_index(references, gbx_reference, k);
                if (reference->property->kind == kind) g_ptr_array_add(found, reference);
            }
        }
    }
    return found;
}

static void warn_if_unseen(const gbx_scene *scene, gbx_report *report)
{
    bool has_mesh = false;
    for (guint i = 0; i < scene->actors->len; i++) {
        if (gbx_scene_node_component(scene->actors->pdata[i], "Camera")) return;
        has_mesh = has_mesh || gbx_scene_node_component(scene->actors->pdata[i], "Mesh");
    }
    if (has_mesh)
        gbx_report_add(report, GBX_WARNING,
                       "%s: no actor has a Camera, so only the background will show; add one",
                       scene->path);
}

static char *name_of(const char *path)
{
    g_autofree char *file = gbx_path_stem(path), *valid = g_utf8_make_valid(file, -1);
    return g_utf8_normalize(valid, -1, G_NORMALIZE_NFC);
}

static void check_tags(const gbx_scene *scene, gbx_report *report)
{
    g_autoptr(GHashTable) tags = g_hash_table_new(g_str_hash, g_str_equal);
    for (guint i = 0; i < scene->actors->len; i++) {
        const gbx_scene_node *actor = scene->actors->pdata[i];
        for (guint j = 0; j < actor->tags->len; j++) g_hash_table_add(tags, actor->tags->pdata[j]);
    }
    if (g_hash_table_size(tags) > GBX_SCENE_MAX_TAGS)
        gbx_report_add(report, GBX_PROBLEM,
                       "%s: it uses %u different tags, and a scene can have %d; merge some",
                       scene->path, g_hash_table_size(tags), GBX_SCENE_MAX_TAGS);
}

const gbx_json *gbx_scene_open(gbx_scene *scene, const gbx_project *project, const char *path,
                               gbx_report *report)
{
    gbx_json *json = g_hash_table_lookup(scene->documents, path);
    if (json) return json;
    g_autofree char *full_path = g_canonicalize_filename(path, project->folder);
    json = gbx_reader_open(&(gbx_reader){.report = report, .file = path}, full_path, NEWEST_FORMAT);
    if (json) g_hash_table_insert(scene->documents, g_strdup(path), json);
    return json;
}

static gbx_scene *open_empty(const gbx_project *project, const char *path, gbx_report *report)
{
    g_autoptr(gbx_scene) scene = g_new(gbx_scene, 1);
    *scene = (gbx_scene){.path = g_strdup(path),
                         .name = name_of(path),
                         .lighting = GBX_DEFAULT_LIGHTING,
                         .materials = gbx_material_changes_new(),
                         .actors = g_ptr_array_new_with_free_func(gbx_scene_node_free),
                         .levels = g_ptr_array_new_with_free_func((GDestroyNotify)gbx_level_free),
                         .spawn_allowance = project->spawn_allowance,
                         .physics = project->physics,
                         .storage = project->storage.scenes,
                         .documents = g_hash_table_new_full(g_str_hash, g_str_equal, g_free,
                                                            (GDestroyNotify)gbx_json_free)};
    scene->json = gbx_scene_open(scene, project, path, report);
    return scene->json ? g_steal_pointer(&scene) : NULL;
}

gbx_scene *gbx_scene_load(const gbx_project *project, const char *path, const gbx_schema *schema,
                          gbx_report *report)
{
    guint problems = report->problem_count;
    gbx_scene *scene = open_empty(project, path, report);
    if (!scene) return NULL;
    const gbx_reader reader = {.report = report, .file = scene->path};
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    const gbx_loading load = {scene, project, schema, report, ids, scene->path, -1, NULL};
    gbx_read_object(&reader, scene->json,
                    GBX_NAMES("format", "background", "lighting", "materials", "actors", "script",
                              "spawn_allowance", "gravity", GBX_SCENE_STORAGE_KEYS));
    gbx_read_scene_storage(&reader, scene->json, &scene->storage);
    gbx_read_color(&reader, gbx_json_member(scene->json, "background"), &scene->background);
    gbx_read_integer(&reader, gbx_json_member(scene->json, "spawn_allowance"), 0,
                     GBX_SCENE_MAX_ACTORS, &scene->spawn_allowance);
    gbx_read_lighting(&reader, gbx_json_member(scene->json, "lighting"), &scene->lighting);
    gbx_read_material_changes(&reader, project, gbx_json_member(scene->json, "materials"),
                              scene->materials);
    gbx_read_gravity(&reader, gbx_json_member(scene->json, "gravity"), &scene->physics);
    gbx_actors_read(&load, &reader, gbx_json_member(scene->json, "actors"), -1);
    gbx_scene_script_read(&load, gbx_json_member(scene->json, "script"));
    gbx_scene_resolve_references(scene, report);
    gbx_scene_link_animators(scene);
    check_tags(scene, report);
    gbx_check_lighting(scene, report);
    if (report->problem_count == problems) warn_if_unseen(scene, report);
    return scene;
}

gbx_scene *gbx_prefab_load(const gbx_project *project, const char *path, const gbx_schema *schema,
                           gbx_report *report)
{
    gbx_scene *prefab = open_empty(project, path, report);
    if (!prefab) return NULL;
    prefab->is_prefab = true;
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    gbx_actor_read(&(gbx_loading){prefab, project, schema, report, ids, prefab->path, -1, NULL},
                   prefab->json, -1);
    gbx_scene_resolve_references(prefab, report);
    gbx_scene_link_animators(prefab);
    return prefab;
}

void gbx_scene_free(gbx_scene *scene)
{
    g_free(scene->path);
    g_free(scene->name);
    g_ptr_array_unref(scene->actors);
    g_ptr_array_unref(scene->materials);
    g_ptr_array_unref(scene->levels);
    g_hash_table_unref(scene->documents);
    g_free(scene);
}
