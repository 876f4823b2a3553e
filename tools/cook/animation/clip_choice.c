#include "tools/cook/animation/clip_choice.h"

#include "tools/base/cache.h"
#include "tools/base/files.h"
#include "tools/base/text.h"
#include "tools/import/animation.h"
#include "tools/import/import.h"

static bool has_animator(const GPtrArray *types)
{
    for (guint i = 0; i < types->len; i++)
        if (gbx_is_built_in(types->pdata[i], "Animator")) return true;
    return false;
}

GStrv gbx_clip_names(const gbx_source_model *model)
{
    GStrv names = g_new0(char *, model->clips->len + 1);
    for (guint i = 0; i < model->clips->len; i++) names[i] = gbx_clip_name(model, i);
    return names;
}

GStrv gbx_asset_clip_names(const gbx_project *project, const char *asset)
{
    if (g_str_has_prefix(asset, "builtin:") || gbx_has_extension(asset, "obj"))
        return g_new0(char *, 1);
    g_autofree char *path = g_canonicalize_filename(asset, project->folder);
    g_autofree char *cache = gbx_project_cache_folder(project);
    g_autofree char *key = g_strconcat("clips ", path, NULL);
    g_autoptr(GVariant) cached = gbx_cache_find(cache, key, "as");
    if (cached) return g_variant_dup_strv(cached, NULL);

    g_autoptr(gbx_report) reported_by_cooking = gbx_report_new();
    g_autoptr(gbx_source_model) model = gbx_import(path, reported_by_cooking);
    if (!model) return g_new0(char *, 1);
    GStrv names = gbx_clip_names(model);
    g_auto(GStrv) sources = gbx_model_sources(model);
    gbx_cache_store(cache, key, (const char *const *)sources,
                    g_variant_new_strv((const char *const *)names, -1));
    return names;
}

static GPtrArray *every_actor(const gbx_inventory *inventory)
{
    GPtrArray *actors = g_ptr_array_new();
    const GPtrArray *lists[] = {inventory->scenes, inventory->prefabs};
    for (int list = 0; list < 2; list++)
        for (guint i = 0; i < lists[list]->len; i++)
            g_ptr_array_extend(actors, ((gbx_scene *)lists[list]->pdata[i])->actors, NULL, NULL);
    return actors;
}

static bool says(const gbx_component *component, const char *text)
{
    const GArray *properties = component->type->properties;
    for (guint i = 0; i < properties->len; i++) {
        const gbx_schema_property *property = &g_array_index(properties, gbx_schema_property, i);
        for (guint32 item = 0; item < MAX(property->capacity, 1); item++)
            if (property->kind == GBX_KIND_string &&
                g_str_equal((char *)component->fields + gbx_item_offset(property, item), text))
                return true;
    }
    return false;
}

static bool is_named(const gbx_inventory *inventory, const GPtrArray *actors, const char *clip)
{
    for (guint i = 0; i < inventory->scripts->len; i++)
        if (gbx_object_file_has_string(inventory->scripts->pdata[i], clip)) return true;
    for (guint i = 0; i < actors->len; i++) {
        const GPtrArray *components = ((gbx_scene_node *)actors->pdata[i])->components;
        for (guint j = 0; j < components->len; j++)
            if (says(components->pdata[j], clip)) return true;
    }
    return false;
}

/* Any script may give the model to an Animator that names no clip. */
static bool may_play_first(const gbx_inventory *inventory, const GPtrArray *actors,
                           const char *asset)
{
    for (guint i = 0; i < inventory->symbols->len; i++)
        if (g_str_equal(((gbx_symbol *)inventory->symbols->pdata[i])->path, asset)) return true;
    for (guint i = 0; i < actors->len; i++) {
        const gbx_scene_node *actor = actors->pdata[i];
        const gbx_component *animator = gbx_built_in_component(actor, "Animator");
        for (guint j = 0; j < actor->components->len; j++) {
            const gbx_component *component = actor->components->pdata[j];
            bool has_clip = animator ? *gbx_component_text(animator, "clip") != 0
                                     : !has_animator(inventory->added_types);
            if (gbx_is_built_in(component->type, "Mesh") && has_clip) continue;
            for (guint k = 0; k < component->references->len; k++)
                if (!g_strcmp0(g_array_index(component->references, gbx_reference, k).asset, asset))
                    return true;
        }
    }
    return false;
}

