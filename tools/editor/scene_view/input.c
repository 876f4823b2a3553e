/* The Scene view's mouse and keys. */
#include "tools/editor/scene_view/scene_view.h"

/* In pairs, along the eye's right, up and ahead. */
static const guint flying_keys[] = {GDK_KEY_d, GDK_KEY_a, GDK_KEY_e,
                                    GDK_KEY_q, GDK_KEY_w, GDK_KEY_s};
enum { HURRY = 1 << G_N_ELEMENTS(flying_keys) };

static int handle_at(const gbx_scene_view *view, const vec2 pixel)
{
    gbx_gizmo gizmo;
    return gbx_scene_view_gizmo(view, &gizmo) ? gbx_gizmo_handle_at(&gizmo, &view->eye, pixel)
                                              : GBX_NO_HANDLE;
}

static void end_drag(gbx_scene_view *view)
{
    g_clear_pointer(&view->drag.keys, g_ptr_array_unref);
    g_clear_pointer(&view->drag.poses, g_array_unref);
    g_clear_pointer(&view->drag.vertices, g_array_unref);
    view->drag = (gbx_drag){0};
    view->flying_keys = 0;
    gbx_editor_changed(view->editor);
}

static gboolean fly(G_GNUC_UNUSED GtkWidget *canvas, GdkFrameClock *clock, gpointer data)
{
    gbx_scene_view *view = data;
    const gint64 now = gdk_frame_clock_get_frame_time(clock);
    const float seconds = MIN((float)(now - view->flown_at) / G_USEC_PER_SEC, 0.1F),
                speed = MAX(view->eye.distance / 2, 3) * (view->flying_keys & HURRY ? 3.0F : 1);
    view->flown_at = now;
    if (view->drag.kind != GBX_DRAG_FLY) return G_SOURCE_REMOVE;
    vec3 step = {0};
    for (guint i = 0; i < G_N_ELEMENTS(flying_keys); i++)
        if (view->flying_keys & 1U << i) step[i / 2] += (i % 2 ? -speed : speed) * seconds;
    gbx_eye_fly(&view->eye, step);
    if (view->flying_keys) gbx_scene_view_redraw(view);
    return G_SOURCE_CONTINUE;
}

static gbx_drag_kind kind_of_drag(gbx_scene_view *view, GtkGestureSingle *gesture)
{
    const guint button = gtk_gesture_single_get_current_button(gesture);
    const bool alt = gbx_is_held(gesture, GDK_ALT_MASK),
               shift = gbx_is_held(gesture, GDK_SHIFT_MASK);
    if (button == GDK_BUTTON_SECONDARY) return GBX_DRAG_FLY;
    if (button == GDK_BUTTON_MIDDLE) return shift || alt ? GBX_DRAG_PAN : GBX_DRAG_ORBIT;
    if (alt) return shift ? GBX_DRAG_PAN : GBX_DRAG_ORBIT;
    view->handle = handle_at(view, view->drag.from);
    if (view->handle != GBX_NO_HANDLE) return GBX_DRAG_GIZMO;
    const gbx_item *in_hud = gbx_hud_item_at(view, view->drag.from);
    return in_hud && in_hud->selected ? GBX_DRAG_HUD : GBX_DRAG_SELECT;
}

static void on_press(GtkGestureSingle *gesture, double x, double y, gbx_scene_view *view)
{
    gtk_widget_grab_focus(view->canvas);
    view->drag = (gbx_drag){.from = {(float)x, (float)y}, .to = {(float)x, (float)y}};
    view->drag.kind = kind_of_drag(view, gesture);
    if (view->drag.kind == GBX_DRAG_GIZMO || view->drag.kind == GBX_DRAG_HUD)
        gbx_begin_moving(view);
    if (view->drag.kind == GBX_DRAG_FLY) {
        view->flown_at = g_get_monotonic_time();
        gtk_widget_add_tick_callback(view->canvas, fly, view, NULL);
    }
}

static void on_drag(GtkGesture *gesture, double x, double y, gbx_scene_view *view)
{
    gbx_drag *drag = &view->drag;
    drag->moved |= hypot(x, y) > GBX_DRAG_PIXELS;
    if (!drag->moved) return;
    const float across = drag->from[0] + (float)x - drag->to[0],
                down = drag->from[1] + (float)y - drag->to[1];
    glm_vec2_add(drag->from, (vec2){(float)x, (float)y}, drag->to);
    switch (drag->kind) {
    case GBX_DRAG_ORBIT: gbx_eye_orbit(&view->eye, across, down); break;
    case GBX_DRAG_PAN: gbx_eye_pan(&view->eye, across, down); break;
    case GBX_DRAG_FLY: gbx_eye_look(&view->eye, across, down); break;
    case GBX_DRAG_HUD: gbx_move_in_hud(view); break;
    case GBX_DRAG_GIZMO:
        gbx_move_by_gizmo(view, view->snaps != gbx_is_held(gesture, GDK_CONTROL_MASK));
        break;
    default: gtk_widget_queue_draw(view->canvas); return;
    }
    gbx_scene_view_redraw(view);
}

