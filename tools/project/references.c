/* Finds the actors that properties name. */
#include <string.h>

#include "tools/base/text.h"
#include "tools/project/scene.h"

/* From the surest way of naming an actor to the loosest. */
typedef enum { BY_ID, BY_PATH, BY_END_OF_PATH, BY_LOOSE_NAME, WAY_COUNT } way;

static bool is_named(const gbx_scene_node *actor, const char *typed, way how)
{
    size_t path_length = strlen(actor->path), length = strlen(typed);
    switch (how) {
    case BY_ID: return actor->id && g_str_equal(actor->id, typed);
    case BY_PATH: return g_str_equal(actor->path, typed);
    case BY_END_OF_PATH:
        return length < path_length && actor->path[path_length - length - 1] == '/' &&
               g_str_has_suffix(actor->path, typed);
    default: return gbx_same_name(actor->name, typed) || gbx_same_name(actor->path, typed);
    }
}

static bool says(const gbx_json *object, const char *key, const char *typed)
{
    const gbx_json *value = gbx_json_member(object, key);
    return value && value->string && gbx_same_name(value->string, typed);
}

/* A reference in a prefab stays within its instance, whatever the instance is called. */
static bool matches(const gbx_scene *scene, gint32 index, const gbx_reference *reference, way how)
{
    const gbx_scene_node *actor = scene->actors->pdata[index];
    const char *typed = reference->json->string;
    if (index == reference->scope)
        return how <= BY_PATH && says(actor->prefab, how == BY_ID ? "id" : "name", typed);
    if (how == BY_ID && actor->scope != reference->scope) return false;
    if (reference->scope < 0) return is_named(actor, typed, how);

    const gbx_scene_node *top = scene->actors->pdata[reference->scope];
    const gbx_json *top_name = gbx_json_member(top->prefab, "name");
    g_autofree char *path = g_strconcat(top_name && top_name->string ? top_name->string : "Actor",
                                        actor->path + strlen(top->path), NULL);
    gbx_scene_node as_written = *actor;
    as_written.path = path;
    return is_named(&as_written, typed, how);
}

/* Every way of naming an actor ends in its id or its name. */
static char *key_of(const char *name)
{
    const char *slash = strrchr(name, '/');
    return gbx_name_key(slash ? slash + 1 : name);
}

static void file_under(GHashTable *by_key, const char *name, guint actor)
{
    g_autofree char *key = key_of(name);
    GArray *actors = g_hash_table_lookup(by_key, key);
    if (!actors)
        g_hash_table_insert(by_key, g_steal_pointer(&key),
                            actors = g_array_new(FALSE, FALSE, sizeof actor));
    if (actors->len == 0 || g_array_index(actors, guint, actors->len - 1) != actor)
        g_array_append_val(actors, actor);
}

static GHashTable *index_actors(const gbx_scene *scene)
{
    GHashTable *by_key =
        g_hash_table_new_full(g_str_hash, g_str_equal, g_free, (GDestroyNotify)g_array_unref);
    for (guint i = 0; i < scene->actors->len; i++) {
        const gbx_scene_node *actor = scene->actors->pdata[i];
        file_under(by_key, actor->name, i);
        file_under(by_key, actor->path, i);
        if (actor->id) file_under(by_key, actor->id, i);
    }
    return by_key;
}

/* The numbers of the actors that it could mean. A prefab's follow its top without a gap. */
static GArray *find_candidates(const gbx_scene *scene, GHashTable *by_key,
                               const gbx_reference *reference)
{
    g_autofree char *key = key_of(reference->json->string);
    GArray *named = g_hash_table_lookup(by_key, key);
    if (named && reference->scope < 0) return g_array_ref(named);
    GArray *within = g_array_new(FALSE, FALSE, sizeof(guint));
    for (guint i = (guint)reference->scope; reference->scope >= 0 && i < scene->actors->len; i++) {
        if (within->len &&
            ((const gbx_scene_node *)scene->actors->pdata[i])->parent < reference->scope)
            break;
        g_array_append_val(within, i);
    }
    return within;
}

static gint32 find_actor(const gbx_reader *reader, const gbx_scene *scene, GHashTable *by_key,
                         const gbx_reference *reference)
{
    g_autoptr(GArray) candidates = find_candidates(scene, by_key, reference);
    const gbx_json *json = reference->json;
    const GPtrArray *actors = scene->actors;
    for (way how = 0; how < WAY_COUNT; how++) {
        gint32 found = -1;
        for (guint nth = 0; nth < candidates->len; nth++) {
            const guint i = g_array_index(candidates, guint, nth);
            const gbx_scene_node *actor = actors->pdata[i];
            if (!matches(scene, (gint32)i, reference, how)) continue;
            if (found >= 0) {
                gbx_reader_fail(reader, json,
                                "%s.%s: \"%s\" could be \"%s\" or \"%s\"; give the whole path, or "
                                "give the actor an \"id\"",
                                reader->owner, reference->property->name, json->string,
                                ((gbx_scene_node *)actors->pdata[found])->path, actor->path);
                return -1;
            }
            found = (gint32)i;
        }
        if (found >= 0) return found;
    }
    if (gbx_report_is_full(reader->report)) return -1;
    g_autofree const char **names = g_new0(const char *, actors->len + 1);
    for (guint i = 0; i < actors->len; i++) names[i] = ((gbx_scene_node *)actors->pdata[i])->name;
    g_autofree char *advice = gbx_advice(json->string, names);
    gbx_reader_fail(reader, json, "%s.%s: there is no actor \"%s\"; %s", reader->owner,
                    reference->property->name, json->string, advice);
    return -1;
}

static void resolve(const gbx_reader *reader, const gbx_scene *scene, GHashTable *by_key,
                    gbx_reference *reference)
{
    const char *needs = reference->property->needs;
    reference->actor = find_actor(reader, scene, by_key, reference);
    if (reference->actor >= 0 && *needs &&
        !gbx_scene_node_component(scene->actors->pdata[reference->actor], needs))
        gbx_reader_fail(reader, reference->json,
                        "%s.%s: the actor \"%s\" has no %s; add one, or name another actor",
                        reader->owner, reference->property->name, reference->json->string, needs);
}

void gbx_scene_resolve_references(gbx_scene *scene, gbx_report *report)
{
    g_autoptr(GHashTable) by_key = index_actors(scene);
    for (guint i = 0; i < scene->actors->len; i++) {
        const gbx_scene_node *actor = scene->actors->pdata[i];
        g_autofree char *place = g_strdup_printf("actor \"%s\"", actor->path);
        for (guint j = 0; j < actor->components->len; j++) {
            const gbx_component *component = actor->components->pdata[j];
            for (guint k = 0; k < component->references->len; k++) {
                gbx_reference *reference = &g_array_index(component->references, gbx_reference, k);
                const gbx_reader reader = {report, reference->file, place, component->type->name};
                if (reference->property->kind == GBX_KIND_actor)
                    resolve(&reader, scene, by_key, reference);
            }
        }
    }
}
