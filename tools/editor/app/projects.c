/* The window that makes a project, or opens a recent one. */
#include "tools/base/files.h"
#include "tools/base/user_settings.h"
#include "tools/editor/app/editor.h"
#include "tools/editor/panels/widgets.h"
#include "tools/project/template.h"

enum { MOST_RECENT = 8 };

typedef struct {
    GtkWindow *window;
    GtkWidget *folder, *templates, *problem;
    char *chosen;
    bool closed;
} chooser;

static bool is_project(const char *folder)
{
    g_autofree char *settings = gbx_file_find(folder, GBX_PROJECT_FILE);
    return settings != NULL;
}

/* Newest first, and only those that still exist. */
static GStrv recent_projects(void)
{
    g_autofree char *list = NULL;
    gbx_user_setting_get("editor", "recent", &list, NULL);
    g_auto(GStrv) folders = g_strsplit(list ? list : "", "\n", -1);
    g_autoptr(GStrvBuilder) found = g_strv_builder_new();
    for (char **folder = folders; *folder; folder++)
        if (is_project(*folder)) g_strv_builder_add(found, *folder);
    return g_strv_builder_end(found);
}

void gbx_remember_project(const char *folder)
{
    g_auto(GStrv) recent = recent_projects();
    g_autoptr(GString) list = g_string_new(folder);
    for (int i = 0; recent[i] && i < MOST_RECENT - 1; i++)
        if (!g_str_equal(recent[i], folder)) g_string_append_printf(list, "\n%s", recent[i]);
    if (g_utf8_validate(folder, -1, NULL))
        gbx_user_setting_set("editor", "recent", list->str, NULL);
}

/* Once this window has gone, there would be none to say why it cannot be opened. */
static void choose(gpointer data, const char *folder)
{
    chooser *state = data;
    g_autoptr(gbx_report) report = gbx_report_new();
    g_autoptr(gbx_project) project = gbx_project_load(folder, report);
    if (project)
        state->chosen = g_strdup(folder);
    else
        gbx_set_label(state->problem, is_project(folder) ? gbx_report_first_problem(report)
                                                         : "That folder has no " GBX_PROJECT_FILE
                                                           ".");
}

static void on_recent(GtkWidget *button, gpointer state)
{
    choose(state, gtk_widget_get_tooltip_text(button));
}

static void on_browse(chooser *state)
{
    gbx_ask_for_folder(state->window, "Open a Project", choose, state);
}

char *gbx_typed_folder(const char *typed, const char *base)
{
    const bool from_home = typed[0] == '~' && (!typed[1] || typed[1] == '/');
    g_autofree char *path =
        from_home ? g_build_filename(g_get_home_dir(), typed + 1, NULL) : g_strdup(typed);
    return g_canonicalize_filename(path, base);
}

static void on_create(chooser *state)
{
    g_auto(GStrv) names = gbx_template_names();
    const char *typed = gtk_editable_get_text(GTK_EDITABLE(state->folder));
    g_autofree char *folder = gbx_typed_folder(typed, g_get_home_dir());
    g_autoptr(GError) error = NULL;
    if (gbx_new_project(folder, names[gtk_drop_down_get_selected(GTK_DROP_DOWN(state->templates))],
                        &error))
        choose(state, folder);
    else
        gbx_set_label(state->problem, error->message);
}

static gboolean on_close(chooser *state)
{
    return state->closed = true;
}

static GtkWidget *recent_list_new(chooser *state)
{
    GtkWidget *list = GBX_COLUMN("spaced", gbx_label("Recent projects", "heading"));
    g_auto(GStrv) recent = recent_projects();
    if (!*recent) gtk_box_append(GTK_BOX(list), gbx_label("None yet", "dim"));
    for (char **folder = recent; *folder; folder++) {
        g_autofree char *name = g_path_get_basename(*folder);
        GtkWidget *button = gtk_button_new();
        gtk_button_set_child(GTK_BUTTON(button),
                             GBX_COLUMN(NULL, gbx_label(name, NULL), gbx_label(*folder, "dim")));
        gtk_widget_set_tooltip_text(button, *folder);
        g_signal_connect(button, "clicked", G_CALLBACK(on_recent), state);
        gtk_box_append(GTK_BOX(list), button);
    }
    gtk_box_append(GTK_BOX(list), gbx_button("Open Another…", G_CALLBACK(on_browse), state));
    return list;
}

char *gbx_choose_project(GtkWindow *parent)
{
    g_auto(GStrv) templates = gbx_template_names();
    chooser state = {GTK_WINDOW(gtk_window_new()), gbx_entry("Folder"),
                     gtk_drop_down_new_from_strings((const char *const *)templates),
                     gbx_paragraph("", "problem")};
    for (guint i = 0; templates[i]; i++)
        if (g_str_equal(templates[i], GBX_DEFAULT_TEMPLATE))
            gtk_drop_down_set_selected(GTK_DROP_DOWN(state.templates), i);
    gtk_editable_set_text(GTK_EDITABLE(state.folder), "~/mygame");
    g_signal_connect_swapped(state.folder, "activate", G_CALLBACK(on_create), &state);
    GtkWidget *create = gbx_button("Create", G_CALLBACK(on_create), &state);
    gtk_widget_add_css_class(create, "suggested-action");
    gtk_window_set_child(state.window,
                         GBX_COLUMN("welcome", gbx_label("Greybox", "title-1"),
                                    gbx_label("New project", "heading"),
                                    GBX_ROW("spaced", state.folder, state.templates, create),
                                    state.problem, recent_list_new(&state)));
    gtk_window_set_title(state.window, "Projects — Greybox");
    gtk_window_set_default_size(state.window, 520, -1);
    gtk_window_set_transient_for(state.window, parent);
    gtk_window_set_modal(state.window, TRUE);
    g_signal_connect_swapped(state.window, "close-request", G_CALLBACK(on_close), &state);
    GtkEventController *keys = gtk_shortcut_controller_new();
    gtk_shortcut_controller_add_shortcut(GTK_SHORTCUT_CONTROLLER(keys),
                                         gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_Escape, 0),
                                                          gtk_named_action_new("window.close")));
    gtk_widget_add_controller(GTK_WIDGET(state.window), keys);
    gtk_window_present(state.window);
    while (!state.chosen && !state.closed) g_main_context_iteration(NULL, TRUE);
    gtk_window_destroy(state.window);
    return state.chosen;
}
