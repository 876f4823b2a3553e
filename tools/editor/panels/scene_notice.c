/* Says so when what is shown is not an ordinary scene, and leads back to one. */
#include "tools/editor/panels/panels.h"

typedef struct {
    gbx_editor *editor;
    GtkWidget *box, *text, *back;
    const gbx_document *last_scene;
} notice;

static void go_back(const notice *self)
{
    GBX_COMMAND(self->editor, gbx_workspace_show, self->editor->work, self->last_scene->path);
}

static void show(gpointer data)
{
    notice *self = data;
    const gbx_workspace *work = self->editor->work;
    const bool is_prefab = work->scene && work->scene->is_prefab;
    if (work->scene && !is_prefab) self->last_scene = work->shown;
    const char *text = is_prefab     ? "This is a prefab. Changes go to all of its instances."
                       : work->scene ? NULL
                                     : gbx_report_first_problem(work->report);
    gbx_set_label(self->text, text ? text : "");
    gtk_widget_set_visible(self->back, self->last_scene && self->last_scene != work->shown);
    gtk_widget_set_visible(self->box, text != NULL);
}

GtkWidget *gbx_scene_notice_new(gbx_editor *editor)
{
    notice *self = g_new(notice, 1);
    *self = (notice){editor, NULL, gbx_named(gbx_widen(gbx_paragraph("", NULL)), "Notice"),
                     gbx_button("Back to the Scene", G_CALLBACK(go_back), self)};
    self->box = GBX_ROW("banner", self->text, self->back);
    gbx_editor_watch(editor, show, self);
    return self->box;
}
