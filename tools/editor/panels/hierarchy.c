/* The scene's actors as a tree: select, search, fold, and drag to another parent. */
#include "tools/editor/panels/panels.h"
#include "tools/editor/panels/rows.h"
#include "tools/editor/scene_view/scene_view.h"

enum { INDENT = 14, ARROW = 18, ICON = 22 };

typedef struct {
    gbx_editor *editor;
    gbx_rows rows;
    GtkWidget *search;
    GArray *listed;     /* the numbers of items */
    GHashTable *turned; /* the keys of those that the user has folded, or unfolded */
    char *revealed;     /* the active key when it was last brought into sight */
    double pressed_x, pressed_y;
    bool may_drag, drags;
    guint drop_row;
    gbx_drop drop;
} hierarchy;

static gbx_item *item_at(const hierarchy *self, guint row)
{
    const gbx_workspace *work = self->editor->work;
    const guint index =
        row < self->listed->len ? g_array_index(self->listed, guint, row) : G_MAXUINT;
    return index < work->outline.count ? &work->outline.items[index] : NULL;
}

static bool is_searching(const hierarchy *self)
{
    return *gtk_editable_get_text(GTK_EDITABLE(self->search));
}

static int indent_of(const hierarchy *self, const gbx_item *item)
{
    return item->parent && !is_searching(self) ? INDENT + indent_of(self, item->parent) : 0;
}

static bool has_children(const hierarchy *self, const gbx_item *item)
{
    const gbx_outline *outline = &self->editor->work->outline;
    const gbx_item *next = item + 1, *end = outline->items + outline->count;
    while (next != end && next->node->is_piece) next++;
    return next != end && next->parent == item;
}

/* An instance of a prefab starts folded. */
static bool is_folded(const hierarchy *self, const gbx_item *item)
{
    return (item->node->prefab && item->list) != g_hash_table_contains(self->turned, item->key);
}

static void set_folded(hierarchy *self, const gbx_item *item, bool folded)
{
    if (is_folded(self, item) != folded && !g_hash_table_remove(self->turned, item->key))
        g_hash_table_add(self->turned, g_strdup(item->key));
}

static void draw_icon(GtkDrawingArea *area, cairo_t *cairo, int width, int height,
                      G_GNUC_UNUSED gpointer data)
{
    cairo_translate(cairo, width / 2.0 - 1, height / 2.0);
    gbx_draw_icon(cairo, GPOINTER_TO_INT(g_object_get_data(G_OBJECT(area), "icon")));
}

static GtkWidget *make_row(void)
{
    GtkWidget *arrow = gtk_image_new(), *icon = gtk_drawing_area_new();
    gtk_widget_set_size_request(arrow, ARROW, -1);
    gtk_widget_set_size_request(icon, ICON, -1);
    gtk_drawing_area_set_draw_func(GTK_DRAWING_AREA(icon), draw_icon, NULL, NULL);
    return GBX_ROW(NULL, arrow, icon, gbx_named(gbx_label("", NULL), "row"));
}

static void fill_row(gpointer data, GtkWidget *row, guint index)
{
    const hierarchy *self = data;
    const gbx_item *item = item_at(self, index);
    if (!item) return;
    GtkWidget *arrow = gtk_widget_get_first_child(row), *icon = gtk_widget_get_next_sibling(arrow);
    const char *arrow_name = !has_children(self, item) || is_searching(self) ? NULL
                             : is_folded(self, item)                         ? "pan-end-symbolic"
                                                                             : "pan-down-symbolic";
    if (g_strcmp0(gtk_image_get_icon_name(GTK_IMAGE(arrow)), arrow_name) != 0)
        gtk_image_set_from_icon_name(GTK_IMAGE(arrow), arrow_name);
    if (gtk_widget_get_margin_start(arrow) != indent_of(self, item))
        gtk_widget_set_margin_start(arrow, indent_of(self, item));
    gpointer kind = GINT_TO_POINTER(item->node->prefab ? GBX_ICON_PREFAB : gbx_icon_of(item->node));
    if (g_object_get_data(G_OBJECT(icon), "icon") != kind) gtk_widget_queue_draw(icon);
    g_object_set_data(G_OBJECT(icon), "icon", kind);
    gbx_set_label(gtk_widget_get_last_child(row), item->node->name);
    gbx_set_class(row, "chosen", item->selected);
    gbx_set_class(row, "inactive", !self->editor->stage->props[item->index].is_active);
    gbx_set_class(row, "borrowed", item->origin == GBX_ORIGIN_PREFAB);
    static const char *const drops[] = {"drop-before", "drop-inside", "drop-after"};
    for (gbx_drop drop = 0; drop < G_N_ELEMENTS(drops); drop++)
        gbx_set_class(row, drops[drop],
                      self->drags && self->drop_row == index && self->drop == drop);
}

