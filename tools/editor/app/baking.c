/* Keeps the shown scene's light up to date. Only Build Lighting traces; after an edit, a survey
 * finds what still holds. Both run on other threads. */
#include "tools/editor/app/editor.h"

enum { SURVEY_DELAY_MS = 100, PROGRESS_MS = 100 };

typedef struct {
    gbx_editor *editor;
    gbx_light_survey *survey;
} job;

static bool can_be_baked(const gbx_workspace *work)
{
    return work->scene && !work->scene->is_prefab;
}

static gbx_light_store *shown_store(gbx_editor *editor)
{
    const char *path = editor->work->scene->path;
    gbx_light_store *store = g_hash_table_lookup(editor->lighting.stores, path);
    if (store) return store;
    store = g_new0(gbx_light_store, 1);
    gbx_light_store_read(store, editor->work);
    g_hash_table_insert(editor->lighting.stores, g_strdup(path), store);
    return store;
}

static void run(gpointer data)
{
    gbx_light_survey_run(((job *)data)->survey);
}

static void end_bake(gbx_editor *editor, gbx_light_survey *bake)
{
    gbx_lighting *lighting = &editor->lighting;
    lighting->baking = NULL;
    lighting->asked_for = 0;
    lighting->just_baked = bake->records != NULL;
    if (!bake->records)
        lighting->note = bake->report->problem_count ? "The bake failed; see the Console."
                                                     : "The bake was cancelled.";
    gbx_report_merge(editor->log, NULL, bake->report);
    gbx_light_survey_free(bake);
}

static void end_survey(gbx_editor *editor, gbx_light_survey *survey)
{
    gbx_lighting *lighting = &editor->lighting;
    lighting->surveying = false;
    g_clear_pointer(&lighting->survey, gbx_light_survey_free);
    lighting->survey = survey;
    if (lighting->just_baked && lighting->asked_for) {
        lighting->just_baked = false;
        lighting->note = gbx_light_survey_is_stale(survey)
                             ? "The scene changed during the bake, so what it found was discarded."
                             : NULL;
        gbx_editor_tell(editor, false, "%s", lighting->note ? lighting->note : "Lighting is built");
    }
    gbx_editor_restage(editor);
}

static void done(gpointer data)
{
    g_autofree job *ended = data;
    gbx_editor *editor = ended->editor;
    gbx_light_store_take(g_hash_table_lookup(editor->lighting.stores, ended->survey->path),
                         editor->work, ended->survey);
    (ended->survey->traces ? end_bake : end_survey)(editor, ended->survey);
    gbx_editor_changed(editor);
}

static gbx_light_survey *start(gbx_editor *editor, bool traces)
{
    const job started = {editor, gbx_light_survey_new(editor->work, shown_store(editor), traces)};
    gbx_in_background(run, done, g_memdup2(&started, sizeof started));
    return started.survey;
}

static gboolean start_survey(gpointer data)
{
    gbx_editor *editor = data;
    editor->lighting.timer = 0;
    editor->lighting.asked_for = editor->work->revision;
    editor->lighting.surveying = can_be_baked(editor->work);
    if (editor->lighting.surveying) start(editor, false);
    return G_SOURCE_REMOVE;
}

void gbx_lighting_follow(gbx_editor *editor)
{
    gbx_lighting *lighting = &editor->lighting;
    if (lighting->asked_for != editor->work->revision && !lighting->timer && !lighting->surveying)
        lighting->timer = g_timeout_add(SURVEY_DELAY_MS, start_survey, editor);
}

static gboolean show_progress(gpointer data)
{
    gbx_editor *editor = data;
    gbx_editor_changed(editor);
    return editor->lighting.baking != NULL;
}

void gbx_lighting_build(gbx_editor *editor)
{
    if (editor->lighting.baking || !can_be_baked(editor->work)) return;
    editor->lighting.note = NULL;
    editor->lighting.baking = start(editor, true);
    g_timeout_add(PROGRESS_MS, show_progress, editor);
    gbx_editor_changed(editor);
}

void gbx_lighting_cancel(gbx_editor *editor)
{
    if (editor->lighting.baking) g_atomic_int_set(&editor->lighting.baking->cancelled, true);
}

void gbx_lighting_reread(gbx_editor *editor)
{
    if (can_be_baked(editor->work)) gbx_light_store_read(shown_store(editor), editor->work);
    editor->lighting.asked_for = 0;
    gbx_editor_changed(editor);
}

bool gbx_lighting_save(gbx_editor *editor, gbx_report *report)
{
    /* A bake that has just ended is saved once it has been surveyed. */
    while (!gbx_lighting_is_settled(editor)) g_main_context_iteration(NULL, TRUE);
    GHashTableIter stores;
    gpointer path, store;
    g_hash_table_iter_init(&stores, editor->lighting.stores);
    while (g_hash_table_iter_next(&stores, &path, &store)) {
        g_autoptr(GError) error = NULL;
        if (!gbx_light_store_save(store, editor->work->folder, path, &error))
            return gbx_report_error(report, NULL, error);
    }
    return true;
}

const gbx_light_survey *gbx_lighting_survey(const gbx_editor *editor)
{
    const gbx_light_survey *survey = editor->lighting.survey;
    const gbx_scene *scene = editor->work->scene;
    return survey && scene && g_str_equal(survey->path, scene->path) ? survey : NULL;
}

bool gbx_lighting_is_stale(const gbx_editor *editor)
{
    const gbx_light_survey *survey = gbx_lighting_survey(editor);
    return survey && gbx_light_survey_is_stale(survey);
}

bool gbx_lighting_is_settled(const gbx_editor *editor)
{
    return !editor->lighting.timer && !editor->lighting.surveying;
}
