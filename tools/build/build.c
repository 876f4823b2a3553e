#include "tools/build/build.h"

#include <errno.h>
#include <glib/gstdio.h>

#include "tools/base/files.h"
#include "tools/build/clip_systems.h"
#include "tools/build/link.h"
#include "tools/build/sources.h"
#include "tools/cook/bank.h"
#include "tools/cook/sound_ram.h"
#include "tools/cook/vram.h"
#include "tools/disc/game_disc.h"

typedef struct {
    const char *extension;
    GBytes *bytes;
    char *path, *staged_path;
} output;

static guint to_kib(guint bytes)
{
    return (bytes + 1023) / 1024;
}

static char *define_symbols(gbx_bank *bank, gbx_report *report)
{
    GString *text = g_string_new(NULL);
    for (guint i = 0; i < bank->inventory->symbols->len; i++) {
        const gbx_symbol *symbol = bank->inventory->symbols->pdata[i];
        g_string_append_printf(text, "const %s %s = {%u};\n", gbx_symbol_type(symbol), symbol->name,
                               gbx_bank_id(bank, symbol->kind, symbol->path, report));
    }
    return g_string_free(text, FALSE);
}

/* The game keeps a copy of their first values. */
static guint persistent_bytes(const GPtrArray *scripts)
{
    guint bytes = 0;
    for (guint i = 0; i < scripts->len; i++) {
        g_autoptr(GBytes) section = gbx_object_file_section(scripts->pdata[i], "gbx_persistent");
        if (section) bytes += (guint)g_bytes_get_size(section) + 8;
    }
    return bytes;
}

/* Adds what the largest scene takes to the result. */
static void add_scene_costs(const gbx_bank *bank, gbx_build_result *result)
{
    for (guint i = 0; i < bank->scene_costs->len; i++) {
        const gbx_scene_cost *cost = &g_array_index(bank->scene_costs, gbx_scene_cost, i);
        result->ram_bytes = MAX(result->ram_bytes, cost->ram_bytes);
        result->vram_bytes = MAX(result->vram_bytes, cost->vram_bytes);
        result->too_large = result->too_large || !cost->fits_vram;
    }
    result->vram_free_bytes = gbx_vram_free_bytes(bank->project->settings.video);
}

/* No component shows whether these pools are linked. */
static guint damage_bytes(gbx_damage_budget budget, GPtrArray *systems)
{
    const struct {
        const char *system;
        guint bytes;
    } pools[] = {{"gbx_dents_system", budget.dent_kib * 1024U},
                 {"gbx_marks_system", budget.marks * (guint)GBX_BYTES_PER_MARK},
                 {"gbx_debris_system", budget.debris * (guint)GBX_BYTES_PER_PIECE}};
    guint bytes = 0;
    for (guint i = 0; i < G_N_ELEMENTS(pools); i++)
        if (g_ptr_array_find_with_equal_func(systems, pools[i].system, g_str_equal, NULL))
            bytes += pools[i].bytes;
    return bytes;
}

static bool check_ram(const gbx_bank *bank, const gbx_usage *usage, const gbx_program *program,
                      gbx_build_result *result, GError **error)
{
    guint frames = gbx_frame_bytes(&bank->project->settings);
    result->ram_bytes += program->ram_bytes + frames + GBX_STACK_BYTES +
                         bank->entries->len * GBX_BYTES_PER_ENTRY +
                         usage->types->len * GBX_BYTES_PER_COMPONENT +
                         (usage->systems->len + 1) * GBX_BYTES_PER_SYSTEM;
    result->ram_bytes += damage_bytes(bank->project->settings.damage, usage->systems);
    if (result->ram_bytes <= GBX_RAM_BYTES) return true;
    result->too_large = true;
    g_autofree char *largest = gbx_bank_list_largest(bank, NULL, false);
    return gbx_set_error(error,
                         "the game needs %u KiB of RAM, and the console has %u; lower "
                         "\"triangle_budget\" or \"packet_cache_kib\" (together %u KiB), "
                         "shrink the scripts' variables, or set \"max_triangles\" or \"max_size\" "
                         "for the largest assets:%s",
                         to_kib(result->ram_bytes), to_kib(GBX_RAM_BYTES), to_kib(frames), largest);
}

/* An output that is right already is left alone. */
static bool stage(output *file, GError **error)
{
    if (g_file_test(file->path, G_FILE_TEST_IS_DIR))
        return gbx_set_error(error, "%s: a folder is in this output's way; move it", file->path);
    g_autoptr(GBytes) existing = gbx_file_read(file->path, NULL);
    if (existing && g_bytes_equal(existing, file->bytes)) return true;
    file->staged_path = g_strdup_printf("%s.%08x.new", file->path, g_random_int());
    if (gbx_file_write_bytes(file->staged_path, file->bytes, error)) return true;
    g_prefix_error(error, "%s: ", file->path);
    return false;
}