static bool is_second_click(GtkGesture *gesture, const gbx_drag *drag)
{
    enum { DOUBLE_CLICK_MS = 400 };
    static guint32 last_time;
    static vec2 last_place;
    const guint32 now = gtk_event_controller_get_current_event_time(GTK_EVENT_CONTROLLER(gesture));
    const bool is_second = now - last_time < DOUBLE_CLICK_MS &&
                           glm_vec2_distance(last_place, (float *)drag->from) < GBX_DRAG_PIXELS;
    last_time = now;
    glm_vec2_copy((float *)drag->from, last_place);
    return is_second;
}

static void on_release(GtkGesture *gesture, G_GNUC_UNUSED double x, G_GNUC_UNUSED double y,
                       gbx_scene_view *view)
{
    const gbx_drag *drag = &view->drag;
    const bool toggles = gbx_is_held(gesture, GDK_SHIFT_MASK | GDK_CONTROL_MASK),
               selects = drag->kind == GBX_DRAG_SELECT || drag->kind == GBX_DRAG_GIZMO ||
                         drag->kind == GBX_DRAG_HUD;
    if (drag->kind == GBX_DRAG_SELECT && drag->moved)
        gbx_scene_view_select_box(view, drag->from, drag->to, toggles);
    else if (selects && !drag->moved)
        gbx_scene_view_click(view, drag->from, toggles, is_second_click(gesture, drag));
    else if (drag->kind == GBX_DRAG_FLY && !drag->moved)
        gbx_scene_view_offer_presets(view, NULL, NULL);
    end_drag(view);
}

static void on_motion(G_GNUC_UNUSED GtkEventController *motion, double x, double y,
                      gbx_scene_view *view)
{
    glm_vec2_copy((vec2){(float)x, (float)y}, view->pointer);
    /* Keys go to it while the pointer is over it, unless something is being typed. */
    if (!GTK_IS_TEXT(gtk_window_get_focus(view->editor->window)))
        gtk_widget_grab_focus(view->canvas);
    if (view->drag.kind != GBX_DRAG_NONE) return;
    const int handle = handle_at(view, view->pointer);
    if (handle != view->handle) gtk_widget_queue_draw(view->canvas);
    view->handle = handle;
}

static void on_leave(G_GNUC_UNUSED GtkEventController *motion, gbx_scene_view *view)
{
    view->pointer[0] = -1;
}

static gboolean on_scroll(G_GNUC_UNUSED GtkEventController *wheel, G_GNUC_UNUSED double x, double y,
                          gbx_scene_view *view)
{
    gbx_eye_zoom(&view->eye, (float)y);
    gbx_scene_view_redraw(view);
    return TRUE;
}

static guint bit_of(guint key)
{
    for (guint i = 0; i < G_N_ELEMENTS(flying_keys); i++)
        if (flying_keys[i] == gdk_keyval_to_lower(key)) return 1U << i;
    return key == GDK_KEY_Shift_L || key == GDK_KEY_Shift_R ? HURRY : 0;
}

/* No shortcut works in the middle of a drag. */
static gboolean on_key(G_GNUC_UNUSED GtkEventController *keys, guint key, G_GNUC_UNUSED guint code,
                       G_GNUC_UNUSED GdkModifierType held, gbx_scene_view *view)
{
    gbx_drag *drag = &view->drag;
    if (drag->kind == GBX_DRAG_NONE) {
        if (key == GDK_KEY_Tab) gtk_widget_activate_action(view->canvas, "editor.edit-faces", NULL);
        return key == GDK_KEY_Tab;
    }
    if (key == GDK_KEY_Escape) {
        if (drag->gesture) gbx_workspace_cancel(view->editor->work, drag->gesture);
        end_drag(view);
    } else if (drag->kind == GBX_DRAG_FLY) {
        view->flying_keys |= bit_of(key);
        drag->moved = true;
    }
    return TRUE;
}

static void on_key_up(G_GNUC_UNUSED GtkEventController *keys, guint key, G_GNUC_UNUSED guint code,
                      G_GNUC_UNUSED GdkModifierType held, gbx_scene_view *view)
{
    view->flying_keys &= ~bit_of(key);
}

void gbx_scene_view_listen(gbx_scene_view *view)
{
    GtkWidget *canvas = view->canvas;
    GtkEventController *drag =
        gbx_listen(canvas, gtk_gesture_drag_new(), "drag-begin", G_CALLBACK(on_press), view);
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(drag), 0);
    g_signal_connect(drag, "drag-update", G_CALLBACK(on_drag), view);
    g_signal_connect(drag, "drag-end", G_CALLBACK(on_release), view);
    g_signal_connect(gbx_listen(canvas, gtk_event_controller_motion_new(), "motion",
                                G_CALLBACK(on_motion), view),
                     "leave", G_CALLBACK(on_leave), view);
    gbx_listen(canvas, gtk_event_controller_scroll_new(GTK_EVENT_CONTROLLER_SCROLL_VERTICAL),
               "scroll", G_CALLBACK(on_scroll), view);
    g_signal_connect(
        gbx_listen(canvas, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key), view),
        "key-released", G_CALLBACK(on_key_up), view);
}
