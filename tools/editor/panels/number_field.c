/* Fields of one to four numbers, which are typed or dragged. */
#include "tools/base/text.h"
#include "tools/editor/panels/field.h"
#include "tools/editor/panels/value_entry.h"

int gbx_field_count_numbers(const gbx_field *self)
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

static double unit_of(const gbx_field *self)
{
    return self->property.kind == GBX_KIND_int || self->property.kind == GBX_KIND_region ? 1
                                                                                         : GBX_ONE;
}

/* Zero unless it has both ends. */
static double span_of(const gbx_field *self)
{
    const gbx_schema_property *property = &self->property;
    return property->min == -INT32_MAX || property->max == INT32_MAX
               ? 0
               : ((double)property->max - property->min) / unit_of(self);
}

static void set_number(gbx_field *self, int part, double number, guint gesture)
{
    const double unit = unit_of(self);
    const bool is_bounded = self->property.min != self->property.max;
    const double least = is_bounded ? self->property.min : -INT32_MAX,
                 most = is_bounded ? self->property.max : INT32_MAX;
    self->numbers[part] = unit == 1 ? round(number) : number;
    g_autoptr(GString) json = g_string_new(gbx_field_count_numbers(self) > 1 ? "[" : NULL);
    for (int i = 0; i < gbx_field_count_numbers(self); i++) {
        const double steps = CLAMP(self->numbers[i] * unit, least, most);
        g_autofree char *text = unit == 1 ? g_strdup_printf("%.0f", steps)
                                          : gbx_numbers_to_json(&(float){(float)(steps / unit)}, 1);
        g_string_append_printf(json, "%s%s", i ? ", " : "", text);
    }
    gbx_field_set(self, g_string_append(json, gbx_field_count_numbers(self) > 1 ? "]" : "")->str,
                  gesture);
}

static int part_of(gpointer widget)
{
    return GPOINTER_TO_INT(g_object_get_data(widget, "part"));
}

static void take_number(gpointer data, GtkWidget *entry, const char *typed)
{
    gbx_field *self = data;
    g_autofree char *pointed = g_strdelimit(g_strdup(typed), ",", '.');
    double number;
    if (gbx_parse_number(pointed, &number))
        set_number(self, part_of(entry), number, 0);
    else
        gbx_editor_tell(self->form->editor, true, "\"%s\" is not a number", typed);
}

static void on_drag(GtkEventController *drag, double x, G_GNUC_UNUSED double y, gbx_field *self)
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

static void on_drag_end(gbx_field *self)
{
    self->gesture = 0;
}

static GtkWidget *draggable(gbx_field *self, GtkWidget *label, int part)
{
    g_object_set_data(G_OBJECT(label), "part", GINT_TO_POINTER(part));
    gtk_widget_set_cursor_from_name(label, "ew-resize");
    g_signal_connect_swapped(
        gbx_listen(label, gtk_gesture_drag_new(), "drag-update", G_CALLBACK(on_drag), self),
        "drag-end", G_CALLBACK(on_drag_end), self);
    return label;
}

void gbx_field_add_numbers(gbx_field *self, GtkBox *box, GtkWidget *label)
{
    static const char *const axes[][GBX_MOST_PARTS] = {{"X", "Y", "Z"}, {"X", "Y", "W", "H"}};
    const int count = gbx_field_count_numbers(self);
    if (count == 1) draggable(self, label, 0);
    for (int i = 0; i < count; i++) {
        if (count > 1) {
            GtkWidget *axis = draggable(self, gtk_label_new(axes[count == GBX_MOST_PARTS][i]), i);
            gtk_widget_set_css_classes(axis, (const char *[]){"axis", axes[0][i], NULL});
            gtk_box_append(box, axis);
        }
        self->controls[i] = gbx_value_entry_new(take_number, self);
        g_object_set_data(G_OBJECT(self->controls[i]), "part", GINT_TO_POINTER(i));
        gtk_box_append(box, self->controls[i]);
    }
}

void gbx_field_show_numbers(gbx_field *self, const gbx_json *value)
{
    const double widest_bar = 256, span = span_of(self);
    for (int i = 0; i < gbx_field_count_numbers(self); i++) {
        const gbx_json *part = gbx_json_length(value) ? gbx_json_at(value, (guint)i) : value;
        self->numbers[i] = part ? part->number : 0;
        g_autofree char *text = g_strdup_printf("%.10g", self->numbers[i]);
        gbx_value_entry_show(self->controls[i], text);
    }
    if (gbx_field_count_numbers(self) == 1 && span > 0 && span <= widest_bar)
        gtk_entry_set_progress_fraction(GTK_ENTRY(self->controls[0]),
                                        (self->numbers[0] - self->property.min / unit_of(self)) /
                                            span);
}
