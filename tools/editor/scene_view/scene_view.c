#include "tools/editor/scene_view/scene_view.h"

#include "tools/base/json_writer.h"
#include "tools/import/import.h"

typedef struct {
    gbx_scene_view *view;
    GtkWidget *tools[3], *snap, *grid, *local, *hud, *tally;
} tool_bar;

void gbx_scene_view_redraw(gbx_scene_view *view)
{
    gtk_gl_area_queue_render(GTK_GL_AREA(view->area));
    gtk_widget_queue_draw(view->canvas);
}

/* On a mesh, else on the ground if that is near, else as far away as the pivot. Returns that
 * mesh's prop, or -1. */
static gint32 place_under(const gbx_scene_view *view, const float *pixel, vec3 place)
{
    const gbx_eye *eye = &view->eye;
    gbx_ray ray = gbx_eye_ray(eye, pixel ? pixel : (vec2){eye->width / 2, eye->height / 2});
    const gint32 prop = gbx_stage_pick(view->editor->stage, eye, &ray, place);
    if (prop < 0 && (!gbx_ray_meets_plane(&ray, GLM_VEC3_ZERO, GLM_YUP, place) ||
                     glm_vec3_distance(place, ray.from) > 4 * eye->distance)) {
        glm_vec3_copy(ray.from, place);
        glm_vec3_muladds(ray.way, eye->distance, place);
    }
    for (int axis = 0; axis < 3; axis++) {
        const float step = axis == 1 ? 0.001F : view->snaps ? view->grid : 0.01F;
        place[axis] = roundf(place[axis] / step) * step;
    }
    return prop;
}

typedef struct {
    gbx_editor *editor;
    vec3 place;
} creation;

static void create(gpointer data, const char *name)
{
    const creation *wanted = data;
    GBX_COMMAND(wanted->editor, gbx_create_preset, wanted->editor->work, name, wanted->place);
}

void gbx_scene_view_offer_presets(gbx_scene_view *view, GtkWidget *beside, const GdkRectangle *part)
{
    const bool at_pointer = !beside && view->pointer[0] >= 0;
    creation wanted = {view->editor};
    place_under(view, at_pointer ? view->pointer : NULL, wanted.place);
    gbx_picker *picker = gbx_picker_new(create, g_memdup2(&wanted, sizeof wanted), g_free);
    for (const gbx_actor_preset *preset = gbx_actor_presets; preset->name; preset++)
        gbx_picker_add(picker, preset->name, preset->group, preset->name);
    const GdkRectangle here = {(int)(at_pointer ? view->pointer[0] : view->eye.width / 2),
                               (int)(at_pointer ? view->pointer[1] : view->eye.height / 4), 1, 1};
    gtk_notebook_set_current_page(view->editor->views, GBX_PAGE_SCENE);
    gbx_picker_show(picker, beside ? beside : view->canvas, beside ? part : &here);
}

void gbx_scene_view_drop(gbx_scene_view *view, const char *path, const float *pixel)
{
    vec3 place;
    gbx_workspace *work = view->editor->work;
    const gint32 prop = place_under(view, pixel, place);
    const gbx_item *under = pixel && prop >= 0 ? &work->outline.items[prop] : NULL;
    if (under && gbx_file_kind_of(path) == GBX_FILE_IMAGE &&
        gbx_built_in_component(under->node, "Mesh")) {
        g_autofree char *texture = gbx_json_quote(path);
        gbx_workspace_select_item(work, under, false);
        GBX_COMMAND(view->editor, gbx_set_actor_value, work, GBX_NAMES("materials", "*", "texture"),
                    texture, 0);
    } else {
        GBX_COMMAND(view->editor, gbx_create_from_asset, work, path, NULL, place);
    }
    gtk_widget_grab_focus(view->canvas);
}

static void forget_drawn(gpointer drawn, gpointer data)
{
    gbx_scene_view *view = data;
    gbx_renderer_forget(view->renderer, drawn);
}

static void on_realize(GtkGLArea *area, gbx_scene_view *view)
{
    g_autoptr(GError) error = NULL;
    gtk_gl_area_make_current(area);
    if (!gtk_gl_area_get_error(area)) view->renderer = gbx_renderer_new(&error);
    if (error) gtk_gl_area_set_error(area, error);
}

static gboolean on_render(gbx_scene_view *view)
{
    const gint64 start = gbx_thread_microseconds();
    if (view->renderer) gbx_render(view->renderer, view);
    view->editor->draw_microseconds = gbx_thread_microseconds() - start;
    return TRUE;
}

static void draw_overlay(G_GNUC_UNUSED GtkDrawingArea *area, cairo_t *cairo,
                         G_GNUC_UNUSED int width, G_GNUC_UNUSED int height, gpointer view)
{
    gbx_draw_overlay(view, cairo);
}

static void follow_scene(gbx_scene_view *view)
{
    if (view->framed == view->editor->work->shown || !gtk_widget_get_width(view->canvas)) return;
    view->framed = view->editor->work->shown;
    gbx_scene_view_look_first(view);
}

static void on_resize(G_GNUC_UNUSED GtkDrawingArea *area, int width, int height,
                      gbx_scene_view *view)
{
    view->eye.width = (float)MAX(width, 1);
    view->eye.height = (float)MAX(height, 1);
    follow_scene(view);
}