/* All are written before any replaces its predecessor, so that a full disk leaves the last build
 * whole. */
static bool write_outputs(const gbx_bank *bank, const gbx_program *program,
                          const gbx_build_result *result, GError **error)
{
    const gbx_project *project = bank->project;
    g_autofree char *bin_name = g_strconcat(project->name, ".bin", NULL);
    g_autoptr(GBytes) cue = gbx_cue_sheet(bin_name);
    output files[] = {{.extension = ".exe", .bytes = program->executable},
                      {.extension = ".elf", .bytes = program->elf},
                      {.extension = ".map", .bytes = program->map},
                      {.extension = ".bin", .bytes = result->disc},
                      {.extension = ".cue", .bytes = cue}};
    bool written = true;
    for (output *file = files; file != files + G_N_ELEMENTS(files) && written; file++) {
        file->path = g_strconcat(result->output_stem, file->extension, NULL);
        written = stage(file, error);
    }
    for (output *file = files; file != files + G_N_ELEMENTS(files); file++) {
        if (file->staged_path && written && g_rename(file->staged_path, file->path) != 0)
            written =
                gbx_set_error(error, "%s: cannot be replaced: %s", file->path, g_strerror(errno));
        if (file->staged_path) g_remove(file->staged_path);
        g_free(file->staged_path);
        g_free(file->path);
    }
    return written;
}

static bool link_disc(const gbx_bank *bank, const GPtrArray *scripts, const gbx_usage *usage,
                      const char *definitions, gbx_program *program, gbx_build_result *result,
                      GError **error)
{
    const gbx_project *project = bank->project;
    g_autoptr(GBytes) bank_bytes = gbx_bank_write(bank, gbx_usage_schema_hash(usage));
    if (!gbx_link(program, scripts, usage, definitions, bank_bytes, project->settings.video,
                  error) ||
        !check_ram(bank, usage, program, result, error))
        return false;
    result->disc =
        gbx_game_disc(project->name, project->boot_file, program->executable, bank->xa_file);
    result->region = gbx_project_region(project);
    result->boot_file = g_strdup(project->boot_file);
    result->game_source = gbx_game_source(usage, definitions);
    result->bank = g_steal_pointer(&bank_bytes);
    result->xa_file = bank->xa_file ? g_bytes_ref(bank->xa_file) : NULL;
    return true;
}

static bool build(const char *folder, gbx_disc_region region, bool writes_outputs,
                  gbx_build_result *result, gbx_report *report)
{
    guint problems = report->problem_count;
    g_auto(gbx_sources) sources = {0};
    if (!gbx_sources_load(&sources, folder, region, report)) return false;
    const gbx_project *project = sources.project;
    const GPtrArray *scripts = sources.scripts;
    const gbx_schema *schema = sources.schema;
    result->output_stem = g_build_filename(folder, "build", project->name, NULL);
    g_auto(gbx_usage) usage =
        gbx_find_usage(sources.engine, scripts, schema, &sources.inventory, report);
    g_autoptr(gbx_bank) bank = gbx_bank_cook(project, &sources.inventory, usage.types, report);
    g_autofree char *definitions = define_symbols(bank, report);
    gbx_add_clip_systems(&usage, bank);
    add_scene_costs(bank, result);
    result->needs_disc = bank->xa_file != NULL;
    result->sound_ram_bytes = gbx_sound_ram_used(bank);
    result->sound_ram_limit_bytes = gbx_sound_ram_limit(project);
    result->ram_bytes += persistent_bytes(scripts);
    result->entries = g_ptr_array_ref(bank->entries);
    result->types = g_ptr_array_ref(usage.types);
    result->all_types = g_ptr_array_ref(schema->components);
    if (report->problem_count != problems) return false;
    g_autoptr(GError) error = NULL;
    g_auto(gbx_program) program = {0};
    return (link_disc(bank, scripts, &usage, definitions, &program, result, &error) &&
            (!writes_outputs || write_outputs(bank, &program, result, &error))) ||
           gbx_report_error(report, NULL, error);
}

bool gbx_build(const char *folder, gbx_build_result *result, gbx_report *report)
{
    return build(folder, GBX_REGION_OF_PROJECT, true, result, report);
}

bool gbx_build_disc(const char *folder, gbx_disc_region region, gbx_build_result *result,
                    gbx_report *report)
{
    return build(folder, region, false, result, report);
}

void gbx_build_result_clear(gbx_build_result *result)
{
    g_free(result->output_stem);
    g_free(result->boot_file);
    g_bytes_unref(result->disc);
    g_bytes_unref(result->game_source);
    g_bytes_unref(result->bank);
    g_bytes_unref(result->xa_file);
    if (result->entries) g_ptr_array_unref(result->entries);
    if (result->types) g_ptr_array_unref(result->types);
    if (result->all_types) g_ptr_array_unref(result->all_types);
    *result = (gbx_build_result){0};
}
