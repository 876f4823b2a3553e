#include "tools/project/actor.h"

#include <greybox/mesh.h>
#include <greybox/types.h>
#include <string.h>

#include "formats/scene.h"
#include "tools/base/text.h"
#include "tools/project/source.h"

enum { MAX_POSITION = GBX_MAX_POSITION * GBX_ONE, MAX_SCALE = GBX_MAX_SCALE * GBX_ONE };

/* Reading is recursive. */
enum { DEEPEST_PREFAB = 64, DEEPEST_ACTOR = 2000 };

const char *const gbx_root_names[] = {"3d", "2d", "ui", "none", NULL};

void gbx_scene_node_free(gpointer data)
{
    gbx_scene_node *actor = data;
    g_free(actor->path);
    g_ptr_array_unref(actor->tags);
    g_ptr_array_unref(actor->materials);
    g_ptr_array_unref(actor->components);
    g_free(actor);
}

/* Properties go over those that a prefab has given already. */
static gbx_component *read_component(const gbx_loading *load, const gbx_reader *reader,
                                     gbx_scene_node *actor, const gbx_json *json, bool name_only)
{
    const char *name = name_only ? json->string : json->key;
    const gbx_component_schema *type = gbx_schema_find(load->schema, name);
    if (!type) {
        g_auto(GStrv) names = gbx_schema_names(load->schema);
        g_autofree char *advice = gbx_advice(name, (const char *const *)names);
        gbx_reader_fail(reader, json, "there is no component \"%s\"; %s", name, advice);
        return NULL;
    }
    gbx_component *component = (gbx_component *)gbx_scene_node_component(actor, type->name);
    if (!component) {
        component = gbx_component_read(reader, load->project, type, NULL);
        g_ptr_array_add(actor->components, component);
    }
    if (!name_only) gbx_component_apply(reader, load->project, component, json, load->scope);
    return component;
}

static void read_script(const gbx_loading *load, const gbx_reader *reader, gbx_scene_node *actor,
                        const gbx_json *json)
{
    if (!json) return;
    if (json->type == GBX_JSON_STRING)
        actor->script = read_component(load, reader, actor, json, true);
    else if (json->type == GBX_JSON_OBJECT && gbx_json_length(json) == 1)
        actor->script = read_component(load, reader, actor, gbx_json_at(json, 0), false);
    else
        gbx_reader_expected(reader, json, "one component: \"Name\", or { \"Name\": { ... } }");
}

static void read_tags(const gbx_reader *reader, gbx_scene_node *actor, const gbx_json *json)
{
    if (!gbx_read_list(reader, json)) return;
    const gbx_reader each = {reader->report, reader->file, reader->place, "each tag"};
    for (guint i = 0; i < gbx_json_length(json); i++) {
        const char *tag;
        if (gbx_read_string(&each, gbx_json_at(json, i), &tag) &&
            (*tag || gbx_reader_expected(&each, gbx_json_at(json, i), "a word")))
            g_ptr_array_add(actor->tags, g_utf8_normalize(tag, -1, G_NORMALIZE_NFC));
    }
}

static void read_placement(const gbx_reader *reader, gbx_scene_node *actor, const gbx_json *json)
{
    const gbx_json *position = gbx_json_member(json, "position"),
                   *rotation = gbx_json_member(json, "rotation"),
                   *scale = gbx_json_member(json, "scale");
    int root;
    if (gbx_read_choice(reader, gbx_json_member(json, "root"), gbx_root_names, &root))
        actor->root = (gbx_root)root;
    if (actor->root == GBX_ROOT_NONE && (position || rotation || scale))
        gbx_reader_fail(reader, json,
                        "its root is \"none\", so it has no position, rotation or scale; remove "
                        "them, or give it a root");
    gbx_read_vector(reader, position, -MAX_POSITION, MAX_POSITION, &actor->position);
    gbx_read_vector(reader, rotation, -MAX_POSITION, MAX_POSITION, &actor->rotation);
    if (gbx_read_vector(reader, scale, -MAX_SCALE, MAX_SCALE, &actor->scale) &&
        !(actor->scale.x && actor->scale.y && (actor->scale.z || actor->root != GBX_ROOT_3D)))
        gbx_reader_fail(reader, scale,
                        "its scale is zero along an axis, so it has no shape; make it at least "
                        "0.001, or set \"active\" to false");
}

static void read_keys(const gbx_loading *load, gint32 index, const gbx_json *json);

