/* The controls that show and change one value of any kind. */
#include "tools/base/json_writer.h"
#include "tools/editor/panels/form.h"
#include "tools/project/json_tree.h"
#include "tools/project/reader.h"

enum { MOST_PARTS = 4 };

typedef struct {
    gbx_form *form;
    GStrv path;
    gbx_schema_property property;
    GtkWidget *controls[MOST_PARTS], *swatch;
    double numbers[MOST_PARTS], dragged_from;
    guint gesture;
    bool is_showing;
} field;

static void free_field(gpointer data)
{
    g_strfreev(((field *)data)->path);
    g_free(data);
}

static void set(const field *self, const char *value, guint gesture)
{
    gbx_editor *editor = self->form->editor;
    if (!self->is_showing)
        GBX_COMMAND(editor, self->form->set, editor, (const char *const *)self->path, value,
                    gesture);
}

static int count_numbers(const field *self)
{
    switch (self->property.kind) {
    case GBX_KIND_fixed:
    case GBX_KIND_int: return 1;
    case GBX_KIND_vec2: return 2;
    case GBX_KIND_vec3: return 3;
    case GBX_KIND_region: return 4;
    default: return 0;
    }
}

static double unit_of(const field *self)
{
    return self->property.kind == GBX_KIND_int || self->property.kind == GBX_KIND_region ? 1
                                                                                         : GBX_ONE;
}

/* Zero unless it has both ends. */
static double span_of(const field *self)
{
    const gbx_schema_property *property = &self->property;
    return property->min == -INT32_MAX || property->max == INT32_MAX
               ? 0
               : ((double)property->max - property->min) / unit_of(self);
}

static void set_number(field *self, int part, double number, guint gesture)
{
    const double unit = unit_of(self);
    const bool is_bounded = self->property.min != self->property.max;
    const double least = is_bounded ? self->property.min : -INT32_MAX,
                 most = is_bounded ? self->property.max : INT32_MAX;
    self->numbers[part] = unit == 1 ? round(number) : number;
    g_autoptr(GString) json = g_string_new(count_numbers(self) > 1 ? "[" : NULL);
    for (int i = 0; i < count_numbers(self); i++) {
        const double steps = CLAMP(self->numbers[i] * unit, least, most);
        g_autofree char *text = unit == 1 ? g_strdup_printf("%.0f", steps)
                                          : gbx_numbers_to_json(&(float){(float)(steps / unit)}, 1);
        g_string_append_printf(json, "%s%s", i ? ", " : "", text);
    }
    set(self, g_string_append(json, count_numbers(self) > 1 ? "]" : "")->str, gesture);
}

static int part_of(gpointer widget)
{
    return GPOINTER_TO_INT(g_object_get_data(widget, "part"));
}

static void take_number(field *self, int part, const char *typed)
{
    g_autofree char *pointed = g_strstrip(g_strdelimit(g_strdup(typed), ",", '.'));
    char *end;
    const double number = g_ascii_strtod(pointed, &end);
    if (*pointed && !*end && isfinite(number))
        set_number(self, part, number, 0);
    else
        gbx_editor_tell(self->form->editor, true, "\"%s\" is not a number", typed);
}

static void set_color(field *self, const GdkRGBA *color)
{
    g_autofree char *json = g_strdup_printf("[%.0f, %.0f, %.0f]", color->red * 255,
                                            color->green * 255, color->blue * 255);
    set(self, json, 0);
}

static void take_text(field *self, const char *typed)
{
    g_autoptr(GString) text = g_string_new(typed);
    g_string_replace(text, "\\n", "\n", 0);
    g_autofree char *quoted = gbx_json_quote(text->str), *marked = g_strconcat("#", typed, NULL);
    GdkRGBA color;
    if (self->property.kind == GBX_KIND_string && self->property.size &&
        text->len >= self->property.size)
        gbx_editor_tell(self->form->editor, true,
                        "That is %zu bytes long, and there is room for %u", text->len,
                        self->property.size - 1);
    else if (self->property.kind == GBX_KIND_string)
        set(self, quoted, 0);
    else if (self->property.kind != GBX_KIND_color)
        set(self, *typed ? typed : NULL, 0);
    else if (gdk_rgba_parse(&color, typed) || gdk_rgba_parse(&color, marked))
        set_color(self, &color);
    else
        gbx_editor_tell(self->form->editor, true, "\"%s\" is not a colour such as #ff8000", typed);
}

