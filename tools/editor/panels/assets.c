/* The project's files as tiles, to open or to drag into the scene. */
#include "tools/base/files.h"
#include "tools/editor/panels/panels.h"
#include "tools/editor/scene_view/scene_view.h"
#include "tools/import/import.h"

enum { TILE_PIXELS = 92, PICTURE_PIXELS = 64, MOST_TILES = 300 };

typedef struct {
    gbx_editor *editor;
    GtkWidget *tiles, *search, *caption;
    guint revision; /* of the files that are shown */
    double pressed_x, pressed_y;
} assets;

static bool is_worth_showing(const gbx_editor *editor, const char *path)
{
    if (g_str_equal(path, editor->work->settings->path)) return false;
    if (g_str_equal(path, GBX_COMPILE_COMMANDS)) return false;
    return gbx_file_kind_of(path) != GBX_FILE_UNKNOWN || gbx_has_extension(path, "json") ||
           gbx_has_extension(path, "c");
}

static GdkPaintable *plain_picture(const char *path)
{
    const gbx_icon icon = gbx_has_extension(path, "c")               ? GBX_ICON_SCRIPT
                          : g_str_has_prefix(path, "scenes/")        ? GBX_ICON_SCENE
                          : gbx_has_extension(path, "json")          ? GBX_ICON_PREFAB
                          : gbx_file_kind_of(path) == GBX_FILE_SOUND ? GBX_ICON_SOUND
                                                                     : GBX_ICON_MESH;
    GtkSnapshot *snapshot = gtk_snapshot_new();
    const graphene_rect_t bounds = GRAPHENE_RECT_INIT(0, 0, PICTURE_PIXELS, PICTURE_PIXELS);
    cairo_t *cairo = gtk_snapshot_append_cairo(snapshot, &bounds);
    cairo_translate(cairo, PICTURE_PIXELS / 2.0, PICTURE_PIXELS / 2.0);
    cairo_scale(cairo, 2.2, 2.2);
    gbx_draw_icon(cairo, icon);
    cairo_destroy(cairo);
    return gtk_snapshot_free_to_paintable(snapshot, &bounds.size);
}

static GtkWidget *tile_new(const gbx_editor *editor, const char *path)
{
    g_autofree char *name = g_path_get_basename(path), *tip = g_utf8_make_valid(path, -1),
                    *file = g_build_filename(editor->work->folder, path, NULL);
    g_autoptr(GdkPaintable) plain = plain_picture(path);
    GtkWidget *picture = gtk_image_new_from_paintable(plain), *label = gbx_label(name, NULL);
    gtk_image_set_pixel_size(GTK_IMAGE(picture), PICTURE_PIXELS);
    gtk_widget_set_halign(picture, GTK_ALIGN_CENTER);
    g_object_set(label, "xalign", 0.5, "max-width-chars", 1, "ellipsize", PANGO_ELLIPSIZE_MIDDLE,
                 NULL);
    if (gbx_file_kind_of(path) != GBX_FILE_UNKNOWN) gbx_show_thumbnail(picture, file);
    GtkWidget *tile = GBX_COLUMN("tile", picture, gbx_named(label, "asset"));
    gtk_widget_set_size_request(tile, TILE_PIXELS, -1);
    gtk_widget_set_tooltip_text(tile, tip);
    g_object_set_data_full(G_OBJECT(tile), "path", g_strdup(path), g_free);
    return tile;
}

static void mark_chosen(const assets *self)
{
    for (GtkWidget *child = gtk_widget_get_first_child(self->tiles); child;
         child = gtk_widget_get_next_sibling(child)) {
        GtkWidget *tile = gtk_widget_get_first_child(child);
        gbx_set_class(
            tile, "chosen",
            !g_strcmp0(g_object_get_data(G_OBJECT(tile), "path"), self->editor->chosen_file));
    }
}

