/* What lies flat over the Scene view: icons, selected faces, the gizmo and the compass. */
#include "tools/editor/scene_view/scene_view.h"

enum { ORANGE = 0xFF9E2C, YELLOW = 0xFFE066, WHITE = 0xFFFFFF, DARK = 0x16181C };

static const guint32 axis_colors[] = {0xF0565E, 0x86D340, 0x4C94FA};

static void disc(cairo_t *cairo, const vec2 at, double radius)
{
    cairo_new_path(cairo);
    cairo_arc(cairo, at[0], at[1], radius, 0, 2 * G_PI);
}

static void write_at(const gbx_scene_view *view, cairo_t *cairo, const char *text, double x,
                     double y)
{
    g_autoptr(PangoLayout) layout = gtk_widget_create_pango_layout(view->canvas, text);
    int width, height;
    pango_layout_get_pixel_size(layout, &width, &height);
    cairo_move_to(cairo, round(x - width / 2.0), round(y - height / 2.0));
    pango_cairo_show_layout(cairo, layout);
}

static void draw_icons(const gbx_scene_view *view, cairo_t *cairo)
{
    const gbx_editor *editor = view->editor;
    GBX_EACH_ITEM (item, &editor->work->outline) {
        vec2 at;
        const gbx_prop *prop = &editor->stage->props[item->index];
        if (prop->look || !gbx_icon_place(item, prop, &view->eye, at) ||
            !gtk_widget_contains(view->canvas, at[0], at[1]))
            continue;
        disc(cairo, at, 13);
        gbx_use_color(cairo, DARK, 0.7);
        cairo_fill_preserve(cairo);
        gbx_use_color(cairo, ORANGE, 1);
        cairo_set_line_width(cairo, 2);
        if (item->selected) cairo_stroke(cairo);
        cairo_save(cairo);
        cairo_translate(cairo, at[0], at[1]);
        gbx_draw_icon(cairo, gbx_icon_of(item->node));
        cairo_restore(cairo);
    }
}

static void draw_selected_faces(const gbx_scene_view *view, cairo_t *cairo)
{
    const gbx_face_mode *faces = &view->editor->faces;
    cairo_set_line_width(cairo, 1.5);
    for (guint i = 0; i < faces->mesh->faces->len; i++) {
        const gbx_polymesh_face *face = gbx_polymesh_face_at(faces->mesh, i);
        bool shows = gbx_face_set_has(faces->selected, i);
        cairo_new_path(cairo);
        for (guint j = 0; shows && j < face->corners->len; j++) {
            vec3 corner;
            vec2 at;
            glm_mat4_mulv3(gbx_edited_matrix(view->editor),
                           gbx_polymesh_position(faces->mesh, gbx_face_vertex(face, j)), 1, corner);
            shows = gbx_eye_project(&view->eye, corner, at);
            cairo_line_to(cairo, at[0], at[1]);
        }
        if (!shows) continue;
        cairo_close_path(cairo);
        gbx_use_color(cairo, ORANGE, 0.28);
        cairo_fill_preserve(cairo);
        gbx_use_color(cairo, ORANGE, 1);
        cairo_stroke(cairo);
    }
}

static void draw_tip(cairo_t *cairo, gbx_tool tool, const vec2 from, const vec2 to)
{
    cairo_save(cairo);
    cairo_translate(cairo, to[0], to[1]);
    cairo_rotate(cairo, atan2f(to[1] - from[1], to[0] - from[0]));
    if (tool == GBX_TOOL_SCALE) {
        cairo_rectangle(cairo, -5, -5, 10, 10);
    } else {
        cairo_move_to(cairo, 8, 0);
        cairo_line_to(cairo, -8, 6);
        cairo_line_to(cairo, -8, -6);
    }
    cairo_fill(cairo);
    cairo_restore(cairo);
}

