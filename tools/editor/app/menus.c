/* Ties the actions to menus and to keys. */
#include "tools/editor/app/actions.h"

static bool is_enabled(const gbx_editor *editor, const gbx_action *action)
{
    return !action->is_enabled || action->is_enabled(editor);
}

static void show(gpointer data)
{
    gbx_editor *editor = data;
    for (const gbx_action *each = gbx_actions; each->name; each++)
        g_simple_action_set_enabled(
            G_SIMPLE_ACTION(g_action_map_lookup_action(G_ACTION_MAP(editor->actions), each->name)),
            is_enabled(editor, each));
}

static void activate(GSimpleAction *source, G_GNUC_UNUSED GVariant *parameter, gpointer data)
{
    gbx_editor *editor = data;
    const gbx_action *chosen = g_object_get_data(G_OBJECT(source), "action");
    const gint64 start = gbx_thread_microseconds();
    gbx_editor_finish_typing(editor);
    if (is_enabled(editor, chosen)) chosen->run(editor, chosen->choice);
    gbx_editor_changed(editor);
    editor->edit_microseconds = gbx_thread_microseconds() - start;
}

/* Not by the action's name: keys that come in a burst may find it not enabled yet. */
static gboolean press(G_GNUC_UNUSED GtkWidget *widget, G_GNUC_UNUSED GVariant *arguments,
                      gpointer source)
{
    gbx_editor *editor = g_object_get_data(source, "editor");
    const gbx_action *chosen = g_object_get_data(source, "action");
    /* GTK passes Ctrl+A on from an empty entry, and what was typed next would be shortcuts. */
    const bool is_typing = GTK_IS_TEXT(gtk_window_get_focus(editor->window));
    if (!is_typing || !g_str_has_prefix(chosen->name, "select-")) activate(source, NULL, editor);
    return TRUE;
}

static void add_action(gbx_editor *editor, const gbx_action *given, GMenu *section,
                       GtkShortcutController *const shortcuts[2])
{
    g_autoptr(GSimpleAction) made = g_simple_action_new(given->name, NULL);
    g_object_set_data(G_OBJECT(made), "action", (gpointer)given);
    g_object_set_data(G_OBJECT(made), "editor", editor);
    g_signal_connect(made, "activate", G_CALLBACK(activate), editor);
    g_action_map_add_action(G_ACTION_MAP(editor->actions), G_ACTION(made));

    g_autofree char *name = g_strconcat("editor.", given->name, NULL);
    g_autoptr(GMenuItem) item = g_menu_item_new(given->label, name);
    g_auto(GStrv) keys = g_strsplit(given->keys ? given->keys : "", "|", -1);
    if (*keys) g_menu_item_set_attribute(item, "accel", "s", *keys);
    g_menu_append_item(section, item);
    /* Tab moves the focus, but for in the Scene view. */
    for (char **key = keys; *key && !g_str_equal(*key, "Tab"); key++)
        gtk_shortcut_controller_add_shortcut(
            shortcuts[g_regex_match_simple("F[0-9]$", *key, 0, 0)],
            gtk_shortcut_new(gtk_shortcut_trigger_parse_string(*key),
                             gtk_callback_action_new(press, made, NULL)));
}

GMenuModel *gbx_add_actions(gbx_editor *editor)
{
    /* The first sees only the keys that the focus has passed over, so letters can be shortcuts. The
     * second takes the function keys before GTK's panes can. */
    GtkShortcutController *shortcuts[2];
    for (int i = 0; i < 2; i++) {
        shortcuts[i] = g_object_new(GTK_TYPE_SHORTCUT_CONTROLLER, "propagation-phase",
                                    i ? GTK_PHASE_CAPTURE : GTK_PHASE_BUBBLE, NULL);
        gtk_widget_add_controller(GTK_WIDGET(editor->window), GTK_EVENT_CONTROLLER(shortcuts[i]));
    }
    GMenu *bar = g_menu_new(), *menu = NULL, *section = NULL;
    editor->actions = g_simple_action_group_new();
    for (const gbx_action *each = gbx_actions; each->name; each++) {
        if (each->menu && *each->menu)
            g_menu_append_submenu(bar, each->menu, G_MENU_MODEL(menu = g_menu_new()));
        if (each->menu) g_menu_append_section(menu, NULL, G_MENU_MODEL(section = g_menu_new()));
        add_action(editor, each, section, shortcuts);
    }
    gtk_widget_insert_action_group(GTK_WIDGET(editor->window), "editor",
                                   G_ACTION_GROUP(editor->actions));
    gbx_editor_watch(editor, show, editor);
    return G_MENU_MODEL(bar);
}
