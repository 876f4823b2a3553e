#include "tools/build/sources.h"

#include <string.h>

#include "tools/base/cache.h"
#include "tools/base/files.h"
#include "tools/base/installation.h"
#include "tools/base/text.h"
#include "tools/build/compile.h"
#include "tools/build/json_schema.h"
#include "tools/build/usage.h"
#include "tools/project/template.h"

const char *const gbx_source_folders[] = {"scripts", "assets", "prefabs", "files", NULL};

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

/* An unchanged file is left alone, so that editors and watchers see no change. */
static void refresh(const gbx_project *project, const char *relative, GBytes *bytes,
                    gbx_report *report)
{
    g_autofree char *path = g_build_filename(project->folder, relative, NULL);
    g_autoptr(GBytes) existing = gbx_file_read(path, NULL);
    g_autoptr(GError) error = NULL;
    if (bytes && (!existing || !g_bytes_equal(existing, bytes)) &&
        !gbx_file_write_bytes(path, bytes, &error))
        gbx_report_error(report, path, error);
}

/* clangd looks at the top of a project, and then in build/. */
static void write_compile_commands(const gbx_project *project, gbx_report *report)
{
    g_autofree char *top = g_build_filename(project->folder, GBX_COMPILE_COMMANDS, NULL),
                    *text = gbx_text_read(top, NULL);
    g_autoptr(GBytes) commands = gbx_compile_commands(project);
    const bool is_ours = text && strstr(text, GBX_COMPILE_COMMANDS_MARK);
    refresh(project, is_ours ? GBX_COMPILE_COMMANDS : "build/" GBX_COMPILE_COMMANDS, commands,
            report);
}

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
    g_autoptr(GBytes) header = g_string_free_to_bytes(text);
    refresh(project, "build/include/assets.h", header, report);
}

/* These are found by their names alone, so nothing else would say why they are left out. */
static void warn_of_unseen_files(const gbx_project *project, gbx_report *report)
{
    g_auto(GStrv) names = gbx_folder_names(project->folder);
    for (char **name = names; *name; name++) {
        const int meant = gbx_find_name(gbx_source_folders, *name);
        g_autofree char *path = g_build_filename(project->folder, *name, NULL);
        if (meant >= 0 && !g_str_equal(*name, gbx_source_folders[meant]) &&
            g_file_test(path, G_FILE_TEST_IS_DIR))
            gbx_report_add(report, GBX_WARNING, "%s: this folder is not searched; rename it to %s",
                           *name, gbx_source_folders[meant]);
    }
    g_autofree char *folder = g_build_filename(project->folder, "scripts", NULL);
    g_auto(GStrv) scripts = gbx_folder_files(folder);
    for (char **script = scripts; *script; script++)
        if (g_str_has_suffix(*script, ".C") || gbx_has_extension(*script, "cpp"))
            gbx_report_add(report, GBX_WARNING,
                           "scripts/%s: it is not compiled; scripts are C, and end in .c", *script);
}

static bool cycles_palettes(const gbx_sources *sources)
{
    g_autoptr(gbx_report) reported_later = gbx_report_new();
    g_auto(gbx_usage) usage = gbx_find_usage(sources->engine, sources->scripts, sources->schema,
                                             &sources->inventory, 0, reported_later);
    for (guint i = 0; i < usage.types->len; i++)
        if (g_str_equal(((const gbx_component_schema *)usage.types->pdata[i])->symbol,
                        "gbx_palette_animator_type"))
            return true;
    return false;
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
    warn_of_unseen_files(project, report);
    write_asset_header(project, sources->symbols, report);
    write_compile_commands(project, report);
    gbx_cache_start_reading();
    gbx_compile_scripts(project, scripts, report);
    if (report->problem_count != problems) return false;
    gbx_schema *schema = sources->schema = gbx_schema_new();
    for (guint i = 0; i < engine->len; i++) gbx_schema_add(schema, engine->pdata[i], true, report);
    for (guint i = 0; i < scripts->len; i++)
        gbx_schema_add(schema, scripts->pdata[i], false, report);
    gbx_schema_check_needs(schema, report);
    g_autoptr(GBytes) json_schema =
        report->problem_count == problems ? gbx_scene_json_schema(schema) : NULL;
    refresh(project, "build/scene.schema.json", json_schema, report);
    sources->inventory = gbx_inventory_load(project, schema, sources->symbols, scripts, report);
    sources->project->cycles_palettes = cycles_palettes(sources);
    return true;
}

bool gbx_new_project(const char *folder, const char *template_name, GError **error)
{
    if (!gbx_project_create(folder, template_name, error)) return false;
    /* Whatever goes wrong from here on, the first build will say. */
    g_autoptr(gbx_report) unsaid = gbx_report_new();
    g_auto(gbx_sources) sources = {0};
    gbx_sources_load(&sources, folder, GBX_REGION_OF_PROJECT, unsaid);
    g_autoptr(GBytes) commands = sources.project ? gbx_compile_commands(sources.project) : NULL;
    if (commands) refresh(sources.project, GBX_COMPILE_COMMANDS, commands, unsaid);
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
