#include "tools/editor/panels/widgets.h"

static GtkWidget *label_new(const char *text, const char *style)
{
    GtkWidget *label = gtk_label_new(NULL);
    gbx_set_label(label, text);
    gtk_label_set_xalign(GTK_LABEL(label), 0);
    if (style) gtk_widget_add_css_class(label, style);
    return label;
}

GtkWidget *gbx_label(const char *text, const char *style)
{
    GtkWidget *label = label_new(text, style);
    gtk_label_set_ellipsize(GTK_LABEL(label), PANGO_ELLIPSIZE_END);
    gtk_label_set_single_line_mode(GTK_LABEL(label), TRUE);
    return label;
}

GtkWidget *gbx_paragraph(const char *text, const char *style)
{
    GtkWidget *label = label_new(text, style);
    gtk_label_set_wrap(GTK_LABEL(label), TRUE);
    gtk_label_set_wrap_mode(GTK_LABEL(label), PANGO_WRAP_WORD_CHAR);
    gtk_label_set_max_width_chars(GTK_LABEL(label), 30);
    return label;
}

void gbx_set_label(GtkWidget *label, const char *text)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    if (!g_str_equal(gtk_label_get_text(GTK_LABEL(label)), valid))
        gtk_label_set_text(GTK_LABEL(label), valid);
}

void gbx_set_class(GtkWidget *widget, const char *style, bool has_it)
{
    if (gtk_widget_has_css_class(widget, style) != has_it)
        (has_it ? gtk_widget_add_css_class : gtk_widget_remove_css_class)(widget, style);
}

GtkWidget *gbx_button(const char *label, GCallback clicked, gpointer data)
{
    GtkWidget *button = gtk_button_new_with_label(label);
    gtk_widget_set_focus_on_click(button, FALSE);
    g_signal_connect_swapped(button, "clicked", clicked, data);
    return button;
}

GtkWidget *gbx_icon_button(const char *icon, const char *tip, const char *action)
{
    GtkWidget *button = gbx_named(gtk_button_new_from_icon_name(icon), tip);
    gtk_widget_set_focus_on_click(button, FALSE);
    gtk_widget_set_tooltip_text(button, tip);
    gtk_actionable_set_action_name(GTK_ACTIONABLE(button), action);
    return button;
}

GtkWidget *gbx_entry(const char *name)
{
    GtkWidget *entry = gbx_named(gbx_widen(gtk_entry_new()), name);
    gtk_editable_set_width_chars(GTK_EDITABLE(entry), 3);
    gtk_editable_set_max_width_chars(GTK_EDITABLE(entry), 3);
    return entry;
}

static gboolean end_search(GtkWidget *entry, G_GNUC_UNUSED GVariant *arguments,
                           G_GNUC_UNUSED gpointer data)
{
    gtk_editable_set_text(GTK_EDITABLE(entry), "");
    gtk_root_set_focus(gtk_widget_get_root(entry), NULL);
    return TRUE;
}

GtkWidget *gbx_filter_entry(const char *prompt)
{
    GtkWidget *entry = gbx_search_entry(prompt);
    GtkEventController *keys = gtk_shortcut_controller_new();
    gtk_shortcut_controller_add_shortcut(
        GTK_SHORTCUT_CONTROLLER(keys),
        gtk_shortcut_new(gtk_keyval_trigger_new(GDK_KEY_Escape, 0),
                         gtk_callback_action_new(end_search, NULL, NULL)));
    gtk_widget_add_controller(entry, keys);
    return entry;
}

GtkWidget *gbx_search_entry(const char *prompt)
{
    GtkWidget *entry = gbx_entry(prompt);
    gtk_entry_set_placeholder_text(GTK_ENTRY(entry), prompt);
    return entry;
}

bool gbx_text_holds(const char *text, const char *typed)
{
    g_autofree char *valid = g_utf8_make_valid(text, -1);
    g_autofree char *whole = g_utf8_casefold(valid, -1), *part = g_utf8_casefold(typed, -1);
    return strstr(whole, part) != NULL;
}

GtkWidget *gbx_scrolled(GtkWidget *child)
{
    GtkWidget *scrolled = gtk_scrolled_window_new();
    gtk_scrolled_window_set_policy(GTK_SCROLLED_WINDOW(scrolled), GTK_POLICY_NEVER,
                                   GTK_POLICY_AUTOMATIC);
    gtk_scrolled_window_set_child(GTK_SCROLLED_WINDOW(scrolled), child);
    gtk_widget_set_vexpand(scrolled, TRUE);
    return scrolled;
}

GtkWidget *gbx_widen(GtkWidget *widget)
{
    gtk_widget_set_hexpand(widget, TRUE);
    return widget;
}

GtkWidget *gbx_named(GtkWidget *widget, const char *name)
{
    gtk_widget_set_name(widget, name);
    return widget;
}

GtkWidget *gbx_box_of(GtkOrientation way, const char *style, GtkWidget *const *children)
{
    GtkWidget *box = gtk_box_new(way, 0);
    if (style) gtk_widget_add_css_class(box, style);
    for (; *children; children++) gtk_box_append(GTK_BOX(box), *children);
    return box;
}

GtkEventController *gbx_listen(GtkWidget *widget, gpointer controller, const char *signal,
                               GCallback handler, gpointer data)
{
    g_signal_connect(controller, signal, handler, data);
    gtk_widget_add_controller(widget, controller);
    return controller;
}

GtkEventController *gbx_intercept(GtkWidget *widget, gpointer controller, const char *signal,
                                  GCallback handler, gpointer data)
{
    gtk_event_controller_set_propagation_phase(controller, GTK_PHASE_CAPTURE);
    return gbx_listen(widget, controller, signal, handler, data);
}

bool gbx_is_held(gpointer controller, GdkModifierType keys)
{
    return gtk_event_controller_get_current_event_state(controller) & keys;
}

gpointer gbx_data_at(GtkWidget *within, double x, double y, const char *key)
{
    GtkWidget *widget = gtk_widget_pick(within, x, y, GTK_PICK_DEFAULT);
    while (widget && !g_object_get_data(G_OBJECT(widget), key))
        widget = gtk_widget_get_parent(widget);
    return widget ? g_object_get_data(G_OBJECT(widget), key) : NULL;
}