static const char *shown_text(GtkWidget *entry)
{
    return g_object_get_data(G_OBJECT(entry), "shown");
}

static void on_typed(GtkEventController *focus, field *self)
{
    GtkWidget *entry = gtk_event_controller_get_widget(focus);
    g_autofree char *typed = g_strdup(gtk_editable_get_text(GTK_EDITABLE(entry)));
    gtk_editable_select_region(GTK_EDITABLE(entry), 0, 0);
    if (!shown_text(entry) || g_str_equal(typed, shown_text(entry))) return;
    gtk_editable_set_text(GTK_EDITABLE(entry), shown_text(entry));
    if (count_numbers(self))
        take_number(self, part_of(entry), typed);
    else
        take_text(self, typed);
}

static gboolean on_key(GtkEventController *keys, guint key, G_GNUC_UNUSED guint code,
                       G_GNUC_UNUSED GdkModifierType held, field *self)
{
    GtkWidget *entry = gtk_event_controller_get_widget(keys);
    if (key == GDK_KEY_Escape) gtk_editable_set_text(GTK_EDITABLE(entry), shown_text(entry));
    if (key != GDK_KEY_Escape && key != GDK_KEY_Return && key != GDK_KEY_KP_Enter) return FALSE;
    gbx_editor_finish_typing(self->form->editor);
    return TRUE;
}

/* The first click selects all of the text, ready to be typed over. */
static void on_first_click(GtkGesture *click, G_GNUC_UNUSED int presses, G_GNUC_UNUSED double x,
                           G_GNUC_UNUSED double y, GtkWidget *entry)
{
    if (gtk_widget_get_state_flags(entry) & GTK_STATE_FLAG_FOCUS_WITHIN) return;
    gtk_gesture_set_state(click, GTK_EVENT_SEQUENCE_CLAIMED);
    gtk_widget_grab_focus(entry);
}

static GtkWidget *entry_new(field *self, int part)
{
    GtkWidget *entry = self->controls[part] = gbx_entry("");
    g_object_set_data(G_OBJECT(entry), "part", GINT_TO_POINTER(part));
    gtk_editable_set_enable_undo(GTK_EDITABLE(entry), FALSE);
    gbx_listen(entry, gtk_event_controller_focus_new(), "leave", G_CALLBACK(on_typed), self);
    gtk_event_controller_set_propagation_phase(
        gbx_listen(entry, gtk_event_controller_key_new(), "key-pressed", G_CALLBACK(on_key), self),
        GTK_PHASE_CAPTURE);
    gtk_event_controller_set_propagation_phase(
        gbx_listen(entry, gtk_gesture_click_new(), "pressed", G_CALLBACK(on_first_click), entry),
        GTK_PHASE_CAPTURE);
    return entry;
}

static void on_drag(GtkEventController *drag, double x, G_GNUC_UNUSED double y, field *self)
{
    enum { PIXELS_ACROSS = 200 };
    const int part = part_of(gtk_event_controller_get_widget(drag));
    if (!self->gesture && fabs(x) < GBX_DRAG_PIXELS) return;
    if (!self->gesture) {
        self->gesture = gbx_new_gesture();
        self->dragged_from = self->numbers[part];
    }
    const bool is_coarse = unit_of(self) == 1 || g_str_equal(self->property.name, "rotation");
    const double coarsest = is_coarse ? 0.5 : 0.1,
                 step = span_of(self) > 0 ? MIN(span_of(self) / PIXELS_ACROSS, coarsest)
                        : is_coarse       ? coarsest
                                          : 0.02;
    set_number(self, part, self->dragged_from + round(x * step * 100) / 100, self->gesture);
}

