/* Whatever runs the compiler. It happens on other threads, one job at a time. */
#include "tools/base/installation.h"
#include "tools/base/json_edit.h"
#include "tools/base/process.h"
#include "tools/build/build.h"
#include "tools/editor/app/editor.h"
#include "tools/editor/app/game.h"

/* They share the project's build folder. */
static GMutex compiler;

typedef struct {
    gbx_editor *editor;
    gbx_drafts *drafts;
    gbx_report *report;
    gbx_build_result result;
    GStrv arguments;
    gbx_catalog *catalog;
    bool succeeded;
} job;

static job *job_new(gbx_editor *editor, gbx_drafts *drafts)
{
    const job made = {editor, drafts, gbx_report_new()};
    return g_memdup2(&made, sizeof made);
}

static void job_free(job *ended)
{
    g_hash_table_unref(ended->drafts);
    g_clear_pointer(&ended->report, gbx_report_free);
    g_clear_pointer(&ended->catalog, gbx_catalog_unref);
    gbx_build_result_clear(&ended->result);
    g_strfreev(ended->arguments);
    g_free(ended);
}

G_DEFINE_AUTOPTR_CLEANUP_FUNC(job, job_free)

/* A game starts in the first of its scenes. */
static GBytes *settings_that_start_here(const gbx_workspace *work)
{
    GString *text = g_string_new(work->settings->text->str);
    g_autofree char *list = gbx_scene_list(work->project, work->scene->path, true);
    g_autoptr(gbx_json) top = gbx_json_parse(text->str, NULL);
    if (top) gbx_json_edit_set(text, top->start, GBX_NAMES("scenes"), list, NULL);
    return g_string_free_to_bytes(text);
}

static gbx_drafts *drafts_for(const gbx_workspace *work, gbx_build_aim aim)
{
    gbx_drafts *drafts = gbx_drafts_new();
    GHashTableIter each;
    gpointer file, bytes;
    g_hash_table_iter_init(&each, work->drafts);
    while (g_hash_table_iter_next(&each, &file, &bytes))
        g_hash_table_insert(drafts, g_strdup(file), g_bytes_ref(bytes));
    if (aim == GBX_PLAY_SHOWN_SCENE && work->scene && !work->scene->is_prefab)
        g_hash_table_insert(drafts, g_strdup(work->settings->file), settings_that_start_here(work));
    return drafts;
}

static void build(gpointer data)
{
    job *run = data;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&compiler);
    gbx_drafts_use(run->drafts);
    run->succeeded = gbx_build(run->editor->work->folder, &run->result, run->report);
}

static void end_task(job *ended)
{
    gbx_editor *editor = ended->editor;
    editor->task = NULL;
    gbx_report_free(editor->build_report);
    editor->build_report = g_steal_pointer(&ended->report);
    if (!ended->succeeded) {
        gbx_editor_tell(editor, true, "The build failed");
        gtk_notebook_set_current_page(editor->drawer, GBX_PAGE_CONSOLE);
    }
    gbx_lighting_reread(editor);
}

static void built(gpointer data)
{
    g_autoptr(job) ended = data;
    gbx_editor *editor = ended->editor;
    const gbx_build_result *result = &ended->result;
    if (ended->succeeded || result->too_large) {
        editor->memory[GBX_USE_RAM] = (gbx_memory_use){result->ram_bytes, GBX_RAM_BYTES};
        editor->memory[GBX_USE_VRAM] =
            (gbx_memory_use){result->vram_bytes, result->vram_free_bytes};
        editor->memory[GBX_USE_SOUND_RAM] =
            (gbx_memory_use){result->sound_ram_bytes, result->sound_ram_limit_bytes};
    }
    if (ended->succeeded) {
        g_autofree char *game = gbx_built_game(result);
        gbx_editor_tell(editor, false, "Built build/%s.cue", editor->work->project->name);
        if (editor->plays_when_built) gbx_game_start(editor, game);
    }
    editor->plays_when_built = false;
    end_task(ended);
}

void gbx_editor_build(gbx_editor *editor, gbx_build_aim aim)
{
    if (editor->task) return;
    if (aim != GBX_BUILD_ONLY) gbx_game_stop(editor);
    editor->task = "Building…";
    editor->plays_when_built = aim != GBX_BUILD_ONLY;
    gbx_in_background(build, built, job_new(editor, drafts_for(editor->work, aim)));
    gbx_editor_conclude(editor, NULL);
}

static void ship(gpointer data)
{
    job *run = data;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&compiler);
    g_autoptr(GError) error = NULL;
    g_auto(gbx_process) process = {0};
    if (!gbx_process_run(&process, NULL, (const char *const *)run->arguments, &error)) {
        gbx_report_error(run->report, NULL, error);
        return;
    }
    run->succeeded = process.succeeded;
    g_auto(GStrv) lines = g_strsplit(g_strchomp(process.complaints), "\n", -1);
    for (char **line = lines; *line; line++)
        gbx_report_add(run->report, run->succeeded ? GBX_NOTE : GBX_PROBLEM, "%s", *line);
}

static void shipped(gpointer data)
{
    g_autoptr(job) ended = data;
    const GPtrArray *said = ended->report->diagnostics;
    if (said->len)
        gbx_editor_tell(ended->editor, false, "%s",
                        ((gbx_diagnostic *)said->pdata[said->len - 1])->text);
    end_task(ended);
}

void gbx_editor_ship(gbx_editor *editor, const char *command, const char *out)
{
    if (editor->task || !gbx_editor_save(editor)) return;
    g_autofree char *program = gbx_program_path("greybox");
    job *run = job_new(editor, gbx_drafts_new());
    run->arguments = g_strdupv(
        (GStrv)GBX_NAMES(program, command, editor->work->folder, out ? "--out" : NULL, out));
    editor->task = out ? "Exporting…" : "Packaging…";
    gbx_in_background(ship, shipped, run);
    gbx_editor_conclude(editor, NULL);
}

static void compile(gpointer data)
{
    job *run = data;
    G_GNUC_UNUSED g_autoptr(GMutexLocker) locked = g_mutex_locker_new(&compiler);
    gbx_drafts_use(run->drafts);
    run->catalog = gbx_catalog_load(run->editor->work->folder);
}

static void compiled(gpointer data)
{
    g_autoptr(job) ended = data;
    gbx_editor *editor = ended->editor;
    const bool was_broken = editor->script_report->problem_count > 0;
    gbx_report_merge(ended->report, NULL, ended->catalog->report);
    gbx_report_free(editor->script_report);
    editor->script_report = g_steal_pointer(&ended->report);
    if (!ended->catalog->is_whole && !was_broken)
        gbx_editor_tell(editor, true, "A script does not compile; its last good version is shown");
    else if (ended->catalog->is_whole && was_broken)
        gbx_editor_tell(editor, false, "The scripts compile again");
    gbx_workspace_set_catalog(editor->work, ended->catalog);
    gbx_editor_changed(editor);
}

void gbx_editor_compile_scripts(gbx_editor *editor)
{
    gbx_in_background(compile, compiled, job_new(editor, g_hash_table_ref(editor->work->drafts)));
}
