#include "tools/project/source.h"

#include <greybox/collider.h>
#include <greybox/mesh.h>

#include "tools/base/text.h"
#include "tools/import/import.h"
#include "tools/project/animators.h"
#include "tools/project/level_pieces.h"
#include "tools/project/source_node.h"

void gbx_source_tell(const gbx_source *source, const gbx_source_node *node, gbx_severity severity,
                     const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    gbx_report_add(source->reader->report, severity, "%s: node \"%s\": %s", source->level->asset,
                   node->path, message);
}

gbx_json *gbx_source_built_in(const gbx_source *source, gbx_source_node *node, const char *name)
{
    const gbx_component_schema *type = gbx_schema_find(source->schema, name);
    if (type && type->built_in)
        return gbx_json_object_in(gbx_json_object_in(node->json, "components"), name);
    gbx_source_tell(source, node, GBX_WARNING,
                    "its %s is skipped, because a script has a component of that name; rename that",
                    name);
    return NULL;
}

static const gbx_model_node *model_node(const gbx_source *source, guint32 index)
{
    return &g_array_index(source->level->model->nodes, gbx_model_node, index);
}

static const gbx_placement *placement_of(const gbx_source *source, const gbx_source_node *node)
{
    return &g_array_index(source->level->placements, gbx_placement, node->index);
}

static gbx_source_node *parent_of(const gbx_source *source, const gbx_source_node *node)
{
    gint32 parent = model_node(source, node->index)->parent;
    return parent < 0 ? NULL : source->nodes->pdata[parent];
}

static void free_node(gpointer data)
{
    gbx_source_node *node = data;
    g_free(node->name);
    g_free(node->path);
    gbx_json_free(node->json);
    g_array_unref(node->parts);
    g_free(node);
}

static void add_node(const gbx_source *source, guint32 index)
{
    const gbx_model_node *given = model_node(source, index);
    g_autofree char *name = g_utf8_make_valid(
        given->made_up ? "" : gbx_model_string(source->level->model, given->name), -1);
    gbx_source_node *node = g_new(gbx_source_node, 1);
    *node = (gbx_source_node){.index = index,
                              .name = g_utf8_normalize(name, -1, G_NORMALIZE_NFC),
                              .json = gbx_json_new_object(),
                              .parts = gbx_level_node_parts(source->level, index),
                              .may_move = given->animated ||
                                          gbx_level_node_is_skinned(source->level, index)};
    const gbx_source_node *parent = parent_of(source, node);
    node->path = parent && *parent->path ? g_strconcat(parent->path, "/", node->name, NULL)
                                         : g_strdup(node->name);
    g_ptr_array_add(source->nodes, node);

    const gbx_placement *placement = placement_of(source, node);
    gbx_json_set(node->json, "name", gbx_json_new_string(node->name));
    gbx_json_set(node->json, "position", gbx_json_new_triple(placement->position));
    gbx_json_set(node->json, "rotation", gbx_json_new_triple(placement->rotation));
    gbx_json_set(node->json, "scale", gbx_json_new_triple(placement->scale));
    if (node->parts->len) gbx_source_built_in(source, node, "Mesh");
}

static bool is_said_to_move(const gbx_json *actor)
{
    g_autoptr(gbx_report) reported_elsewhere = gbx_report_new();
    bool is_static = true;
    gbx_read_boolean(&(gbx_reader){.report = reported_elsewhere, .file = ""},
                     gbx_json_member(actor, "static"), &is_static);
    return !is_static || gbx_json_member(actor, "script");
}

static bool actor_may_move(const gbx_scene *scene, gint32 index)
{
    if (index < 0) return false;
    const gbx_scene_node *actor = scene->actors->pdata[index];
    if (actor->said_to_move) return true;
    for (guint i = 0; i < actor->components->len; i++)
        if (gbx_can_move_its_actor(((const gbx_component *)actor->components->pdata[i])->type))
            return true;
    return actor_may_move(scene, actor->parent);
}

