/* The window as a picture. */
#include "tools/base/files.h"
#include "tools/editor/panels/panels.h"

static gboolean count_frame(G_GNUC_UNUSED GtkWidget *widget, G_GNUC_UNUSED GdkFrameClock *clock,
                            gpointer frames)
{
    ++*(int *)frames;
    return G_SOURCE_CONTINUE;
}

static void wait_until_drawn(gbx_editor *editor)
{
    enum { FRAMES_TO_SETTLE = 4 };
    static int frames;
    while (!gbx_lighting_is_settled(editor) || gbx_thumbnails_are_coming())
        g_main_context_iteration(NULL, TRUE);
    gtk_widget_add_tick_callback(GTK_WIDGET(editor->window), count_frame, &frames, NULL);
    while (frames < FRAMES_TO_SETTLE) g_main_context_iteration(NULL, TRUE);
}

bool gbx_save_screenshot(gbx_editor *editor, const char *path, GError **error)
{
    wait_until_drawn(editor);
    GtkWidget *window = GTK_WIDGET(editor->window);
    const int width = gtk_widget_get_width(window), height = gtk_widget_get_height(window);
    g_autoptr(GdkPaintable) paintable = gtk_widget_paintable_new(window);
    GtkSnapshot *snapshot = gtk_snapshot_new();
    gdk_paintable_snapshot(paintable, snapshot, width, height);
    g_autoptr(GskRenderNode) node = gtk_snapshot_free_to_node(snapshot);
    if (!node) return gbx_set_error(error, "the window has not been drawn");
    g_autoptr(GdkTexture) texture =
        gsk_renderer_render_texture(gtk_native_get_renderer(GTK_NATIVE(window)), node,
                                    &GRAPHENE_RECT_INIT(0, 0, (float)width, (float)height));
    g_autoptr(GBytes) png = gdk_texture_save_to_png_bytes(texture);
    return gbx_file_write_bytes(path, png, error);
}
