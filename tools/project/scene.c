#include "tools/project/scene.h"

#include <string.h>

#include "formats/scene.h"
#include "tools/base/text.h"
#include "tools/project/source.h"

enum {
    NEWEST_FORMAT = 1,
    FIXED_ONE = 4096,
    MAX_POSITION = 32768 * FIXED_ONE,
    MAX_SCALE = 16384 * FIXED_ONE,
};

typedef struct {
    gbx_scene *scene;
    const gbx_project *project;
    const gbx_schema *schema;
    gbx_report *report;
    GHashTable *ids;
} loading;

static void free_actor(gpointer data)
{
    gbx_scene_node *actor = data;
    g_free(actor->path);
    g_ptr_array_unref(actor->components);
    g_free(actor);
}

const gbx_component *gbx_scene_node_component(const gbx_scene_node *actor, const char *name)
{
    for (guint i = 0; i < actor->components->len; i++) {
        const gbx_component *component = actor->components->pdata[i];
        if (gbx_same_name(component->type->name, name)) return component;
    }
    return NULL;
}

static void read_components(const loading *load, const gbx_reader *reader, gbx_scene_node *actor,
                            const gbx_json *json)
{
    if (!gbx_read_object(reader, json, NULL)) return;
    for (guint i = 0; i < gbx_json_length(json); i++) {
        const gbx_json *properties = gbx_json_at(json, i);
        const gbx_component_schema *type = gbx_schema_find(load->schema, properties->key);
        if (type) {
            g_ptr_array_add(actor->components,
                            gbx_component_read(reader, load->project, type, properties));
            continue;
        }
        g_auto(GStrv) names = gbx_schema_names(load->schema);
        g_autofree char *advice = gbx_advice(properties->key, (const char *const *)names);
        gbx_reader_fail(reader, properties, "there is no component \"%s\"; %s", properties->key,
                        advice);
    }
}

static void read_id(const loading *load, const gbx_reader *reader, gbx_scene_node *actor,
                    const gbx_json *json)
{
    if (gbx_read_string(reader, json, &actor->id) &&
        !g_hash_table_add(load->ids, (gpointer)actor->id))
        gbx_reader_fail(reader, json, "another actor has the id \"%s\" too; change or remove one",
                        actor->id);
}

static void name_actor(const gbx_reader *reader, gbx_scene_node *actor,
                       const gbx_scene_node *parent, const gbx_json *json)
{
    const char *typed = "Actor";
    gbx_read_string(reader, gbx_json_member(json, "name"), &typed);
    /* gbx_find compares bytes, and this is the form in which keyboards type accents. */
    g_autofree char *name = g_utf8_normalize(typed, -1, G_NORMALIZE_NFC);
    actor->path = parent ? g_strdup_printf("%s/%s", parent->path, name) : g_strdup(name);
    actor->name = actor->path + strlen(actor->path) - strlen(name);
}

static void read_actors(const loading *load, const gbx_reader *outer, const gbx_json *list,
                        gint32 parent);

static gint32 add_source_actor(const void *context, const gbx_json *json, gint32 parent);

static void read_actor(const loading *load, const gbx_reader *outer, const gbx_json *json,
                       gint32 parent)
{
    GPtrArray *actors = load->scene->actors;
    gbx_scene_node *actor = g_new(gbx_scene_node, 1);
    *actor = (gbx_scene_node){
        .parent = parent,
        .active = true,
        .scale = {FIXED_ONE, FIXED_ONE, FIXED_ONE},
        .components = g_ptr_array_new_with_free_func((GDestroyNotify)gbx_component_free)};
    name_actor(outer, actor, parent < 0 ? NULL : actors->pdata[parent], json);
    gint32 index = (gint32)actors->len;
    g_ptr_array_add(actors, actor);

    g_autofree char *place = g_strdup_printf("actor \"%s\"", actor->path);
    const gbx_reader reader = {load->report, load->scene->path, place, NULL};
    bool is_static;
    gbx_read_object(&reader, json,
                    GBX_NAMES("name", "id", "active", "static", "position", "rotation", "scale",
                              "components", "children", "source", "overrides"));
    read_id(load, &reader, actor, gbx_json_member(json, "id"));
    gbx_read_boolean(&reader, gbx_json_member(json, "active"), &actor->active);
    gbx_read_boolean(&reader, gbx_json_member(json, "static"), &is_static);
    gbx_read_vector(&reader, gbx_json_member(json, "position"), -MAX_POSITION, MAX_POSITION,
                    &actor->position);
    gbx_read_vector(&reader, gbx_json_member(json, "rotation"), -MAX_POSITION, MAX_POSITION,
                    &actor->rotation);
    gbx_read_vector(&reader, gbx_json_member(json, "scale"), -MAX_SCALE, MAX_SCALE, &actor->scale);
    read_components(load, &reader, actor, gbx_json_member(json, "components"));
    gbx_source_read(
        &(gbx_source_loader){load->scene, load->project, load->schema, add_source_actor, load},
        &reader, index, json);
    read_actors(load, &reader, gbx_json_member(json, "children"), index);
}