/* A mesh that nothing can move is static and baked, unless it is said to be otherwise. */
static void choose_lighting(const gbx_source *source, gbx_source_node *node)
{
    const gbx_json *components = gbx_json_member(node->json, "components");
    node->may_move |= is_said_to_move(node->json);
    for (guint i = 0; i < gbx_json_length(components); i++)
        node->may_move |= gbx_can_move_its_actor(
            gbx_schema_find(source->schema, gbx_json_at(components, i)->key));

    const gbx_json *mesh = gbx_json_member(components, "Mesh");
    const gbx_json *lighting = gbx_json_member(mesh, "lighting");
    if (node->may_move || !mesh || mesh->type != GBX_JSON_OBJECT) return;
    if (!gbx_schema_find(source->schema, "Mesh")->built_in) return;
    if (lighting && lighting->string && gbx_same_name(lighting->string, "realtime")) return;
    if (!lighting)
        gbx_json_set(gbx_source_built_in(source, node, "Mesh"), "lighting",
                     gbx_json_new_string("baked"));
    gbx_json_set(node->json, "static", gbx_json_new_boolean(true));
}

static const gbx_json *mesh_json(const gbx_source_node *node)
{
    return gbx_json_member(gbx_json_member(node->json, "components"), "Mesh");
}

static void give_parts(const gbx_scene *scene, const gbx_source *source,
                       const gbx_source_node *node, const double stretch[3])
{
    const gbx_component *mesh = gbx_built_in_component(scene->actors->pdata[node->actor], "Mesh");
    gbx_reference reference = {
        .property = gbx_component_property(mesh->type, "model"),
        .json = mesh_json(node),
        .asset = g_strdup(source->level->asset),
        .level_mesh = gbx_level_use_mesh(source->level, node->index, node->parts, stretch),
        .actor = -1};
    reference.offset = reference.property->offset;
    g_array_append_val(mesh->references, reference);
}

/* Any collider but one of its own triangles is fitted to the whole mesh. */
static bool may_be_divided(const gbx_scene *scene, const gbx_scene_node *actor)
{
    const gbx_collider *collider = gbx_scene_node_built_in(actor, "Collider");
    return scene->storage.streamed && !scene->is_prefab && gbx_is_scenery(actor) &&
           (!collider || (collider->shape == GBX_SHAPE_MESH && !collider->trigger &&
                          !gbx_scene_node_model(actor, "Collider")));
}

/* A child of the node's actor, which takes the rest from there. */
static gbx_source_node *new_piece(const gbx_source_node *whole, guint number, GArray *parts)
{
    gbx_source_node *piece = g_new(gbx_source_node, 1);
    *piece = (gbx_source_node){.index = whole->index,
                               .name = g_strdup_printf("%s#%u", whole->name, number),
                               .json = gbx_json_new_object(),
                               .parts = g_array_ref(parts)};
    gbx_json_set(piece->json, "name", gbx_json_new_string(piece->name));
    gbx_json_set(piece->json, "static", gbx_json_new_boolean(true));
    gbx_json_set(gbx_json_object_in(piece->json, "components"), "Mesh",
                 gbx_json_copy(mesh_json(whole)));
    return piece;
}

