/* Diagnostics and the game's log. A click on a line selects what it is about. */
#include "tools/editor/panels/panels.h"
#include "tools/editor/panels/rows.h"

typedef struct {
    gbx_editor *editor;
    gbx_rows rows;
    GPtrArray *lines; /* gbx_diagnostic, copied */
    GtkWidget *detail, *detail_frame;
    char *chosen; /* the text of the line that was clicked, or NULL */
} console;

GPtrArray *gbx_gather_diagnostics(const gbx_editor *editor)
{
    const gbx_report *const reports[] = {editor->script_report, editor->work->report,
                                         editor->build_report, editor->log};
    GPtrArray *all = g_ptr_array_new();
    g_autoptr(GHashTable) told = g_hash_table_new(g_str_hash, g_str_equal);
    for (gsize i = 0; i < G_N_ELEMENTS(reports); i++) {
        for (guint j = 0; j < reports[i]->diagnostics->len; j++) {
            gbx_diagnostic *line = reports[i]->diagnostics->pdata[j];
            if (g_hash_table_add(told, line->text) || line->severity == GBX_NOTE)
                g_ptr_array_add(all, line);
        }
    }
    return all;
}

static void free_line(gpointer line)
{
    g_free(((gbx_diagnostic *)line)->text);
    g_free(line);
}

static GtkWidget *make_row(void)
{
    return GBX_ROW("line", gbx_named(gbx_label("", NULL), "line"));
}

static void fill_row(gpointer data, GtkWidget *row, guint index)
{
    const console *self = data;
    const gbx_diagnostic *line = self->lines->pdata[index];
    /* A compiler's message starts with lines that only say where it is. */
    const char *start = strstr(line->text, ": error: ");
    while (start && start > line->text && start[-1] != '\n') start--;
    if (!start) start = line->text;
    g_autofree char *text = g_strndup(start, strcspn(start, "\n"));
    gbx_set_label(gtk_widget_get_first_child(row), text);
    gbx_set_class(row, "problem", line->severity == GBX_PROBLEM);
    gbx_set_class(row, "warning", line->severity != GBX_PROBLEM && line->severity != GBX_NOTE);
    gbx_set_class(row, "chosen", !g_strcmp0(line->text, self->chosen));
}

static void show(gpointer data)
{
    console *self = data;
    const bool follows = self->editor->game && gbx_rows_shows_end(&self->rows);
    g_autoptr(GPtrArray) lines = gbx_gather_diagnostics(self->editor);
    bool has_chosen = false;
    g_ptr_array_set_size(self->lines, 0);
    for (guint i = 0; i < lines->len; i++) {
        gbx_diagnostic *copy = g_memdup2(lines->pdata[i], sizeof *copy);
        copy->text = g_strdup(copy->text);
        has_chosen |= !g_strcmp0(copy->text, self->chosen);
        g_ptr_array_add(self->lines, copy);
    }
    gbx_rows_show(&self->rows, lines->len);
    if (follows && lines->len) gbx_rows_reveal(&self->rows, lines->len - 1);
    gbx_set_label(self->detail, has_chosen ? self->chosen : "");
    gtk_widget_set_visible(self->detail_frame, has_chosen);
}

static void select_culprit(gbx_editor *editor, const char *text)
{
    gbx_workspace *work = editor->work;
    char **file = editor->files;
    while (*file && !(g_str_has_prefix(text, *file) && text[strlen(*file)] == ':')) file++;
    g_free(editor->chosen_file);
    editor->chosen_file = g_strdup(*file);
    if (*file && (!work->shown || !g_str_equal(*file, work->shown->path)) &&
        g_ptr_array_find_with_equal_func(work->project->scene_paths, *file, g_str_equal, NULL))
        gbx_workspace_show(work, *file, NULL);
    const gbx_item *culprit = gbx_outline_blame(&work->outline, work->scene, text);
    if (culprit) gbx_workspace_select_item(work, culprit, false);
    if (culprit || !g_strcmp0(*file, work->settings->path))
        gtk_notebook_set_current_page(editor->docks,
                                      culprit ? GBX_PAGE_INSPECTOR : GBX_PAGE_PROJECT);
}

static void on_click(G_GNUC_UNUSED GtkGesture *click, G_GNUC_UNUSED int presses,
                     G_GNUC_UNUSED double x, double y, console *self)
{
    const guint row = (guint)gbx_rows_at(&self->rows, y);
    g_clear_pointer(&self->chosen, g_free);
    if (row < self->lines->len) {
        self->chosen = g_strdup(((gbx_diagnostic *)self->lines->pdata[row])->text);
        select_culprit(self->editor, self->chosen);
    }
    gbx_editor_changed(self->editor);
}

static void on_clear(gbx_editor *editor)
{
    gbx_report_clear(editor->log);
    gbx_report_clear(editor->build_report);
    gbx_editor_changed(editor);
}

GtkWidget *gbx_console_new(gbx_editor *editor)
{
    console *self = g_new(console, 1);
    *self = (console){editor,
                      {make_row, fill_row, self},
                      g_ptr_array_new_with_free_func(free_line),
                      gbx_paragraph("", "detail")};
    gbx_rows_start(&self->rows);
    g_object_set(self->detail, "selectable", TRUE, "yalign", 0.0, NULL);
    self->detail_frame = gbx_scrolled(self->detail);
    GtkWidget *body = GBX_ROW(NULL, self->rows.widget, self->detail_frame);
    gtk_box_set_homogeneous(GTK_BOX(body), TRUE);
    gbx_listen(self->rows.area, gtk_gesture_click_new(), "pressed", G_CALLBACK(on_click), self);
    gbx_editor_watch(editor, show, self);
    return GBX_COLUMN("panel",
                      GBX_ROW("tools", gbx_button("Clear", G_CALLBACK(on_clear), editor),
                              gbx_label("Click a line to select what it is about.", "dim")),
                      body);
}
