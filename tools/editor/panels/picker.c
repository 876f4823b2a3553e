#include "tools/editor/panels/picker.h"

enum { MOST_SHOWN = 80, WIDTH = 260, MOST_HEIGHT = 400 };
enum { LABEL, HINT, VALUE };

struct gbx_picker {
    void (*take)(gpointer context, const char *value);
    gpointer context;
    GDestroyNotify forget;
    GPtrArray *choices; /* each a GStrv */
    GtkWidget *popover, *search, *focus_before;
    GtkListBox *list;
};

gbx_picker *gbx_picker_new(void (*take)(gpointer context, const char *value), gpointer context,
                           GDestroyNotify forget)
{
    const gbx_picker picker = {take, context, forget,
                               g_ptr_array_new_with_free_func((GDestroyNotify)g_strfreev)};
    return g_memdup2(&picker, sizeof picker);
}

void gbx_picker_add(gbx_picker *picker, const char *label, const char *hint, const char *value)
{
    const char *parts[] = {label, hint ? hint : "", value, NULL};
    g_ptr_array_add(picker->choices, g_strdupv((GStrv)parts));
}

/* Lower is better: the label's start, a part of the label, a part of the hint, or nothing. */
static int rank_of(GStrv choice, const char *typed)
{
    if (g_ascii_strncasecmp(choice[LABEL], typed, strlen(typed)) == 0) return 0;
    return gbx_text_holds(choice[LABEL], typed) ? 1 : gbx_text_holds(choice[HINT], typed) ? 2 : 3;
}

static void fill(gbx_picker *picker)
{
    const char *typed = gtk_editable_get_text(GTK_EDITABLE(picker->search));
    for (GtkListBoxRow *row; (row = gtk_list_box_get_row_at_index(picker->list, 0));)
        gtk_list_box_remove(picker->list, GTK_WIDGET(row));
    for (int rank = 0, shown = 0; rank < 3; rank++) {
        for (guint i = 0; i < picker->choices->len && shown < MOST_SHOWN; i++) {
            GStrv choice = picker->choices->pdata[i];
            if (rank_of(choice, typed) != rank) continue;
            GtkWidget *line =
                GBX_ROW("spaced", gbx_widen(gbx_named(gbx_label(choice[LABEL], NULL), "choice")),
                        gbx_label(choice[HINT], "dim"));
            g_object_set_data(G_OBJECT(line), "value", choice[VALUE]);
            gtk_list_box_append(picker->list, line);
            shown++;
        }
    }
    gtk_list_box_select_row(picker->list, gtk_list_box_get_row_at_index(picker->list, 0));
}

static void on_row(gbx_picker *picker, GtkListBoxRow *row)
{
    if (!row) return;
    gtk_popover_popdown(GTK_POPOVER(picker->popover));
    picker->take(picker->context,
                 g_object_get_data(G_OBJECT(gtk_list_box_row_get_child(row)), "value"));
}

static void on_enter(gbx_picker *picker)
{
    on_row(picker, gtk_list_box_get_selected_row(picker->list));
}

static gboolean on_key(G_GNUC_UNUSED GtkEventController *keys, guint key, G_GNUC_UNUSED guint code,
                       G_GNUC_UNUSED GdkModifierType held, gbx_picker *picker)
{
    GtkListBoxRow *row = gtk_list_box_get_selected_row(picker->list);
    if (!row || (key != GDK_KEY_Up && key != GDK_KEY_Down)) return FALSE;
    row = gtk_list_box_get_row_at_index(picker->list, gtk_list_box_row_get_index(row) +
                                                          (key == GDK_KEY_Up ? -1 : 1));
    if (!row) return TRUE;
    gtk_list_box_select_row(picker->list, row);
    GtkAllocation place;
    gtk_widget_get_allocation(GTK_WIDGET(row), &place);
    gtk_adjustment_clamp_page(gtk_list_box_get_adjustment(picker->list), place.y,
                              place.y + place.height);
    return TRUE;
}

static gboolean end(gpointer data)
{
    g_autofree gbx_picker *picker = data;
    gtk_widget_unparent(picker->popover);
    if (picker->forget) picker->forget(picker->context);
    g_ptr_array_unref(picker->choices);
    return G_SOURCE_REMOVE;
}

static void on_closed(gbx_picker *picker)
{
    gtk_root_set_focus(gtk_widget_get_root(picker->popover), picker->focus_before);
    g_clear_weak_pointer(&picker->focus_before);
    g_idle_add_full(G_PRIORITY_DEFAULT, end, picker, NULL);
}

void gbx_picker_show(gbx_picker *picker, GtkWidget *beside, const GdkRectangle *part)
{
    /* It hangs from the window, as `beside` may be gone before it closes. */
    GtkWindow *window = GTK_WINDOW(gtk_widget_get_root(beside));
    GtkWidget *parent = gtk_window_get_child(window);
    GdkRectangle place =
        part ? *part
             : (GdkRectangle){0, 0, gtk_widget_get_width(beside), gtk_widget_get_height(beside)};
    double x, y;
    gtk_widget_translate_coordinates(beside, parent, place.x, place.y, &x, &y);
    place.x = (int)x;
    /* `beside` may be scrolled out of sight. */
    place.y = (int)CLAMP(y, 0, gtk_widget_get_height(parent) - place.height);

    g_set_weak_pointer(&picker->focus_before, gtk_window_get_focus(window));
    picker->search = gbx_search_entry("Search");
    picker->list = GTK_LIST_BOX(gtk_list_box_new());
    gtk_list_box_set_placeholder(picker->list, gbx_label("Nothing fits", "dim"));
    GtkWidget *scrolled = gbx_scrolled(GTK_WIDGET(picker->list));
    g_object_set(scrolled, "propagate-natural-height", TRUE, "max-content-height", MOST_HEIGHT,
                 "width-request", WIDTH, NULL);
    picker->popover = g_object_new(GTK_TYPE_POPOVER, "has-arrow", FALSE, "pointing-to", &place,
                                   "child", GBX_COLUMN("spaced", picker->search, scrolled), NULL);
    gtk_widget_add_css_class(picker->popover, "picker");
    gtk_widget_set_parent(picker->popover, parent);
    g_signal_connect_swapped(picker->search, "changed", G_CALLBACK(fill), picker);
    g_signal_connect_swapped(picker->search, "activate", G_CALLBACK(on_enter), picker);
    g_signal_connect_swapped(picker->list, "row-activated", G_CALLBACK(on_row), picker);
    g_signal_connect_swapped(picker->popover, "closed", G_CALLBACK(on_closed), picker);
    gbx_listen(picker->search, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key),
               picker);
    fill(picker);
    gtk_popover_popup(GTK_POPOVER(picker->popover));
    gtk_widget_grab_focus(picker->search);
}