/* A faulty node stays whole, as its pieces would repeat whatever is wrong with it. */
static void give_mesh(const gbx_source_loader *loader, const gbx_source *source,
                      gbx_source_node *node, bool is_faulty)
{
    const gbx_scene *scene = loader->scene;
    const gbx_scene_node *actor = scene->actors->pdata[node->actor];
    if (!node->parts->len || !gbx_built_in_component(actor, "Mesh") ||
        gbx_json_member(mesh_json(node), "model"))
        return;
    double stretch[3];
    gbx_scene_node_stretch(scene, actor, stretch);
    if (is_faulty || !may_be_divided(scene, actor)) {
        give_parts(scene, source, node, stretch);
        return;
    }
    const gbx_mesh *mesh = gbx_scene_node_built_in(actor, "Mesh");
    g_autoptr(GPtrArray) lists = gbx_level_divide(source->level, node->index, node->parts, stretch,
                                                  mesh->blend == GBX_BLEND_OPAQUE);
    GPtrArray *pieces = g_ptr_array_new_with_free_func(free_node);
    g_ptr_array_add(source->level->node_lists, pieces);
    g_array_unref(node->parts);
    node->parts = g_array_ref(lists->pdata[0]);
    give_parts(scene, source, node, stretch);
    for (guint i = 1; i < lists->len; i++) {
        gbx_source_node *piece = new_piece(node, i + 1, lists->pdata[i]);
        g_ptr_array_add(pieces, piece);
        piece->actor = loader->add_actor(loader->context, piece->json, node->actor);
        if (piece->actor < 0) return;
        ((gbx_scene_node *)scene->actors->pdata[piece->actor])->is_piece = true;
        give_parts(scene, source, piece, stretch);
    }
}

/* A bone is needed only to carry something else. */
static bool *find_bare_bones(const gbx_source *source)
{
    const GArray *joints = source->level->model->joints;
    bool *bare = g_new0(bool, source->nodes->len);
    for (guint i = 0; i < joints->len; i++) bare[g_array_index(joints, guint32, i)] = true;
    for (guint i = source->nodes->len; i-- > 0;) {
        const gbx_source_node *node = source->nodes->pdata[i], *parent = parent_of(source, node);
        bare[i] = bare[i] && !node->overridden && !gbx_json_member(node->json, "components");
        if (parent && !bare[i]) bare[parent->index] = false;
    }
    return bare;
}

static void tell_of_losses(const gbx_source *source, const bool *bare_bones)
{
    const gbx_source_model *model = source->level->model;
    g_autoptr(GString) bones = g_string_new(NULL);
    for (guint i = 0; i < source->nodes->len; i++) {
        const gbx_source_node *node = source->nodes->pdata[i];
        const gbx_source_node *parent = parent_of(source, node);
        if (bare_bones[i])
            g_string_append_printf(bones, "%s\"%s\"", bones->len ? ", " : "", node->name);
        else if (placement_of(source, node)->collapsed &&
                 !(parent && placement_of(source, parent)->collapsed))
            gbx_source_tell(source, node, GBX_PROBLEM,
                            "its scale is zero along an axis, which no actor's can be; give it a "
                            "size, or apply its scale, and export again");
    }
    for (guint i = 0; i < model->instances->len; i++) {
        const gbx_source_node *node =
            source->nodes->pdata[g_array_index(model->instances, gbx_model_instance, i).node];
        if (node->parts->len == 0)
            gbx_source_tell(source, node, GBX_WARNING,
                            "its mesh is skipped, because it has only points or lines");
    }
    for (guint i = 0; i < model->absent_nodes->len; i++)
        gbx_report_add(source->reader->report, GBX_WARNING,
                       "%s: node \"%s\": it is skipped, because it is not in the file's main scene",
                       source->level->asset,
                       gbx_model_string(model, g_array_index(model->absent_nodes, guint32, i)));
    if (bones->len)
        gbx_report_add(source->reader->report, GBX_NOTE,
                       "%s: these nodes are skipped, because they are bones that carry nothing: %s",
                       source->level->asset, bones->str);
}

