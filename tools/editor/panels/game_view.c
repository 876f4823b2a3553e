/* The emulator's picture, its counters, and the keys that stand for the pad. */
#include "tools/editor/app/game.h"
#include "tools/editor/panels/panels.h"

typedef struct {
    gbx_editor *editor;
    GtkWidget *counters, *counters_frame, *hint;
} game_view;

void gbx_game_view_show(gbx_editor *editor, cairo_surface_t *picture)
{
    g_object_set_data_full(G_OBJECT(editor->game_picture), "picture", picture,
                           (GDestroyNotify)cairo_surface_destroy);
    gtk_widget_queue_draw(editor->game_picture);
}

static void draw(GtkDrawingArea *area, cairo_t *cairo, int width, int height,
                 G_GNUC_UNUSED gpointer data)
{
    cairo_surface_t *picture = g_object_get_data(G_OBJECT(area), "picture");
    if (!picture) return;
    const double unit = floor(MIN(width / 4.0, height / 3.0));
    cairo_translate(cairo, floor((width - 4 * unit) / 2), floor((height - 3 * unit) / 2));
    cairo_scale(cairo, 4 * unit / cairo_image_surface_get_width(picture),
                3 * unit / cairo_image_surface_get_height(picture));
    cairo_set_source_surface(cairo, picture, 0, 0);
    cairo_pattern_set_filter(cairo_get_source(cairo), CAIRO_FILTER_NEAREST);
    cairo_paint(cairo);
}

static gboolean pass_key(gbx_editor *editor, guint key, bool held)
{
    if (!editor->game || (key >= GDK_KEY_F1 && key <= GDK_KEY_F12)) return FALSE;
    const char *name = gdk_keyval_name(gdk_keyval_to_lower(key));
    if (name) gbx_game_key(editor->game, name, held);
    return TRUE;
}

static gboolean on_key(G_GNUC_UNUSED GtkEventController *keys, guint key, G_GNUC_UNUSED guint code,
                       GdkModifierType held, gbx_editor *editor)
{
    if (key == GDK_KEY_Escape && editor->game) {
        gbx_game_stop(editor);
        return TRUE;
    }
    return !(held & (GDK_CONTROL_MASK | GDK_ALT_MASK)) && pass_key(editor, key, true);
}

static void on_key_up(G_GNUC_UNUSED GtkEventController *keys, guint key, G_GNUC_UNUSED guint code,
                      G_GNUC_UNUSED GdkModifierType held, gbx_editor *editor)
{
    pass_key(editor, key, false);
}

static void on_leave(gbx_editor *editor)
{
    if (editor->game) gbx_game_key(editor->game, NULL, false);
}

static void show(gpointer data)
{
    const game_view *self = data;
    const gbx_editor *editor = self->editor;
    gtk_widget_set_visible(self->counters_frame, editor->game != NULL);
    if (editor->game) gbx_set_label(self->counters, gbx_game_counters(editor->game));
    gbx_set_label(
        self->hint,
        editor->game ? "Arrows: pad    Z X A S: cross, circle, square, triangle    Q W 1 2: "
                       "shoulders    Enter: start    I J K L: stick    Esc: stop"
        : editor->plays_when_built ? "Building…"
                                   : "Press Play (F5) to run this scene in the emulator.");
}

GtkWidget *gbx_game_view_new(gbx_editor *editor)
{
    game_view *self = g_new(game_view, 1);
    *self =
        (game_view){editor, g_object_new(GTK_TYPE_LABEL, "name", "Counters", "yalign", 0.0, NULL),
                    .hint = gbx_label("", "dim")};
    gtk_widget_add_css_class(self->counters, "counters");
    self->counters_frame = gbx_scrolled(self->counters);
    GtkWidget *picture = editor->game_picture =
        g_object_new(GTK_TYPE_DRAWING_AREA, "name", "Game picture", "hexpand", TRUE, "vexpand",
                     TRUE, "focusable", TRUE, NULL);
    gtk_widget_add_css_class(picture, "screen");
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(picture), draw, NULL, NULL);
    g_signal_connect(gbx_listen(picture, gtk_event_controller_key_new(), "key-pressed",
                                G_CALLBACK(on_key), editor),
                     "key-released", G_CALLBACK(on_key_up), editor);
    GtkEventController *focus = gtk_event_controller_focus_new();
    GtkGesture *click = gtk_gesture_click_new();
    g_signal_connect_swapped(focus, "leave", G_CALLBACK(on_leave), editor);
    g_signal_connect_swapped(click, "pressed", G_CALLBACK(gtk_widget_grab_focus), picture);
    gtk_widget_add_controller(picture, focus);
    gtk_widget_add_controller(picture, GTK_EVENT_CONTROLLER(click));
    gbx_editor_watch(editor, show, self);
    return GBX_COLUMN("panel", GBX_ROW("tools", self->hint),
                      GBX_ROW(NULL, picture, self->counters_frame));
}
