#include "tools/editor/panels/value_entry.h"

typedef struct {
    void (*take)(gpointer context, GtkWidget *entry, const char *typed);
    gpointer context;
} taker;

const char *gbx_value_entry_shown(GtkWidget *entry)
{
    return g_object_get_data(G_OBJECT(entry), "shown");
}

void gbx_value_entry_show(GtkWidget *entry, const char *text)
{
    if (g_strcmp0(gbx_value_entry_shown(entry), text) == 0) return;
    g_object_set_data_full(G_OBJECT(entry), "shown", g_strdup(text), g_free);
    gtk_editable_set_text(GTK_EDITABLE(entry), text);
}

static void on_leave(GtkEventController *focus, const taker *owner)
{
    GtkWidget *entry = gtk_event_controller_get_widget(focus);
    const char *shown = gbx_value_entry_shown(entry);
    g_autofree char *typed = g_strdup(gtk_editable_get_text(GTK_EDITABLE(entry)));
    gtk_editable_select_region(GTK_EDITABLE(entry), 0, 0);
    if (!shown || g_str_equal(typed, shown)) return;
    gtk_editable_set_text(GTK_EDITABLE(entry), shown);
    owner->take(owner->context, entry, typed);
}

static gboolean on_key(G_GNUC_UNUSED GtkEventController *keys, guint key, G_GNUC_UNUSED guint code,
                       G_GNUC_UNUSED GdkModifierType held, GtkWidget *entry)
{
    if (key == GDK_KEY_Escape)
        gtk_editable_set_text(GTK_EDITABLE(entry), gbx_value_entry_shown(entry));
    if (key != GDK_KEY_Escape && key != GDK_KEY_Return && key != GDK_KEY_KP_Enter) return FALSE;
    gtk_root_set_focus(gtk_widget_get_root(entry), NULL);
    return TRUE;
}

/* The first click selects all of the text, ready to be typed over. */
static void on_first_click(GtkGesture *click, G_GNUC_UNUSED int presses, G_GNUC_UNUSED double x,
                           G_GNUC_UNUSED double y, GtkWidget *entry)
{
    if (gtk_widget_get_state_flags(entry) & GTK_STATE_FLAG_FOCUS_WITHIN) return;
    gtk_gesture_set_state(click, GTK_EVENT_SEQUENCE_CLAIMED);
    gtk_widget_grab_focus(entry);
}

GtkWidget *gbx_value_entry_new(void (*take)(gpointer context, GtkWidget *entry, const char *typed),
                               gpointer context)
{
    GtkWidget *entry = gbx_entry("");
    taker *owner = g_memdup2(&(taker){take, context}, sizeof *owner);
    g_object_set_data_full(G_OBJECT(entry), "taker", owner, g_free);
    gtk_editable_set_enable_undo(GTK_EDITABLE(entry), FALSE);
    gbx_listen(entry, gtk_event_controller_focus_new(), "leave", G_CALLBACK(on_leave), owner);
    gbx_intercept(entry, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key), entry);
    gbx_intercept(entry, gtk_gesture_click_new(), "pressed", G_CALLBACK(on_first_click), entry);
    return entry;
}
