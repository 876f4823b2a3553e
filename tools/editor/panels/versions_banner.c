/* A question that can wait: which version of a file to keep. */
#include "tools/editor/panels/panels.h"

typedef struct {
    gbx_editor *editor;
    GtkWidget *box, *text, *keep, *discard;
} banner;

static void answer(gbx_editor *editor, bool keeps_edits)
{
    gbx_workspace *work = editor->work;
    gbx_document *conflict = gbx_workspace_conflict(work);
    if (conflict)
        gbx_workspace_resolve(work, conflict, !keeps_edits);
    else if (!keeps_edits)
        gbx_workspace_undo(work);
    editor->recovered = false;
    gbx_editor_conclude(editor, NULL);
}

static void on_keep(gbx_editor *editor)
{
    answer(editor, true);
}

static void on_discard(gbx_editor *editor)
{
    answer(editor, false);
}

static void show(gpointer data)
{
    const banner *self = data;
    gbx_editor *editor = self->editor;
    const gbx_document *conflict = gbx_workspace_conflict(editor->work);
    /* To edit on is to keep them. */
    if (editor->work->history.done != 1) editor->recovered = false;
    g_autofree char *text =
        conflict ? g_strdup_printf("%s has changed outside the editor, and has unsaved edits here.",
                                   conflict->path)
                 : g_strdup("Unsaved edits from the last time have been recovered.");
    gbx_set_label(self->text, text);
    gtk_button_set_label(GTK_BUTTON(self->discard), conflict ? "Load the File" : "Discard Them");
    gtk_widget_set_visible(self->box, conflict || editor->recovered);
}

GtkWidget *gbx_versions_banner_new(gbx_editor *editor)
{
    banner *self = g_new(banner, 1);
    *self = (banner){editor, NULL, gbx_widen(gbx_label("", NULL)),
                     gbx_button("Keep My Edits", G_CALLBACK(on_keep), editor),
                     gbx_button("", G_CALLBACK(on_discard), editor)};
    self->box = GBX_ROW("banner", self->text, self->keep, self->discard);
    gbx_editor_watch(editor, show, self);
    return self->box;
}