static void on_drag_end(field *self)
{
    self->gesture = 0;
}

static GtkWidget *draggable(field *self, GtkWidget *label, int part)
{
    g_object_set_data(G_OBJECT(label), "part", GINT_TO_POINTER(part));
    gtk_widget_set_cursor_from_name(label, "ew-resize");
    g_signal_connect_swapped(
        gbx_listen(label, gtk_gesture_drag_new(), "drag-update", G_CALLBACK(on_drag), self),
        "drag-end", G_CALLBACK(on_drag_end), self);
    return label;
}

static void add_numbers(field *self, GtkBox *box, GtkWidget *label)
{
    static const char *const axes[][MOST_PARTS] = {{"X", "Y", "Z"}, {"X", "Y", "W", "H"}};
    const int count = count_numbers(self);
    if (count == 1) draggable(self, label, 0);
    for (int i = 0; i < count; i++) {
        if (count > 1) {
            GtkWidget *axis = draggable(self, gtk_label_new(axes[count == MOST_PARTS][i]), i);
            gtk_widget_set_css_classes(axis, (const char *[]){"axis", axes[0][i], NULL});
            gtk_box_append(box, axis);
        }
        gtk_box_append(box, entry_new(self, i));
    }
}

static void on_toggled(GtkCheckButton *check, const field *self)
{
    set(self, gtk_check_button_get_active(check) ? "true" : "false", 0);
}

static void on_color(GtkColorChooser *swatch, field *self)
{
    GdkRGBA color;
    gtk_color_chooser_get_rgba(swatch, &color);
    set_color(self, &color);
}

static void take_choice(gpointer self, const char *value)
{
    set(self, value, 0);
}

static void on_pick(GtkWidget *button, const field *self)
{
    field *copy = g_memdup2(self, sizeof *self);
    copy->path = g_strdupv(self->path);
    gbx_picker *picker = gbx_picker_new(take_choice, copy, free_field);
    gbx_offer_choices(self->form->editor, &self->property, picker);
    gbx_picker_show(picker, button, NULL);
}

static GtkWidget *chooser_new(field *self)
{
    GtkWidget *button = gbx_widen(gtk_button_new());
    self->controls[0] = gbx_widen(gbx_label("", NULL));
    gtk_label_set_max_width_chars(GTK_LABEL(self->controls[0]), 1);
    gtk_button_set_child(
        GTK_BUTTON(button),
        GBX_ROW(NULL, self->controls[0], gtk_image_new_from_icon_name("pan-down-symbolic")));
    g_signal_connect(button, "clicked", G_CALLBACK(on_pick), self);
    return button;
}

static void on_reset(const field *self)
{
    set(self, NULL, 0);
}

static void add_controls(field *self, GtkBox *box, GtkWidget *label)
{
    const guint32 kind = self->property.kind;
    if (count_numbers(self)) {
        add_numbers(self, box, label);
    } else if (kind == GBX_KIND_bool) {
        gtk_box_append(box, self->controls[0] = gtk_check_button_new());
        g_signal_connect(self->controls[0], "toggled", G_CALLBACK(on_toggled), self);
    } else if (kind == GBX_KIND_color) {
        self->swatch =
            g_object_new(GTK_TYPE_COLOR_BUTTON, "show-editor", TRUE, "use-alpha", FALSE, NULL);
        g_signal_connect(self->swatch, "color-set", G_CALLBACK(on_color), self);
        gtk_box_append(box, self->swatch);
        gtk_box_append(box, entry_new(self, 0));
    } else if (kind == GBX_KIND_string || kind == GBX_KIND_end) {
        gtk_box_append(box, entry_new(self, 0));
    } else {
        gtk_box_append(box, chooser_new(self));
    }
}

