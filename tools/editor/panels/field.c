#include "tools/editor/panels/field.h"

#include "tools/base/json_writer.h"
#include "tools/editor/panels/value_entry.h"
#include "tools/project/reader.h"

static void free_field(gpointer data)
{
    g_strfreev(((gbx_field *)data)->path);
    g_free(data);
}

void gbx_field_set(const gbx_field *self, const char *value, guint gesture)
{
    gbx_editor *editor = self->form->editor;
    if (!self->is_showing)
        GBX_COMMAND(editor, self->form->set, editor, (const char *const *)self->path, value,
                    gesture);
}

static void set_color(gbx_field *self, const GdkRGBA *color)
{
    g_autofree char *json = g_strdup_printf("[%.0f, %.0f, %.0f]", color->red * 255,
                                            color->green * 255, color->blue * 255);
    gbx_field_set(self, json, 0);
}

static void take_text(gpointer data, G_GNUC_UNUSED GtkWidget *entry, const char *typed)
{
    gbx_field *self = data;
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
        gbx_field_set(self, quoted, 0);
    else if (self->property.kind != GBX_KIND_color)
        gbx_field_set(self, *typed ? typed : NULL, 0);
    else if (gdk_rgba_parse(&color, typed) || gdk_rgba_parse(&color, marked))
        set_color(self, &color);
    else
        gbx_editor_tell(self->form->editor, true, "\"%s\" is not a colour such as #ff8000", typed);
}

static void on_toggled(GtkCheckButton *check, const gbx_field *self)
{
    gbx_field_set(self, gtk_check_button_get_active(check) ? "true" : "false", 0);
}

static void on_color(GtkColorChooser *swatch, gbx_field *self)
{
    GdkRGBA color;
    gtk_color_chooser_get_rgba(swatch, &color);
    set_color(self, &color);
}

static void take_choice(gpointer self, const char *value)
{
    gbx_field_set(self, value, 0);
}

static void on_pick(GtkWidget *button, const gbx_field *self)
{
    gbx_field *copy = g_memdup2(self, sizeof *self);
    copy->path = g_strdupv(self->path);
    gbx_picker *picker = gbx_picker_new(take_choice, copy, free_field);
    gbx_offer_choices(self->form->editor, &self->property, picker);
    gbx_picker_show(picker, button, NULL);
}

static GtkWidget *chooser_new(gbx_field *self)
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

static void on_reset(const gbx_field *self)
{
    gbx_field_set(self, NULL, 0);
}

static void add_controls(gbx_field *self, GtkBox *box, GtkWidget *label)
{
    const guint32 kind = self->property.kind;
    if (gbx_field_count_numbers(self)) {
        gbx_field_add_numbers(self, box, label);
    } else if (kind == GBX_KIND_bool) {
        gtk_box_append(box, self->controls[0] = gtk_check_button_new());
        g_signal_connect(self->controls[0], "toggled", G_CALLBACK(on_toggled), self);
    } else if (kind == GBX_KIND_color) {
        self->swatch =
            g_object_new(GTK_TYPE_COLOR_BUTTON, "show-editor", TRUE, "use-alpha", FALSE, NULL);
        g_signal_connect(self->swatch, "color-set", G_CALLBACK(on_color), self);
        gtk_box_append(box, self->swatch);
        gtk_box_append(box, self->controls[0] = gbx_value_entry_new(take_text, self));
    } else if (kind == GBX_KIND_string || kind == GBX_KIND_end) {
        gtk_box_append(box, self->controls[0] = gbx_value_entry_new(take_text, self));
    } else {
        gtk_box_append(box, chooser_new(self));
    }
}

GtkWidget *gbx_field_new(gbx_form *form, const char *const *path,
                         const gbx_schema_property *property, GtkWidget *label)
{
    gbx_field *self = g_new(gbx_field, 1);
    *self = (gbx_field){form, g_strdupv((GStrv)path), *property};
    GtkWidget *box = gbx_widen(GBX_ROW("controls", NULL));
    g_object_set_data_full(G_OBJECT(box), "field", self, free_field);
    add_controls(self, GTK_BOX(box), label);

    g_autofree char *whole = g_strjoinv(".", self->path);
    for (int i = 0; i < GBX_MOST_PARTS && self->controls[i]; i++) {
        g_autofree char *part = g_strdup_printf("%s.%d", whole, i);
        gbx_named(self->controls[i], self->controls[1] ? part : whole);
    }
    GtkGesture *reset = gtk_gesture_click_new();
    gtk_gesture_single_set_button(GTK_GESTURE_SINGLE(reset), GDK_BUTTON_SECONDARY);
    g_signal_connect_swapped(reset, "released", G_CALLBACK(on_reset), self);
    gtk_widget_add_controller(label, GTK_EVENT_CONTROLLER(reset));
    return box;
}

static void show_color(const gbx_field *self, const gbx_json *value)
{
    g_autoptr(gbx_report) told_elsewhere = gbx_report_new();
    gbx_color color = {0};
    gbx_read_color(&(gbx_reader){told_elsewhere, ""}, value, &color);
    g_autofree char *text = g_strdup_printf("#%02x%02x%02x", color.r, color.g, color.b);
    GdkRGBA rgba;
    if (g_strcmp0(gbx_value_entry_shown(self->controls[0]), text) != 0 &&
        gdk_rgba_parse(&rgba, text))
        gtk_color_chooser_set_rgba(GTK_COLOR_CHOOSER(self->swatch), &rgba);
    gbx_value_entry_show(self->controls[0], text);
}

GtkWidget *gbx_field_show(GtkWidget *widget, const gbx_json *value)
{
    gbx_field *self = g_object_get_data(G_OBJECT(widget), "field");
    const guint32 kind = self->property.kind;
    g_autofree char *text = NULL;
    self->is_showing = true;
    if (gbx_field_count_numbers(self)) {
        gbx_field_show_numbers(self, value);
    } else if (kind == GBX_KIND_bool) {
        gtk_check_button_set_active(GTK_CHECK_BUTTON(self->controls[0]),
                                    value && value->number != 0);
    } else if (kind == GBX_KIND_color) {
        show_color(self, value);
    } else if (kind == GBX_KIND_string) {
        g_autoptr(GString) line = g_string_new(value ? value->string : NULL);
        g_string_replace(line, "\n", "\\n", 0);
        gbx_value_entry_show(self->controls[0], text = g_utf8_make_valid(line->str, -1));
    } else if (kind == GBX_KIND_end) {
        text = value && value->type != GBX_JSON_NULL ? gbx_json_to_text(value) : g_strdup("");
        gbx_value_entry_show(self->controls[0], text);
    } else {
        text = gbx_name_of_choice(self->form->editor, &self->property, value);
        gbx_set_label(self->controls[0], text);
    }
    self->is_showing = false;
    return self->controls[0];
}