static gint32 add_source_actor(const void *load, const gbx_json *json, gint32 parent)
{
    return gbx_actor_read(load, json, parent);
}

static const gbx_json *open_prefab(const gbx_loading *load, const gbx_reader *reader,
                                   const gbx_json *json, const char **file)
{
    g_autofree char *path = gbx_find_prefab(reader, load->project, json);
    int depth = 0;
    for (const gbx_loading *each = load; path && each; each = each->outer, depth++) {
        if (!g_str_equal(each->file, path)) continue;
        gbx_reader_fail(reader, json, "the prefab \"%s\" would contain itself; remove this", path);
        return NULL;
    }
    if (depth > DEEPEST_PREFAB) {
        gbx_reader_fail(reader, json, "prefabs may be nested %d deep; merge some", DEEPEST_PREFAB);
        return NULL;
    }
    *file = g_intern_string(path);
    return path ? gbx_scene_open(load->scene, load->project, *file, load->report) : NULL;
}

static void read_prefab(const gbx_loading *load, const gbx_reader *reader, gint32 index,
                        const gbx_json *json)
{
    gbx_loading inner = *load;
    const gbx_json *prefab = open_prefab(load, reader, json, &inner.file);
    if (!prefab) return;
    g_autoptr(GHashTable) ids = g_hash_table_new(g_str_hash, g_str_equal);
    inner.ids = ids;
    inner.scope = index;
    inner.outer = load;
    ((gbx_scene_node *)load->scene->actors->pdata[index])->prefab = prefab;
    read_keys(&inner, index, prefab);
}

static void read_keys(const gbx_loading *load, gint32 index, const gbx_json *json)
{
    gbx_scene_node *actor = load->scene->actors->pdata[index];
    g_autofree char *place = g_strdup_printf("actor \"%s\"", actor->path);
    const gbx_reader reader = {load->report, load->file, place, NULL};
    gbx_read_object(&reader, json,
                    GBX_NAMES("name", "id", "root", "active", "static", "tags", "prefab",
                              "position", "rotation", "scale", "components", "script", "children",
                              "source", "overrides", "materials", "format"));
    read_prefab(load, &reader, index, gbx_json_member(json, "prefab"));
    gbx_read_boolean(&reader, gbx_json_member(json, "active"), &actor->active);
    if (gbx_read_boolean(&reader, gbx_json_member(json, "static"), &actor->is_static))
        actor->said_to_move = !actor->is_static;
    gbx_read_material_changes(&reader, load->project, gbx_json_member(json, "materials"),
                              actor->materials);
    read_tags(&reader, actor, gbx_json_member(json, "tags"));
    read_placement(&reader, actor, json);
    const gbx_json *components = gbx_json_member(json, "components");
    if (gbx_read_object(&reader, components, NULL))
        for (guint i = 0; i < gbx_json_length(components); i++)
            read_component(load, &reader, actor, gbx_json_at(components, i), false);
    read_script(load, &reader, actor, gbx_json_member(json, "script"));
    gbx_source_read(&(gbx_source_loader){load->scene, load->project, load->schema, add_source_actor,
                                         load, load->scope},
                    &reader, index, json);
    gbx_actors_read(load, &reader, gbx_json_member(json, "children"), index);
}

static void check_component(const gbx_reader *reader, const gbx_scene_node *actor,
                            const gbx_component_schema *type, const gbx_json *json)
{
    if (type->roots && !(type->roots & 1U << actor->root))
        gbx_reader_fail(reader, json, "%s cannot sit on a \"%s\" root; set \"root\" to \"%s\"",
                        type->name, gbx_root_names[actor->root],
                        gbx_root_names[MIN(g_bit_nth_lsf(type->roots, -1), GBX_ROOT_NONE)]);
    for (guint i = 0; i < type->needs->len; i++) {
        const char *needed = ((const gbx_component_schema *)type->needs->pdata[i])->name;
        if (!gbx_scene_node_component(actor, needed))
            gbx_reader_fail(reader, json, "%s needs a %s on the same actor; add one", type->name,
                            needed);
    }
}

static void finish(const gbx_loading *load, gbx_scene_node *actor, const gbx_json *json)
{
    g_autofree char *place = g_strdup_printf("actor \"%s\"", actor->path);
    const gbx_reader reader = {load->report, load->file, place, NULL};
    guint script;
    if (g_ptr_array_find(actor->components, actor->script, &script))
        g_ptr_array_add(actor->components, g_ptr_array_steal_index(actor->components, script));
    for (guint i = 0; i < actor->components->len; i++)
        check_component(&reader, actor, ((gbx_component *)actor->components->pdata[i])->type, json);
    const gbx_mesh *mesh = gbx_scene_node_built_in(actor, "Mesh");
    if (mesh && mesh->lighting == GBX_LIGHTING_BAKED) actor->is_static = true;
}