GtkWidget *gbx_field_new(gbx_form *form, const char *const *path,
                         const gbx_schema_property *property, GtkWidget *label)
{
    field *self = g_new(field, 1);
    *self = (field){form, g_strdupv((GStrv)path), *property};
    GtkWidget *box = gbx_widen(GBX_ROW("controls", NULL));
    g_object_set_data_full(G_OBJECT(box), "field", self, free_field);
    add_controls(self, GTK_BOX(box), label);

    g_autofree char *whole = g_strjoinv(".", self->path);
    for (int i = 0; i < MOST_PARTS && self->controls[i]; i++) {
        g_autofree char *part = g_strdup_printf("%s.%d", whole, i);
        gbx_named(self->controls[i], self->controls[1] ? part : whole);
    }
    GtkGesture *reset = gtk_gesture_click_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(reset), GDK_BUTTON_SECONDARY);
    g_signal_connect_swapped(reset, "released", G_CALLBACK(on_reset), self);
    gtk_widget_add_controller(label, GTK_EVENT_CONTROLLER(reset));
    return box;
}

/* What is being typed stays, unless the value itself has changed. */
static void show_text(GtkWidget *entry, const char *text)
{
    if (g_strcmp0(shown_text(entry), text) == 0) return;
    g_object_set_data_full(G_OBJECT(entry), "shown", g_strdup(text), g_free);
    gtk_editable_set_text(GTK_EDITABLE(entry), text);
}

static void show_numbers(field *self, const gbx_json *value)
{
    const double widest_bar = 256, span = span_of(self);
    for (int i = 0; i < count_numbers(self); i++) {
        const gbx_json *part = gbx_json_length(value) ? gbx_json_at(value, (guint)i) : value;
        self->numbers[i] = part ? part->number : 0;
        g_autofree char *text = g_strdup_printf("%.10g", self->numbers[i]);
        show_text(self->controls[i], text);
    }
    if (count_numbers(self) == 1 && span > 0 && span <= widest_bar)
        gtk_entry_set_progress_fraction(GTK_ENTRY(self->controls[0]),
                                        (self->numbers[0] - self->property.min / unit_of(self)) /
                                            span);
}

static void show_color(const field *self, const gbx_json *value)
{
    g_autoptr(gbx_report) told_elsewhere = gbx_report_new();
    gbx_color color = {0};
    gbx_read_color(&(gbx_reader){told_elsewhere, ""}, value, &color);
    g_autofree char *text = g_strdup_printf("#%02x%02x%02x", color.r, color.g, color.b);
    GdkRGBA rgba;
    if (g_strcmp0(shown_text(self->controls[0]), text) != 0 && gdk_rgba_parse(&rgba, text))
        gtk_color_chooser_set_rgba(GTK_COLOR_CHOOSER(self->swatch), &rgba);
    show_text(self->controls[0], text);
}

GtkWidget *gbx_field_show(GtkWidget *widget, const gbx_json *value)
{
    field *self = g_object_get_data(G_OBJECT(widget), "field");
    const guint32 kind = self->property.kind;
    g_autofree char *text = NULL;
    self->is_showing = true;
    if (count_numbers(self)) {
        show_numbers(self, value);
    } else if (kind == GBX_KIND_bool) {
        gtk_check_button_set_active(GTK_CHECK_BUTTON(self->controls[0]),
                                    value && value->number != 0);
    } else if (kind == GBX_KIND_color) {
        show_color(self, value);
    } else if (kind == GBX_KIND_string) {
        g_autoptr(GString) line = g_string_new(value ? value->string : NULL);
        g_string_replace(line, "\n", "\\n", 0);
        show_text(self->controls[0], text = g_utf8_make_valid(line->str, -1));
    } else if (kind == GBX_KIND_end) {
        text = value && value->type != GBX_JSON_NULL ? gbx_json_to_text(value) : g_strdup("");
        show_text(self->controls[0], text);
    } else {
        text = gbx_name_of_choice(self->form->editor, &self->property, value);
        gbx_set_label(self->controls[0], text);
    }
    self->is_showing = false;
    return self->controls[0];
}
