/* The main window's layout. */
#include "tools/editor/app/game.h"
#include "tools/editor/panels/panels.h"
#include "tools/editor/scene_view/scene_view.h"

enum { WIDTH = 1360, HEIGHT = 840, LEFT = 230, RIGHT = 340, BOTTOM = 190 };

typedef struct {
    gbx_editor *editor;
    GtkWidget *title, *play, *pause;
} top_bar;

static void show_top_bar(gpointer data)
{
    const top_bar *bar = data;
    const gbx_editor *editor = bar->editor;
    const gbx_workspace *work = editor->work;
    g_autofree char *name =
        g_strdup_printf("%s%s — %s", gbx_workspace_is_modified(work) ? "• " : "",
                        work->shown ? work->shown->path : "No scene", work->project->name);
    g_autofree char *title = g_strconcat(name, " — Greybox", NULL);
    gbx_set_label(bar->title, name);
    if (g_strcmp0(gtk_window_get_title(editor->window), title) != 0)
        gtk_window_set_title(editor->window, title);
    gbx_set_class(bar->play, "lit", editor->game || editor->plays_when_built);
    gbx_set_class(bar->pause, "lit", editor->game && gbx_game_is_paused(editor->game));
}

static GtkWidget *top_bar_new(gbx_editor *editor, GMenuModel *menus)
{
    top_bar *bar = g_new(top_bar, 1);
    *bar =
        (top_bar){editor, gbx_label("", "dim"),
                  gbx_icon_button("media-playback-start-symbolic", "Play (F5)", "editor.play"),
                  gbx_icon_button("media-playback-pause-symbolic", "Pause (F6)", "editor.pause")};
    GtkWidget *box = gtk_center_box_new(), *menu_bar = gtk_popover_menu_bar_new_from_model(menus);
    gtk_widget_add_css_class(box, "top-bar");
    gtk_widget_set_valign(menu_bar, GTK_ALIGN_CENTER);
    gtk_center_box_set_start_widget(GTK_CENTER_BOX(box), menu_bar);
    gtk_center_box_set_center_widget(
        GTK_CENTER_BOX(box),
        GBX_ROW("linked", bar->play, bar->pause,
                gbx_icon_button("media-skip-forward-symbolic", "Step (F7)", "editor.step"),
                gbx_icon_button("media-playback-stop-symbolic", "Stop (F8)", "editor.stop")));
    gtk_center_box_set_end_widget(GTK_CENTER_BOX(box), bar->title);
    gbx_editor_watch(editor, show_top_bar, bar);
    return box;
}

static GtkNotebook *notebook_new(const char *const *titles, GtkWidget *const *pages)
{
    GtkNotebook *notebook = GTK_NOTEBOOK(gtk_notebook_new());
    gtk_notebook_set_show_border(notebook, FALSE);
    for (; *titles; titles++) gtk_notebook_append_page(notebook, *pages++, gtk_label_new(*titles));
    return notebook;
}

/* The side keeps its size when the window's changes. */
static GtkWidget *split(GtkOrientation way, gpointer middle, gpointer side, bool side_first)
{
    GtkPaned *paned = GTK_PANED(gtk_paned_new(way));
    gtk_paned_set_start_child(paned, side_first ? side : middle);
    gtk_paned_set_end_child(paned, side_first ? middle : side);
    gtk_paned_set_resize_start_child(paned, !side_first);
    gtk_paned_set_resize_end_child(paned, side_first);
    gtk_paned_set_shrink_start_child(paned, FALSE);
    gtk_paned_set_shrink_end_child(paned, FALSE);
    gtk_widget_set_vexpand(GTK_WIDGET(paned), TRUE);
    return GTK_WIDGET(paned);
}

static GtkWidget *panels_new(gbx_editor *editor)
{
    GtkWidget *hierarchy = GTK_WIDGET(
                  notebook_new(GBX_NAMES("Hierarchy"), (GtkWidget *[]){gbx_hierarchy_new(editor)})),
              *scene = gbx_scene_view_new(editor);
    editor->views =
        notebook_new(GBX_NAMES("Scene", "Game"), (GtkWidget *[]){scene, gbx_game_view_new(editor)});
    editor->docks =
        notebook_new(GBX_NAMES("Inspector", "Lighting", "Project"),
                     (GtkWidget *[]){gbx_inspector_new(editor), gbx_lighting_panel_new(editor),
                                     gbx_settings_panel_new(editor)});
    editor->drawer = notebook_new(GBX_NAMES("Assets", "Console"),
                                  (GtkWidget *[]){gbx_assets_new(editor), gbx_console_new(editor)});
    gtk_widget_set_size_request(hierarchy, LEFT, -1);
    gtk_widget_set_size_request(GTK_WIDGET(editor->docks), RIGHT, -1);
    gtk_widget_set_size_request(GTK_WIDGET(editor->drawer), -1, BOTTOM);
    GtkWidget *upper = split(GTK_ORIENTATION_HORIZONTAL, editor->views, hierarchy, true);
    return split(GTK_ORIENTATION_HORIZONTAL,
                 split(GTK_ORIENTATION_VERTICAL, upper, editor->drawer, false), editor->docks,
                 false);
}

static gboolean on_close(G_GNUC_UNUSED GtkWindow *window, gpointer editor)
{
    gbx_editor_close(editor, NULL);
    return TRUE;
}

/* What was typed goes to the actor that it was typed for, before a click can select another. */
static void on_press(G_GNUC_UNUSED GtkGestureClick *click, G_GNUC_UNUSED int presses, double x,
                     double y, gpointer data)
{
    gbx_editor *editor = data;
    GtkWidget *focus = gtk_window_get_focus(editor->window),
              *under = gtk_widget_pick(GTK_WIDGET(editor->window), x, y, GTK_PICK_DEFAULT);
    if (focus && focus != under && gtk_widget_get_native(focus) == GTK_NATIVE(editor->window))
        gbx_editor_finish_typing(editor);
}

void gbx_open_window(gbx_editor *editor)
{
    GtkWindow *window = editor->window = GTK_WINDOW(gtk_window_new());
    g_autoptr(GMenuModel) menus = gbx_add_actions(editor);
    GtkWidget *status_bar = gbx_status_bar_new(editor);
    gtk_window_set_child(
        window, GBX_COLUMN(NULL, top_bar_new(editor, menus), gbx_versions_banner_new(editor),
                           gbx_scene_notice_new(editor), panels_new(editor), status_bar));
    gtk_window_set_default_size(window, WIDTH, HEIGHT);
    g_signal_connect(window, "close-request", G_CALLBACK(on_close), editor);
    gbx_intercept(GTK_WIDGET(window), gtk_gesture_click_new(), "pressed", G_CALLBACK(on_press),
                  editor);
    gbx_editor_changed(editor);
    gtk_window_present(window);
    gtk_widget_grab_focus(editor->scene_view->canvas);
}