static bool is_listed(const gbx_json *patterns, const char *clip)
{
    for (guint i = 0; i < gbx_json_length(patterns); i++)
        if (g_pattern_match_simple(gbx_json_at(patterns, i)->string, clip)) return true;
    return false;
}

static void warn_unless_found(const char *asset, const char *setting, const char *pattern,
                              const char *const *names, gbx_report *report)
{
    for (const char *const *name = names; *name; name++)
        if (g_pattern_match_simple(pattern, *name)) return;
    g_autofree char *advice = gbx_advice(pattern, names);
    gbx_report_add(report, GBX_WARNING,
                   "%s: it has no clip \"%s\", which \"%s\" in " GBX_PROJECT_FILE " names; %s",
                   asset, pattern, setting, advice);
}

static gbx_clip_choice *choose(const gbx_bank *bank, const char *asset, const char *const *names,
                               const bool *by_default, gbx_report *report)
{
    if (!*names || !has_animator(bank->types)) return NULL;
    gbx_asset_settings settings = gbx_project_asset_settings(bank->project, asset);
    for (guint i = 0; i < gbx_json_length(settings.clips); i++)
        warn_unless_found(asset, "clips", gbx_json_at(settings.clips, i)->string, names, report);
    for (guint i = 0; i < gbx_json_length(settings.markers); i++)
        warn_unless_found(asset, "markers", gbx_json_at(settings.markers, i)->key, names, report);

    g_autoptr(GPtrArray) actors = every_actor(bank->inventory);
    g_autoptr(gbx_clip_choice) choice = g_new(gbx_clip_choice, 1);
    *choice = (gbx_clip_choice){g_array_new(FALSE, FALSE, sizeof(guint)), settings.markers};
    for (guint i = 0; names[i]; i++)
        if ((by_default ? by_default[i]
                        : i == 0 && may_play_first(bank->inventory, actors, asset)) ||
            is_listed(settings.clips, names[i]) || is_named(bank->inventory, actors, names[i]))
            g_array_append_val(choice->clips, i);
    return choice->clips->len ? g_steal_pointer(&choice) : NULL;
}

gbx_clip_choice *gbx_choose_model_clips(const gbx_bank *bank, const char *asset, gbx_report *report)
{
    if (!has_animator(bank->types)) return NULL;
    g_auto(GStrv) names = gbx_asset_clip_names(bank->project, asset);
    return choose(bank, asset, (const char *const *)names, NULL, report);
}

gbx_clip_choice *gbx_choose_level_clips(const gbx_bank *bank, const gbx_level *level,
                                        gbx_report *report)
{
    g_auto(GStrv) names = gbx_clip_names(level->model);
    g_autofree bool *by_default = gbx_clips_that_play_together(level->model);
    return choose(bank, level->asset, (const char *const *)names, by_default, report);
}

void gbx_clip_choice_free(gbx_clip_choice *choice)
{
    g_array_unref(choice->clips);
    g_free(choice);
}

static void add_to_key(GString *key, const gbx_json *json)
{
    g_string_append_printf(key, "(%s %a", json->key ? json->key : "", json->number);
    for (guint i = 0; i < gbx_json_length(json); i++) add_to_key(key, gbx_json_at(json, i));
    g_string_append_c(key, ')');
}

char *gbx_clip_choice_key(const gbx_clip_choice *choice)
{
    GString *key = g_string_new(NULL);
    for (guint i = 0; choice && i < choice->clips->len; i++)
        g_string_append_printf(key, "%u,", g_array_index(choice->clips, guint, i));
    if (choice && choice->markers) add_to_key(key, choice->markers);
    return g_string_free(key, FALSE);
}