/* The pieces that a large mesh streams in are the build's, and cannot be edited. */
static bool is_listed(const hierarchy *self, const gbx_item *item)
{
    if (item->node->is_piece) return false;
    if (is_searching(self))
        return gbx_text_holds(item->node->name, gtk_editable_get_text(GTK_EDITABLE(self->search)));
    while ((item = item->parent))
        if (is_folded(self, item)) return false;
    return true;
}

static guint row_of(const hierarchy *self, const gbx_item *item)
{
    guint row = 0;
    while (row < self->listed->len && item_at(self, row) != item) row++;
    return row;
}

static void show(gpointer data)
{
    hierarchy *self = data;
    const gbx_item *active = gbx_workspace_active(self->editor->work);
    const bool reveals = active && g_strcmp0(active->key, self->revealed) != 0;
    g_free(self->revealed);
    self->revealed = active ? g_strdup(active->key) : NULL;
    for (const gbx_item *above = reveals ? active->parent : NULL; above; above = above->parent)
        set_folded(self, above, false);
    g_array_set_size(self->listed, 0);
    GBX_EACH_ITEM (item, &self->editor->work->outline)
        if (is_listed(self, item)) g_array_append_val(self->listed, item->index);
    gbx_rows_show(&self->rows, self->listed->len);
    if (reveals) gbx_rows_reveal(&self->rows, row_of(self, active));
}

static void select_up_to(const hierarchy *self, guint row)
{
    gbx_workspace *work = self->editor->work;
    const guint from = MIN(row_of(self, gbx_workspace_active(work)), self->listed->len - 1);
    g_autoptr(GPtrArray) keys = g_ptr_array_new();
    for (guint i = row; i != from; i += row < from ? 1 : -1U)
        g_ptr_array_add(keys, item_at(self, i)->key);
    g_ptr_array_add(keys, item_at(self, from)->key);
    gbx_workspace_select(work, keys);
}

static void on_press(GtkGesture *drag, double x, double y, hierarchy *self)
{
    gbx_workspace *work = self->editor->work;
    show(self);
    const guint row = (guint)gbx_rows_at(&self->rows, y);
    const gbx_item *item = item_at(self, row);
    gtk_widget_grab_focus(self->rows.area);
    self->pressed_x = x;
    self->pressed_y = y;
    self->may_drag = false;
    if (item && has_children(self, item) && x < indent_of(self, item) + ARROW)
        set_folded(self, item, !is_folded(self, item));
    else if (item && gbx_is_held(drag, GDK_SHIFT_MASK))
        select_up_to(self, row);
    else if (gbx_is_held(drag, GDK_CONTROL_MASK))
        gbx_workspace_select_item(work, item, true);
    else
        self->may_drag = true;
    if (self->may_drag && !(item && item->selected)) gbx_workspace_select_item(work, item, false);
    gbx_editor_changed(self->editor);
}

static void on_drag(G_GNUC_UNUSED GtkGesture *drag, double x, double y, hierarchy *self)
{
    const double edge = 0.25;
    self->drags |=
        self->may_drag && self->editor->work->selection->len && hypot(x, y) > GBX_DRAG_PIXELS;
    if (!self->drags) return;
    const double at = gbx_rows_at(&self->rows, self->pressed_y + y), part = at - floor(at);
    self->drop_row = (guint)at;
    self->drop = part < edge ? GBX_DROP_BEFORE : part > 1 - edge ? GBX_DROP_AFTER : GBX_DROP_INSIDE;
    gbx_rows_reveal(&self->rows, self->pressed_y + y < 0 && self->drop_row ? self->drop_row - 1
                                                                           : self->drop_row);
    gbx_rows_show(&self->rows, self->listed->len);
    gtk_widget_set_cursor_from_name(self->rows.area, "grabbing");
}

static void on_release(G_GNUC_UNUSED GtkGesture *drag, double x, double y, hierarchy *self)
{
    gbx_editor *editor = self->editor;
    const gbx_item *item = item_at(self, (guint)gbx_rows_at(&self->rows, self->pressed_y + y));
    const bool is_over = self->pressed_x + x < gtk_widget_get_width(self->rows.area);
    if (self->drags && is_over && !(item && item->selected))
        GBX_COMMAND(editor, gbx_reparent_selection, editor->work, item,
                    item ? self->drop : GBX_DROP_INSIDE);
    else if (self->may_drag && !self->drags)
        gbx_workspace_select_item(editor->work, item, false);
    self->drags = false;
    gtk_widget_set_cursor(self->rows.area, NULL);
    gbx_editor_changed(editor);
}

static void run_action(gpointer data, const char *name)
{
    g_action_group_activate_action(G_ACTION_GROUP(((gbx_editor *)data)->actions), name, NULL);
}

