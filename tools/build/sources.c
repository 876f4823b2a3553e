#include "tools/build/sources.h"

#include "tools/base/files.h"
#include "tools/base/installation.h"
#include "tools/build/compile.h"

static GPtrArray *object_list_new(void)
{
    return g_ptr_array_new_with_free_func((GDestroyNotify)gbx_object_file_free);
}

static GPtrArray *read_engine(gbx_report *report)
{
    g_autofree char *path = gbx_data_path("libgreybox.a");
    g_autoptr(GError) error = NULL;
    GPtrArray *objects = object_list_new();
    if (!gbx_archive_read(path, objects, &error)) gbx_report_error(report, path, error);
    return objects;
}

/* An unchanged header is left alone, so that editors and watchers see no change. */
static void write_asset_header(const gbx_project *project, const GPtrArray *symbols,
                               gbx_report *report)
{
    GString *text =
        g_string_new("/* The project's scenes and assets. Each build writes this again. */\n"
                     "#pragma once\n\n#include <greybox/types.h>\n\n");
    for (guint i = 0; i < symbols->len; i++) {
        const gbx_symbol *symbol = symbols->pdata[i];
        g_string_append_printf(text, "extern const %s %s;\n", gbx_symbol_type(symbol),
                               symbol->name);
    }
    g_autofree char *path = g_build_filename(project->folder, "build", "include", "assets.h", NULL);
    g_autoptr(GBytes) header = g_string_free_to_bytes(text), existing = gbx_file_read(path, NULL);
    g_autoptr(GError) error = NULL;
    if ((!existing || !g_bytes_equal(existing, header)) &&
        !gbx_file_write_bytes(path, header, &error))
        gbx_report_error(report, path, error);
}

bool gbx_sources_load(gbx_sources *sources, const char *folder, gbx_disc_region region,
                      gbx_report *report)
{
    const gbx_project *project = sources->project = gbx_project_load_for(folder, region, report);
    if (!project) return false;

    /* Scenes are checked against the scripts' schema, so those must compile first. */
    guint problems = report->problem_count;
    GPtrArray *engine = sources->engine = read_engine(report),
              *scripts = sources->scripts = object_list_new();
    sources->symbols = gbx_project_symbols(project);
    write_asset_header(project, sources->symbols, report);
    gbx_compile_scripts(project, scripts, report);
    if (report->problem_count != problems) return false;
    gbx_schema *schema = sources->schema = gbx_schema_new();
    for (guint i = 0; i < engine->len; i++) gbx_schema_add(schema, engine->pdata[i], true, report);
    for (guint i = 0; i < scripts->len; i++)
        gbx_schema_add(schema, scripts->pdata[i], false, report);
    gbx_schema_check_needs(schema, report);
    sources->inventory = gbx_inventory_load(project, schema, sources->symbols, scripts, report);
    return true;
}

void gbx_sources_clear(gbx_sources *sources)
{
    if (sources->schema) gbx_inventory_clear(&sources->inventory);
    g_clear_pointer(&sources->schema, gbx_schema_free);
    g_clear_pointer(&sources->symbols, g_ptr_array_unref);
    g_clear_pointer(&sources->scripts, g_ptr_array_unref);
    g_clear_pointer(&sources->engine, g_ptr_array_unref);
    g_clear_pointer(&sources->project, gbx_project_free);
}
