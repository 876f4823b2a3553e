#include "tools/editor/panels/rows.h"

#include <math.h>

static guint first_row(const gbx_rows *rows)
{
    return (guint)round(gtk_adjustment_get_value(rows->scroll));
}

static guint whole_rows(const gbx_rows *rows)
{
    return (guint)MAX(gtk_widget_get_height(rows->area) / GBX_ROW_PIXELS, 1);
}

static void fill(gbx_rows *rows)
{
    const guint first = first_row(rows), wanted = MIN(whole_rows(rows) + 1, rows->count);
    while (rows->widgets->len < wanted) {
        GtkWidget *row = rows->make();
        gtk_widget_set_size_request(row, -1, GBX_ROW_PIXELS);
        gtk_box_append(GTK_BOX(rows->box), row);
        g_ptr_array_add(rows->widgets, row);
    }
    for (guint i = 0; i < rows->widgets->len; i++) {
        const bool is_used = i < wanted && first + i < rows->count;
        gtk_widget_set_visible(rows->widgets->pdata[i], is_used);
        if (is_used) rows->fill(rows->context, rows->widgets->pdata[i], first + i);
    }
}

void gbx_rows_show(gbx_rows *rows, guint count)
{
    const guint page = whole_rows(rows);
    rows->count = count;
    gtk_adjustment_configure(rows->scroll, MIN(first_row(rows), count - MIN(count, page)), 0, count,
                             1, page, page);
    gtk_widget_set_visible(rows->bar, count > page);
    fill(rows);
}

static gboolean fit(gpointer data)
{
    gbx_rows *rows = data;
    gbx_rows_show(rows, rows->count);
    return G_SOURCE_REMOVE;
}

/* Widgets may not change while they are being laid out. */
static void on_resize(gbx_rows *rows)
{
    g_idle_add_full(G_PRIORITY_HIGH_IDLE, fit, rows, NULL);
}

static gboolean on_scroll(G_GNUC_UNUSED GtkEventController *wheel, G_GNUC_UNUSED double x, double y,
                          gbx_rows *rows)
{
    gtk_adjustment_set_value(rows->scroll, gtk_adjustment_get_value(rows->scroll) + 3 * y);
    return TRUE;
}

void gbx_rows_start(gbx_rows *rows)
{
    GtkWidget *ground = gtk_drawing_area_new();
    rows->scroll = gtk_adjustment_new(0, 0, 0, 1, 1, 1);
    rows->widgets = g_ptr_array_new();
    rows->box = GBX_COLUMN("rows", NULL);
    rows->bar = gtk_scrollbar_new(GTK_ORIENTATION_VERTICAL, rows->scroll);
    rows->area = g_object_new(GTK_TYPE_OVERLAY, "child", ground, "hexpand", TRUE, "vexpand", TRUE,
                              "overflow", GTK_OVERFLOW_HIDDEN, "focusable", TRUE, NULL);
    gtk_overlay_add_overlay(GTK_OVERLAY(rows->area), rows->box);
    rows->widget = GBX_ROW(NULL, rows->area, rows->bar);
    g_signal_connect_swapped(ground, "resize", G_CALLBACK(on_resize), rows);
    g_signal_connect_swapped(rows->scroll, "value-changed", G_CALLBACK(fill), rows);
    gbx_listen(rows->area, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL),
               "scroll", G_CALLBACK(on_scroll), rows);
}

void gbx_rows_reveal(gbx_rows *rows, guint index)
{
    gtk_adjustment_clamp_page(rows->scroll, index, index + 1);
}

bool gbx_rows_shows_end(const gbx_rows *rows)
{
    return first_row(rows) + whole_rows(rows) >= rows->count;
}

double gbx_rows_at(const gbx_rows *rows, double y)
{
    return first_row(rows) + MAX(y, 0) / GBX_ROW_PIXELS;
}