static void list_files(assets *self)
{
    const gbx_editor *editor = self->editor;
    const char *typed = gtk_editable_get_text(GTK_EDITABLE(self->search));
    for (GtkWidget *child; (child = gtk_widget_get_first_child(self->tiles));)
        gtk_flow_box_remove(GTK_FLOW_BOX(self->tiles), child);
    guint count = 0;
    for (char **path = editor->files; *path; path++)
        if (is_worth_showing(editor, *path) && gbx_text_holds(*path, typed) &&
            ++count <= MOST_TILES)
            gtk_flow_box_append(GTK_FLOW_BOX(self->tiles), tile_new(editor, *path));
    gbx_set_label(self->caption,
                  count > MOST_TILES
                      ? "There are more files; search to find them"
                      : "Drag a file into the scene. Double-click a scene or a prefab to open it.");
    self->revision = editor->files_revision;
    mark_chosen(self);
}

static void show(gpointer data)
{
    assets *self = data;
    if (self->revision != self->editor->files_revision) list_files(self);
    mark_chosen(self);
}

static void on_double_click(G_GNUC_UNUSED GtkGesture *click, int presses, double x, double y,
                            assets *self)
{
    gbx_editor *editor = self->editor;
    const char *path = gbx_data_at(self->tiles, x, y, "path");
    if (presses != 2 || !path) return;
    if (gbx_has_extension(path, "json"))
        GBX_COMMAND(editor, gbx_workspace_show, editor->work, path);
    else
        gbx_scene_view_drop(editor->scene_view, path, NULL);
}

static void on_press(G_GNUC_UNUSED GtkGesture *drag, double x, double y, assets *self)
{
    self->pressed_x = x;
    self->pressed_y = y;
    g_free(self->editor->chosen_file);
    self->editor->chosen_file = g_strdup(gbx_data_at(self->tiles, x, y, "path"));
    mark_chosen(self);
}

static void on_drag(G_GNUC_UNUSED GtkGesture *drag, double x, double y, assets *self)
{
    if (!self->editor->chosen_file || hypot(x, y) < GBX_DRAG_PIXELS) return;
    gtk_widget_set_cursor_from_name(self->tiles, "copy");
    gtk_widget_set_cursor_from_name(self->editor->scene_view->canvas, "copy");
}

static void on_release(G_GNUC_UNUSED GtkGesture *drag, double x, double y, assets *self)
{
    gbx_scene_view *view = self->editor->scene_view;
    gtk_widget_set_cursor(self->tiles, NULL);
    gtk_widget_set_cursor(view->canvas, NULL);
    if (self->editor->chosen_file && gtk_widget_get_mapped(view->canvas) &&
        gtk_widget_translate_coordinates(self->tiles, view->canvas, self->pressed_x + x,
                                         self->pressed_y + y, &x, &y) &&
        gtk_widget_contains(view->canvas, x, y))
        gbx_scene_view_drop(view, self->editor->chosen_file, (vec2){(float)x, (float)y});
}

GtkWidget *gbx_assets_new(gbx_editor *editor)
{
    assets *self = g_new(assets, 1);
    *self = (assets){editor,
                     g_object_new(GTK_TYPE_FLOW_BOX, "selection-mode", GTK_SELECTION_NONE,
                                  "max-children-per-line", 40, "valign", GTK_ALIGN_START,
                                  "can-focus", FALSE, NULL),
                     gbx_filter_entry("Search files"), gbx_widen(gbx_label("", "dim"))};
    g_object_set(self->search, "hexpand", FALSE, "width-request", 180, NULL);
    GtkEventController *drag = gbx_intercept(self->tiles, gtk_gesture_drag_new(), "drag-begin",
                                             G_CALLBACK(on_press), self);
    gbx_intercept(self->tiles, gtk_gesture_click_new(), "pressed", G_CALLBACK(on_double_click),
                  self);
    g_signal_connect(drag, "drag-update", G_CALLBACK(on_drag), self);
    g_signal_connect(drag, "drag-end", G_CALLBACK(on_release), self);
    g_signal_connect_swapped(self->search, "changed", G_CALLBACK(list_files), self);
    gbx_editor_watch(editor, show, self);
    return GBX_COLUMN("panel", GBX_ROW("tools", self->search, self->caption),
                      gbx_scrolled(self->tiles));
}
