/* The window's last line: what has just happened, what is wrong, and how full the console is. */
#include "tools/editor/panels/panels.h"

typedef struct {
    gbx_editor *editor;
    GtkWidget *task, *problems;
    GtkWidget *bars[GBX_USE_COUNT], *figures[GBX_USE_COUNT];
} status_bar;

static void show_memory(const status_bar *self, int kind)
{
    const double nearly_full = 0.9;
    const gbx_memory_use use = self->editor->memory[kind];
    const double share = use.limit ? (double)use.used / use.limit : 0;
    g_autofree char *figure = g_strdup_printf("%u / %u KiB", gbx_kib(use.used), use.limit / 1024);
    gbx_set_label(self->figures[kind], use.limit ? figure : "–");
    gtk_progress_bar_set_fraction(GTK_PROGRESS_BAR(self->bars[kind]), MIN(share, 1));
    gbx_set_class(self->bars[kind], "full", share > nearly_full);
}

static void show(gpointer data)
{
    const status_bar *self = data;
    const gbx_editor *editor = self->editor;
    g_autoptr(GPtrArray) lines = gbx_gather_diagnostics(editor);
    guint problems = 0, warnings = 0;
    for (guint i = 0; i < lines->len; i++) {
        const gbx_severity severity = ((gbx_diagnostic *)lines->pdata[i])->severity;
        problems += severity == GBX_PROBLEM;
        warnings += severity != GBX_NOTE;
    }
    const guint count = problems ? problems : warnings;
    g_autofree char *tally =
        g_strdup_printf("%u %s%s", count, problems ? "problem" : "warning", count == 1 ? "" : "s");
    gtk_button_set_label(GTK_BUTTON(self->problems), tally);
    gtk_widget_set_visible(self->problems, count > 0);
    gbx_set_class(self->problems, "problem", problems);
    gbx_set_class(self->problems, "warning", !problems);
    gbx_set_label(self->task, editor->task ? editor->task : "");
    gtk_widget_set_visible(self->task, editor->task != NULL);
    for (int kind = 0; kind < GBX_USE_COUNT; kind++) show_memory(self, kind);
}

GtkWidget *gbx_status_bar_new(gbx_editor *editor)
{
    static const char *const names[GBX_USE_COUNT] = {"RAM", "VRAM", "Sound RAM"};
    status_bar *self = g_new(status_bar, 1);
    *self = (status_bar){editor, gbx_label("", "heading"),
                         g_object_new(GTK_TYPE_BUTTON, "action-name", "editor.console", "has-frame",
                                      FALSE, "focus-on-click", FALSE, NULL)};
    editor->status = gbx_named(gbx_widen(gbx_label("", NULL)), "Status");
    GtkWidget *bar = GBX_ROW("status-bar", self->task, editor->status, self->problems);
    for (int kind = 0; kind < GBX_USE_COUNT; kind++) {
        self->bars[kind] = g_object_new(GTK_TYPE_PROGRESS_BAR, "valign", GTK_ALIGN_CENTER, NULL);
        self->figures[kind] = gbx_named(gtk_label_new(""), names[kind]);
        GtkWidget *name = gtk_label_new(names[kind]);
        gtk_widget_add_css_class(name, "dim");
        GtkWidget *gauge = GBX_ROW("spaced", name, self->bars[kind], self->figures[kind]);
        gtk_widget_set_tooltip_text(gauge, "As of the last build (Ctrl+B)");
        gtk_box_append(GTK_BOX(bar), gauge);
    }
    gbx_editor_watch(editor, show, self);
    return bar;
}
