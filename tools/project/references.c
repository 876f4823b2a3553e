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

    while (index > reference->scope)
        index = ((gbx_scene_node *)scene->actors->pdata[index])->parent;
    if (index != reference->scope) return false;
    const gbx_scene_node *top = scene->actors->pdata[index];
    const gbx_json *top_name = gbx_json_member(top->prefab, "name");
    g_autofree char *path = g_strconcat(top_name && top_name->string ? top_name->string : "Actor",
                                        actor->path + strlen(top->path), NULL);
    gbx_scene_node as_written = *actor;
    as_written.path = path;
    return is_named(&as_written, typed, how);
}

static gint32 find_actor(const gbx_reader *reader, const gbx_scene *scene,
                         const gbx_reference *reference)
{
    const gbx_json *json = reference->json;
    const GPtrArray *actors = scene->actors;
    for (way how = 0; how < WAY_COUNT; how++) {
        gint32 found = -1;
        for (guint i = 0; i < actors->len; i++) {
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
    g_autofree const char **names = g_new0(const char *, actors->len + 1);
    for (guint i = 0; i < actors->len; i++) names[i] = ((gbx_scene_node *)actors->pdata[i])->name;
    g_autofree char *advice = gbx_advice(json->string, names);
    gbx_reader_fail(reader, json, "%s.%s: there is no actor \"%s\"; %s", reader->owner,
                    reference->property->name, json->string, advice);
    return -1;
}

static void resolve(const gbx_reader *reader, const gbx_scene *scene, gbx_reference *reference)
{
    const char *needs = reference->property->needs;
    reference->actor = find_actor(reader, scene, reference);
    if (reference->actor >= 0 && *needs &&
        !gbx_scene_node_component(scene->actors->pdata[reference->actor], needs))
        gbx_reader_fail(reader, reference->json,
                        "%s.%s: the actor \"%s\" has no %s; add one, or name another actor",
                        reader->owner, reference->property->name, reference->json->string, needs);
}

void gbx_scene_resolve_references(gbx_scene *scene, gbx_report *report)
{
    for (guint i = 0; i < scene->actors->len; i++) {
        const gbx_scene_node *actor = scene->actors->pdata[i];
        g_autofree char *place = g_strdup_printf("actor \"%s\"", actor->path);
        for (guint j = 0; j < actor->components->len; j++) {
            const gbx_component *component = actor->components->pdata[j];
            for (guint k = 0; k < component->references->len; k++) {
                gbx_reference *reference = &g_array_index(component->references, gbx_reference, k);
                const gbx_reader reader = {report, reference->file, place, component->type->name};
                if (reference->property->kind == GBX_KIND_actor) resolve(&reader, scene, reference);
            }
        }
    }
}