static void add_actors(const gbx_source_loader *loader, const gbx_source *source, gint32 owner,
                       bool owner_may_move)
{
    g_autofree bool *bare_bones = find_bare_bones(source);
    tell_of_losses(source, bare_bones);
    for (guint i = 0; i < source->nodes->len; i++) {
        gbx_source_node *node = source->nodes->pdata[i], *parent = parent_of(source, node);
        node->owner = owner;
        node->actor = parent ? parent->actor : owner;
        node->may_move |= parent ? parent->may_move : owner_may_move;
        if (model_node(source, i)->made_up || bare_bones[i] ||
            placement_of(source, node)->collapsed)
            continue;
        if (gbx_level_animates(source->level, i)) gbx_source_built_in(source, node, "Animator");
        choose_lighting(source, node);
        const guint problems = source->reader->report->problem_count;
        node->actor = loader->add_actor(loader->context, node->json, node->actor);
        if (node->actor < 0) return;
        node->has_own_actor = true;
        ((gbx_scene_node *)loader->scene->actors->pdata[node->actor])->is_animated =
            model_node(source, i)->animated;
        give_mesh(loader, source, node, source->reader->report->problem_count != problems);
    }
}

static gbx_level *find_level(const gbx_source_loader *loader, const gbx_reader *reader,
                             const gbx_json *json)
{
    const char *typed;
    if (!gbx_read_string(reader, json, &typed)) return NULL;
    g_autofree char *advice = NULL;
    g_autofree char *asset = gbx_project_find_file(loader->project, typed, &advice);
    if (!asset) {
        gbx_reader_fail(reader, json, "the source \"%s\" does not exist; %s", typed, advice);
        return NULL;
    }
    if (gbx_file_kind_of(asset) != GBX_FILE_MODEL) {
        gbx_reader_expected(reader, json, "a file exported as " GBX_MODEL_FORMATS);
        return NULL;
    }
    GPtrArray *levels = loader->scene->levels;
    for (guint i = 0; i < levels->len; i++)
        if (g_str_equal(((gbx_level *)levels->pdata[i])->asset, asset)) return levels->pdata[i];
    gbx_level *level = gbx_level_open(loader->project->folder, asset, reader->report);
    if (level) g_ptr_array_add(levels, level);
    return level;
}

/* A prefab's references do not depend on what an instance of it is called. */
static char *path_prefix(const gbx_source_loader *loader, const gbx_scene_node *owner)
{
    if (loader->scope < 0) return g_strconcat(owner->path, "/", NULL);
    const gbx_scene_node *top = loader->scene->actors->pdata[loader->scope];
    return owner == top ? g_strdup("")
                        : g_strconcat(owner->path + strlen(top->path) + 1, "/", NULL);
}

void gbx_source_read(const gbx_source_loader *loader, const gbx_reader *reader, gint32 actor,
                     const gbx_json *json)
{
    if (gbx_json_member(json, "overrides") && !gbx_json_member(json, "source"))
        gbx_reader_fail(reader, gbx_json_member(json, "overrides"),
                        "\"overrides\" change the nodes of a \"source\", and it has none; add one");
    gbx_level *level = find_level(loader, reader, gbx_json_member(json, "source"));
    if (!level) return;
    const gbx_scene_node *owner = loader->scene->actors->pdata[actor];
    g_autofree char *prefix = path_prefix(loader, owner);
    const gbx_source source = {loader->project, loader->schema,
                               reader,          prefix,
                               level,           g_ptr_array_new_with_free_func(free_node)};
    /* References point into the nodes' JSON until the scene is cooked. */
    g_ptr_array_add(level->node_lists, source.nodes);
    for (guint32 i = 0; i < level->model->nodes->len; i++) add_node(&source, i);
    gbx_source_add_lights_and_cameras(&source);
    gbx_source_add_custom_properties(&source);
    gbx_source_apply_overrides(&source, gbx_json_member(json, "overrides"));
    /* A prefab may be spawned, or given components by whatever uses it. */
    bool in_prefab = loader->scope >= 0 || loader->scene->is_prefab;
    bool may_move = is_said_to_move(json) || actor_may_move(loader->scene, actor) ||
                    (in_prefab && !owner->is_static);
    add_actors(loader, &source, actor, may_move);
}
