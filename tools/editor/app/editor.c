#include "tools/editor/app/editor.h"

typedef struct {
    void (*show)(gpointer panel);
    gpointer panel;
} watcher;

static void free_store(gpointer store)
{
    gbx_light_store_clear(store);
    g_free(store);
}

gbx_editor *gbx_editor_new(gbx_workspace *work)
{
    gbx_editor *editor = g_new(gbx_editor, 1);
    *editor = (gbx_editor){
        work,
        gbx_stage_new(),
        .lighting.stores = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, free_store),
        .faces.selected = g_hash_table_new(NULL, NULL),
        .script_report = gbx_report_new(),
        .build_report = gbx_report_new(),
        .log = gbx_report_new(),
        .watchers = g_array_new(FALSE, FALSE, sizeof(watcher)),
    };
    gbx_report_merge(editor->script_report, NULL, work->catalog->report);
    return editor;
}

void gbx_editor_watch(gbx_editor *editor, void (*show)(gpointer panel), gpointer panel)
{
    const watcher added = {show, panel};
    g_array_append_val(editor->watchers, added);
}

void gbx_editor_refresh(gbx_editor *editor)
{
    for (guint i = 0; i < editor->watchers->len; i++) {
        const watcher *each = &g_array_index(editor->watchers, watcher, i);
        each->show(each->panel);
    }
}

static gboolean refresh(gpointer data)
{
    gbx_editor *editor = data;
    const gint64 start = gbx_thread_microseconds();
    editor->refresh_source = 0;
    gbx_editor_refresh(editor);
    editor->refresh_microseconds = gbx_thread_microseconds() - start;
    return G_SOURCE_REMOVE;
}

void gbx_editor_restage(gbx_editor *editor)
{
    const gbx_light_survey *survey = gbx_lighting_survey(editor);
    editor->staged_revision = editor->work->revision;
    gbx_stage_update(editor->stage, editor->work, survey ? survey->lit_meshes : NULL);
}

void gbx_editor_changed(gbx_editor *editor)
{
    /* The stage points into the scene, so it cannot wait. */
    if (editor->staged_revision != editor->work->revision) gbx_editor_restage(editor);
    gbx_face_mode_follow(editor);
    gbx_lighting_follow(editor);
    if (!editor->refresh_source)
        editor->refresh_source = g_idle_add_full(G_PRIORITY_HIGH_IDLE, refresh, editor, NULL);
}

void gbx_editor_tell(gbx_editor *editor, bool is_error, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    g_autofree char *message = g_strdup_vprintf(format, arguments);
    va_end(arguments);
    g_autofree char *valid = g_utf8_make_valid(message, -1);
    gtk_label_set_text(GTK_LABEL(editor->status), valid);
    (is_error ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(editor->status, "problem");
}

void gbx_editor_conclude(gbx_editor *editor, const GError *error)
{
    gbx_editor_tell(editor, error != NULL, "%s", error ? error->message : "");
    gbx_editor_changed(editor);
}

void gbx_editor_finish_typing(gbx_editor *editor)
{
    GtkWidget *focus = gtk_window_get_focus(editor->window);
    if (GTK_IS_TEXT(focus)) gtk_window_set_focus(editor->window, NULL);
}

bool gbx_editor_save(gbx_editor *editor)
{
    g_autoptr(gbx_report) report = gbx_report_new();
    if (gbx_workspace_save(editor->work, report)) gbx_lighting_save(editor, report);
    if (report->problem_count) {
        gbx_report_merge(editor->log, NULL, report);
        gbx_editor_tell(editor, true, "Not saved: %s", gbx_report_first_problem(report));
    } else {
        editor->recovered = false;
        gbx_editor_tell(editor, false, "Saved");
    }
    gbx_editor_changed(editor);
    return report->problem_count == 0;
}
