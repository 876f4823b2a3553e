/* The window as a map that lets tests find what to click. */
#include "tools/base/json_writer.h"
#include "tools/editor/scene_view/scene_view.h"

enum { MAP_MS = 60 };

typedef struct {
    gbx_editor *const *editor;
    const char *path;
    guint number;
} mapping;

static void put_place(GString *json, const char *name, const char *text, GtkWidget *widget,
                      graphene_rect_t box)
{
    GtkNative *native = gtk_widget_get_native(widget);
    double x, y, left, top;
    gtk_widget_translate_coordinates(widget, GTK_WIDGET(native), box.origin.x, box.origin.y, &x,
                                     &y);
    gtk_native_get_surface_transform(native, &left, &top);
    GdkSurface *surface = gtk_native_get_surface(native);
    if (GDK_IS_POPUP(surface)) {
        left += gdk_popup_get_position_x(GDK_POPUP(surface));
        top += gdk_popup_get_position_y(GDK_POPUP(surface));
    }
    gbx_json_open_array(json, NULL);
    gbx_json_put_string(json, NULL, name);
    gbx_json_put_string(json, NULL, text);
    const double numbers[] = {x + left, y + top, box.size.width, box.size.height};
    for (gsize i = 0; i < G_N_ELEMENTS(numbers); i++)
        gbx_json_put_number(json, NULL, numbers[i], 1);
    gbx_json_close_array(json);
}

static void put_widget(GString *json, GtkWidget *widget)
{
    if (!gtk_widget_get_mapped(widget)) return;
    const char *name = gtk_widget_get_name(widget);
    const char *text = GTK_IS_LABEL(widget)   ? gtk_label_get_text(GTK_LABEL(widget))
                       : GTK_IS_ENTRY(widget) ? gtk_editable_get_text(GTK_EDITABLE(widget))
                                              : "";
    if (*text || !g_str_equal(name, G_OBJECT_TYPE_NAME(widget)))
        put_place(json, name, text, widget,
                  GRAPHENE_RECT_INIT(0, 0, (float)gtk_widget_get_width(widget),
                                     (float)gtk_widget_get_height(widget)));
    for (GtkWidget *child = gtk_widget_get_first_child(widget); child;
         child = gtk_widget_get_next_sibling(child))
        put_widget(json, child);
}

static void put_scene_view(GString *json, const gbx_scene_view *view)
{
    enum { MOST_ACTORS = 40 };
    const gbx_editor *editor = view->editor;
    gbx_gizmo gizmo;
    vec2 points[GBX_MOST_HANDLE_POINTS];
    for (int handle = 0; handle < 3 && gbx_scene_view_gizmo(view, &gizmo); handle++) {
        const int count = gbx_gizmo_outline(&gizmo, &view->eye, handle, points),
                  point = count * 2 / 3;
        if (count)
            put_place(json, "handle", (char[]){(char)('x' + handle), 0}, view->canvas,
                      GRAPHENE_RECT_INIT(points[point][0], points[point][1], 0, 0));
    }
    for (guint i = 0; i < MIN(editor->stage->count, MOST_ACTORS); i++)
        if (gbx_eye_project(&view->eye, editor->stage->props[i].matrix[3], points[0]))
            put_place(json, "actor", editor->work->outline.items[i].node->name, view->canvas,
                      GRAPHENE_RECT_INIT(points[0][0], points[0][1], 0, 0));
}

static void put_state(GString *json, const gbx_editor *editor)
{
    gbx_json_put_boolean(json, "settled", gbx_lighting_is_settled(editor));
    gbx_json_put_number(json, "edit_ms", (double)editor->edit_microseconds / 1000, 1);
    gbx_json_put_number(json, "refresh_ms", (double)editor->refresh_microseconds / 1000, 1);
    gbx_json_put_number(json, "draw_ms", (double)editor->draw_microseconds / 1000, 1);
}

static gboolean write_map(gpointer data)
{
    mapping *map = data;
    const gbx_editor *editor = *map->editor;
    g_autoptr(GString) json = g_string_new(NULL);
    gbx_json_open_object(json, NULL);
    gbx_json_put_integer(json, "number", ++map->number);
    if (editor) put_state(json, editor);
    gbx_json_open_array(json, "places");
    g_autoptr(GList) windows = gtk_window_list_toplevels();
    for (const GList *window = windows; window; window = window->next)
        put_widget(json, window->data);
    if (editor) put_scene_view(json, editor->scene_view);
    gbx_json_close_array(json);
    gbx_json_close_object(json);
    g_autofree char *next = g_strconcat(map->path, ".new", NULL);
    if (g_file_set_contents_full(next, json->str, -1, G_FILE_SET_CONTENTS_NONE, 0666, NULL))
        rename(next, map->path);
    return G_SOURCE_CONTINUE;
}

void gbx_start_mapping(gbx_editor *const *editor, const char *path)
{
    const mapping map = {editor, path};
    g_timeout_add_full(G_PRIORITY_DEFAULT_IDLE, MAP_MS, write_map, g_memdup2(&map, sizeof map),
                       g_free);
}