static void draw_gizmo(const gbx_scene_view *view, cairo_t *cairo, const gbx_gizmo *gizmo)
{
    for (int handle = GBX_HANDLE_COUNT; handle-- > 0;) {
        vec2 points[GBX_MOST_HANDLE_POINTS];
        const int count = gbx_gizmo_outline(gizmo, &view->eye, handle, points);
        if (!count) continue;
        const bool is_axis = handle < GBX_HANDLE_PLANE;
        const guint32 color = handle == view->handle        ? YELLOW
                              : handle == GBX_HANDLE_MIDDLE ? WHITE
                                                            : axis_colors[handle % 3];
        cairo_new_path(cairo);
        for (int i = 0; i < count; i++) cairo_line_to(cairo, points[i][0], points[i][1]);
        if (count == 1) disc(cairo, points[0], 6);
        gbx_use_color(cairo, is_axis ? DARK : color, 0.35);
        cairo_set_line_width(cairo, 4.5);
        (is_axis ? cairo_stroke_preserve : cairo_fill_preserve)(cairo);
        gbx_use_color(cairo, color, 1);
        cairo_set_line_width(cairo, is_axis ? 2.5 : 1.2);
        cairo_stroke(cairo);
        if (count == 2) draw_tip(cairo, gizmo->tool, points[0], points[1]);
    }
}

static void draw_compass(const gbx_scene_view *view, cairo_t *cairo)
{
    const float arm = 26, margin = 46;
    mat3 axes;
    gbx_eye_axes(&view->eye, axes);
    cairo_set_line_width(cairo, 2);
    for (int near = 0; near < 2; near++) {
        for (int axis = 0; axis < 3; axis++) {
            if ((axes[GBX_AHEAD][axis] < 0) != near) continue;
            const vec2 end = {view->eye.width - margin + arm * axes[GBX_RIGHT][axis],
                              margin - arm * axes[GBX_UP][axis]};
            gbx_use_color(cairo, axis_colors[axis], 1);
            cairo_new_path(cairo);
            cairo_move_to(cairo, view->eye.width - margin, margin);
            cairo_line_to(cairo, end[0], end[1]);
            cairo_stroke(cairo);
            disc(cairo, end, 8);
            cairo_fill(cairo);
            gbx_use_color(cairo, DARK, 1);
            write_at(view, cairo, (char[]){(char)('X' + axis), 0}, end[0], end[1]);
        }
    }
}

static void draw_drag(const gbx_scene_view *view, cairo_t *cairo, const gbx_drag *drag)
{
    cairo_new_path(cairo);
    if (drag->kind == GBX_DRAG_SELECT) {
        cairo_rectangle(cairo, floorf(drag->from[0]) + 0.5, floorf(drag->from[1]) + 0.5,
                        roundf(drag->to[0] - drag->from[0]), roundf(drag->to[1] - drag->from[1]));
        gbx_use_color(cairo, WHITE, 0.08);
        cairo_fill_preserve(cairo);
        gbx_use_color(cairo, WHITE, 0.7);
        cairo_set_line_width(cairo, 1);
        cairo_stroke(cairo);
    } else if (*drag->text) {
        cairo_rectangle(cairo, drag->to[0] + 16, drag->to[1] + 12, 64, 22);
        gbx_use_color(cairo, DARK, 0.85);
        cairo_fill(cairo);
        gbx_use_color(cairo, WHITE, 1);
        write_at(view, cairo, drag->text, drag->to[0] + 48, drag->to[1] + 23);
    }
}

void gbx_draw_overlay(gbx_scene_view *view, cairo_t *cairo)
{
    gbx_gizmo gizmo;
    if (view->editor->faces.document)
        draw_selected_faces(view, cairo);
    else
        draw_icons(view, cairo);
    if (gbx_hud_is_shown(view))
        gbx_draw_hud(view, cairo);
    else
        draw_compass(view, cairo);
    if (gbx_scene_view_gizmo(view, &gizmo)) draw_gizmo(view, cairo, &gizmo);
    if (view->drag.moved) draw_drag(view, cairo, &view->drag);
}