static void offer_actions(const hierarchy *self, const GdkRectangle *place)
{
    static const char *const offers[][3] = {{"Rename", "F2", "rename"},
                                            {"Duplicate", "Ctrl+D", "duplicate"},
                                            {"Delete", "Delete", "delete"},
                                            {"Frame", "F", "frame"},
                                            {"Clear Parent", "Alt+P", "unparent"},
                                            {"Save as Prefab", NULL, "save-prefab"}};
    gbx_picker *picker = gbx_picker_new(run_action, self->editor, NULL);
    for (gsize i = 0; i < G_N_ELEMENTS(offers); i++)
        gbx_picker_add(picker, offers[i][0], offers[i][1], offers[i][2]);
    gbx_picker_show(picker, self->rows.area, place);
}

static void on_click(GtkGestureSingle *click, int presses, double x, double y, hierarchy *self)
{
    const gbx_item *item = item_at(self, (guint)gbx_rows_at(&self->rows, y));
    const GdkRectangle place = {(int)x, (int)y, 1, 1};
    if (gtk_gesture_single_get_current_button(click) != GDK_BUTTON_SECONDARY) {
        if (presses == 2 && item && x >= indent_of(self, item) + ARROW)
            run_action(self->editor, "frame");
    } else if (item) {
        if (!item->selected) gbx_workspace_select_item(self->editor->work, item, false);
        gbx_editor_changed(self->editor);
        offer_actions(self, &place);
    } else {
        gbx_scene_view_offer_presets(self->editor->scene_view, self->rows.area, &place);
    }
}

static gboolean on_key(G_GNUC_UNUSED GtkEventController *keys, guint key, G_GNUC_UNUSED guint code,
                       G_GNUC_UNUSED GdkModifierType held, hierarchy *self)
{
    gbx_workspace *work = self->editor->work;
    const gbx_item *active = gbx_workspace_active(work);
    if (key == GDK_KEY_Up || key == GDK_KEY_Down) {
        const gbx_item *next =
            item_at(self, !active ? 0 : row_of(self, active) + (key == GDK_KEY_Up ? -1U : 1));
        if (next) gbx_workspace_select_item(work, next, false);
    } else if (key == GDK_KEY_Left || key == GDK_KEY_Right) {
        if (active) set_folded(self, active, key == GDK_KEY_Left);
    } else {
        return FALSE;
    }
    gbx_editor_changed(self->editor);
    return TRUE;
}

static void take_first_found(hierarchy *self)
{
    const gbx_item *found = item_at(self, 0);
    if (!found) return;
    gbx_workspace_select_item(self->editor->work, found, false);
    gtk_editable_set_text(GTK_EDITABLE(self->search), "");
    gtk_widget_grab_focus(self->rows.area);
    gbx_editor_changed(self->editor);
}

static void on_search(hierarchy *self)
{
    g_clear_pointer(&self->revealed, g_free);
    show(self);
}

static void on_add(GtkWidget *button, gbx_editor *editor)
{
    gbx_scene_view_offer_presets(editor->scene_view, button, NULL);
}

GtkWidget *gbx_hierarchy_new(gbx_editor *editor)
{
    hierarchy *self = g_new(hierarchy, 1);
    *self = (hierarchy){editor,
                        {make_row, fill_row, self},
                        gbx_filter_entry("Search actors"),
                        g_array_new(FALSE, FALSE, sizeof(guint)),
                        .turned = g_hash_table_new_full(g_str_hash, g_str_equal, g_free, NULL)};
    gbx_rows_start(&self->rows);
    GtkWidget *area = gbx_named(self->rows.area, "Hierarchy"),
              *add = gbx_icon_button("list-add-symbolic", "Add (Shift+A)", NULL);
    GtkEventController *drag =
        gbx_listen(area, gtk_gesture_drag_new(), "drag-begin", G_CALLBACK(on_press), self);
    g_signal_connect(drag, "drag-update", G_CALLBACK(on_drag), self);
    g_signal_connect(drag, "drag-end", G_CALLBACK(on_release), self);
    gtk_gesture_single_set_button(
        GTK_GESTURE_SINGLE(
            gbx_listen(area, gtk_gesture_click_new(), "released", G_CALLBACK(on_click), self)),
        0);
    gbx_listen(area, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key), self);
    g_signal_connect(add, "clicked", G_CALLBACK(on_add), editor);
    g_signal_connect_swapped(self->search, "changed", G_CALLBACK(on_search), self);
    g_signal_connect_swapped(self->search, "activate", G_CALLBACK(take_first_found), self);
    gbx_editor_watch(editor, show, self);
    GtkWidget *panel = GBX_COLUMN("panel", GBX_ROW("tools", self->search, add), self->rows.widget);
    gtk_widget_set_hexpand(panel, FALSE);
    return panel;
}
