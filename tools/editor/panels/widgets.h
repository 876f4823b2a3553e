/* Short ways to make common widgets. No text is ever taken as markup. `style` is a CSS class, or
 * NULL. */
#pragma once

#include <gtk/gtk.h>
#include <stdbool.h>

/** One line, which is cut short if it must be. */
GtkWidget *gbx_label(const char *text, const char *style);
GtkWidget *gbx_paragraph(const char *text, const char *style);
void gbx_set_label(GtkWidget *label, const char *text);
void gbx_set_class(GtkWidget *widget, const char *style, bool has_it);

/** `clicked` gets `data` first. */
GtkWidget *gbx_button(const char *label, GCallback clicked, gpointer data);

/** `action` may be NULL. */
GtkWidget *gbx_icon_button(const char *icon, const char *tip, const char *action);
GtkWidget *gbx_entry(const char *name);
GtkWidget *gbx_search_entry(const char *prompt);

/** A search entry that stays in a panel. Esc empties and leaves it. */
GtkWidget *gbx_filter_entry(const char *prompt);

/** Whether a search finds it, in any letter case. */
bool gbx_text_holds(const char *text, const char *typed);
GtkWidget *gbx_scrolled(GtkWidget *child);

/** Both return the widget. */
GtkWidget *gbx_widen(GtkWidget *widget);
GtkWidget *gbx_named(GtkWidget *widget, const char *name);

GtkWidget *gbx_box_of(GtkOrientation way, const char *style, GtkWidget *const *children);
#define GBX_ROW(style, ...) \
    gbx_box_of(GTK_ORIENTATION_HORIZONTAL, style, (GtkWidget *[]){__VA_ARGS__, NULL})
#define GBX_COLUMN(style, ...) \
    gbx_box_of(GTK_ORIENTATION_VERTICAL, style, (GtkWidget *[]){__VA_ARGS__, NULL})

/** Adds an event controller or a gesture, and connects one of its signals. */
GtkEventController *gbx_listen(GtkWidget *widget, gpointer controller, const char *signal,
                               GCallback handler, gpointer data);

/** The same, for one that sees events before the widget's children do. */
GtkEventController *gbx_intercept(GtkWidget *widget, gpointer controller, const char *signal,
                                  GCallback handler, gpointer data);

/** Whether any of those modifier keys is held in the event that is being handled. */
bool gbx_is_held(gpointer controller, GdkModifierType keys);

/** The data that the widget at a point of `within`, or its nearest parent, has under `key`. */
gpointer gbx_data_at(GtkWidget *within, double x, double y, const char *key);

/* Pixels that a press must move to become a drag. */
enum { GBX_DRAG_PIXELS = 5 };