static void show(gpointer data)
{
    const tool_bar *bar = data;
    gbx_scene_view *view = bar->view;
    const gbx_editor *editor = view->editor;
    follow_scene(view);
    for (gbx_tool tool = 0; tool < G_N_ELEMENTS(bar->tools); tool++)
        gbx_set_class(bar->tools[tool], "lit", view->tool == tool);
    gbx_set_class(bar->snap, "lit", view->snaps);
    gbx_set_class(bar->local, "lit", view->is_local);
    gbx_set_class(bar->hud, "lit", gbx_hud_is_shown(view));
    g_autofree char *grid = g_strdup_printf("%g m", view->grid),
                    *tally = g_strdup_printf("%u actor%s, %u triangles", editor->stage->count,
                                             editor->stage->count == 1 ? "" : "s",
                                             editor->stage->triangle_count);
    gtk_button_set_label(GTK_BUTTON(bar->grid), grid);
    gbx_set_label(bar->tally, editor->faces.document ? "Editing faces; Tab ends it" : tally);
    gtk_widget_set_visible(view->warning, gbx_lighting_is_stale(editor) || editor->lighting.baking);
    gtk_button_set_label(GTK_BUTTON(view->warning), editor->lighting.baking
                                                        ? "Building lighting…"
                                                        : "Lighting needs rebuilding");
    gbx_scene_view_redraw(view);
}

static void take_grid(gpointer data, const char *metres)
{
    gbx_scene_view *view = data;
    view->grid = (float)g_ascii_strtod(metres, NULL);
    view->snaps = true;
    gbx_editor_changed(view->editor);
}

static void offer_grids(gbx_scene_view *view, GtkWidget *button)
{
    gbx_picker *picker = gbx_picker_new(take_grid, view, NULL);
    for (const char *const *size = GBX_NAMES("0.1", "0.25", "0.5", "1", "2", "4"); *size; size++)
        gbx_picker_add(picker, *size, "metres", *size);
    gbx_picker_show(picker, button, NULL);
}

static GtkWidget *tool_button(const char *label, const char *tip, const char *action)
{
    return g_object_new(GTK_TYPE_BUTTON, "label", label, "tooltip-text", tip, "action-name", action,
                        "focus-on-click", FALSE, NULL);
}

static GtkWidget *tool_bar_new(gbx_scene_view *view)
{
    tool_bar *bar = g_new(tool_bar, 1);
    *bar = (tool_bar){view,
                      {tool_button("Move", "W or G", "editor.move"),
                       tool_button("Rotate", "E", "editor.rotate"),
                       tool_button("Scale", "R or S", "editor.scale")},
                      tool_button("Snap", "Shift+S; or hold Ctrl while you drag", "editor.snap"),
                      gbx_button("", G_CALLBACK(offer_grids), view),
                      tool_button("Local", "The actor's own axes (L)", "editor.local"),
                      tool_button("HUD", "Preview the HUD (H)", "editor.hud"),
                      gbx_widen(gbx_label("", "dim"))};
    gtk_label_set_xalign(GTK_LABEL(bar->tally), 1);
    gbx_editor_watch(view->editor, show, bar);
    return GBX_ROW("tools", GBX_ROW("linked", bar->tools[0], bar->tools[1], bar->tools[2]),
                   GBX_ROW("linked", bar->snap, bar->grid), bar->local, bar->hud, bar->tally);
}

GtkWidget *gbx_scene_view_new(gbx_editor *editor)
{
    gbx_scene_view *view = editor->scene_view = g_new(gbx_scene_view, 1);
    *view = (gbx_scene_view){
        editor,
        g_object_new(GTK_TYPE_DRAWING_AREA, "name", "Scene view", "focusable", TRUE, NULL),
        g_object_new(GTK_TYPE_GL_AREA, "has-depth-buffer", TRUE, "has-stencil-buffer", TRUE,
                     "auto-render", FALSE, "hexpand", TRUE, "vexpand", TRUE, NULL),
        tool_button("", "Build Lighting (Ctrl+L)", "editor.bake"),
        .eye = {.distance = 8, .fov = 50, .width = 1, .height = 1},
        .grid = 0.5F,
        .handle = GBX_NO_HANDLE,
        .pointer = {-1, -1},
        .fonts = gbx_font_store_new()};
    editor->stage->forget_drawn = forget_drawn;
    editor->stage->context = view;
    gtk_gl_area_set_required_version(GTK_GL_AREA(view->area), 3, 2);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(view->canvas), draw_overlay, view, NULL);
    g_signal_connect(view->area, "realize", G_CALLBACK(on_realize), view);
    g_signal_connect_swapped(view->area, "render", G_CALLBACK(on_render), view);
    g_signal_connect(view->canvas, "resize", G_CALLBACK(on_resize), view);
    gbx_scene_view_listen(view);

    g_object_set(view->warning, "halign", GTK_ALIGN_CENTER, "valign", GTK_ALIGN_START, NULL);
    gtk_widget_add_css_class(gbx_named(view->warning, "Stale"), "stale");
    GtkWidget *layers = g_object_new(GTK_TYPE_OVERLAY, "child", view->area, NULL);
    gtk_overlay_add_overlay(GTK_OVERLAY(layers), view->canvas);
    gtk_overlay_add_overlay(GTK_OVERLAY(layers), view->warning);
    return GBX_COLUMN("panel", tool_bar_new(view), layers);
}