static gbx_scene_node *add_node(const gbx_loading *load, const char *typed, gint32 parent)
{
    GPtrArray *actors = load->scene->actors;
    const gbx_scene_node *above = parent < 0 ? NULL : actors->pdata[parent];
    /* gbx_find compares bytes, and this is the form in which keyboards type accents. */
    g_autofree char *name = g_utf8_normalize(typed, -1, G_NORMALIZE_NFC);
    gbx_scene_node *actor = g_new(gbx_scene_node, 1);
    *actor = (gbx_scene_node){
        .path = above ? g_strdup_printf("%s/%s", above->path, name) : g_strdup(name),
        .parent = parent,
        .scope = load->scope,
        .active = true,
        .scale = {GBX_ONE, GBX_ONE, GBX_ONE},
        .materials = gbx_material_changes_new(),
        .tags = g_ptr_array_new_with_free_func(g_free),
        .components = g_ptr_array_new_with_free_func((GDestroyNotify)gbx_component_free)};
    actor->name = actor->path + strlen(actor->path) - strlen(name);
    g_ptr_array_add(actors, actor);
    return actor;
}

static bool check_room(const gbx_reader *reader, const GPtrArray *actors, const gbx_json *json,
                       gint32 parent)
{
    if (actors->len >= GBX_SCENE_MAX_ACTORS)
        return gbx_reader_fail(reader, json,
                               "a scene holds at most %d actors; split it, or merge models",
                               GBX_SCENE_MAX_ACTORS);
    int depth = 0;
    for (; parent >= 0; depth++) parent = ((const gbx_scene_node *)actors->pdata[parent])->parent;
    return depth < DEEPEST_ACTOR ||
           gbx_reader_fail(reader, json, "actors may be nested %d deep; move some up",
                           DEEPEST_ACTOR);
}

gint32 gbx_actor_read(const gbx_loading *load, const gbx_json *json, gint32 parent)
{
    gbx_reader reader = {.report = load->report, .file = load->file};
    gint32 index = (gint32)load->scene->actors->len;
    if (!check_room(&reader, load->scene->actors, json, parent)) return -1;
    const char *name = "Actor", *file;
    g_autoptr(gbx_report) reported_later = gbx_report_new();
    const gbx_reader quiet = {.report = reported_later, .file = load->file};
    const gbx_json *prefab = open_prefab(load, &quiet, gbx_json_member(json, "prefab"), &file);
    gbx_read_string(&quiet, gbx_json_member(prefab, "name"), &name);
    gbx_read_string(&reader, gbx_json_member(json, "name"), &name);
    gbx_scene_node *actor = add_node(load, name, parent);
    actor->json = json;

    g_autofree char *place = g_strdup_printf("actor \"%s\"", actor->path);
    reader.place = place;
    const gbx_json *id = gbx_json_member(json, "id");
    if (gbx_read_string(&reader, id, &actor->id) &&
        !g_hash_table_add(load->ids, (gpointer)actor->id))
        gbx_reader_fail(&reader, id, "another actor has the id \"%s\" too; change or remove one",
                        actor->id);
    read_keys(load, index, json);
    finish(load, actor, json);
    return index;
}

void gbx_actors_read(const gbx_loading *load, const gbx_reader *outer, const gbx_json *list,
                     gint32 parent)
{
    if (!gbx_read_list(outer, list)) return;
    const gbx_reader each = {outer->report, outer->file, outer->place, "each actor"};
    for (guint i = 0; i < gbx_json_length(list); i++) {
        const gbx_json *json = gbx_json_at(list, i);
        if (json->type != GBX_JSON_OBJECT)
            gbx_reader_expected(&each, json, "an object, in { }");
        else if (gbx_actor_read(load, json, parent) < 0)
            return;
    }
}

void gbx_scene_script_read(const gbx_loading *load, const gbx_json *json)
{
    if (!json) return;
    gbx_scene_node *actor = add_node(load, "Scene", -1);
    actor->root = GBX_ROOT_NONE;
    actor->is_scene = true;
    read_script(load, &(gbx_reader){.report = load->report, .file = load->file}, actor, json);
    finish(load, actor, json);
}
