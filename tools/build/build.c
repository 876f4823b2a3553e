#include "tools/build/build.h"

#include "tools/build/clip_systems.h"
#include "tools/build/link.h"
#include "tools/build/mesh_systems.h"
#include "tools/build/outputs.h"
#include "tools/build/sources.h"
#include "tools/build/storage_plan.h"
#include "tools/cook/audio/sound_ram.h"
#include "tools/cook/bank.h"
#include "tools/cook/images/vram.h"
#include "tools/disc/game_disc.h"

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

static void add_vram_costs(const gbx_bank *bank, gbx_build_result *result)
{
    for (guint i = 0; i < bank->scene_costs->len; i++) {
        const gbx_scene_cost *cost = &g_array_index(bank->scene_costs, gbx_scene_cost, i);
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

typedef struct {
    gbx_bank *bank;
    const GPtrArray *scripts;
    gbx_usage *usage;
    const char *definitions;
    gbx_storage_plan plan;
    gbx_stored_game stored;
    guint code_bytes; /* all of the program but its bank; zero until it has been linked */
} fitting;

static guint ram_needed(const fitting *job)
{
    const gbx_settings *settings = &job->bank->project->settings;
    return job->code_bytes + (guint)g_bytes_get_size(job->stored.linked_bank) +
           job->stored.ram_bytes + gbx_frame_bytes(settings) + GBX_STACK_BYTES +
           persistent_bytes(job->scripts) + job->bank->entries->len * GBX_BYTES_PER_ENTRY +
           job->usage->types->len * GBX_BYTES_PER_COMPONENT +
           (job->usage->systems->len + 1) * GBX_BYTES_PER_SYSTEM +
           damage_bytes(settings->damage, job->usage->systems);
}

/* Whether the game is too large as it is stored, and the plan has been changed for the better. */
static bool economised(fitting *job)
{
    const guint excess = MAX(ram_needed(job), GBX_RAM_BYTES) - GBX_RAM_BYTES;
    return (excess || job->stored.sound_ram_bytes > gbx_sound_ram_limit(job->bank->project)) &&
           gbx_economise(&job->plan, excess);
}

static char *definitions_as_stored(const fitting *job)
{
    g_autoptr(GArray) budgets = gbx_scene_budgets(job->bank, &job->stored, ram_needed(job));
    return gbx_define_scene_memories(job->definitions, budgets);
}

/* Only linking tells how large the code is, and so what fits beside it. */
static bool link_what_fits(fitting *job, gbx_program *program, GError **error)
{
    do {
        do {
            gbx_stored_game_clear(&job->stored);
            job->stored = gbx_store_game(job->bank, &job->plan.store);
        } while (economised(job));
        gbx_add_storage_systems(job->usage, job->bank, &job->stored);
        gbx_program_clear(program);
        *program = (gbx_program){0};
        g_autofree char *definitions = definitions_as_stored(job);
        if (!gbx_link(program, job->scripts, job->usage, definitions, job->stored.linked_bank,
                      job->bank->project->settings.video, error))
            return false;
        job->code_bytes = program->ram_bytes - (guint)g_bytes_get_size(job->stored.linked_bank);
    } while (economised(job));
    return true;
}

static bool check_ram(const fitting *job, gbx_build_result *result, GError **error)
{
    const gbx_bank *bank = job->bank;
    guint frames = gbx_frame_bytes(&bank->project->settings);
    result->ram_bytes = ram_needed(job);
    if (result->ram_bytes <= GBX_RAM_BYTES) return true;
    result->too_large = true;
    g_autofree char *largest = gbx_bank_list_largest(bank, NULL, false),
                    *advice = gbx_storage_advice(&job->plan);
    return gbx_set_error(error,
                         "the game needs %u KiB of RAM, and the console has %u; %slower "
                         "\"triangle_budget\" or \"packet_cache_kib\" (together %u KiB), "
                         "shrink the scripts' variables, or set \"max_triangles\" or \"max_size\" "
                         "for the largest assets:%s",
                         gbx_kib(result->ram_bytes), gbx_kib(GBX_RAM_BYTES), advice,
                         gbx_kib(frames), largest);
}

static bool write_outputs(const gbx_bank *bank, const gbx_program *program,
                          const gbx_build_result *result, GError **error)
{
    g_autofree char *bin_name = g_strconcat(bank->project->name, ".bin", NULL);
    g_autoptr(GBytes) cue = gbx_cue_sheet(bin_name);
    const gbx_output files[] = {{".exe", program->executable},
                                {".elf", program->elf},
                                {".map", program->map},
                                {".bin", result->disc},
                                {".cue", cue}};
    return gbx_write_outputs(result->output_stem, files, G_N_ELEMENTS(files), error);
}

static bool link_disc(fitting *job, gbx_program *program, gbx_build_result *result, GError **error)
{
    const gbx_bank *bank = job->bank;
    const gbx_project *project = bank->project;
    if (!link_what_fits(job, program, error) || !check_ram(job, result, error)) return false;
    result->disc = gbx_game_disc(project->name, project->boot_file, program->executable,
                                 job->stored.store, bank->xa_file);
    result->needs_disc = bank->xa_file || job->stored.store;
    result->sound_ram_bytes = job->stored.sound_ram_bytes;
    result->region = gbx_project_region(project);
    result->boot_file = g_strdup(project->boot_file);
    result->scenes = gbx_scene_budgets(bank, &job->stored, result->ram_bytes);
    result->video = project->settings.video;
    result->packet_bytes = gbx_frame_bytes(&project->settings);
    result->program_bytes = job->code_bytes - GBX_RAM_START;
    g_autofree char *definitions = definitions_as_stored(job);
    result->game_source = gbx_game_source(job->usage, definitions);
    result->bank = g_steal_pointer(&job->stored.linked_bank);
    result->store = g_steal_pointer(&job->stored.store);
    result->xa_file = bank->xa_file ? g_bytes_ref(bank->xa_file) : NULL;
    return true;
}

static bool build(const char *folder, gbx_disc_region region, bool writes_outputs,
                  gbx_instrumentation instruments, gbx_build_result *result, gbx_report *report)
{
    guint problems = report->problem_count;
    g_auto(gbx_sources) sources = {0};
    if (!gbx_sources_load(&sources, folder, region, report)) return false;
    const gbx_project *project = sources.project;
    const GPtrArray *scripts = sources.scripts;
    const gbx_schema *schema = sources.schema;
    result->output_stem = g_build_filename(
        folder, "build", instruments & GBX_WITH_PROFILER ? "profiled" : "", project->name, NULL);
    g_auto(gbx_usage) usage =
        gbx_find_usage(sources.engine, scripts, schema, &sources.inventory, instruments, report);
    g_autoptr(gbx_bank) bank = gbx_bank_cook(project, &sources.inventory, usage.types, report);
    g_autofree char *definitions = define_symbols(bank, report);
    gbx_add_clip_systems(&usage, bank);
    if (project->settings.interpolate) gbx_use_system(&usage, "gbx_interpolation_system");
    gbx_add_mesh_systems(&usage, bank, scripts);
    add_vram_costs(bank, result);
    result->sound_ram_bytes = gbx_sound_ram_used(bank);
    result->sound_ram_limit_bytes = gbx_sound_ram_limit(project);
    result->entries = g_ptr_array_ref(bank->entries);
    result->types = g_ptr_array_ref(usage.types);
    result->all_types = g_ptr_array_ref(schema->components);
    if (report->problem_count != problems) return false;
    g_autoptr(GError) error = NULL;
    g_auto(gbx_program) program = {0};
    fitting job = {bank, scripts, &usage, definitions, gbx_plan_storage(bank, &usage, report)};
    const bool built = report->problem_count == problems &&
                       link_disc(&job, &program, result, &error) &&
                       (!writes_outputs || write_outputs(bank, &program, result, &error));
    if (built) gbx_tell_storage_plan(&job.plan, report);
    if (error) gbx_report_error(report, NULL, error);
    gbx_stored_game_clear(&job.stored);
    gbx_storage_plan_clear(&job.plan);
    return built;
}

bool gbx_build(const char *folder, gbx_build_result *result, gbx_report *report)
{
    return gbx_build_with(folder, 0, result, report);
}

bool gbx_build_with(const char *folder, gbx_instrumentation instruments, gbx_build_result *result,
                    gbx_report *report)
{
    return build(folder, GBX_REGION_OF_PROJECT, true, instruments, result, report);
}

char *gbx_built_game(const gbx_build_result *result)
{
    return g_strconcat(result->output_stem, result->needs_disc ? ".cue" : ".exe", NULL);
}

bool gbx_build_disc(const char *folder, gbx_disc_region region, gbx_build_result *result,
                    gbx_report *report)
{
    return build(folder, region, false, 0, result, report);
}

void gbx_build_result_clear(gbx_build_result *result)
{
    g_free(result->output_stem);
    g_free(result->boot_file);
    g_bytes_unref(result->disc);
    g_bytes_unref(result->game_source);
    g_bytes_unref(result->bank);
    g_bytes_unref(result->store);
    g_bytes_unref(result->xa_file);
    if (result->scenes) g_array_unref(result->scenes);
    if (result->entries) g_ptr_array_unref(result->entries);
    if (result->types) g_ptr_array_unref(result->types);
    if (result->all_types) g_ptr_array_unref(result->all_types);
    *result = (gbx_build_result){0};
}
