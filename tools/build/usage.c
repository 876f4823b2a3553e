#include "tools/build/usage.h"

#include "formats/hash.h"
#include "tools/base/text.h"
#include "tools/project/scene.h"

typedef struct {
    GHashTable *definers; /* symbol to object */
    GHashTable *reached;  /* objects */
} search;

static void reach(search *job, gbx_object_file *object)
{
    if (!object || !g_hash_table_add(job->reached, object)) return;
    for (guint i = 0; i < object->undefined->len; i++)
        reach(job, g_hash_table_lookup(job->definers, object->undefined->pdata[i]));
}

static void add_definitions(search *job, const GPtrArray *objects)
{
    for (guint i = 0; i < objects->len; i++) {
        gbx_object_file *object = objects->pdata[i];
        for (guint j = 0; j < object->defined->len; j++)
            g_hash_table_insert(job->definers, object->defined->pdata[j], object);
    }
}

static void report_missing(const search *job, const gbx_object_file *script, const char *symbol,
                           gbx_report *report)
{
    /* GCC's floating-point helpers are named like __mulsf3 and __fixdfsi. */
    if (g_regex_match_simple("^__\\w*[sd]f", symbol, 0, 0)) {
        gbx_report_add(report, GBX_PROBLEM,
                       "%s: it computes with float or double, which the console lacks; use "
                       "gbx_fixed, and GBX_FX only on constants",
                       script->name);
        return;
    }
    g_autofree gpointer *defined = g_hash_table_get_keys_as_array(job->definers, NULL);
    const char *nearest = gbx_nearest_name(symbol, (const char *const *)defined);
    if (g_str_has_suffix(symbol, "_type"))
        gbx_report_add(
            report, GBX_PROBLEM,
            "%s: it uses %s, which nothing defines; does that component lack its GBX_DEFINE?",
            script->name, symbol);
    else if (nearest)
        gbx_report_add(report, GBX_PROBLEM,
                       "%s: it uses %s, which nothing defines; did you mean %s?", script->name,
                       symbol, nearest);
    else
        gbx_report_add(report, GBX_PROBLEM,
                       "%s: it uses %s, which nothing defines; write it in a script, as the "
                       "console has no C library",
                       script->name, symbol);
}

static void reach_from_scene(search *job, const gbx_scene *scene)
{
    for (guint i = 0; i < scene->actors->len; i++) {
        const GPtrArray *components = ((const gbx_scene_node *)scene->actors->pdata[i])->components;
        for (guint j = 0; j < components->len; j++)
            reach(job,
                  g_hash_table_lookup(job->definers,
                                      ((const gbx_component *)components->pdata[j])->type->symbol));
    }
}

static void reach_needs(search *job, const gbx_schema *schema)
{
    for (guint known = 0; known != g_hash_table_size(job->reached);) {
        known = g_hash_table_size(job->reached);
        for (guint i = 0; i < schema->components->len; i++) {
            const gbx_component_schema *type = schema->components->pdata[i];
            if (!g_hash_table_contains(job->reached,
                                       g_hash_table_lookup(job->definers, type->symbol)))
                continue;
            for (guint j = 0; j < type->needs->len; j++)
                reach(job,
                      g_hash_table_lookup(job->definers,
                                          ((gbx_component_schema *)type->needs->pdata[j])->symbol));
        }
    }
}

gbx_usage gbx_find_usage(const GPtrArray *engine, const GPtrArray *scripts,
                         const gbx_schema *schema, const gbx_inventory *inventory,
                         gbx_instrumentation instruments, gbx_report *report)
{
    g_autoptr(GHashTable) definers = g_hash_table_new(g_str_hash, g_str_equal),
                          reached = g_hash_table_new(NULL, NULL);
    search job = {definers, reached};
    add_definitions(&job, engine);
    add_definitions(&job, scripts);
    reach(&job, g_hash_table_lookup(definers, "gbx_entry_point"));
    static const char *const instrument_systems[] = {"gbx_profiler_system", "gbx_detail_system",
                                                     "gbx_overlay_switch_system",
                                                     "gbx_printing_system"};
    for (guint bit = 0; bit < G_N_ELEMENTS(instrument_systems); bit++)
        if (instruments >> bit & 1)
            reach(&job, g_hash_table_lookup(definers, instrument_systems[bit]));
    for (guint i = 0; i < inventory->scenes->len; i++)
        reach_from_scene(&job, inventory->scenes->pdata[i]);
    for (guint i = 0; i < inventory->prefabs->len; i++)
        reach_from_scene(&job, inventory->prefabs->pdata[i]);
    for (guint i = 0; i < inventory->symbols->len; i++)
        g_hash_table_insert(definers, ((gbx_symbol *)inventory->symbols->pdata[i])->name, NULL);
    for (guint i = 0; i < scripts->len; i++) {
        gbx_object_file *script = scripts->pdata[i];
        reach(&job, script);
        for (guint j = 0; j < script->undefined->len; j++)
            if (!g_hash_table_contains(definers, script->undefined->pdata[j]))
                report_missing(&job, script, script->undefined->pdata[j], report);
    }

    reach_needs(&job, schema);

    gbx_usage usage = {g_ptr_array_new(), g_ptr_array_new()};
    for (guint i = 0; i < schema->components->len; i++) {
        gbx_component_schema *type = schema->components->pdata[i];
        if (g_hash_table_contains(reached, g_hash_table_lookup(definers, type->symbol)))
            g_ptr_array_add(usage.types, type);
    }
    for (guint i = 0; i < engine->len; i++) {
        const gbx_object_file *object = engine->pdata[i];
        for (guint j = 0; j < object->defined->len && g_hash_table_contains(reached, object); j++)
            if (g_pattern_match_simple("gbx_*_system", object->defined->pdata[j]))
                g_ptr_array_add(usage.systems, object->defined->pdata[j]);
    }
    g_ptr_array_sort(usage.systems, gbx_compare_texts);
    return usage;
}

void gbx_usage_clear(gbx_usage *usage)
{
    if (usage->types) g_ptr_array_unref(usage->types);
    if (usage->systems) g_ptr_array_unref(usage->systems);
}

bool gbx_uses_system(const gbx_usage *usage, const char *name)
{
    return g_ptr_array_find_with_equal_func(usage->systems, name, g_str_equal, NULL);
}

void gbx_use_system(gbx_usage *usage, const char *name)
{
    if (!gbx_uses_system(usage, name)) g_ptr_array_add(usage->systems, (gpointer)name);
}

guint32 gbx_usage_schema_hash(const gbx_usage *usage)
{
    guint32 hash = GBX_HASH_START;
    for (guint i = 0; i < usage->types->len; i++) {
        const gbx_component_schema *type = usage->types->pdata[i];
        hash = gbx_hash_word(gbx_hash_word(hash, g_str_hash(type->symbol)), type->size);
        for (guint j = 0; j < type->properties->len; j++) {
            const gbx_schema_property *property =
                &g_array_index(type->properties, gbx_schema_property, j);
            hash = gbx_hash_word(gbx_hash_word(hash, g_str_hash(property->name)),
                                 property->kind << 24 | property->offset);
        }
    }
    return hash;
}