static bool has_room(const loading *load, const gbx_reader *reader, const gbx_json *json)
{
    return load->scene->actors->len < GBX_SCENE_MAX_ACTORS ||
           gbx_reader_fail(reader, json,
                           "a scene holds at most %d actors; split it, or merge models",
                           GBX_SCENE_MAX_ACTORS);
}

static gint32 add_source_actor(const void *context, const gbx_json *json, gint32 parent)
{
    const loading *load = context;
    const gbx_reader reader = {.report = load->report, .file = load->scene->path};
    gint32 index = (gint32)load->scene->actors->len;
    if (!has_room(load, &reader, json)) return -1;
    read_actor(load, &reader, json, parent);
    return index;
}

static void read_actors(const loading *load, const gbx_reader *outer, const gbx_json *list,
                        gint32 parent)
{
    if (!gbx_read_list(outer, list)) return;
    for (guint i = 0; i < gbx_json_length(list); i++) {
        const gbx_json *json = gbx_json_at(list, i);
        if (!has_room(load, outer, json)) return;
        if (json->type == GBX_JSON_OBJECT)
            read_actor(load, outer, json, parent);
        else
            gbx_reader_expected(
                &(gbx_reader){outer->report, outer->file, outer->place, "each actor"}, json,
                "an object, in { }");
    }
}

static void read_lighting(const gbx_reader *reader, gbx_scene *scene, const gbx_json *json)
{
    bool ambient_occlusion;
    if (!gbx_read_object(reader, json, GBX_NAMES("ambient", "ambient_occlusion"))) return;
    gbx_read_color(reader, gbx_json_member(json, "ambient"), &scene->ambient);
    gbx_read_boolean(reader, gbx_json_member(json, "ambient_occlusion"), &ambient_occlusion);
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
    char *name = g_path_get_basename(path);
    if (strrchr(name, '.')) *strrchr(name, '.') = '\0';
    return name;
}

gbx_scene *gbx_scene_load(const gbx_project *project, const char *path, const gbx_schema *schema,
                          gbx_report *report)
{
    const gbx_reader reader = {.report = report, .file = path};
    guint problems = report->problem_count;
    g_autoptr(gbx_scene) scene = g_new(gbx_scene, 1);
    g_autofree char *full_path = g_canonicalize_filename(path, project->folder);
    *scene = (gbx_scene){.path = g_strdup(path),
                         .name = name_of(path),
                         .ambient = {32, 32, 40},
                         .actors = g_ptr_array_new_with_free_func(free_actor),
                         .levels = g_ptr_array_new_with_free_func((GDestroyNotify)gbx_level_free),
                         .json = gbx_reader_open(&reader, full_path, NEWEST_FORMAT)};
    if (!scene->json) return NULL;

    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    gbx_read_object(&reader, scene->json, GBX_NAMES("format", "background", "lighting", "actors"));
    gbx_read_color(&reader, gbx_json_member(scene->json, "background"), &scene->background);
    read_lighting(&reader, scene, gbx_json_member(scene->json, "lighting"));
    read_actors(&(loading){scene, project, schema, report, ids}, &reader,
                gbx_json_member(scene->json, "actors"), -1);
    gbx_scene_resolve_references(scene, report);
    if (report->problem_count == problems) warn_if_unseen(scene, report);
    return g_steal_pointer(&scene);
}

void gbx_scene_free(gbx_scene *scene)
{
    g_free(scene->path);
    g_free(scene->name);
    g_ptr_array_unref(scene->actors);
    g_ptr_array_unref(scene->levels);
    if (scene->json) gbx_json_free(scene->json);
    g_free(scene);
}
